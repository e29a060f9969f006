//! A position as it is written in JSON. serde also reads fields as a list, so new ones go last.

use serde::{Deserialize, Serialize};

use super::{Kit, Pieces, Position, PositionError, RuleSet, Stone};

#[derive(Serialize, Deserialize)]
pub struct WrittenPosition {
    pub rules: RuleSet,
    pub stones: Vec<Stone>,
    #[serde(default, skip_serializing_if = "Pieces::are_stones")]
    pub pieces: Pieces,
}

impl TryFrom<WrittenPosition> for Position {
    type Error = PositionError;

    fn try_from(written: WrittenPosition) -> Result<Self, PositionError> {
        Self::new(Kit::of(written.rules, written.pieces)?, &written.stones)
    }
}

impl From<Position> for WrittenPosition {
    fn from(position: Position) -> Self {
        let stones = position.stones().to_vec();
        Self { rules: position.rule_set(), stones, pieces: position.kit().pieces() }
    }
}
