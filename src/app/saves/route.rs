//! The file of open screens.

use serde_json::Value;

use super::Save;
use super::format::{BOM, Format};
use crate::app::route::{Destination, Route};
use crate::platform::Platform;

/// The screens over Home, the front one last.
impl Format for Vec<Route> {
    const SAVE: Save = Save::Route;
}

/// Saves from 0.2 and before have no such file, and a flag in each of three others.
pub fn routes_from_flags(platform: &dyn Platform) -> Vec<Route> {
    let is_set = |save: Save, flag: &str| {
        let bytes = platform.read(&save.file_name()).ok().flatten().unwrap_or_default();
        let file = serde_json::from_slice::<Value>(bytes.strip_prefix(BOM).unwrap_or(&bytes));
        file.is_ok_and(|file| file["data"][flag] == true)
    };
    let queue = is_set(Save::Servers, "in_queue").then_some(Route::Enter(Destination::Stranger));
    let front = if queue.is_none() && is_set(Save::Servers, "in_room") {
        vec![Route::BackToRoom]
    } else if is_set(Save::Retry, "open") {
        vec![Route::Retry]
    } else if is_set(Save::Game, "paused") && is_set(Save::Game, "open") {
        vec![Route::Game, Route::Pause]
    } else if is_set(Save::Game, "open") {
        vec![Route::Game]
    } else {
        Vec::new()
    };
    queue.into_iter().chain(front).collect()
}
