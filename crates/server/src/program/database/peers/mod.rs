//! The other servers on a PostgreSQL database: which are alive, and what they have changed.
//!
//! Their `notes` may be lost, so a poll finds the changes whose hints went missing.

mod notes;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use alkkagi_online::protocol::{Millis, RoomCode, ToClient};
use alkkagi_online::room::ServerId;
use async_trait::async_trait;
use sqlx::Row;
use tokio::time;

use super::Database;
use super::connection::Connection;
use super::postgres::{self, NOW};
use crate::Server;
use crate::clock::Clock;
use crate::lock::lock;
use crate::store::OtherServers;
use notes::{Note, Notes};

pub struct Peers {
    notes: Notes,
    url: String,
    id: ServerId,
    connection: Connection,
    clock: Clock,
    lease: Duration,
    /// The servers that are not known to be dead.
    alive: Mutex<HashSet<ServerId>>,
}

impl Peers {
    pub async fn join(
        url: &str,
        id: ServerId,
        lease: Duration,
        clock: Clock,
    ) -> sqlx::Result<Self> {
        let (notes, connection) = (Notes::new(url), postgres::new_connection(url));
        let peers =
            Self { notes, url: url.into(), id, connection, clock, lease, alive: Mutex::default() };
        peers.renew().await?;
        Ok(peers)
    }

    /// How many others are not known to be dead.
    pub fn count(&self) -> u32 {
        lock(&self.alive).len().saturating_sub(1) as u32
    }

    /// Ends our lease, so that the other servers need not wait for it to lapse.
    pub async fn leave(&self) {
        _ = self
            .connection
            .fetch(|| sqlx::query("DELETE FROM servers WHERE id = $1").bind(self.id.0))
            .await;
    }

    /// `None` if the database does not answer, or just after an outage, which may have kept the
    /// others from renewing too.
    async fn read_leases(&self) -> Option<HashSet<ServerId>> {
        let sql = format!("SELECT id FROM servers WHERE lease_ends > {NOW}");
        let rows = self.connection.fetch(|| sqlx::query(&sql)).await.ok()?;
        let is_too_soon = self.clock.read().had_outage_within(self.lease.as_millis() as Millis);
        (!is_too_soon).then(|| rows.iter().map(|row| ServerId(row.get(0))).collect())
    }

    /// Renews our lease, and deletes leases that ended long ago or end far ahead. The latter date
    /// from before the clock was set back, and would outlive their servers.
    async fn renew(&self) -> sqlx::Result<()> {
        let sql = format!(
            "WITH gone AS (DELETE FROM servers WHERE id <> $1 AND lease_ends - {NOW} NOT BETWEEN -3600000 AND 10 * $2)
             INSERT INTO servers VALUES ($1, {NOW} + $2) ON CONFLICT (id) DO UPDATE SET lease_ends = excluded.lease_ends"
        );
        let query = || sqlx::query(&sql).bind(self.id.0).bind(self.lease.as_millis() as i64);
        self.connection.fetch(query).await.map(drop)
    }

    async fn poll(&self, server: &Server) -> sqlx::Result<()> {
        const BEHIND: &str = "SELECT code FROM json_each_text($1::json) AS held (code, seq)
            WHERE coalesce((SELECT seq FROM rooms WHERE code = held.code) > held.seq::bigint, true)";

        self.renew().await?;
        if let Some(alive) = self.read_leases().await
            && !std::mem::replace(&mut *lock(&self.alive), alive.clone()).is_subset(&alive)
        {
            server.rooms.wake_all();
        }
        let held = serde_json::to_string(&server.rooms.seqs()).expect("they are plain data");
        for row in self.connection.fetch(|| sqlx::query(BEHIND).bind(held.as_str())).await? {
            let code = row.get::<&str, _>(0).parse().ok();
            if let Some(room) = code.and_then(|code| server.rooms.find(&code)) {
                room.read_again();
            }
        }
        Ok(())
    }
}

#[async_trait]
impl OtherServers for Peers {
    /// Those of `servers` whose lease has run out. One that we have not heard of may only be new, so
    /// the database is asked. If we cannot tell, it counts as alive until a later poll can.
    async fn lapsed(&self, mut servers: Vec<ServerId>) -> Vec<ServerId> {
        servers.retain(|server| !lock(&self.alive).contains(server));
        if !servers.is_empty() {
            let alive =
                self.read_leases().await.unwrap_or_else(|| servers.iter().copied().collect());
            servers.retain(|server| !alive.contains(server));
            lock(&self.alive).extend(alive);
        }
        servers
    }

    fn tell(
        &self,
        server: ServerId,
        code: &RoomCode,
        bout: Option<usize>,
        message: Option<&ToClient>,
    ) {
        self.notes.tell(server, Note { code: code.clone(), message: message.cloned(), bout });
    }
}

/// Renews our lease, polls and listens. Where there are peers, it never returns.
pub async fn run(server: Arc<Server>, database: Arc<Database>) {
    let Some(peers) = &database.peers else { return };
    let polling = async {
        loop {
            time::sleep(peers.lease / 3).await;
            _ = peers
                .poll(&server)
                .await
                .inspect_err(|error| tracing::error!(%error, "the lease could not be renewed"));
        }
    };
    tokio::join!(polling, peers.connection.keep_alive(), notes::listen(&server, &peers.url));
}
