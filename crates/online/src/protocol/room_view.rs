//! The message `room`: the whole of a room, as one member may see it.

use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{LastTurn, Outcome, Record, Seat, Setup, TURN_LIMIT};
use alkkagi_rules::physics::{BySide, Position};
use serde::{Deserialize, Serialize};

use super::{Millis, PeopleView, Presence, RoomCode};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Lobby,
    Countdown,
    /// Only in a room of free placement.
    Placing,
    Playing,
    Over,
}

/// What one player or watcher is told of a room.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RoomView {
    pub code: RoomCode,
    pub invite_url: String,
    /// Rises with each change to the room.
    pub seq: u64,
    pub setup: Setup,
    pub phase: Phase,
    /// Your seat, or `None` for a watcher.
    pub seat: Option<Seat>,
    pub host: Seat,
    pub seats: Vec<SeatView>,
    #[serde(default)]
    pub watchers: usize,
    pub placing: Option<PlacingView>,
    /// The game's number in this room, from 0. Each game of a match has one, as has its tiebreak.
    pub game: u32,
    /// Turns played.
    pub turn: usize,
    pub to_move: Seat,
    /// The time left of the countdown, of placing, or of the turn and any slide before it. Otherwise 0.
    pub ms_left: Millis,
    /// `rules` and `stones`. While placing, the standard rows stand in for any but your own side.
    #[serde(flatten)]
    pub position: Position,
    pub last: Option<LastTurn>,
    pub result: Option<Outcome>,
    /// Whether a side can no longer be caught, and the match is ours to end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_end_match: bool,
    pub score: BySide<u32>,
    /// The whole game, once it is over. A match has it all along, less any flick that is still secret.
    pub record: Option<Record>,
    pub people: PeopleView,
}

impl RoomView {
    /// The rules as the host last set them. A party may still be showing a board with earlier ones.
    pub fn chosen_setup(&self) -> Setup {
        self.people.party.as_ref().and_then(|party| party.setup).unwrap_or(self.setup)
    }

    /// Whether the fields agree with each other, so that a client can index by them safely.
    pub(super) fn is_coherent(&self) -> bool {
        let seating = self.setup.seating();
        let fits = |position: &Position| {
            [self.setup.kit(), self.setup.kit().board().tiebreak].contains(&position.kit())
                && position.stones().len() == 2 * self.setup.stones()
        };
        self.seats.len() == seating.players()
            && [self.host, self.to_move].into_iter().chain(self.seat).all(|seat| seating.has(seat))
            && self.turn <= TURN_LIMIT
            && (self.phase == Phase::Over) == self.result.is_some()
            && (self.phase == Phase::Placing) == self.placing.is_some()
            && (self.placing.is_none() || self.setup.has_free_placement())
            && self.people.is_coherent()
            && fits(&self.position)
            && self.last.as_ref().is_none_or(|last| fits(&last.before))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatView {
    pub state: Presence,
    /// How long the seat's player has been away, or 0.
    pub away_ms: Millis,
    /// How many turns in a row the seat's player has let run out.
    #[serde(default)]
    pub missed: u8,
    /// The seat's player wants the next game.
    pub rematch: bool,
    /// The seat's player arrived after the game that the room shows.
    pub newcomer: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub computer: Option<Level>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacingView {
    pub ready: BySide<bool>,
    /// Whether you are the one who places your side's stones.
    pub yours: bool,
}
