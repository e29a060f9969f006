//! What the pretend server finds around it: the world's clock, its phones, and a store of three rooms.

use alkkagi_online::client::SocketEvent;
use alkkagi_online::protocol::{Millis, Origin, Refusal, RoomCode, ToClient};
use alkkagi_online::room::{Request, Room};
use alkkagi_test_support::profiles::Profiles;
use alkkagi_test_support::server::{Server, Surroundings};

use super::World;

/// Room codes, in the order that they are given out. The first is [`World::room`]'s.
pub const CODES: [&str; 3] = ["K7MP", "W3XY", "Z9RT"];

impl World {
    /// Has the server take a step, and delivers what it says.
    pub(super) fn serve(&mut self, step: impl FnOnce(&mut Server, &mut Self)) {
        let mut server = std::mem::take(&mut self.server);
        step(&mut server, self);
        server.deliver(self);
        self.server = server;
    }

    /// Does what has fallen due, and notices what a test has done to [`World::room`].
    pub(super) fn run_server(&mut self) {
        self.serve(Server::run_queue);
        for code in CODES {
            self.serve(|server, world| {
                server.ask(&code.parse().unwrap(), Request::ReadAgain, world)
            });
        }
    }

    fn row(&mut self, code: &RoomCode) -> Option<&mut Option<Room>> {
        let rows = std::iter::once(&mut self.room).chain(&mut self.later_rooms);
        rows.zip(CODES).find(|(_, own)| *own == code.as_str()).map(|(row, _)| row)
    }

    fn write(&mut self, code: &RoomCode, room: Option<Room>) -> Result<(), Refusal> {
        if self.disk_is_full {
            return Err(Refusal::StorageFailed);
        }
        *self.row(code).unwrap() = room;
        Ok(())
    }
}

impl Surroundings for World {
    fn now(&mut self) -> Millis {
        self.now
    }

    fn address(&self) -> Origin {
        self.nearby_address().unwrap_or("https://home.test".parse().unwrap())
    }

    fn send(&mut self, socket: usize, message: ToClient) {
        self.deliver(socket, SocketEvent::Text(message.to_json()));
    }

    fn close(&mut self, socket: usize) {
        self.deliver(socket, SocketEvent::Closed);
    }

    /// Tests change the stored room as another server would.
    fn is_shared(&self) -> bool {
        true
    }

    fn load(&mut self, code: &RoomCode) -> Result<Option<Room>, Refusal> {
        Ok(self.row(code).and_then(|row| row.clone()))
    }

    fn swap(&mut self, code: &RoomCode, from: &Room, to: Option<&Room>) -> Result<bool, Refusal> {
        if self.load(code)?.map(|stored| stored.seq()) != Some(from.seq()) {
            return Ok(false);
        }
        self.write(code, to.cloned())?;
        self.profiles.settle(code, from, to);
        Ok(true)
    }

    /// A room that everyone has left gives up its code at once.
    fn free_code(&mut self) -> Option<RoomCode> {
        let mut codes = CODES.into_iter().map(|code| code.parse().unwrap());
        codes.find(|code| {
            self.row(code).unwrap().as_ref().is_none_or(|it| it.members().count() == 0)
        })
    }

    fn insert(&mut self, code: &RoomCode, room: Room) -> Result<(), Refusal> {
        let room = match self.nearby_address() {
            Some(address) => room.hosted_at(&address),
            None => room,
        };
        self.write(code, Some(room))
    }

    fn profiles(&mut self) -> Result<&mut Profiles, Refusal> {
        Ok(&mut self.profiles)
    }
}
