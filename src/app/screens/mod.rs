//! A file for each screen. A screen names a route to go on, and imports no other screen.

mod by_link;
mod calendar;
mod coach;
mod confirm;
mod drills;
mod entry;
mod friends;
mod game;
mod guide;
mod help;
mod history;
mod home;
mod join;
mod learn;

mod name;
mod notice;
mod pause;
mod puzzle;
mod ranks;
mod replay;
pub mod room;
mod server_address;
mod settings;
mod setup;
mod shot;
mod transfer;

pub use by_link::{LinkBoard, LinkList, LinkMenu, LinkSeat, TwoMoves};
pub use calendar::Calendar;
pub use coach::Coach;
pub use confirm::Confirm;
pub use drills::Drills;
pub use entry::{EntryQuestion, WhichRoom, entry_warnings};
pub use friends::{Friends, NeedServer};
pub use game::Game;
pub use guide::Guide;
pub use help::Help;
pub use history::History;
pub use home::Home;
pub use join::Join;
pub use learn::Learn;

pub use name::{NameScreen, take_late_nickname};
pub use notice::NoticeCard;
pub use pause::Pause;
pub use puzzle::Puzzle;
pub use ranks::Ranks;
pub use replay::Replay;
pub use server_address::ServerAddress;
pub use settings::SettingsScreen;
pub use setup::Setup;
pub use shot::SentShot;
pub use transfer::{SendProgress, TakeProgress, WhichName};
