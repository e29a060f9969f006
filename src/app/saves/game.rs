//! The files of the game on this device, and of a retry.

use serde_json::Value;

use super::Save;
use super::format::{Format, Migration};
use crate::app::table::LocalGame;

impl Format for LocalGame {
    const SAVE: Save = Save::Game;
    /// Version 2 may hold janggi, scattered stones or a match, which a reader of 1 would misplay.
    /// Version 3 may stand at a match's break. Until version 4 the game was a field beside `open`.
    const MIGRATIONS: &'static [Migration] =
        &[Some, Some, |mut it| it.get_mut("game").map(Value::take)];
}

impl Format for Option<LocalGame> {
    const SAVE: Save = Save::Retry;
    /// Version 2 may stand at a match's break.
    const MIGRATIONS: &'static [Migration] = &[Some, put_start_in_game];
}

fn put_start_in_game(mut retry: Value) -> Option<Value> {
    if retry.is_null() {
        return Some(retry);
    }
    let mut game = retry.get_mut("game")?.take();
    game.as_object_mut()?.insert("retry_of".to_owned(), retry.get_mut("from")?.take());
    Some(game)
}
