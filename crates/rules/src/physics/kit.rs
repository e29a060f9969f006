//! Looks a board up by its name, and reads that name from data.

use std::ops::RangeInclusive;

use super::boards::BOARDS;
use super::{Board, Fixture, Kit, PositionError, RuleSet, Surface, Vector};

crate::readable!(Kit, "board");

/// How data tells janggi from `classic`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Pieces {
    #[default]
    Stones,
    Janggi,
}
crate::readable!(Pieces, "kind of pieces");

impl Kit {
    /// The board that data names. The first four boards are told by `rules` and `pieces` alone.
    pub fn of(rules: RuleSet, pieces: Pieces, board: Option<Self>) -> Result<Self, PositionError> {
        match (board, pieces, rules) {
            (Some(kit), ..) if kit.rule_set() != rules => Err(PositionError::BoardRules(kit)),
            (Some(kit), Pieces::Janggi, _) if !kit.has_sizes() => {
                Err(PositionError::BoardPieces(kit))
            }
            (Some(kit), ..) => Ok(kit),
            (None, Pieces::Stones, _) => Ok(rules.into()),
            (None, Pieces::Janggi, RuleSet::Classic) => Ok(Self::Janggi),
            (None, Pieces::Janggi, _) => Err(PositionError::JanggiRules(rules)),
        }
    }

    /// What data has in its field `board`: nothing, where `rules` and `pieces` say it all.
    pub fn written_name(self) -> Option<Self> {
        (Self::of(self.rule_set(), self.pieces(), None) != Ok(self)).then_some(self)
    }

    pub fn board(self) -> &'static Board {
        &BOARDS[self as usize]
    }

    pub fn rule_set(self) -> RuleSet {
        self.board().rule_set
    }

    pub fn surface(self) -> Surface {
        self.board().surface
    }

    pub fn pieces(self) -> Pieces {
        if self.has_sizes() { Pieces::Janggi } else { Pieces::Stones }
    }

    /// Whether its pieces each have a [`Size`].
    pub fn has_sizes(self) -> bool {
        !self.board().pieces.is_empty()
    }

    /// How many stones a side may start with.
    pub fn stone_range(self) -> RangeInclusive<usize> {
        match self.board().pieces.len() {
            0 => self.rule_set().rules().stones.clone(),
            count => count..=count,
        }
    }

    pub fn fixtures(self) -> &'static [Fixture] {
        self.board().fixtures
    }

    /// The fixture nearest to `point`. Given the place of an impact, it is the one that was struck.
    pub fn fixture_near(self, point: Vector) -> Option<&'static Fixture> {
        self.fixtures().iter().min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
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

impl Pieces {
    /// For leaving the field out of data.
    pub(crate) fn are_stones(&self) -> bool {
        *self == Self::Stones
    }
}
