//! Where links lead.

use std::str::FromStr;

use super::{Origin, OriginError};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Site {
    Server(Origin),
    /// Any other place that serves the web client, with no slash at its end. It may have only the
    /// one page, so links to it keep their data after the `#`. It may be that page's own address.
    Files(String),
    /// With no such place, a link opens only the installed app.
    App,
}

impl Site {
    /// The address of the web client, with no slash at its end.
    pub fn base(&self) -> Option<String> {
        match self {
            Self::Server(server) => Some(server.to_string()),
            Self::Files(base) => Some(base.clone()),
            Self::App => None,
        }
    }
}

impl From<Origin> for Site {
    fn from(server: Origin) -> Self {
        Self::Server(server)
    }
}

/// An origin, and any path.
impl FromStr for Site {
    type Err = OriginError;

    fn from_str(text: &str) -> Result<Self, OriginError> {
        let rest = text.split_once("://").map_or(text, |(_, rest)| rest);
        let path = rest.find('/').map_or("", |start| rest[start..].trim().trim_end_matches('/'));
        Ok(Self::Files(format!("{}{path}", text.parse::<Origin>()?)))
    }
}
