//! What falls for every direction and power of one stone.

use std::f64::consts::TAU;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::physics::{Flick, Position, Side};

/// Each ring is tried in this many directions, and a change of result is then found by halving.
const DIRECTIONS: u32 = 720;
const HALVINGS: u32 = 5;
const RINGS_TO_FULL_POWER: u32 = 300;
/// There is a ring for each third of a percent of power, from 3%.
const FIRST_RING: u32 = 9;
/// Rings this far apart are simulated in full. Between two, a flick is simulated only where they differ.
const WIDEST_GAP: u32 = 32;

/// The stones that one flick brought down: the other side's are taken, and the flicker's own are
/// lost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Falls {
    pub taken: usize,
    pub lost: usize,
}

impl Falls {
    pub fn between(start: &Position, end: &Position, side: Side) -> Self {
        let fallen = |side| start.count(side) - end.count(side);
        Self { taken: fallen(side.other()), lost: fallen(side) }
    }

    pub fn gain(self) -> isize {
        self.taken as isize - self.lost as isize
    }
}

/// Neighbouring flicks with the same result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    pub angles: Range<f64>,
    pub powers: Range<f64>,
    pub falls: Falls,
}

/// Divides all of a stone's flicks into patches. Empty for a stone not in play.
pub fn chart(position: &Position, stone: usize) -> Vec<Patch> {
    let Some(striker) = position.stones().get(stone).filter(|stone| !stone.fallen) else {
        return Vec::new();
    };
    let simulate = |angle, power| {
        let end = position.after(Flick::nearest(stone, angle, power));
        Falls::between(position, &end.expect("the stone is in play"), striker.side)
    };
    let mut inner = Ring::new(FIRST_RING, simulate);
    let mut patches = inner.patches.clone();
    while inner.number < RINGS_TO_FULL_POWER {
        let outer = Ring::new((inner.number + WIDEST_GAP).min(RINGS_TO_FULL_POWER), simulate);
        fill(&mut patches, &inner, &outer, &simulate);
        inner = outer;
    }
    merge_rings(patches)
}

/// Adds the rings after `inner`, up to and including `outer`.
fn fill(
    patches: &mut Vec<Patch>,
    inner: &Ring,
    outer: &Ring,
    simulate: &impl Fn(f64, f64) -> Falls,
) {
    if outer.number == inner.number + 1 {
        return patches.extend_from_slice(&outer.patches);
    }
    let middle = Ring::new(inner.number.midpoint(outer.number), |angle, power| {
        let falls = inner.falls_at(angle);
        if falls == outer.falls_at(angle) { falls } else { simulate(angle, power) }
    });
    fill(patches, inner, &middle, simulate);
    fill(patches, &middle, outer, simulate);
}

/// Merges each patch into the one inside it, if it only continues that. They come inner rings first.
fn merge_rings(mut patches: Vec<Patch>) -> Vec<Patch> {
    patches.sort_by(|a, b| a.angles.start.total_cmp(&b.angles.start));
    patches.dedup_by(|outer, inner| {
        let continues = inner.powers.end == outer.powers.start
            && inner.angles == outer.angles
            && inner.falls == outer.falls;
        if continues {
            inner.powers.end = outer.powers.end;
        }
        continues
    });
    patches
}

struct Ring {
    number: u32,
    /// In order of angle.
    patches: Vec<Patch>,
}

impl Ring {
    fn falls_at(&self, angle: f64) -> Falls {
        let index = self.patches.partition_point(|patch| patch.angles.end <= angle);
        self.patches[index.min(self.patches.len() - 1)].falls
    }

    /// `falls_for` is given an angle and a power.
    fn new(number: u32, falls_for: impl Fn(f64, f64) -> Falls) -> Self {
        let power = |half_rings| f64::from(half_rings) / f64::from(2 * RINGS_TO_FULL_POWER);
        let falls_at = |angle| falls_for(angle, power(2 * number));
        let least = if number == FIRST_RING { 0.0 } else { power(2 * number - 1) };
        let powers = least..power(2 * number + 1).min(1.0);
        let direction = |index| TAU * f64::from(index) / f64::from(DIRECTIONS);

        let mut patches = Vec::new();
        let mut open = Patch { angles: 0.0..TAU, powers, falls: falls_at(0.0) };
        for index in 1..=DIRECTIONS {
            let mut from = direction(index - 1);
            let to = direction(index);
            let ahead = falls_at(to);
            while open.falls != ahead {
                let (mut beyond, mut falls) = (to, ahead);
                for _ in 0..HALVINGS {
                    let middle = from.midpoint(beyond);
                    match falls_at(middle) {
                        same if same == open.falls => from = middle,
                        other => {
                            beyond = middle;
                            falls = other;
                        }
                    }
                }
                let border = from.midpoint(beyond);
                patches.push(Patch { angles: open.angles.start..border, ..open.clone() });
                open.angles.start = border;
                open.falls = falls;
                from = beyond;
            }
        }
        patches.push(open);
        Self { number, patches }
    }
}
