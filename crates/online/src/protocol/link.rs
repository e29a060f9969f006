//! Every link of the game: writing one, and finding one in whatever was typed, pasted or shared.

use alkkagi_rules::words;

use super::{
    CodeError, DataError, Invite, InviteError, LinkGame, LinkKind, Origin, Replay, SharedShot,
    Site, Transfer, invite::LONGEST_TEXT,
};

/// In bytes. A day's shot takes one, so this holds over sixty years of progress.
const LONGEST_PROGRESS: usize = 32 * 1024;

/// How many links of one form are looked at, from the end of a text.
const MOST_TRIED: usize = 4;

const APP_SCHEME: &str = "alkkagi:/";
const NEW_ROOM: &str = "/?new";
const TO_WATCH: &str = "&watch";

#[derive(Debug, Clone, PartialEq)]
pub enum Link {
    Invite(Invite),
    Watch(Invite),
    /// The offer on a closed room's page.
    NewRoom,
    Replay(Replay),
    Shot(SharedShot),
    Move(LinkGame),
    Progress(Transfer),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// Also the answer to a text with no address in it, which may have been meant as a room's code.
    #[error(transparent)]
    Invite(#[from] InviteError),
    #[error("{1}")]
    Data(LinkKind, DataError),
    #[error("that link has been cut off, or is not one of Alkkagi's")]
    Unknown,
}

impl Link {
    /// The link that leads to `site`. An invite leads to its own server, unless `site` is the app.
    pub fn url(&self, site: &Site) -> String {
        let (kind, data) = match (self, site) {
            (Self::Invite(invite), Site::App) => return invite.app_link(),
            (Self::Invite(invite), _) => return invite.to_string(),
            (Self::Watch(invite), Site::App) => return invite.app_link() + TO_WATCH,
            (Self::Watch(Invite { server, code }), _) => {
                return format!("{server}/?join={code}{TO_WATCH}");
            }
            (Self::NewRoom, _) => return site.base().unwrap_or(APP_SCHEME.into()) + NEW_ROOM,
            (Self::Replay(replay), _) => (LinkKind::Replay, replay.to_string()),
            (Self::Shot(shot), _) => (LinkKind::Shot, shot.to_string()),
            (Self::Move(game), _) => (LinkKind::Move, game.to_string()),
            (Self::Progress(transfer), _) => (LinkKind::Progress, transfer.to_string()),
        };
        if let (Site::Files(base), Some(name)) = (site, kind.fragment_name()) {
            let slash = if base.ends_with(".html") { "" } else { "/" };
            return format!("{base}{slash}#{name}={data}");
        }
        let separator = if kind.has_data_in_path() { "" } else { "#" };
        format!("{}{}{separator}{data}", site.base().unwrap_or(APP_SCHEME.into()), kind.path())
    }

    /// The link in `text`. Of several with data, it is the last.
    ///
    /// ```
    /// use alkkagi_online::protocol::{Link, Site};
    ///
    /// let link = Link::find("Come on! https://far.example/r/k7mp?utm_source=chat.")?;
    /// assert_eq!(link.url(&Site::App), "alkkagi://join?server=https%3A%2F%2Ffar.example&code=K7MP");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find(text: &str) -> Result<Self, LinkError> {
        Ok(Self::candidates(text, None)?.remove(0))
    }

    /// As [`Link::find`], and a bare code is taken for a room on `home`. It is never empty, and has
    /// more than one link only where several rooms may be meant.
    pub fn candidates(text: &str, home: Option<&Origin>) -> Result<Vec<Self>, LinkError> {
        if text.len() > LONGEST_PROGRESS {
            return Err(InviteError::TooLong.into());
        }
        // Some chat apps escape a link's `#`, `=` and `&`.
        let escapes = [("%23", "#"), ("%3D", "="), ("%3d", "="), ("%26", "&")];
        let text = &escapes
            .iter()
            .fold(words::narrow(text).to_string(), |it, (from, to)| it.replace(from, to));
        let room = if has_flag(text, TO_WATCH) { Self::Watch } else { Self::Invite };
        let rooms =
            |home| Invite::candidates(text, home).map(|all| all.into_iter().map(room).collect());
        match last_with_data(text) {
            None if has_flag(text, NEW_ROOM) => Ok(vec![Self::NewRoom]),
            None if !text.contains("://") => Ok(rooms(home)?),
            None => match rooms(None) {
                Err(InviteError::Code(CodeError::Length)) if has_invite_path(text) => {
                    Err(cut_off(LinkKind::Invite))
                }
                Err(InviteError::Server(_)) if text.contains(APP_SCHEME) => {
                    Err(cut_off(LinkKind::Invite))
                }
                Err(error) if error == InviteError::TooLong || has_invite_path(text) => {
                    Err(error.into())
                }
                // The words round a link that is cut off are no room's code.
                Err(_) if ends_within_a_path(text) => Err(LinkError::Unknown),
                _ => rooms(home).or(Err(LinkError::Unknown)),
            },
            Some((kind, _)) if text.len() > LONGEST_TEXT && kind != LinkKind::Progress => {
                Err(LinkError::Data(kind, DataError::TooLong))
            }
            Some((_, Ok(link))) => Ok(vec![link]),
            // Other sites' links have `/s/` in them too, so there even a bare code is likelier.
            Some((kind, Err(error))) => {
                rooms(home.filter(|_| kind == LinkKind::Shot)).or(Err(LinkError::Data(kind, error)))
            }
        }
    }

    fn from_data(kind: LinkKind, data: &str) -> Option<Result<Self, DataError>> {
        Some(match kind {
            LinkKind::Invite => return None,
            LinkKind::Replay => data.parse().map(Self::Replay),
            LinkKind::Shot => data.parse().map(Self::Shot),
            LinkKind::Move => data.parse().map(Self::Move),
            LinkKind::Progress => data.parse().map(Self::Progress),
        })
    }
}

fn cut_off(kind: LinkKind) -> LinkError {
    LinkError::Data(kind, DataError::CutOff)
}

/// Whether `flag` is in `text`, and is not the start of a longer word.
fn has_flag(text: &str, flag: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    lower.split(flag).skip(1).any(|rest| !rest.starts_with(|c: char| c.is_ascii_alphanumeric()))
}

fn has_invite_path(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    [LinkKind::Invite.path(), "?join=", "://join"].iter().any(|path| lower.contains(path))
}

/// Whether an address in `text` stops partway through one of our paths.
fn ends_within_a_path(text: &str) -> bool {
    let addresses = text.split_whitespace().filter(|word| word.contains("://"));
    let mut ends = addresses.filter_map(|it| it.rsplit(['/', '#']).next());
    let names = || LinkKind::ALL.into_iter().filter_map(LinkKind::fragment_name);
    ends.any(|end| !end.is_empty() && names().any(|name| name.starts_with(end)))
}

/// A file host's own path may look like a link, so a kind that has a whole link comes first.
fn last_with_data(text: &str) -> Option<(LinkKind, Result<Link, DataError>)> {
    let mut found = Vec::new();
    for kind in LinkKind::ALL {
        for (at, data) in data_of(kind, text) {
            found.extend(Link::from_data(kind, data).map(|link| (at, kind, link)));
        }
    }
    let &(_, kind, _) = found.iter().max_by_key(|(at, _, link)| (link.is_ok(), *at))?;
    let (.., link) = found.into_iter().filter(|it| it.1 == kind).max_by_key(|(at, ..)| *at)?;
    Some((kind, link))
}

/// Where each link of that kind is in `text`, and its data.
fn data_of(kind: LinkKind, text: &str) -> Vec<(usize, &str)> {
    let lower = text.to_ascii_lowercase();
    let after = |mark: &str| -> Vec<_> {
        let marks = lower.rmatch_indices(mark).take(MOST_TRIED);
        let rest =
            |at: usize| text[at + mark.len()..].split(|c: char| !c.is_ascii_graphic()).next();
        marks.map(|(at, _)| (at, rest(at).unwrap_or_default())).collect()
    };
    let in_fragment = kind.fragment_name().map(|name| after(&format!("#{name}=")));
    let after_path = after(kind.path()).into_iter().filter_map(|(at, rest)| {
        // A host's name may begin with "replay" or "play" too.
        let is_whole_path = rest.is_empty() || rest.starts_with(['#', '?', '/']);
        match kind.has_data_in_path() {
            true => Some((at, rest.trim_start_matches('#'))),
            false => is_whole_path.then(|| (at, rest.split_once('#').unwrap_or_default().1)),
        }
    });
    let links = in_fragment.into_iter().flatten().chain(after_path);
    links.map(|(at, rest)| (at, leading_data(rest))).collect()
}

/// The data at the start of `text`, without whatever a chat has put after it.
fn leading_data(text: &str) -> &str {
    let data = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).next();
    data.unwrap_or_default().trim_end_matches(['-', '_'])
}
