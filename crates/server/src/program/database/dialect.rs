//! The SQL that SQLite and PostgreSQL write differently.

pub struct Dialect {
    /// Gives the codes of some rooms that are due by `$2`, and makes them due at `$1`.
    pub claim_due: &'static str,
    /// The strings in the JSON list `$1`, as a column `value`.
    pub each: &'static str,
    /// Every profile that names a server, as one JSON list.
    pub queued: &'static str,
}
