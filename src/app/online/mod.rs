//! Getting into rooms and out of them, on the app's one socket.
//!
//! A seat is given up in two cases only: the player leaves, or they have got into another room.
//! It then stays on the profile's list of seats to leave until its server has confirmed it.

mod connection;
mod departure;
mod socket;

pub use connection::{Connection, RoomEvent};

use alkkagi_online::client::{Client, Failure, Goal, SocketEvent, Status};
use alkkagi_online::protocol::{Invite, Millis, Origin, PeopleView, Refusal, ToServer};

use super::profile::Profile;
use super::saves::HeldSeat;
use super::sound::Cue;
use super::table::{RemoteTable, Table, TableEvent};
use crate::platform::Platform;
use departure::Departure;

/// The longest that entering a room waits for the socket while another seat is being given up.
const DEPARTURE_WAIT_BEFORE_ROOM: Millis = 2_000;
/// After this long, a server has freed an absent player's seat, or let the others go on.
const DEPARTURE_TRIED_FOR: Millis = 600_000;
const FORGETTING_TRIED_FOR: Millis = 20_000;

/// How far the deleting of the player's rating has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Forgetting {
    Asking,
    Done,
    Failed,
}

#[derive(Default)]
pub struct Online {
    connection: Option<Connection>,
    /// A departure takes over the app's one socket, and `connection` waits until it ends.
    departure: Option<Departure>,
    pub forgetting: Option<Forgetting>,
    is_hidden: bool,
    now: Millis,
}

impl Online {
    pub fn connection(&self) -> Option<&Connection> {
        self.connection.as_ref()
    }

    pub fn connection_mut(&mut self) -> Option<&mut Connection> {
        self.connection.as_mut()
    }

    pub fn people(&self) -> Option<&PeopleView> {
        self.connection.as_ref().filter(|connection| connection.is_in_room())?.people()
    }

    /// The room, while there is a game to see.
    pub fn table(&self) -> Option<&RemoteTable> {
        self.connection.as_ref()?.table()
    }

    /// Whether we are in a room whose game is to come or is being played.
    pub fn is_under_way(&self) -> bool {
        self.connection.as_ref().is_some_and(Connection::is_under_way)
    }

    /// Whether we are in a room, and no game is being played there.
    pub fn may_rearrange(&self) -> bool {
        self.connection.as_ref().is_some_and(|it| it.is_in_room() && it.is_between_games())
    }

    pub fn is_moving(&self) -> bool {
        self.table().is_some_and(|table| table.view().is_moving())
    }

    /// Whether the player has a seat that entering another room would cost them. One at a finished
    /// game does not count.
    pub fn has_seat_to_lose(&self, profile: &Profile) -> bool {
        let is_over = self.table().is_some_and(|table| table.view().outcome.is_some());
        profile.servers.seat.as_ref().is_some_and(|seat| !seat.watching) && !is_over
    }

    /// Any seat that is held stays held until the new room has let us in.
    pub fn enter(
        &mut self,
        server: Origin,
        goal: Goal,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> &mut Connection {
        let secret = profile.secret_for(&server, platform);
        let owed = profile.servers.leaving.iter().find(|room| room.server == server).cloned();
        self.departure =
            owed.map(|room| self.depart(room, DEPARTURE_WAIT_BEFORE_ROOM, profile, platform));
        let mut connection = Connection::new(server, Client::new(secret, goal, self.now), self.now);
        connection.client.set_name(profile.name(platform).clone());
        if platform.guards_local_network() {
            connection.wait_for_permission_if_local();
        }
        connection.set_hidden(self.is_hidden);
        self.connection.insert(connection)
    }

    pub fn resume(&mut self, seat: HeldSeat, profile: &mut Profile, platform: &mut dyn Platform) {
        let goal = if seat.watching { Goal::Watch } else { Goal::Resume };

        let connection = self.enter(seat.room.server, goal(seat.room.code), profile, platform);
        connection.is_our_room = true;
        connection.game_at_stake = seat.game_at_stake;
        profile.servers.in_room = true;
    }

    pub fn send(&mut self, message: ToServer) {
        if let Some(connection) = &mut self.connection {
            connection.send(message);
        }
    }

    /// Deletes the name at once, and asks the home server to delete the rating.
    pub fn forget(&mut self, profile: &mut Profile) {
        profile.settings.name = None;
        let (server, deadline) = (profile.home_server(), self.now + FORGETTING_TRIED_FOR);
        let secret = profile.servers.secrets.get(server);
        self.departure =
            secret.map(|it| Departure::delete_profile(server.clone(), *it, self.now, deadline));
        self.forgetting = Some(secret.map_or(Forgetting::Done, |_| Forgetting::Asking));
    }

    /// Closes the connection but keeps the seat, as for any player who is away.
    pub fn disconnect(&mut self, profile: &mut Profile, platform: &mut dyn Platform) {
        let Some(connection) = self.connection.take() else { return };
        self.departure = None;
        if connection.is_in_queue() {
            return connection.leave(platform);
        }
        platform.disconnect();
        // A seat that another tab has taken over is that tab's to remember.
        profile.servers.in_room &=
            connection.status() == Status::Stopped(Failure::Refused(Refusal::Replaced));
    }

    pub fn leave(&mut self, profile: &mut Profile, platform: &mut dyn Platform) {
        if let Some(connection) = self.connection.take() {
            self.departure = None;
            connection.leave(platform);
            // The socket may be dead without our knowing, so record the leave to be sent again.
            profile.servers.give_up_seat();
        }
    }

    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.is_hidden = is_hidden;
        if let Some(connection) = &mut self.connection {
            connection.set_hidden(is_hidden);
        }
    }

    pub fn advance(&mut self, now: f64, seconds: f64, has_slow_motion: bool, cues: &mut Vec<Cue>) {
        self.now = (now * 1000.0) as Millis;
        if let Some(connection) = &mut self.connection {
            connection.advance(self.now, seconds, has_slow_motion, cues);
        }
    }

    /// Seconds until [`Online::run_timers`] has something to do.
    pub fn next_timer(&self) -> Option<f64> {
        match &self.departure {
            Some(departure) => {
                Some(departure.next_timer().saturating_sub(self.now) as f64 / 1000.0)
            }
            None => self.connection.as_ref()?.next_timer(),
        }
    }

    pub fn run_timers(&mut self) {
        match (&mut self.departure, &mut self.connection) {
            (Some(departure), _) => departure.run_timers(self.now),
            (None, Some(connection)) => connection.run_timers(),
            (None, None) => {}
        }
    }

    pub fn on_socket_event(
        &mut self,
        socket: u32,
        event: SocketEvent,
        wants_reactions: bool,
        cues: &mut Vec<Cue>,
    ) {
        match (&mut self.departure, &mut self.connection) {
            (Some(departure), _) => departure.on_socket_event(socket, event, self.now),
            (None, Some(connection)) => {
                connection.on_socket_event(socket, event, wants_reactions, cues)
            }
            (None, None) => {}
        }
    }

    /// Sends what is waiting to go, and returns what has happened in the room since the last call.
    pub fn exchange(
        &mut self,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Vec<RoomEvent> {
        self.end_departure(profile, platform);
        if let Some((connection, name)) =
            self.connection.as_mut().zip(profile.settings.name.clone())
        {
            connection.client.set_name(name);
        }
        let events = self.connection.as_mut().map(Connection::take_events).unwrap_or_default();
        for event in &events {
            self.update_profile(event, profile, platform);
        }
        if self.departure.is_none() && self.connection.is_none() {
            let owed = profile.servers.leaving.first().cloned();
            self.departure =
                owed.map(|room| self.depart(room, DEPARTURE_TRIED_FOR, profile, platform));
        }
        match (&mut self.departure, &mut self.connection) {
            (Some(departure), _) => departure.flush(platform),
            (None, Some(connection)) => connection.flush(platform),
            (None, None) => {}
        }
        events
    }

    fn update_profile(
        &mut self,
        event: &RoomEvent,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) {
        match (event, self.connection.as_ref().and_then(Connection::held_seat)) {
            (RoomEvent::Entered, Some(seat)) => self.record_new_seat(seat, profile, platform),
            (RoomEvent::Changed, seat @ Some(_)) => {
                profile.servers.seat = seat;
                profile.servers.in_room = true;
            }
            (RoomEvent::SeatGone, _) => profile.servers.forget_seat(),
            (RoomEvent::Table(TableEvent::GameOver(game)), _) => profile.file_game(*game.clone()),
            _ => {}
        }
    }

    fn record_new_seat(
        &mut self,
        seat: HeldSeat,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) {
        let servers = &mut profile.servers;
        servers.note_public_address(&seat);
        servers.leaving.retain(|room| !seat.is_in(room));
        if servers.seat.as_ref().is_some_and(|old| !seat.is_in(&old.room)) {
            let left = servers.give_up_seat();
            self.departure =
                left.map(|room| self.depart(room, DEPARTURE_WAIT_BEFORE_ROOM, profile, platform));
        }
    }

    fn depart(
        &self,
        room: Invite,
        patience: Millis,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Departure {
        let secret = profile.secret_for(&room.server, platform);
        Departure::new(room, secret, self.now, self.now + patience)
    }

    /// Ends the departure if it is over. If it timed out while a room was waiting for the socket,
    /// its seat stays on the list of seats to leave.
    fn end_departure(&mut self, profile: &mut Profile, platform: &mut dyn Platform) {
        let now = self.now;
        let Some(ended) = self.departure.take_if(|departure| departure.is_over(now)) else {
            return;
        };
        platform.disconnect();
        if ended.room.is_none() {
            self.forgetting =
                Some(if ended.has_left() { Forgetting::Done } else { Forgetting::Failed });
        } else if ended.has_left() || self.connection.is_none() {
            profile.servers.leaving.retain(|room| Some(room) != ended.room.as_ref());
        }
        if let Some(connection) = &mut self.connection {
            connection.reconnect();
        }
    }
}
