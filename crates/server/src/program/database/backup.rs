//! Backing up a SQLite database and restoring one. Copying the file is not safe for either: part of
//! the data is in the `-wal` file beside it, which spoils any other copy that it is left with.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use tempfile::TempPath;

use super::{connection, sqlite};
use crate::Error;

/// Returns what to tell the user.
pub async fn back_up(url: &str, backup: &Path) -> Result<String, Error> {
    let database = file_of(url)?;
    if backup.exists() {
        return Err(format!("{} exists already: choose a new name", backup.display()).into());
    }
    copy_beside(&database, backup).await?.persist_noclobber(backup)?;
    Ok(format!("Copied {} to {}", database.display(), backup.display()))
}

/// Returns what to tell the user.
pub async fn restore(url: &str, backup: &Path) -> Result<String, Error> {
    let database = file_of(url)?;
    let copy = copy_beside(backup, &database).await?;
    let _lock = sqlite::create_and_lock(&database)
        .map_err(|error| format!("stop the server first: {error}"))?;
    // The server may run as another user, who must still be able to write it.
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let old = database.metadata()?;
        _ = std::os::unix::fs::chown(&copy, Some(old.uid()), Some(old.gid()));
    }
    let replaced =
        database.with_added_extension(format!("replaced-{}", UNIX_EPOCH.elapsed()?.as_millis()));
    for ending in ["-wal", "-shm", ""] {
        let [from, to] = [&database, &replaced].map(|path| with_ending(path, ending));
        if from.exists() {
            fs::rename(from, to)?;
        }
    }
    copy.persist(&database)?;
    Ok(format!("Restored {}. What was there is now {}", database.display(), replaced.display()))
}

fn file_of(url: &str) -> Result<PathBuf, Error> {
    if !url.starts_with("sqlite:") {
        return Err("this is for SQLite: on PostgreSQL, use pg_dump and pg_restore".into());
    }
    let path = url.parse::<SqliteConnectOptions>()?.get_filename().to_owned();
    // The `-wal` file of a link is beside its target.
    Ok(path.canonicalize().unwrap_or(path))
}

/// A checked copy of one moment of `source`, in a temporary file in the same folder as `place`.
async fn copy_beside(source: &Path, place: &Path) -> Result<TempPath, Error> {
    let copy = async {
        let url = SqliteConnectOptions::new()
            .filename(source.canonicalize()?)
            .read_only(true)
            .to_url_lossy();
        let mut source =
            sqlite::connect_if_whole(url.as_str(), "PRAGMA busy_timeout = 5000").await?;
        if !connection::has_tables(&mut source).await {
            return Err("it is not an Alkkagi database".into());
        }
        let folder = std::path::absolute(place)?.with_file_name("");
        let copy = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
        sqlx::query("VACUUM INTO $1").bind(copy.to_str()).execute(&mut source).await?;
        source.close().await?;
        File::options().write(true).open(&copy)?.sync_all()?;
        Ok(copy)
    };
    copy.await.map_err(|error: Error| {
        format!("cannot copy {} to {}: {error}", source.display(), place.display()).into()
    })
}

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(ending);
    path.into()
}
