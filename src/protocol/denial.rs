//! A refusal with a closer cause. Released clients know only the codes of [`Refusal`].

use serde::{Deserialize, Serialize};

use super::{Envelope, Refusal, ToClient};

/// The `cause` of an `error`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    #[error("the host has locked that room")]
    Locked,
    #[error("the host has removed you from that room")]
    Removed,
    #[error("someone in the room has an app that cannot play that")]
    OlderApp,
    #[error("the queue is full: try again in a moment")]
    QueueFull,
    #[error("there are too few players to start")]
    TooFewPlayers,
    /// A cause from a later release.
    #[error("the server refused")]
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Denial {
    pub refusal: Refusal,
    pub cause: Option<Cause>,
}

impl From<Refusal> for Denial {
    fn from(refusal: Refusal) -> Self {
        Self { refusal, cause: None }
    }
}

impl From<Cause> for Denial {
    fn from(cause: Cause) -> Self {
        let refusal = match cause {
            Cause::Locked => Refusal::RoomFull,
            Cause::Removed => Refusal::SeatLost,
            Cause::QueueFull => Refusal::TooManyRooms,
            Cause::OlderApp | Cause::TooFewPlayers => Refusal::OutOfPlace,
            Cause::Unknown => Refusal::Unknown,
        };
        Self { refusal, cause: Some(cause) }
    }
}

impl From<Denial> for Envelope<ToClient> {
    fn from(Denial { refusal: code, cause }: Denial) -> Self {
        let message = cause.map_or(code.to_string(), |cause| cause.to_string());
        Self { cause, ..Self::new(ToClient::Error { code, message }, None) }
    }
}
