//! Our place in one room: a [`Client`] with the socket on one side and a [`RemoteTable`] on the other.

use alkkagi_online::client::{Client, Failure, Goal, News, SocketEvent, Status};
use alkkagi_online::hosting::HostStatus;
use alkkagi_online::protocol::{
    Invite, Millis, Name, Origin, PersonNumber, Refusal, RoomView, ToServer,
};

use super::RoomEvent;
use super::event::events_between;
use super::local_network::is_on_local_network;
use super::names::Names;
use super::socket::Socket;
use crate::app::saves::PendingRequest;
use crate::app::sound::Cue;
use crate::app::table::{RemoteTable, Table};
use crate::platform::Platform;

/// For this long after the app is shown again, flicks that arrive are treated as missed while
/// hidden, and are not replayed.
const CATCHING_UP: Millis = 1_500;

/// What runs the server that a connection leads to.
#[derive(Debug, Clone, PartialEq)]
pub enum Host {
    Remote,
    /// The status is `None` from each order to the server until its report.
    ThisDevice(Option<HostStatus>),
}

pub struct Connection {
    pub server: Origin,
    pub(super) host: Host,
    /// In a nearby room, whose device serves it.
    pub nearby_host: Option<Name>,
    /// Whether this room has let us in, now or in an earlier run.
    pub was_admitted: bool,
    /// The player has gone from a party's board to its bracket.
    pub is_at_bracket: bool,
    /// Until then, in seconds, a nearby room's host is not asked who is at the door.
    pub door_put_off_until: f64,
    /// The player has shared or copied the room's link.
    pub has_handed_out_link: bool,
    /// This device serves the room, and has a VPN up.
    pub has_vpn: bool,
    pub(super) names: Names,
    pub(super) client: Client,
    pub(super) socket: Socket,
    /// The table, and the link to share. `None` until the server first sends the room.
    pub(super) room: Option<(RemoteTable, Invite)>,
    /// Flicks that arrive from this time on are replayed. None are while the app is hidden.
    live_from: Millis,
    /// Our own server has a new address, and the player has yet to be shown it.
    has_moved: bool,
    events: Vec<RoomEvent>,
    now: Millis,
}

impl Connection {
    pub(super) fn new(server: Origin, host: Host, client: Client, now: Millis) -> Self {
        Self {
            server,
            host,
            nearby_host: None,
            was_admitted: false,
            is_at_bracket: false,
            door_put_off_until: 0.0,
            has_handed_out_link: false,
            has_vpn: false,
            names: Names::default(),
            client,
            socket: Socket::default(),
            room: None,
            live_from: 0,
            has_moved: false,
            events: Vec::new(),
            now,
        }
    }

    pub fn status(&self) -> Status {
        self.client.status()
    }

    /// The client knows the state of the queue, and why it stopped.
    pub fn client(&self) -> &Client {
        &self.client
    }

    /// Stays true while the client is reconnecting.
    pub fn is_queueing(&self) -> bool {
        *self.client.goal() == Goal::Queue && !self.has_stopped()
    }

    /// How many more seconds the queue holds the player back, for walking out of matches.
    pub fn held_back_for(&self) -> f64 {
        self.client.held_for(self.now) as f64 / 1000.0
    }

    /// `None` for someone who has no nickname.
    pub fn is_nickname_hidden(&self, person: PersonNumber) -> Option<bool> {
        self.names.has_nickname(person).then(|| self.names.hidden.contains(&person))
    }

    pub fn set_nickname_hidden(&mut self, person: PersonNumber, is_hidden: bool) {
        if is_hidden {
            self.names.hidden.insert(person);
        } else {
            self.names.hidden.remove(&person);
        }
        if let Some((table, _)) = &mut self.room {
            table.rename(|people| self.names.apply(people));
            self.events.push(RoomEvent::Changed);
        }
    }

    pub fn is_to_local_network(&self) -> bool {
        is_on_local_network(&self.server)
    }

    pub fn is_waiting_for_permission(&self) -> bool {
        self.client.is_waiting_for_permission()
    }

    pub fn send(&mut self, message: ToServer) {
        // A flick or a formation is resent after reconnecting, and a lost aim does not matter.
        let can_wait = matches!(
            message,
            ToServer::Flick { .. } | ToServer::Place { .. } | ToServer::Aim { .. }
        );
        if self.status() != Status::Seated && !can_wait {
            self.events.push(RoomEvent::NotSent);
        }
        self.client.send(message);
    }

    /// Asks to turn a watcher into a player.
    pub fn ask_for_seat(&mut self) {
        if let Some(seat) = self.held_seat() {
            self.send(ToServer::Join { code: seat.room.code, resume: false });
        }
    }

    /// Joins as a watcher, after the room has refused to give us a seat.
    pub fn watch_instead(&mut self) {
        self.client.watch_instead(self.now);
    }

    /// Starts again on a new socket, dropping anything that was queued for the old one.
    pub fn reconnect(&mut self) {
        self.client.take_orders();
        self.client.try_again(self.now);
    }

    /// Seconds until [`Connection::run_timers`] has something to do, or an aim is due to go.
    pub(super) fn next_timer(&self) -> Option<f64> {
        let heartbeat = self
            .client
            .next_tick()
            .filter(|_| !self.is_waiting_for_own_server())
            .map(|due| due.saturating_sub(self.now) as f64 / 1000.0);
        heartbeat
            .into_iter()
            .chain(self.table().and_then(RemoteTable::aim_held_for))
            .reduce(f64::min)
    }

    pub(super) fn advance(
        &mut self,
        now: Millis,
        seconds: f64,
        has_slow_motion: bool,
        cues: &mut Vec<Cue>,
    ) {
        self.now = now;
        if let Some(table) = self.table_mut() {
            table.playback().has_slow_motion = has_slow_motion;
            table.advance(seconds, cues);
        }
    }

    pub(super) fn run_timers(&mut self) {
        if !self.is_waiting_for_own_server() {
            self.client.tick(self.now);
        }
    }

    /// Whether the request would give up the very place that this connection has, or asks for.
    pub(super) fn would_be_undone_by(&self, request: &PendingRequest) -> bool {
        let is_this_room =
            self.client.goal().code().is_some_and(|code| request.goal == Goal::Leave(code.clone()));
        is_this_room
            && request.server == self.server
            && request.secret == self.client.secret()
            && !self.has_stopped()
    }

    pub(super) fn on_socket_event(
        &mut self,
        event: SocketEvent,
        wants_reactions: bool,
        cues: &mut Vec<Cue>,
    ) {
        if self.has_stopped() || self.is_waiting_for_own_server() {
            return;
        }
        match (self.client.handle_event(event, self.now), &mut self.room) {
            (Some(News::Room(view)), _) => self.receive(*view, cues),
            (Some(News::Reaction(seat, reaction)), Some((table, _))) if wants_reactions => {
                table.react(seat, reaction, cues)
            }
            (Some(News::Aim(turn, flick)), Some((table, _))) => table.see_aim(turn, flick),
            (Some(News::Refused(message, refusal)), room) => {
                if let Some((table, _)) = room {
                    table.refused(&message);
                }
                self.events.push(RoomEvent::Refused(refusal));
            }
            _ => {}
        }
        match self.status() {
            Status::Stopped(Failure::Refused(
                Refusal::NoSuchRoom | Refusal::SeatLost | Refusal::Removed | Refusal::GameLost,
            )) if self.was_admitted => self.events.push(RoomEvent::SeatGone),
            Status::Stopped(_) => self.events.push(RoomEvent::Stopped),
            _ => {}
        }
    }

    pub(super) fn set_hidden(&mut self, is_hidden: bool) {
        if is_hidden {
            self.live_from = Millis::MAX;
            self.client.hide();
        } else {
            self.live_from = self.live_from.min(self.now + CATCHING_UP);
            self.client.show(self.now);
        }
        if let Some(table) = self.table_mut() {
            table.set_hidden(is_hidden);
        }
    }

    /// Hands the table's requests to the client, and returns what has happened since the last call.
    pub(super) fn take_events(&mut self) -> Vec<RoomEvent> {
        if let Some((table, _)) = &mut self.room {
            table.set_connected(self.client.status() == Status::Seated);
            self.events.extend(table.take_finished_game().map(RoomEvent::GameOver));
            for request in std::mem::take(&mut table.requests) {
                self.send(request);
            }
        }
        std::mem::take(&mut self.events)
    }

    pub(super) fn flush(&mut self, platform: &mut dyn Platform) {
        if self.is_waiting_for_own_server() {
            self.socket.close(platform);
        } else {
            self.socket.flush(&mut self.client, &self.server, platform);
        }
    }

    /// Follows this device's own server to the address that it listens on.
    pub(super) fn move_to(&mut self, address: &Origin) {
        if std::mem::replace(&mut self.server, address.clone()) != *address && self.was_admitted {
            self.has_moved = true;
        }
    }

    /// Tells the server that we are leaving, if the socket is open, and closes the socket.
    pub(super) fn leave(mut self, platform: &mut dyn Platform) {
        // Our own room closes instead, and nobody wins by that.
        if self.is_hosted_here() {
            return self.socket.close(platform);
        }
        let url = self.client.socket_url(&self.server);
        self.socket.carry_out(self.client.leave(), &url, platform);
    }

    /// Keeps any place in a room, and none in the queue.
    pub(super) fn close(mut self, platform: &mut dyn Platform) {
        if self.is_queueing() { self.leave(platform) } else { self.socket.close(platform) }
    }

    pub fn has_stopped(&self) -> bool {
        matches!(self.status(), Status::Stopped(_))
    }

    fn receive(&mut self, mut view: RoomView, cues: &mut Vec<Cue>) {
        self.names.note(&view.people);
        self.names.apply(&mut view.people);
        self.nearby_host = view.people.nearby_host().map(|host| host.name.clone());
        let events = self.latest().map(|before| events_between(before, &view));
        let bout = |room: &RoomView| room.people.party.as_ref()?.shown;
        if let Some((table, _)) = &mut self.room {
            if bout(table.latest()) == bout(&view) {
                table.receive(view, self.now >= self.live_from, cues);
            } else {
                self.events.extend(table.take_finished_game().map(RoomEvent::GameOver));
                cues.extend(view.seat.map(|_| Cue::YourTurn));
                *table = RemoteTable::new(view);
                table.set_hidden(self.live_from == Millis::MAX);
                self.is_at_bracket = false;
                self.events.push(RoomEvent::NewBoard);
            }
        } else {
            // Only a link to this very room is shown or shared, whatever the server sent.
            let link = Invite::find(&view.invite_url, &self.server)
                .ok()
                .filter(|link| link.code == view.code);
            let link =
                link.unwrap_or(Invite { server: self.server.clone(), code: view.code.clone() });
            let (table, _) = self.room.insert((RemoteTable::new(view), link));
            table.set_hidden(self.live_from == Millis::MAX);
            self.was_admitted = true;
            self.events.push(RoomEvent::Entered);
        }
        if let Some((_, link)) = self.room.as_mut().filter(|_| std::mem::take(&mut self.has_moved))
        {
            link.server = self.server.clone();
            self.events.push(RoomEvent::Moved);
        }
        self.events.push(RoomEvent::Changed);
        self.events.extend(events.into_iter().flatten().flatten());
    }
}
