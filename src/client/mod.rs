//! A player's connection as a state machine: it takes a seat, keeps the heartbeat, notices a dead
//! socket, retries, resumes, and sees that a flick is played once or not at all.
//!
//! It is told what the socket did and what time it is, and answers with [`SocketOrder`]s.

mod answers;
mod leaving;
mod pending;
mod people;
mod types;

pub use types::{Failure, Goal, News, Order, SocketEvent, SocketOrder, Status};

use crate::physics::Flick;
use crate::protocol::{self, Millis, Origin, Refusal, Secret, ToServer};
use leaving::Leaving;
use pending::Pending;
use people::People;
use types::Outgoing;

const PING_EVERY: Millis = 3_000;
/// A socket that has been quiet this long is taken for dead.
const SILENCE: Millis = 9_000;
/// The same just after the app is shown again, since systems often cut a hidden app's sockets.
const SILENCE_ON_RETURN: Millis = 600;
const FIRST_RETRY: Millis = 250;
const SLOWEST_RETRY: Millis = 4_000;
/// The slowest retry while waiting for permission, so that play starts soon after it is given.
const RETRY_FOR_PERMISSION: Millis = 1_000;
/// How often a server that has never answered is tried before the player is told.
const FIRST_TRIES: u32 = 2;
/// How late a message on a socket that we have abandoned may still reach a server.
const LONGEST_DELAY: Millis = 60_000;

/// The state of the connection. `give_up` is when the socket is taken for dead.
#[derive(Debug, Clone, Copy)]
enum Line {
    /// With no socket, before the next try.
    Waiting {
        until: Millis,
    },
    /// From opening the socket until the room arrives, or until a leaving client has left.
    Joining {
        give_up: Millis,
    },
    /// Or in the queue for one.
    InRoom {
        give_up: Millis,
        ping: Millis,
    },
    Stopped(Failure),
}

/// Our flick, until it is refused or a room shows that its turn has gone by.
#[derive(Clone, Copy)]
struct UnansweredFlick {
    game: u32,
    turn: usize,
    flick: Flick,
    /// Of the message that last carried it.
    id: Option<u64>,
}

impl UnansweredFlick {
    fn message(self) -> ToServer {
        ToServer::Flick { game: self.game, turn: self.turn, flick: self.flick }
    }
}

pub struct Client {
    secret: Secret,
    goal: Goal,
    line: Line,
    /// Failed tries since the client was last in its room.
    failures: u32,
    hidden: bool,
    flick: Option<UnansweredFlick>,
    /// When each was sent. One that arrives late makes the server replace our present socket.
    unanswered_joins: Vec<Millis>,
    /// A watcher has asked for a seat on this socket, and has none yet.
    is_asking_for_seat: bool,
    may_lack_permission: bool,
    moves_to_new_room: bool,
    leaving: Option<Leaving>,
    last_id: u64,
    pending: Pending,
    refused: Vec<(ToServer, Refusal)>,
    people: People,
    /// Each with its message's id.
    orders: Vec<(Outgoing, Option<u64>)>,
}

impl Client {
    pub fn new(secret: Secret, goal: Goal, now: Millis) -> Self {
        let mut client = Self {
            secret,
            goal,
            line: Line::Waiting { until: now },
            failures: 0,
            hidden: false,
            flick: None,
            unanswered_joins: Vec::new(),
            is_asking_for_seat: false,
            may_lack_permission: false,
            moves_to_new_room: false,
            leaving: None,
            last_id: 0,
            pending: Pending::default(),
            refused: Vec::new(),
            people: People::default(),
            orders: Vec::new(),
        };
        client.tick(now);
        client
    }

    /// Where to open a socket on that server. The address names the room, once its code is known.
    pub fn socket_url(&self, server: &Origin) -> String {
        match &self.goal {
            Goal::Create(_) => server.socket_url(),
            Goal::Join(code) | Goal::Resume(code) | Goal::Watch(code) => {
                server.socket_url_for(code)
            }
        }
    }

    /// Has a host open a second socket, at [`Client::socket_url`], as soon as the room is made.
    /// The room is news only after that, so nobody has its code in time to see the host away.
    pub fn moving_to_new_room(self) -> Self {
        Self { moves_to_new_room: true, ..self }
    }

    pub fn status(&self) -> Status {
        match self.line {
            Line::InRoom { .. } if self.is_queueing() => Status::Connecting,
            Line::InRoom { .. } => Status::Seated,
            Line::Stopped(failure) => Status::Stopped(failure),
            Line::Waiting { .. } | Line::Joining { .. } if self.failures > 0 => Status::Retrying,
            Line::Waiting { .. } | Line::Joining { .. } => Status::Connecting,
        }
    }

    /// For a system that fails every connection until the player has allowed it. The client then
    /// keeps trying until a socket opens.
    pub fn wait_for_permission(&mut self) {
        self.may_lack_permission = true;
    }

    /// Whether tries are failing, and the player's permission may be all that is missing.
    pub fn is_waiting_for_permission(&self) -> bool {
        self.may_lack_permission && self.status() == Status::Retrying
    }

    /// To be carried out in order. Each message in a room has an `id`, which identifies its refusal.
    pub fn take_socket_orders(&mut self) -> Vec<SocketOrder> {
        let name = self.people.name.as_ref();
        self.orders.drain(..).map(|(order, id)| SocketOrder::new(order, id, name)).collect()
    }

    /// [`Client::take_socket_orders`] without the ids, which leaves the client to guess what an
    /// error is about, and without the messages that the first release did not have.
    pub fn take_orders(&mut self) -> Vec<Order> {
        let order = |(it, _)| if let Outgoing::Order(order) = it { Some(order) } else { None };
        self.orders.drain(..).filter_map(order).collect()
    }

    /// The messages given to [`Client::send`] that the server has refused while the client stayed
    /// in its room, oldest first.
    ///
    /// A flick is here exactly when it is also [`News::FlickRefused`], so not once a room has
    /// shown its turn to be over. An aim never is: the next one replaces it anyway.
    pub fn take_refused(&mut self) -> Vec<(ToServer, Refusal)> {
        std::mem::take(&mut self.refused)
    }

    /// When [`Client::tick`] next has something to do. A hidden app reconnects only to leave,
    /// since its player is away either way.
    pub fn next_tick(&self) -> Option<Millis> {
        match self.line {
            Line::Waiting { until } => (!self.hidden || self.leaving.is_some()).then_some(until),
            Line::Joining { give_up } => Some(give_up),
            Line::InRoom { give_up, ping } => Some(give_up.min(ping)),
            Line::Stopped(_) => None,
        }
    }

    /// Does what has fallen due: a new try, a ping, or giving up on a silent socket.
    pub fn tick(&mut self, now: Millis) {
        if self.next_tick().is_none_or(|due| now < due) {
            return;
        }
        match self.line {
            Line::Waiting { .. } => {
                self.line = Line::Joining { give_up: now + SILENCE };
                self.order(Order::Open);
            }
            Line::InRoom { give_up, .. } if now < give_up => {
                self.line = Line::InRoom { give_up, ping: now + PING_EVERY };
                self.ping();
            }
            _ => self.lose_line(now),
        }
    }

    pub fn hear(&mut self, event: SocketEvent, now: Millis) -> Option<News> {
        if matches!(self.line, Line::Waiting { .. } | Line::Stopped(_)) {
            return None;
        }
        match event {
            SocketEvent::Opened => self.greet(now),
            SocketEvent::Closed => self.lose_line(now),
            SocketEvent::Text(text) => return self.read(&text, now),
        }
        None
    }

    /// Dropped unless the client is in its room, except for a flick: that is sent again after each
    /// reconnection, until a room shows that its turn has gone by.
    pub fn send(&mut self, message: ToServer) {
        let id = self.tell_room(message.clone());
        match (message, id) {
            (ToServer::Flick { game, turn, flick }, id) => {
                self.flick = Some(UnansweredFlick { game, turn, flick, id })
            }
            (ToServer::Aim { .. }, _) | (_, None) => {}
            (ToServer::Ping, Some(id)) => self.pending.add_ping(id),
            (message, Some(id)) => {
                self.is_asking_for_seat |= matches!(message, ToServer::Join { .. });
                self.pending.add_request(id, message);
            }
        }
    }

    /// The app has gone to the background.
    pub fn hide(&mut self) {
        if !std::mem::replace(&mut self.hidden, true) {
            self.tell_room(ToServer::Away);
        }
        if self.is_queueing() && !matches!(self.line, Line::Stopped(_)) {
            self.line = Line::Waiting { until: 0 };
            self.order(Order::Close);
        }
    }

    /// The app is back from the background, so the socket is checked or replaced at once.
    pub fn show(&mut self, now: Millis) {
        if !std::mem::replace(&mut self.hidden, false) {
            return;
        }
        self.tell_room(ToServer::Back);
        self.line = match self.line {
            Line::InRoom { give_up, .. } if now < give_up => {
                Line::InRoom { give_up: now + SILENCE_ON_RETURN, ping: now }
            }
            Line::Stopped(failure) => Line::Stopped(failure),
            _ => Line::Waiting { until: now },
        };
        self.tick(now);
    }

    /// After a room has turned out to be full.
    pub fn watch_instead(&mut self, now: Millis) {
        if let Goal::Join(code) = &self.goal {
            self.goal = Goal::Watch(code.clone());
            self.try_again(now);
        }
    }

    pub fn try_again(&mut self, now: Millis) {
        if !self.has_left() {
            (self.line, self.failures) = (Line::Waiting { until: now }, 0);
            self.tick(now);
        }
    }

    fn greet(&mut self, now: Millis) {
        (self.may_lack_permission, self.pending) = (false, Pending::default());
        self.unanswered_joins.retain(|sent| now < sent + LONGEST_DELAY);
        self.unanswered_joins.extend(std::mem::take(&mut self.is_asking_for_seat).then_some(now));
        self.unanswered_joins.push(now);
        let hello = ToServer::Hello { protocol: protocol::VERSION, secret: self.secret };
        // They need no ids: any error before the room arrives means that this try has failed.
        self.order(Order::Send(hello));
        let request = match self.goal.clone() {
            Goal::Create(setup) => match self.people.purpose {
                Some(purpose) => return self.ask_for(purpose, setup),
                None => ToServer::Create(setup),
            },
            Goal::Join(code) => ToServer::Join { code, resume: false },
            Goal::Resume(code) => ToServer::Join { code, resume: true },
            Goal::Watch(code) => ToServer::Watch { code },
        };
        self.order(Order::Send(request));
        if self.leaving.is_some() {
            self.leaving = Some(Leaving::Entering);
            self.order(Order::Send(ToServer::Away));
        }
    }

    /// Sends the message only if the client is in its room, and then returns its id.
    fn tell_room(&mut self, message: ToServer) -> Option<u64> {
        (self.status() == Status::Seated).then(|| self.transmit(message))
    }

    fn ping(&mut self) {
        let id = self.transmit(ToServer::Ping);
        self.pending.add_ping(id);
    }

    /// Returns the message's id.
    fn transmit(&mut self, message: ToServer) -> u64 {
        self.last_id += 1;
        self.orders.push((Outgoing::Order(Order::Send(message)), Some(self.last_id)));
        self.last_id
    }

    fn order(&mut self, order: Order) {
        self.orders.push((Outgoing::Order(order), None));
    }

    /// The first retry is at once, and each later one waits twice as long.
    fn lose_line(&mut self, now: Millis) {
        self.failures = self.failures.saturating_add(1);
        if self.failures >= FIRST_TRIES && !self.is_lasting() && !self.may_lack_permission {
            return self.stop(Failure::Unreachable);
        }
        let slowest = if self.may_lack_permission { RETRY_FOR_PERMISSION } else { SLOWEST_RETRY };
        let wait = match self.failures {
            1 => 0,
            failures => (FIRST_RETRY << (failures - 2).min(8)).min(slowest),
        };
        // So that a restarted server's players do not all reconnect at the same moment.
        let jitter = wait * Millis::from(self.secret.0[0]) / 1024;
        self.line = Line::Waiting { until: now + wait + jitter };
        self.order(Order::Close);
    }

    fn stop(&mut self, failure: Failure) {
        self.line = Line::Stopped(failure);
        self.order(Order::Close);
    }
}
