//! Gives a real `Session` the pretend clock and room, as `src/server/session.rs` does the true ones.

use alkkagi::game::Setup;
use alkkagi::physics::Flick;
use alkkagi::protocol::{Envelope, Features, Millis, Refusal, RoomCode, Secret, ToClient};
use alkkagi::room::{Command, PlayerId, Request};
use alkkagi::session::SessionServices;

use crate::room_task::{Item, Outbox, RoomTask};
use crate::world::{Fault, World, person_with};

pub struct SocketTask<'a> {
    pub wire: usize,
    pub room: &'a mut RoomTask,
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

    fn send_error(&mut self, mut error: Envelope<ToClient>) {
        error.id.take_if(|_| self.world.fault == Some(Fault::DropsIds));
        self.room.post.borrow_mut().push((self.wire, Item::Message(error)));
    }

    fn player_id(&self, secret: Secret) -> PlayerId {
        person_with(secret)
    }

    /// The store has one row, which a run fills before it starts.
    async fn create_room(&mut self, _: Setup, _: PlayerId) -> Result<(RoomCode, ()), Refusal> {
        Err(Refusal::TooManyRooms)
    }

    async fn open_room(&mut self, _: &RoomCode) -> Result<(), Refusal> {
        self.room.open(self.world)
    }

    fn seed(&mut self) -> u32 {
        7
    }

    fn features_needed(&self, (): &()) -> Features {
        self.room.as_held().map(|room| Features::needed_for(room.setup())).unwrap_or_default()
    }

    async fn ask(&mut self, (): &(), mut request: Request<Outbox>) -> Result<(), Refusal> {
        let World { fault, invite, .. } = &*self.world;
        match (fault, &mut request) {
            (
                Some(Fault::IgnoresTurnNumbers),
                Request::Do(id, _, Command::Flick { game, turn, .. }),
            ) => {
                if let Some(view) = self.room.as_held().and_then(|room| room.view(*id, invite, 0)) {
                    (*game, *turn) = (view.game, view.turn);
                }
            }
            (Some(Fault::HidesFailedLeaves), Request::Do(_, _, Command::Leave)) => {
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
        self.room.share_aim(self.wire, turn, flick, self.world)
    }
}
