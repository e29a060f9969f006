//! A flick, held as integers so that it is the same flick everywhere.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::Vector;

pub const MIN_POWER: f64 = 0.03;

const ANGLE_STEPS: f64 = 65_536.0;
const POWER_STEPS: f64 = 10_000.0;

#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum FlickError {
    #[error("the angle must be a finite number of radians")]
    Angle,
    #[error("power {0:?} is out of range: use {MIN_POWER} to 1")]
    Power(f64),
    #[error("there is no stone {0}: stones are numbered from 0")]
    NoSuchStone(usize),
    #[error("stone {0} has fallen and cannot be flicked")]
    Fallen(usize),
}

/// In JSON it is `{"stone":2,"angle":1.5708,"power":0.55}`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unrounded", into = "Unrounded")]
pub struct Flick {
    stone: usize,
    angle: u16,
    power: u16,
}

impl Flick {
    /// Rounds the angle to 1/65,536 of a turn and the power to 1/10,000.
    ///
    /// ```
    /// use alkkagi_rules::physics::Flick;
    ///
    /// assert_eq!(Flick::new(0, 1.5708, 0.55004), Flick::new(0, -4.7124, 0.55));
    /// assert!(Flick::new(0, 0.0, 1.2).is_err());
    /// ```
    pub fn new(stone: usize, angle: f64, power: f64) -> Result<Self, FlickError> {
        if !angle.is_finite() {
            return Err(FlickError::Angle);
        }
        if !(MIN_POWER..=1.0).contains(&((power * POWER_STEPS).round() / POWER_STEPS)) {
            return Err(FlickError::Power(power));
        }
        Ok(Self::nearest(stone, angle, power))
    }

    /// Rounds as [`Flick::new`] does, but clamps the power where that would refuse it.
    pub fn nearest(stone: usize, angle: f64, power: f64) -> Self {
        // Narrowed to 16 bits below, a negative angle wraps round the circle.
        let angle = (angle % TAU / TAU * ANGLE_STEPS).round() as i32;
        let power = if power.is_nan() { MIN_POWER } else { power.clamp(MIN_POWER, 1.0) };
        Self { stone, angle: angle as u16, power: (power * POWER_STEPS).round() as u16 }
    }

    /// The angle and the power as the integers that they are held in.
    pub fn steps(self) -> [u16; 2] {
        [self.angle, self.power]
    }

    pub fn from_steps(stone: usize, [angle, power]: [u16; 2]) -> Result<Self, FlickError> {
        Self::new(stone, radians(angle), f64::from(power) / POWER_STEPS)
    }

    pub fn stone(self) -> usize {
        self.stone
    }

    /// Radians counter-clockwise from +x, from 0 up to a full turn.
    pub fn angle(self) -> f64 {
        radians(self.angle)
    }

    pub fn power(self) -> f64 {
        f64::from(self.power) / POWER_STEPS
    }

    /// The unit vector of the aim. Whole quarter turns are made exactly, so that a straight flick
    /// has no sideways drift and White's flicks mirror Black's.
    pub fn heading(self) -> Vector {
        const QUARTER: u16 = 1 << 14;
        let within = Vector::from_angle(radians(self.angle % QUARTER));
        (0..self.angle / QUARTER).fold(within, |heading, _| heading.left())
    }
}

fn radians(steps: u16) -> f64 {
    f64::from(steps) / ANGLE_STEPS * TAU
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a flick with a stone, an angle and a power")]
struct Unrounded {
    stone: usize,
    angle: f64,
    power: f64,
}

impl TryFrom<Unrounded> for Flick {
    type Error = FlickError;

    fn try_from(flick: Unrounded) -> Result<Self, FlickError> {
        Self::new(flick.stone, flick.angle, flick.power)
    }
}

impl From<Flick> for Unrounded {
    fn from(flick: Flick) -> Self {
        Self { stone: flick.stone, angle: flick.angle(), power: flick.power() }
    }
}
