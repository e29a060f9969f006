//! Links, rooms, the queue, sessions and clients, through their public interface.

mod client;
mod evening;
mod friends;
mod groups;
mod invites;
mod late_writes;
mod matches;
mod names;
mod parties;
mod quick_match;
mod replays;
mod rooms;
mod session;
mod shots;
