//! A test's database. It is SQLite unless `ALKKAGI_TEST_STORE` is `postgres`, and `scripts/test` runs
//! every test both ways.

use std::sync::Arc;

use alkkagi_test_support::postgres::Postgres;
use sqlx::{AnyConnection, Connection, Executor};
use tempfile::TempDir;

#[derive(Clone)]
pub enum Database {
    Sqlite(Arc<TempDir>),
    Postgres(Arc<Postgres>),
}

impl Database {
    pub fn under_test() -> Self {
        match std::env::var("ALKKAGI_TEST_STORE").as_deref() {
            Ok("postgres") => Self::postgres(),
            Ok("sqlite") | Err(_) => Self::sqlite(),
            Ok(other) => panic!("there is no store called {other}"),
        }
    }

    pub fn sqlite() -> Self {
        Self::Sqlite(tempfile::tempdir().unwrap().into())
    }

    pub fn postgres() -> Self {
        Self::Postgres(Postgres::start_new().into())
    }

    pub fn url(&self) -> String {
        match self {
            Self::Sqlite(folder) => format!("sqlite:{}/alkkagi.db", folder.path().display()),
            Self::Postgres(postgres) => postgres.url(),
        }
    }

    #[tokio::main(flavor = "current_thread")]
    pub async fn run(&self, sql: &str) {
        self.connect().await.execute(sql).await.unwrap();
    }

    #[tokio::main(flavor = "current_thread")]
    pub async fn states(&self) -> Vec<String> {
        let query = sqlx::query_scalar("SELECT state FROM rooms");
        query.fetch_all(&mut self.connect().await).await.unwrap()
    }

    #[tokio::main(flavor = "current_thread")]
    pub async fn count(&self, rows: &str) -> i64 {
        let sql = format!("SELECT count(*) FROM {rows}");
        sqlx::query_scalar(&sql).fetch_one(&mut self.connect().await).await.unwrap()
    }

    /// Runs `sql` in a transaction, which stays open until the result is dropped.
    pub fn hold(&self, sql: &str) -> impl Sized + use<> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut connection = runtime.block_on(self.connect());
        runtime.block_on(connection.execute(&*format!("BEGIN; {sql}"))).unwrap();
        (connection, runtime)
    }

    pub fn as_postgres(&self) -> &Postgres {
        let Self::Postgres(postgres) = self else { panic!("this is SQLite") };
        postgres
    }

    async fn connect(&self) -> AnyConnection {
        sqlx::any::install_default_drivers();
        AnyConnection::connect(&self.url()).await.unwrap()
    }
}
