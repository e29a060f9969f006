//! Computer players' thinking, kept off the threads that serve sockets.

use std::sync::atomic::{AtomicUsize, Ordering};

use alkkagi_online::room::ComputerTurn;
use alkkagi_rules::bot::{self, Level};
use alkkagi_rules::game::Setup;
use alkkagi_rules::physics::Flick;
use tokio::sync::Semaphore;
use tokio::task;

use crate::metrics::Metrics;

/// The threads on which Masters think. The other levels take under a millisecond, and need none.
pub struct Masters {
    threads: Semaphore,
    thread_count: usize,
    /// How many are thinking, or waiting to.
    busy: AtomicUsize,
}

impl Masters {
    pub fn new(thread_count: usize) -> Self {
        Self { threads: Semaphore::new(thread_count), thread_count, busy: 0.into() }
    }
}

/// The more Masters there are for each thread, the less each searches. So the wait for a thread is
/// about as long as one whole search, however many there are.
pub async fn think(
    masters: &Masters,
    metrics: &Metrics,
    setup: Setup,
    turn: ComputerTurn,
) -> Option<Flick> {
    let level = turn.level;
    let choose =
        |haste| task::spawn_blocking(move || turn.choose(setup, haste, &mut bot::dice(turn.due)));
    if level != Level::Master {
        return choose(1).await.ok()?;
    }
    let Masters { threads, thread_count, busy } = masters;
    let on_arrival = busy.fetch_add(1, Ordering::Relaxed) + 1;
    let _thread = threads.acquire().await;
    let haste = busy.load(Ordering::Relaxed).max(on_arrival).div_ceil(*thread_count);
    metrics.hurried_masters.inc_by((haste > 1).into());
    let flick = choose(haste).await;
    busy.fetch_sub(1, Ordering::Relaxed);
    flick.ok()?
}
