//! The copy that is kept for a while from before an upgrade, such as `alkkagi.db.version-4.until-TIME`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use alkkagi_online::room::PlayerId;
use futures_util::TryStreamExt;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyConnection, ConnectOptions, Connection, SqliteConnection};
use tokio::sync::Mutex;

use super::files;
use crate::Error;
use crate::program::database::migrations::people_in;

pub const COPY_KEPT_FOR: Duration = Duration::from_hours(7 * 24);
const VERSION: &str = ".version-";
const UNTIL: &str = ".until-";
/// The first version that has profiles.
const WITH_PROFILES: i64 = 3;

/// There is usually one or none.
#[derive(Default)]
pub struct UpgradeCopies(Mutex<Vec<UpgradeCopy>>);

struct UpgradeCopy {
    path: PathBuf,
    version: i64,
    until: SystemTime,
    /// Everyone in it, so that forgetting anyone else reads nothing.
    people: HashSet<PlayerId>,
}

/// Copies a database of that `version`. It replaces any other copy of the same version, so that an
/// upgrade which fails at every start cannot fill the disk.
pub async fn make(source: &mut AnyConnection, database: &Path, version: i64) -> Result<(), Error> {
    let until = SystemTime::now() + COPY_KEPT_FOR;
    let seconds = until.duration_since(UNIX_EPOCH)?.as_secs();
    let path = files::with_ending(database, &format!("{VERSION}{version}{UNTIL}{seconds}"));
    files::copy_beside(source, database).await?.persist(&path)?;
    for earlier in find(database)?.iter().filter(|it| it.version == version && it.path != path) {
        fs::remove_file(&earlier.path)?;
    }
    tracing::info!(
        "the database as it was before the upgrade is kept in {} until {}",
        path.display(),
        humantime::format_rfc3339_seconds(until)
    );
    Ok(())
}

fn find(database: &Path) -> Result<Vec<UpgradeCopy>, Error> {
    let by_name = |(path, rest): (PathBuf, String)| {
        let (version, seconds) = rest.split_once(UNTIL)?;
        let until = UNIX_EPOCH.checked_add(Duration::from_secs(seconds.parse().ok()?))?;
        Some(UpgradeCopy { path, version: version.parse().ok()?, until, people: HashSet::new() })
    };
    Ok(files::beside(database, VERSION)?.into_iter().filter_map(by_name).collect())
}

impl UpgradeCopies {
    pub async fn open(database: &Path) -> Result<Self, Error> {
        let mut copies = find(database)?;
        for copy in &mut copies {
            if let Err(error) = copy.read_people().await {
                let path = copy.path.display();
                tracing::warn!("{path} cannot be read, so nobody can be forgotten in it: {error}");
            }
        }
        Ok(Self(copies.into()))
    }

    pub async fn forget(&self, player: PlayerId) -> sqlx::Result<()> {
        for copy in self.0.lock().await.iter_mut() {
            // The host may have deleted it.
            if copy.people.contains(&player) && copy.path.exists() {
                copy.forget(player).await?;
            }
        }
        Ok(())
    }

    /// It does not wait for a copy that is in use.
    pub fn remove_expired(&self) {
        let Ok(mut copies) = self.0.try_lock() else { return };
        for UpgradeCopy { path, .. } in copies.extract_if(.., |it| it.until <= SystemTime::now()) {
            match fs::remove_file(&path) {
                Ok(()) => tracing::info!("{} has been deleted, as its time is up", path.display()),
                Err(error) => tracing::warn!("{} could not be deleted: {error}", path.display()),
            }
        }
    }
}

impl UpgradeCopy {
    async fn connect(&self) -> sqlx::Result<SqliteConnection> {
        SqliteConnectOptions::new()
            .filename(&self.path)
            .pragma("secure_delete", "ON")
            .connect()
            .await
    }

    async fn read_people(&mut self) -> sqlx::Result<()> {
        let mut connection = self.connect().await?;
        let mut states = sqlx::query_scalar("SELECT state FROM rooms").fetch(&mut connection);
        while let Some::<String>(state) = states.try_next().await? {
            self.people.extend(people_in(&state));
        }
        drop(states);
        if self.version >= WITH_PROFILES {
            let ids: Vec<String> =
                sqlx::query_scalar("SELECT id FROM profiles").fetch_all(&mut connection).await?;
            self.people.extend(ids.iter().flat_map(|id| people_in(id)));
        }
        connection.close().await
    }

    /// The player's rooms go whole, since this release cannot write an older one's format. The file
    /// is then rebuilt, because its rooms may not be [padded](super::wiping).
    async fn forget(&mut self, player: PlayerId) -> sqlx::Result<()> {
        let (mut connection, id) = (self.connect().await?, hex::encode(player.0));
        let rooms = sqlx::query("DELETE FROM rooms WHERE instr(state, $1)");
        rooms.bind(&id).execute(&mut connection).await?;
        if self.version >= WITH_PROFILES {
            let profile = sqlx::query("DELETE FROM profiles WHERE id = $1");
            profile.bind(&id).execute(&mut connection).await?;
        }
        sqlx::query("VACUUM").execute(&mut connection).await?;
        self.people.remove(&player);
        connection.close().await
    }
}
