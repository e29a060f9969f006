//! Where rooms are kept. A room is one row, changed by compare-and-swap on its `seq`.

mod backend;
mod change;
mod writer;

use std::sync::Arc;
use std::time::Duration;

use alkkagi_online::protocol::{Millis, Refusal, RoomCode};
use alkkagi_online::room::{Room, ServerId};
use prometheus_client::metrics::histogram::Histogram;
use tokio::sync::{mpsc, oneshot};
use tokio::time::sleep;

pub use backend::{Backend, Stored};
pub use change::{Change, Outcome};
#[cfg(feature = "program")]
pub use {backend::OtherServers, change::profile_text};

use crate::Error;
use crate::clock::Clock;
use writer::{Job, Writer};

/// In milliseconds, before each new try at a locked row. Another server's commit is over by the
/// first or second.
const WAITS_FOR_LOCK: [u64; 7] = [2, 5, 20, 50, 150, 300, 500];

pub struct Store {
    pub clock: Clock,
    pub backend: Arc<dyn Backend>,
    jobs: mpsc::UnboundedSender<Job>,
    /// How often each room is due to be looked at.
    sweep_every: Millis,
}

impl Store {
    pub fn new(
        backend: Arc<dyn Backend>,
        clock: Clock,
        sweep_every: Millis,
        commit_seconds: Histogram,
    ) -> Self {
        let writer =
            Writer { backend: backend.clone(), clock: clock.clone(), sweep_every, commit_seconds };
        let (jobs, queue) = mpsc::unbounded_channel();
        tokio::spawn(writer.run(queue));
        Self { clock, backend, jobs, sweep_every }
    }

    /// Compare-and-swap. Returns true once the change is durable, or false if it is out of date and
    /// must be worked out afresh.
    pub async fn swap(&self, change: Change) -> Result<bool, Refusal> {
        let outages = self.clock.read().outages();
        let mut waits = WAITS_FOR_LOCK.into_iter();
        loop {
            let (reply, answer) = oneshot::channel();
            _ = self.jobs.send(Job { change: change.clone(), outages, reply });
            match (answer.await.or(Err(Refusal::StorageFailed))?, waits.next()) {
                (Outcome::Locked, Some(wait)) => sleep(Duration::from_millis(wait)).await,
                (Outcome::Locked, None) => {
                    tracing::error!(room = %change.code, "another transaction holds a room's row");
                    return Err(Refusal::StorageFailed);
                }
                (outcome, _) => return Ok(outcome == Outcome::Swapped),
            }
        }
    }

    /// A row that cannot be read counts as none, and costs no other room anything.
    pub async fn load(&self, code: &RoomCode) -> Result<Option<Room>, Refusal> {
        Ok(if let Stored::Room(room) = self.backend.read(code).await? { Some(*room) } else { None })
    }

    /// Takes some of the rooms that are due, and postpones them so that no other server takes them.
    pub async fn claim_due(&self) -> Result<Vec<RoomCode>, Error> {
        let now = self.clock.now();
        self.backend.claim_due(now, now.saturating_add(self.sweep_every)).await
    }

    /// The `servers` that are dead. With a store of our own, any other server is an earlier run of
    /// this one.
    pub async fn lapsed(&self, servers: Vec<ServerId>) -> Vec<ServerId> {
        match self.backend.peers() {
            Some(peers) => peers.lapsed(servers).await,
            None => servers,
        }
    }
}
