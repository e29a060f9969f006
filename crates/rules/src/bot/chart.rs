//! What falls for every direction and power of one stone.

use std::f64::consts::TAU;
use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::physics::{Flick, Position, Side};

/// Each ring is tried in this many directions, and a change of result is then found by halving.
const DIRECTIONS: u32 = 720;
const HALVINGS: u32 = 5;
const RINGS_TO_FULL_POWER: u32 = 200;
/// The chart's rings, one for each half percent of power from 3% to 100%.
pub const RINGS: RangeInclusive<u32> = 6..=RINGS_TO_FULL_POWER;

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

/// Divides all of a stone's flicks into patches, by simulating about 160,000 of them. Empty for a
/// stone not in play.
pub fn chart(position: &Position, stone: usize) -> Vec<Patch> {
    let mut patches = Vec::new();
    for number in RINGS {
        extend(&mut patches, ring(position, stone, number));
    }
    patches
}

/// Adds the patches of the next ring or rings. One that continues an inner patch is merged into it.
pub fn extend(patches: &mut Vec<Patch>, outer: Vec<Patch>) {
    for new in outer {
        let is_continued = |old: &&mut Patch| {
            old.powers.end == new.powers.start && old.angles == new.angles && old.falls == new.falls
        };
        match patches.iter_mut().rfind(is_continued) {
            Some(old) => old.powers.end = new.powers.end,
            None => patches.push(new),
        }
    }
}

pub fn ring(position: &Position, stone: usize, number: u32) -> Vec<Patch> {
    let Some(striker) = position.stones().get(stone).filter(|stone| !stone.fallen) else {
        return Vec::new();
    };
    let power = |half_rings| f64::from(half_rings) / f64::from(2 * RINGS_TO_FULL_POWER);
    let falls_at = |angle| {
        let end = position.after(Flick::nearest(stone, angle, power(2 * number)));
        Falls::between(position, &end.expect("the stone is in play"), striker.side)
    };
    let least = if number == *RINGS.start() { 0.0 } else { power(2 * number - 1) };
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
    patches
}
