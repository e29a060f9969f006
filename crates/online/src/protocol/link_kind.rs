//! The one table of where links lead. The server's routes and Apple's list of links are made from
//! it, and Android's manifest and the service worker are tested against it.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LinkKind {
    Invite,
    Replay,
    Shot,
    Move,
    Progress,
}

impl LinkKind {
    pub const ALL: [Self; 5] = [Self::Invite, Self::Replay, Self::Shot, Self::Move, Self::Progress];

    /// The path on a server.
    pub fn path(self) -> &'static str {
        match self {
            Self::Invite => "/r/",
            Self::Replay => "/replay",
            Self::Shot => "/s/",
            Self::Move => "/play",
            Self::Progress => "/progress",
        }
    }

    /// Whether the link's data is part of its path, so that the server can make a preview of it.
    /// Otherwise the data follows a `#`, and no server sees it.
    pub fn has_data_in_path(self) -> bool {
        self.path().ends_with('/')
    }

    /// The name in `BASE/#NAME=DATA`, the form for a file host. An invite needs a server.
    pub(super) fn fragment_name(self) -> Option<&'static str> {
        match self {
            Self::Invite => None,
            Self::Shot => Some("shot"),
            Self::Replay | Self::Move | Self::Progress => Some(&self.path()[1..]),
        }
    }
}
