//! A whole game or match in a link.

use std::fmt;
use std::str::FromStr;

use alkkagi_rules::game::Game;
use serde::{Deserialize, Serialize};

use super::{Site, record_bytes, sealed};

/// Used for any game that needs no flags.
const FIRST_FORMAT: u8 = 1;
/// Adds a byte of flags, then any seed and any handicap.
const LATEST_FORMAT: u8 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("there is no replay link in that text")]
    Missing,
    #[error("that text is too long to be a replay link")]
    TooLong,
    #[error("the replay link has been cut off: copy all of it")]
    CutOff,
    #[error("the replay link has been altered")]
    Altered,
    #[error("a newer Alkkagi made the replay link: update to open it")]
    Newer,
}

/// A game that displays, parses and is stored as the `DATA` of its link.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Replay(pub Game);

impl Replay {
    /// No server sees what follows the `#`.
    pub fn link(&self, site: &Site) -> String {
        match site {
            Site::Server(server) => format!("{server}/replay#{self}"),
            Site::Files(base) => format!("{base}/#replay={self}"),
            Site::App => format!("alkkagi://replay#{self}"),
        }
    }

    /// Finds a link of any form, in whatever was pasted or shared.
    pub fn find(text: &str) -> Result<Self, ReplayError> {
        let text = sealed::mend(text)?;
        if let Some(data) = sealed::after("#replay=", &text) {
            return data.parse();
        }
        let words = text.split(|c: char| !c.is_ascii_graphic());
        // A host's name may begin with "replay" too.
        let mut links = words.filter_map(|word| {
            let lower = word.to_ascii_lowercase();
            let mut rests =
                lower.match_indices("/replay").map(|(at, path)| &word[at + path.len()..]);
            rests.find(|rest| rest.is_empty() || rest.starts_with(['#', '?', '/']))
        });
        let (_, data) =
            links.next().ok_or(ReplayError::Missing)?.split_once('#').unwrap_or_default();
        sealed::leading(data).parse()
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = record_bytes::write(self.0.record());
        let format =
            if record_bytes::has_flags(self.0.setup()) { LATEST_FORMAT } else { FIRST_FORMAT };
        f.write_str(&sealed::seal(format, &body))
    }
}

impl FromStr for Replay {
    type Err = ReplayError;

    fn from_str(data: &str) -> Result<Self, ReplayError> {
        let read =
            |format, mut bytes: &[u8]| record_bytes::read(format != FIRST_FORMAT, &mut bytes);
        record_bytes::play(sealed::open(data, LATEST_FORMAT, read)?).map(Self)
    }
}

impl TryFrom<String> for Replay {
    type Error = ReplayError;

    fn try_from(data: String) -> Result<Self, ReplayError> {
        data.parse()
    }
}

impl From<Replay> for String {
    fn from(replay: Replay) -> Self {
        replay.to_string()
    }
}
