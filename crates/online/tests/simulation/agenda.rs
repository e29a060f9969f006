//! The virtual clock, and what is to happen on it. Phones, servers and wires go by their numbers.

use std::collections::BTreeMap;

use alkkagi_online::protocol::Millis;
use alkkagi_online::room::ComputerTurn;
use alkkagi_rules::physics::Flick;

use crate::store::Write;

pub enum Event {
    Mishap,
    /// A new server starts.
    Boot,
    /// A write that its server has given up on reaches the store.
    LateWrite(Box<Write>),
    /// Whether the run is over, or stuck.
    Inspection,
    Phone(usize, PhoneEvent),
    Server(usize, ServerEvent),
}

pub enum PhoneEvent {
    /// The next frame on that wire.
    Frame(usize),
    Tick,
    /// The player looks at the screen, and may act.
    Glance,
    /// The app is shown or launched.
    Return,
}

pub enum ServerEvent {
    Frame(usize),
    /// That wire may have been quiet for too long.
    Silence(usize),
    Wake,
    Poll,
    Sweep,
    /// Of the queue.
    Round,
    Hint,
    Computer(Box<ComputerTurn>, Flick),
}

#[derive(Default)]
pub struct Agenda {
    now: Millis,
    /// By time, and then in the order added.
    events: BTreeMap<(Millis, u64), Event>,
    added: u64,
}

impl Agenda {
    pub fn now(&self) -> Millis {
        self.now
    }

    pub fn at(&mut self, time: Millis, event: Event) {
        self.added += 1;
        self.events.insert((time.max(self.now), self.added), event);
    }

    pub fn after(&mut self, wait: Millis, event: Event) {
        self.at(self.now + wait, event);
    }

    pub fn advance(&mut self) -> Event {
        let ((time, _), event) = self.events.pop_first().expect("an inspection is always due");
        self.now = time;
        event
    }
}
