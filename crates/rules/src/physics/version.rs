//! The versions of the physics. Games are stored as their flicks, so every released version stays
//! playable: a position carries its game's version, and each flick is played by that one.
//!
//! To add one, add a variant and its arm in `simulation::run`, make it [`Version::LATEST`], and freeze
//! its results beside version 1's in `tests/samples/physics`.

use strum::VariantArray;

#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Version {
    One = 1,
    /// Plays every flick at half its power, so that a test can tell which version played it.
    #[cfg(test)]
    HalfPower = 200,
}

impl Version {
    /// The version that new games and positions have.
    pub(crate) const LATEST: Self = Self::One;

    /// `None` if this release does not have that version.
    pub fn from_number(number: u32) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|version| version.number() == number)
    }

    pub const fn number(self) -> u32 {
        self as u32
    }
}
