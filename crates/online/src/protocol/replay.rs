//! A whole game or match in a link.

use std::fmt;
use std::str::FromStr;

use alkkagi_rules::game::Game;
use serde::{Deserialize, Serialize};

use super::{DataError, record_bytes, sealed};

/// Used for any game that needs no flags.
const FIRST_FORMAT: u8 = 1;
/// Adds a byte of flags, then any seed, handicap and board.
const LATEST_FORMAT: u8 = 2;

/// A game that displays, parses and is stored as the `DATA` of its link.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Replay(pub Game);

sealed::stored_as_data!(Replay);

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = record_bytes::write(self.0.record());
        let format =
            if record_bytes::has_flags(self.0.setup()) { LATEST_FORMAT } else { FIRST_FORMAT };
        f.write_str(&sealed::seal(format, &body))
    }
}

impl FromStr for Replay {
    type Err = DataError;

    fn from_str(data: &str) -> Result<Self, DataError> {
        let read =
            |format, mut bytes: &[u8]| record_bytes::read(format != FIRST_FORMAT, &mut bytes);
        record_bytes::play(sealed::open(data, LATEST_FORMAT, read)?).map(Self)
    }
}
