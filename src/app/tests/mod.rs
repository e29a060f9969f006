//! The whole app, played on a pretend phone with its own clock.

mod coaching;
mod days;
mod evening;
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
mod parties;
mod phone;
mod play;
mod quick_match;
mod saves;
mod seats;
mod shots;
mod storm;
mod stray_taps;
mod study;
mod truth;
