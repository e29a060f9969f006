//! The table of boards. Links store a board's place in it, so new ones go last, and a released one
//! never changes.
//!
//! Every board looks the same from both sides, and its fixtures leave room for the opening rows.

use super::FixtureKind::{Cap, Chalk, Eraser, Hinge, InkStone, Pencil, Pin, Post, Ruler};
use super::{Fixture, RuleSet, Size, Vector};

/// Everything that tells one board from another.
#[derive(Debug)]
pub struct Board {
    pub rule_set: RuleSet,
    pub surface: Surface,
    /// Black's pieces as they open, where they differ in size. Empty for a rule set's own stones.
    pub pieces: &'static [(Size, Vector)],
    /// The usual number of stones a side.
    pub stones: usize,
    pub fixtures: &'static [Fixture],
    pub can_scatter: bool,
    /// Only a board with no fixture in either side's half can have free placement.
    pub can_place_freely: bool,
    /// The board that a match's tiebreak is played on, where the way to the centre is clear.
    pub tiebreak: Kit,
}

/// What a board and its stones look like, and what the sides are called.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    Go,
    Folding,
    Marbles,
}

macro_rules! boards {
    ($($name:ident: $board:expr,)*) => {
        /// The name of a [`Board`]. In data it is in lower case.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
        #[strum(serialize_all = "lowercase")]
        pub enum Kit {
            $($name,)*
        }

        pub(super) static BOARDS: [Board; <Kit as strum::VariantArray>::VARIANTS.len()] =
            [$($board,)*];
    };
}

boards! {
    Classic: GO,
    Janggi: Board {
        surface: Surface::Folding,
        pieces: &JANGGI_PIECES,
        stones: JANGGI_PIECES.len(),
        fixtures: &[
            Fixture::bar(Hinge, [-3.8, 0.0], [-2.2, 0.0], 0.12, 0.7),
            Fixture::bar(Hinge, [2.2, 0.0], [3.8, 0.0], 0.12, 0.7),
        ],
        can_scatter: false,
        tiebreak: Kit::Janggi,
        ..GO
    },
    Marbles: MARBLES,
    Extreme: Board {
        rule_set: RuleSet::Extreme,
        fixtures: &[
            Fixture::disc(Post, [-115.28, 0.0], 25.3, 0.9),
            Fixture::disc(Post, [0.0, 0.0], 25.3, 0.9),
            Fixture::disc(Post, [115.28, 0.0], 25.3, 0.9),
        ],
        ..MARBLES
    },
    Posts: Board {
        fixtures: &[
            Fixture::disc(Post, [-2.44, 0.0], 0.535, 0.88),
            Fixture::disc(Post, [0.0, 0.0], 0.535, 0.88),
            Fixture::disc(Post, [2.44, 0.0], 0.535, 0.88),
        ],
        ..GO
    },
    Eraser: Board {
        stones: 4,
        fixtures: &[Fixture::bar(Eraser, [-0.55, -0.15], [0.55, 0.15], 0.42, 0.2)],
        ..GO
    },
    Rulers: Board {
        fixtures: &Fixture::bar(Ruler, [5.25, -1.2], [5.25, 4.4], 0.28, 0.85).and_opposite(),
        can_place_freely: false,
        ..GO
    },
    Pencils: Board {
        fixtures: &Fixture::bar(Pencil, [1.7, -1.4], [1.7, 1.4], 0.15, 0.7).and_opposite(),
        can_place_freely: false,
        ..GO
    },
    Pins: Board {
        stones: 6,
        fixtures: &[
            Fixture::disc(Pin, [-4.0, 0.0], 0.25, 0.88),
            Fixture::disc(Pin, [-2.0, 0.0], 0.25, 0.88),
            Fixture::disc(Pin, [0.0, 0.0], 0.25, 0.88),
            Fixture::disc(Pin, [2.0, 0.0], 0.25, 0.88),
            Fixture::disc(Pin, [4.0, 0.0], 0.25, 0.88),
        ],
        ..GO
    },
    Caps: Board {
        stones: 6,
        fixtures: &[
            Fixture::disc(Cap, [-4.0, 0.8], 0.5, 0.6),
            Fixture::disc(Cap, [-1.3, -0.8], 0.5, 0.6),
            Fixture::disc(Cap, [1.3, 0.8], 0.5, 0.6),
            Fixture::disc(Cap, [4.0, -0.8], 0.5, 0.6),
        ],
        can_place_freely: false,
        ..GO
    },
    InkStone: Board {
        stones: 6,
        fixtures: &[Fixture::bar(InkStone, [0.0, -0.55], [0.0, 0.55], 0.9, 0.8)],
        can_place_freely: false,
        ..GO
    },
    Chalk: Board {
        fixtures: &Fixture::bar(Chalk, [-1.0, 5.2], [1.0, 5.2], 0.18, 0.5).and_opposite(),
        can_place_freely: false,
        ..GO
    },
}

const GO: Board = Board {
    rule_set: RuleSet::Classic,
    surface: Surface::Go,
    pieces: &[],
    stones: 5,
    fixtures: &[],
    can_scatter: true,
    can_place_freely: true,
    tiebreak: Kit::Classic,
};

const MARBLES: Board = Board {
    rule_set: RuleSet::Marbles,
    surface: Surface::Marbles,
    can_scatter: false,
    can_place_freely: false,
    tiebreak: Kit::Marbles,
    ..GO
};

/// The king, then each row from the left.
const JANGGI_PIECES: [(Size, Vector); 9] = [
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
