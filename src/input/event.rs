//! Input, with each platform's differences already taken out.

use alkkagi_rules::physics::Vector;
use serde::Deserialize;

/// A finger, or the mouse while its main button is down.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub struct Touch {
    pub id: u64,
    pub phase: Phase,
    pub at: Vector,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Down,
    Move,
    Up,
    /// The system took the touch away.
    Cancel,
}

/// A key or a gamepad's button, by what it means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    /// Q or LB.
    Previous,
    /// E or RB.
    Next,
    /// Space, Enter or A.
    Confirm,
    /// Escape, B or Start.
    Back,
    Tab,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub struct KeyPress {
    pub key: Key,
    pub shift: bool,
    /// The key is being held, and this is not its first press.
    pub repeat: bool,
}

impl From<Key> for KeyPress {
    fn from(key: Key) -> Self {
        Self { key, shift: false, repeat: false }
    }
}
