//! Touches, keys and sticks become an aim, and then a flick. These are pure state machines: they
//! are given events in dp, with y running down the screen, and know nothing of where those came
//! from.

mod aiming;
mod arranging;
mod event;
mod gesture;
#[cfg(test)]
mod tests;
mod trail;
mod view;

pub use aiming::{Aiming, Device};
pub use arranging::Arranging;
pub use event::{Key, KeyPress, Phase, Touch};
pub use gesture::{Gesture, RING};
pub use view::{BoardView, Hand};

use alkkagi_rules::physics::{Flick, MIN_POWER};

/// A flick that has not been let go yet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Aim {
    pub stone: usize,
    /// On the board, in radians counter-clockwise from +x.
    pub angle: f64,
    pub power: f64,
}

impl From<Aim> for Flick {
    fn from(aim: Aim) -> Self {
        Self::nearest(aim.stone, aim.angle, aim.power)
    }
}

impl From<Flick> for Aim {
    fn from(flick: Flick) -> Self {
        Self { stone: flick.stone(), angle: flick.angle(), power: flick.power() }
    }
}

/// Rises evenly from the least power at `start` to full power at `full`.
fn power_between(start: f64, full: f64, reached: f64) -> f64 {
    let share = if reached >= full { 1.0 } else { (reached - start) / (full - start) };
    MIN_POWER + (1.0 - MIN_POWER) * share
}
