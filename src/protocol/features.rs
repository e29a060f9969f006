//! What a client understands beyond the first release, as it says in `hello`.

use serde::{Deserialize, Serialize};

use crate::game::Setup;
use crate::physics::Kit;
use crate::words;

const NAMES: [&str; 5] = ["janggi", "scatter", "match", "handicap", "people"];

/// In data it is a list of names, of which unknown ones are ignored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Features([bool; NAMES.len()]);

impl Features {
    pub const ALL: Self = Self([true; NAMES.len()]);
    pub const PEOPLE: Self = Self([false, false, false, false, true]);

    /// Those without which a client would misread that game.
    pub fn needed_for(setup: Setup) -> Self {
        Self([
            setup.kit() == Kit::Janggi,
            setup.is_scattered(),
            setup.is_match(),
            setup.handicap().is_some(),
            false,
        ])
    }

    pub fn cover(self, needed: Self) -> bool {
        self.0.into_iter().zip(needed.0).all(|(has, needs)| has || !needs)
    }
}

impl From<Vec<String>> for Features {
    fn from(names: Vec<String>) -> Self {
        Self(NAMES.map(|known| names.iter().any(|name| words::fold(name) == known)))
    }
}

impl From<Features> for Vec<String> {
    fn from(features: Features) -> Self {
        NAMES
            .into_iter()
            .zip(features.0)
            .filter(|(_, has)| *has)
            .map(|(name, _)| name.to_owned())
            .collect()
    }
}
