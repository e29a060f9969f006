//! The three things to do against each rank.

use serde::{Deserialize, Serialize};

use super::Falls;
use crate::game::Game;
use crate::physics::Side;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Win,
    /// A win in which one flick took two stones or more.
    Double,
    /// A win in a single game that the other side opened.
    Second,
}

impl Mark {
    pub fn is_earned(self, game: &Game, side: Side) -> bool {
        let takes_two = |game: &Game| {
            let shot = game.last_turn().and_then(|turn| turn.trajectory());
            shot.is_some_and(|it| {
                it.side() == side && Falls::between(it.start(), it.end(), side).taken >= 2
            })
        };
        game.outcome().is_some_and(|outcome| outcome.winner == Some(side))
            && match self {
                Self::Win => true,
                Self::Double => game.history().iter().any(takes_two),
                Self::Second => game.record().opener.side() != side && !game.setup().is_match(),
            }
    }
}
