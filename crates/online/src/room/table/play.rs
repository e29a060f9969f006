//! A game under way: formations, flicks, and players who leave or stay away.

use alkkagi_rules::game::{Formation, Seat, Standing, Turn};
use alkkagi_rules::physics::{Flick, Side};

use super::{Occupant, SeatMap, Stage, Table};
use crate::protocol::{
    MATCH_BREAK, MOST_MISSED_TURNS, Millis, PATIENCE, PersonNumber, Refusal, TURN_TIME,
};

impl Table {
    pub fn place(
        &mut self,
        seat_map: &SeatMap,
        seat: Seat,
        game: u32,
        formation: Formation,
        ready: bool,
    ) -> Result<(), Refusal> {
        let is_placer = self.placer(seat_map, seat.side()) == Some(seat);
        let Stage::Placing { placement, .. } = &mut self.stage else {
            return Err(Refusal::OutOfPlace);
        };
        if game != self.series.number() {
            return Err(Refusal::WrongTurn);
        }
        if !is_placer {
            return Err(Refusal::NotYourTurn);
        }
        placement.arrange(seat.side(), formation, ready).or(Err(Refusal::BadFormation))
    }

    /// `meant_for` is the game and the turn that the flick was made in.
    pub fn flick(
        &mut self,
        seat: Seat,
        meant_for: (u32, usize),
        flick: Flick,
        now: Millis,
    ) -> Result<(), Refusal> {
        let Stage::Playing { deadline } = &mut self.stage else { return Err(Refusal::OutOfPlace) };
        if meant_for != (self.series.number(), self.series.game.turns_in_part()) {
            return Err(Refusal::WrongTurn);
        }
        let game = &mut self.series.game;
        if seat != game.to_move() {
            return Err(Refusal::NotYourTurn);
        }
        let slide = game.position().trajectory(flick).or(Err(Refusal::NotYourStone))?.seconds();
        let finished = game.standing().map(Standing::finished);
        game.flick(flick).or(Err(Refusal::NotYourStone))?;
        // The length of its slide would give a secret flick away.
        let slide = if game.is_last_turn_secret() { 0 } else { (slide * 1000.0).ceil() as Millis };
        let rest =
            if game.standing().map(Standing::finished) == finished { 0 } else { MATCH_BREAK };
        *deadline = Some(now + slide + rest + TURN_TIME);
        let player = if self.seats[seat.index()].is_vacated { seat.partner() } else { seat };
        self.seats[player.index()].missed = 0;
        Ok(())
    }

    /// The seat that the player in `own` would flick for now: theirs, or their departed partner's.
    pub fn seat_played_by(&self, seat_map: &SeatMap, own: Seat) -> Seat {
        self.covered_by(seat_map, own).filter(|it| *it == self.series.game.to_move()).unwrap_or(own)
    }

    /// The seat of a partner who has left, whose turns the player in `own` has taken over.
    pub fn covered_by(&self, seat_map: &SeatMap, own: Seat) -> Option<Seat> {
        let seat = own.partner();
        let is_in_game = self.setup().seating().has(seat) && !self.has_left(seat);
        (self.is_under_way() && is_in_game && self.occupant(seat_map, seat).is_none())
            .then_some(seat)
    }

    /// The seat to move, if that person may show this aim. Nobody may in a tiebreak.
    pub fn aiming_seat(
        &self,
        seat_map: &SeatMap,
        person: PersonNumber,
        turn: usize,
        aim: Option<Flick>,
    ) -> Option<Seat> {
        let game = &self.series.game;
        let is_own = |flick| {
            game.position().striker(flick).is_ok_and(|stone| stone.side == game.to_move().side())
        };
        let is_turn = matches!(self.stage, Stage::Playing { .. })
            && turn == game.turns_in_part()
            && !game.is_in_tiebreak();
        let may_aim = is_turn && self.awaited(seat_map) == Some(person) && aim.is_none_or(is_own);
        may_aim.then_some(game.to_move())
    }

    /// The person whose flick or formation the clock is running for.
    pub fn awaited(&self, seat_map: &SeatMap) -> Option<PersonNumber> {
        let seat = match &self.stage {
            Stage::Playing { .. } => self.player_of(seat_map, self.series.game.to_move()),
            Stage::Placing { placement, .. } => {
                self.placer(seat_map, Side::BOTH.into_iter().find(|side| !placement.ready[*side])?)?
            }
            _ => return None,
        };
        Some(seat_map.at(seat)?.number)
    }

    /// Those whom the others may go on without.
    pub fn absentees(&self, seat_map: &SeatMap, now: Millis) -> Vec<PersonNumber> {
        let absent = seat_map.seated().filter(|(seat, player)| {
            player.away_since.is_some_and(|since| now >= since + PATIENCE)
                || self.is_under_way() && self.seats[seat.index()].missed >= MOST_MISSED_TURNS
        });
        absent.map(|(_, player)| player.number).collect()
    }

    /// At a strict table, when the player who has been away longest loses the match.
    pub fn forfeit_time(&self, seat_map: &SeatMap) -> Option<Millis> {
        let since = seat_map.seated().filter_map(|(_, player)| player.away_since).min()?;
        (self.is_strict && self.is_under_way() && !seat_map.is_anyone_missing())
            .then_some(since + PATIENCE)
    }

    /// The loser keeps their seat, so that they can come back and see how it ended.
    pub fn forfeit_absent(&mut self, seat_map: &SeatMap, now: Millis) {
        if self.forfeit_time(seat_map).is_some_and(|time| now >= time) {
            let away = seat_map.seated().filter(|(_, player)| player.away_since.is_some());
            if let Some((seat, _)) = away.min_by_key(|(_, player)| player.away_since) {
                _ = self.series.game.play(Turn::Left(seat));
            }
        }
    }

    /// A side that can no longer catch up chooses whether to play on, unless it has only computers.
    pub(super) fn may_end_match(&self, seat_map: &SeatMap, seat: Seat) -> bool {
        let Some(leader) = self.series.game.out_of_reach() else { return false };
        let is_person =
            |seat: Seat| matches!(self.occupant(seat_map, seat), Some(Occupant::Person(_)));
        let has_person = self.all_seats().any(|seat| seat.side() != leader && is_person(seat));
        self.is_under_way() && (seat.side() != leader || !has_person)
    }

    pub fn end_match(&mut self, seat_map: &SeatMap, seat: Seat) -> Result<(), Refusal> {
        let has_ended = self.may_end_match(seat_map, seat) && self.series.game.end_early();
        has_ended.then_some(()).ok_or(Refusal::OutOfPlace)
    }

    /// Whether that person's side lost the game on show, and they had left it.
    pub fn is_forfeited_by(&self, person: PersonNumber) -> bool {
        let winner = self.outcome().and_then(|outcome| outcome.winner);
        self.cast().any(|(seat, occupant)| {
            occupant == Some(Occupant::Person(person))
                && self.has_left(seat)
                && !self.series.game.has_ended_early()
                && winner == Some(seat.side().other())
        })
    }

    /// Whether the game's record has that seat as left. A game stored by release 0.2 may go on
    /// without such a seat.
    pub(super) fn has_left(&self, seat: Seat) -> bool {
        self.series.game.record().turns.contains(&Turn::Left(seat))
    }

    /// An empty seat's turns go to the partner. With no partner, the side has left the game.
    pub(super) fn deal_with_departures(&mut self, seat_map: &SeatMap) {
        for seat in self.all_seats() {
            if !self.is_under_way() || self.occupant(seat_map, seat).is_some() {
                continue;
            }
            let has_partner = self.occupant(seat_map, seat.partner()).is_some();
            let was_to_move = self.series.game.to_move() == seat;
            let is_skipped = !has_partner && self.series.game.play(Turn::Left(seat)).is_ok();
            let has_just_left = !std::mem::replace(&mut self.seats[seat.index()].is_vacated, true);
            if was_to_move
                && (has_just_left || is_skipped)
                && let Stage::Playing { deadline } = &mut self.stage
            {
                // Whoever plays now gets a full clock.
                *deadline = None;
            }
        }
    }
}
