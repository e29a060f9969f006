//! A test's database. It is SQLite unless `ALKKAGI_TEST_STORE` is `postgres`, and `scripts/test` runs
//! every test both ways.

use std::fs;
use std::path::{Path, PathBuf};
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

    /// Adds rows with this state, and with codes of six characters. They are never due.
    pub fn add_rooms(&self, count: usize, state: &str) {
        self.run(&format!(
            "WITH RECURSIVE numbers (n) AS (SELECT 100000 UNION ALL SELECT n + 1 FROM numbers WHERE n < 99999 + {count})
             INSERT INTO rooms SELECT replace(replace(n || '', '0', 'A'), '1', 'B'), 1, 3, '{state}', {} FROM numbers",
            i64::MAX
        ));
    }

    /// Runs `sql` in a transaction, which stays open until the result is dropped.
    pub fn hold(&self, sql: &str) -> impl Sized + use<> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut connection = runtime.block_on(self.connect());
        runtime.block_on(connection.execute(&*format!("BEGIN; {sql}"))).unwrap();
        (connection, runtime)
    }

    /// The folder of a SQLite database, which has nothing else in it.
    pub fn folder(&self) -> &Path {
        let Self::Sqlite(folder) = self else { panic!("this is PostgreSQL") };
        folder.path()
    }

    /// The files in [`Self::folder`] whose names have `part` in them.
    pub fn files(&self, part: &str) -> Vec<PathBuf> {
        let entries = self.folder().read_dir().unwrap().map(Result::unwrap);
        entries
            .filter(|it| it.file_name().to_str().unwrap().contains(part))
            .map(|it| it.path())
            .collect()
    }

    /// Whether any of a SQLite database's files has these bytes.
    pub fn has_on_disk(&self, text: &str) -> bool {
        let mut files = self.files("");
        files.sort();
        // The log first, since pages move from there to the database.
        let mut contents = files.iter().rev().map(|file| fs::read(file).unwrap_or_default());
        contents.any(|bytes| String::from_utf8_lossy(&bytes).contains(text))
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
