//! Online play as state machines. Time and randomness come in as arguments, and whoever drives them
//! provides the sockets and the store.
//!
//! A [`client`] speaks the [`protocol`] to a server's [`session`], which enters a [`room`] or waits
//! in the [`queue`].

pub mod client;
pub mod hosting;
pub mod protocol;
pub mod queue;
pub mod room;
pub mod session;
