//! What the player has chosen.

use alkkagi_online::protocol::{Name, Origin};
use alkkagi_rules::bot::{Level, Rank};
use serde::{Deserialize, Serialize};

use super::choices::Choices;
use crate::platform::Preferences;
use crate::strings::Language;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// `None` follows the system.
    #[serde(with = "language_or_system")]
    pub language: Option<Language>,
    pub sound: bool,
    pub haptics: bool,
    /// `None` follows the system.
    pub reduced_motion: Option<bool>,
    /// Whether other players' reactions are shown.
    pub reactions: bool,
    /// `None` means the default server.
    pub server: Option<Origin>,
    /// Until the player's first flick, a ghost finger shows the pull.
    pub has_flicked: bool,
    /// How many of the guide's flicks have been made. `None` once it has been finished or skipped.
    pub guide_step: Option<usize>,
    /// Whether a finger goes towards the target, and not away from it.
    pub pushes: bool,
    /// Whether an aim shows where the stone would first touch something.
    pub aim_guide: bool,
    pub commentary: bool,
    /// Generated when it is first needed.
    pub name: Option<Name>,
    pub level: Level,
    /// The rank whose stones stand in for slate and shell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stone_set: Option<Rank>,
    /// The set-up page as it was last left, against the computer and between people.
    pub computer: Choices,
    pub people: Choices,
    /// Whether the player has been told that their browser may delete the saves.
    pub knows_browser_forgets: bool,
    pub face_to_face: bool,
}

impl Settings {
    pub fn language(&self, system: &Preferences) -> Language {
        self.language.unwrap_or_else(|| Language::of_locale(&system.language))
    }

    pub fn reduces_motion(&self, system: &Preferences) -> bool {
        self.reduced_motion.unwrap_or(system.reduced_motion)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            sound: true,
            haptics: true,
            reduced_motion: None,
            reactions: true,
            server: None,
            has_flicked: false,
            guide_step: Some(0),
            pushes: false,
            aim_guide: true,
            commentary: true,
            name: None,
            level: Level::Easy,
            stone_set: None,
            computer: Choices::default(),
            people: Choices::fair(),
            knows_browser_forgets: false,
            face_to_face: true,
        }
    }
}

/// In a save, no language is `"system"`.
mod language_or_system {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Language;

    pub fn serialize<S: Serializer>(language: &Option<Language>, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(language.map_or("system", Into::into))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Language>, D::Error> {
        Ok(String::deserialize(from)?.parse().ok())
    }
}
