//! What follows by itself from who is there and what time it is.
//!
//! ```text
//! Lobby ⇄ Countdown → (Placing →) Playing → Over → Lobby
//! ```

use alkkagi_rules::bot;
use alkkagi_rules::game::{Placement, Turn};
use alkkagi_rules::physics::Side;

use super::{Kind, Room, SEAT_HELD, Stage, Wish};
use crate::protocol::{COUNTDOWN, Millis, TURN_TIME};

impl Room {
    pub(super) fn advance(&mut self, now: Millis) {
        // Where absence loses a match, a spell with nobody there is held against nobody.
        let is_revived = self.deserted_since.is_some() && self.roster.is_anyone_here();
        if is_revived && matches!(self.kind, Kind::Rated(_) | Kind::Party(_)) {
            self.restart_absences(now);
        }
        if self.is_party() {
            self.advance_party(now);
        } else {
            while let Some(stage) = self.next_stage(now) {
                self.begin(stage);
            }
        }
        self.roster.forget_those_gone();
        self.deserted_since =
            (!self.roster.is_anyone_here()).then(|| self.deserted_since.unwrap_or(now));
    }

    fn begin(&mut self, stage: Stage) {
        match stage {
            Stage::Lobby => self.people.cast.clear(),
            Stage::Countdown { .. } if self.kind.is_friends() => self.people.cast = self.seated(),
            Stage::Over => {
                self.add_to_tally();
                self.rate();
            }
            _ => {}
        }
        self.stage = stage;
    }

    fn next_stage(&mut self, now: Millis) -> Option<Stage> {
        if !self.is_under_way() {
            self.roster.absent_for(SEAT_HELD, now).into_iter().for_each(|seat| self.unseat(seat));
            self.fill_seats_from_line();
        } else if self.is_forfeiting() {
            self.forfeit_absent(now);
        }
        // A hold needs a host who can lift it, and a lobby that is not full waits as it is.
        self.people.held &= self.vacancy().is_err()
            && self.host().is_some_and(|it| self.people.understands_people(it));
        self.place_for_computers();
        let time_is_up = self.run_clock(now);
        let all_here =
            self.kind.is_strict() || self.roster.is_everyone_here(self.setup().seating());
        let plays_on = self.kind.is_friends() && self.is_next_game_wanted();
        let (game, new_turn) = (&mut self.series.game, Stage::Playing { deadline: None });
        match &self.stage {
            Stage::Lobby if self.people.held => None,
            Stage::Lobby => all_here.then_some(Stage::Countdown { ends: now + COUNTDOWN }),
            Stage::Countdown { .. } if !all_here => Some(Stage::Lobby),
            Stage::Countdown { .. } if game.outcome().is_some() => Some(Stage::Over),
            Stage::Countdown { ends } if now < *ends => None,
            Stage::Countdown { .. } if game.awaits_placement() => {
                Some(Stage::Placing { deadline: None, placement: Placement::new(game.setup()) })
            }
            Stage::Countdown { .. } => Some(new_turn),
            Stage::Placing { .. } | Stage::Playing { .. } if game.outcome().is_some() => {
                Some(Stage::Over)
            }
            Stage::Placing { placement, .. } if time_is_up || placement.is_complete() => {
                game.place(placement.formations.clone()).ok().map(|()| new_turn)
            }
            Stage::Playing { .. } if time_is_up => game.play(Turn::Passed).ok().map(|()| new_turn),
            Stage::Over if plays_on => {
                self.rotate();
                self.prepare_next_game();
                Some(Stage::Lobby)
            }
            Stage::Placing { .. } | Stage::Playing { .. } | Stage::Over => None,
        }
    }

    /// Stops the clock while every player is away, and starts it afresh when one returns. Returns
    /// whether time has run out.
    fn run_clock(&mut self, now: Millis) -> bool {
        let (Stage::Placing { deadline, .. } | Stage::Playing { deadline }) = &mut self.stage
        else {
            return false;
        };
        *deadline = self.roster.is_anyone_here().then(|| deadline.unwrap_or(now + TURN_TIME));
        deadline.is_some_and(|deadline| now >= deadline)
    }

    fn place_for_computers(&mut self) {
        let Stage::Placing { placement, .. } = &mut self.stage else { return };
        let dice = &mut self.roster.dice(self.seq);
        for side in Side::BOTH {
            if !placement.ready[side]
                && self.roster.placer(side).is_some_and(|placer| placer.computer().is_some())
            {
                _ = placement.arrange(
                    side,
                    bot::formation(side, self.series.game.setup(), dice),
                    true,
                );
            }
        }
    }

    /// The score is kept only if every seat has the same occupant as before.
    fn prepare_next_game(&mut self) {
        let returning = self
            .roster
            .occupants
            .iter()
            .filter(|occupant| occupant.wish != Wish::FirstGame)
            .count();
        self.series.play_again();
        if returning < self.setup().seating().players() {
            self.series.clear_score();
        }
        self.roster.occupants.iter_mut().for_each(|occupant| occupant.wish = Wish::Undecided);
    }
}
