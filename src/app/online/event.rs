//! What has happened online, for the screens to hear.

use alkkagi_online::protocol::{Origin, Phase, RatingView, Refusal, RoomView};

use crate::app::table::PastGame;
use crate::strings::Strings;

#[derive(Debug, Clone, PartialEq)]
pub enum RoomEvent {
    /// The room has let us in. [`RoomEvent::Changed`] follows.
    Entered,
    Changed,
    /// A party shows us another of its boards, or none.
    NewBoard,
    /// A game or a match in which we have a seat has begun.
    GameBegan,
    BecameHost,
    /// The room that we host has a new address, and so a new link.
    Moved,
    /// The disk will not take the room that we host.
    NotSaved,
    GameOver(Box<PastGame>),
    /// The server refused one of the player's requests.
    Refused(Refusal),
    /// A request was made while the connection was down.
    NotSent,
    /// The room that we were in has closed, or has gone on without us.
    SeatGone,
    /// The client has given up for any other reason.
    Stopped,
    LeftQueue,
    /// The server has rated a match that we left.
    Forfeited {
        before: RatingView,
        after: RatingView,
    },
    /// Every server has forgotten us, after one had failed to.
    ForgottenAtLast,
    NotForgottenYet(Origin),
}

impl RoomEvent {
    /// What to tell the player, whichever screen is up.
    pub fn toast_text(&self, strings: &Strings) -> Option<String> {
        let words = &strings.people;
        Some(match self {
            Self::BecameHost => words.now_host.clone(),
            Self::Moved => strings.friends.moved.clone(),
            Self::NotSaved => strings.cannot_save_why.clone(),
            Self::Refused(refusal) => strings.refusal(*refusal).to_owned(),
            Self::NotSent => strings.not_sent.clone(),
            Self::LeftQueue => words.left_queue.clone(),
            Self::Forfeited { before, after } => {
                words.forfeited.fill(&[("rating", &words.rating_change(*before, *after))])
            }
            Self::ForgottenAtLast => words.forgotten_at_last.clone(),
            Self::NotForgottenYet(server) => {
                words.not_forgotten.fill(&[("server", &server.name())])
            }
            _ => return None,
        })
    }
}

pub(super) fn is_being_played(room: &RoomView) -> bool {
    matches!(room.phase, Phase::Placing | Phase::Playing)
}

/// The events that the change from one view of the room to the next amounts to.
pub(super) fn events_between(before: &RoomView, after: &RoomView) -> [Option<RoomEvent>; 2] {
    let is_playing = |room: &RoomView| room.seat.is_some() && is_being_played(room);
    [
        (is_playing(after) && !is_playing(before)).then_some(RoomEvent::GameBegan),
        (after.people.are_you_host() && !before.people.are_you_host())
            .then_some(RoomEvent::BecameHost),
    ]
}
