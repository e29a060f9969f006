//! A file for each screen. Screens open one another, and never see each other's data.

mod calendar;
mod day;
mod drill;
mod drills;
mod game;
mod guide;
mod handover;
mod help;
mod history;
mod home;
mod invite;
mod join;
mod link;
mod link_board;
mod link_list;
mod more_choices;
mod name;
mod notice;
mod pause;
mod ranks;
mod replay;
mod retry;
pub mod room;
mod server_address;
mod settings;
mod setup;
mod shot;

pub use game::Game;
pub use guide::Guide;
pub use home::Home;
pub use link::open_link;
pub use notice::Notice;
pub use pause::Pause;
pub use retry::Retry;
pub use room::{Destination, Room, queue_sign};
