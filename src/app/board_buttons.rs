//! The buttons that every board has, whichever screen it is on.

use alkkagi_rules::game::Pattern;
use serde::{Deserialize, Serialize};

/// A button beside the board, or on one of its cards.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Hint,
    Map,
    Undo,
    /// Confirms the formation as it stands.
    Ready,
    /// Ends a match's break.
    GoOn,
    /// Shares the last great flick.
    ShareShot,
    /// Shares the flick on the result's card.
    ShareBest,
    Review,
    /// Shares the finished game.
    Share,
    #[serde(skip)]
    Pattern(Pattern),
}

/// A button that only a screen reader has, for aiming a step at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    NextStone,
    NextTarget,
    Left,
    Right,
    Harder,
    Softer,
    Flick,
}
