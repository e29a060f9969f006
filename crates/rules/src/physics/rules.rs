//! The three rule sets, as data. `classic` is measured in units and the other two in pixels.
//! `extreme` differs from `marbles` only by its board.

use std::ops::RangeInclusive;

use super::{Glide, Vector};

pub const MAX_STONES: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum RuleSet {
    Classic,
    Marbles,
    Extreme,
}
crate::readable!(RuleSet, "rule set");

impl RuleSet {
    pub const fn rules(self) -> &'static Rules {
        match self {
            Self::Classic => &CLASSIC,
            Self::Marbles | Self::Extreme => &MARBLES,
        }
    }
}

#[derive(Debug)]
pub struct Rules {
    /// The side of the play square, which is centred on the origin.
    pub width: f64,
    /// A stone's diameter. Janggi pieces have [their own](super::Position::diameter).
    pub diameter: f64,
    /// How many stones a side may start with.
    pub stones: RangeInclusive<usize>,
    /// Each opening row's distance from the centre line, back row first.
    pub rows: &'static [f64],
    /// The distance between neighbours in a row.
    pub spacing: f64,
    /// The length of a full-power pull.
    pub full_pull: f64,
    /// The launch speed is `launch_base + launch_gain × power`.
    launch_base: f64,
    launch_gain: f64,
    pub glide: Glide,
    pub restitution: f64,
}

impl Rules {
    /// The usual number of stones a side, which is also the most that one row holds.
    pub const ROW: usize = 5;

    pub fn launch_speed(&self, power: f64) -> f64 {
        self.launch_base + self.launch_gain * power
    }

    /// A full-power launch, in lengths a second.
    pub fn top_speed(&self) -> f64 {
        self.launch_speed(1.0) * self.glide.clock(0.0).1
    }

    /// How much danger a stone at `point` is in: 1 on the edge, and 0 from two diameters inside it.
    pub(crate) fn exposure(&self, point: Vector) -> f64 {
        (1.0 - self.rim_distance(point) / (2.0 * self.diameter)).max(0.0)
    }

    /// How far `point` is inside its nearest edge; negative off the board.
    pub fn rim_distance(&self, point: Vector) -> f64 {
        self.width / 2.0 - point.x.abs().max(point.y.abs())
    }
}

const CLASSIC: Rules = Rules {
    width: 11.09,
    diameter: 0.76,
    stones: 3..=10,
    rows: &[3.65, 2.5],
    spacing: 1.65,
    full_pull: 3.6,
    launch_base: 1.2,
    launch_gain: 9.8,
    glide: Glide::Steady { deceleration: 2.3 },
    restitution: 0.88,
};

const MARBLES: Rules = Rules {
    width: 524.0,
    diameter: 44.0,
    stones: 5..=5,
    rows: &[183.4],
    spacing: 87.33,
    full_pull: 52.6,
    launch_base: 0.0,
    launch_gain: 20.0,
    glide: Glide::Stepped { keep: 0.96, stop_below: 0.2 },
    restitution: 0.9,
};
