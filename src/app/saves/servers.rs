//! What is known of servers: our secret on each, the seat that we hold, and those to give up.

use std::collections::BTreeMap;
use std::ops::Not;

use alkkagi_online::protocol::{Invite, Origin, Secret};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Servers {
    /// One for each server ever used, so that none can pass as us to another.
    pub secrets: BTreeMap<Origin, Secret>,
    pub seat: Option<HeldSeat>,
    /// Whether the player was in the room of `seat`, and so returns to it at launch.
    pub in_room: bool,
    /// Rooms that the player has left, and whose servers may not have heard so.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub leaving: Vec<Invite>,
    /// The address that a server puts in its links, where we reach it by another.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub public_addresses: BTreeMap<Origin, Origin>,
}

impl Servers {
    pub fn forget_seat(&mut self) {
        self.seat = None;
        self.in_room = false;
    }

    /// Returns the room that must be told. A watcher has none to tell: closing the socket is
    /// enough.
    pub fn give_up_seat(&mut self) -> Option<Invite> {
        let room = self.seat.take().filter(|seat| !seat.watching).map(|seat| seat.room);
        self.forget_seat();
        self.leaving.extend(room.clone());
        room
    }

    pub fn note_public_address(&mut self, HeldSeat { room, link, .. }: &HeldSeat) {
        if room.server == link.server {
            self.public_addresses.remove(&room.server);
        } else {
            self.public_addresses.insert(room.server.clone(), link.server.clone());
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HeldSeat {
    /// The room, at the address by which we reach its server.
    pub room: Invite,
    /// The same room, at the server's public address.
    pub link: Invite,
    /// Whether we only watch the room, and so have no seat in it.
    #[serde(default)]
    pub watching: bool,
    /// Whether we are alone on our side in a game under way, so that losing the seat loses the game.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub game_at_stake: bool,
}

impl HeldSeat {
    /// Whether the seat is in `room`, at either of its server's addresses.
    pub fn is_in(&self, room: &Invite) -> bool {
        [&self.room, &self.link].contains(&room)
    }
}
