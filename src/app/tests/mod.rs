//! The whole app, played on a pretend phone with its own clock.

mod coaching;
mod days;
mod feel;
mod groups;
mod guide;
mod invites;
mod layout;
mod local_network;
mod matches;
mod mishaps;
mod network;
mod online;
mod online_mishaps;
mod phone;
mod play;
mod saves;
mod seats;
mod shots;
mod storm;
mod stray_taps;
mod study;
mod truth;
