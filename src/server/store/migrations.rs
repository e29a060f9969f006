//! The database's tables, version by version. The SQL is the same for SQLite and PostgreSQL.

use futures_util::future::BoxFuture;
use sqlx::AnyConnection;
use sqlx::migrate::{Migration, MigrationSource, MigrationType, Migrator};

use crate::server::Error;

/// In order. A released one is never edited: its checksum is in people's databases.
const MIGRATIONS: &[(&str, &str)] = &[
    ("rooms", include_str!("../../../assets/migrations/1-rooms.sql")),
    ("servers", include_str!("../../../assets/migrations/2-servers.sql")),
    ("profiles", include_str!("../../../assets/migrations/3-profiles.sql")),
];

pub async fn run(connection: &mut AnyConnection) -> Result<(), Error> {
    Ok(Migrator::new(Bundled).await?.run(connection).await?)
}

#[derive(Debug)]
struct Bundled;

impl MigrationSource<'static> for Bundled {
    fn resolve(self) -> BoxFuture<'static, Result<Vec<Migration>, Error>> {
        let migrations = (1..).zip(MIGRATIONS).map(|(version, &(name, sql))| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into(), false)
        });
        Box::pin(std::future::ready(Ok(migrations.collect())))
    }
}
