//! One straight run of one stone. After `t` ticks it has covered `speed·t − deceleration·t²/2`.

use super::{Rules, Vector};

#[derive(Debug, Clone, Copy)]
pub(super) struct Leg {
    pub stone: usize,
    pub start: f64,
    /// When the stone stops or falls, unless it strikes something first.
    pub end: f64,
    pub falls: bool,
    pub heading: Vector,
    from: Vector,
    speed: f64,
    deceleration: f64,
}

impl Leg {
    pub fn new(rules: &Rules, stone: usize, start: f64, from: Vector, velocity: Vector) -> Self {
        let speed = velocity.length();
        let heading = if speed > 0.0 { velocity / speed } else { Vector::ZERO };
        let (end, deceleration) = (rules.glide.rest(start, speed), rules.glide.deceleration());
        let leg = Self { stone, start, end, falls: false, heading, from, speed, deceleration };

        let to_edge = |place: f64, heading: f64| match heading {
            0.0 => f64::INFINITY,
            _ => ((rules.width / 2.0).copysign(heading) - place) / heading,
        };
        let to_edge = to_edge(from.x, heading.x).min(to_edge(from.y, heading.y)).max(0.0);
        match leg.arrival(to_edge) {
            Some(end) => Self { end, falls: true, ..leg },
            None => leg,
        }
    }

    pub fn cut_short(self, end: f64) -> Self {
        Self { end, falls: false, ..self }
    }

    pub fn distance(&self, clock: f64) -> f64 {
        let ticks = clock.min(self.end) - self.start;
        (self.speed - self.deceleration * ticks / 2.0) * ticks
    }

    pub fn place(&self, clock: f64) -> Vector {
        self.from + self.heading * self.distance(clock)
    }

    /// Whether the leg comes within `reach` of `point`. A near miss counts, so that rounding cannot
    /// hide a contact.
    pub fn may_pass_within(&self, reach: f64, point: Vector) -> bool {
        self.heading.cross(point - self.from).abs() < 1.001 * reach
    }

    /// The same for a segment, which must also not be wholly behind the leg.
    pub fn may_meet(&self, reach: f64, ends: [Vector; 2]) -> bool {
        let (reach, [a, b]) = (1.001 * reach, ends.map(|end| end - self.from));
        let aside = [self.heading.cross(a), self.heading.cross(b)];
        (aside[0] < reach || aside[1] < reach)
            && (aside[0] > -reach || aside[1] > -reach)
            && (self.heading.dot(a) > -reach || self.heading.dot(b) > -reach)
    }

    pub fn velocity(&self, clock: f64) -> Vector {
        self.heading * (self.speed - self.deceleration * (clock - self.start))
    }

    pub fn acceleration(&self) -> Vector {
        self.heading * -self.deceleration
    }

    /// When the stone passes `distance` along this leg, if it gets that far.
    pub fn arrival(&self, distance: f64) -> Option<f64> {
        (distance < self.distance(self.end)).then(|| {
            let squared = self.speed * self.speed - 2.0 * self.deceleration * distance;
            self.start + 2.0 * distance / (self.speed + squared.max(0.0).sqrt())
        })
    }
}
