//! Pretend WebSockets. Like real ones they keep their order, but may be slow, cut or half open.

use std::collections::VecDeque;

use alkkagi_online::client::SocketEvent;
use alkkagi_online::protocol::{Millis, ToClient};

use crate::agenda::{Event, PhoneEvent, ServerEvent};
use crate::tally::Sight;
use crate::world::World;

pub enum Upward {
    Open,
    Text(String),
    Close,
}

pub struct Wire {
    phone: usize,
    /// `None` if no server was up.
    server: Option<usize>,
    pub up: Lane<Upward>,
    pub down: Lane<SocketEvent>,
}

pub struct Lane<T> {
    pub frames: VecDeque<T>,
    last_arrival: Millis,
    /// What is sent from now on vanishes.
    pub is_dead: bool,
}

impl<T> Lane<T> {
    fn new() -> Self {
        Self { frames: VecDeque::new(), last_arrival: 0, is_dead: false }
    }

    /// Returns when it arrives.
    fn carry(&mut self, frame: T, earliest: Millis) -> Option<Millis> {
        (!self.is_dead).then(|| {
            self.frames.push_back(frame);
            self.last_arrival = self.last_arrival.max(earliest);
            self.last_arrival
        })
    }
}

impl World {
    /// To any server, as through a load balancer. Returns the wire.
    pub fn connect(&mut self, phone: usize) -> usize {
        let (wire, server) = (self.wires.len(), self.any_live_server());
        self.trace(format_args!("phone {phone} opens wire {wire} to server {server:?}"));
        self.wires.push(Wire { phone, server, up: Lane::new(), down: Lane::new() });
        match server {
            Some(_) => self.send_up(wire, Upward::Open),
            None => self.send_down(wire, SocketEvent::Closed),
        }
        wire
    }

    pub fn send_up(&mut self, wire: usize, frame: Upward) {
        let earliest = self.arrival();
        let Wire { server, up, .. } = &mut self.wires[wire];
        if let (Some(server), Some(time)) = (*server, up.carry(frame, earliest)) {
            self.agenda.at(time, Event::Server(server, ServerEvent::Frame(wire)));
        }
    }

    pub fn send_down(&mut self, wire: usize, event: SocketEvent) {
        let earliest = self.arrival();
        let Wire { phone, down, .. } = &mut self.wires[wire];
        if let Some(time) = down.carry(event, earliest) {
            self.agenda.at(time, Event::Phone(*phone, PhoneEvent::Frame(wire)));
        }
    }

    pub fn tell(&mut self, wire: usize, message: &ToClient) {
        let text = SocketEvent::Text(message.to_json());
        if matches!(message, ToClient::Room(_)) && self.accident(0.03, Sight::MessageRepeated) {
            self.send_down(wire, text.clone());
        }
        self.send_down(wire, text);
    }

    /// Whatever was on its way is lost, and both ends learn of it.
    pub fn cut(&mut self, wire: usize) {
        self.note(Sight::WireCut);
        self.wires[wire].up.frames.clear();
        self.wires[wire].down.frames.clear();
        self.send_up(wire, Upward::Close);
        self.send_down(wire, SocketEvent::Closed);
        (self.wires[wire].up.is_dead, self.wires[wire].down.is_dead) = (true, true);
    }

    /// One way or both, and neither end learns of it.
    pub fn half_open(&mut self, wire: usize) {
        self.note(Sight::WireHalfOpen);
        let (up, down) = self.pick([(true, true), (true, false), (false, true)]).unwrap();
        self.wires[wire].up.is_dead |= up;
        self.wires[wire].down.is_dead |= down;
    }

    fn arrival(&mut self) -> Millis {
        if self.accident(0.01, Sight::FrameDelayed) {
            self.trouble_for(500..14_000)
        } else {
            self.now() + self.span(5..150)
        }
    }
}
