//! A game under way: formations, flicks, and players who leave or stay away.

use alkkagi_rules::game::{Formation, Seat, Standing, Turn};
use alkkagi_rules::physics::{Flick, Side};

use super::{Company, Occupant, Stage, Table};
use crate::protocol::{
    MATCH_BREAK, MOST_MISSED_TURNS, Millis, PATIENCE, PersonNumber, Refusal, TURN_TIME,
};

impl Table {
    pub fn place(
        &mut self,
        company: &Company,
        seat: Seat,
        game: u32,
        formation: Formation,
        ready: bool,
    ) -> Result<(), Refusal> {
        let is_placer = self.placer(company, seat.side()) == Some(seat);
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
    pub fn seat_played_by(&self, company: &Company, own: Seat) -> Seat {
        self.covered_by(company, own).filter(|it| *it == self.series.game.to_move()).unwrap_or(own)
    }

    /// The seat of a partner who has left, whose turns the player in `own` has taken over.
    pub fn covered_by(&self, company: &Company, own: Seat) -> Option<Seat> {
        let seat = own.partner();
        let is_in_game = self.setup().seating().has(seat) && !self.has_left(seat);
        (self.is_under_way() && is_in_game && self.occupant(company, seat).is_none())
            .then_some(seat)
    }

    /// The seat to move, if it is that person's to show this aim. Nobody may in a tiebreak.
    pub fn aiming_seat(
        &self,
        company: &Company,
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
        let may_aim = is_turn && self.awaited(company) == Some(person) && aim.is_none_or(is_own);
        may_aim.then_some(game.to_move())
    }

    /// The person whose flick or formation the clock is running for.
    pub fn awaited(&self, company: &Company) -> Option<PersonNumber> {
        let seat = match &self.stage {
            Stage::Playing { .. } => self.player_of(company, self.series.game.to_move()),
            Stage::Placing { placement, .. } => {
                self.placer(company, Side::BOTH.into_iter().find(|side| !placement.ready[*side])?)?
            }
            _ => return None,
        };
        Some(company.at(seat)?.number)
    }

    /// Those whom the others may go on without.
    pub fn absentees(&self, company: &Company, now: Millis) -> Vec<PersonNumber> {
        let absent = company.seated().filter(|(seat, sitter)| {
            sitter.away_since.is_some_and(|since| now >= since + PATIENCE)
                || self.seats[seat.index()].missed >= MOST_MISSED_TURNS
        });
        absent.map(|(_, sitter)| sitter.number).collect()
    }

    /// At a strict table, when the player who has been away longest loses the match.
    pub fn forfeit_time(&self, company: &Company) -> Option<Millis> {
        let since = company.seated().filter_map(|(_, sitter)| sitter.away_since).min()?;
        (self.is_strict && self.is_under_way() && !company.is_anyone_missing())
            .then_some(since + PATIENCE)
    }

    /// The loser keeps their seat, so that they can come back and see how it ended.
    pub fn forfeit_absent(&mut self, company: &Company, now: Millis) {
        if self.forfeit_time(company).is_some_and(|time| now >= time) {
            let away = company.seated().filter(|(_, sitter)| sitter.away_since.is_some());
            if let Some((seat, _)) = away.min_by_key(|(_, sitter)| sitter.away_since) {
                _ = self.series.game.play(Turn::Left(seat));
            }
        }
    }

    /// Whether the game on show was lost by that person's being out of it.
    pub fn is_forfeited_by(&self, person: PersonNumber) -> bool {
        let winner = self.outcome().and_then(|outcome| outcome.winner);
        self.cast().any(|(seat, occupant)| {
            occupant == Some(Occupant::Person(person))
                && self.has_left(seat)
                && winner == Some(seat.side().other())
        })
    }

    /// Whether the game's record has that seat as left. A game stored by release 0.2 may go on
    /// without such a seat.
    pub(super) fn has_left(&self, seat: Seat) -> bool {
        self.series.game.record().turns.contains(&Turn::Left(seat))
    }

    /// An empty seat's turns go to the partner. With no partner, the side has left the game.
    pub(super) fn deal_with_departures(&mut self, company: &Company) {
        for seat in self.all_seats() {
            if !self.is_under_way() || self.occupant(company, seat).is_some() {
                continue;
            }
            let has_partner = self.occupant(company, seat.partner()).is_some();
            let was_to_move = self.series.game.to_move() == seat;
            let is_skipped = !has_partner && self.series.game.play(Turn::Left(seat)).is_ok();
            let is_news = !std::mem::replace(&mut self.seats[seat.index()].is_vacated, true);
            if was_to_move
                && (is_news || is_skipped)
                && let Stage::Playing { deadline } = &mut self.stage
            {
                // Whoever plays now gets a full clock.
                *deadline = None;
            }
        }
    }
}
