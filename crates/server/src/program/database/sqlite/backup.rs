//! Backing up a SQLite database and restoring one. Copying the file is not safe for either: part of
//! the data is in the `-wal` file beside it, which spoils any other copy that it is left with.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use tempfile::TempPath;

use super::files::{self, with_ending};
use crate::Error;
use crate::program::database::{connection, migrations};

/// Returns what to tell the user.
pub async fn back_up(url: &str, backup: &Path) -> Result<String, Error> {
    let database = file_of(url)?;
    if backup.exists() {
        return Err(format!("{} exists already: choose a new name", backup.display()).into());
    }
    checked_copy(&database, backup).await?.persist_noclobber(backup)?;
    Ok(format!("Copied {} to {}", database.display(), backup.display()))
}

/// Returns what to tell the user. `is_named` says whether they gave the `url`, or it is the default.
pub async fn restore(url: &str, is_named: bool, backup: &Path) -> Result<String, Error> {
    let database = file_of(url)?;
    if !is_named && !database.metadata().is_ok_and(|it| it.len() > 0) {
        return Err(format!(
            "there is no database at {}, so the server's is probably elsewhere: name the place with --database sqlite:FILE",
            database.display()
        )
        .into());
    }
    let copy = checked_copy(backup, &database).await?;
    try_to_start_on(&copy)
        .await
        .map_err(|error| format!("this release cannot start on {}: {error}", backup.display()))?;
    #[cfg(unix)]
    give_to_servers_user(&copy, &database)?;
    let _lock =
        files::lock(&database).map_err(|error| format!("stop the server first: {error}"))?;
    #[cfg(unix)]
    give_to_servers_user(&with_ending(&database, files::LOCK), &database)?;

    let mut report = format!("Restored {}", database.display());
    let now = UNIX_EPOCH.elapsed()?.as_millis();
    let replaced = with_ending(&database, &format!("{}{now}", files::REPLACED));
    if database.exists() {
        report += &format!(". What was there is now {}", replaced.display());
    }
    for ending in files::PARTS {
        let [from, to] = [&database, &replaced].map(|path| with_ending(path, ending));
        if from.exists() {
            fs::rename(from, to)?;
        }
    }
    copy.persist(&database)?;
    files::make_private(&database)?;
    Ok(report)
}

fn file_of(url: &str) -> Result<PathBuf, Error> {
    if !url.starts_with("sqlite:") {
        return Err("this is for SQLite: on PostgreSQL, use pg_dump and pg_restore".into());
    }
    let path = url.parse::<SqliteConnectOptions>()?.get_filename().to_owned();
    // The `-wal` file of a link is beside its target.
    Ok(path.canonicalize().or_else(|_| std::path::absolute(path))?)
}

/// A copy of `source`, if that is whole and ours, in a temporary file in the same folder as `place`.
async fn checked_copy(source: &Path, place: &Path) -> Result<TempPath, Error> {
    let copy = async {
        let options = SqliteConnectOptions::new().filename(source.canonicalize()?).read_only(true);
        let url = options.to_url_lossy();
        let mut source =
            files::connect_if_whole(url.as_str(), "PRAGMA busy_timeout = 5000").await?;
        if !migrations::has_tables(&mut source).await {
            return Err("it is not an Alkkagi database".into());
        }
        let copy = files::copy_beside(&mut source, place).await?;
        source.close().await?;
        Ok(copy)
    };
    copy.await.map_err(|error: Error| {
        format!("cannot copy {} to {}: {error}", source.display(), place.display()).into()
    })
}

/// Migrates a spare copy, which must then have every column that a new database has.
async fn try_to_start_on(file: &Path) -> Result<(), Error> {
    let spare = checked_copy(file, file).await?;
    let url = SqliteConnectOptions::new().filename(&spare).to_url_lossy();
    let columns = columns_once_migrated(url.as_str()).await?;
    match columns_once_migrated("sqlite::memory:").await?.difference(&columns).next() {
        Some(missing) => Err(format!("it has no column {missing}").into()),
        None => Ok(()),
    }
}

async fn columns_once_migrated(url: &str) -> Result<BTreeSet<String>, Error> {
    const COLUMNS: &str = "SELECT tables.name || '.' || columns.name
        FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns";
    let mut connection = connection::connect(url, "PRAGMA synchronous = OFF").await?;
    migrations::run(&mut connection).await?;
    let columns: Vec<String> = sqlx::query_scalar(COLUMNS).fetch_all(&mut connection).await?;
    connection.close().await?;
    Ok(BTreeSet::from_iter(columns))
}

/// The server's user is the owner of the database, or else of its folder. Root needs no gift.
#[cfg(unix)]
fn give_to_servers_user(file: &Path, database: &Path) -> Result<(), Error> {
    use std::os::unix::fs::{MetadataExt, lchown};
    let mut places = database.ancestors().take(2).filter_map(|path| path.metadata().ok());
    let Some(owner) = places.find(|it| it.uid() != 0) else { return Ok(()) };
    if file.symlink_metadata()?.uid() != owner.uid() {
        lchown(file, Some(owner.uid()), Some(owner.gid())).map_err(|error| {
            format!("the server's user could not open the result ({error}): run this as that user, or as root")
        })?;
    }
    Ok(())
}
