//! Starting a server, and the tasks that then run beside its rooms.

use std::sync::Arc;
use std::time::Duration;

use alkkagi_online::room::ServerClock;

use crate::{Error, Server, rooms};

/// How often old rooms and counts of addresses are cleared away.
pub const TIDY_EVERY: Duration = Duration::from_secs(10);

impl Server {
    /// Opens the rooms that are due, and starts the upkeep. It does not yet listen.
    pub async fn start(self) -> Result<Arc<Self>, Error> {
        let server = Arc::new(self);
        server.spawn(server.clone().watch_for_outages());
        rooms::sweep(&server).await?;
        server.spawn(server.clone().tidy());
        Ok(server)
    }

    /// Keeps the clock ticking, and wakes every room after an outage so that its turn starts afresh.
    async fn watch_for_outages(self: Arc<Self>) {
        let mut made_up_for = 0;
        loop {
            tokio::time::sleep(Duration::from_millis(ServerClock::TICK_EVERY)).await;
            let outages = self.store.clock.read().outages();
            if outages != made_up_for && self.store.backend.is_answering() {
                tracing::warn!(
                    "after a pause, a jump in the clock or an outage, turns start afresh"
                );
                made_up_for = outages;
                self.rooms.wake_all();
            }
        }
    }

    async fn tidy(self: Arc<Self>) {
        loop {
            tokio::time::sleep(TIDY_EVERY).await;
            self.addresses.forget_old_counts();
            _ = rooms::sweep(&self)
                .await
                .inspect_err(|error| tracing::error!(%error, "the sweep of old rooms failed"));
        }
    }
}
