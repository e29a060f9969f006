//! Our place in one room: a [`Client`] with the socket on one side and a [`RemoteTable`] on the other.

use alkkagi_online::client::{Client, Failure, News, SocketEvent, Status};
use alkkagi_online::protocol::{
    Invite, Millis, Origin, PartyView, PeopleView, Phase, Refusal, RoomView, ToServer,
};
use alkkagi_rules::game::Seating;
use url::{Host, Url};

use super::socket::Socket;
use crate::app::saves::HeldSeat;
use crate::app::sound::Cue;
use crate::app::table::{RemoteTable, Table, TableEvent};
use crate::platform::Platform;

/// For this long after the app is shown again, flicks that arrive are treated as missed while
/// hidden, and are not replayed.
const CATCHING_UP: Millis = 1_500;

#[derive(Debug, Clone, PartialEq)]
pub enum RoomEvent {
    /// The room has let us in. It is followed by [`RoomEvent::Changed`].
    Entered,
    Changed,
    /// A party shows us another of its boards, or none.
    NewBoard,
    Table(TableEvent),
    /// The server refused one of the player's requests.
    Refused(Refusal),
    /// A request was made while the connection was down.
    NotSent,
    /// The room that we were in has closed, or has gone on without us.
    SeatGone,
    /// The client has given up for any other reason.
    Stopped,
}

pub struct Connection {
    pub server: Origin,
    /// Whether this room has let us in, now or in an earlier run.
    pub is_our_room: bool,
    /// See [`HeldSeat::game_at_stake`].
    pub game_at_stake: bool,
    pub(super) client: Client,
    socket: Socket,
    /// The table, and the link to share. `None` until the server first sends the room.
    room: Option<(RemoteTable, Invite)>,
    /// Flicks that arrive from this time on are replayed. None are while the app is hidden.
    live_from: Millis,
    events: Vec<RoomEvent>,
    now: Millis,
}

impl Connection {
    pub(super) fn new(server: Origin, client: Client, now: Millis) -> Self {
        Self {
            server,
            is_our_room: false,
            game_at_stake: false,
            client,
            socket: Socket::default(),
            room: None,
            live_from: 0,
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

    pub fn is_in_queue(&self) -> bool {
        self.client.waiting().is_some()
    }

    pub fn people(&self) -> Option<&PeopleView> {
        self.latest().map(|room| &room.people)
    }

    pub fn party(&self) -> Option<&PartyView> {
        self.people()?.party.as_ref()
    }

    /// The room as the server last sent it. The board may still be showing an earlier turn.
    pub fn latest(&self) -> Option<&RoomView> {
        self.room.as_ref().map(|(table, _)| table.latest())
    }

    /// Whether seats and rules may be changed.
    pub fn is_between_games(&self) -> bool {
        let is_idle = |room: &RoomView| !matches!(room.phase, Phase::Placing | Phase::Playing);
        self.party().map_or(self.latest().is_some_and(is_idle), |party| !party.is_running())
    }

    /// Call on a system that asks the player before it lets an app reach the local network.
    pub(super) fn wait_for_permission_if_local(&mut self) {
        if is_on_local_network(&self.server) {
            self.client.wait_for_permission();
        }
    }

    pub fn is_waiting_for_permission(&self) -> bool {
        self.client.is_waiting_for_permission()
    }

    pub fn is_watching(&self) -> bool {
        self.held_seat().is_some_and(|seat| seat.watching)
    }

    /// Stays true while the client is reconnecting.
    pub fn is_in_room(&self) -> bool {
        self.room.is_some() && !self.has_stopped()
    }

    pub(super) fn is_under_way(&self) -> bool {
        let is_over = self.table().is_some_and(|table| table.view().outcome.is_some());
        self.is_our_room && !is_over && !self.has_stopped()
    }

    pub fn held_seat(&self) -> Option<HeldSeat> {
        // A party's guest keeps their place between boards.
        let is_guest = self.people().and_then(|it| it.person(it.you)?.seat).is_some();
        self.room.as_ref().map(|(table, link)| HeldSeat {
            room: Invite { server: self.server.clone(), code: link.code.clone() },
            link: link.clone(),
            watching: table.latest().seat.is_none() && !is_guest,
            game_at_stake: self.game_at_stake,
        })
    }

    /// The room, while its players are gathering.
    pub fn lobby(&self) -> Option<&RemoteTable> {
        self.room.as_ref().map(|(table, _)| table).filter(|table| table.is_gathering())
    }

    /// The room, while there is a game to see.
    pub fn table(&self) -> Option<&RemoteTable> {
        self.room.as_ref().map(|(table, _)| table).filter(|table| !table.is_gathering())
    }

    pub fn table_mut(&mut self) -> Option<&mut RemoteTable> {
        self.room.as_mut().map(|(table, _)| table)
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
        let heartbeat =
            self.client.next_tick().map(|due| due.saturating_sub(self.now) as f64 / 1000.0);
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
            table.set_slow_motion(has_slow_motion);
            table.advance(seconds, cues);
        }
    }

    pub(super) fn run_timers(&mut self) {
        self.client.tick(self.now);
    }

    pub(super) fn on_socket_event(
        &mut self,
        socket: u32,
        event: SocketEvent,
        wants_reactions: bool,
        cues: &mut Vec<Cue>,
    ) {
        if !self.socket.is(socket) || self.has_stopped() {
            return;
        }
        match (self.client.hear(event, self.now), &mut self.room) {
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
                Refusal::NoSuchRoom | Refusal::SeatLost | Refusal::Removed,
            )) if self.is_our_room => self.events.push(RoomEvent::SeatGone),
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
            self.events.extend(table.take_events().into_iter().map(RoomEvent::Table));
            for request in std::mem::take(&mut table.requests) {
                self.send(request);
            }
        }
        std::mem::take(&mut self.events)
    }

    pub(super) fn flush(&mut self, platform: &mut dyn Platform) {
        self.socket.flush(&mut self.client, &self.server, platform);
    }

    /// Tells the server that we are leaving, if the socket is open, and closes the socket.
    pub(super) fn leave(mut self, platform: &mut dyn Platform) {
        let url = self.client.socket_url(&self.server);
        self.socket.carry_out(self.client.leave(), &url, platform);
    }

    fn has_stopped(&self) -> bool {
        matches!(self.status(), Status::Stopped(_))
    }

    fn receive(&mut self, view: RoomView, cues: &mut Vec<Cue>) {
        self.game_at_stake = view.seat.is_some()
            && view.setup.seating() == Seating::Singles
            && matches!(view.phase, Phase::Placing | Phase::Playing);
        let bout = |room: &RoomView| room.people.party.as_ref()?.shown;
        if let Some((table, _)) = &mut self.room {
            if bout(table.latest()) == bout(&view) {
                table.receive(view, self.now >= self.live_from, cues);
            } else {
                self.events.extend(table.take_events().into_iter().map(RoomEvent::Table));
                cues.extend(view.seat.map(|_| Cue::YourTurn));
                *table = RemoteTable::new(view);
                table.set_hidden(self.live_from == Millis::MAX);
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
            self.is_our_room = true;
            self.events.push(RoomEvent::Entered);
        }
        self.events.push(RoomEvent::Changed);
    }
}

/// Judged by the address alone. The device itself does not count, since it needs no permission.
fn is_on_local_network(server: &Origin) -> bool {
    match Url::parse(&server.socket_url()).as_ref().ok().and_then(Url::host) {
        Some(Host::Ipv4(address)) => address.is_private() || address.is_link_local(),
        Some(Host::Ipv6(address)) => address.is_unique_local() || address.is_unicast_link_local(),
        Some(Host::Domain(name)) => {
            let last_label = name.trim_end_matches('.').rsplit_once('.').map(|(_, last)| last);
            last_label.map_or(name != "localhost", |last| ["local", "lan"].contains(&last))
        }
        None => false,
    }
}
