//! One connection to the database, which is replaced whenever it fails or hangs.
//!
//! sqlx's pool would not do: it waits on a half-open connection with no time limit as it takes it
//! back, and hides why it could not make a new one.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use sqlx::any::{Any, AnyArguments, AnyRow};
use sqlx::{AnyConnection, Connection as _, Executor};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, sleep_until, timeout};

/// The longest that anything waits for the database, its place in the queue included.
pub const TIMEOUT: Duration = Duration::from_secs(4);
/// How often a quiet connection is tried, in case it is half open.
pub const HEARTBEAT: Duration = Duration::from_secs(2);
const BETWEEN_CONNECTS: Duration = Duration::from_millis(100);

pub type Query<'a> = sqlx::query::Query<'a, Any, AnyArguments<'a>>;

pub struct Connection {
    url: String,
    /// Run on each new connection.
    settings: &'static str,
    state: Mutex<State>,
    has_met_damage: AtomicBool,
}

struct State {
    /// Taken out while it is in use, so that one which fails or is given up on is never used again.
    connection: Option<AnyConnection>,
    may_connect_at: Instant,
}

impl Connection {
    pub fn new(url: &str, settings: &'static str, connection: Option<AnyConnection>) -> Self {
        let state = Mutex::new(State { connection, may_connect_at: Instant::now() });
        Self { url: url.into(), settings, state, has_met_damage: false.into() }
    }

    pub fn has_met_damage(&self) -> bool {
        self.has_met_damage.load(Ordering::Relaxed)
    }

    /// `work` gives the connection back if all went well. It must be safe to do twice, since an old
    /// connection may have been closed at the other end, and then a new one is tried.
    pub async fn run<T, Work>(&self, work: impl Fn(AnyConnection) -> Work) -> sqlx::Result<T>
    where
        Work: Future<Output = sqlx::Result<(AnyConnection, T)>>,
    {
        with_timeout(async {
            let mut state = self.state.lock().await;
            if let Some(connection) = state.connection.take()
                && let Ok((connection, done)) = work(connection).await
            {
                state.connection = Some(connection);
                return Ok(done);
            }
            sleep_until(state.may_connect_at).await;
            state.may_connect_at = Instant::now() + BETWEEN_CONNECTS;
            let (connection, done) =
                work(Box::pin(connect(&self.url, self.settings)).await?).await?;
            state.connection = Some(connection);
            Ok(done)
        })
        .await
        .inspect_err(|error| {
            if is_damage(error) && !self.has_met_damage.swap(true, Ordering::Relaxed) {
                tracing::error!("{}", damaged(error));
            }
        })
    }

    pub async fn fetch<'a>(&self, query: impl Fn() -> Query<'a>) -> sqlx::Result<Vec<AnyRow>> {
        let query = &query;
        self.run(|mut connection| async move {
            query().fetch_all(&mut connection).await.map(|rows| (connection, rows))
        })
        .await
    }

    /// Runs one or more statements that have no arguments.
    pub async fn execute(&self, sql: &str) -> sqlx::Result<()> {
        self.run(
            |mut connection| async move { connection.execute(sql).await.map(|_| (connection, ())) },
        )
        .await
    }

    /// Tries the connection every [`HEARTBEAT`]. Never returns.
    pub async fn keep_alive(&self) {
        loop {
            sleep(HEARTBEAT).await;
            _ = self.execute("SELECT 1").await;
        }
    }

    pub async fn close(&self) {
        if let Some(connection) = self.state.lock().await.connection.take() {
            _ = connection.close().await;
        }
    }
}

/// By SQLite's codes for a corrupt file and for one that is no database, and PostgreSQL's for
/// corrupt data and a corrupt index.
pub fn is_damage(error: &sqlx::Error) -> bool {
    let Some(error) = error.as_database_error() else { return false };
    let code = error.code().unwrap_or_default();
    if error.try_downcast_ref::<sqlx::sqlite::SqliteError>().is_some() {
        // The low byte of an extended code is the plain one.
        code.parse::<u32>().is_ok_and(|code| [11, 26].contains(&(code & 0xff)))
    } else {
        ["XX001", "XX002"].contains(&&*code)
    }
}

pub fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the database is damaged ({cause}): restore a backup")
}

pub async fn connect(url: &str, settings: &str) -> sqlx::Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    let mut connection = AnyConnection::connect(url).await?;
    connection.execute(settings).await?;
    Ok(connection)
}

pub async fn with_timeout<T>(work: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    let no_answer = |_| io::Error::new(io::ErrorKind::TimedOut, "it does not answer");
    timeout(TIMEOUT, work).await.map_err(no_answer)?
}
