//! Why some stones are not a legal position.

use super::{MAX_STONES, RuleSet, Rules};

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum PositionError {
    #[error("a position has 1 to {MAX_STONES} stones, not {0}")]
    Count(usize),
    #[error("{0} is played with {range} stones a side, not {1}", range = stone_range(.0.rules()))]
    StonesASide(RuleSet, usize),
    #[error("stone {stone} is off the board: x and y must be within ±{limit}")]
    OffBoard { stone: usize, limit: f64 },
    #[error("stones {0} and {1} overlap")]
    Overlap(usize, usize),
    #[error("stone {0} overlaps a post")]
    OnPost(usize),
    #[error("stone {0} overlaps a hinge")]
    OnHinge(usize),
    #[error("janggi pieces go with classic, not {0}")]
    JanggiRules(RuleSet),
    #[error("stone {0} has no size: a janggi piece is king, large or small")]
    NoSize(usize),
    #[error(r#"stone {0} has a size, which needs "pieces":"janggi""#)]
    StraySize(usize),
}

fn stone_range(rules: &Rules) -> String {
    match (rules.stones.start(), rules.stones.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    }
}
