//! The sizes of janggi pieces.

/// Smallest first.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Size {
    Small,
    Large,
    King,
}
crate::readable!(Size, "size");

impl Size {
    pub const fn diameter(self) -> f64 {
        match self {
            Self::Small => 0.6,
            Self::Large => 0.8,
            Self::King => 1.1,
        }
    }
}
