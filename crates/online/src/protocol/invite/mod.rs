//! Invites, and finding one or a room's code in a message.

mod codes;

use std::fmt;

use alkkagi_rules::words;
use serde::{Deserialize, Serialize};
use url::{Url, form_urlencoded};

use super::{CodeError, LinkKind, Origin, OriginError, RoomCode};
use codes::Codes;

/// The most bytes of pasted or shared text in which a link is looked for.
pub(super) const LONGEST_TEXT: usize = 8 * 1024;

/// The most invites that a player is asked to choose between.
const MAX_CANDIDATES: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum InviteError {
    #[error(transparent)]
    Code(#[from] CodeError),
    #[error(transparent)]
    Server(#[from] OriginError),
    #[error("a code needs a server to be looked up on: use the link")]
    NoServer,
    #[error("there is no invite link or room code in that text")]
    Missing,
    #[error("that text has more than one invite in it")]
    Several,
    #[error("that text is too long to be an invite")]
    TooLong,
}

/// A room on a server. It displays as its link, `ORIGIN/r/CODE`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invite {
    pub server: Origin,
    pub code: RoomCode,
}

impl Invite {
    /// Finds a link, or else a code for a room on `home`. Text with several
    /// [`candidates`](Self::candidates) is an error.
    ///
    /// ```
    /// use alkkagi_online::protocol::Invite;
    ///
    /// let home = "https://home.example".parse()?;
    /// let invite = Invite::find("Come on! https://far.example/r/k7mp?utm_source=chat.", &home)?;
    /// assert_eq!(invite.to_string(), "https://far.example/r/K7MP");
    /// assert_eq!(Invite::find("K7 MP", &home)?.to_string(), "https://home.example/r/K7MP");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find(text: &str, home: &Origin) -> Result<Self, InviteError> {
        let only: Result<[Self; 1], _> = Self::candidates(text, Some(home))?.try_into();
        only.map(|[invite]| invite).or(Err(InviteError::Several))
    }

    /// The invites that the text may mean: from one to four, the likeliest first. There is just one
    /// when the meaning is clear.
    ///
    /// ```
    /// use alkkagi_online::protocol::Invite;
    ///
    /// let home = "home.example".parse()?;
    /// let invites = Invite::candidates("At 2345? The code is quhb", Some(&home))?;
    /// let codes: Vec<_> = invites.iter().map(|invite| invite.code.as_str()).collect();
    /// assert_eq!(codes, ["QUHB", "2345"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn candidates(text: &str, home: Option<&Origin>) -> Result<Vec<Self>, InviteError> {
        if text.len() > LONGEST_TEXT {
            return Err(InviteError::TooLong);
        }
        let text = words::narrow(text);
        // Korean sets a particle hard against the word before it, so any other script ends a word.
        let words = text.split(|c: char| !c.is_ascii_graphic() || "<>()\"'`,".contains(c));

        let links: Vec<_> = words.clone().filter_map(from_link).collect();
        let found: Vec<_> = match links.first() {
            Some(Err(error)) if links.iter().all(Result::is_err) => return Err(*error),
            Some(_) => links.into_iter().flatten().collect(),
            None => {
                let codes = likeliest_codes(&text, Codes::among(words))?;
                let home = home.ok_or(InviteError::NoServer)?;
                codes.into_iter().map(|code| Self { server: home.clone(), code }).collect()
            }
        };
        let mut distinct = Vec::new();
        for invite in found {
            if distinct.len() < MAX_CANDIDATES && !distinct.contains(&invite) {
                distinct.push(invite);
            }
        }
        Ok(distinct)
    }

    /// The link that opens the installed app.
    pub fn app_link(&self) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query
            .append_pair("server", &self.server.to_string())
            .append_pair("code", self.code.as_str());
        format!("alkkagi://join?{}", query.finish())
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.server, LinkKind::Invite.path(), self.code)
    }
}

/// Never empty. The whole of `text` may be one code with spaces in it, such as `K7 MP`.
fn likeliest_codes(text: &str, codes: Codes) -> Result<Vec<RoomCode>, InviteError> {
    if !codes.likely.is_empty() {
        return Ok(codes.likely);
    }
    let is_code_sized = (1..=8).contains(&text.trim().len());
    match (codes.mistake, text.parse()) {
        (Some(mistake), _) => Err(mistake.into()),
        (None, Ok(code)) => Ok(vec![code]),
        _ if !codes.possible.is_empty() => Ok(codes.possible),
        (None, Err(CodeError::Length | CodeError::Foreign)) if !is_code_sized => {
            Err(InviteError::Missing)
        }
        (None, Err(error)) => Err(error.into()),
    }
}

fn from_link(word: &str) -> Option<Result<Invite, InviteError>> {
    let word = word.to_ascii_lowercase();
    let start =
        ["alkkagi://", "https://", "http://"].iter().filter_map(|scheme| word.find(scheme)).min();
    let link = word[start.unwrap_or(0)..].trim_start_matches(['*', '_', ':']);
    let invite = |server: &str, code: &str| {
        let code = code.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        Ok(Invite { server: server.parse()?, code: code.parse()? })
    };
    if link.starts_with("alkkagi://join") {
        let url = Url::parse(link).ok()?;
        let field = |name| url.query_pairs().find(|(key, _)| key == name).unwrap_or_default().1;
        return Some(invite(&field("server"), &field("code")));
    }
    // The path comes after the host, which may itself be named "r".
    let host = start.and(link.find("//")).map_or(0, |slashes| slashes + 2);
    [LinkKind::Invite.path(), "/?join="].into_iter().find_map(|path| {
        let (server, rest) = link.split_at(host + link[host..].find(path)?);
        Some(invite(server, &rest[path.len()..]))
    })
}
