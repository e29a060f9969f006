//! How a table goes from one game to the next.
//!
//! ```text
//! Lobby ⇄ Countdown → (Placing →) Playing → Over → Lobby
//! ```

use alkkagi_rules::bot::Dice;
use alkkagi_rules::game::{Placement, Seat, Series, Setup, Turn};
use alkkagi_rules::physics::{BySide, Side};

use super::{Occupant, SeatMap, SeatState, Stage, Table, Wish};
use crate::protocol::{COUNTDOWN, MOST_MISSED_TURNS, Millis, Refusal, TURN_TIME};

impl Table {
    /// Does all that has fallen due, up to the end of a game. Returns whether a game has just ended.
    pub fn advance(&mut self, seat_map: &SeatMap, now: Millis, dice: impl Fn() -> Dice) -> bool {
        if self.stage == Stage::Over {
            return false;
        }
        loop {
            self.deal_with_departures(seat_map);
            self.place_for_computers(seat_map, &dice);
            match self.next_stage(seat_map, now) {
                Some(stage) => self.stage = stage,
                None => return self.stage == Stage::Over,
            }
        }
    }

    /// When the countdown or the clock runs out.
    pub fn next_change(&self) -> Option<Millis> {
        match self.stage {
            Stage::Countdown { ends } => Some(ends),
            Stage::Placing { deadline, .. } | Stage::Playing { deadline } => deadline,
            Stage::Lobby | Stage::Over => None,
        }
    }

    pub fn deadline_mut(&mut self) -> Option<&mut Option<Millis>> {
        match &mut self.stage {
            Stage::Placing { deadline, .. } | Stage::Playing { deadline } => Some(deadline),
            _ => None,
        }
    }

    pub fn ask_for_rematch(&mut self, seat: Seat) -> Result<(), Refusal> {
        if self.stage != Stage::Over {
            return Err(Refusal::OutOfPlace);
        }
        let wish = &mut self.seats[seat.index()].wish;
        if *wish == Wish::Undecided {
            *wish = Wish::Rematch;
        }
        Ok(())
    }

    /// Once a game is over, the seats that others may have: computers', and then the losers'.
    pub fn seats_to_give_up(&self, seat_map: &SeatMap) -> Vec<Seat> {
        let Some(outcome) = self.outcome() else { return Vec::new() };
        let played = || {
            let seats = seat_map.seated().map(|(seat, _)| seat);
            seats.filter(|seat| self.seats[seat.index()].wish != Wish::FirstGame)
        };
        let has_won = |seat: Seat| outcome.winner == Some(seat.side());
        // With no winner to stay on, nobody would be left to say when the next game begins.
        let losers = played().filter(|seat| !has_won(*seat) && played().any(has_won));
        self.computers().chain(losers).collect()
    }

    /// Whether everyone who is to stay wants another game. Computers that have every seat do not play on for ever.
    pub fn is_next_game_wanted(&self, seat_map: &SeatMap, outgoing: &[Seat]) -> bool {
        let is_ready = |seat: Seat| self.seats[seat.index()].wish != Wish::Undecided;
        let has_only_computers = self.computers().count() == self.all_seats().count();
        self.stage == Stage::Over
            && (!has_only_computers || !outgoing.is_empty())
            && seat_map.seated().all(|(seat, _)| is_ready(seat) || outgoing.contains(&seat))
    }

    pub fn go_to_lobby(&mut self) {
        self.series.play_again();
        self.stage = Stage::Lobby;
        for seat in &mut self.seats {
            *seat = SeatState { computer: seat.computer, ..SeatState::default() };
        }
    }

    /// Waits for the host, so that everyone can see what has changed before the next game.
    pub fn hold_in_lobby(&mut self) {
        self.go_to_lobby();
        self.is_held = true;
    }

    /// The score starts again.
    pub fn change_setup(&mut self, setup: Setup) {
        self.series = Series::numbered(setup, self.series.number().saturating_add(1));
        self.hold_in_lobby();
    }

    /// The same teams keep their score, even if they swap sides. Other teams start at 0 : 0.
    pub(super) fn score_for(&self, seat_map: &SeatMap) -> BySide<u32> {
        let score = self.series.score();
        if self.stage != Stage::Lobby {
            return score;
        }
        let occupants = self.occupants(seat_map);
        let is_same_team = |now: Side, then: Side| {
            let (now, then) = (team(&occupants, now), team(&self.cast, then));
            now == then || now.iter().eq(then.iter().rev())
        };
        if Side::BOTH.into_iter().all(|side| is_same_team(side, side)) {
            score
        } else if Side::BOTH.into_iter().all(|side| is_same_team(side, side.other())) {
            BySide::from_fn(|side| score[side.other()])
        } else {
            BySide::default()
        }
    }

    fn next_stage(&mut self, seat_map: &SeatMap, now: Millis) -> Option<Stage> {
        let is_time_up = self.run_clock(seat_map, now);
        let is_everyone_here = self.first_free(seat_map).is_none()
            && seat_map.seated().all(|(_, player)| player.away_since.is_none());
        let may_begin = self.is_strict || is_everyone_here;
        let new_turn = Stage::Playing { deadline: None };
        let game = &mut self.series.game;
        match &self.stage {
            Stage::Over => None,
            _ if game.outcome().is_some() => Some(Stage::Over),
            Stage::Lobby if self.is_held || !may_begin => None,
            Stage::Lobby => {
                self.series.set_score(self.score_for(seat_map));
                self.cast = self.occupants(seat_map);
                Some(Stage::Countdown { ends: now + COUNTDOWN })
            }
            Stage::Countdown { .. } if !may_begin => Some(Stage::Lobby),
            Stage::Countdown { ends } if now < *ends => None,
            Stage::Countdown { .. } if game.awaits_placement() => {
                Some(Stage::Placing { deadline: None, placement: Placement::new(game.setup()) })
            }
            Stage::Countdown { .. } => Some(new_turn),
            Stage::Placing { placement, .. } if is_time_up || placement.is_complete() => {
                game.place(placement.formations.clone()).ok().map(|()| new_turn)
            }
            Stage::Playing { .. } if is_time_up => {
                self.pass_turn(seat_map);
                Some(new_turn)
            }
            Stage::Placing { .. } | Stage::Playing { .. } => None,
        }
    }

    /// Stops the clock while every player is away or one is missing, and starts it afresh after that.
    /// Returns whether time has run out.
    fn run_clock(&mut self, seat_map: &SeatMap, now: Millis) -> bool {
        let Some(deadline) = self.deadline_mut() else { return false };
        let is_running = match seat_map.seated().next() {
            Some(_) if seat_map.is_anyone_missing() => false,
            Some(_) => seat_map.seated().any(|(_, player)| player.away_since.is_none()),
            None => seat_map.is_watched,
        };
        *deadline = is_running.then(|| deadline.unwrap_or(now + TURN_TIME));
        deadline.is_some_and(|deadline| now >= deadline)
    }

    fn pass_turn(&mut self, seat_map: &SeatMap) {
        let seat = self.player_of(seat_map, self.series.game.to_move());
        let missed = &mut self.seats[seat.index()].missed;
        *missed = missed.saturating_add(1);
        _ = self.series.game.play(Turn::Passed);
        if self.is_strict && *missed >= MOST_MISSED_TURNS {
            _ = self.series.game.play(Turn::Left(seat));
        }
    }
}

fn team(occupants: &[Option<Occupant>], side: Side) -> Vec<Option<Occupant>> {
    occupants.iter().copied().skip(side as usize).step_by(2).collect()
}
