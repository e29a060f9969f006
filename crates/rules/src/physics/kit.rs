//! What a game is played with: a rule set's own stones, or janggi pieces on their folding board.

use super::{PositionError, RuleSet, Vector};

/// A rule set together with its pieces. A shot's link numbers them in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Kit {
    Classic,
    /// `classic`, with pieces of three sizes and two hinges.
    Janggi,
    Marbles,
    Extreme,
}

/// How data tells janggi from `classic`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Pieces {
    #[default]
    Stones,
    Janggi,
}
crate::readable!(Pieces, "kind of pieces");

/// The sizes of janggi pieces, smallest first.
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

/// A fixed bar on the centre line: every point within [`Hinge::RADIUS`] of its axis.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hinge {
    /// The ends of its axis, lowest x first.
    pub ends: [Vector; 2],
}

/// Black's nine janggi pieces as they open: the king, then each row from the left.
pub const JANGGI: [(Size, Vector); 9] = [
    (Size::King, Vector::new(0.0, -3.9)),
    (Size::Large, Vector::new(-4.0, -3.8)),
    (Size::Large, Vector::new(-2.0, -3.8)),
    (Size::Large, Vector::new(2.0, -3.8)),
    (Size::Large, Vector::new(4.0, -3.8)),
    (Size::Small, Vector::new(-3.0, -2.2)),
    (Size::Small, Vector::new(-1.0, -2.2)),
    (Size::Small, Vector::new(1.0, -2.2)),
    (Size::Small, Vector::new(3.0, -2.2)),
];

const HINGES: [Hinge; 2] = [
    Hinge { ends: [Vector::new(-3.8, 0.0), Vector::new(-2.2, 0.0)] },
    Hinge { ends: [Vector::new(2.2, 0.0), Vector::new(3.8, 0.0)] },
];

impl Kit {
    pub fn of(rule_set: RuleSet, pieces: Pieces) -> Result<Self, PositionError> {
        match (pieces, rule_set) {
            (Pieces::Stones, _) => Ok(rule_set.into()),
            (Pieces::Janggi, RuleSet::Classic) => Ok(Self::Janggi),
            (Pieces::Janggi, _) => Err(PositionError::JanggiRules(rule_set)),
        }
    }

    pub const fn rule_set(self) -> RuleSet {
        match self {
            Self::Classic | Self::Janggi => RuleSet::Classic,
            Self::Marbles => RuleSet::Marbles,
            Self::Extreme => RuleSet::Extreme,
        }
    }

    pub fn pieces(self) -> Pieces {
        if self == Self::Janggi { Pieces::Janggi } else { Pieces::Stones }
    }

    pub fn without_posts(self) -> Self {
        if self == Self::Extreme { Self::Marbles } else { self }
    }

    pub fn hinges(self) -> &'static [Hinge] {
        if self == Self::Janggi { &HINGES } else { &[] }
    }
}

impl From<RuleSet> for Kit {
    fn from(rule_set: RuleSet) -> Self {
        match rule_set {
            RuleSet::Classic => Self::Classic,
            RuleSet::Marbles => Self::Marbles,
            RuleSet::Extreme => Self::Extreme,
        }
    }
}

impl Size {
    pub const fn diameter(self) -> f64 {
        match self {
            Self::Small => 0.6,
            Self::Large => 0.8,
            Self::King => 1.1,
        }
    }
}

impl Pieces {
    /// For leaving the field out of data.
    pub(crate) fn are_stones(&self) -> bool {
        *self == Self::Stones
    }
}

impl Hinge {
    pub const RADIUS: f64 = 0.12;
    pub(crate) const RESTITUTION: f64 = 0.7;

    /// The point of its axis that is nearest to `point`.
    pub fn nearest(&self, point: Vector) -> Vector {
        Vector::new(point.x.clamp(self.ends[0].x, self.ends[1].x), 0.0)
    }
}
