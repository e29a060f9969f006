//! Computer players' thinking, kept off the threads that serve sockets.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use alkkagi_online::protocol::{Millis, ToClient};
use alkkagi_online::room::{ComputerTurn, Request};
use alkkagi_rules::bot::{self, Level};
use alkkagi_rules::game::Setup;
use alkkagi_rules::physics::Flick;
use tokio::sync::Semaphore;
use tokio::{task, time};

use crate::Server;
use crate::mailbox::{RoomMailbox, Summary};

/// How long a computer's arrow shows before its flick.
const AIMING: Millis = 800;

/// Thinks, shows the aim and flicks for a computer. Every server with the room open does this, with
/// the same dice, and the compare-and-swap lets only one of them play the flick.
pub async fn take_turn(server: Arc<Server>, room: RoomMailbox, turn: ComputerTurn) {
    let Some(Summary { setup, .. }) = room.summary().await else { return };
    let Some(flick) = think(&server, setup, turn.clone()).await else { return };
    time::sleep(Duration::from_millis(turn.due.saturating_sub(server.store.clock.now() + AIMING)))
        .await;
    if !turn.is_secret() {
        room.pass_on(None, ToClient::Aim { seat: turn.seat, turn: turn.turn, flick: Some(flick) });
    }
    time::sleep(Duration::from_millis(AIMING)).await;
    _ = room.ask(Request::Computer(turn.into(), flick)).await;
}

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
async fn think(server: &Server, setup: Setup, turn: ComputerTurn) -> Option<Flick> {
    let level = turn.level;
    let choose =
        |haste| task::spawn_blocking(move || turn.choose(setup, haste, &mut bot::dice(turn.due)));
    if level != Level::Master {
        return choose(1).await.ok()?;
    }
    let Masters { threads, thread_count, busy } = &server.masters;
    let on_arrival = busy.fetch_add(1, Ordering::Relaxed) + 1;
    let _thread = threads.acquire().await;
    let haste = busy.load(Ordering::Relaxed).max(on_arrival).div_ceil(*thread_count);
    server.metrics.hurried_masters.inc_by((haste > 1).into());
    let flick = choose(haste).await;
    busy.fetch_sub(1, Ordering::Relaxed);
    flick.ok()?
}
