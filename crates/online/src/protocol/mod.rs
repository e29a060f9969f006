//! What clients and servers say to each other, and the links that bring them together.
//! `docs/protocol.md` is the same for those who write a client of their own.

mod code;
mod features;
mod id;
mod invite;
mod link;
mod link_game;
mod link_kind;
mod name;
mod origin;
mod people;
mod record_bytes;
mod refusal;
mod replay;
mod room_view;
mod sealed;
mod secret;
mod shot;
mod site;
mod to_client;
mod to_server;
mod transfer;

pub use code::{ALPHABET, CodeError, RoomCode};
pub use features::Features;
pub use id::MessageId;
pub use invite::{Invite, InviteError};
pub use link::{Link, LinkError};
pub use link_game::{Contradiction, Friend, LinkGame};
pub use link_kind::LinkKind;
pub use name::{Alias, Name, Nickname, NicknameError};
pub use origin::{Origin, OriginError};
pub use people::{
    ArrivalView, PartyView, PeopleView, PersonNumber, PersonView, Presence, RatingView, RoomKind,
    StakesView,
};
pub use refusal::Refusal;
pub use replay::Replay;
pub use room_view::{Phase, PlacingView, RoomView, SeatView};
pub use sealed::DataError;
pub use secret::Secret;
pub use shot::SharedShot;
pub use site::Site;
pub use to_client::ToClient;
pub use to_server::{Reaction, ToServer};
pub use transfer::{Impossible, Transfer};

pub const VERSION: u32 = 1;

/// The most bytes that a client takes in one frame.
pub const MAX_SERVER_FRAME: usize = 64 * 1024;

/// A time or a length of time. Only differences matter, so any clock will do.
pub type Millis = u64;

/// The most who can play in a party.
pub const MAX_GUESTS: usize = 32;
pub const MAX_WATCHERS: usize = 50;
pub const AIMS_A_SECOND: u32 = 10;

/// The time for a turn, from when the stones stop. Placing a formation has as long.
pub const TURN_TIME: Millis = 30_000;
/// Added to the first turn after each game of a match, and each level try of its tiebreak, so that
/// the players can see how it ended.
pub const MATCH_BREAK: Millis = 5_000;
/// From when everyone is in their seat until the game starts.
pub const COUNTDOWN: Millis = 3_000;
/// How long a player must have been away before the others may go on without them.
pub const PATIENCE: Millis = 60_000;
/// Letting this many turns in a row run out counts as having been away that long.
pub const MOST_MISSED_TURNS: u8 = 3;
