//! Keeps the settings, the game in progress, what is known of servers, stars, progress, a retry, games by
//! link and past games, each in a file of its own. What cannot be read is set aside, never overwritten.

mod format;
mod history;
mod link_games;
mod progress;
mod servers;

pub use super::table::PastGame;
pub use format::{Format, decode, encode};
pub use link_games::{KnownGame, LinkGames, Stage};
pub use progress::{Day, Progress};
pub use servers::{HeldSeat, Servers, Task};

use std::collections::BTreeMap;
use std::io;
use std::ops::Not;

use alkkagi_rules::game::Game;
use serde::{Deserialize, Serialize};

use super::settings::Settings;
use super::table::LocalGame;
use crate::platform::Platform;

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

impl Format for Settings {
    const SAVE: Save = Save::Settings;
}

impl Format for SavedGame {
    const SAVE: Save = Save::Game;
    /// Version 2 may hold janggi, scattered stones or a match, which a reader of 1 would misplay.
    const MIGRATIONS: &'static [format::Migration] = &[Some];
}

impl Format for Option<SavedRetry> {
    const SAVE: Save = Save::Retry;
}

impl Format for Servers {
    const SAVE: Save = Save::Servers;
}

impl Format for Stars {
    const SAVE: Save = Save::Stars;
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
        }
    }

    /// What to tell the player, given the results of [`Slot::keep`] for every file.
    pub fn trouble(&mut self, kept: &[io::Result<()>]) -> Option<SaveTrouble> {
        let failed = kept.iter().any(Result::is_err);
        (failed && !std::mem::replace(&mut self.has_failed, true))
            .then_some(SaveTrouble::CannotSave)
    }
}

pub struct Slot<T> {
    /// What we last read or tried to write.
    latest: Option<T>,
    /// What we last saw in storage.
    stored: Option<Vec<u8>>,
    /// False while an unreadable file that could not be set aside would be overwritten.
    writable: bool,
}

impl<T: Format + PartialEq + Clone> Slot<T> {
    fn new() -> Self {
        Self { latest: None, stored: None, writable: true }
    }

    /// A slot whose file is not written until its value differs from the default.
    fn empty() -> Self
    where
        T: Default,
    {
        Self { latest: Some(T::default()), ..Self::new() }
    }

    /// What is stored, if someone else has written it since we last looked.
    pub fn load(
        &mut self,
        platform: &mut dyn Platform,
        troubles: &mut Vec<SaveTrouble>,
    ) -> Option<T> {
        let bytes = platform.read(&file_name(T::SAVE));
        self.writable = bytes.is_ok();
        let bytes = bytes.ok()?.filter(|bytes| Some(bytes) != self.stored.as_ref())?;
        let data = match decode(&bytes) {
            Ok(data) => {
                self.stored = Some(bytes);
                Some(data)
            }
            Err(fault) => self.recover(&bytes, fault, platform, troubles),
        };
        Some(self.latest.insert(data?).clone())
    }

    pub fn load_into(
        &mut self,
        value: &mut T,
        platform: &mut dyn Platform,
        troubles: &mut Vec<SaveTrouble>,
    ) {
        if let Some(loaded) = self.load(platform, troubles) {
            *value = loaded;
        }
    }

    /// Sets aside what cannot be read, and returns what is left.
    fn recover(
        &mut self,
        bytes: &[u8],
        fault: Fault,
        platform: &mut dyn Platform,
        troubles: &mut Vec<SaveTrouble>,
    ) -> Option<T> {
        let salvaged = if fault == Fault::Damaged { T::salvage(bytes) } else { None };
        let trouble = unused_name(T::SAVE, platform).and_then(|new_name| match &salvaged {
            Some((data, unreadable)) => {
                platform.write(&new_name, unreadable)?;
                self.write(platform, data)?;
                Ok(SaveTrouble::ReplaysSetAside { new_name })
            }
            None => {
                platform.rename(&file_name(T::SAVE), &new_name)?;
                self.latest = None;
                Ok(SaveTrouble::SetAside { save: T::SAVE, fault, new_name })
            }
        });
        self.writable = trouble.is_ok();
        troubles.extend(trouble);
        salvaged.map(|(data, _)| data)
    }

    /// Writes `value`, if it has changed.
    pub fn keep(&mut self, platform: &mut dyn Platform, value: &T) -> io::Result<()> {
        if self.latest.as_ref() == Some(value) {
            return Ok(());
        }
        self.latest = Some(value.clone());
        if !self.writable {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        self.write(platform, value)
    }

    fn write(&mut self, platform: &mut dyn Platform, value: &T) -> io::Result<()> {
        let text = encode(value)?;
        platform.write(&file_name(T::SAVE), &text)?;
        self.stored = Some(text.into_bytes());
        Ok(())
    }
}

fn file_name(save: Save) -> String {
    format!("{save}.json")
}

/// A name to set something aside under, such as `game-1.bad`.
fn unused_name(save: Save, platform: &dyn Platform) -> io::Result<String> {
    let mut number = 1;
    loop {
        let name = format!("{save}-{number}.bad");
        if platform.read(&name)?.is_none() {
            return Ok(name);
        }
        number += 1;
    }
}
