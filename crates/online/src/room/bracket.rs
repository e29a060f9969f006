//! A party's knock-out. Each match of the bracket is a *bout*, with a table of its own.

use alkkagi_rules::game::{Series, Setup};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::table::{Board, SeatMap, SeatedPlayer, Stage, Table};
use super::{Member, Members};
use crate::protocol::{COUNTDOWN, Millis, PartyView, PersonNumber};

/// From the end of a bout until its winner's next is called, to see the result and the bracket.
pub const BOUT_BREAK: Millis = 10_000;
/// Each bout numbers its games from a multiple of this, so that no flick fits another's table.
const GAMES_A_BOUT: u32 = 1_000;
const FINAL: usize = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Party {
    pub setup: Setup,
    /// Laid out like [`PartyView::bracket`].
    pub bracket: Vec<Option<PersonNumber>>,
    /// Those being played, and the finished ones that someone is looking at.
    pub bouts: Vec<Bout>,
    /// The bouts whose players are resting, and until when.
    pub breaks: Vec<(usize, Millis)>,
    pub bouts_called: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Bout {
    /// The bout's place in the bracket.
    pub number: usize,
    /// Black and White.
    pub players: [PersonNumber; 2],
    /// Time spent away before this is not held against its players.
    pub called_at: Millis,
    pub table: Table,
}

impl Bout {
    pub fn seat_map(&self, members: &Members) -> SeatMap {
        let [black, white] = self.players.map(|number| {
            let guest = members.get(number).filter(|member| member.is_player())?;
            let away_since = guest.away_since().map(|since| since.max(self.called_at));
            Some(SeatedPlayer { number, away_since, has_old_address: guest.has_old_address })
        });
        SeatMap { players: [black, white, None, None], is_watched: false }
    }

    pub fn board(&self, members: &Members) -> Board<'_> {
        Board { bout: Some(self.number), table: &self.table, seat_map: self.seat_map(members) }
    }
}

impl Party {
    pub fn is_running(&self) -> bool {
        self.bracket.get(FINAL).is_some_and(Option::is_none)
    }

    /// When the first break ends.
    pub fn next_call(&self) -> Option<Millis> {
        self.breaks.iter().map(|(_, until)| *until).min()
    }

    pub fn restart_breaks(&mut self, now: Millis) {
        for (_, until) in &mut self.breaks {
            *until = now + BOUT_BREAK;
        }
    }

    /// Everyone is shown the final.
    pub fn shown_to(&self, member: &Member) -> Option<&Bout> {
        self.bout(FINAL).or_else(|| self.bout(member.viewing?))
    }

    pub fn live(&self) -> impl Iterator<Item = &Bout> {
        self.bouts.iter().filter(|bout| self.bracket[bout.number].is_none())
    }

    pub fn view(&self, member: &Member) -> PartyView {
        PartyView {
            setup: Some(self.setup),
            bracket: self.bracket.clone(),
            live: self.live().map(|bout| bout.number).collect(),
            shown: self.shown_to(member).map(|bout| bout.number),
        }
    }

    pub fn bout(&self, number: usize) -> Option<&Bout> {
        self.bouts.iter().find(|bout| bout.number == number)
    }

    pub fn advance(&mut self, members: &mut Members, now: Millis) {
        self.breaks.retain(|(_, until)| now < *until);
        let has_forfeits = members.is_any_player_here();
        // Later rounds have lower numbers, so one pass carries a walk-over all the way.
        for number in (FINAL..self.bracket.len() / 2).rev() {
            let places = [number, 2 * number, 2 * number + 1].map(|place| self.bracket[place]);
            if let [None, Some(black), Some(white)] = places {
                self.bracket[number] = self
                    .call(number, [black, white], members, now)
                    .or_else(|| self.play(number, members, has_forfeits, now));
            }
        }
        self.bouts.retain(|bout| {
            let is_watched = || members.placed().any(|member| member.viewing == Some(bout.number));
            bout.number == FINAL || self.bracket[bout.number].is_none() || is_watched()
        });
    }

    /// Gives a bout its table once its players have rested. Returns the winner of a walk-over.
    fn call(
        &mut self,
        number: usize,
        players: [PersonNumber; 2],
        members: &mut Members,
        now: Millis,
    ) -> Option<PersonNumber> {
        if self.bout(number).is_some() {
            return None;
        }
        match players.map(|player| members.get(player).is_some_and(Member::is_player)) {
            [true, false] => return Some(players[0]),
            [false, _] => return Some(players[1]),
            [true, true] if self.is_resting(number) => return None,
            [true, true] => {}
        }
        self.bouts_called += 1;
        let seed = members.dice(self.bouts_called.into()).random();
        let first_game = self.bouts_called.saturating_mul(GAMES_A_BOUT);
        let table = Table::strict(Series::numbered(self.setup.with_seed(seed), first_game));
        self.bouts.push(Bout { number, players, called_at: now, table });
        for player in players {
            members[player].viewing = Some(number);
        }
        None
    }

    /// Brings a bout up to `now`, and returns its winner once it has one.
    fn play(
        &mut self,
        number: usize,
        members: &mut Members,
        has_forfeits: bool,
        now: Millis,
    ) -> Option<PersonNumber> {
        let is_resting = self.is_resting(number);
        let bout = self.bouts.iter_mut().find(|bout| bout.number == number)?;
        if bout.table.stage == Stage::Over && !is_resting {
            bout.table.go_to_lobby();
            bout.called_at = now;
        }
        let seat_map = bout.seat_map(members);
        if has_forfeits {
            bout.table.forfeit_absent(&seat_map, now);
        }
        if !bout.table.advance(&seat_map, now, || members.dice(0)) {
            return None;
        }
        let Some(side) = bout.table.outcome()?.winner else {
            // The draw stays on show for a while, and the match is then played again.
            self.breaks.push((number, now + BOUT_BREAK - COUNTDOWN));
            return None;
        };
        let winner = bout.players[side as usize];
        for member in members.0.iter_mut().filter(|it| bout.players.contains(&it.number)) {
            member.count_game(member.number == winner);
        }
        if number != FINAL {
            self.breaks.push((number / 2, now + BOUT_BREAK));
        }
        Some(winner)
    }

    fn is_resting(&self, bout: usize) -> bool {
        self.breaks.iter().any(|(resting, _)| *resting == bout)
    }
}

/// A new bracket for at least two entrants. Byes are spread evenly, and start in the second round.
pub(super) fn draw(entrants: &[PersonNumber]) -> Vec<Option<PersonNumber>> {
    let size = entrants.len().next_power_of_two();
    let mut bracket = vec![None; 2 * size];
    for (order, entrant) in entrants.iter().enumerate() {
        bracket[size + (order.reverse_bits() >> (usize::BITS - size.ilog2()))] = Some(*entrant);
    }
    for bout in size / 2..size {
        bracket[bout] = bracket[2 * bout].filter(|_| bracket[2 * bout + 1].is_none());
    }
    bracket
}
