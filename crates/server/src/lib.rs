//! The referee of online games, and the host of the web client.
//!
//! Each socket has a task (`session`) and each room has a task (`room_task`). A session turns
//! frames into requests. A room's task applies each, waits for the `store` to commit the result, and
//! only then tells anyone.
//!
//! There are two ways to run it. `program` is `alkkagi-server`, with a database and a queue.
//! [`nearby`] is one room inside an app, with a file for its store.

// A nearby room has no use for the parts that only `program` calls.
#![cfg_attr(not(feature = "program"), allow(dead_code))]

mod addresses;
mod clock;
mod computer;
mod game_words;
mod headers;
mod interfaces;
mod limits;
mod listener;
mod lock;
mod mailbox;
mod metrics;
pub mod nearby;
mod open_rooms;
mod outbox;
mod pages;
mod pictures;
#[cfg(feature = "program")]
mod program;
mod room_task;
mod rooms;
mod routes;
mod server;
mod session;
mod store;
mod thinking;
pub mod tls;
mod upkeep;
mod web_client;

pub use game_words::{GameWords, GameWordsIn};
#[cfg(feature = "program")]
pub use program::main;
use server::Server;

type Error = Box<dyn std::error::Error + Send + Sync>;
