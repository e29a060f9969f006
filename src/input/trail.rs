//! Where a pulling finger has lately been. A thumb rolls as it lifts, and that is no part of its aim.

use std::collections::VecDeque;

use alkkagi_rules::physics::Vector;

/// Movement in this many seconds before the release may be the thumb rolling.
const ROLL: f64 = 0.06;
/// A finger is resting once it has stayed within `STILL` dp for `REST` seconds.
const REST: f64 = 0.05;
const STILL: f64 = 2.5;

/// Times and places, oldest first. A finger at rest sends no events, so it is where the last left it.
#[derive(Debug, Clone, Default)]
pub(super) struct Trail(VecDeque<(f64, Vector)>);

impl Trail {
    pub fn add(&mut self, seconds: f64, at: Vector) {
        self.0.push_back((seconds, at));
        while self.0.get(1).is_some_and(|(second, _)| *second <= seconds - ROLL - REST) {
            self.0.pop_front();
        }
    }

    /// Where the finger was resting just before its last event, if it was.
    pub fn held(&self) -> Option<Vector> {
        let (&(first, _), &(last, _)) = self.0.front().zip(self.0.back())?;
        let mut before_roll = self.0.iter().filter(|(seconds, _)| *seconds <= last - ROLL);
        let (_, held) = *before_roll.next_back().filter(|_| first <= last - ROLL - REST)?;
        before_roll.all(|(_, at)| at.distance(held) <= STILL).then_some(held)
    }
}
