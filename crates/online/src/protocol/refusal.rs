//! Why a server says no.

use serde::{Deserialize, Serialize};

/// An `error` has a refusal as its `code`, and as its `cause` if that says more. Both are names in snake case.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    thiserror::Error,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(from = "WrittenRefusal", into = "WrittenRefusal")]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    #[error("the message could not be read")]
    Malformed,
    #[error("that message does not belong at this point")]
    OutOfPlace,
    #[error(
        "this server speaks another version of the protocol, or that room needs a feature which your hello did not name"
    )]
    UpdateNeeded,

    #[error("there is no room with that code")]
    NoSuchRoom,
    #[error("every seat in that room is taken")]
    RoomFull,
    #[error("that room is in the middle of a game")]
    AlreadyPlaying,
    #[error("your seat was given up while you were away")]
    SeatLost,
    #[error("your seat has been resumed on another connection")]
    Replaced,

    #[error("it is not your turn")]
    NotYourTurn,
    #[error("that is not the present game and turn")]
    WrongTurn,
    #[error("that is not one of your stones in play")]
    NotYourStone,
    #[error(
        "that is not your side's half or number of stones, or you have said that you are ready"
    )]
    BadFormation,
    #[error("only the host can do that")]
    NotHost,
    #[error("that room has as many watchers as it can")]
    TooManyWatchers,
    #[error("only the player to move may show an aim, of their own stone, ten times a second")]
    AimIgnored,
    #[error("nobody else has been away for 60 seconds, or missed three turns")]
    NobodyAbsent,

    #[error("the frame is over the size limit")]
    TooLarge,
    #[error("too many messages: slow down")]
    TooFast,
    #[error("no hello came in time")]
    HelloTimeout,
    #[error("nothing has been heard for too long: send a ping every 3 seconds")]
    Silent,
    #[error("your address has too many open connections")]
    TooManySockets,
    #[error("your address has too many open rooms, or is making them too fast")]
    TooManyRooms,
    #[error("your address has tried too many unknown codes: wait a moment")]
    TooManyGuesses,

    #[error("the server could not store that: try again")]
    StorageFailed,
    #[error("the server is restarting: connect again")]
    Restarting,

    #[error("the host has locked that room")]
    Locked,
    #[error("the host has removed you from that room")]
    Removed,
    #[error("the game went on without you, and you have lost it")]
    GameLost,
    #[error("someone in the room has an app that cannot play that")]
    OlderApp,
    #[error("the queue is full: try again in a moment")]
    QueueFull,
    #[error("there are too few players to start")]
    TooFewPlayers,

    /// A code from a later release.
    #[error("the server refused")]
    Unknown,
}

impl Refusal {
    /// The refusal that is sent as the `code`. A client needs to know only these.
    pub fn code(self) -> Self {
        match self {
            Self::Locked => Self::RoomFull,
            Self::Removed | Self::GameLost => Self::SeatLost,
            Self::QueueFull => Self::TooManyRooms,
            Self::OlderApp | Self::TooFewPlayers => Self::OutOfPlace,
            code => code,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Serialize, Deserialize)]
struct WrittenRefusal {
    code: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
}

impl From<Refusal> for WrittenRefusal {
    fn from(refusal: Refusal) -> Self {
        let cause = (refusal != refusal.code()).then(|| refusal.name().to_owned());
        Self { code: refusal.code().name().to_owned(), cause }
    }
}

impl From<WrittenRefusal> for Refusal {
    fn from(WrittenRefusal { code, cause }: WrittenRefusal) -> Self {
        cause.and_then(|cause| cause.parse().ok()).or(code.parse().ok()).unwrap_or(Self::Unknown)
    }
}
