//! Games or matches played one after another by the same seats, with a running score.

use serde::{Deserialize, Serialize};

use super::{Game, Part, Seat, Setup, Standing, seeded};
use crate::physics::BySide;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// The game being played, or just finished.
    pub game: Game,
    /// How many games came before the present one.
    number: u32,
    earlier_wins: BySide<u32>,
}

impl Series {
    pub fn new(setup: Setup) -> Self {
        Self::starting_with(Game::new(setup, Seat::FIRST))
    }

    pub fn starting_with(game: Game) -> Self {
        Self { game, number: 0, earlier_wins: BySide::default() }
    }

    /// A series whose games are numbered from `number`.
    pub fn numbered(setup: Setup, number: u32) -> Self {
        Self { number, ..Self::new(setup) }
    }

    /// The present game's number, from 0. Each [`Part`] of a match has its own.
    pub fn number(&self) -> u32 {
        let part = self.game.standing().map_or(Part::FirstGame, Standing::part);
        self.number.saturating_add(part as u32)
    }

    /// Games or matches won, the present one included once it is over.
    pub fn score(&self) -> BySide<u32> {
        let mut wins = self.earlier_wins;
        if let Some(winner) = self.game.outcome().and_then(|outcome| outcome.winner) {
            wins[winner] = wins[winner].saturating_add(1);
        }
        wins
    }

    /// Sets the score before the present game, as when the teams change.
    pub fn set_score(&mut self, wins: BySide<u32>) {
        self.earlier_wins = wins;
    }

    /// Starts the next game, which the next seat opens. Does nothing until this one is over.
    pub fn play_again(&mut self) {
        if self.game.outcome().is_some() {
            let setup = self.game.setup();
            let setup = setup.with_seed(setup.seed().map_or(0, seeded::next_seed));
            let game = Game::new(setup, setup.seating().after(self.game.record().opener));
            *self =
                Self { game, number: self.number().saturating_add(1), earlier_wins: self.score() };
        }
    }
}
