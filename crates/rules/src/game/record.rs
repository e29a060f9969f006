//! All that is needed to play a game again, flick for flick.

use serde::{Deserialize, Serialize};

use super::{Formation, Seat, Setup};
use crate::physics::{BySide, Flick, FlickError};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The [version](crate::physics::VERSION) of the physics that plays its flicks.
    pub physics: u32,
    pub setup: Setup,
    pub opener: Seat,
    /// In a game of free placement, once both sides have placed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formations: Option<BySide<Formation>>,
    pub turns: Vec<Turn>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Flick(Flick),
    /// The player's time ran out. This counts towards the turn limit.
    Passed,
    /// A player left with no partner to play for them, and their seat is skipped from here on.
    /// This does not count as a turn.
    Left(Seat),
}

#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum TurnError {
    #[error("the game is over")]
    Over,
    #[error("stone {0} belongs to the other side")]
    NotYourStone(usize),
    #[error("that seat is not in the game")]
    NotPlaying,
    #[error("the stones have yet to be placed")]
    Unplaced,
    #[error("that formation does not belong in this game")]
    Formation,
    #[error(transparent)]
    Flick(#[from] FlickError),
}

#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum RecordError {
    #[error("the game was played under physics version {0}, which this release does not have")]
    Physics(u32),
    #[error("the opening seat is not in the game")]
    Opener,
    #[error("turn {0} is illegal: {1}")]
    Turn(usize, TurnError),
}
