//! Bringing a database up to this release's version.

use alkkagi_online::room::PlayerId;
use hex::FromHex;
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::{AnyConnection, Executor};

use super::dialect::Dialect;
use crate::Error;

/// The migrations, for both SQLite and PostgreSQL. Never edit one: databases store its checksum.
static MIGRATIONS: Migrator = sqlx::migrate!();

/// Migrates the tables, and tells the log.
pub async fn bring_up_to_date(
    connection: &mut AnyConnection,
    dialect: &Dialect,
) -> Result<(), Error> {
    let (is_new, old_version) = (!has_tables(connection).await, old_version(connection).await);
    run(connection).await?;
    list_people(connection, dialect).await?;
    if is_new {
        tracing::warn!("the database is new, and has no rooms or ratings");
    } else if let Some(version) = old_version {
        tracing::info!("the database was upgraded from version {version} to {}", newest());
    }
    Ok(())
}

pub async fn run(connection: &mut AnyConnection) -> Result<(), Error> {
    match MIGRATIONS.run(connection).await {
        Err(MigrateError::VersionMissing(version)) => {
            Err(format!("a newer release has brought it to version {version}: upgrade this server")
                .into())
        }
        result => Ok(result?),
    }
}

pub async fn has_tables(connection: &mut AnyConnection) -> bool {
    connection.execute("SELECT 1 FROM rooms LIMIT 1").await.is_ok()
}

/// The database's version, if it has one and that is behind this release's.
pub async fn old_version(connection: &mut AnyConnection) -> Option<i64> {
    let query = sqlx::query_scalar("SELECT version FROM _sqlx_migrations ORDER BY version DESC");
    query.fetch_one(connection).await.ok().filter(|version| *version < newest())
}

fn newest() -> i64 {
    MIGRATIONS.iter().map(|migration| migration.version).max().unwrap_or_default()
}

/// Everyone whom a stored room mentions, whatever its format.
pub fn people_in(state: &str) -> impl Iterator<Item = PlayerId> {
    state.split('"').filter_map(|text| FromHex::from_hex(text).ok().map(PlayerId))
}

/// Fills in `room_people` for the rooms that it lacks, which no SQL of both databases could do.
/// If it is cut short, the next start goes on with the rest.
async fn list_people(connection: &mut AnyConnection, dialect: &Dialect) -> sqlx::Result<()> {
    const UNLISTED: &str = "SELECT code, state FROM rooms WHERE code > $1
        AND NOT EXISTS (SELECT 1 FROM room_people WHERE code = rooms.code) ORDER BY code LIMIT 500";
    // Each value is a player's 64 digits, and then a room's code.
    let insert = format!(
        "INSERT INTO room_people (code, player) SELECT code, substr(value, 1, 64)
         FROM {} JOIN rooms ON code = substr(value, 65) WHERE true ON CONFLICT DO NOTHING",
        dialect.each
    );
    let mut after = String::new();
    loop {
        let rooms: Vec<(String, String)> =
            sqlx::query_as(UNLISTED).bind(&after).fetch_all(&mut *connection).await?;
        let Some((last, _)) = rooms.last() else { return Ok(()) };
        after.clone_from(last);
        let values = rooms.iter().flat_map(|(code, state)| {
            people_in(state).map(move |player| hex::encode(player.0) + code)
        });
        let values = serde_json::Value::from_iter(values).to_string();
        connection.execute(sqlx::query(&insert).bind(values)).await?;
    }
}
