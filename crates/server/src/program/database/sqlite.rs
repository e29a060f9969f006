//! A database in a file, for one server.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyConnection, Executor};

use super::connection::{self, Connection, Query};
use super::dialect::Dialect;
use crate::Error;
use crate::program::private_files;
use crate::store::{Change, Outcome};

/// `FULL` makes a commit outlast a power cut, and not only the process.
/// A commit makes a checkpoint only if [`Sqlite::checkpoint`] has let the log grow to 40 MB.
const SETTINGS: &str = "PRAGMA busy_timeout = 1000; PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 10000";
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
    /// Keeps other servers off the database. The system frees the lock however the process ends.
    _lock: Option<File>,
}

impl Sqlite {
    pub async fn open(url: &str) -> Result<Self, Error> {
        let options: SqliteConnectOptions = url.parse()?;
        let is_in_memory = url.contains(":memory:") || url.contains("mode=memory");
        let path = options.get_filename();
        let lock = (!is_in_memory).then(|| create_and_lock(path)).transpose();
        let lock = lock.map_err(|error| format!("{}: {error}", path.display()))?;
        let connection = connect_if_whole(url, SETTINGS).await;
        let mut connection = connection.map_err(|error| format!("{}: {error}", path.display()))?;
        connection::migrate(&mut connection).await?;
        let connection = Connection::new(url, SETTINGS, Some(connection));
        let checkpoints = Connection::new(url, SETTINGS, None);
        Ok(Self { connection, checkpoints, _lock: lock })
    }

    /// Never returns. A checkpoint writes and flushes hundreds of pages, and on the committing
    /// connection every flick would wait for that. The log starts again only if none of it is left
    /// to copy, so each later pass takes what came in during the one before.
    pub async fn checkpoint(&self) {
        let passes = "PRAGMA wal_checkpoint(PASSIVE);".repeat(4);
        loop {
            tokio::time::sleep(CHECKPOINT_EVERY).await;
            _ = self.checkpoints.execute(&passes).await;
        }
    }

    pub async fn swap_all(&self, changes: &[Change], due: i64) -> sqlx::Result<Vec<Outcome>> {
        self.connection
            .run(|mut connection| async move {
                swap_all(&mut connection, changes, due).await.map(|done| (connection, done))
            })
            .await
    }
}

/// Reads every page first, so that damage is found now and not in the middle of someone's game.
pub async fn connect_if_whole(url: &str, settings: &str) -> Result<AnyConnection, Error> {
    let checked = async {
        let mut connection = connection::connect(url, settings).await?;
        let verdict: String =
            sqlx::query_scalar("PRAGMA integrity_check(1)").fetch_one(&mut connection).await?;
        Ok((connection, verdict))
    };
    match checked.await {
        Ok((connection, verdict)) if verdict == "ok" => Ok(connection),
        Ok((_, fault)) => Err(connection::damaged(fault.replace('\n', " ")).into()),
        Err(error) if connection::is_damage(&error) => Err(connection::damaged(error).into()),
        Err(error) => Err(error.into()),
    }
}

/// The lock is on a file of its own, where it cannot get in the way of SQLite's.
pub fn create_and_lock(database: &Path) -> Result<File, Error> {
    private_files::open(database)?;
    let mut path = database.canonicalize()?.into_os_string();
    path.push("-lock");
    let lock = private_files::open(path.as_ref())?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => {
            Err("another server is using it, and only PostgreSQL can be shared".into())
        }
        Err(error) => Err(error.into()),
    }
}

/// Each statement is a trip to SQLite's thread, so a lone statement is left to be its own transaction.
async fn swap_all(
    connection: &mut AnyConnection,
    changes: &[Change],
    due: i64,
) -> sqlx::Result<Vec<Outcome>> {
    let mut outcomes = Vec::with_capacity(changes.len());
    let is_several = changes.len() > 1 || changes.iter().any(|it| !it.profiles.is_empty());
    if is_several {
        connection.execute(sqlx::query("BEGIN IMMEDIATE")).await?;
    }
    for change in changes {
        let rows = connection.execute(statement(change, due)).await?.rows_affected();
        if rows == 1 && !change.profiles.is_empty() {
            connection.execute(profiles_statement(change)).await?;
        }
        outcomes.push(Outcome::swapped_if(rows == 1));
    }
    if is_several {
        connection.execute(sqlx::query("COMMIT")).await?;
    }
    Ok(outcomes)
}

fn statement(change: &Change, due: i64) -> Query<'_> {
    const INSERT: &str = "INSERT INTO rooms (code, seq, format, state, due)
        VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
    const SEAT: &str = "INSERT INTO rooms (code, seq, format, state, due) SELECT $1, $2, $3, $4, $5
        WHERE 2 = (SELECT count(*) FROM json_each($6) JOIN profiles
            ON profiles.id = value ->> 'id' AND since = value ->> 'since' AND room IS NULL)
        ON CONFLICT DO NOTHING";
    const UPDATE: &str =
        "UPDATE rooms SET seq = $2, format = $3, state = $4 WHERE code = $1 AND seq = $5";
    const DELETE: &str = "DELETE FROM rooms WHERE code = $1 AND seq = $2";

    let query = |sql| sqlx::query(sql).bind(change.code.as_str());
    match (change.old_seq, change.new_seq.zip(change.state.as_deref())) {
        (None, Some((seq, state))) => {
            let insert = |sql| query(sql).bind(seq).bind(change.format).bind(state).bind(due);
            if change.profiles.is_empty() {
                insert(INSERT)
            } else {
                insert(SEAT).bind(profiles(change))
            }
        }
        (Some(old), Some((seq, state))) => {
            query(UPDATE).bind(seq).bind(change.format).bind(state).bind(old)
        }
        (old, None) => query(DELETE).bind(old),
    }
}

/// A new rated match names itself in two profiles that have no room. A finished one clears its name
/// and stores the ratings.
fn profiles_statement(change: &Change) -> Query<'_> {
    const UPDATE: &str = "UPDATE profiles SET room = $2, since = NULL, rating = value ->> 'rating'
        FROM json_each($3) WHERE profiles.id = value ->> 'id' AND room IS $1";

    let (code, is_new) = (Some(change.code.as_str()), change.old_seq.is_none());
    let (from, to) = if is_new { (None, code) } else { (code, None) };
    sqlx::query(UPDATE).bind(from).bind(to).bind(profiles(change))
}

fn profiles(change: &Change) -> String {
    serde_json::to_string(&change.profiles).expect("a change is plain data")
}
