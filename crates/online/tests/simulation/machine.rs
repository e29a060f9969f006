//! What one pretend server finds around it: its own clock, the store, its wires and the other servers.

use alkkagi_online::client::SocketEvent;
use alkkagi_online::protocol::{MessageId, Millis, Origin, Refusal, RoomCode, ToClient};
use alkkagi_online::room::{ComputerTurn, RETRY, Room, ServerId};
use alkkagi_rules::bot;
use alkkagi_rules::game::Setup;
use alkkagi_test_support::profiles::Profiles;
use alkkagi_test_support::server::Surroundings;

use crate::agenda::{Event, ServerEvent};
use crate::peers::Peers;
use crate::tally::Sight;
use crate::world::{Fault, World};

/// The least time that a computer takes.
const AIMING: Millis = 800;

/// What a server keeps from one event to the next.
pub struct Memory {
    pub peers: Peers,
    /// When the room next needs to catch up, in true time.
    pub wakes_at: Millis,
    /// The clock's count of outages, as the room last heard it.
    pub outages: Option<u64>,
}

pub struct Machine<'a> {
    pub number: usize,
    pub memory: &'a mut Memory,
    pub world: &'a mut World,
    /// For [`Fault::HidesFailedLeaves`].
    pub hides_store_errors: bool,
}

impl Machine<'_> {
    pub fn has(&self, fault: Fault) -> bool {
        self.world.fault == Some(fault)
    }

    fn in_true_time(&mut self, time: Millis) -> Millis {
        time.saturating_sub(self.now()).saturating_add(self.world.now())
    }
}

impl Surroundings for Machine<'_> {
    fn now(&mut self) -> Millis {
        self.world.clock(self.number).now()
    }

    fn running_time(&mut self) -> Millis {
        self.world.clock(self.number).running_time()
    }

    fn address(&self) -> Origin {
        self.world.invite.server.clone()
    }

    fn send(&mut self, wire: usize, mut message: ToClient) {
        match &mut message {
            ToClient::Error { refusal: Refusal::StorageFailed, .. } if self.hides_store_errors => {
                return;
            }
            ToClient::Error { id, .. } if self.has(Fault::ShiftsIds) => {
                *id = id.take().map(next_id)
            }
            _ => {}
        }
        self.world.tell(wire, &message);
    }

    fn close(&mut self, wire: usize) {
        self.world.send_down(wire, SocketEvent::Closed);
    }

    fn is_shared(&self) -> bool {
        self.world.is_store_shared
    }

    /// The room comes through JSON, as it would from a database.
    fn load(&mut self, _: &RoomCode) -> Result<Option<Room>, Refusal> {
        self.world.reach_store(self.number)?;
        let row = self.world.stored.as_ref().map(Room::to_row);
        Ok(row.map(|row| Room::from_row(Room::FORMAT, &row).unwrap()))
    }

    fn swap(&mut self, _: &RoomCode, from: &Room, to: Option<&Room>) -> Result<bool, Refusal> {
        match self.world.swap(self.number, from.seq(), to) {
            Err(_) if self.has(Fault::AnnouncesFailedWrites) => Ok(true),
            swapped => swapped,
        }
    }

    /// The store has one row, which a run or the first pair of strangers fills.
    fn free_code(&mut self) -> Option<RoomCode> {
        self.world.guest_book.is_empty().then(|| self.world.invite.code.clone())
    }

    fn insert(&mut self, _: &RoomCode, room: Room) -> Result<(), Refusal> {
        self.world.note(Sight::StrangersPaired);
        self.world.fill_row(room);
        Ok(())
    }

    fn profiles(&mut self) -> Result<&mut Profiles, Refusal> {
        self.world.reach_store(self.number).map(|()| &mut self.world.profiles)
    }

    fn confirm_write(&mut self) -> Result<(), Refusal> {
        self.world.after_commit(self.number)
    }

    fn has_crashed(&self) -> bool {
        self.world.processes[self.number].is_dead
    }

    fn take_outage(&mut self) -> bool {
        let outages = self.world.clock(self.number).outages();
        self.memory.outages.replace(outages) != Some(outages) && !self.has(Fault::IgnoresOutages)
    }

    fn lapsed(&mut self, servers: Vec<ServerId>) -> Vec<ServerId> {
        self.memory.peers.lapsed(servers, self.world)
    }

    fn announce_change(&mut self, servers: &[ServerId]) {
        self.memory.peers.hint(servers, self.world);
    }

    fn think(&mut self, turn: ComputerTurn) {
        let flick = turn.choose(Setup::default(), 1, &mut bot::dice(turn.due)).unwrap();
        self.world.ledger.see_flick_made(turn.game, turn.turn, turn.seat, flick);
        let due = turn.due.max(self.now() + AIMING);
        let (due, event) = (self.in_true_time(due), ServerEvent::Computer(turn.into(), flick));
        self.world.agenda.at(due, Event::Server(self.number, event));
    }

    fn on_room_opened(&mut self, room: &Room) {
        self.memory.outages = self.world.clock(self.number).outages_behind(room);
    }

    fn on_caught_up(&mut self, next: Result<Millis, Refusal>) {
        let due = match next {
            Ok(due) => self.in_true_time(due),
            Err(_) if self.has(Fault::NeverRetries) => Millis::MAX,
            Err(_) => self.world.now() + RETRY,
        };
        if std::mem::replace(&mut self.memory.wakes_at, due) != due || due <= self.world.now() {
            self.world.agenda.at(due, Event::Server(self.number, ServerEvent::Wake));
        }
    }
}

fn next_id(id: MessageId) -> MessageId {
    (serde_json::json!(id).as_u64().unwrap() + 1).into()
}
