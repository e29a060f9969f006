//! Alkkagi (알까기), the Korean game of flicking Go stones off the board.
//!
//! The core ([`words`], [`physics`], [`game`], [`bot`], [`daily`], [`protocol`], [`room`],
//! [`queue`], [`session`], [`client`] and [`input`]) has no I/O, clock or engine in it. The three
//! programs are layers over it, each behind a feature.

pub mod bot;
pub mod client;
pub mod daily;
pub mod game;
pub mod input;
mod json;
pub mod physics;
pub mod protocol;
pub mod queue;
pub mod room;
pub mod session;
pub mod words;

#[cfg(feature = "app")]
pub mod app;
#[cfg(feature = "lab")]
pub mod lab;
#[cfg(feature = "app")]
pub mod platform;
#[cfg(feature = "server")]
pub mod server;
#[cfg(any(feature = "app", feature = "server"))]
mod strings;
