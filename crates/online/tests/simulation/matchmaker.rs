//! Gives a real `Queue` the pretend clock and store, as `crates/server/src/matchmaker.rs` does the true ones.

use alkkagi_online::protocol::{Millis, Refusal, RoomCode};
use alkkagi_online::queue::{QueueServices, Queued, Waiter};
use alkkagi_online::room::{PlayerId, Room, ServerId};

use crate::peers::{Peers, id_of};
use crate::tally::Sight;
use crate::world::World;

pub struct Matchmaker<'a> {
    peers: &'a mut Peers,
    now: Millis,
    world: &'a mut World,
}

impl<'a> Matchmaker<'a> {
    pub fn new(peers: &'a mut Peers, world: &'a mut World) -> Self {
        Self { now: world.clock(peers.server).now(), peers, world }
    }

    fn write(&mut self, change: impl FnOnce(&mut World, ServerId)) -> Result<(), Refusal> {
        self.world.reach_store(self.peers.server)?;
        change(self.world, id_of(self.peers.server));
        self.world.after_commit(self.peers.server)
    }
}

impl QueueServices for Matchmaker<'_> {
    fn now(&self) -> Millis {
        self.now
    }

    async fn lapsed(&mut self, servers: Vec<ServerId>) -> Vec<ServerId> {
        self.peers.lapsed(servers, self.world)
    }

    async fn enter(&mut self, players: &[(PlayerId, Option<RoomCode>)]) -> Result<(), Refusal> {
        let now = self.now;
        self.write(|world, server| world.profiles.enter(server, players, now))
    }

    async fn withdraw(&mut self, players: &[PlayerId]) -> Result<(), Refusal> {
        self.write(|world, server| world.profiles.withdraw(server, players))
    }

    async fn queued(&mut self) -> Result<Vec<Queued>, Refusal> {
        self.world.reach_store(self.peers.server).map(|()| self.world.profiles.queued())
    }

    /// The store has one row, so only the first pair gets a room.
    async fn seat(&mut self, pairs: &[[Waiter; 2]]) -> Result<(), Refusal> {
        let Some(pair) = pairs.first().filter(|_| self.world.guest_book.is_empty()) else {
            return Ok(());
        };
        let room = Room::rated(pair.map(Waiter::id_and_profile), 7, self.now);
        self.write(|world, _| {
            if world.profiles.seat(pair, &world.invite.code) {
                world.note(Sight::StrangersPaired);
                world.fill_row(room);
            }
        })
    }
}
