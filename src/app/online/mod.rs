//! Getting into rooms and out of them.
//!
//! A place is given up in three cases only: the player leaves, they have got into another room, or
//! they ask to be forgotten. The leave is then a pending request until its server confirms it.

mod connection;
mod event;
mod hosting;
mod in_room;
mod local_network;
mod names;
mod pending_requests;
mod socket;

pub use connection::Connection;
pub use event::RoomEvent;

use alkkagi_online::client::{Client, Goal, SocketEvent};
use alkkagi_online::hosting::HostOrder;
use alkkagi_online::protocol::{Millis, Origin, PeopleView, RatingView, Secret, ToServer};

use super::profile::Profile;
use super::saves::{HeldSeat, PendingRequest};
use super::sound::Cue;
use super::table::{RemoteTable, Table};
use crate::platform::{CAN_HOST, Platform};
use connection::Host;
use pending_requests::{Outcome, PendingRequests};

/// The longest that a new connection waits for a `leave` that it would otherwise undo.
const WAIT_FOR_LEAVE: Millis = 2_000;

#[derive(Default)]
pub struct Online {
    connection: Option<Connection>,
    /// Until then, `connection` waits for a pending leave before it opens its socket.
    wait_for_leave_until: Millis,
    pending_requests: PendingRequests,
    /// What the server of a nearby room was last told.
    host_order: HostOrder,
    /// The player's rating on the home server, once it has been looked up.
    pub rating: Option<RatingView>,
    /// The server and the player's rating, from leaving a rated match until its cost is known.
    forfeit: Option<(Origin, RatingView)>,
    has_forgetting_failed: bool,
    events: Vec<RoomEvent>,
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
    pub fn is_between_games(&self) -> bool {
        self.connection.as_ref().is_some_and(|it| it.is_in_room() && it.is_between_games())
    }

    pub fn is_moving(&self) -> bool {
        self.table().is_some_and(|table| table.view().is_moving())
    }

    /// Whether the player has a seat that entering another room would cost them. One at a finished
    /// game does not count, and nor does one in the room that they host.
    pub fn has_seat_to_lose(profile: &Profile) -> bool {
        let seat = profile.servers.seat.as_ref();
        seat.is_some_and(|seat| !seat.watching && !seat.is_finished && seat.own_secret.is_none())
    }

    /// A server that we have asked to forget us, and have failed to reach.
    pub fn unreachable_server(&self) -> Option<&Origin> {
        self.pending_requests.unreachable_server()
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
        self.connect(server, secret, Host::Remote, goal, profile, platform)
    }

    fn connect(
        &mut self,
        server: Origin,
        secret: Secret,
        host: Host,
        goal: Goal,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> &mut Connection {
        if let Some(old) = self.connection.take() {
            old.close(platform);
        }
        self.pending_requests.retry_leaves(&server, self.now);
        let client = Client::new(secret, goal, self.now);
        let mut connection = Connection::new(server, host, client, self.now);
        connection.client.set_name(profile.name(platform).clone());
        if connection.is_hosted_here() {
            self.restart_host();
        } else if platform.guards_local_network() && connection.is_to_local_network() {
            connection.client.wait_for_permission();
        }
        connection.set_hidden(self.is_hidden);
        self.wait_for_leave_until = self.now + WAIT_FOR_LEAVE;
        self.connection.insert(connection)
    }

    pub fn resume(&mut self, seat: HeldSeat, profile: &mut Profile, platform: &mut dyn Platform) {
        let goal = if seat.watching { Goal::Watch } else { Goal::Resume };
        let (server, goal) = (seat.room.server, goal(seat.room.code));
        let connection = match seat.own_secret {
            Some(secret) => {
                self.connect(server, secret, Host::ThisDevice(None), goal, profile, platform)
            }
            None => self.enter(server, goal, profile, platform),
        };
        connection.nearby_host = seat.nearby_host;
        connection.was_admitted = true;
        connection.names.hidden = seat.hidden_nicknames;
    }

    pub fn send(&mut self, message: ToServer) {
        if let Some(connection) = &mut self.connection {
            connection.send(message);
        }
    }

    /// Fills in [`Online::rating`]. A server that has never had a secret of ours is not asked.
    pub fn look_up_rating(&mut self, profile: &Profile) {
        let lookup = profile
            .home_server()
            .and_then(|home| profile.servers.request(home, Goal::LookUpRating));
        self.rating = lookup.is_none().then_some(RatingView::NEWCOMER);
        if let Some(lookup) = lookup {
            self.pending_requests.start(lookup, self.now);
        }
    }

    /// Closes the connection but keeps the seat, as for any player who is away.
    pub fn disconnect(&mut self, platform: &mut dyn Platform) {
        let Some(connection) = self.connection.take() else { return };
        self.events.extend(connection.is_queueing().then_some(RoomEvent::LeftQueue));
        connection.close(platform);
    }

    pub fn leave(&mut self, profile: &mut Profile, platform: &mut dyn Platform) {
        if let Some(connection) = self.connection.take() {
            self.forfeit =
                connection.rating_at_stake().map(|[now, _]| (connection.server.clone(), now));
            connection.leave(platform);
            // The socket may be dead without our knowing, so record the leave to be sent again.
            profile.servers.give_up_seat();
        }
    }

    pub fn set_hidden(&mut self, is_hidden: bool) {
        // The system may have taken a hidden app's listening socket.
        if std::mem::replace(&mut self.is_hidden, is_hidden) && !is_hidden {
            self.restart_host();
        }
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
        let hold = self.is_waiting_for_leave().then_some(self.wait_for_leave_until);
        let times = self.pending_requests.next_timer().into_iter().chain(hold);
        let waits = times.map(|time| time.saturating_sub(self.now) as f64 / 1000.0);
        waits.chain(self.connection.as_ref().and_then(Connection::next_timer)).reduce(f64::min)
    }

    pub fn run_timers(&mut self) {
        self.pending_requests.run_timers(self.now);
        if let Some(connection) = &mut self.connection {
            connection.run_timers();
        }
    }

    pub fn on_socket_event(
        &mut self,
        socket: u32,
        event: SocketEvent,
        wants_reactions: bool,
        cues: &mut Vec<Cue>,
    ) {
        match self.connection.as_mut().filter(|connection| connection.socket.is(socket)) {
            Some(connection) => connection.on_socket_event(event, wants_reactions, cues),
            None => self.pending_requests.on_socket_event(socket, event, self.now),
        }
    }

    /// Sends what is waiting to go, and returns what has happened since the last call.
    pub fn exchange(
        &mut self,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Vec<RoomEvent> {
        if let Some(connection) = &mut self.connection {
            if let Some(name) = profile.settings.name.clone() {
                connection.client.set_name(name);
            }
            for event in connection.take_events() {
                connection.announce(&event, platform);
                update_profile(&event, connection.held_seat(), profile);
                self.events.push(event);
            }
        }
        if CAN_HOST {
            self.update_host(profile, platform);
        }
        self.send_requests(profile, platform);
        let must_wait = self.is_waiting_for_leave();
        if let Some(connection) = self.connection.as_mut().filter(|_| !must_wait) {
            self.wait_for_leave_until = 0;
            connection.flush(platform);
        }
        std::mem::take(&mut self.events)
    }

    /// Whether a pending leave must go first: of the very room that the connection asks for, or of any
    /// room on the server where it queues.
    fn is_waiting_for_leave(&self) -> bool {
        let Some(connection) =
            self.connection.as_ref().filter(|_| self.now < self.wait_for_leave_until)
        else {
            return false;
        };
        self.pending_requests.iter().any(|request| {
            let is_leave_here =
                matches!(request.goal, Goal::Leave(_)) && request.server == connection.server;
            is_leave_here && connection.is_queueing() || connection.would_be_undone_by(request)
        })
    }

    fn send_requests(&mut self, profile: &mut Profile, platform: &mut dyn Platform) {
        let connection = self.connection.as_ref().filter(|_| self.now >= self.wait_for_leave_until);
        let put_off =
            |request: &PendingRequest| connection.is_some_and(|it| it.would_be_undone_by(request));
        let outcomes = self.pending_requests.run(&mut profile.servers, put_off, self.now, platform);
        if outcomes.is_empty() {
            return;
        }
        for outcome in outcomes {
            self.handle_outcome(outcome, profile);
        }
        // An outcome may have started another request.
        self.send_requests(profile, platform);
    }

    fn handle_outcome(&mut self, outcome: Outcome, profile: &Profile) {
        match outcome {
            Outcome::Left(server) => {
                let lookup = profile.servers.request(&server, Goal::LookUpRating);
                if let Some(lookup) = lookup.filter(|_| self.forfeit.is_some()) {
                    self.pending_requests.start(lookup, self.now);
                }
            }
            Outcome::Rating(server, after) => {
                let is_settled = |it: &mut (Origin, _)| {
                    it.0 == server && !profile.servers.has_pending_leave(&server)
                };
                if let Some((_, before)) =
                    self.forfeit.take_if(is_settled).filter(|it| after.rating < it.1.rating)
                {
                    self.events.push(RoomEvent::Forfeited { before, after });
                }
                if Some(&server) == profile.home_server()
                    && profile.servers.secrets.contains_key(&server)
                {
                    self.rating = Some(after);
                }
            }
            Outcome::NotForgottenYet(server) => {
                self.has_forgetting_failed = true;
                self.events.push(RoomEvent::NotForgottenYet(server));
            }
            Outcome::Forgotten => {
                if profile.servers.retired.is_empty()
                    && std::mem::take(&mut self.has_forgetting_failed)
                {
                    self.events.push(RoomEvent::ForgottenAtLast);
                }
            }
        }
    }
}

fn update_profile(event: &RoomEvent, seat: Option<HeldSeat>, profile: &mut Profile) {
    match (event, seat) {
        (RoomEvent::Changed, Some(seat)) => profile.servers.take_seat(seat),
        (RoomEvent::SeatGone, _) => profile.servers.seat = None,
        (RoomEvent::GameOver(game), _) => _ = profile.file_game(*game.clone()),
        _ => {}
    }
}
