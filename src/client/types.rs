//! What goes into a [`Client`](super::Client), and what comes out of it.

use serde::{Deserialize, Serialize};

use crate::game::{Seat, Setup};
use crate::physics::Flick;
use crate::protocol::{
    Envelope, Features, Name, PeopleRequest, Reaction, Refusal, RoomCode, RoomView, ToServer,
};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SocketEvent {
    Opened,
    Text(String),
    Closed,
}

/// What to do with the socket. Unlike a [`SocketOrder`], its messages have no `id`, and its
/// `hello` no `features`.
#[derive(Debug, Clone, PartialEq)]
pub enum Order {
    /// Opens a new socket in place of any other.
    Open,
    Send(ToServer),
    Close,
}

/// What to do with the socket.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum SocketOrder {
    /// Opens a new socket in place of any other.
    Open,
    /// The text of one frame.
    Send(String),
    Close,
}

pub(super) enum Outgoing {
    Order(Order),
    People(PeopleRequest),
}

#[derive(Serialize)]
struct Hello<'a> {
    #[serde(flatten)]
    message: ToServer,
    features: Features,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a Name>,
}

impl SocketOrder {
    pub(super) fn new(outgoing: Outgoing, id: Option<u64>, name: Option<&Name>) -> Self {
        let id = id.map(Into::into);
        match outgoing {
            Outgoing::Order(Order::Open) => Self::Open,
            Outgoing::Order(Order::Send(message @ ToServer::Hello { .. })) => Self::Send(
                Envelope::new(Hello { message, features: Features::ALL, name }, None).to_json(),
            ),
            Outgoing::Order(Order::Send(message)) => {
                Self::Send(Envelope::new(message, id).to_json())
            }
            Outgoing::People(request) => Self::Send(Envelope::new(request, id).to_json()),
            Outgoing::Order(Order::Close) => Self::Close,
        }
    }
}

impl From<Order> for SocketOrder {
    fn from(order: Order) -> Self {
        Self::new(Outgoing::Order(order), None, None)
    }
}

/// The room that a client sets out to enter.
#[derive(Debug, Clone, PartialEq)]
pub enum Goal {
    Create(Setup),
    Join(RoomCode),
    /// Returns to a seat already held, and takes no other.
    Resume(RoomCode),
    Watch(RoomCode),
}

impl Goal {
    /// Whether the client keeps trying for as long as the server is out of reach.
    pub fn is_lasting(&self) -> bool {
        matches!(self, Self::Resume(_) | Self::Watch(_))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum News {
    Room(Box<RoomView>),
    Reaction(Seat, Reaction),
    /// A turn's number, and what the player to move is aiming in it.
    Aim(usize, Option<Flick>),
    /// The flick that was sent has not been played.
    FlickRefused(Refusal),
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
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    Unreachable,
    Refused(Refusal),
}
