//! How a game ends.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::physics::{Position, Side};

/// After this many turns, the stones left decide.
pub const TURN_LIMIT: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Side>,
    pub reason: Reason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// One side has no stones left, or neither has.
    NoStones,
    TurnLimit,
    /// All of one side's players have left.
    Forfeit,
}

impl Outcome {
    /// The outcome when `position` has come to rest after `turns` turns, if that ends the game.
    pub fn judge(position: &Position, turns: usize) -> Option<Self> {
        let [black, white] = Side::BOTH.map(|side| position.count(side));
        let reason = if black == 0 || white == 0 {
            Reason::NoStones
        } else if turns >= TURN_LIMIT {
            Reason::TurnLimit
        } else {
            return None;
        };
        Some(Self { winner: greater(black, white), reason })
    }
}

pub(super) fn greater<T: PartialOrd>(black: T, white: T) -> Option<Side> {
    match black.partial_cmp(&white)? {
        Ordering::Greater => Some(Side::Black),
        Ordering::Less => Some(Side::White),
        Ordering::Equal => None,
    }
}
