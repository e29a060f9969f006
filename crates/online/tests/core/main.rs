//! Links, rooms, the queue, sessions and clients, through their public interface.

mod any_message;
mod boards;
mod client;
mod evening;
mod friends;
mod groups;
mod hosts;
mod invites;
mod late_writes;
mod link_games;
mod links;
mod matches;
mod names;
mod nearby;
mod parties;
mod quick_match;
mod replays;
mod rooms;
mod rows;
mod session;
mod shots;
mod strangers;
