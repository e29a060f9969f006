//! One server's part in one room: its copy of the stored room, and its members' sockets.
//!
//! An [`OpenRoom`](super::OpenRoom) asks for a proposal, swaps that into the store, and only then
//! calls [`RoomSockets::accept`], which tells the members. Several servers may have one room open.

use alkkagi_rules::physics::Flick;

use super::{PlayerId, Room, ServerId};
use crate::protocol::{Invite, Millis, Refusal, ToClient, ToServer};

/// The sending end of a socket. Two are equal when they lead to the same one.
pub trait Socket: PartialEq {
    fn send(&self, message: ToClient);
    /// Sends the reason as an `error` first.
    fn close(&self, reason: Refusal);
}

pub(super) struct RoomSockets<S> {
    pub server: ServerId,
    invite: Invite,
    /// As the store last had it.
    room: Room,
    /// At most one for each member.
    members: Vec<MemberSocket<S>>,
    /// There has been an outage, and the store has yet to take a room that makes up for it.
    has_store_failed: bool,
}

struct MemberSocket<S> {
    id: PlayerId,
    socket: S,
    present: bool,
}

impl<S: Socket> RoomSockets<S> {
    pub fn new(server: ServerId, invite: Invite, room: Room) -> Self {
        Self { server, invite, room, members: Vec::new(), has_store_failed: false }
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    /// The other servers that have members in the room, or that last stored it.
    pub fn other_servers(&self) -> Vec<ServerId> {
        self.others_among(self.room.servers().chain(self.room.stored_by))
    }

    /// For a proposal that is about to be stored.
    pub(super) fn sign(&self, room: &mut Room, now: Millis) {
        (room.stored_by, room.stored_at) = (Some(self.server), Some(now));
    }

    /// The other servers on which a member has a socket.
    pub(super) fn servers_to_tell(&self) -> Vec<ServerId> {
        self.others_among(self.room.members().filter_map(|member| self.room.connected_to(member)))
    }

    /// Whether everyone who is connected to the room is on another server, and someone is.
    pub(super) fn is_served_elsewhere(&self) -> bool {
        let is_ours = |member| self.room.connected_to(member) == Some(self.server);
        !self.room.members().any(is_ours) && !self.servers_to_tell().is_empty()
    }

    /// Whether it is for another server to say that the turn has run out.
    pub(super) fn is_timed_elsewhere(&self) -> bool {
        self.room.is_timed_elsewhere(self.server)
    }

    /// `None` for a socket that has been replaced, and so no longer speaks for anyone.
    pub fn member_on(&self, socket: &S) -> Option<PlayerId> {
        self.members.iter().find(|entry| entry.socket == *socket).map(|entry| entry.id)
    }

    /// The room brought up to date with the time, our sockets, and the `dead` servers.
    /// It works from what is true now, so after a failed commit it only has to be asked again.
    pub fn up_to_date(&self, dead: &[ServerId], now: Millis) -> Room {
        let mut room = self.after_outages(dead, now);
        for member in
            self.room.members().filter(|member| self.room.server_of(*member) == Some(self.server))
        {
            let entry = self.members.iter().find(|entry| entry.id == member);
            let command = match (
                self.room.seat_of(member),
                entry.is_some_and(|entry| entry.present),
                self.room.is_away(member),
            ) {
                (None, ..) if entry.is_none() => Some(ToServer::Leave),
                (Some(_), true, true) => Some(ToServer::Back),
                (Some(_), false, false) => Some(ToServer::Away),
                _ => None,
            };
            if let Some(command) = command {
                room = room.step(member, &command, now).unwrap_or(room);
            }
            if entry.is_none() {
                room = room.disconnected(member, now);
            }
        }
        room
    }

    /// As [`RoomSockets::accept`], for the room that a member has entered on `socket`.
    pub fn accept_entry(&mut self, member: PlayerId, socket: S, room: Room, now: Millis) {
        for older in self.members.extract_if(.., |entry| entry.id == member) {
            if older.socket != socket {
                older.socket.close(Refusal::Replaced);
            }
        }
        self.accept(room, now);
        let entry = MemberSocket { id: member, socket, present: true };
        self.tell(&entry, now);
        self.members.push(entry);
    }

    /// Takes a room that is in the store, whichever server put it there. Sends it to our members,
    /// and closes the sockets of those who are ours no longer.
    pub fn accept(&mut self, room: Room, now: Millis) {
        if room.seq() == self.room.seq() {
            return;
        }
        let before = std::mem::replace(&mut self.room, room);
        self.has_store_failed = false;
        self.members.retain(|MemberSocket { id: member, socket, .. }| {
            let reason = match self.room.server_of(*member) {
                Some(server) if server == self.server => return true,
                Some(_) => Refusal::Replaced,
                None if self.room.was_removed(*member) => Refusal::Removed,
                None if before.seat_of(*member).is_some() && !self.room.includes(*member) => {
                    Refusal::SeatLost
                }
                // Another server took us for dead. Connecting again puts that right.
                None => Refusal::Restarting,
            };
            socket.close(reason);
            false
        });
        let concerned = self.members.iter().filter(|it| self.room.has_news_for(it.id, &before));
        concerned.for_each(|entry| self.tell(entry, now));
    }

    /// Nobody can move during an outage, so the next proposal restarts the room's clocks.
    pub fn note_store_failure(&mut self) {
        self.has_store_failed = true;
    }

    pub(super) fn set_store_failed(&mut self, has_failed: bool) {
        self.has_store_failed = has_failed;
    }

    pub fn has_store_failed(&self) -> bool {
        self.has_store_failed
    }

    /// Notes whether that socket's member is at their screen, for [`RoomSockets::up_to_date`].
    pub fn set_present(&mut self, socket: &S, present: bool) -> Result<(), Refusal> {
        let entry = self.members.iter_mut().find(|entry| entry.socket == *socket);
        entry.ok_or(Refusal::OutOfPlace)?.present = present;
        Ok(())
    }

    pub fn disconnect(&mut self, socket: &S) {
        self.members.retain(|entry| entry.socket != *socket);
    }

    /// What the others are to be told of an aim.
    pub fn aim(&self, socket: &S, turn: usize, flick: Option<Flick>) -> Result<ToClient, Refusal> {
        let seat =
            self.member_on(socket).and_then(|member| self.room.aiming_seat(member, turn, flick));
        Ok(ToClient::Aim { seat: seat.ok_or(Refusal::AimIgnored)?, turn, flick })
    }

    pub fn iter(&self) -> impl Iterator<Item = &S> {
        self.members.iter().map(|entry| &entry.socket)
    }

    /// The sockets of those who are shown that bout of a party, or with none, of any other room.
    pub(super) fn showing(&self, bout: Option<usize>) -> impl Iterator<Item = &S> {
        self.members.iter().filter(move |it| self.room.is_shown(it.id, bout)).map(|it| &it.socket)
    }

    /// The room that a proposal starts from, which makes up for any outage.
    pub(super) fn after_outages(&self, dead: &[ServerId], now: Millis) -> Room {
        if self.has_store_failed {
            self.room.with_fresh_clock(now).without_servers(dead, now)
        } else if self.is_timed_elsewhere() {
            self.room.with_turns_held(self.server, now).without_servers(dead, now)
        } else {
            self.room.without_servers(dead, now)
        }
    }

    fn others_among(&self, servers: impl Iterator<Item = ServerId>) -> Vec<ServerId> {
        let mut others: Vec<_> = servers.filter(|server| *server != self.server).collect();
        others.sort_unstable();
        others.dedup();
        others
    }

    fn tell(&self, entry: &MemberSocket<S>, now: Millis) {
        if let Some(view) = self.room.view(entry.id, &self.invite, now) {
            entry.socket.send(ToClient::Room(Box::new(view)));
        }
    }
}
