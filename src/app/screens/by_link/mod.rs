//! The screens of games by link.

mod board;
mod list;
mod menu;
mod message;
mod seat;
mod two_moves;

pub use board::LinkBoard;
pub use list::LinkList;
pub use menu::LinkMenu;
pub use seat::LinkSeat;
pub use two_moves::TwoMoves;
