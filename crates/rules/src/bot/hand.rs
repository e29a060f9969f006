//! How far a flick may stray from the one that was meant.

use rand::RngExt;

use super::Dice;
use crate::physics::{Flick, Vector};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wobble {
    /// The most that the aim errs, in radians.
    pub angle: f64,
    /// The most that the power errs, as a share of that power.
    pub power: f64,
}

impl Wobble {
    /// A careful finger on a phone, where 1.5 dp of a usual pull is about 0.02 rad.
    pub const FINGER: Self = Self { angle: 0.02, power: 0.06 };

    pub fn add_random_error(self, flick: Flick, dice: &mut Dice) -> Flick {
        let mut share = || dice.random_range(-1.0..=1.0);
        self.stray(flick, share(), share())
    }

    /// Whether this hand could have made `played` when it meant `meant`.
    pub(super) fn allows(self, meant: Flick, played: Flick) -> bool {
        // A flick is rounded to whole steps, which may take it a little past the bound.
        const ROUNDING: f64 = 1e-4;
        let turn = Vector::from_angle(played.angle() - meant.angle()).angle();
        played.stone() == meant.stone()
            && turn.abs() <= self.angle + ROUNDING
            && (played.power() - meant.power()).abs() <= self.power * meant.power() + ROUNDING
    }

    /// `count` ways in which `flick` may come out, spread evenly over both errors. One way is the
    /// flick itself.
    pub fn spread(self, flick: Flick, count: usize) -> impl Iterator<Item = Flick> {
        /// The golden ratio less 1. The fractions of its multiples spread evenly from 0 to 1.
        const STRIDE: f64 = 0.618_033_988_749_895;
        (0..count).map(move |index| {
            let aside = (2 * index + 1) as f64 / count as f64 - 1.0;
            self.stray(flick, aside, (index as f64 * STRIDE + 0.5).fract() * 2.0 - 1.0)
        })
    }

    /// The flick itself first, and then with each error at its bound and half way to it.
    pub(crate) fn grid(self, flick: Flick) -> impl Iterator<Item = Flick> {
        const SHARES: [f64; 5] = [0.0, 1.0, -1.0, 0.5, -0.5];
        let errors = SHARES.into_iter().flat_map(|harder| SHARES.map(|aside| (aside, harder)));
        errors.map(move |(aside, harder)| self.stray(flick, aside, harder))
    }

    /// The flick with an error in aim and one in power, each a share of its bound from −1 to 1.
    pub fn stray(self, flick: Flick, aside: f64, harder: f64) -> Flick {
        Flick::nearest(
            flick.stone(),
            flick.angle() + aside * self.angle,
            flick.power() * (1.0 + harder * self.power),
        )
    }
}
