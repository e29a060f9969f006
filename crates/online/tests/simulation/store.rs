//! A pretend store of one room, changed by compare-and-swap. Its writes fail in every way.

use alkkagi_online::protocol::{Millis, Refusal};
use alkkagi_online::room::{Room, ServerClock};
use alkkagi_test_support::server::player_with;

use crate::agenda::Event;
use crate::tally::Sight;
use crate::world::{Fault, Plan, World, secret_of};

pub struct Write {
    server: usize,
    from: u64,
    to: Option<Room>,
    /// By the server's clock.
    sent_at: Millis,
}

impl World {
    pub fn reach_store(&mut self, server: usize) -> Result<(), Refusal> {
        let process = &self.processes[server];
        let is_cut_off = process.is_dead || self.now() < process.cut_off_until;
        if is_cut_off || self.accident(0.02, Sight::StoreOutOfReach) {
            return Err(Refusal::StorageFailed);
        }
        Ok(())
    }

    /// A crash leaves the server's process dead, and nothing that it does afterwards counts.
    pub fn swap(&mut self, server: usize, from: u64, to: Option<&Room>) -> Result<bool, Refusal> {
        self.reach_store(server)?;
        self.crash_perhaps(server, Sight::CrashBeforeCommit)?;
        if self.accident(0.04, Sight::WriteFailed) {
            return Err(Refusal::StorageFailed);
        }
        if self.now() < self.locked_until {
            self.note(Sight::RowLocked);
            return Err(Refusal::StorageFailed);
        }
        let write = Write { server, from, to: to.cloned(), sent_at: self.clock(server).now() };
        if self.is_store_shared && self.accident(0.02, Sight::WriteHung) {
            let lands = self.trouble_for(1..4_000);
            self.agenda.at(lands, Event::LateWrite(write.into()));
            return Err(Refusal::StorageFailed);
        }
        if self.is_fenced_off(&write) {
            return self.follow_store_clock(server).map(|()| false);
        }
        if !self.land(write) {
            return Ok(false);
        }
        self.after_commit(server).map(|()| true)
    }

    /// The answer may never come.
    pub fn after_commit(&mut self, server: usize) -> Result<(), Refusal> {
        self.crash_perhaps(server, Sight::CrashAfterCommit)?;
        if self.accident(0.04, Sight::WriteLandedButFailed) {
            return Err(Refusal::StorageFailed);
        }
        Ok(())
    }

    pub fn fill_row(&mut self, room: Room) {
        self.guest_book.open(&room);
        self.stored = Some(room);
    }

    pub fn land(&mut self, write: Write) -> bool {
        let is_blind = self.fault == Some(Fault::SwapsWithoutComparing);
        let is_sound = !self.is_fenced_off(&write);
        let Some(old) =
            self.stored.take_if(|old| is_sound && (old.seq() == write.from || is_blind))
        else {
            self.note(Sight::SwapLost);
            return false;
        };
        let Write { server, to, .. } = write;
        self.trace(format_args!("server {server} stores seq {:?}", to.as_ref().map(Room::seq)));
        self.profiles.settle(&self.invite.code, &old, to.as_ref());
        if self.plan == Plan::Game {
            self.ledger.see_write(&old, to.as_ref(), &self.invite, self.agenda.now());
        } else {
            self.guest_book.see_write(&old, to.as_ref(), &mut self.ledger, self.agenda.now());
        }
        let has_seat = |phone: &usize| {
            to.as_ref().is_some_and(|it| it.seat_of(player_with(secret_of(*phone))).is_some())
        };
        self.ledger.yet_to_leave.retain(has_seat);
        self.stored = to;
        true
    }

    pub fn follow_store_clock(&mut self, server: usize) -> Result<(), Refusal> {
        let time = self.reach_store(server).map(|()| self.wall_time())?;
        self.clock(server).follow(time, 0);
        Ok(())
    }

    /// As in `crates/server/src/store/swap.sql`.
    fn is_fenced_off(&mut self, write: &Write) -> bool {
        let is_out = write.sent_at.abs_diff(self.wall_time()) > 2 * ServerClock::TOLERANCE;
        let is_fenced_off =
            is_out && self.is_store_shared && self.fault != Some(Fault::WritesByAnyClock);
        if is_fenced_off {
            self.note(Sight::WriteFencedOff);
        }
        is_fenced_off
    }

    fn crash_perhaps(&mut self, server: usize, sight: Sight) -> Result<(), Refusal> {
        self.processes[server].is_dead = self.accident(0.015, sight);
        if self.processes[server].is_dead { Err(Refusal::StorageFailed) } else { Ok(()) }
    }
}
