//! The two kinds of database, behind one type.

use super::connection::Connection;
use super::dialect::Dialect;
use super::postgres::{self, Postgres};
use super::sqlite::{self, Sqlite};
use crate::store::{Change, Outcome};

pub enum Engine {
    Sqlite(Box<Sqlite>),
    Postgres(Box<Postgres>),
}

impl Engine {
    pub fn reads(&self) -> &Connection {
        match self {
            Self::Sqlite(sqlite) => &sqlite.connection,
            Self::Postgres(postgres) => &postgres.reads,
        }
    }

    pub async fn swap_all(&self, changes: &[Change], due: i64) -> sqlx::Result<Vec<Outcome>> {
        match self {
            Self::Sqlite(sqlite) => sqlite.swap_all(changes, due).await,
            Self::Postgres(postgres) => postgres.swap_all(changes, due).await,
        }
    }

    pub fn dialect(&self) -> &'static Dialect {
        match self {
            Self::Sqlite(_) => &sqlite::DIALECT,
            Self::Postgres(_) => &postgres::DIALECT,
        }
    }

    /// Whether the database answered the last heartbeat. Always true for SQLite.
    pub fn is_answering(&self) -> bool {
        !matches!(self, Self::Postgres(postgres) if !postgres.is_answering())
    }

    pub fn is_damaged(&self) -> bool {
        let other = match self {
            Self::Sqlite(sqlite) => &sqlite.checkpoints,
            Self::Postgres(postgres) => &postgres.writes,
        };
        self.reads().has_met_damage() || other.has_met_damage()
    }

    /// Runs SQLite's checkpoints or PostgreSQL's heartbeats. Never returns.
    pub async fn maintain(&self) {
        match self {
            Self::Sqlite(sqlite) => sqlite.maintain().await,
            Self::Postgres(postgres) => postgres.keep_alive().await,
        }
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(sqlite) => sqlite.checkpoints.close().await,
            Self::Postgres(postgres) => postgres.writes.close().await,
        }
        self.reads().close().await;
    }
}
