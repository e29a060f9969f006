//! Why a server says no. The name in snake case is the stable `code` of an `error`.

use serde::{Deserialize, Serialize};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    thiserror::Error,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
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
    #[error("nobody else has been away for 60 seconds")]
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

    /// A code from a later release.
    #[error("the server refused")]
    #[serde(other)]
    Unknown,
}
