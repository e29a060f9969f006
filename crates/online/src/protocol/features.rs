//! What a client understands beyond a plain game, as it says in `hello`.

use alkkagi_rules::game::Setup;
use alkkagi_rules::physics::Pieces;
use alkkagi_rules::words;
use serde::{Deserialize, Serialize};

bitflags::bitflags! {
    /// Written as a list of names in lower case. Unknown names are ignored.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(from = "Option<Vec<String>>", into = "Vec<String>")]
    pub struct Features: u8 {
        const JANGGI = 1;
        const SCATTER = 1 << 1;
        const MATCH = 1 << 2;
        const HANDICAP = 1 << 3;
        const PEOPLE = 1 << 4;
        const BOARDS = 1 << 5;
    }
}

impl Features {
    /// The features without which a client would misread that game.
    pub(crate) fn needed_for(setup: Setup) -> Self {
        let mut needed = Self::empty();
        needed.set(Self::JANGGI, setup.kit().pieces() == Pieces::Janggi);
        needed.set(Self::BOARDS, setup.kit().written_name().is_some());
        needed.set(Self::SCATTER, setup.is_scattered());
        needed.set(Self::MATCH, setup.is_match());
        needed.set(Self::HANDICAP, setup.handicap().is_some());
        needed
    }
}

impl From<Option<Vec<String>>> for Features {
    fn from(names: Option<Vec<String>>) -> Self {
        let known = |name: &String| Self::from_name(&words::fold(name).to_uppercase());
        names.iter().flatten().filter_map(known).collect()
    }
}

impl From<Features> for Vec<String> {
    fn from(features: Features) -> Self {
        features.iter_names().map(|(name, _)| name.to_lowercase()).collect()
    }
}
