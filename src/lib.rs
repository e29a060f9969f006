//! Alkkagi (알까기), the Korean game of flicking Go stones off the board.
//!
//! This package is the app and its platforms. The rules, online play, the server and the lab are
//! the packages in `crates`.

#[cfg(feature = "app")]
pub mod app;
#[cfg(feature = "app")]
mod input;
#[cfg(feature = "app")]
pub mod platform;
#[cfg(any(feature = "app", feature = "server"))]
mod strings;

#[cfg(feature = "server")]
pub use strings::words_for_pages;
