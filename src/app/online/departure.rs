//! A short connection of its own that gives up a seat in a room, or deletes the player's profile.

use alkkagi_online::client::{Client, Goal, SocketEvent, Status};
use alkkagi_online::protocol::{Invite, Millis, Origin, Secret};

use super::socket::Socket;
use crate::platform::Platform;

pub struct Departure {
    server: Origin,
    /// The room to leave, or `None` when deleting the profile.
    pub room: Option<Invite>,
    client: Client,
    socket: Socket,
    deadline: Millis,
}

impl Departure {
    pub fn new(room: Invite, secret: Secret, now: Millis, deadline: Millis) -> Self {
        let client = Client::new(secret, Goal::Leave(room.code.clone()), now);
        Self {
            server: room.server.clone(),
            room: Some(room),
            client,
            socket: Socket::default(),
            deadline,
        }
    }

    pub fn delete_profile(server: Origin, secret: Secret, now: Millis, deadline: Millis) -> Self {
        let client = Client::new(secret, Goal::Forget, now);
        Self { server, room: None, client, socket: Socket::default(), deadline }
    }

    pub fn has_left(&self) -> bool {
        self.client.status() == Status::Done
    }

    pub fn is_over(&self, now: Millis) -> bool {
        let has_stopped = matches!(self.client.status(), Status::Stopped(_) | Status::Done);
        has_stopped || now >= self.deadline
    }

    pub fn next_timer(&self) -> Millis {
        self.client.next_tick().map_or(self.deadline, |due| due.min(self.deadline))
    }

    pub fn run_timers(&mut self, now: Millis) {
        self.client.tick(now);
    }

    pub fn on_socket_event(&mut self, socket: u32, event: SocketEvent, now: Millis) {
        if self.socket.is(socket) {
            self.client.hear(event, now);
        }
    }

    pub fn flush(&mut self, platform: &mut dyn Platform) {
        self.socket.flush(&mut self.client, &self.server, platform);
    }
}
