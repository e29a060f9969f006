//! A server's address, in one canonical form, since a client keeps a secret for each.

use std::fmt;
use std::str::FromStr;

use alkkagi_rules::words;
use serde::{Deserialize, Serialize};
use url::{Host, Url};

use super::RoomCode;

/// In bytes: the longest host name that DNS allows, with a scheme and a port.
const MAX_LENGTH: usize = 270;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a server's address looks like https://example.com or http://192.168.0.5:8080")]
pub struct OriginError;

/// `http` or `https`, a host, and perhaps a port.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Origin(String);

impl Origin {
    pub fn socket_url(&self) -> String {
        format!("{}/ws", self.0.replacen("http", "ws", 1))
    }

    /// The socket's URL with the room's code in it. A proxy can hash on the code, so that a room's
    /// players meet on one server.
    pub(crate) fn socket_url_for(&self, code: &RoomCode) -> String {
        format!("{}?room={code}", self.socket_url())
    }

    /// Whether it names this very device, and so leads nowhere on anyone else's.
    pub fn is_loopback(&self) -> bool {
        Url::parse(&self.0).is_ok_and(|url| match url.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        })
    }

    /// The host and any port, for showing to people.
    pub fn name(&self) -> &str {
        self.0.split_once("://").map_or(&self.0, |(_, name)| name)
    }
}

/// Any path is dropped. With no scheme, a machine on the local network is taken to be `http` and
/// any other `https`.
impl FromStr for Origin {
    type Err = OriginError;

    fn from_str(text: &str) -> Result<Self, OriginError> {
        let text = words::fold(text);
        let (scheme, rest) = text.split_once("://").unwrap_or(("", &text));
        let url = |scheme| Url::parse(&format!("{scheme}://{rest}")).or(Err(OriginError));
        let url = match scheme {
            "http" | "ws" => url("http")?,
            "https" | "wss" => url("https")?,
            "" => match url("http")?.host() {
                Some(Host::Domain(name)) if name.contains('.') && !name.ends_with(".local") => {
                    url("https")?
                }
                _ => url("http")?,
            },
            _ => return Err(OriginError),
        };
        let origin = url.origin().ascii_serialization();
        // A user name is refused: `https://trusted.example@other.example` hides the real host.
        let has_no_user = url.username().is_empty() && url.password().is_none();
        // A URL allows punctuation in a host that no real one has, and a pasted link is split at
        // it.
        let is_name =
            |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
        if !has_no_user || !url.domain().is_none_or(is_name) || origin.len() > MAX_LENGTH {
            return Err(OriginError);
        }
        Ok(Self(origin))
    }
}

impl TryFrom<String> for Origin {
    type Error = OriginError;

    fn try_from(text: String) -> Result<Self, OriginError> {
        text.parse()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
