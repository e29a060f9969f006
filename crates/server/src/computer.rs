//! A computer player's turn in a room.

use std::sync::Arc;
use std::time::Duration;

use alkkagi_online::protocol::{Millis, ToClient};
use alkkagi_online::room::{ComputerTurn, Request};
use tokio::time;

use crate::Server;
use crate::mailbox::{RoomMailbox, Summary};
use crate::thinking::think;

/// How long a computer's arrow shows before its flick.
const AIMING: Millis = 800;

/// Thinks, shows the aim and flicks for a computer. Every server with the room open does this, with
/// the same dice, and the compare-and-swap lets only one of them play the flick.
pub async fn take_turn(server: Arc<Server>, room: RoomMailbox, turn: ComputerTurn) {
    let Some(Summary { setup, .. }) = room.summary().await else { return };
    let Some(flick) = think(&server.masters, &server.metrics, setup, turn.clone()).await else {
        return;
    };
    time::sleep(Duration::from_millis(turn.due.saturating_sub(server.store.clock.now() + AIMING)))
        .await;
    if !turn.is_secret() {
        room.pass_on(None, ToClient::Aim { seat: turn.seat, turn: turn.turn, flick: Some(flick) });
    }
    time::sleep(Duration::from_millis(AIMING)).await;
    _ = room.ask(Request::Computer(turn.into(), flick)).await;
}
