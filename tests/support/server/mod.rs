//! The pretend server of the simulation and of the app's tests: real sessions, rooms and queue, with
//! no threads or sockets. Each test provides the clock, the store and the network as [`Surroundings`].

mod tasks;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use alkkagi_online::protocol::{Invite, Millis, Origin, Refusal, RoomCode, Secret, ToClient};
use alkkagi_online::queue::Queue;
use alkkagi_online::room::{ComputerTurn, OpenRoom, PlayerId, Request, Room, ServerId, Socket};
use alkkagi_online::session::{Frame, Limits, Session};

use crate::finish;
use crate::profiles::Profiles;
use tasks::{QueueTask, RoomTask, SocketTask};

pub const LINGER: Millis = 10 * 60_000;

/// The secret's first byte is every byte of the id.
pub fn player_with(secret: Secret) -> PlayerId {
    PlayerId([secret.0[0]; 32])
}

/// All that is outside a server. The defaults suit one that is alone and never fails, and whose
/// computers never flick. Where a method has a namesake in `RoomServices`, it means the same.
pub trait Surroundings {
    fn now(&mut self) -> Millis;
    fn address(&self) -> Origin;
    fn send(&mut self, socket: usize, message: ToClient);
    fn close(&mut self, socket: usize);

    fn is_shared(&self) -> bool;
    fn load(&mut self, code: &RoomCode) -> Result<Option<Room>, Refusal>;
    fn swap(&mut self, code: &RoomCode, from: &Room, to: Option<&Room>) -> Result<bool, Refusal>;
    /// `None` if the store has no row for another room.
    fn free_code(&mut self) -> Option<RoomCode>;
    fn insert(&mut self, code: &RoomCode, room: Room) -> Result<(), Refusal>;
    fn profiles(&mut self) -> Result<&mut Profiles, Refusal>;

    /// Follows each write to the profiles. An error is an answer that was lost.
    fn confirm_write(&mut self) -> Result<(), Refusal> {
        Ok(())
    }

    /// The time that sessions measure silence in.
    fn running_time(&mut self) -> Millis {
        self.now()
    }

    fn has_crashed(&self) -> bool {
        false
    }

    fn take_outage(&mut self) -> bool {
        false
    }

    fn lapsed(&mut self, _servers: Vec<ServerId>) -> Vec<ServerId> {
        Vec::new()
    }

    fn announce_change(&mut self, _servers: &[ServerId]) {}

    fn think(&mut self, _turn: ComputerTurn) {}

    fn on_room_opened(&mut self, _room: &Room) {}

    /// Takes the time at which a room next needs [`Server::catch_up`].
    fn on_caught_up(&mut self, _next: Result<Millis, Refusal>) {}
}

/// Sockets go by number. What they are told waits until [`Server::deliver`].
pub struct Server {
    sessions: BTreeMap<usize, Session<RoomCode>>,
    rooms: Rooms,
    queue: Queue,
}

struct Rooms {
    server: ServerId,
    open: BTreeMap<RoomCode, OpenRoom<Outbox>>,
    unsent: Unsent,
}

/// Each socket's number and message, in order. No message closes the socket.
type Unsent = Rc<RefCell<Vec<(usize, Option<ToClient>)>>>;

impl Default for Server {
    fn default() -> Self {
        Self::new(ServerId(0))
    }
}

impl Server {
    pub fn new(id: ServerId) -> Self {
        let rooms = Rooms { server: id, open: BTreeMap::new(), unsent: Unsent::default() };
        Self { sessions: BTreeMap::new(), rooms, queue: Queue::new(id, 100) }
    }

    pub fn sockets(&self) -> Vec<usize> {
        self.sessions.keys().copied().collect()
    }

    pub fn accept(&mut self, socket: usize, outside: &mut impl Surroundings) {
        self.sessions.insert(socket, Session::new(Limits::default(), outside.running_time()));
    }

    pub fn receive(&mut self, socket: usize, text: &str, outside: &mut impl Surroundings) {
        let Self { sessions, rooms, queue } = self;
        let Some(session) = sessions.get_mut(&socket) else { return };
        let task = &mut SocketTask { socket, now: outside.running_time(), rooms, queue, outside };
        let pause = finish(session.handle_frame(Frame::Text(text), task));
        assert_eq!(pause, 0, "an honest client was taken for a flood");
    }

    /// Returns the session's next deadline, in running time.
    pub fn wake(&mut self, socket: usize, outside: &mut impl Surroundings) -> Option<Millis> {
        let Self { sessions, rooms, queue } = self;
        let (session, now) = (sessions.get_mut(&socket)?, outside.running_time());
        finish(session.wake(&mut SocketTask { socket, now, rooms, queue, outside }));
        Some(session.deadline())
    }

    pub fn disconnect(&mut self, socket: usize, outside: &mut impl Surroundings) {
        let Self { sessions, rooms, queue } = self;
        if let Some(session) = sessions.remove(&socket) {
            let now = outside.running_time();
            finish(session.end(&mut SocketTask { socket, now, rooms, queue, outside }));
        }
    }

    /// Plays a round of the queue, and wakes every session to look at it.
    pub fn run_queue(&mut self, outside: &mut impl Surroundings) {
        let task = &mut QueueTask { now: outside.now(), rooms: &mut self.rooms, outside };
        _ = finish(self.queue.round(task));
        for socket in self.sockets() {
            self.wake(socket, outside);
        }
    }

    /// The room as this server last read or wrote it, if it is open here.
    pub fn room(&self, code: &RoomCode) -> Option<&Room> {
        self.rooms.open.get(code).map(OpenRoom::room)
    }

    pub fn open(
        &mut self,
        code: &RoomCode,
        outside: &mut impl Surroundings,
    ) -> Result<(), Refusal> {
        self.rooms.open(code, outside)
    }

    /// For a request that no socket waits on. If it fails, the room catches up later.
    pub fn ask(
        &mut self,
        code: &RoomCode,
        request: Request<Outbox>,
        outside: &mut impl Surroundings,
    ) {
        _ = self.rooms.ask(code, request, outside);
    }

    pub fn catch_up(&mut self, code: &RoomCode, outside: &mut impl Surroundings) {
        self.rooms.catch_up(code, outside);
    }

    /// Sends all that waits. With no socket left, closes the rooms that other servers serve.
    pub fn deliver(&mut self, outside: &mut impl Surroundings) {
        while !self.rooms.unsent.borrow().is_empty() {
            for (socket, message) in self.rooms.unsent.take() {
                match message {
                    _ if outside.has_crashed() || !self.sessions.contains_key(&socket) => {}
                    Some(message) => outside.send(socket, message),
                    None => {
                        outside.close(socket);
                        self.disconnect(socket, outside);
                    }
                }
            }
        }
        if self.sessions.is_empty() {
            self.rooms.open.retain(|_, room| !room.is_served_elsewhere());
        }
    }

    /// Leaves the rooms as they are stored.
    pub fn close_rooms(&mut self) {
        self.rooms.open.clear();
    }

    pub fn close_sockets(&mut self, reason: Refusal, outside: &mut impl Surroundings) {
        self.sessions.keys().for_each(|socket| self.rooms.outbox(*socket).close(reason));
        self.deliver(outside);
    }
}

impl Rooms {
    fn outbox(&self, socket: usize) -> Outbox {
        Outbox { socket, unsent: self.unsent.clone() }
    }

    fn insert(
        &mut self,
        code: &RoomCode,
        room: Room,
        outside: &mut impl Surroundings,
    ) -> Result<(), Refusal> {
        // A test's store may give out the code of a room that everyone has left.
        outside.insert(code, room).map(|()| _ = self.open.remove(code))
    }

    fn open(&mut self, code: &RoomCode, outside: &mut impl Surroundings) -> Result<(), Refusal> {
        if !self.open.contains_key(code) {
            let room = outside.load(code)?.ok_or(Refusal::NoSuchRoom)?;
            outside.on_room_opened(&room);
            let invite = Invite { server: outside.address(), code: code.clone() };
            self.open.insert(code.clone(), OpenRoom::new(self.server, invite, room, LINGER));
        }
        Ok(())
    }

    fn ask(
        &mut self,
        code: &RoomCode,
        request: Request<Outbox>,
        outside: &mut impl Surroundings,
    ) -> Result<(), Refusal> {
        let room = self.open.get_mut(code).ok_or(Refusal::NoSuchRoom)?;
        let answer = finish(room.handle(request, &mut RoomTask::new(code, outside)));
        self.catch_up(code, outside);
        answer
    }

    fn catch_up(&mut self, code: &RoomCode, outside: &mut impl Surroundings) {
        let Some(room) = self.open.get_mut(code) else { return };
        let next = finish(room.catch_up(&mut RoomTask::new(code, outside)));
        if room.is_removed() { _ = self.open.remove(code) } else { outside.on_caught_up(next) }
    }
}

pub struct Outbox {
    socket: usize,
    unsent: Unsent,
}

impl PartialEq for Outbox {
    fn eq(&self, other: &Self) -> bool {
        self.socket == other.socket
    }
}

impl Socket for Outbox {
    fn send(&self, message: ToClient) {
        self.unsent.borrow_mut().push((self.socket, Some(message)));
    }

    fn close(&self, reason: Refusal) {
        self.send(reason.into());
        self.unsent.borrow_mut().push((self.socket, None));
    }
}
