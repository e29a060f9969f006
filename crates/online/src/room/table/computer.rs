//! A computer in a seat.

use alkkagi_rules::bot::{self, Dice, Level, Thought, Tuning};
use alkkagi_rules::game::{Seat, Setup};
use alkkagi_rules::physics::{Flick, Position, Side};

use super::{SeatMap, Stage, Table};
use crate::protocol::{Millis, TURN_TIME};

/// From when the stones stop until a computer flicks.
const PAUSE: Millis = 1_500;

/// A turn that a computer must play. Thinking is too slow for a step, so the server does it and
/// answers with [`Room::after_computer`](crate::room::Room::after_computer).
#[derive(Debug, Clone, PartialEq)]
pub struct ComputerTurn {
    pub seat: Seat,
    pub level: Level,
    pub game: u32,
    pub turn: usize,
    pub position: Position,
    /// When the computer should flick.
    pub due: Millis,
}

impl ComputerTurn {
    /// Thinks to the end, [hurried](Thought::hurried) so many times. `None` if the position has
    /// nothing to flick.
    pub fn choose(&self, setup: Setup, haste: usize, dice: &mut Dice) -> Option<Flick> {
        let side = self.seat.side();
        let thought =
            Thought::for_turn(self.level.into(), setup, &self.position, side, Tuning::default());
        Some(thought.ok()?.hurried(haste).finish(dice).played)
    }

    /// Whether the turn is in a tiebreak, where no aim is shown.
    pub fn is_secret(&self) -> bool {
        self.position.is_decided()
    }
}

impl Table {
    /// A computer also plays for a partner who has left.
    pub fn computer_turn(&self, seat_map: &SeatMap) -> Option<ComputerTurn> {
        let Stage::Playing { deadline: Some(deadline) } = self.stage else { return None };
        let game = &self.series.game;
        Some(ComputerTurn {
            seat: game.to_move(),
            level: self.seats[self.player_of(seat_map, game.to_move()).index()].computer?,
            game: self.series.number(),
            turn: game.turns_in_part(),
            position: game.position().clone(),
            due: deadline.saturating_sub(TURN_TIME) + PAUSE,
        })
    }

    pub(super) fn place_for_computers(&mut self, seat_map: &SeatMap, dice: impl Fn() -> Dice) {
        let is_computers = |side| {
            self.placer(seat_map, side)
                .is_some_and(|seat| self.seats[seat.index()].computer.is_some())
        };
        let sides = Side::BOTH.map(|side| (side, is_computers(side)));
        let Stage::Placing { placement, .. } = &mut self.stage else { return };
        let dice = &mut dice();
        for (side, is_computers) in sides {
            if is_computers && !placement.ready[side] {
                let formation = bot::formation(side, self.series.game.setup(), dice);
                _ = placement.arrange(side, formation, true);
            }
        }
    }
}
