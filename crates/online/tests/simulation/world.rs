//! What the phones and servers of one run share. A run opens with a storm, and then turns calm.

use std::fmt::Arguments;
use std::ops::Range;

use alkkagi_online::protocol::{Invite, Millis, Secret};
use alkkagi_online::room::{PlayerId, Room, ServerClock};
use alkkagi_rules::bot::Dice;
use alkkagi_test_support::profiles::Profiles;
use rand::RngExt;

use crate::agenda::Agenda;
use crate::guest_book::GuestBook;
use crate::ledger::Ledger;
use crate::network::Wire;
use crate::process::Process;
use crate::tally::Sight;

/// A mistake planted in the pretend server or store, to show that the checks catch it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fault {
    AnnouncesFailedWrites,
    IgnoresTurnNumbers,
    SwapsWithoutComparing,
    ReliesOnHints,
    NeverRetries,
    HidesFailedLeaves,
    ShiftsIds,
    IgnoresOutages,
    WritesByAnyClock,
}

/// What the people of a run set out to do. The ledger checks a game, and the guest book the others.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Plan {
    Game,
    /// Several games, with watchers in line and a host who meddles.
    Evening,
    QuickMatch,
    Party,
}

pub struct World {
    pub plan: Plan,
    pub guest_book: GuestBook,
    pub profiles: Profiles,
    pub agenda: Agenda,
    pub dice: Dice,
    pub ledger: Ledger,
    pub invite: Invite,
    pub wires: Vec<Wire>,
    pub processes: Vec<Process>,
    /// The store's one row.
    pub stored: Option<Room>,
    /// Until then another transaction holds the row.
    pub locked_until: Millis,
    /// What the store's clock, and a new server's, is ahead of the true time.
    pub clock_lead: Millis,
    /// As on PostgreSQL. Otherwise there is one server, with no leases, hints or polls.
    pub is_store_shared: bool,
    pub storm_ends: Millis,
    /// Multiplies the odds of every accident.
    pub severity: f64,
    pub fault: Option<Fault>,
    pub is_traced: bool,
}

impl World {
    pub fn now(&self) -> Millis {
        self.agenda.now()
    }

    pub fn wall_time(&self) -> Millis {
        self.now() + self.clock_lead
    }

    pub fn clock(&mut self, server: usize) -> &mut ServerClock {
        self.processes[server].clock(self.agenda.now())
    }

    pub fn is_stormy(&self) -> bool {
        self.now() < self.storm_ends
    }

    pub fn chance(&mut self, odds: f64) -> bool {
        self.dice.random_bool(odds)
    }

    /// Never once it is calm.
    pub fn accident(&mut self, odds: f64, sight: Sight) -> bool {
        let happens = self.is_stormy() && self.chance((odds * self.severity).min(1.0));
        if happens {
            self.note(sight);
        }
        happens
    }

    pub fn span(&mut self, range: Range<Millis>) -> Millis {
        self.dice.random_range(range)
    }

    /// When a trouble that starts now will end. The ledger expects nothing of the game until then.
    pub fn trouble_for(&mut self, range: Range<Millis>) -> Millis {
        let ends = self.now() + self.span(range);
        self.ledger.excuse_until(ends);
        ends
    }

    pub fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let mut choices: Vec<_> = choices.into_iter().collect();
        (!choices.is_empty()).then(|| choices.swap_remove(self.dice.random_range(0..choices.len())))
    }

    pub fn any_live_server(&mut self) -> Option<usize> {
        let servers = 0..self.processes.len();
        self.pick(servers.filter(|server| !self.processes[*server].is_dead).collect::<Vec<_>>())
    }

    pub fn note(&mut self, sight: Sight) {
        self.ledger.tally.count(sight);
        self.trace(format_args!("{sight:?}"));
    }

    pub fn trace(&self, what: Arguments) {
        if self.is_traced {
            println!("{:>8} {what}", self.now());
        }
    }
}

/// A phone's number is every byte of its secret, and of the id that servers make of that.
pub fn secret_of(phone: usize) -> Secret {
    Secret([phone as u8; 16])
}

pub fn phone_of(person: PlayerId) -> usize {
    person.0[0].into()
}
