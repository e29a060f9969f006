//! Keeps the settings, the game in progress, what is known of servers, stars, progress, a retry, games by
//! link and past games, each in a file of its own. What cannot be read is set aside, never overwritten.

mod format;
mod history;
mod link_games;
mod merge;
mod progress;
mod servers;
mod settings;
mod slot;

pub use super::table::PastGame;
pub use format::{Format, decode, encode};
pub use history::GAMES_KEPT;
pub use link_games::{KnownGame, LinkGames, Stage};
pub use progress::{Progress, Run};
pub use servers::{HeldSeat, PendingRequest, Servers};

use std::collections::BTreeMap;
use std::io;
use std::ops::Not;

use alkkagi_rules::game::Game;
use serde::{Deserialize, Serialize};

use super::settings::Settings;
use super::table::LocalGame;
use slot::Slot;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SaveTrouble {
    SetAside {
        save: Save,
        fault: Fault,
        new_name: String,
    },
    /// The rest of the history is kept.
    ReplaysSetAside {
        new_name: String,
    },
    CannotSave,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Save {
    Settings,
    Game,
    Servers,
    Stars,
    History,
    Progress,
    Retry,
    Links,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Damaged,
    Newer,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    pub game: LocalGame,
    /// Whether the player was at the board, and so returns to it.
    pub open: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub paused: bool,
}

/// A game taken up again from a review, until it is finished.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedRetry {
    pub from: Game,
    pub game: LocalGame,
    /// Whether the player was at its board, and so returns to it.
    pub open: bool,
}

/// The most stars earned in each drill, by the drill's id.
pub type Stars = BTreeMap<String, u8>;

impl Format for SavedGame {
    const SAVE: Save = Save::Game;
    /// Version 2 may hold janggi, scattered stones or a match, which a reader of 1 would misplay.
    /// Version 3 may stand at a match's break.
    const MIGRATIONS: &'static [format::Migration] = &[Some, Some];
}

impl Format for Option<SavedRetry> {
    const SAVE: Save = Save::Retry;
    /// Version 2 may stand at a match's break.
    const MIGRATIONS: &'static [format::Migration] = &[Some];
}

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
    pub game: Slot<SavedGame>,
    pub servers: Slot<Servers>,
    pub stars: Slot<Stars>,
    pub history: Slot<Vec<PastGame>>,
    pub progress: Slot<Progress>,
    pub retry: Slot<Option<SavedRetry>>,
    pub links: Slot<LinkGames>,
    /// Set at the first failure, so that the player is told once and not at every flick.
    has_failed: bool,
    /// Whether something has yet to be written.
    pub is_behind: bool,
}

impl Saves {
    pub fn new() -> Self {
        Self {
            settings: Slot::new(),
            game: Slot::new(),
            servers: Slot::empty(),
            stars: Slot::empty(),
            history: Slot::empty(),
            progress: Slot::empty(),
            retry: Slot::empty(),
            links: Slot::empty(),
            has_failed: false,
            is_behind: false,
        }
    }

    /// What to tell the player, given the results of [`Slot::keep`] for every file.
    pub fn trouble(&mut self, kept: &[io::Result<()>]) -> Option<SaveTrouble> {
        self.is_behind = kept.iter().any(Result::is_err);
        (self.is_behind && !std::mem::replace(&mut self.has_failed, true))
            .then_some(SaveTrouble::CannotSave)
    }
}
