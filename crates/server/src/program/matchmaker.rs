//! The task that gives this server's [`Queue`](alkkagi_online::queue::Queue) the clock and the store.

use std::sync::Arc;
use std::time::Duration;

use alkkagi_online::protocol::{Millis, Refusal, RoomCode};
use alkkagi_online::queue::{QueueServices, Queued, ROUND_EVERY, Waiter};
use alkkagi_online::room::{PlayerId, ServerId};
use futures_util::future::join_all;

use super::database::Database;
use crate::{Server, rooms};

struct Matchmaker {
    server: Arc<Server>,
    database: Arc<Database>,
}

/// Runs the queue's rounds, and never returns. The store logs its own failures, and the next round
/// tries again.
pub async fn run(server: Arc<Server>, database: Arc<Database>) {
    let mut matchmaker = Matchmaker { server: server.clone(), database };
    loop {
        tokio::time::sleep(Duration::from_millis(ROUND_EVERY)).await;
        _ = server.queue.round(&mut matchmaker).await;
        server.metrics.waiting.set(server.queue.waiting() as i64);
    }
}

impl QueueServices for Matchmaker {
    fn now(&self) -> Millis {
        self.server.store.clock.now()
    }

    async fn lapsed(&mut self, servers: Vec<ServerId>) -> Vec<ServerId> {
        self.server.store.lapsed(servers).await
    }

    async fn enter(&mut self, players: &[(PlayerId, Option<RoomCode>)]) -> Result<(), Refusal> {
        self.database.profiles.enter_queue(self.server.id, players).await
    }

    async fn withdraw(&mut self, players: &[PlayerId]) -> Result<(), Refusal> {
        self.database.profiles.leave_queue(self.server.id, players).await
    }

    async fn queued(&mut self) -> Result<Vec<Queued>, Refusal> {
        self.database.profiles.queued().await
    }

    async fn seat(&mut self, pairs: &[[Waiter; 2]]) -> Result<(), Refusal> {
        let seatings = pairs.iter().map(|pair| rooms::create_rated(&self.server, *pair));
        join_all(seatings).await.into_iter().collect()
    }
}
