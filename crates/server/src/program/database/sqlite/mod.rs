//! A database in a file, for one server.

pub mod backup;
mod files;
mod swap;
mod upgrade_copy;
mod wiping;

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyConnection, Row};
use tokio::time::{Instant, sleep};

pub use upgrade_copy::COPY_KEPT_FOR;
pub use wiping::WIPED_WITHIN;

use super::connection::{self, Connection};
use super::dialect::Dialect;
use super::migrations;
use crate::Error;
use crate::program::private_files;
use crate::store::{Change, Outcome};
use upgrade_copy::UpgradeCopies;

/// `FULL` makes a commit outlast a power cut, and not only the process.
/// A commit makes a checkpoint only if [`Sqlite::maintain`] has let the log grow to 40 MB.
const SETTINGS: &str = "PRAGMA busy_timeout = 1000; PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 10000; PRAGMA secure_delete = ON";
/// Emptying the log holds up commits while it waits for a reader, such as a backup, so it waits little.
const FOR_CHECKPOINTS: &str = "PRAGMA busy_timeout = 50; PRAGMA synchronous = FULL";
const CHECKPOINT_EVERY: Duration = Duration::from_secs(1);

pub const DIALECT: Dialect = Dialect {
    claim_due: "UPDATE rooms SET due = $1
    WHERE code IN (SELECT code FROM rooms WHERE due <= $2 LIMIT 2000) RETURNING code",
    each: "json_each($1)",
    queued: "SELECT json_group_array(json_array(id, server, since, rating, room))
    FROM profiles WHERE server IS NOT NULL",
};

pub struct Sqlite {
    pub connection: Connection,
    pub checkpoints: Connection,
    pub upgrade_copies: UpgradeCopies,
    _lock: Option<File>,
}

impl Sqlite {
    pub async fn open(url: &str) -> Result<Self, Error> {
        let options: SqliteConnectOptions = url.parse()?;
        let path = options.get_filename();
        let (mut connection, upgrade_copies, lock) =
            if url.contains(":memory:") || url.contains("mode=memory") {
                (connection::connect(url, SETTINGS).await?, UpgradeCopies::default(), None)
            } else {
                let opened = open_file(url, path).await;
                let (connection, copies, lock) =
                    opened.map_err(|error| format!("{}: {error}", path.display()))?;
                (connection, copies, Some(lock))
            };
        migrations::bring_up_to_date(&mut connection, &DIALECT).await?;
        let connection = Connection::new(url, SETTINGS, Some(connection));
        let checkpoints = Connection::new(url, FOR_CHECKPOINTS, None);
        Ok(Self { connection, checkpoints, upgrade_copies, _lock: lock })
    }

    /// Never returns. A checkpoint writes and flushes hundreds of pages, and on the committing
    /// connection every flick would wait for that. The log starts again only if none of it is left
    /// to copy, so each later pass takes what came in during the one before.
    pub async fn maintain(&self) {
        let passes = "PRAGMA wal_checkpoint(PASSIVE);".repeat(4);
        let mut empty_log_at = Instant::now();
        loop {
            sleep(CHECKPOINT_EVERY).await;
            _ = self.checkpoints.execute(&passes).await;
            if empty_log_at <= Instant::now() && self.empty_log().await {
                empty_log_at = Instant::now() + wiping::EMPTY_LOG_EVERY;
            }
            self.upgrade_copies.remove_expired();
        }
    }

    /// Returns whether it could.
    async fn empty_log(&self) -> bool {
        let rows = self.checkpoints.fetch(|| sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)")).await;
        rows.is_ok_and(|rows| rows[0].get::<i64, _>("busy") == 0)
    }

    pub async fn swap_all(&self, changes: &[Change], due: i64) -> sqlx::Result<Vec<Outcome>> {
        self.connection
            .run(|mut connection| async move {
                swap::swap_all(&mut connection, changes, due).await.map(|done| (connection, done))
            })
            .await
    }
}

/// Does all that must come before a migration, so that a start which is cut short does it again.
async fn open_file(url: &str, path: &Path) -> Result<(AnyConnection, UpgradeCopies, File), Error> {
    private_files::open(path)?;
    let path = path.canonicalize()?;
    let lock = files::lock(&path)?;
    files::make_private(&path)?;
    files::remove_partial_copies(&path)?;
    let mut connection = files::connect_if_whole(url, SETTINGS).await?;
    if let Some(version) = migrations::old_version(&mut connection).await {
        upgrade_copy::make(&mut connection, &path, version).await.map_err(|error| {
            format!("it was not upgraded, since no copy of it could be kept: {error}")
        })?;
        wiping::wipe_old_database(&mut connection).await?;
    }
    Ok((connection, UpgradeCopies::open(&path).await?, lock))
}
