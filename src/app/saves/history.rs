//! The file of past games. A damaged entry does not cost the player the others.

use serde_json::Value;

use super::format::{Format, migrate};
use super::{Save, merge};
use crate::app::table::PastGame;

pub const GAMES_KEPT: usize = 50;
/// How each entry begins, by which entries are found when the file is no longer valid JSON.
const ENTRY_START: &str = r#"{"replay""#;

impl Format for Vec<PastGame> {
    const SAVE: Save = Save::History;

    fn take_in(&mut self, base: Option<&Self>, theirs: Self) {
        merge::list(self, base.map_or(&[], Vec::as_slice), theirs, |a, b| a.replay == b.replay);
        // A game that was only changed, as by hiding a name in it, goes back among its date's.
        self.sort_by_key(|game| std::cmp::Reverse(game.date));
        self.truncate(GAMES_KEPT);
    }

    fn salvage(bytes: &[u8]) -> Option<(Self, String)> {
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}');
        let (version, entries) = entries_of_json(text).or_else(|| entries_of_broken_json(text))?;
        let (mut games, mut unreadable) = (Vec::new(), Vec::new());
        for entry in entries {
            match migrate::<Self>(version, Value::Array(vec![entry.clone()])) {
                Ok(game) => games.extend(game),
                Err(_) => unreadable.push(entry),
            }
        }
        let unreadable = serde_json::json!({ "version": version, "data": unreadable });
        (!games.is_empty()).then(|| (games, unreadable.to_string()))
    }
}

fn entries_of_json(text: &str) -> Option<(u32, Vec<Value>)> {
    let file: Value = serde_json::from_slice(text.as_bytes()).ok()?;
    Some((file["version"].as_u64()?.try_into().ok()?, file["data"].as_array()?.clone()))
}

/// Text that is not a JSON value becomes an entry that is a string, so that it is set aside too.
fn entries_of_broken_json(text: &str) -> Option<(u32, Vec<Value>)> {
    let (version, list) = text.strip_prefix(r#"{"version":"#)?.split_once(r#","data":["#)?;
    let mut starts: Vec<_> = list.match_indices(ENTRY_START).map(|(start, _)| start).collect();
    starts.insert(0, 0);
    starts.push(list.len());

    let mut entries = Vec::new();
    for bounds in starts.windows(2) {
        let mut rest = &list[bounds[0]..bounds[1]];
        let mut values = serde_json::Deserializer::from_slice(rest.as_bytes()).into_iter();
        if let Some(Ok(entry)) = values.next() {
            entries.push(entry);
            rest = rest.get(values.byte_offset()..)?;
        }
        if !matches!(rest.trim(), "" | "," | "]}") {
            entries.push(rest.into());
        }
    }
    Some((version.parse().ok()?, entries))
}
