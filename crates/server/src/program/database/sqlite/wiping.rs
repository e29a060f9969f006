//! Making sure that a deleted nickname is in no file.
//!
//! `secure_delete` zeroes what is deleted, but SQLite leaves it in two other places. The log has old
//! pages, so it is emptied every few seconds. And when rows move between the pages of a table, a
//! page can keep a stale copy in its unused middle. The part of a long row that overflows its page
//! never moves, so a room with a nickname is padded until all of it is in that part.

use std::time::Duration;

use sqlx::{AnyConnection, Executor};

/// What `/privacy` promises.
pub const WIPED_WITHIN: Duration = Duration::from_secs(15);
pub const EMPTY_LOG_EVERY: Duration = Duration::from_secs(8);

const NICKNAME: &str = r#""nickname""#;
/// In bytes, by SQLite's file format for pages of 4,096: the least of a long row that stays in the
/// table's page, and what an overflow page holds.
const IN_TABLE: usize = 489;
const IN_OVERFLOW: usize = 4092;
/// The row's other columns take some room too.
const LEAST_PADDING: usize = IN_TABLE + 32;

/// The state after enough spaces, which JSON ignores. It fills whole overflow pages, so its length
/// seldom changes and SQLite rewrites it in place.
pub fn padded(state: &str) -> String {
    if !state.contains(NICKNAME) {
        return state.into();
    }
    let length = IN_TABLE + (LEAST_PADDING + state.len() - IN_TABLE).next_multiple_of(IN_OVERFLOW);
    " ".repeat(length - state.len()) + state
}

/// Makes the rooms of an older release [`padded`], and rebuilds the file without whatever that
/// release deleted.
pub async fn wipe_old_database(connection: &mut AnyConnection) -> sqlx::Result<()> {
    let overflow = format!("{LEAST_PADDING} + octet_length(ltrim(state)) - {IN_TABLE}");
    let length = format!("{IN_TABLE} + (({overflow} - 1) / {IN_OVERFLOW} + 1) * {IN_OVERFLOW}");
    let sql = format!(
        "UPDATE rooms SET state = printf('%*s', {length}, ltrim(state)) WHERE instr(state, '{NICKNAME}');
         VACUUM; PRAGMA wal_checkpoint(TRUNCATE)"
    );
    connection.execute(&*sql).await.map(drop)
}
