//! What is chosen on the set-up page. A choice that the others rule out is kept, and counts again
//! once they allow it.

use alkkagi_rules::game::{Handicap, Seating, Setup};
use alkkagi_rules::physics::{Kit, Pieces, RuleSet, Rules};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    rules: RuleSet,
    pieces: Pieces,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Kit>,
    pub stones: usize,
    pub opening: Opening,
    #[serde(rename = "match")]
    pub is_match: bool,
    pub seating: Seating,
    pub is_party: bool,
    pub handicap: Option<Handicap>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Opening {
    Rows,
    Scatter,
    FreePlacement,
}

impl Opening {
    pub fn of(setup: Setup) -> Self {
        match (setup.is_scattered(), setup.has_free_placement()) {
            (true, _) => Self::Scatter,
            (_, true) => Self::FreePlacement,
            _ => Self::Rows,
        }
    }

    pub fn suits(self, kit: Kit) -> bool {
        Self::of(self.apply(Setup::new(kit, Seating::Singles, Rules::ROW))) == self
    }

    fn apply(self, setup: Setup) -> Setup {
        setup.with_scatter(self == Self::Scatter).with_free_placement(self == Self::FreePlacement)
    }
}

impl Choices {
    /// One game, on a board where it matters little who opens.
    pub fn fair() -> Self {
        Setup::usual(Kit::Posts).with_scatter(true).into()
    }

    pub fn kit(self) -> Kit {
        Kit::of(self.rules, self.pieces, self.board).unwrap_or(self.rules.into())
    }

    pub fn choose(&mut self, kit: Kit) {
        self.rules = kit.rule_set();
        self.pieces = kit.pieces();
        self.board = kit.written_name();
    }

    /// The game, with no handicap.
    pub fn setup(self) -> Setup {
        let setup = Setup::new(self.kit(), self.seating, self.stones);
        self.opening.apply(setup).with_match(self.is_match)
    }

    pub fn for_two(self) -> Setup {
        Self { seating: Seating::Singles, ..self }.setup()
    }
}

/// One game from the two rows.
impl Default for Choices {
    fn default() -> Self {
        Setup::default().into()
    }
}

impl From<Setup> for Choices {
    fn from(setup: Setup) -> Self {
        Self {
            rules: setup.rule_set(),
            pieces: setup.kit().pieces(),
            board: setup.kit().written_name(),
            stones: setup.stones(),
            opening: Opening::of(setup),
            is_match: setup.is_match(),
            seating: setup.seating(),
            is_party: false,
            handicap: setup.handicap(),
        }
    }
}
