//! A database that servers share. Every write is one statement that commits itself and waits for
//! no lock, so neither a frozen server nor a held row can hold up other rooms.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use alkkagi_online::protocol::Millis;
use alkkagi_online::room::ServerClock;
use sqlx::{Executor, Row};
use tokio::time::{Instant, sleep};

use super::connection::{self, Connection, HEARTBEAT, with_timeout};
use super::dialect::Dialect;
use super::migrations;
use crate::Error;
use crate::clock::Clock;
use crate::store::{Change, Outcome};

/// The time limits free what a vanished server held. The other settings have each statement planned
/// once, and with an index even if the table was nearly empty then.
const SETTINGS: &str = "
    SET lock_timeout = '1s'; SET statement_timeout = '3s';
    SET idle_in_transaction_session_timeout = '3s';
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 5;
    SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off";
/// A longer wait for locks, since another server may be migrating too.
const WHILE_MIGRATING: &str =
    "SET lock_timeout = '30s'; SET idle_in_transaction_session_timeout = '3s'";

/// The database's clock, which all its servers go by.
pub const NOW: &str = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";

pub const DIALECT: Dialect = Dialect {
    claim_due: "UPDATE rooms SET due = $1 WHERE code = ANY(ARRAY(
    SELECT code FROM rooms WHERE due <= $2 LIMIT 2000 FOR UPDATE SKIP LOCKED)) RETURNING code",
    each: "json_array_elements_text($1::json)",
    queued:
        "SELECT coalesce(json_agg(json_build_array(id, server, since, rating, room)), '[]')::text
    FROM profiles WHERE server IS NOT NULL",
};

pub struct Postgres {
    pub writes: Connection,
    pub reads: Connection,
    pub clock: Clock,
    is_answering: AtomicBool,
}

pub fn new_connection(url: &str) -> Connection {
    Connection::new(url, SETTINGS, None)
}

impl Postgres {
    pub async fn open(url: &str) -> Result<Self, Error> {
        let mut connection = with_timeout(connection::connect(url, WHILE_MIGRATING)).await?;
        migrations::bring_up_to_date(&mut connection, &DIALECT).await?;
        connection.execute(SETTINGS).await?;
        let writes = Connection::new(url, SETTINGS, Some(connection));
        let clock = Clock::starting_at(read_time(&writes).await?);
        Ok(Self { writes, reads: new_connection(url), clock, is_answering: true.into() })
    }

    pub async fn swap_all(&self, changes: &[Change], due: i64) -> sqlx::Result<Vec<Outcome>> {
        let json = serde_json::to_string(changes).expect("a change is plain data");
        let query = || {
            let query = sqlx::query(include_str!("swap.sql")).bind(json.as_str());
            query.bind(due).bind(self.clock.now() as i64).bind(2 * ServerClock::TOLERANCE as i64)
        };
        let rows = self.writes.fetch(query).await?;
        if rows.is_empty() {
            self.follow_clock().await?;
        }
        let outcomes: HashMap<&str, &str> =
            rows.iter().map(|row| (row.get(0), row.get(1))).collect();
        let outcome = |change: &Change| match outcomes.get(change.code.as_str()) {
            Some(&"locked") => Outcome::Locked,
            other => Outcome::swapped_if(other == Some(&"swapped")),
        };
        Ok(changes.iter().map(outcome).collect())
    }

    pub fn is_answering(&self) -> bool {
        self.is_answering.load(Ordering::Relaxed)
    }

    /// Never returns. An outage lasts from a heartbeat that fails until one that works.
    pub async fn keep_alive(&self) {
        let heartbeats = async {
            loop {
                sleep(HEARTBEAT).await;
                let heartbeat = self.follow_clock().await;
                if !self.is_answering.swap(heartbeat.is_ok(), Ordering::Relaxed)
                    || heartbeat.is_err()
                {
                    self.clock.read().note_outage();
                }
                _ = heartbeat
                    .inspect_err(|error| tracing::error!(%error, "the database is out of reach"));
            }
        };
        tokio::join!(heartbeats, self.reads.keep_alive());
    }

    async fn follow_clock(&self) -> sqlx::Result<()> {
        let asked_at = Instant::now();
        let time = read_time(&self.writes).await?;
        self.clock.read().follow(time, asked_at.elapsed().as_millis() as Millis);
        Ok(())
    }
}

async fn read_time(connection: &Connection) -> sqlx::Result<Millis> {
    let sql = format!("SELECT {NOW}");
    Ok(connection.fetch(|| sqlx::query(&sql)).await?[0].get::<i64, _>(0) as Millis)
}
