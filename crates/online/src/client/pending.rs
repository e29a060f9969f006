//! The messages on this socket that the server may yet refuse, so that an `error` can be traced
//! to its cause.

use std::collections::VecDeque;

use crate::protocol::ToServer;

/// Far more than a player sends between two pings. Beyond it, the oldest message is forgotten.
const MOST_KEPT: usize = 64;

#[derive(Default)]
pub struct Pending {
    /// What the player has asked for, by id, oldest first.
    requests: VecDeque<(u64, ToServer)>,
    /// The ids of the pings that have had no pong.
    pings: VecDeque<u64>,
}

impl Pending {
    pub(crate) fn add_request(&mut self, id: u64, message: ToServer) {
        if self.requests.len() == MOST_KEPT {
            self.requests.pop_front();
        }
        self.requests.push_back((id, message));
    }

    pub(crate) fn add_ping(&mut self, id: u64) {
        self.pings.push_back(id);
    }

    /// A server answers in order, so it has accepted whatever came before the ping and had no error.
    pub(crate) fn handle_pong(&mut self) {
        if let Some(ping) = self.pings.pop_front() {
            self.requests.retain(|(id, _)| *id > ping);
        }
    }

    /// The request that the error with this `id` is about.
    pub(crate) fn take_refused(&mut self, id: u64) -> Option<ToServer> {
        self.pings.retain(|ping| *ping != id);
        let index = self.requests.iter().position(|(sent, _)| *sent == id)?;
        self.requests.remove(index).map(|(_, message)| message)
    }

    /// A flick's refusal is no news once its turn has gone by, or a later flick has been made.
    pub(crate) fn forget_flicks(&mut self) {
        self.requests.retain(|(_, message)| !matches!(message, ToServer::Flick { .. }));
    }
}
