//! Every message from a server.

use std::fmt::Display;

use alkkagi_rules::game::Seat;
use alkkagi_rules::physics::Flick;
use serde::{Deserialize, Serialize};

use super::{MAX_SERVER_FRAME, MessageId, Millis, Name, RatingView, Reaction, Refusal, RoomView};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToClient {
    /// The whole room, after every change.
    Room(Box<RoomView>),
    Reaction {
        seat: Seat,
        reaction: Reaction,
    },
    /// Passed on from the player to move, and never stored.
    Aim {
        seat: Seat,
        turn: usize,
        flick: Option<Flick>,
    },
    /// How many are in the queue, you included.
    Waiting {
        count: usize,
    },
    /// A nearby room has a new address, and its host must say who you are. A `room` follows if they do.
    AtDoor,
    Profile {
        name: Name,
        #[serde(flatten)]
        rating: RatingView,
        /// How long the queue will hold this player back, for leaving matches before they began.
        #[serde(default)]
        wait_ms: Millis,
    },
    Error {
        #[serde(flatten)]
        refusal: Refusal,
        /// In English, for whoever writes a client.
        message: String,
        /// The `id` of the message that was refused, if it had one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<MessageId>,
    },
    Pong,
}

impl ToClient {
    /// `None` for a message that is unknown, too large or at odds with itself.
    pub fn parse(text: &str) -> Option<Self> {
        if text.len() > MAX_SERVER_FRAME {
            return None;
        }
        match serde_json::from_str(text).ok()? {
            Self::Room(room) if !room.is_coherent() => None,
            message => Some(message),
        }
    }

    /// The text of the frame.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a message is plain data")
    }

    pub(crate) fn malformed(cause: impl Display) -> Self {
        let refusal = Refusal::Malformed;
        Self::Error { refusal, message: format!("{refusal}: {cause}"), id: None }
    }
}

impl From<Refusal> for ToClient {
    fn from(refusal: Refusal) -> Self {
        Self::Error { refusal, message: refusal.to_string(), id: None }
    }
}
