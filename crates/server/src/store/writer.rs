//! The task that commits changes. An idle server commits each at once, and a busy one gathers them.

use std::collections::HashSet;
use std::sync::Arc;

use alkkagi_online::protocol::Millis;
use prometheus_client::metrics::histogram::Histogram;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use super::backend::Backend;
use super::change::{Change, Outcome};
use crate::clock::Clock;

const LARGEST_BATCH: usize = 512;

pub struct Job {
    pub change: Change,
    /// The clock's count of outages when the change was worked out. After another outage the change
    /// is out of date.
    pub outages: u64,
    /// Dropped if the transaction fails.
    pub reply: oneshot::Sender<Outcome>,
}

pub struct Writer {
    pub backend: Arc<dyn Backend>,
    pub clock: Clock,
    /// How long after it is made a room is due to be looked at.
    pub sweep_every: Millis,
    pub commit_seconds: Histogram,
}

impl Writer {
    pub async fn run(self, mut queue: mpsc::UnboundedReceiver<Job>) {
        let mut may_commit_at = Instant::now();
        while let Some(first) = queue.recv().await {
            if Instant::now() < may_commit_at {
                sleep_until(may_commit_at).await;
            }
            let started = Instant::now();
            may_commit_at = started + self.backend.commit_gap();
            let others = std::iter::from_fn(|| queue.try_recv().ok()).take(LARGEST_BATCH - 1);
            self.commit(std::iter::once(first).chain(others).collect()).await;
            self.commit_seconds.observe(started.elapsed().as_secs_f64());
        }
    }

    async fn commit(&self, jobs: Vec<Job>) {
        let outages = self.clock.read().outages();
        let mut codes = HashSet::new();
        // Two new rooms may have drawn one code.
        let is_sound = |job: &Job| job.outages == outages && codes.insert(job.change.code.clone());
        let (jobs, outdated): (Vec<_>, Vec<_>) = jobs.into_iter().partition(is_sound);
        for job in outdated {
            _ = job.reply.send(Outcome::Outdated);
        }

        let (changes, replies): (Vec<_>, Vec<_>) =
            jobs.into_iter().map(|job| (job.change, job.reply)).unzip();
        let due = self.clock.now().saturating_add(self.sweep_every) as i64;
        match self.backend.swap_all(&changes, due).await {
            Ok(outcomes) => {
                for (reply, outcome) in replies.into_iter().zip(outcomes) {
                    _ = reply.send(outcome);
                }
            }
            Err(error) => tracing::error!(%error, "a commit failed"),
        }
    }
}
