//! One run of a pretend server: its start, its timers, and its end.

use alkkagi_online::client::SocketEvent;
use alkkagi_online::protocol::Refusal;
use alkkagi_online::queue::ROUND_EVERY;
use alkkagi_online::room::Request;
use alkkagi_online::session::Limits;
use alkkagi_test_support::server::{self, Surroundings};
use serde_json::Value;

use crate::agenda::{Event, ServerEvent};
use crate::ledger::any_view;
use crate::machine::{Machine, Memory};
use crate::network::Upward;
use crate::peers::{LEASE, Peers, id_of};
use crate::process::Process;
use crate::world::{Fault, Plan, World};

pub struct Server {
    number: usize,
    /// Its sockets are the world's wires.
    program: server::Server,
    memory: Memory,
}

impl Server {
    pub fn boot(world: &mut World) -> Self {
        let number = world.processes.len();
        world.processes.push(Process::new(world.now(), world.wall_time(), LEASE));
        if world.is_store_shared {
            world.agenda.after(0, Event::Server(number, ServerEvent::Poll));
        }
        if world.plan == Plan::QuickMatch {
            world.agenda.after(0, Event::Server(number, ServerEvent::Round));
        }
        let memory = Memory { peers: Peers::new(number), wakes_at: 0, outages: None };
        Self { number, program: server::Server::new(id_of(number)), memory }
    }

    pub fn handle(&mut self, event: ServerEvent, world: &mut World) {
        let (number, code) = (self.number, &world.invite.code.clone());
        let (program, machine) = &mut self.running_in(world);
        match event {
            ServerEvent::Frame(wire) => read(program, wire, machine),
            ServerEvent::Silence(wire) => check_silence(program, wire, machine),
            ServerEvent::Wake if machine.world.now() < machine.memory.wakes_at => {}
            ServerEvent::Wake => program.catch_up(code, machine),
            ServerEvent::Hint => program.ask(code, Request::ReadAgain, machine),
            ServerEvent::Computer(turn, flick) => {
                program.ask(code, Request::Computer(turn, flick), machine)
            }
            ServerEvent::Poll => poll(program, machine),
            ServerEvent::Sweep => {
                _ = program.open(code, machine).map(|()| program.catch_up(code, machine))
            }
            ServerEvent::Round => {
                machine.world.agenda.after(ROUND_EVERY, Event::Server(number, ServerEvent::Round));
                program.run_queue(machine);
            }
        }
        let had_outage = Some(machine.world.clock(number).outages()) != machine.memory.outages;
        let is_store_back = machine.world.processes[number].is_store_answering;
        if had_outage && is_store_back && !machine.has(Fault::NeverRetries) {
            program.catch_up(code, machine);
        }
        program.deliver(machine);
        if machine.has_crashed() {
            self.die(world);
        }
    }

    pub fn has_room_open(&self, world: &World) -> bool {
        self.program.room(&world.invite.code).is_some()
    }

    /// As on SIGTERM.
    pub fn stop(&mut self, world: &mut World) {
        let (program, machine) = &mut self.running_in(world);
        program.close_sockets(Refusal::Restarting, machine);
        world.processes[self.number].lease_ends = 0;
        self.die(world);
    }

    /// The system closes a dead program's sockets, unless the machine has died with it.
    pub fn die(&mut self, world: &mut World) {
        world.trace(format_args!("server {} is dead", self.number));
        world.processes[self.number].is_dead = true;
        if world.chance(0.6) {
            for wire in self.program.sockets() {
                world.send_down(wire, SocketEvent::Closed);
            }
        }
        let restart = world.trouble_for(100..20_000);
        world.agenda.at(restart, Event::Boot);
    }

    fn running_in<'a>(&'a mut self, world: &'a mut World) -> (&'a mut server::Server, Machine<'a>) {
        let Self { number, program, memory } = self;
        (program, Machine { number: *number, memory, world, hides_store_errors: false })
    }
}

fn read(program: &mut server::Server, wire: usize, machine: &mut Machine) {
    match machine.world.wires[wire].up.frames.pop_front() {
        Some(Upward::Open) => {
            program.accept(wire, machine);
            machine.world.send_down(wire, SocketEvent::Opened);
            check_silence(program, wire, machine);
        }
        Some(Upward::Text(mut text)) => {
            if !text.contains("ping") {
                machine.world.trace(format_args!("wire {wire} brings {text}"));
            }
            let invite = &machine.world.invite;
            if machine.has(Fault::IgnoresTurnNumbers)
                && text.contains(r#""type":"flick""#)
                && let Some(view) =
                    program.room(&invite.code).and_then(|it| any_view(it, invite, 0))
            {
                let mut flick: Value = serde_json::from_str(&text).unwrap();
                (flick["game"], flick["turn"]) = (view.game.into(), view.turn.into());
                text = flick.to_string();
            }
            machine.hides_store_errors =
                machine.has(Fault::HidesFailedLeaves) && text.contains("leave");
            program.receive(wire, &text, machine);
        }
        Some(Upward::Close) => program.disconnect(wire, machine),
        None => {}
    }
}

fn check_silence(program: &mut server::Server, wire: usize, machine: &mut Machine) {
    let Some(deadline) = program.wake(wire, machine) else { return };
    // A frame may bring the deadline forward, but never to sooner than `away_after` from now.
    let wait = deadline.saturating_sub(machine.running_time()).min(Limits::default().away_after);
    machine.world.agenda.after(wait, Event::Server(machine.number, ServerEvent::Silence(wire)));
}

/// Renews the lease, and finds the changes whose hints went missing.
fn poll(program: &mut server::Server, machine: &mut Machine) {
    let Machine { number, memory: Memory { peers, .. }, world, .. } = machine;
    let code = &world.invite.code.clone();
    world.agenda.after(LEASE / 3, Event::Server(*number, ServerEvent::Poll));
    peers.heartbeat(world);
    let (Ok(someone_lapsed), Some(held)) = (peers.renew(world), program.room(code)) else { return };
    let is_behind = world.reach_store(*number).is_ok()
        && world.stored.as_ref().is_none_or(|stored| stored.seq() > held.seq());
    if is_behind && !machine.has(Fault::ReliesOnHints) {
        program.ask(code, Request::ReadAgain, machine);
    } else if someone_lapsed {
        program.catch_up(code, machine);
    }
}
