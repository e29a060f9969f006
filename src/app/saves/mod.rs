//! Keeps the settings, the game in progress, what is known of servers, stars, progress, a retry, games by
//! link, past games and the open screens, each in a file of its own. What cannot be read is set aside, never overwritten.

mod format;
mod game;
mod history;
mod link_games;
mod merge;
mod progress;
mod route;
mod servers;
mod settings;
mod slot;

pub use format::{Format, decode, encode};
pub use history::GAMES_KEPT;
pub use link_games::{LinkArrival, LinkGames};
pub use progress::{DayRuns, Progress};
pub use route::routes_from_flags;
pub use servers::{HeldSeat, PendingRequest, Servers};

use std::collections::BTreeMap;
use std::io;

use super::route::Route;
use super::save_trouble::{Fault, Save, SaveTrouble};
use super::settings::Settings;
use super::table::{LocalGame, PastGame};
use slot::Slot;

/// The most stars earned in each drill, by the drill's id.
pub type Stars = BTreeMap<String, u8>;

impl Format for Stars {
    const SAVE: Save = Save::Stars;

    fn take_in(&mut self, _: Option<&Self>, theirs: Self) {
        for (drill, stars) in theirs {
            let best = self.entry(drill).or_default();
            *best = stars.max(*best);
        }
    }
}

pub struct Saves {
    pub settings: Slot<Settings>,
    pub game: Slot<LocalGame>,
    pub servers: Slot<Servers>,
    pub stars: Slot<Stars>,
    pub history: Slot<Vec<PastGame>>,
    pub progress: Slot<Progress>,
    pub retry: Slot<Option<LocalGame>>,
    pub route: Slot<Vec<Route>>,
    pub links: Slot<LinkGames>,
    /// Set at the first failure, so that the player is told once and not at every flick.
    has_failed: bool,
    /// Whether something has yet to be written.
    pub is_behind: bool,
}

impl Default for Saves {
    fn default() -> Self {
        Self {
            settings: Slot::new(),
            game: Slot::new(),
            servers: Slot::empty(),
            stars: Slot::empty(),
            history: Slot::empty(),
            progress: Slot::empty(),
            retry: Slot::empty(),
            route: Slot::new(),
            links: Slot::empty(),
            has_failed: false,
            is_behind: false,
        }
    }
}

impl Saves {
    /// What to tell the player, given the results of [`Slot::keep`] for every file.
    pub fn trouble(&mut self, kept: &[io::Result<()>]) -> Option<SaveTrouble> {
        self.is_behind = kept.iter().any(Result::is_err);
        (self.is_behind && !std::mem::replace(&mut self.has_failed, true))
            .then_some(SaveTrouble::CannotSave)
    }
}
