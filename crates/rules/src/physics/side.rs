//! The two sides, and values that come one for each.

use std::f64::consts::FRAC_PI_2;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// Marbles are shown as Red and Blue, and are still `black` and `white` in data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    Black,
    White,
}
crate::readable!(Side, "side");

impl Side {
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    pub fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// The angle from this side's edge straight towards the other's.
    pub fn straight_ahead(self) -> f64 {
        match self {
            Self::Black => FRAC_PI_2,
            Self::White => 3.0 * FRAC_PI_2,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BySide<T> {
    pub black: T,
    pub white: T,
}

impl<T> BySide<T> {
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self { black: value(Side::Black), white: value(Side::White) }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Black => &self.black,
            Side::White => &self.white,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Black => &mut self.black,
            Side::White => &mut self.white,
        }
    }
}
