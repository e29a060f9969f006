//! What a server knows of the others, after `crates/server/src/peers`: leases, and hints that get lost.

use std::collections::BTreeSet;

use alkkagi_online::protocol::{Millis, Refusal};
use alkkagi_online::room::ServerId;

use crate::agenda::{Event, ServerEvent};
use crate::tally::Sight;
use crate::world::World;

pub const LEASE: Millis = 6_000;

pub struct Peers {
    server: usize,
    alive: BTreeSet<ServerId>,
}

pub fn id_of(server: usize) -> ServerId {
    ServerId(server as i64)
}

impl Peers {
    pub fn new(server: usize) -> Self {
        Self { server, alive: BTreeSet::new() }
    }

    /// If we cannot tell, nobody is taken for dead.
    pub fn lapsed(&mut self, mut others: Vec<ServerId>, world: &mut World) -> Vec<ServerId> {
        if world.is_store_shared {
            others.retain(|server| !self.alive.contains(server));
            if !others.is_empty() {
                let alive =
                    self.read_leases(world).unwrap_or_else(|| others.iter().copied().collect());
                others.retain(|server| !alive.contains(server));
                self.alive.extend(alive);
            }
        }
        others
    }

    /// Returns whether any other's lease has lapsed since the last time.
    pub fn renew(&mut self, world: &mut World) -> Result<bool, Refusal> {
        world.reach_store(self.server)?;
        let latest = world.wall_time() + 10 * LEASE;
        world
            .processes
            .iter_mut()
            .filter(|it| it.lease_ends > latest)
            .for_each(|it| it.lease_ends = 0);
        world.processes[self.server].lease_ends = world.wall_time() + LEASE;
        let Some(alive) = self.read_leases(world) else { return Ok(false) };
        let someone_lapsed = !std::mem::replace(&mut self.alive, alive).is_subset(&self.alive);
        if someone_lapsed {
            world.note(Sight::LeaseLapsed);
        }
        Ok(someone_lapsed)
    }

    /// Hints are lost even once it is calm, since nothing may depend on them.
    pub fn hint(&self, others: &[ServerId], world: &mut World) {
        if !world.is_store_shared {
            return;
        }
        for &ServerId(other) in others {
            if world.chance(0.2) {
                world.note(Sight::HintLost);
            } else {
                let delay = world.span(1..300);
                world.agenda.after(delay, Event::Server(other as usize, ServerEvent::Hint));
            }
        }
    }

    pub fn heartbeat(&self, world: &mut World) {
        let is_answering = world.follow_store_clock(self.server).is_ok();
        let process = &mut world.processes[self.server];
        if !std::mem::replace(&mut process.is_store_answering, is_answering) || !is_answering {
            world.clock(self.server).note_outage();
        }
    }

    fn read_leases(&self, world: &mut World) -> Option<BTreeSet<ServerId>> {
        world.reach_store(self.server).ok()?;
        let is_too_soon = world.clock(self.server).had_outage_within(LEASE);
        let is_alive = |server: &usize| world.processes[*server].lease_ends > world.wall_time();
        (!is_too_soon).then(|| (0..world.processes.len()).filter(is_alive).map(id_of).collect())
    }
}
