//! Any computer that can be played against.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Level, Rank, Wobble};
use crate::words;

/// In data and on a command line it is a word such as `hard` or `rank7`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Opponent {
    Level(Level),
    Rank(Rank),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}, or rank1 to rank12")]
pub struct UnknownOpponent(words::UnknownWord);

impl Opponent {
    pub fn wobble(self) -> Wobble {
        match self {
            Self::Level(level) => level.wobble(),
            Self::Rank(rank) => rank.wobble(),
        }
    }

    pub fn rank(self) -> Option<Rank> {
        if let Self::Rank(rank) = self { Some(rank) } else { None }
    }
}

impl From<Level> for Opponent {
    fn from(level: Level) -> Self {
        Self::Level(level)
    }
}

impl From<Rank> for Opponent {
    fn from(rank: Rank) -> Self {
        Self::Rank(rank)
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Rank(rank) => f.pad(&format!("rank{}", rank.number())),
        }
    }
}

impl FromStr for Opponent {
    type Err = UnknownOpponent;

    fn from_str(word: &str) -> Result<Self, UnknownOpponent> {
        let rank = words::fold(word).strip_prefix("rank").and_then(|number| number.parse().ok());
        rank.map_or_else(|| word.parse().map(Self::Level), |rank| Ok(Self::Rank(rank)))
            .map_err(UnknownOpponent)
    }
}

impl TryFrom<String> for Opponent {
    type Error = UnknownOpponent;

    fn try_from(word: String) -> Result<Self, UnknownOpponent> {
        word.parse()
    }
}

impl From<Opponent> for String {
    fn from(opponent: Opponent) -> Self {
        opponent.to_string()
    }
}
