//! Players' ratings, and who is in the queue. A match's own commit seats and rates them.

use std::sync::Arc;

use alkkagi_online::protocol::{Millis, Refusal, RoomCode};
use alkkagi_online::queue::Queued;
use alkkagi_online::room::{PlayerId, Profile, ServerId};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::connection::Query;
use super::engine::Engine;
use crate::clock::Clock;
use crate::store::profile_text;

/// A profile that cannot be read starts afresh.
fn profile_from(text: &str) -> Profile {
    serde_json::from_str(text).unwrap_or_default()
}

pub struct Profiles {
    pub(super) engine: Arc<Engine>,
    pub(super) clock: Clock,
}

impl Profiles {
    pub async fn read(&self, player: PlayerId) -> Result<Option<Profile>, Refusal> {
        const READ: &str = "SELECT rating FROM profiles WHERE id = $1";
        let rows = self.fetch(|| sqlx::query(READ).bind(hex::encode(player.0))).await?;
        Ok(rows.first().map(|row| profile_from(row.get(0))))
    }

    pub async fn forget(&self, player: PlayerId) -> Result<(), Refusal> {
        const DELETE: &str = "DELETE FROM profiles WHERE id = $1";
        self.fetch(|| sqlx::query(DELETE).bind(hex::encode(player.0))).await.map(drop)
    }

    pub async fn enter_queue(
        &self,
        server: ServerId,
        players: &[(PlayerId, Option<RoomCode>)],
    ) -> Result<(), Refusal> {
        const CLEAR: &str = "UPDATE profiles SET room = NULL WHERE id = $1 AND room = $2";
        for (id, stale) in players.iter().filter_map(|(id, stale)| Some((id, stale.as_ref()?))) {
            self.fetch(|| sqlx::query(CLEAR).bind(hex::encode(id.0)).bind(stale.as_str())).await?;
        }
        let sql = format!(
            "INSERT INTO profiles (id, rating, used, server, since) SELECT value, $2, $3, $4, $3
             FROM {} WHERE true ON CONFLICT (id) DO UPDATE SET used = $3, server = $4, since = $3",
            self.engine.dialect().each
        );
        let ids = json_list(&players.iter().map(|(id, _)| *id).collect::<Vec<_>>());
        let (newcomer, now) = (profile_text(Profile::default()), self.clock.now() as i64);
        let query = || sqlx::query(&sql).bind(&*ids).bind(&*newcomer).bind(now).bind(server.0);
        self.fetch(query).await.map(drop)
    }

    pub async fn leave_queue(&self, server: ServerId, players: &[PlayerId]) -> Result<(), Refusal> {
        // `server + 0` keeps the database from using the index on `server`, which would go through
        // everyone who waits here.
        let sql = format!(
            "UPDATE profiles SET server = NULL, since = NULL
             WHERE id IN (SELECT value FROM {}) AND server + 0 = $2",
            self.engine.dialect().each
        );
        let ids = json_list(players);
        self.fetch(|| sqlx::query(&sql).bind(&*ids).bind(server.0)).await.map(drop)
    }

    /// Everyone in the queue. They are read as one row of JSON, since a row each would hold the
    /// connection for far longer.
    pub async fn queued(&self) -> Result<Vec<Queued>, Refusal> {
        type Columns = (PlayerId, ServerId, Option<Millis>, String, Option<RoomCode>);
        let sql = self.engine.dialect().queued;
        let rows = self.fetch(|| sqlx::query(sql)).await?;
        let profiles: Vec<Columns> =
            serde_json::from_str(rows[0].get(0)).or(Err(Refusal::StorageFailed))?;
        let queued = |(player, server, since, profile, room): Columns| Queued {
            player,
            server,
            since,
            profile: profile_from(&profile),
            room,
        };
        Ok(profiles.into_iter().map(queued).collect())
    }

    /// Takes the players of servers that are long gone out of the queue, and deletes some of the
    /// profiles that have not been used for `life`.
    pub async fn tidy(&self, ours: ServerId, life: Millis) -> Result<(), Refusal> {
        const WITHDRAW: &str = "UPDATE profiles SET server = NULL, since = NULL
            WHERE server IS NOT NULL AND server <> $1 AND server NOT IN (SELECT id FROM servers)";
        const EXPIRE: &str = "DELETE FROM profiles WHERE id IN (SELECT id FROM profiles
            WHERE used < $1 AND server IS NULL LIMIT 2000)";
        self.fetch(|| sqlx::query(WITHDRAW).bind(ours.0)).await?;
        let oldest = self.clock.now().saturating_sub(life) as i64;
        self.fetch(|| sqlx::query(EXPIRE).bind(oldest)).await.map(drop)
    }

    async fn fetch<'a>(&self, query: impl Fn() -> Query<'a>) -> Result<Vec<AnyRow>, Refusal> {
        let rows = self.engine.reads().fetch(query).await;
        rows.inspect_err(|error| tracing::error!(%error, "the profiles are out of reach"))
            .or(Err(Refusal::StorageFailed))
    }
}

fn json_list(players: &[PlayerId]) -> String {
    serde_json::to_string(players).expect("ids are plain data")
}
