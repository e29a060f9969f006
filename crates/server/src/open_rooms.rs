//! The rooms that this server has open, by code.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use alkkagi_online::protocol::RoomCode;
use tokio::sync::mpsc;

use crate::lock::lock;
use crate::mailbox::{Mail, RoomMailbox};

#[derive(Default)]
pub struct Rooms {
    pub open: Mutex<HashMap<RoomCode, RoomMailbox>>,
    /// How many rooms were in the store at the last sweep, plus those made here since. The sweep
    /// counts no further than `--long-codes-after`.
    pub stored: AtomicUsize,
}

impl Rooms {
    pub fn find(&self, code: &RoomCode) -> Option<RoomMailbox> {
        lock(&self.open).get(code).cloned()
    }

    pub fn any_code(&self) -> Option<RoomCode> {
        lock(&self.open).keys().next().cloned()
    }

    pub fn wake_all(&self) {
        for room in lock(&self.open).values() {
            room.wake();
        }
    }

    pub fn seqs(&self) -> HashMap<RoomCode, u64> {
        lock(&self.open).iter().map(|(code, room)| (code.clone(), room.seq())).collect()
    }

    /// Lets a room's task close the room on this server. Returns false if the room has mail
    /// waiting, or anyone else holds its mailbox.
    pub fn close(&self, mailbox: &RoomMailbox, inbox: &mpsc::UnboundedReceiver<Mail>) -> bool {
        let mut open = lock(&self.open);
        let is_only_ours_and_the_tasks = mailbox.copies() == 2;
        is_only_ours_and_the_tasks && inbox.is_empty() && open.remove(&mailbox.code).is_some()
    }

    pub fn remove(&self, code: &RoomCode) {
        lock(&self.open).remove(code);
    }

    pub fn count(&self) -> usize {
        self.stored.load(Ordering::Relaxed)
    }
}
