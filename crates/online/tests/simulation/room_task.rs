//! Gives a real `OpenRoom` the pretend clock, store and servers, as `crates/server/src/room_task.rs` does the true ones.

use std::cell::RefCell;
use std::rc::Rc;

use alkkagi_online::protocol::{Millis, Refusal, ToClient};
use alkkagi_online::room::{
    ComputerTurn, OpenRoom, RETRY, Request, Room, RoomServices, ServerId, Socket,
};
use alkkagi_rules::bot;
use alkkagi_rules::game::Setup;
use alkkagi_rules::physics::Flick;
use alkkagi_test_support::finish;

use crate::agenda::{Event, ServerEvent};
use crate::peers::{LEASE, Peers, id_of};
use crate::world::{Fault, World};

/// The least time that a computer takes.
const AIMING: Millis = 800;
pub const LINGER: Millis = 10 * 60_000;

pub enum Item {
    Message(ToClient),
    Close(Refusal),
}

/// What a server has said and not yet put on its wires.
pub type Post = Rc<RefCell<Vec<(usize, Item)>>>;

#[derive(Clone)]
pub struct Outbox {
    wire: usize,
    post: Post,
}

impl PartialEq for Outbox {
    fn eq(&self, other: &Self) -> bool {
        self.wire == other.wire
    }
}

impl Socket for Outbox {
    fn send(&self, message: ToClient) {
        self.post.borrow_mut().push((self.wire, Item::Message(message)));
    }

    fn close(&self, reason: Refusal) {
        self.post.borrow_mut().push((self.wire, Item::Close(reason)));
    }
}

/// One server's part in the room.
pub struct RoomTask {
    pub peers: Peers,
    /// From when someone first asks for the room.
    open_room: Option<OpenRoom<Outbox>>,
    /// In true time.
    wakes_at: Millis,
    /// The clock's count, as the room last heard it.
    outages: Option<u64>,
    pub post: Post,
}

impl RoomTask {
    pub fn new(server: usize) -> Self {
        Self {
            peers: Peers::new(server),
            open_room: None,
            wakes_at: 0,
            outages: None,
            post: Post::default(),
        }
    }

    pub fn outbox(&self, wire: usize) -> Outbox {
        Outbox { wire, post: self.post.clone() }
    }

    /// The room as this server last read or wrote it.
    pub fn as_held(&self) -> Option<&Room> {
        self.open_room.as_ref().map(OpenRoom::room)
    }

    pub fn open(&mut self, world: &mut World) -> Result<(), Refusal> {
        if self.open_room.is_none() {
            let stored = finish(Pretend::new(&mut self.peers, &mut self.outages, world).load())?;
            let room = stored.ok_or(Refusal::NoSuchRoom)?;
            self.outages = world.clock(self.peers.server).outages_behind(&room);
            let (server, invite) = (id_of(self.peers.server), world.invite.clone());
            self.open_room = Some(OpenRoom::new(server, invite, room, LINGER));
        }
        Ok(())
    }

    pub fn sweep(&mut self, world: &mut World) {
        if self.open(world).is_ok() {
            self.catch_up(world);
        }
    }

    pub fn ask(&mut self, request: Request<Outbox>, world: &mut World) -> Result<(), Refusal> {
        let open_room = self.open_room.as_mut().ok_or(Refusal::NoSuchRoom)?;
        let answer = finish(
            open_room.handle(request, &mut Pretend::new(&mut self.peers, &mut self.outages, world)),
        );
        self.catch_up(world);
        answer
    }

    pub fn share_aim(&self, wire: usize, turn: usize, flick: Option<Flick>) -> Result<(), Refusal> {
        let open_room = self.open_room.as_ref().ok_or(Refusal::AimIgnored)?;
        open_room.share_aim(&self.outbox(wire), turn, flick, |_, _, _| {})
    }

    pub fn wake(&mut self, world: &mut World) {
        if self.wakes_at <= world.now() {
            self.catch_up(world);
        }
    }

    pub fn make_up_for_outage(&mut self, world: &mut World) {
        let server = self.peers.server;
        if world.fault == Some(Fault::NeverRetries) {
            return;
        }
        if Some(world.clock(server).outages()) != self.outages
            && world.processes[server].is_store_answering
        {
            self.catch_up(world);
        }
    }

    /// As the real server does once nobody on it is in the room.
    pub fn close_if_served_elsewhere(&mut self) {
        self.open_room.take_if(|open_room| open_room.is_served_elsewhere());
    }

    /// Renews the lease, and finds the changes whose hints went missing.
    pub fn poll(&mut self, world: &mut World) {
        world.agenda.after(LEASE / 3, Event::Server(self.peers.server, ServerEvent::Poll));
        self.peers.heartbeat(world);
        let (Ok(someone_lapsed), Some(held)) = (self.peers.renew(world), self.as_held()) else {
            return;
        };
        let is_behind = world.reach_store(self.peers.server).is_ok()
            && world.stored.as_ref().is_none_or(|stored| stored.seq() > held.seq());
        if is_behind && world.fault != Some(Fault::ReliesOnHints) {
            _ = self.ask(Request::ReadAgain, world);
        } else if someone_lapsed {
            self.catch_up(world);
        }
    }

    fn catch_up(&mut self, world: &mut World) {
        let Some(open_room) = &mut self.open_room else { return };
        let due = match finish(open_room.catch_up(&mut Pretend::new(
            &mut self.peers,
            &mut self.outages,
            world,
        ))) {
            _ if open_room.is_removed() => return self.open_room = None,
            Ok(due) => in_true_time(due, self.peers.server, world),
            Err(_) if world.fault == Some(Fault::NeverRetries) => Millis::MAX,
            Err(_) => world.now() + RETRY,
        };
        if std::mem::replace(&mut self.wakes_at, due) != due || due <= world.now() {
            world.agenda.at(due, Event::Server(self.peers.server, ServerEvent::Wake));
        }
    }
}

fn in_true_time(time: Millis, server: usize, world: &mut World) -> Millis {
    time.saturating_sub(world.clock(server).now()).saturating_add(world.now())
}

struct Pretend<'a> {
    peers: &'a mut Peers,
    outages: &'a mut Option<u64>,
    /// Nothing takes any time, so only following the store's clock changes it.
    now: Millis,
    world: &'a mut World,
}

impl<'a> Pretend<'a> {
    fn new(peers: &'a mut Peers, outages: &'a mut Option<u64>, world: &'a mut World) -> Self {
        Self { now: world.clock(peers.server).now(), peers, outages, world }
    }
}

impl RoomServices for Pretend<'_> {
    fn now(&self) -> Millis {
        self.now
    }

    fn take_outage(&mut self) -> bool {
        let outages = self.world.clock(self.peers.server).outages();
        let is_new = self.outages.replace(outages) != Some(outages);
        is_new && self.world.fault != Some(Fault::IgnoresOutages)
    }

    fn is_shared(&self) -> bool {
        self.world.is_store_shared
    }

    async fn lapsed(&mut self, servers: Vec<ServerId>) -> Vec<ServerId> {
        self.peers.lapsed(servers, self.world)
    }

    /// The room comes through JSON, as it would from a database.
    async fn load(&mut self) -> Result<Option<Room>, Refusal> {
        let row = self.world.load(self.peers.server)?.as_ref().map(Room::to_row);
        Ok(row.map(|row| Room::from_row(Room::FORMAT, &row).unwrap()))
    }

    async fn swap(&mut self, from: &Room, to: Option<&Room>) -> Result<bool, Refusal> {
        let swapped = self.world.swap(self.peers.server, from.seq(), to);
        self.now = self.world.clock(self.peers.server).now();
        match swapped {
            Err(_) if self.world.fault == Some(Fault::AnnouncesFailedWrites) => Ok(true),
            swapped => swapped,
        }
    }

    /// Aims and reactions are not checked, so they go no further.
    fn relay(&mut self, _: &[ServerId], _: Option<usize>, _: &ToClient) {}

    fn announce_change(&mut self, servers: &[ServerId]) {
        self.peers.hint(servers, self.world);
    }

    fn think(&mut self, turn: ComputerTurn) {
        let dice = &mut bot::dice(turn.due);
        let flick = turn.choose(Setup::default(), 1, dice).unwrap();
        self.world.ledger.see_flick_made(turn.game, turn.turn, turn.seat, flick);
        let due = in_true_time(turn.due.max(self.now + AIMING), self.peers.server, self.world);
        let event = ServerEvent::Computer(turn.into(), flick);
        self.world.agenda.at(due, Event::Server(self.peers.server, event));
    }
}
