//! A batch of changes, as SQLite's statements.

use alkkagi_online::room::PlayerId;
use sqlx::{AnyConnection, Executor};

use super::wiping::padded;
use crate::program::database::connection::Query;
use crate::store::{Change, Outcome};

/// Each statement is a trip to SQLite's thread, so a lone statement is left to be its own transaction.
pub async fn swap_all(
    connection: &mut AnyConnection,
    changes: &[Change],
    due: i64,
) -> sqlx::Result<Vec<Outcome>> {
    let mut outcomes = Vec::with_capacity(changes.len());
    let is_several = changes.len() > 1 || changes.iter().any(|it| sequels(it).next().is_some());
    if is_several {
        connection.execute(sqlx::query("BEGIN IMMEDIATE")).await?;
    }
    for change in changes {
        let rows = connection.execute(statement(change, due)).await?.rows_affected();
        if rows == 1 {
            for sequel in sequels(change) {
                connection.execute(sequel).await?;
            }
        }
        outcomes.push(Outcome::swapped_if(rows == 1));
    }
    if is_several {
        connection.execute(sqlx::query("COMMIT")).await?;
    }
    Ok(outcomes)
}

fn statement(change: &Change, due: i64) -> Query<'_> {
    const INSERT: &str = "INSERT INTO rooms (code, seq, format, state, due)
        VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
    const SEAT: &str = "INSERT INTO rooms (code, seq, format, state, due) SELECT $1, $2, $3, $4, $5
        WHERE 2 = (SELECT count(*) FROM json_each($6) JOIN profiles
            ON profiles.id = value ->> 'id' AND since = value ->> 'since' AND room IS NULL)
        ON CONFLICT DO NOTHING";
    const UPDATE: &str =
        "UPDATE rooms SET seq = $2, format = $3, state = $4 WHERE code = $1 AND seq = $5";
    const DELETE: &str = "DELETE FROM rooms WHERE code = $1 AND seq = $2";

    let query = |sql| sqlx::query(sql).bind(change.code.as_str());
    match (change.old_seq, change.new_seq.zip(change.state.as_deref().map(padded))) {
        (None, Some((seq, state))) => {
            let insert = |sql| query(sql).bind(seq).bind(change.format).bind(state).bind(due);
            if change.profiles.is_empty() {
                insert(INSERT)
            } else {
                insert(SEAT).bind(profiles(change))
            }
        }
        (Some(old), Some((seq, state))) => {
            query(UPDATE).bind(seq).bind(change.format).bind(state).bind(old)
        }
        (old, None) => query(DELETE).bind(old),
    }
}

/// What follows if the room's own row is swapped.
fn sequels(change: &Change) -> impl Iterator<Item = Query<'_>> {
    const ADD: &str = "INSERT INTO room_people (code, player) SELECT $1, value FROM json_each($2)
        WHERE true ON CONFLICT DO NOTHING";
    const DROP: &str =
        "DELETE FROM room_people WHERE code = $1 AND player IN (SELECT value FROM json_each($2))";

    let for_people = |sql, people: &[PlayerId]| {
        let list = || serde_json::to_string(people).expect("ids are plain data");
        (!people.is_empty()).then(|| sqlx::query(sql).bind(change.code.as_str()).bind(list()))
    };
    let profiles = (!change.profiles.is_empty()).then(|| profiles_statement(change));
    let people = [for_people(ADD, &change.people_added), for_people(DROP, &change.people_dropped)];
    people.into_iter().chain([profiles]).flatten()
}

/// A new rated match names itself in two profiles that have no room. A finished one clears its name
/// and stores the ratings.
fn profiles_statement(change: &Change) -> Query<'_> {
    const UPDATE: &str = "UPDATE profiles SET room = $2, since = NULL, rating = value ->> 'rating'
        FROM json_each($3) WHERE profiles.id = value ->> 'id' AND room IS $1";

    let (code, is_new) = (Some(change.code.as_str()), change.old_seq.is_none());
    let (from, to) = if is_new { (None, code) } else { (code, None) };
    sqlx::query(UPDATE).bind(from).bind(to).bind(profiles(change))
}

fn profiles(change: &Change) -> String {
    serde_json::to_string(&change.profiles).expect("a change is plain data")
}
