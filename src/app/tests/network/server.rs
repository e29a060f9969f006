//! The pretend network's server: the real sessions and rooms, over a store in memory. Its
//! computers never flick.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use alkkagi_online::client::SocketEvent;
use alkkagi_online::protocol::{Invite, Millis, Refusal, RoomCode, Secret, ToClient};
use alkkagi_online::queue::{Queue, QueueServices, Queued, Waiter};
use alkkagi_online::room::{
    ComputerTurn, OpenRoom, PlayerId, Profile, Request, Room, RoomServices, ServerId, Socket,
};
use alkkagi_online::session::{Frame, Limits, Session, SessionServices};
use alkkagi_rules::physics::Flick;
use alkkagi_test_support::{finish, profiles};

use super::{LINK, World};

const SERVER: ServerId = ServerId(0);
const LINGER: Millis = 10 * 60_000;
/// Room codes, in the order that they are given out. The first is [`World::room`]'s.
const CODES: [&str; 3] = ["K7MP", "W3XY", "Z9RT"];

/// Sockets go by number, and rooms by their place in [`CODES`].
#[derive(Default)]
pub(super) struct Server {
    sockets_opened: usize,
    sessions: BTreeMap<usize, Session<usize>>,
    open_rooms: BTreeMap<usize, OpenRoom<Outbox>>,
    /// The store's rows after the first.
    later_rooms: [Option<Room>; CODES.len() - 1],
    /// Who last said hello on each phone.
    pub players: BTreeMap<usize, PlayerId>,
    post: Post,
    queue: SharedQueue,
    pub profiles: profiles::Profiles,
}

struct SharedQueue(Rc<Queue>);

impl Default for SharedQueue {
    fn default() -> Self {
        Self(Queue::new(SERVER, 10).into())
    }
}

/// What has been said to each socket, and not yet delivered.
type Post = Rc<RefCell<VecDeque<(usize, SocketEvent)>>>;

struct Outbox {
    socket: usize,
    post: Post,
}

impl Outbox {
    fn push(&self, event: SocketEvent) {
        self.post.borrow_mut().push_back((self.socket, event));
    }
}

impl PartialEq for Outbox {
    fn eq(&self, other: &Self) -> bool {
        self.socket == other.socket
    }
}

impl Socket for Outbox {
    fn send(&self, message: ToClient) {
        self.push(SocketEvent::Text(message.to_json()));
    }

    fn close(&self, reason: Refusal) {
        self.send(reason.into());
        self.push(SocketEvent::Closed);
    }
}

pub(super) fn invite(row: usize) -> Invite {
    let first = Invite::find(LINK, &"unused".parse().unwrap()).unwrap();
    Invite { code: CODES[row].parse().unwrap(), ..first }
}

impl World {
    /// Returns the new socket's number.
    pub(super) fn accept_socket(&mut self) -> usize {
        self.server.sockets_opened += 1;
        let session = Session::new(Limits::default(), self.now);
        self.server.sessions.insert(self.server.sockets_opened, session);
        self.server.sockets_opened
    }

    pub(super) fn serve(&mut self, socket: usize, text: &str) {
        self.drive(socket, async |session, task| _ = session.hear(Frame::Text(text), task).await);
    }

    pub(super) fn end_session(&mut self, socket: usize) {
        if let Some(session) = self.server.sessions.remove(&socket) {
            finish(session.end(&mut SocketTask { socket, world: self }));
        }
        self.deliver_post();
    }

    /// Does what has fallen due, and notices what a test has done to [`World::room`].
    pub(super) fn run_server(&mut self) {
        _ = finish(self.server.queue.0.clone().round(self));
        for socket in Vec::from_iter(self.server.sessions.keys().copied()) {
            self.drive(socket, async |session, task| session.wake(task).await);
        }
        for row in 0..CODES.len() {
            _ = self.ask_room(row, Request::ReadAgain);
        }
        self.deliver_post();
    }

    /// As the real server stops: every socket is told why, and the rooms are left as they are stored.
    pub(super) fn stop_server(&mut self, reason: Refusal) {
        self.server.open_rooms.clear();
        for socket in Vec::from_iter(self.server.sessions.keys().copied()) {
            Outbox { socket, post: self.server.post.clone() }.close(reason);
        }
        self.deliver_post();
    }

    fn drive(
        &mut self,
        socket: usize,
        step: impl AsyncFnOnce(&mut Session<usize>, &mut SocketTask),
    ) {
        let Some(mut session) = self.server.sessions.remove(&socket) else { return };
        finish(step(&mut session, &mut SocketTask { socket, world: self }));
        self.server.sessions.insert(socket, session);
        self.deliver_post();
    }

    fn deliver_post(&mut self) {
        let post = self.server.post.clone();
        for (socket, event) in std::iter::from_fn(|| post.borrow_mut().pop_front()) {
            let is_closing = event == SocketEvent::Closed;
            if self.server.sessions.contains_key(&socket) {
                self.deliver(socket, event);
            }
            if is_closing {
                self.end_session(socket);
            }
        }
    }

    fn ask_room(&mut self, row: usize, request: Request<Outbox>) -> Result<(), Refusal> {
        let mut room = self.server.open_rooms.remove(&row).ok_or(Refusal::NoSuchRoom)?;
        let task = &mut RoomTask { row, world: self };
        let answer = finish(room.handle(request, task));
        // If the store fails, the next step of the world tries again.
        _ = finish(room.catch_up(task));
        if !room.is_removed() {
            self.server.open_rooms.insert(row, room);
        }
        answer
    }

    /// A room that everyone has left gives up its code at once.
    fn store_new(&mut self, room: Room) -> Result<usize, Refusal> {
        let is_free = |row: &usize| {
            self.stored(*row).as_ref().is_none_or(|room| room.members().next().is_none())
        };
        let row = (0..CODES.len()).find(is_free).ok_or(Refusal::TooManyRooms)?;
        RoomTask { row, world: self }.write(Some(room))?;
        self.server.open_rooms.remove(&row);
        Ok(row)
    }

    fn stored(&mut self, row: usize) -> &mut Option<Room> {
        if row == 0 { &mut self.room } else { &mut self.server.later_rooms[row - 1] }
    }
}

impl QueueServices for World {
    fn now(&self) -> Millis {
        self.now
    }

    async fn lapsed(&mut self, _: Vec<ServerId>) -> Vec<ServerId> {
        Vec::new()
    }

    async fn enter(&mut self, players: &[(PlayerId, Option<RoomCode>)]) -> Result<(), Refusal> {
        self.server.profiles.enter(SERVER, players, self.now);
        Ok(())
    }

    async fn withdraw(&mut self, players: &[PlayerId]) -> Result<(), Refusal> {
        self.server.profiles.withdraw(SERVER, players);
        Ok(())
    }

    async fn queued(&mut self) -> Result<Vec<Queued>, Refusal> {
        Ok(self.server.profiles.queued())
    }

    async fn seat(&mut self, pairs: &[[Waiter; 2]]) -> Result<(), Refusal> {
        for pair in pairs {
            let row = self.store_new(Room::rated(pair.map(Waiter::id_and_profile), 7, self.now))?;
            assert!(self.server.profiles.seat(pair, &invite(row).code));
        }
        Ok(())
    }
}

struct SocketTask<'a> {
    socket: usize,
    world: &'a mut World,
}

impl SessionServices for SocketTask<'_> {
    type Socket = Outbox;
    type Room = usize;

    fn now(&self) -> Millis {
        self.world.now
    }

    fn socket(&self) -> Outbox {
        Outbox { socket: self.socket, post: self.world.server.post.clone() }
    }

    fn player_id(&self, secret: Secret) -> PlayerId {
        player_with(secret)
    }

    async fn create_room(&mut self, room: Room) -> Result<(RoomCode, usize), Refusal> {
        let room = match self.world.nearby_address() {
            Some(address) => room.hosted_at(&address),
            None => room,
        };
        let row = self.world.store_new(room.made_on(SERVER))?;
        let code = invite(row).code;
        self.open_room(&code).await.map(|row| (code, row))
    }

    async fn open_room(&mut self, code: &RoomCode) -> Result<usize, Refusal> {
        let row = CODES.iter().position(|it| *it == code.as_str()).ok_or(Refusal::NoSuchRoom)?;
        let room = self.world.stored(row).clone().ok_or(Refusal::NoSuchRoom)?;
        let server = self.world.nearby_address().unwrap_or(invite(row).server);
        let open = || OpenRoom::new(SERVER, Invite { server, ..invite(row) }, room, LINGER);
        self.world.server.open_rooms.entry(row).or_insert_with(open);
        Ok(row)
    }

    fn seed(&mut self) -> u32 {
        7
    }

    fn queue(&self) -> &Queue {
        &self.world.server.queue.0
    }

    async fn profile(&mut self, player: PlayerId) -> Result<(Profile, Millis), Refusal> {
        Ok((self.world.server.profiles.get(player).unwrap_or_default(), self.world.now))
    }

    async fn forget(&mut self, player: PlayerId) -> Result<(), Refusal> {
        self.world.server.profiles.0.remove(&player);
        for row in 0..CODES.len() {
            _ = self.world.ask_room(row, Request::Forget(player));
        }
        Ok(())
    }

    async fn ask(&mut self, row: &usize, request: Request<Outbox>) -> Result<(), Refusal> {
        self.world.ask_room(*row, request)
    }

    async fn share_aim(
        &mut self,
        row: &usize,
        turn: usize,
        flick: Option<Flick>,
    ) -> Result<(), Refusal> {
        let room = self.world.server.open_rooms.get(row).ok_or(Refusal::AimIgnored)?;
        let shared = room.share_aim(&self.socket(), turn, flick, |_, _, _| {});
        shared.map(|()| self.world.aims += 1)
    }
}

pub(super) fn player_with(secret: Secret) -> PlayerId {
    PlayerId([secret.0[0]; 32])
}

struct RoomTask<'a> {
    row: usize,
    world: &'a mut World,
}

impl RoomTask<'_> {
    fn write(&mut self, room: Option<Room>) -> Result<(), Refusal> {
        if self.world.disk_is_full {
            return Err(Refusal::StorageFailed);
        }
        *self.world.stored(self.row) = room;
        Ok(())
    }
}

impl RoomServices for RoomTask<'_> {
    fn now(&self) -> Millis {
        self.world.now
    }

    /// Tests change the stored room as another server would.
    fn is_shared(&self) -> bool {
        true
    }

    async fn lapsed(&mut self, _: Vec<ServerId>) -> Vec<ServerId> {
        Vec::new()
    }

    async fn load(&mut self) -> Result<Option<Room>, Refusal> {
        Ok(self.world.stored(self.row).clone())
    }

    async fn swap(&mut self, from: &Room, to: Option<&Room>) -> Result<bool, Refusal> {
        if self.world.stored(self.row).as_ref().map(Room::seq) != Some(from.seq()) {
            return Ok(false);
        }
        self.write(to.cloned())?;
        self.world.server.profiles.settle(&invite(self.row).code, from, to);
        Ok(true)
    }

    fn announce_change(&mut self, _: &[ServerId]) {}

    fn relay(&mut self, _: &[ServerId], _: Option<usize>, _: &ToClient) {}

    fn take_outage(&mut self) -> bool {
        false
    }

    fn think(&mut self, _: ComputerTurn) {}
}
