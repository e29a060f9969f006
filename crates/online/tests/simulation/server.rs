//! One run of a pretend server: a real [`Session`] for each of its wires, and its start and end.

use std::collections::BTreeMap;

use alkkagi_online::client::SocketEvent;
use alkkagi_online::protocol::{MessageId, Refusal, ToClient};
use alkkagi_online::queue::{Queue, ROUND_EVERY};
use alkkagi_online::room::{Request, Socket};
use alkkagi_online::session::{Frame, Limits, Session};
use alkkagi_test_support::finish;

use crate::agenda::{Event, ServerEvent};
use crate::matchmaker::Matchmaker;
use crate::network::Upward;
use crate::peers::{LEASE, id_of};
use crate::process::Process;
use crate::room_task::{Item, RoomTask};
use crate::socket_task::SocketTask;
use crate::world::{Fault, Plan, World};

pub struct Server {
    number: usize,
    /// By wire. There is only one room, so a session needs nothing to reach it by.
    sessions: BTreeMap<usize, Session<()>>,
    room: RoomTask,
    queue: Queue,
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
        let queue = Queue::new(id_of(number), 100);
        Self { number, sessions: BTreeMap::new(), room: RoomTask::new(number), queue }
    }

    pub fn handle(&mut self, event: ServerEvent, world: &mut World) {
        match event {
            ServerEvent::Frame(wire) => self.read(wire, world),
            ServerEvent::Silence(wire) => self.check_silence(wire, world),
            ServerEvent::Wake => self.room.wake(world),
            ServerEvent::Hint => _ = self.room.ask(Request::ReadAgain, world),
            ServerEvent::Computer(turn, flick) => {
                _ = self.room.ask(Request::Computer(turn, flick), world)
            }
            ServerEvent::Poll => self.room.poll(world),
            ServerEvent::Sweep => self.room.sweep(world),
            ServerEvent::Round => self.pair_strangers(world),
        }
        self.room.make_up_for_outage(world);
        self.deliver(world);
        if self.sessions.is_empty() {
            self.room.close_if_served_elsewhere();
        }
        if world.processes[self.number].is_dead {
            self.die(world);
        }
    }

    pub fn has_room_open(&self) -> bool {
        self.room.as_held().is_some()
    }

    /// As on SIGTERM.
    pub fn stop(&mut self, world: &mut World) {
        self.sessions.keys().for_each(|wire| self.room.outbox(*wire).close(Refusal::Restarting));
        self.deliver(world);
        world.processes[self.number].lease_ends = 0;
        self.die(world);
    }

    /// The system closes a dead program's sockets, unless the machine has died with it.
    pub fn die(&mut self, world: &mut World) {
        world.trace(format_args!("server {} is dead", self.number));
        world.processes[self.number].is_dead = true;
        if world.chance(0.6) {
            self.sessions.keys().for_each(|wire| world.send_down(*wire, SocketEvent::Closed));
        }
        let restart = world.trouble_for(100..20_000);
        world.agenda.at(restart, Event::Boot);
    }

    fn read(&mut self, wire: usize, world: &mut World) {
        let now = world.clock(self.number).running_time();
        match (world.wires[wire].up.frames.pop_front(), self.sessions.get_mut(&wire)) {
            (Some(Upward::Open), _) => {
                self.sessions.insert(wire, Session::new(Limits::default(), now));
                world.send_down(wire, SocketEvent::Opened);
                self.check_silence(wire, world);
            }
            (Some(Upward::Text(text)), Some(session)) => {
                if !text.contains("ping") {
                    world.trace(format_args!("wire {wire} brings {text}"));
                }
                let task =
                    &mut SocketTask { wire, room: &mut self.room, queue: &self.queue, world, now };
                let pause = finish(session.hear(Frame::Text(&text), task));
                assert_eq!(pause, 0, "an honest client was taken for a flood");
            }
            (Some(Upward::Close), _) => self.end_session(wire, world),
            (Some(Upward::Text(_)), None) | (None, _) => {}
        }
    }

    fn check_silence(&mut self, wire: usize, world: &mut World) {
        let now = world.clock(self.number).running_time();
        let Some(session) = self.sessions.get_mut(&wire) else { return };
        finish(session.wake(&mut SocketTask {
            wire,
            room: &mut self.room,
            queue: &self.queue,
            world,
            now,
        }));
        // A frame may bring the deadline forward, but never to sooner than `away_after` from now.
        let wait = session.deadline().saturating_sub(now).min(Limits::default().away_after);
        world.agenda.after(wait, Event::Server(self.number, ServerEvent::Silence(wire)));
    }

    /// The sessions that wait look at the queue as often as it has a round.
    fn pair_strangers(&mut self, world: &mut World) {
        world.agenda.after(ROUND_EVERY, Event::Server(self.number, ServerEvent::Round));
        _ = finish(self.queue.round(&mut Matchmaker::new(&mut self.room.peers, world)));
        let (now, room, queue) =
            (world.clock(self.number).running_time(), &mut self.room, &self.queue);
        for (&wire, session) in &mut self.sessions {
            finish(session.wake(&mut SocketTask { wire, room, queue, world, now }));
        }
    }

    fn end_session(&mut self, wire: usize, world: &mut World) {
        let now = world.clock(self.number).running_time();
        if let Some(session) = self.sessions.remove(&wire) {
            finish(session.end(&mut SocketTask {
                wire,
                room: &mut self.room,
                queue: &self.queue,
                world,
                now,
            }));
        }
    }

    fn deliver(&mut self, world: &mut World) {
        while !self.room.post.borrow().is_empty() {
            for (wire, item) in self.room.post.take() {
                match item {
                    _ if world.processes[self.number].is_dead => return,
                    _ if !self.sessions.contains_key(&wire) => {}
                    Item::Message(mut message) => {
                        if let ToClient::Error { id, .. } = &mut message
                            && world.fault == Some(Fault::ShiftsIds)
                        {
                            *id = id.take().map(next_id);
                        }
                        world.tell(wire, &message)
                    }
                    Item::Close(reason) => {
                        world.tell(wire, &reason.into());
                        world.send_down(wire, SocketEvent::Closed);
                        self.end_session(wire, world);
                    }
                }
            }
        }
    }
}

fn next_id(id: MessageId) -> MessageId {
    (serde_json::json!(id).as_u64().unwrap() + 1).into()
}
