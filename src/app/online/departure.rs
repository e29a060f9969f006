//! Giving up a seat in a room that is no longer on the screen, or one's profile.

use super::line::Line;
use crate::client::{Client, SocketEvent, Status};
use crate::platform::Platform;
use crate::protocol::{Invite, Millis, Origin, Secret};

pub struct Departure {
    server: Origin,
    /// `None` if it is the profile that is given up.
    pub room: Option<Invite>,
    client: Client,
    line: Line,
    deadline: Millis,
}

impl Departure {
    pub fn new(room: Invite, secret: Secret, now: Millis, deadline: Millis) -> Self {
        let client = Client::leaving(secret, room.code.clone(), now);
        Self {
            server: room.server.clone(),
            room: Some(room),
            client,
            line: Line::default(),
            deadline,
        }
    }

    pub fn for_good(server: Origin, secret: Secret, now: Millis, deadline: Millis) -> Self {
        let client = Client::forgetting(secret, now);
        Self { server, room: None, client, line: Line::default(), deadline }
    }

    pub fn has_left(&self) -> bool {
        self.client.has_left() || self.client.is_forgotten()
    }

    pub fn is_over(&self, now: Millis) -> bool {
        let has_stopped = matches!(self.client.status(), Status::Stopped(_));
        has_stopped || now >= self.deadline
    }

    pub fn next_timer(&self) -> Millis {
        self.client.next_tick().map_or(self.deadline, |due| due.min(self.deadline))
    }

    pub fn run_timers(&mut self, now: Millis) {
        self.client.tick(now);
    }

    pub fn hear(&mut self, socket: u32, event: SocketEvent, now: Millis) {
        if self.line.is(socket) {
            self.client.hear(event, now);
        }
    }

    pub fn flush(&mut self, platform: &mut dyn Platform) {
        self.line.carry_out(&mut self.client, &self.server, platform);
    }
}
