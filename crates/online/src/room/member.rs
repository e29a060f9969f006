//! One person in one room.

use alkkagi_rules::game::Seat;
use serde::{Deserialize, Serialize};

use crate::protocol::{Alias, Features, Millis, Name, PersonNumber};

/// Stands for a player's or watcher's secret without giving it away.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(#[serde(with = "hex")] pub [u8; 32]);

impl PlayerId {
    /// The name of someone whose client gives none.
    pub fn alias(self) -> Alias {
        Alias::from_random(u64::from_be_bytes(std::array::from_fn(|at| self.0[at])))
    }
}

/// A server process. It has a new id each time that it starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ServerId(pub i64);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Member {
    pub id: PlayerId,
    pub number: PersonNumber,
    pub name: Name,
    pub features: Features,
    /// `None` once they have left. The room still knows their name and tally.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// Rises with each place that is taken. The lowest is first in line, and first to become host.
    pub order: u32,
    pub attendance: Attendance,
    /// The server that they last connected to. Only that server may change their attendance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server: Option<ServerId>,
    /// In a party, the bout that they last played or chose to watch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub viewing: Option<usize>,
    pub wins: u32,
    pub games: u32,
    /// The host has put them out for good.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_removed: bool,
    /// A nearby room has moved to an address that they have yet to come to.
    #[serde(default, rename = "is_stranded", skip_serializing_if = "std::ops::Not::not")]
    pub has_old_address: bool,
    /// They came to a nearby room's door and have not been let in. Any `place` is the one they ask for.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_stranger: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Place {
    Seat(Seat),
    /// In a party's knock-out, or in its next draw.
    Guest,
    /// Watching, and waiting for a seat.
    Line,
    Watching,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Attendance {
    Here,
    /// Their app has been hidden or silent since then, and its socket is open.
    Away(Millis),
    /// They have been away since then, and have no socket.
    Disconnected(Millis),
}

impl Member {
    /// A member with no place yet.
    pub fn new(id: PlayerId, number: PersonNumber) -> Self {
        Self {
            id,
            number,
            name: id.alias().into(),
            features: Features::empty(),
            place: None,
            order: 0,
            attendance: Attendance::Here,
            server: None,
            viewing: None,
            wins: 0,
            games: 0,
            is_removed: false,
            has_old_address: false,
            is_stranger: false,
        }
    }

    pub fn leave(&mut self) {
        self.place = None;
        self.server = None;
        self.viewing = None;
        self.has_old_address = false;
        self.features = Features::empty();
    }

    pub fn is_player(&self) -> bool {
        matches!(self.place, Some(Place::Seat(_) | Place::Guest))
    }

    pub fn is_watcher(&self) -> bool {
        matches!(self.place, Some(Place::Line | Place::Watching)) && !self.is_stranger
    }

    pub fn seat(&self) -> Option<Seat> {
        if let Some(Place::Seat(seat)) = self.place { Some(seat) } else { None }
    }

    /// The seat that the protocol lists them in, which for a party's guest is the first.
    pub fn listed_seat(&self) -> Option<Seat> {
        self.is_player().then(|| self.seat().unwrap_or(Seat::FIRST))
    }

    pub fn is_here(&self) -> bool {
        self.attendance == Attendance::Here
    }

    pub fn is_connected(&self) -> bool {
        !matches!(self.attendance, Attendance::Disconnected(_))
    }

    pub fn connected_to(&self) -> Option<ServerId> {
        self.server.filter(|_| self.is_connected())
    }

    pub fn away_since(&self) -> Option<Millis> {
        match self.attendance {
            Attendance::Here => None,
            Attendance::Away(since) | Attendance::Disconnected(since) => Some(since),
        }
    }

    /// `is_present` is whether they are at their screen, or `None` if they have no socket.
    pub fn set_presence(&mut self, is_present: Option<bool>, now: Millis) {
        let since = self.away_since().unwrap_or(now);
        self.attendance = match is_present {
            Some(true) => Attendance::Here,
            Some(false) => Attendance::Away(since),
            None => Attendance::Disconnected(since),
        };
    }

    pub fn restart_absence(&mut self, now: Millis) {
        if let Attendance::Away(since) | Attendance::Disconnected(since) = &mut self.attendance {
            *since = now;
        }
    }

    pub fn count_game(&mut self, has_won: bool) {
        self.games += 1;
        self.wins += u32::from(has_won);
    }
}
