//! A room that the player has asked to go to.

use alkkagi_online::client::Goal;
use alkkagi_online::protocol::{Invite, InviteError, Origin};
use alkkagi_rules::game::Setup;

#[derive(Clone)]
pub enum Destination {
    New {
        setup: Setup,
        is_party: bool,
        is_nearby: bool,
    },
    /// A quick match, in whichever room the queue assigns.
    Stranger,
    /// A code that was typed or pasted, and so may be wrong.
    Code(Invite),
    /// A link that a server made, so the room did once exist.
    Link(Invite),
    LinkToWatch(Invite),
}

impl Destination {
    /// Each room that a message may mean. `home` is the server on which a bare code is looked up.
    pub fn all_in(text: &str, home: Option<&Origin>) -> Result<Vec<Self>, InviteError> {
        let kind = match (text.ends_with("&watch"), text.contains('/')) {
            (true, _) => Self::LinkToWatch,
            (false, true) => Self::Link,
            (false, false) => Self::Code,
        };
        Ok(Invite::candidates(text, home)?.into_iter().map(kind).collect())
    }

    pub fn invite(&self) -> Option<&Invite> {
        match self {
            Self::New { .. } | Self::Stranger => None,
            Self::Code(invite) | Self::Link(invite) | Self::LinkToWatch(invite) => Some(invite),
        }
    }

    pub(super) fn goal(&self) -> Goal {
        match self {
            Self::New { setup, is_party: false, .. } => Goal::Create(*setup),
            Self::New { setup, is_party: true, .. } => Goal::CreateParty(*setup),
            Self::Stranger => Goal::Queue,
            Self::Code(invite) | Self::Link(invite) => Goal::Join(invite.code.clone()),
            Self::LinkToWatch(invite) => Goal::Watch(invite.code.clone()),
        }
    }
}
