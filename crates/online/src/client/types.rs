//! What goes into a [`Client`](super::Client), and what comes out of it.

use alkkagi_rules::game::{Seat, Setup};
use alkkagi_rules::physics::Flick;
use serde::Deserialize;

use crate::protocol::{Reaction, Refusal, RoomCode, RoomView, ToServer};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SocketEvent {
    Opened,
    Text(String),
    Closed,
}

/// What to do with the socket.
#[derive(Debug, Clone, PartialEq)]
pub enum SocketOrder {
    /// Opens a new socket in place of any other.
    Open,
    /// The text of one frame.
    Send(String),
    Close,
}

/// What a client asks of the server on each new socket.
#[derive(Debug, Clone, PartialEq)]
pub enum Goal {
    Create(Setup),
    CreateParty(Setup),
    /// Waits for a stranger. The client is out of the queue while its app is hidden.
    Queue,
    Join(RoomCode),
    /// Returns to a seat already held, and takes no other.
    Resume(RoomCode),
    Watch(RoomCode),
    /// Gives up any place in that room, retrying through any outage, even while hidden. Drop such a
    /// client before entering the same room again.
    Leave(RoomCode),
    /// Reads the player's rating, for [`Client::rating`](super::Client::rating).
    LookUpRating,
    /// Has the server forget the player's name and rating.
    Forget,
}

impl Goal {
    /// The room's code, once it is known.
    pub fn code(&self) -> Option<&RoomCode> {
        match self {
            Self::Create(_)
            | Self::CreateParty(_)
            | Self::Queue
            | Self::LookUpRating
            | Self::Forget => None,
            Self::Join(code) | Self::Resume(code) | Self::Watch(code) | Self::Leave(code) => {
                Some(code)
            }
        }
    }

    /// The messages that follow `hello`.
    pub(super) fn requests(&self) -> Vec<ToServer> {
        match self.clone() {
            Self::Create(setup) => vec![ToServer::Create(setup)],
            Self::CreateParty(setup) => vec![ToServer::CreateParty(setup)],
            Self::Queue => vec![ToServer::Profile { name: None }, ToServer::Queue],
            Self::Join(code) => vec![ToServer::Join { code, resume: false }],
            Self::Resume(code) => vec![ToServer::Join { code, resume: true }],
            Self::Watch(code) => vec![ToServer::Watch { code }],
            Self::Leave(code) => vec![ToServer::Join { code, resume: true }, ToServer::Away],
            Self::LookUpRating => vec![ToServer::Profile { name: None }],
            Self::Forget => vec![ToServer::Forget],
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum News {
    Room(Box<RoomView>),
    Reaction(Seat, Reaction),
    /// A turn's number, and what the player to move is aiming in it.
    Aim(usize, Option<Flick>),
    /// The server has refused a message that was given to [`Client::send`](super::Client::send).
    /// An aim is never reported, nor is a flick once a room has shown its turn to be over.
    Refused(ToServer, Refusal),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Connecting,
    /// In the room, as a player or a watcher.
    Seated,
    /// A try has failed, and there will be more.
    Retrying,
    /// Nothing more happens until [`Client::try_again`](super::Client::try_again).
    Stopped(Failure),
    /// The server has answered a goal that leads to no room, such as [`Goal::Leave`].
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    Unreachable,
    Refused(Refusal),
}
