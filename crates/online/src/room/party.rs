//! A knock-out of matches.
//!
//! A party's guests are the occupants of the room that has the code, so presence, servers and expiry
//! work as in any room. Each bout is a room of its own inside it, stored in the same row.

use alkkagi_rules::game::{Seating, Series, Setup};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Kind, PlayerId, Room, SEAT_HELD, Stage, Visitor};
use crate::protocol::{Millis, PATIENCE, PartyView, PersonNumber, Refusal, ToServer};

/// From the end of a bout until its winner's next is called, to see the result and the bracket.
pub const BOUT_BREAK: Millis = 10_000;
/// Each board numbers its games from a multiple of this, so that no flick fits another board.
const GAMES_A_BOARD: u32 = 1_000;
const FINAL: usize = 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Party {
    /// As [`PartyView::bracket`].
    pub bracket: Vec<Option<PersonNumber>>,
    /// By bout, those being played, and the finished ones that someone is looking at.
    boards: Vec<(usize, Room)>,
    /// The bouts whose players are resting, and until when.
    breaks: Vec<(usize, Millis)>,
    /// The bout that each member last played or chose.
    viewing: Vec<(PersonNumber, usize)>,
    boards_made: u32,
}

impl Party {
    pub fn is_running(&self) -> bool {
        self.bracket.get(FINAL).is_some_and(Option::is_none)
    }

    pub fn boards(&self) -> impl Iterator<Item = &Room> {
        self.boards.iter().map(|(_, board)| board)
    }

    pub fn boards_mut(&mut self) -> impl Iterator<Item = &mut Room> {
        self.boards.iter_mut().map(|(_, board)| board)
    }

    pub fn restart_breaks(&mut self, now: Millis) {
        self.breaks.iter_mut().for_each(|(_, until)| *until = now + BOUT_BREAK);
    }

    /// Everyone is shown the final.
    pub fn shown_to(&self, person: PersonNumber) -> Option<(usize, &Room)> {
        let chosen = self.viewing.iter().find(|(viewer, _)| *viewer == person).map(|(_, it)| *it);
        self.board(FINAL).or_else(|| self.board(chosen?))
    }

    pub fn view(&self, person: PersonNumber) -> PartyView {
        let bouts = self.boards.iter().map(|(bout, _)| *bout);
        PartyView {
            bracket: self.bracket.clone(),
            live: bouts.filter(|bout| self.bracket[*bout].is_none()).collect(),
            shown: self.shown_to(person).map(|(bout, _)| bout),
        }
    }

    fn board(&self, bout: usize) -> Option<(usize, &Room)> {
        self.boards.iter().find(|(it, _)| *it == bout).map(|(_, board)| (bout, board))
    }

    /// `None` until both are known.
    fn players(&self, bout: usize) -> Option<[PersonNumber; 2]> {
        Some([self.bracket[2 * bout]?, self.bracket[2 * bout + 1]?])
    }

    fn show(&mut self, person: PersonNumber, bout: usize) {
        self.viewing.retain(|(viewer, _)| *viewer != person);
        self.viewing.push((person, bout));
    }
}

/// The places of a bracket for at least two. Byes are spread over it, and are through already.
fn draw(entrants: &[PersonNumber]) -> Vec<Option<PersonNumber>> {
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

impl Room {
    /// A party whose first guest is its host.
    pub fn for_party(setup: Setup, host: &Visitor) -> Self {
        Self { kind: Kind::Party(Party::default()), ..Self::new(Self::party_setup(setup), host) }
    }

    /// A party plays matches, one against one and on level terms.
    pub fn party_setup(wanted: Setup) -> Setup {
        Setup::new(wanted.kit(), Seating::Singles, wanted.stones())
            .with_free_placement(wanted.has_free_placement())
            .with_scatter(wanted.is_scattered())
            .with_match(true)
    }

    pub fn is_party(&self) -> bool {
        self.party().is_some()
    }

    pub(super) fn party(&self) -> Option<&Party> {
        if let Kind::Party(party) = &self.kind { Some(party) } else { None }
    }

    pub(super) fn party_mut(&mut self) -> Option<&mut Party> {
        if let Kind::Party(party) = &mut self.kind { Some(party) } else { None }
    }

    /// In a party, the bout that a member is shown, and its board.
    pub(super) fn bout_of(&self, id: PlayerId) -> Option<(usize, &Self)> {
        self.party()?.shown_to(self.people.number_of(id)?)
    }

    /// Where a member may have a seat to play from: this room, or in a party the board shown.
    pub(super) fn board_of(&self, id: PlayerId) -> Option<&Self> {
        if self.is_party() { self.bout_of(id).map(|(_, board)| board) } else { Some(self) }
    }

    pub(super) fn start_knock_out(&mut self) -> Result<(), Refusal> {
        let mut entrants: Vec<_> =
            self.players().filter_map(|id| self.people.number_of(id)).collect();
        if entrants.len() < 2 {
            return Err(Refusal::TooFewPlayers);
        }
        entrants.shuffle(&mut self.roster.dice(self.seq));
        let party = self.party_mut().ok_or(Refusal::OutOfPlace)?;
        *party =
            Party { bracket: draw(&entrants), boards_made: party.boards_made, ..Party::default() };
        Ok(())
    }

    /// Those who are playing stay at their own board.
    pub(super) fn view_board(&mut self, id: PlayerId, bout: usize) -> Result<(), Refusal> {
        let (person, party) =
            self.people.number_of(id).zip(self.party_mut()).ok_or(Refusal::OutOfPlace)?;
        if party.boards().any(|board| board.is_under_way() && board.seat_of(id).is_some()) {
            return Err(Refusal::AlreadyPlaying);
        }
        party.board(bout).ok_or(Refusal::OutOfPlace)?;
        party.show(person, bout);
        Ok(())
    }

    /// A guest's flick or formation.
    pub(super) fn play_at_board(
        &mut self,
        id: PlayerId,
        message: &ToServer,
        now: Millis,
    ) -> Result<(), Refusal> {
        let mut boards = self.party_mut().into_iter().flat_map(Party::boards_mut);
        let own = boards.find(|board| board.is_under_way() && board.seat_of(id).is_some());
        own.ok_or(Refusal::OutOfPlace)?.handle_message(id, message, now)
    }

    pub(super) fn advance_party(&mut self, now: Millis) {
        let Some(mut party) = self.party_mut().map(std::mem::take) else { return };
        // Later rounds have lower numbers, so one pass carries a walk-over all the way.
        for bout in (FINAL..party.bracket.len() / 2).rev() {
            if let (None, Some(players)) = (party.bracket[bout], party.players(bout)) {
                party.bracket[bout] = self.play_bout(&mut party, bout, players, now);
            }
        }
        let is_member =
            |number| self.people.numbered(number).is_some_and(|it| self.includes(it.id));
        party.viewing.retain(|(viewer, _)| is_member(*viewer));
        let Party { bracket, boards, viewing, breaks, .. } = &mut party;
        breaks.retain(|(bout, until)| *bout >= FINAL && now < *until);
        boards.retain(|(bout, _)| {
            *bout == FINAL || bracket[*bout].is_none() || viewing.iter().any(|(_, it)| it == bout)
        });
        self.kind = Kind::Party(party);

        if !self.is_under_way() {
            let is_kept = |since: Millis| now < since + SEAT_HELD;
            self.roster.occupants.retain(|guest| guest.away_since.is_none_or(is_kept));
            self.fill_seats_from_line();
        }
        if self.host_lapses().is_some_and(|time| now >= time) {
            self.roster.occupants.sort_by_key(|guest| guest.away_since.is_some());
        }
    }

    pub(super) fn next_party_change(&self, party: &Party) -> Option<Millis> {
        let is_attended = self.roster.is_anyone_here();
        let forfeits = party.boards().filter(|_| is_attended).filter_map(Self::forfeit_time);
        let turns =
            party.boards().filter(|board| board.is_under_way()).filter_map(Self::next_change);
        let breaks = party.breaks.iter().map(|(_, until)| *until);
        let others = [self.host_lapses(), self.seat_lapses().filter(|_| !party.is_running())];
        forfeits.chain(turns).chain(breaks).chain(others.into_iter().flatten()).min()
    }

    /// When a host who is away hands over to a guest who is here.
    fn host_lapses(&self) -> Option<Millis> {
        let since = self.roster.occupants.first()?.away_since?;
        self.roster.is_anyone_here().then_some(since + PATIENCE)
    }

    /// Brings a bout up to `now`, and returns its winner once it has one.
    fn play_bout(
        &mut self,
        party: &mut Party,
        bout: usize,
        players: [PersonNumber; 2],
        now: Millis,
    ) -> Option<PersonNumber> {
        if party.board(bout).is_none() {
            let guest = |number| self.roster.find(self.people.numbered(number)?.id)?.player_id();
            let [Some(black), Some(white)] = players.map(guest) else {
                return Some(players[usize::from(guest(players[0]).is_none())]);
            };
            if party.breaks.iter().any(|(resting, until)| *resting == bout && now < *until) {
                return None;
            }
            party.boards_made += 1;
            let seed = self.roster.dice(party.boards_made.into()).random();
            let first_game = party.boards_made.saturating_mul(GAMES_A_BOARD);
            let series = Series::numbered(self.setup().with_seed(seed), first_game);
            party.boards.push((bout, Self::strict(Kind::Bout, series, [black, white], now)));
            players.into_iter().for_each(|player| party.show(player, bout));
        }
        let (_, board) = party.boards.iter_mut().find(|(it, _)| *it == bout)?;
        self.run_board(board, now);
        let winner = board.series.game.outcome()?.winner;
        let Some(winner) = winner.map(|side| players[side as usize]) else {
            board.series.play_again();
            board.stage = Stage::Countdown { ends: now + BOUT_BREAK };
            return None;
        };
        party.breaks.push((bout / 2, now + BOUT_BREAK));
        players.into_iter().for_each(|player| self.people.count_game(player, player == winner));
        Some(winner)
    }

    /// A board learns from the party who is here, away or gone.
    fn run_board(&self, board: &mut Self, now: Millis) {
        for id in board.players().collect::<Vec<_>>() {
            let presence = match self.roster.find(id) {
                Some(guest) if guest.away_since.is_some() => ToServer::Away,
                Some(_) => ToServer::Back,
                None => ToServer::Leave,
            };
            _ = board.handle_message(id, &presence, now);
        }
        if self.roster.is_anyone_here() {
            board.forfeit_absent(now);
        }
        board.advance(now);
    }
}
