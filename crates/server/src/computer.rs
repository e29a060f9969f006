//! Computer players' thinking, kept off the threads that serve sockets.

use std::sync::Arc;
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

/// A Master that has waited this long for a thread plays the turn as Hard, so that it never times out.
const LONGEST_WAIT_FOR_THREAD: Duration = Duration::from_secs(8);

/// How long a computer's arrow shows before its flick.
const AIMING: Millis = 800;

/// Thinks, shows the aim and flicks for a computer. Every server with the room open does this, with
/// the same dice, and the compare-and-swap lets only one of them play the flick.
pub async fn take_turn(server: Arc<Server>, room: RoomMailbox, turn: ComputerTurn) {
    let Some(Summary { setup, .. }) = room.summary().await else { return };
    let Some(flick) = think(&server.threads, setup, turn.clone()).await else { return };
    time::sleep(Duration::from_millis(turn.due.saturating_sub(server.store.clock.now() + AIMING)))
        .await;
    if !turn.is_secret() {
        room.pass_on(None, ToClient::Aim { seat: turn.seat, turn: turn.turn, flick: Some(flick) });
    }
    time::sleep(Duration::from_millis(AIMING)).await;
    _ = room.ask(Request::Computer(turn.into(), flick)).await;
}

/// Master needs one of `threads`. The other levels take under a millisecond.
async fn think(threads: &Semaphore, setup: Setup, turn: ComputerTurn) -> Option<Flick> {
    let (level, _thread) = match turn.level {
        Level::Master => match time::timeout(LONGEST_WAIT_FOR_THREAD, threads.acquire()).await {
            Ok(thread) => (Level::Master, thread.ok()),
            Err(_) => (Level::Hard, None),
        },
        level => (level, None),
    };
    let mut dice = bot::dice(turn.due);
    task::spawn_blocking(move || ComputerTurn { level, ..turn }.choose(setup, &mut dice))
        .await
        .ok()?
}
