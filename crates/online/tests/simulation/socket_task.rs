//! Gives a real `Session` the pretend clock and room, as `crates/server/src/session.rs` does the true ones.

use alkkagi_online::protocol::{Millis, Refusal, RoomCode, Secret, ToServer};
use alkkagi_online::queue::Queue;
use alkkagi_online::room::{PlayerId, Profile, Request, Room};
use alkkagi_online::session::SessionServices;
use alkkagi_rules::physics::Flick;

use crate::ledger::any_view;
use crate::room_task::{Outbox, RoomTask};
use crate::world::{Fault, World, person_with};

pub struct SocketTask<'a> {
    pub wire: usize,
    pub room: &'a mut RoomTask,
    pub queue: &'a Queue,
    pub world: &'a mut World,
    /// The server's running time.
    pub now: Millis,
}

impl SessionServices for SocketTask<'_> {
    type Socket = Outbox;
    type Room = ();

    fn now(&self) -> Millis {
        self.now
    }

    fn socket(&self) -> Outbox {
        self.room.outbox(self.wire)
    }

    fn player_id(&self, secret: Secret) -> PlayerId {
        person_with(secret)
    }

    /// The store has one row, which a run or the queue fills.
    async fn create_room(&mut self, _: Room) -> Result<(RoomCode, ()), Refusal> {
        Err(Refusal::TooManyRooms)
    }

    async fn open_room(&mut self, _: &RoomCode) -> Result<(), Refusal> {
        self.room.open(self.world)
    }

    fn seed(&mut self) -> u32 {
        7
    }

    fn queue(&self) -> &Queue {
        self.queue
    }

    async fn profile(&mut self, player: PlayerId) -> Result<(Profile, Millis), Refusal> {
        let server = self.room.peers.server;
        self.world.reach_store(server)?;
        Ok((self.world.profiles.get(player).unwrap_or_default(), self.world.clock(server).now()))
    }

    async fn forget(&mut self, _: PlayerId) -> Result<(), Refusal> {
        unreachable!("nobody in the simulation asks to be forgotten")
    }

    async fn ask(&mut self, (): &(), mut request: Request<Outbox>) -> Result<(), Refusal> {
        let World { fault, invite, .. } = &*self.world;
        match (fault, &mut request) {
            (
                Some(Fault::IgnoresTurnNumbers),
                Request::Message(_, ToServer::Flick { game, turn, .. }),
            ) => {
                if let Some(view) = self.room.as_held().and_then(|room| any_view(room, invite, 0)) {
                    (*game, *turn) = (view.game, view.turn);
                }
            }
            (Some(Fault::HidesFailedLeaves), Request::Message(_, ToServer::Leave)) => {
                return self.room.ask(request, self.world).or(Ok(()));
            }
            _ => {}
        }
        self.room.ask(request, self.world)
    }

    async fn share_aim(
        &mut self,
        (): &(),
        turn: usize,
        flick: Option<Flick>,
    ) -> Result<(), Refusal> {
        self.room.share_aim(self.wire, turn, flick)
    }
}
