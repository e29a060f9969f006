//! A SQLite database's files: its lock, who may read them, and copies.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use sqlx::AnyConnection;
use tempfile::{NamedTempFile, TempPath};

use crate::Error;
use crate::program::database::connection;
use crate::program::private_files;

/// After the database's name, in that of a file which a restore has set aside.
pub const REPLACED: &str = ".replaced-";
/// Likewise for a copy that is still being made.
const PARTIAL: &str = ".partial-";
/// Likewise for the lock, which is a file of its own so that it cannot get in the way of SQLite's.
pub const LOCK: &str = "-lock";
/// Likewise for the files that hold the data.
pub const PARTS: [&str; 3] = ["-wal", "-shm", ""];

/// Keeps other servers off the database. The system frees the lock however the process ends.
pub fn lock(database: &Path) -> Result<File, Error> {
    let lock = private_files::open(&with_ending(database, LOCK))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => {
            Err("another server is using it, and only PostgreSQL can be shared".into())
        }
        Err(error) => Err(error.into()),
    }
}

/// SQLite gives the files that it makes later the database's own permissions.
pub fn make_private(database: &Path) -> io::Result<()> {
    for ending in PARTS.into_iter().chain([LOCK]) {
        private_files::restrict(&with_ending(database, ending));
    }
    for (file, _) in beside(database, REPLACED)? {
        private_files::restrict(&file);
    }
    Ok(())
}

/// The files that are named as the database with `ending` and more, each with that rest.
pub fn beside(database: &Path, ending: &str) -> io::Result<Vec<(PathBuf, String)>> {
    let name = database.file_name().unwrap_or_default().to_string_lossy();
    private_files::starting_with(&private_files::folder_of(database)?, &format!("{name}{ending}"))
}

pub fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(ending);
    path.into()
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

/// A copy of one moment of the database, in a private temporary file in the same folder as `place`.
pub async fn copy_beside(source: &mut AnyConnection, place: &Path) -> Result<TempPath, Error> {
    let name = with_ending(place.file_name().unwrap_or_default().as_ref(), PARTIAL);
    let copy =
        NamedTempFile::with_prefix_in(name, private_files::folder_of(place)?)?.into_temp_path();
    sqlx::query("VACUUM INTO $1").bind(copy.to_str()).execute(source).await?;
    File::options().write(true).open(&copy)?.sync_all()?;
    Ok(copy)
}

/// A copy that a crash cut short would keep its nicknames for good.
pub fn remove_partial_copies(database: &Path) -> io::Result<()> {
    beside(database, PARTIAL)?.into_iter().try_for_each(|(file, _)| std::fs::remove_file(file))
}
