//! The rules of Alkkagi: what a flick does, who has won, and how the computer plays.
//!
//! Nothing here has I/O, a clock or an engine in it, so the app, the server and the lab all get the
//! same results from it.

pub mod bot;
pub mod daily;
pub mod game;
pub mod jobs;
pub mod json;
pub mod language;
pub mod phrase;
pub mod physics;
pub mod words;
