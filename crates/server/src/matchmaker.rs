//! The task that gives this server's [`Queue`](alkkagi_online::queue::Queue) the clock and the store.

use std::sync::Arc;
use std::time::Duration;

use alkkagi_online::protocol::{Millis, Refusal, RoomCode};
use alkkagi_online::queue::{QueueServices, Queued, ROUND_EVERY, Waiter};
use alkkagi_online::room::{PlayerId, ServerId};
use futures_util::future::join_all;

use crate::{Server, rooms};

struct Matchmaker<'a>(&'a Arc<Server>);

/// Runs the queue's rounds until the server stops. The store logs its own failures, and the next
/// round tries again.
pub async fn run(server: Arc<Server>) {
    let rounds = async {
        loop {
            tokio::time::sleep(Duration::from_millis(ROUND_EVERY)).await;
            _ = server.queue.round(&mut Matchmaker(&server)).await;
            server.metrics.waiting.set(server.queue.waiting() as i64);
        }
    };
    server.stopping.run_until_cancelled(rounds).await;
}

impl QueueServices for Matchmaker<'_> {
    fn now(&self) -> Millis {
        self.0.store.clock.now()
    }

    async fn lapsed(&mut self, servers: Vec<ServerId>) -> Vec<ServerId> {
        self.0.lapsed(servers).await
    }

    async fn enter(&mut self, players: &[(PlayerId, Option<RoomCode>)]) -> Result<(), Refusal> {
        self.0.store.profiles.enter_queue(self.0.id, players).await
    }

    async fn withdraw(&mut self, players: &[PlayerId]) -> Result<(), Refusal> {
        self.0.store.profiles.leave_queue(self.0.id, players).await
    }

    async fn queued(&mut self) -> Result<Vec<Queued>, Refusal> {
        self.0.store.profiles.queued().await
    }

    async fn seat(&mut self, pairs: &[[Waiter; 2]]) -> Result<(), Refusal> {
        let seatings = pairs.iter().map(|pair| rooms::create_rated(self.0, *pair));
        join_all(seatings).await.into_iter().collect()
    }
}
