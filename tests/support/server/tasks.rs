//! What a real server's tasks give a session, a room and the queue, made of a test's [`Surroundings`].
//! Nothing here takes any time, so each task reads the clock once.

use alkkagi_online::protocol::{Millis, Refusal, RoomCode, Secret, ToClient};
use alkkagi_online::queue::{Queue, QueueServices, Queued, Waiter};
use alkkagi_online::room::{
    ComputerTurn, PlayerId, Profile, Request, Room, RoomServices, ServerId,
};
use alkkagi_online::session::SessionServices;
use alkkagi_rules::physics::Flick;

use super::{Outbox, Rooms, Surroundings, player_with};

const SEED: u32 = 7;

pub(super) struct SocketTask<'a, S> {
    pub socket: usize,
    pub now: Millis,
    pub rooms: &'a mut Rooms,
    pub queue: &'a Queue,
    pub outside: &'a mut S,
}

impl<S: Surroundings> SessionServices for SocketTask<'_, S> {
    type Socket = Outbox;
    type Room = RoomCode;

    fn now(&self) -> Millis {
        self.now
    }

    fn socket(&self) -> Outbox {
        self.rooms.outbox(self.socket)
    }

    fn player_id(&self, secret: Secret) -> PlayerId {
        player_with(secret)
    }

    async fn create_room(&mut self, room: Room) -> Result<(RoomCode, RoomCode), Refusal> {
        let code = self.outside.free_code().ok_or(Refusal::TooManyRooms)?;
        self.rooms.insert(&code, room.made_on(self.rooms.server), self.outside)?;
        self.open_room(&code).await.map(|room| (code, room))
    }

    async fn open_room(&mut self, code: &RoomCode) -> Result<RoomCode, Refusal> {
        self.rooms.open(code, self.outside).map(|()| code.clone())
    }

    fn seed(&mut self) -> u32 {
        SEED
    }

    async fn ask(&mut self, code: &RoomCode, request: Request<Outbox>) -> Result<(), Refusal> {
        self.rooms.ask(code, request, self.outside)
    }

    async fn share_aim(
        &mut self,
        code: &RoomCode,
        turn: usize,
        flick: Option<Flick>,
    ) -> Result<(), Refusal> {
        let room = self.rooms.open.get(code).ok_or(Refusal::AimIgnored)?;
        room.share_aim(&self.socket(), turn, flick, |_, _, _| {})
    }

    fn queue(&self) -> &Queue {
        self.queue
    }

    async fn profile(&mut self, player: PlayerId) -> Result<(Profile, Millis), Refusal> {
        Ok((self.outside.profiles()?.get(player).unwrap_or_default(), self.outside.now()))
    }

    async fn forget(&mut self, player: PlayerId) -> Result<(), Refusal> {
        self.outside.profiles()?.0.remove(&player);
        for code in Vec::from_iter(self.rooms.open.keys().cloned()) {
            _ = self.rooms.ask(&code, Request::Forget(player), self.outside);
        }
        Ok(())
    }
}

pub(super) struct RoomTask<'a, S> {
    code: &'a RoomCode,
    now: Millis,
    outside: &'a mut S,
}

impl<'a, S: Surroundings> RoomTask<'a, S> {
    pub fn new(code: &'a RoomCode, outside: &'a mut S) -> Self {
        Self { code, now: outside.now(), outside }
    }
}

impl<S: Surroundings> RoomServices for RoomTask<'_, S> {
    fn now(&self) -> Millis {
        self.now
    }

    fn take_outage(&mut self) -> bool {
        self.outside.take_outage()
    }

    fn is_shared(&self) -> bool {
        self.outside.is_shared()
    }

    async fn lapsed(&mut self, servers: Vec<ServerId>) -> Vec<ServerId> {
        self.outside.lapsed(servers)
    }

    async fn load(&mut self) -> Result<Option<Room>, Refusal> {
        self.outside.load(self.code)
    }

    async fn swap(&mut self, from: &Room, to: Option<&Room>) -> Result<bool, Refusal> {
        let swapped = self.outside.swap(self.code, from, to);
        // A store that refuses our time also corrects it.
        self.now = self.outside.now();
        swapped
    }

    fn announce_change(&mut self, servers: &[ServerId]) {
        self.outside.announce_change(servers);
    }

    /// No test checks an aim or a reaction on another server.
    fn relay(&mut self, _: &[ServerId], _: Option<usize>, _: &ToClient) {}

    fn think(&mut self, turn: ComputerTurn) {
        self.outside.think(turn);
    }
}

pub(super) struct QueueTask<'a, S> {
    pub now: Millis,
    pub rooms: &'a mut Rooms,
    pub outside: &'a mut S,
}

impl<S: Surroundings> QueueServices for QueueTask<'_, S> {
    fn now(&self) -> Millis {
        self.now
    }

    async fn lapsed(&mut self, servers: Vec<ServerId>) -> Vec<ServerId> {
        self.outside.lapsed(servers)
    }

    async fn enter(&mut self, players: &[(PlayerId, Option<RoomCode>)]) -> Result<(), Refusal> {
        self.outside.profiles()?.enter(self.rooms.server, players, self.now);
        self.outside.confirm_write()
    }

    async fn withdraw(&mut self, players: &[PlayerId]) -> Result<(), Refusal> {
        self.outside.profiles()?.withdraw(self.rooms.server, players);
        self.outside.confirm_write()
    }

    async fn queued(&mut self) -> Result<Vec<Queued>, Refusal> {
        Ok(self.outside.profiles()?.queued())
    }

    async fn seat(&mut self, pairs: &[[Waiter; 2]]) -> Result<(), Refusal> {
        for pair in pairs {
            let Some(code) = self.outside.free_code() else { break };
            if self.outside.profiles()?.seat(pair, &code) {
                let room = Room::rated(pair.map(Waiter::id_and_profile), SEED, self.now);
                self.rooms.insert(&code, room, self.outside)?;
            }
            self.outside.confirm_write()?;
        }
        Ok(())
    }
}
