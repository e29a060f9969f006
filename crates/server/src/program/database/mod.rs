//! The program's store: rooms and profiles in SQLite or PostgreSQL.
//!
//! The SQL here is what the two have in common. The rest is in their own files.

mod connection;
mod dialect;
mod engine;
mod migrations;
pub mod peers;
mod postgres;
mod profiles;
mod sqlite;

use std::sync::Arc;
use std::time::Duration;

use alkkagi_online::protocol::{Millis, Refusal, RoomCode};
use alkkagi_online::room::{PlayerId, Profile, Room, ServerId};
use async_trait::async_trait;
use sqlx::Row;
use sqlx::any::AnyRow;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

pub use sqlite::backup;

use super::options::Options;
use super::runtime::without_naps;
use crate::Error;
use crate::clock::Clock;
use crate::pages::Erasure;
use crate::store::{Backend, Change, OtherServers, Outcome, Stored};
use engine::Engine;
use peers::Peers;
use postgres::Postgres;
use profiles::Profiles;
use sqlite::Sqlite;

const BETWEEN_HEALTH_CHECKS: Duration = Duration::from_millis(50);
/// A commit costs the database far more than a change does. So servers that share one commit less
/// often, and the same players cost it no more for being spread over them.
const GAP_FOR_EACH_PEER: Duration = Duration::from_millis(4);
const LONGEST_GAP: Duration = Duration::from_millis(16);

pub struct Database {
    pub clock: Clock,
    pub profiles: Profiles,
    engine: Arc<Engine>,
    /// `None` where the database is ours alone.
    peers: Option<Peers>,
    commit_gap: Option<Duration>,
    /// When the last check began, and whether its write worked.
    health: Mutex<(Instant, bool)>,
}

impl Database {
    pub async fn open(options: &Options, id: ServerId) -> Result<Self, Error> {
        let url = &options.database;
        let (clock, engine, peers) = match url.split_once(':') {
            Some(("sqlite", _)) => {
                (Clock::from_system(), Engine::Sqlite(Sqlite::open(url).await?.into()), None)
            }
            Some(("postgres" | "postgresql", _)) => {
                let postgres = Postgres::open(url).await?;
                let peers =
                    Peers::join(url, id, options.limits.lease, postgres.clock.clone()).await?;
                (postgres.clock.clone(), Engine::Postgres(postgres.into()), Some(peers))
            }
            _ => return Err("use sqlite:FILE or postgres://USER@HOST/NAME".into()),
        };
        let engine = Arc::new(engine);
        let profiles = Profiles { engine: engine.clone(), clock: clock.clone() };
        let (commit_gap, health) = (options.commit_gap, Mutex::new((Instant::now(), true)));
        Ok(Self { clock, profiles, engine, peers, commit_gap, health })
    }

    /// Runs the database's upkeep. Never returns.
    pub async fn maintain(self: Arc<Self>) {
        self.engine.maintain().await
    }

    pub fn erasure(&self) -> Erasure {
        match *self.engine {
            Engine::Sqlite(_) => {
                Erasure::Sqlite { within: sqlite::WIPED_WITHIN, copy_life: sqlite::COPY_KEPT_FOR }
            }
            Engine::Postgres(_) => Erasure::Postgres,
        }
    }

    /// Whether damage has been met since the server started.
    pub fn is_damaged(&self) -> bool {
        self.engine.is_damaged()
    }

    /// The health check: inserts, updates and deletes a dummy row. Checks that arrive together
    /// share one transaction.
    pub async fn takes_writes(&self, ServerId(id): ServerId) -> bool {
        let asked_at = Instant::now();
        let mut health = self.health.lock().await;
        if health.0 <= asked_at {
            sleep_until(health.0 + BETWEEN_HEALTH_CHECKS).await;
            let sql = format!(
                "BEGIN; INSERT INTO rooms (code, seq, format, state) VALUES ('health {id}', 0, 0, '');
                 UPDATE rooms SET seq = 1, state = '{{}}' WHERE code = 'health {id}';
                 DELETE FROM rooms WHERE code = 'health {id}'; COMMIT"
            );
            *health = (Instant::now(), self.engine.reads().execute(&sql).await.is_ok());
        }
        health.1
    }

    pub async fn close(&self) {
        if let Some(peers) = &self.peers {
            peers.leave().await;
        }
        self.engine.close().await
    }
}

#[async_trait]
impl Backend for Database {
    async fn swap_all(&self, changes: &[Change], due: i64) -> Result<Vec<Outcome>, Error> {
        Ok(without_naps(self.engine.swap_all(changes, due)).await?)
    }

    async fn read(&self, code: &RoomCode) -> Result<Stored, Refusal> {
        let query = || {
            sqlx::query("SELECT seq, format, state FROM rooms WHERE code = $1").bind(code.as_str())
        };
        let rows = self.engine.reads().fetch(query).await.or(Err(Refusal::StorageFailed))?;
        let Some(row) = rows.first() else { return Ok(Stored::Nothing) };
        let format = row.try_get::<i64, _>("format").ok();
        let state = row.try_get::<&str, _>("state").ok();
        Ok(match format.zip(state).and_then(|(format, state)| Room::from_row(format, state)) {
            Some(room) => Stored::Room(room.into()),
            None => {
                tracing::error!(room = %code, format, "a stored room cannot be read");
                Stored::Unreadable(row.try_get("seq").unwrap_or_default())
            }
        })
    }

    async fn rooms_knowing(&self, player: PlayerId) -> Result<Vec<RoomCode>, Refusal> {
        const FIND: &str = "SELECT code FROM room_people WHERE player = $1";
        let query = || sqlx::query(FIND).bind(hex::encode(player.0));
        let rows = self.engine.reads().fetch(query).await.or(Err(Refusal::StorageFailed))?;
        Ok(codes(&rows))
    }

    async fn count(&self, most: usize) -> Result<usize, Error> {
        const COUNT: &str = "SELECT count(*) FROM (SELECT 1 FROM rooms LIMIT $1) AS counted";
        let most = i64::try_from(most).unwrap_or(i64::MAX);
        let rows = self.engine.reads().fetch(|| sqlx::query(COUNT).bind(most)).await?;
        Ok(rows[0].get::<i64, _>(0) as usize)
    }

    async fn claim_due(&self, now: Millis, next: Millis) -> Result<Vec<RoomCode>, Error> {
        let sql = self.engine.dialect().claim_due;
        let query = || sqlx::query(sql).bind(next as i64).bind(now as i64);
        Ok(codes(&self.engine.reads().fetch(query).await?))
    }

    async fn profile(&self, player: PlayerId) -> Result<Option<Profile>, Refusal> {
        self.profiles.read(player).await
    }

    async fn forget_profile(&self, player: PlayerId) -> Result<(), Refusal> {
        self.profiles.forget(player).await
    }

    async fn forget_in_copies(&self, player: PlayerId) -> Result<(), Refusal> {
        let Engine::Sqlite(sqlite) = &*self.engine else { return Ok(()) };
        sqlite.upgrade_copies.forget(player).await.map_err(|error| {
            tracing::error!(%error, "a player could not be forgotten in the copy from before the upgrade");
            Refusal::StorageFailed
        })
    }

    fn commit_gap(&self) -> Duration {
        let peers = self.peers.as_ref().map_or(0, Peers::count);
        self.commit_gap.unwrap_or((GAP_FOR_EACH_PEER * peers).min(LONGEST_GAP))
    }

    fn is_answering(&self) -> bool {
        self.engine.is_answering()
    }

    fn peers(&self) -> Option<&dyn OtherServers> {
        Some(self.peers.as_ref()?)
    }
}

fn codes(rows: &[AnyRow]) -> Vec<RoomCode> {
    rows.iter().filter_map(|row| row.try_get::<&str, _>(0).ok()?.parse().ok()).collect()
}
