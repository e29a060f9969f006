//! A player's connection as a state machine: it takes a seat, keeps the heartbeat, notices a dead
//! socket, retries, resumes, and sees that a flick is played once or not at all.
//!
//! The app tells a [`Client`] what the socket did and what the time is, and the client answers with [`SocketOrder`]s.

mod answers;
mod leaving;
mod pending;
mod types;

pub use types::{Failure, Goal, News, SocketEvent, SocketOrder, Status};

use crate::protocol::{
    self, Features, Millis, Name, Origin, RatingView, Secret, ToClient, ToServer,
};
use pending::Pending;

const PING_EVERY: Millis = 3_000;
/// A socket that has been quiet this long is taken for dead.
const SILENCE: Millis = 9_000;
/// Replaces [`SILENCE`] just after the app is shown again, since systems often cut a hidden app's
/// sockets.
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
enum State {
    /// With no socket, before the next try.
    Waiting {
        until: Millis,
    },
    /// From opening the socket until the server answers, or until a leaving client has left.
    Joining {
        give_up: Millis,
    },
    /// In a room, or in the queue for one.
    Open {
        give_up: Millis,
        ping: Millis,
    },
    Stopped(Failure),
    Done,
}

pub struct Client {
    secret: Secret,
    name: Option<Name>,
    goal: Goal,
    state: State,
    /// Failed tries since the client was last in its room.
    failures: u32,
    is_hidden: bool,
    /// Our flick, until it is refused or a room shows that its turn has gone by.
    flick: Option<ToServer>,
    /// When each unanswered `join` was sent. One that arrives late makes the server replace our
    /// present socket.
    unanswered_joins: Vec<Millis>,
    /// A watcher has asked for a seat on this socket, and has none yet.
    is_asking_for_seat: bool,
    /// The last answer was that a nearby room's host must say who we are.
    is_at_door: bool,
    /// A leaving client has sent `leave` on this socket.
    has_sent_leave: bool,
    may_lack_permission: bool,
    last_id: u64,
    pending: Pending,
    /// How many are in the queue, as the server last said.
    waiting: Option<usize>,
    rating: Option<RatingView>,
    /// Until then the queue will not pair this player.
    held_until: Millis,
    orders: Vec<SocketOrder>,
}

impl Client {
    pub fn new(secret: Secret, goal: Goal, now: Millis) -> Self {
        let mut client = Self {
            secret,
            name: None,
            goal,
            state: State::Waiting { until: now },
            failures: 0,
            is_hidden: false,
            flick: None,
            unanswered_joins: Vec::new(),
            is_asking_for_seat: false,
            is_at_door: false,
            has_sent_leave: false,
            may_lack_permission: false,
            last_id: 0,
            pending: Pending::default(),
            waiting: None,
            rating: None,
            held_until: 0,
            orders: Vec::new(),
        };
        client.tick(now);
        client
    }

    /// Where to open a socket on that server. The address names the room, once its code is known.
    pub fn socket_url(&self, server: &Origin) -> String {
        self.goal.code().map_or_else(|| server.socket_url(), |code| server.socket_url_for(code))
    }

    pub fn secret(&self) -> Secret {
        self.secret
    }

    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    pub fn status(&self) -> Status {
        match self.state {
            State::Open { .. } if self.goal == Goal::Queue || self.is_at_door => Status::Connecting,
            State::Open { .. } => Status::Seated,
            State::Stopped(failure) => Status::Stopped(failure),
            State::Done => Status::Done,
            State::Waiting { .. } | State::Joining { .. } if self.failures > 0 => Status::Retrying,
            State::Waiting { .. } | State::Joining { .. } => Status::Connecting,
        }
    }

    /// How many are in the queue, while this client is.
    pub fn waiting(&self) -> Option<usize> {
        self.waiting
            .filter(|_| self.goal == Goal::Queue && matches!(self.state, State::Open { .. }))
    }

    /// Whether a nearby room's host has yet to say who this player is.
    pub fn is_at_door(&self) -> bool {
        self.is_at_door && matches!(self.state, State::Open { .. })
    }

    /// The player's rating when the server last told it.
    pub fn rating(&self) -> Option<RatingView> {
        self.rating
    }

    /// How much longer the queue holds this player back, for leaving matches before they began.
    pub fn held_for(&self, now: Millis) -> Millis {
        self.held_until.saturating_sub(now)
    }

    /// Sets the player's name, and tells the server at once if the socket is open.
    pub fn set_name(&mut self, name: Name) {
        let is_new = self.name.replace(name.clone()).as_ref() != Some(&name);
        if is_new && matches!(self.state, State::Open { .. }) {
            let message = ToServer::Profile { name: Some(name) };
            let id = self.transmit(&message);
            self.pending.add_request(id, message);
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

    /// The orders for the socket since the last call. Carry them out in order.
    pub fn take_orders(&mut self) -> Vec<SocketOrder> {
        std::mem::take(&mut self.orders)
    }

    /// When [`Client::tick`] next has something to do. A hidden app reconnects only to leave,
    /// since its player is away either way.
    pub fn next_tick(&self) -> Option<Millis> {
        match self.state {
            State::Waiting { until } => (!self.is_hidden || self.is_leaving()).then_some(until),
            State::Joining { give_up } => Some(give_up),
            State::Open { give_up, ping } => Some(give_up.min(ping)),
            State::Stopped(_) | State::Done => None,
        }
    }

    /// Does what has fallen due: a new try, a ping, or giving up on a silent socket.
    pub fn tick(&mut self, now: Millis) {
        if self.next_tick().is_none_or(|due| now < due) {
            return;
        }
        match self.state {
            State::Waiting { .. } => {
                self.state = State::Joining { give_up: now + SILENCE };
                self.orders.push(SocketOrder::Open);
            }
            State::Open { give_up, .. } if now < give_up => {
                self.state = State::Open { give_up, ping: now + PING_EVERY };
                self.ping();
            }
            _ => self.retry(now),
        }
    }

    pub fn handle_event(&mut self, event: SocketEvent, now: Millis) -> Option<News> {
        if !matches!(self.state, State::Joining { .. } | State::Open { .. }) {
            return None;
        }
        match event {
            SocketEvent::Opened => self.say_hello(now),
            SocketEvent::Closed => self.retry(now),
            SocketEvent::Text(text) => return self.read(ToClient::parse(&text)?, now),
        }
        None
    }

    /// Sends a message to the room, or drops it if the client is not in one. A flick is kept, and
    /// sent again after each reconnection until a room shows that its turn has gone by.
    pub fn send(&mut self, message: ToServer) {
        if let ToServer::Flick { .. } = message {
            self.pending.forget_flicks();
            self.flick = Some(message.clone());
        }
        let Some(id) = self.tell_room(&message) else { return };
        self.is_asking_for_seat |= matches!(message, ToServer::Join { .. });
        if !matches!(message, ToServer::Aim { .. }) {
            self.pending.add_request(id, message);
        }
    }

    /// The app has gone to the background.
    pub fn hide(&mut self) {
        if !std::mem::replace(&mut self.is_hidden, true) {
            self.tell_room(&ToServer::Away);
        }
        if self.goal == Goal::Queue && !matches!(self.state, State::Stopped(_)) {
            self.close(State::Waiting { until: 0 });
        }
    }

    /// The app is back from the background, so the socket is checked or replaced at once.
    pub fn show(&mut self, now: Millis) {
        if !std::mem::replace(&mut self.is_hidden, false) {
            return;
        }
        self.tell_room(&ToServer::Back);
        self.state = match self.state {
            State::Open { give_up, .. } if now < give_up => {
                State::Open { give_up: now + SILENCE_ON_RETURN, ping: now }
            }
            ended @ (State::Stopped(_) | State::Done) => ended,
            _ => State::Waiting { until: now },
        };
        self.tick(now);
    }

    /// Asks to watch the room that the client tried to join, such as one that was full.
    pub fn watch_instead(&mut self, now: Millis) {
        if let Goal::Join(code) = &self.goal {
            self.goal = Goal::Watch(code.clone());
            self.try_again(now);
        }
    }

    pub fn try_again(&mut self, now: Millis) {
        if self.status() != Status::Done {
            self.state = State::Waiting { until: now };
            self.failures = 0;
            self.tick(now);
        }
    }

    fn is_leaving(&self) -> bool {
        matches!(self.goal, Goal::Leave(_))
    }

    /// Whether the client goes on trying for as long as the server is out of reach.
    fn keeps_trying(&self) -> bool {
        match self.goal {
            Goal::Resume(_) | Goal::Watch(_) | Goal::Leave(_) => true,
            Goal::Queue => self.waiting.is_some(),
            Goal::Join(_) => self.is_at_door,
            Goal::Create(_) | Goal::CreateParty(_) | Goal::LookUpRating | Goal::Forget => false,
        }
    }

    fn say_hello(&mut self, now: Millis) {
        self.may_lack_permission = false;
        self.has_sent_leave = false;
        self.pending = Pending::default();
        self.unanswered_joins.retain(|sent| now < sent + LONGEST_DELAY);
        if std::mem::take(&mut self.is_asking_for_seat) {
            self.unanswered_joins.push(now);
        }
        self.unanswered_joins.push(now);
        let hello = ToServer::Hello {
            protocol: protocol::VERSION,
            secret: self.secret,
            features: Features::all(),
            name: self.name.clone(),
        };
        // These need no ids: any error before the room arrives means that this try has failed.
        for message in [hello].into_iter().chain(self.goal.requests()) {
            self.orders.push(SocketOrder::Send(message.to_json(None)));
        }
    }

    /// Sends the message only if the client is in its room, and then returns its id.
    fn tell_room(&mut self, message: &ToServer) -> Option<u64> {
        (self.status() == Status::Seated).then(|| self.transmit(message))
    }

    fn ping(&mut self) {
        let id = self.transmit(&ToServer::Ping);
        self.pending.add_ping(id);
    }

    /// Returns the message's id.
    fn transmit(&mut self, message: &ToServer) -> u64 {
        self.last_id += 1;
        self.orders.push(SocketOrder::Send(message.to_json(Some(self.last_id))));
        self.last_id
    }

    /// The first retry is at once, and each later one waits twice as long.
    fn retry(&mut self, now: Millis) {
        self.failures = self.failures.saturating_add(1);
        if self.failures >= FIRST_TRIES && !self.keeps_trying() && !self.may_lack_permission {
            return self.close(State::Stopped(Failure::Unreachable));
        }
        let slowest = if self.may_lack_permission { RETRY_FOR_PERMISSION } else { SLOWEST_RETRY };
        let wait = match self.failures {
            1 => 0,
            failures => (FIRST_RETRY << (failures - 2).min(8)).min(slowest),
        };
        // So that a restarted server's players do not all reconnect at the same moment.
        let jitter = wait * Millis::from(self.secret.0[0]) / 1024;
        self.close(State::Waiting { until: now + wait + jitter });
    }

    fn close(&mut self, next: State) {
        self.state = next;
        self.orders.push(SocketOrder::Close);
    }
}
