//! What is known of servers: our secret on each, the seat that we hold, and what they have yet to be told.

use std::collections::{BTreeMap, BTreeSet};

use alkkagi_online::client::Goal;
use alkkagi_online::protocol::{Invite, Name, Origin, PersonNumber, RoomCode, Secret};
use serde::{Deserialize, Serialize};

use super::format::{Format, Migration};
use super::{Save, merge};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Servers {
    /// One for each server ever used, so that none can pass as us to another.
    pub secrets: BTreeMap<Origin, Secret>,
    pub seat: Option<HeldSeat>,
    /// Rooms that the player has left, and whose servers may not have heard so.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub leaving: Vec<Invite>,
    /// The address that a server puts in its links, where we reach it by another.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub public_addresses: BTreeMap<Origin, Origin>,
    /// Secrets that are kept only until their servers have forgotten them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub retired: Vec<RetiredSecret>,
    /// The addresses at which we have been in friends' nearby rooms.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub nearby: BTreeSet<Origin>,
    /// Secrets whose places were taken by another phone's. "Forget me" must still reach them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaced: Vec<(Origin, Secret)>,
}

impl Format for Servers {
    const SAVE: Save = Save::Servers;
    /// Version 1 also said whether the player was in the room.
    const MIGRATIONS: &'static [Migration] = &[Some];

    fn take_in(&mut self, base: Option<&Self>, theirs: Self) {
        let base = base.cloned().unwrap_or_default();
        merge::map(&mut self.secrets, &base.secrets, theirs.secrets);
        merge::value(&mut self.seat, &base.seat, theirs.seat);
        merge::list(&mut self.leaving, &base.leaving, theirs.leaving, PartialEq::eq);
        merge::list(&mut self.retired, &base.retired, theirs.retired, |a, b| a.secret == b.secret);
        let ours = std::mem::replace(&mut self.public_addresses, theirs.public_addresses);
        self.public_addresses.extend(ours);
        self.nearby.extend(theirs.nearby);
        merge::list(&mut self.replaced, &base.replaced, theirs.replaced, PartialEq::eq);
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RetiredSecret {
    server: Origin,
    secret: Secret,
    /// Rooms to leave first.
    leaving: Vec<RoomCode>,
}

/// Something to tell a server, or to ask it, from outside any room.
#[derive(Debug, Clone, PartialEq)]
pub struct PendingRequest {
    pub server: Origin,
    pub secret: Secret,
    pub goal: Goal,
}

impl Servers {
    /// Whether the seat is in a room that this device serves.
    pub fn is_hosting(&self) -> bool {
        self.seat.as_ref().is_some_and(|seat| seat.own_secret.is_some())
    }

    pub fn give_up_seat(&mut self) {
        // A room that we host closes when we go, so no leave is sent.
        let seat = self.seat.take().filter(|seat| seat.own_secret.is_none());
        self.leaving.extend(seat.map(|seat| seat.room));
    }

    /// Gives up the seat in any other room.
    pub fn take_seat(&mut self, seat: HeldSeat) {
        self.note_public_address(&seat);
        if seat.nearby_host.is_some() && seat.own_secret.is_none() {
            self.nearby.insert(seat.room.server.clone());
        }
        if self.seat.as_ref().is_some_and(|old| !seat.is_in(&old.room)) {
            self.give_up_seat();
        }
        self.leaving.retain(|room| !seat.is_in(room));
        self.seat = Some(seat);
    }

    /// Gives up the seat and every secret. Each server is then sent a `forget`.
    pub fn retire_secrets(&mut self) {
        self.give_up_seat();
        let leaving = std::mem::take(&mut self.leaving);
        for (server, secret) in
            std::mem::take(&mut self.secrets).into_iter().chain(self.replaced.drain(..))
        {
            let rooms = leaving.iter().filter(|room| room.server == server);
            let leaving = rooms.map(|room| room.code.clone()).collect();
            self.retired.push(RetiredSecret { server, secret, leaving });
        }
    }

    /// Uses another phone's secret on that server from now on.
    pub fn adopt_secret(&mut self, server: Origin, secret: Secret) {
        let old = self.secrets.insert(server.clone(), secret).filter(|old| *old != secret);
        self.replaced.extend(old.map(|old| (server, old)));
    }

    /// `None` for a server that has no secret of ours.
    pub fn request(&self, server: &Origin, goal: Goal) -> Option<PendingRequest> {
        Some(PendingRequest { server: server.clone(), secret: *self.secrets.get(server)?, goal })
    }

    /// What servers have yet to be told.
    pub fn pending_requests(&self) -> impl Iterator<Item = PendingRequest> {
        let leaves = self
            .leaving
            .iter()
            .filter_map(|room| self.request(&room.server, Goal::Leave(room.code.clone())));
        leaves.chain(self.retired.iter().map(|retired| PendingRequest {
            server: retired.server.clone(),
            secret: retired.secret,
            goal: retired.leaving.first().cloned().map_or(Goal::Forget, Goal::Leave),
        }))
    }

    pub fn has_pending_leave(&self, server: &Origin) -> bool {
        self.leaving.iter().any(|room| room.server == *server)
    }

    /// Removes one of the [`Servers::pending_requests`].
    pub fn mark_done(&mut self, PendingRequest { server, secret, goal }: &PendingRequest) {
        let is_its =
            |retired: &RetiredSecret| retired.server == *server && retired.secret == *secret;
        match (goal, self.retired.iter_mut().find(|retired| is_its(retired))) {
            (Goal::Leave(code), Some(retired)) => retired.leaving.retain(|room| room != code),
            (Goal::Leave(code), None) => {
                self.leaving.retain(|room| (&room.server, &room.code) != (server, code))
            }
            _ => self.retired.retain(|retired| !is_its(retired)),
        }
    }

    fn note_public_address(&mut self, HeldSeat { room, link, .. }: &HeldSeat) {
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
    /// The game, match or knock-out was over when we last heard, so leaving loses nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_finished: bool,
    /// The people whose nicknames the player has hidden.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub hidden_nicknames: BTreeSet<PersonNumber>,
    /// In a nearby room, whose device serves it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nearby_host: Option<Name>,
    /// Our secret, if this device serves the room. It goes with the room, since the address may change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_secret: Option<Secret>,
}

impl HeldSeat {
    /// Whether the seat is in `room`, at either of its server's addresses.
    pub fn is_in(&self, room: &Invite) -> bool {
        [&self.room, &self.link].contains(&room)
    }
}
