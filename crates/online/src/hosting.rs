//! What passes between an app and the server of a nearby room, which runs inside it.

use crate::protocol::{Origin, Secret};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum HostOrder {
    /// Listens afresh, with any kept room whose host has this secret. Only they can make a new one.
    Listen(Secret),
    /// Stops, and keeps the room.
    Pause,
    /// Stops, tells the guests, and deletes the room.
    #[default]
    Close,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum HostStatus {
    Listening(Origin),
    /// There is no Wi-Fi, hotspot or wire. It listens as soon as there is.
    NoNetwork,
    /// The system has refused. It goes on trying.
    Failed,
    /// Another window of the app is hosting. It listens as soon as that one stops.
    InOtherWindow,
    /// It goes on listening, but the disk will not take the room.
    CannotSave,
    /// A VPN has come up, which may keep guests out, or has gone. Until it is reported there is none.
    Vpn(bool),
}
