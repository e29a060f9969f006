//! Where the links to replays, shots and moves lead.

use std::fmt;
use std::str::FromStr;

use super::{Origin, OriginError};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Site {
    /// A place where the web client is served, with no slash at its end.
    Web(String),
    /// With no such place, a link opens only the installed app.
    App,
}

impl From<Origin> for Site {
    fn from(server: Origin) -> Self {
        Self::Web(server.to_string())
    }
}

/// An origin, and any path.
impl FromStr for Site {
    type Err = OriginError;

    fn from_str(text: &str) -> Result<Self, OriginError> {
        let rest = text.split_once("://").map_or(text, |(_, rest)| rest);
        let path = rest.find('/').map_or("", |start| rest[start..].trim().trim_end_matches('/'));
        Ok(Self::Web(format!("{}{path}", text.parse::<Origin>()?)))
    }
}

/// A link is this, a slash and a path.
impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if let Self::Web(base) = self { base } else { "alkkagi:/" })
    }
}
