//! The ladder of twelve computers. Each has a steadier hand or better judgement than the last.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::candidates::Fan;
use super::level::Skill;
use super::odds::Goal;
use super::search::{Plan, Round, round};
use super::{Tuning, Wobble};
use crate::game::{Seating, Setup};
use crate::physics::Kit;
use crate::words;

/// From 1, which is 9 kyu, to 12, which is 3 dan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub struct Rank(usize);

impl TryFrom<usize> for Rank {
    type Error = UnknownRank;

    fn try_from(number: usize) -> Result<Self, UnknownRank> {
        Self::new(number).ok_or(UnknownRank)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a rank is a number from 1 to {}", Rank::COUNT)]
pub struct UnknownRank;

/// How a computer chooses its flick.
#[derive(Clone, Copy)]
pub(super) enum Judgement {
    /// By what each flick alone brings down, supposing a perfect hand.
    Greedy(Skill, Tuning),
    /// From a wider scan, allowing for its hand.
    Search(&'static Plan),
}

impl Rank {
    pub const COUNT: usize = 12;
    pub const FIRST: Self = Self(1);
    pub(crate) const LAST: Self = Self(Self::COUNT);

    pub fn new(number: usize) -> Option<Self> {
        (1..=Self::COUNT).contains(&number).then_some(Self(number))
    }

    /// Weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::COUNT).map(Self)
    }

    pub fn number(self) -> usize {
        self.0
    }

    pub fn next(self) -> Option<Self> {
        Self::new(self.0 + 1)
    }

    /// The game in which this rank is met, with no seed yet. The player is Black, and opens.
    pub fn setup(self) -> Setup {
        let (kit, stones) = BOARDS[self.0 - 1];
        Setup::new(kit, Seating::Singles, stones).with_scatter(kit.board().can_scatter)
    }

    pub fn wobble(self) -> Wobble {
        let (angle, power, _) = LADDER[self.0 - 1];
        Wobble { angle, power }
    }

    pub(super) fn judgement(self) -> Judgement {
        LADDER[self.0 - 1].2
    }
}

impl FromStr for Rank {
    type Err = UnknownRank;

    fn from_str(number: &str) -> Result<Self, UnknownRank> {
        words::fold(number).parse().ok().and_then(Self::new).ok_or(UnknownRank)
    }
}

/// Each rank's board, and the stones a side. `alkkagi-lab ladder` shows how evenly they get harder.
const BOARDS: [(Kit, usize); Rank::COUNT] = [
    (Kit::Classic, 4),
    (Kit::Rulers, 5),
    (Kit::Posts, 5),
    (Kit::Marbles, 5),
    (Kit::Janggi, 9),
    (Kit::Extreme, 5),
    (Kit::Pins, 6),
    (Kit::Caps, 6),
    (Kit::Eraser, 4),
    (Kit::Pencils, 5),
    (Kit::InkStone, 6),
    (Kit::Chalk, 5),
];

/// Each rank's greatest errors of aim and of power, and its judgement. `docs/lab.md` has their
/// scores.
#[rustfmt::skip]
static LADDER: [(f64, f64, Judgement); Rank::COUNT] = [
    // Full power at the nearest stones, with no thought of what follows.
    (0.15, 0.22, greedy(2, 100, Some(&[1.0]), 0.0, 0.0)),
    // Too soft to take a stone from across the board.
    (0.07, 0.18, greedy(3, 35, Some(&[0.45, 0.52, 0.6]), 0.0, 0.0)),
    // It does not count its own losses.
    (0.068, 0.17, greedy(4, 45, None, 0.0, 0.0)),
    // It takes an even trade for a gain.
    (0.05, 0.125, greedy(5, 30, None, 8.0, 0.0)),
    // These two do not mind the rim.
    (0.033, 0.083, greedy(7, 20, None, 13.0, 0.0)),
    (0.0195, 0.049, greedy(9, 13, None, 13.0, 0.0)),
    (0.0148, 0.037, greedy(12, 7, None, 13.0, 0.8)),
    (0.0146, 0.036, greedy(14, 0, None, 13.0, 0.8)),
    // From here on each allows for its hand, and cuts more thinly than the last.
    (0.0144, 0.036, Judgement::Search(&plan(4, 5, 0.65, &[0.6, 0.9], &[round(300, 1, 0), round(48, 3, 0)]))),
    (0.0125, 0.031, Judgement::Search(&plan(7, 9, 0.75, &[0.6, 0.9], &[round(300, 1, 0), round(150, 5, 0)]))),
    (0.0116, 0.029, Judgement::Search(&plan(16, 21, 0.85, &[0.55, 0.8, 1.0], &[round(1_100, 1, 0), round(1_500, 8, 0)]))),
    // It also looks at the best reply. This is also how Master plays a match.
    (0.009, 0.025, Judgement::Search(&plan(16, 21, 0.85, &[0.55, 0.8, 1.0], &[round(1_100, 1, 0), round(1_500, 8, 0), round(16_000, 8, 1)]))),
];

const fn greedy(
    pairs: usize,
    best_percent: usize,
    powers: Option<&'static [f64]>,
    lost_penalty: f64,
    rim: f64,
) -> Judgement {
    Judgement::Greedy(
        Skill { pairs, best_percent, powers, lost_penalty },
        Tuning { cut: 0.39, rim },
    )
}

/// A rank plays for the margin, which serves in a match as well as in one game.
const fn plan(
    pairs: usize,
    aims: usize,
    widest: f64,
    powers: &'static [f64],
    rounds: &'static [Round],
) -> Plan {
    Plan { goal: Goal::Margin, scan: Fan { pairs, aims, widest, powers }, rounds }
}
