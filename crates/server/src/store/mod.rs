//! Where rooms and profiles are kept. A room is one row, changed by compare-and-swap on its `seq`.
//!
//! The SQL here is what SQLite and PostgreSQL have in common. The rest is in their own files.

mod backend;
mod change;
pub mod connection;
mod dialect;
pub mod postgres;
mod profiles;
mod sqlite;
mod writer;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use prometheus_client::metrics::histogram::Histogram;
use sqlx::Row;
use sqlx::any::AnyRow;
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::time::{Instant, sleep, sleep_until};

pub use change::Change;

use alkkagi_online::protocol::{Millis, Refusal, RoomCode};
use alkkagi_online::room::{PlayerId, Room, ServerId};

use super::Error;
use super::clock::Clock;
use super::options::Options;
use backend::Backend;
use change::Outcome;
use postgres::Postgres;
use profiles::Profiles;
use sqlite::Sqlite;
use writer::{Job, Writer};

/// In milliseconds, before each new try at a locked row. Another server's commit is over by the
/// first or second.
const WAITS_FOR_LOCK: [u64; 7] = [2, 5, 20, 50, 150, 300, 500];
const BETWEEN_HEALTH_CHECKS: Duration = Duration::from_millis(50);

pub enum Stored {
    Room(Box<Room>),
    /// A row that cannot be parsed, with its `seq`.
    Unreadable(i64),
    Nothing,
}

pub struct Store {
    pub clock: Clock,
    pub profiles: Profiles,
    backend: Arc<Backend>,
    jobs: mpsc::UnboundedSender<Job>,
    /// How many other servers use the database.
    peers: Arc<AtomicU32>,
    /// How often each room is due to be looked at.
    sweep_every: Millis,
    /// When the last check began, and whether its write worked.
    health: Mutex<(Instant, bool)>,
}

impl Store {
    pub async fn open(options: &Options, commit_seconds: Histogram) -> Result<Self, Error> {
        sqlx::any::install_default_drivers();
        let (url, sweep_every) = (&options.database, options.limits.linger());
        let (clock, backend) = match url.split_once(':') {
            Some(("sqlite", _)) => {
                (Clock::from_system(), Backend::Sqlite(Sqlite::open(url).await?.into()))
            }
            Some(("postgres" | "postgresql", _)) => {
                let postgres = Postgres::open(url).await?;
                (postgres.clock.clone(), Backend::Postgres(postgres.into()))
            }
            _ => return Err("use sqlite:FILE or postgres://USER@HOST/NAME".into()),
        };
        let (backend, peers) = (Arc::new(backend), Arc::<AtomicU32>::default());
        let writer = Writer {
            backend: backend.clone(),
            clock: clock.clone(),
            gap: options.commit_gap,
            peers: peers.clone(),
            sweep_every,
            commit_seconds,
        };
        let (jobs, queue) = mpsc::unbounded_channel();
        tokio::spawn(writer.run(queue));
        let profiles = Profiles { backend: backend.clone(), clock: clock.clone() };
        Ok(Self {
            clock,
            profiles,
            backend,
            jobs,
            peers,
            sweep_every,
            health: Mutex::new((Instant::now(), true)),
        })
    }

    pub fn is_shared(&self) -> bool {
        matches!(*self.backend, Backend::Postgres(_))
    }

    pub fn set_peers(&self, count: usize) {
        self.peers.store(count as u32, Ordering::Relaxed);
    }

    pub fn is_answering(&self) -> bool {
        self.backend.is_answering()
    }

    /// Runs the database's upkeep. Never returns.
    pub async fn maintain(&self) {
        self.backend.maintain().await
    }

    /// Compare-and-swap. Returns true once the change is durable, or false if it is out of date and
    /// must be worked out afresh.
    pub async fn swap(&self, change: Change) -> Result<bool, Refusal> {
        let outages = self.clock.read().outages();
        let mut waits = WAITS_FOR_LOCK.into_iter();
        loop {
            let (reply, answer) = oneshot::channel();
            _ = self.jobs.send(Job { change: change.clone(), outages, reply });
            match (answer.await.or(Err(Refusal::StorageFailed))?, waits.next()) {
                (Outcome::Locked, Some(wait)) => sleep(Duration::from_millis(wait)).await,
                (Outcome::Locked, None) => {
                    tracing::error!(room = %change.code, "another transaction holds a room's row");
                    return Err(Refusal::StorageFailed);
                }
                (outcome, _) => return Ok(outcome == Outcome::Swapped),
            }
        }
    }

    /// A row that cannot be read counts as none, and costs no other room anything.
    pub async fn load(&self, code: &RoomCode) -> Result<Option<Room>, Refusal> {
        Ok(if let Stored::Room(room) = self.read(code).await? { Some(*room) } else { None })
    }

    pub async fn read(&self, code: &RoomCode) -> Result<Stored, Refusal> {
        let query = || {
            sqlx::query("SELECT seq, format, state FROM rooms WHERE code = $1").bind(code.as_str())
        };
        let rows = self.backend.reads().fetch(query).await.or(Err(Refusal::StorageFailed))?;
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

    /// The rooms that the player is in, or that remember them. It reads every room.
    pub async fn rooms_knowing(&self, player: PlayerId) -> Result<Vec<RoomCode>, Refusal> {
        const FIND: &str = "SELECT code FROM rooms WHERE state LIKE $1";
        let query = || sqlx::query(FIND).bind(format!("%{}%", hex::encode(player.0)));
        let rows = self.backend.reads().fetch(query).await.or(Err(Refusal::StorageFailed))?;
        Ok(codes(&rows))
    }

    /// Counts the rooms, up to `most`, so that the cost to each server does not grow with the whole
    /// service.
    pub async fn count(&self, most: usize) -> sqlx::Result<usize> {
        const COUNT: &str = "SELECT count(*) FROM (SELECT 1 FROM rooms LIMIT $1) AS counted";
        let most = i64::try_from(most).unwrap_or(i64::MAX);
        let rows = self.backend.reads().fetch(|| sqlx::query(COUNT).bind(most)).await?;
        Ok(rows[0].get::<i64, _>(0) as usize)
    }

    /// Takes some of the rooms that are due, and postpones them so that no other server takes them.
    pub async fn claim_due(&self) -> sqlx::Result<Vec<RoomCode>> {
        let sql = self.backend.dialect().claim_due;
        let now = self.clock.now();
        let query =
            || sqlx::query(sql).bind(now.saturating_add(self.sweep_every) as i64).bind(now as i64);
        let rows = self.backend.reads().fetch(query).await?;
        Ok(codes(&rows))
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
            *health = (Instant::now(), self.backend.reads().execute(&sql).await.is_ok());
        }
        health.1
    }

    pub async fn close(&self) {
        self.backend.close().await
    }
}

fn codes(rows: &[AnyRow]) -> Vec<RoomCode> {
    rows.iter().filter_map(|row| row.try_get::<&str, _>(0).ok()?.parse().ok()).collect()
}
