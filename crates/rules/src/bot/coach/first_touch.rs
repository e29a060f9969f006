//! What the aim guide shows of a flick: where it first touches something, and how the two then part.

use crate::physics::{EventKind, Trajectory, Vector};

/// The longest stub, in stone widths.
const LONGEST_STUB: f64 = 2.0;
/// Ways are read this many seconds after the impact, so that rounding cannot put them before it.
const JUST_AFTER: f64 = 1e-9;

#[derive(Debug, Clone, PartialEq)]
pub struct FirstTouch {
    /// The centre of the flicked stone as it touches.
    pub ghost: Vector,
    /// The flicked stone's, and then that of the stone that it struck, if it struck one.
    pub stubs: Vec<Stub>,
}

/// The way in which a stone leaves the touch.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stub {
    pub stone: usize,
    /// On the stone's rim.
    pub from: Vector,
    pub to: Vector,
}

impl FirstTouch {
    /// `None` if the stone stops or falls before it touches anything.
    pub fn of(shot: &Trajectory) -> Option<Self> {
        let (event, start, striker) = (shot.events().first()?, shot.start(), shot.flick().stone());
        let EventKind::Impact { target, .. } = event.kind else { return None };
        let places: Vec<_> = shot.stones(event.seconds).map(|stone| stone.at()).collect();
        let stones = || [striker].into_iter().chain(target);
        let velocity = |stone| shot.velocity(stone, event.seconds + JUST_AFTER);
        // A stub goes by the stone's share of the speed, and so tells nothing of how far it slides.
        let fastest = stones().map(|stone| velocity(stone).length()).fold(0.0, f64::max);
        let stubs = stones().filter(|stone| velocity(*stone).length() > 0.0).map(|stone| {
            let from = places[stone] + velocity(stone).unit() * (start.diameter(stone) / 2.0);
            let longest = LONGEST_STUB * start.diameter(stone).min(start.diameter(striker));
            Stub { stone, from, to: from + velocity(stone) * (longest / fastest) }
        });
        Some(Self { ghost: places[striker], stubs: stubs.collect() })
    }
}
