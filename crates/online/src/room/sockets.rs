//! One server's part in one room: its copy of the stored room, and its members' sockets.
//!
//! An [`OpenRoom`](super::OpenRoom) works out the next room, swaps that into the store, and only then
//! calls [`RoomSockets::accept`], which tells the members. Several servers may have one room open.

use std::borrow::Cow;

use super::urgency::{RoomChange, Urgency};
use super::{Member, PlayerId, Room, ServerId};
use crate::protocol::{Invite, Millis, PersonNumber, Refusal, ToClient};

/// With more sockets than this, one member's fidgeting would keep the server busy telling the rest.
const CROWD: usize = 8;
/// The least time between updates that are not urgent, in a room with more sockets than [`CROWD`].
const CROWD_UPDATE_EVERY: Millis = 250;

/// The sending end of a socket. Two are equal when they lead to the same one.
pub trait Socket: PartialEq {
    fn send(&self, message: ToClient);
    /// Lets a real socket write the message's text once for all of them.
    fn send_to_all<'a>(sockets: impl Iterator<Item = &'a Self>, message: &ToClient)
    where
        Self: 'a,
    {
        sockets.for_each(|socket| socket.send(message.clone()));
    }
    /// Sends the reason as an `error` first.
    fn close(&self, reason: Refusal);
}

pub(super) struct RoomSockets<S> {
    pub server: ServerId,
    invite: Invite,
    /// The room as last read from the store, or written to it.
    pub room: Room,
    /// At most one for each member.
    sockets: Vec<MemberSocket<S>>,
    /// When the updates that could wait were last sent.
    told_at: Option<Millis>,
    /// There has been an outage, and the store has yet to take a room that makes up for it.
    pub has_store_failed: bool,
}

struct MemberSocket<S> {
    id: PlayerId,
    number: PersonNumber,
    socket: S,
    /// Whether they are at their screen.
    is_present: bool,
    needs_update: bool,
}

impl<S: Socket> RoomSockets<S> {
    pub fn new(server: ServerId, invite: Invite, room: Room) -> Self {
        Self { server, invite, room, sockets: Vec::new(), told_at: None, has_store_failed: false }
    }

    /// The other servers that have members in the room, or that last stored it.
    pub fn other_servers(&self) -> Vec<ServerId> {
        let servers = self.room.members.placed().filter_map(|member| member.server);
        self.others_among(servers.chain(self.room.stored_by))
    }

    /// The other servers on which a member has a socket.
    pub fn servers_to_tell(&self) -> Vec<ServerId> {
        self.others_among(self.room.members.placed().filter_map(Member::connected_to))
    }

    /// Whether everyone who is connected to the room is on another server, and someone is.
    pub fn is_served_elsewhere(&self) -> bool {
        let is_ours = |member: &Member| member.connected_to() == Some(self.server);
        !self.room.members.placed().any(is_ours) && !self.servers_to_tell().is_empty()
    }

    /// Whether only another server may time out the present turn.
    pub fn is_timed_elsewhere(&self) -> bool {
        self.room.is_timed_elsewhere(self.server)
    }

    /// `None` for a socket that has been replaced, and so no longer speaks for anyone.
    pub fn member_on(&self, socket: &S) -> Option<&Member> {
        let entry = self.sockets.iter().find(|entry| entry.socket == *socket)?;
        self.room.members.get(entry.number)
    }

    /// The room that any change starts from, which makes up for an outage if there has been one.
    pub fn after_outages(&self, dead: &[ServerId], now: Millis) -> Cow<'_, Room> {
        let room = if self.has_store_failed {
            Cow::Owned(self.room.with_fresh_clock(now))
        } else if self.is_timed_elsewhere() {
            Cow::Owned(self.room.with_turns_held(self.server, now))
        } else {
            Cow::Borrowed(&self.room)
        };
        if dead.is_empty() { room } else { Cow::Owned(room.without_servers(dead, now)) }
    }

    /// The room brought up to date with the time, our sockets, and the `dead` servers.
    /// Nothing is remembered between calls, so a failed commit is put right by calling again.
    pub fn up_to_date(&self, dead: &[ServerId], now: Millis) -> Room {
        let presence = |id| self.sockets.iter().find(|it| it.id == id).map(|it| it.is_present);
        self.after_outages(dead, now).with_presence(self.server, presence, now)
    }

    /// Takes the room that a member has entered on `socket`, which replaces any older one of theirs.
    pub fn accept_entry(&mut self, id: PlayerId, socket: S, room: Room, now: Millis) {
        for older in self.sockets.extract_if(.., |entry| entry.id == id) {
            if older.socket != socket {
                older.socket.close(Refusal::Replaced);
            }
        }
        self.accept(room, None, now);
        if let Some(&Member { number, is_stranger, .. }) = self.room.members.find(id) {
            if is_stranger {
                socket.send(ToClient::AtDoor);
            }
            let mut entry =
                MemberSocket { id, number, socket, is_present: true, needs_update: true };
            entry.send_update(&self.room, &self.invite, now);
            self.sockets.push(entry);
        }
    }

    /// Takes a room that is in the store, whichever server put it there. Updates this server's
    /// members, the `asker` at once, and closes the sockets of those who have left or moved.
    pub fn accept(&mut self, room: Room, asker: Option<&S>, now: Millis) {
        if room.seq() == self.room.seq() {
            return;
        }
        let before = std::mem::replace(&mut self.room, room);
        self.has_store_failed = false;
        let change = RoomChange::new(&before, &self.room);
        self.sockets.retain_mut(|entry| {
            let reason = match self.room.members.find(entry.id) {
                Some(member) if member.server == Some(self.server) => {
                    // The number changes when the host identifies someone at the door.
                    entry.number = member.number;
                    let urgency = change.urgency_for(member);
                    entry.needs_update |= urgency > Urgency::None;
                    if urgency == Urgency::High || asker == Some(&entry.socket) {
                        entry.send_update(&self.room, &self.invite, now);
                    }
                    return true;
                }
                Some(member) if member.server.is_some() => Refusal::Replaced,
                // Another server took us for dead. Connecting again puts that right.
                Some(member) if member.place.is_some() => Refusal::Restarting,
                Some(member) => self.room.refusal_for(member),
                None => Refusal::SeatLost,
            };
            entry.socket.close(reason);
            false
        });
        self.send_updates(now);
    }

    /// Returns the time for the next call, if some updates must wait.
    pub fn send_updates(&mut self, now: Millis) -> Option<Millis> {
        if !self.sockets.iter().any(|entry| entry.needs_update) {
            return None;
        }
        let last = self.told_at.filter(|_| self.sockets.len() > CROWD);
        if let Some(last) = last.filter(|last| (*last..last + CROWD_UPDATE_EVERY).contains(&now)) {
            return Some(last + CROWD_UPDATE_EVERY);
        }
        self.told_at = Some(now);
        for entry in &mut self.sockets {
            entry.send_update(&self.room, &self.invite, now);
        }
        None
    }

    /// Notes whether that socket's member is at their screen, for [`RoomSockets::up_to_date`].
    pub fn set_present(&mut self, socket: &S, is_present: bool) -> Result<(), Refusal> {
        let entry = self.sockets.iter_mut().find(|entry| entry.socket == *socket);
        entry.ok_or(Refusal::OutOfPlace)?.is_present = is_present;
        Ok(())
    }

    pub fn disconnect(&mut self, socket: &S) {
        self.sockets.retain(|entry| entry.socket != *socket);
    }

    pub fn iter(&self) -> impl Iterator<Item = &S> {
        self.sockets.iter().map(|entry| &entry.socket)
    }

    /// The sockets of those who are shown that bout of a party, or with none, of any other room.
    pub fn showing(&self, bout: Option<usize>) -> impl Iterator<Item = &S> {
        let is_shown = move |entry: &&MemberSocket<S>| {
            self.room
                .members
                .get(entry.number)
                .is_some_and(|it| !it.is_stranger && self.room.bout_shown_to(it) == bout)
        };
        self.sockets.iter().filter(is_shown).map(|entry| &entry.socket)
    }

    fn others_among(&self, servers: impl Iterator<Item = ServerId>) -> Vec<ServerId> {
        let mut others: Vec<_> = servers.filter(|server| *server != self.server).collect();
        others.sort_unstable();
        others.dedup();
        others
    }
}

impl<S: Socket> MemberSocket<S> {
    /// Sends the room, if this member has yet to see its latest change.
    fn send_update(&mut self, room: &Room, invite: &Invite, now: Millis) {
        if std::mem::take(&mut self.needs_update)
            && let Some(view) = room.view(self.id, invite, now)
        {
            self.socket.send(ToClient::Room(view.into()));
        }
    }
}
