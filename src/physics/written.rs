//! A position as it is written in JSON. serde also reads fields as a list, so new ones go last.

use serde::{Deserialize, Serialize};

use super::{Pieces, Position, PositionError, RuleSet, Side, Size, Stone};

/// What can be wrong with a position that may have janggi pieces.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PiecesError {
    #[error("janggi pieces go with classic, not {0}")]
    RuleSet(RuleSet),
    #[error("stone {0} has no size: a janggi piece is king, large or small")]
    NoSize(usize),
    #[error(r#"stone {0} has a size, which needs "pieces":"janggi""#)]
    StraySize(usize),
    #[error("stone {0} overlaps a hinge")]
    OnHinge(usize),
    #[error(transparent)]
    Position(#[from] PositionError),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct WrittenPosition {
    pub rules: RuleSet,
    pub stones: Vec<WrittenStone>,
    #[serde(default, skip_serializing_if = "Pieces::are_stones")]
    pub pieces: Pieces,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a stone with a side, x and y")]
pub(crate) struct WrittenStone {
    side: Side,
    x: f64,
    y: f64,
    #[serde(default)]
    fallen: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    size: Option<Size>,
}

impl TryFrom<WrittenPosition> for Position {
    type Error = PiecesError;

    fn try_from(
        WrittenPosition { rules, pieces, stones }: WrittenPosition,
    ) -> Result<Self, PiecesError> {
        let sizes = stones.iter().map(|stone| stone.size);
        let stones = stones.iter().map(|&WrittenStone { side, x, y, fallen, .. }| Stone {
            side,
            x,
            y,
            fallen,
        });
        match pieces {
            Pieces::Stones => match sizes.clone().position(|size| size.is_some()) {
                Some(stone) => Err(PiecesError::StraySize(stone)),
                None => Ok(Self::new(rules, &stones.collect::<Vec<_>>())?),
            },
            Pieces::Janggi if rules != RuleSet::Classic => Err(PiecesError::RuleSet(rules)),
            Pieces::Janggi => {
                let sized = stones.zip(sizes).enumerate().map(|(number, (stone, size))| {
                    size.map(|size| (stone, size)).ok_or(PiecesError::NoSize(number))
                });
                Self::janggi(&sized.collect::<Result<Vec<_>, _>>()?)
            }
        }
    }
}

impl From<Position> for WrittenPosition {
    fn from(position: Position) -> Self {
        let stones = position.stones().iter().enumerate();
        let stones = stones.map(|(number, &Stone { side, x, y, fallen })| WrittenStone {
            side,
            size: position.size(number),
            x,
            y,
            fallen,
        });
        Self {
            rules: position.rule_set(),
            pieces: position.kit().pieces(),
            stones: stones.collect(),
        }
    }
}
