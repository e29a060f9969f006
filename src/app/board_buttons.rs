//! The buttons that every board has, whichever screen it is on.

use alkkagi_rules::game::Pattern;

/// A button beside the board, or on one of its cards.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tool {
    /// In a rank's game, opens the card that has the next three.
    Coach,
    Hint,
    Map,
    Undo,
    /// Confirms the formation as it stands.
    Ready,
    /// Ends a match's break.
    GoOn,
    /// Ends a match in which a side can no longer be caught.
    EndMatch,
    /// Opens the chance that was missed in a lost game.
    TryChance,
    /// Shares the last great flick.
    ShareShot,
    /// Shares the flick on the result's card.
    ShareBest,
    Review,
    /// Shares the finished game.
    Share,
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
