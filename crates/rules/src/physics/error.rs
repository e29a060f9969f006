//! Why some stones are not a legal position.

use super::{FixtureKind, Kit, MAX_STONES, RuleSet};

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum PositionError {
    #[error("a position has 1 to {MAX_STONES} stones, not {0}")]
    Count(usize),
    #[error("{0} is played with {range} a side, not {1}", range = stone_range(*.0))]
    StonesASide(Kit, usize),
    #[error("stone {stone} is off the board: x and y must be within ±{limit}")]
    OffBoard { stone: usize, limit: f64 },
    #[error("stones {0} and {1} overlap")]
    Overlap(usize, usize),
    #[error("stone {0} overlaps {1}")]
    OnFixture(usize, FixtureKind),
    #[error("the board {0} goes with the rules {rules}", rules = .0.rule_set())]
    BoardRules(Kit),
    #[error("the board {0} is not played with janggi pieces")]
    BoardPieces(Kit),
    #[error("janggi pieces go with classic, not {0}")]
    JanggiRules(RuleSet),
    #[error("stone {0} has no size: a janggi piece is king, large or small")]
    NoSize(usize),
    #[error(r#"stone {0} has a size, which needs "pieces":"janggi""#)]
    StraySize(usize),
}

fn stone_range(kit: Kit) -> String {
    let stones = if kit.has_sizes() { "pieces" } else { "stones" };
    match kit.stone_range().into_inner() {
        (least, most) if least == most => format!("{least} {stones}"),
        (least, most) => format!("{least} to {most} {stones}"),
    }
}
