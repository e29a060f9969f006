//! The messages of the feature `people`: names, a room's arrangements, quick match and parties.

mod name;
mod request;
mod view;

pub use name::{Alias, Name, Nickname, NicknameError};
pub use request::PeopleRequest;
pub use view::{
    Notice, PartyView, PeopleView, PersonNumber, PersonView, RatingView, RoomKind, StakesView,
};

/// The most who can play in a party.
pub const MAX_GUESTS: usize = 32;
