//! What the player has chosen.

use alkkagi_online::protocol::{Name, Origin};
use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{Handicap, Seating, Setup};
use alkkagi_rules::physics::{Kit, Pieces, RuleSet, Rules};
use serde::{Deserialize, Serialize};

use crate::platform::Preferences;
use crate::strings::Language;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub language: LanguageChoice,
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
    /// From the first launch until its guided flicks are finished or left.
    pub is_new: bool,
    /// Whether a finger goes towards the target, and not away from it.
    pub pushes: bool,
    /// Generated when it is first needed.
    pub name: Option<Name>,

    // This field and those below are the set-up screen's choices, as they were last left.
    pub rules: RuleSet,
    pub level: Level,
    pub seating: Seating,
    pub stones: usize,
    pub free_placement: bool,
    pub pieces: Pieces,
    pub scatter: bool,
    #[serde(rename = "match")]
    pub is_match: bool,
    pub is_party: bool,
    /// For two on one device, and a host who changes the rules.
    pub handicap: Option<Handicap>,
    pub face_to_face: bool,
}

impl Settings {
    pub fn reduces_motion(&self, system: &Preferences) -> bool {
        self.reduced_motion.unwrap_or(system.reduced_motion)
    }

    pub fn kit(&self) -> Kit {
        Kit::of(self.rules, self.pieces).unwrap_or(self.rules.into())
    }

    pub fn choose(&mut self, kit: Kit) {
        self.rules = kit.rule_set();
        self.pieces = kit.pieces();
    }

    /// Sets the set-up screen to a room's game.
    pub fn adopt(&mut self, setup: Setup) {
        self.choose(setup.kit());
        self.seating = setup.seating();
        self.stones = setup.stones();
        self.handicap = setup.handicap();
        self.free_placement = setup.has_free_placement();
        self.scatter = setup.is_scattered();
        self.is_match = setup.is_match();
    }

    pub fn setup(&self) -> Setup {
        self.setup_for(self.seating)
    }

    pub fn one_device_setup(&self) -> Setup {
        self.setup().with_handicap(self.handicap)
    }

    pub fn setup_for(&self, seating: Seating) -> Setup {
        Setup::new(self.kit(), seating, self.stones)
            .with_scatter(self.scatter)
            .with_free_placement(self.free_placement)
            .with_match(self.is_match)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: LanguageChoice::System,
            sound: true,
            haptics: true,
            reduced_motion: None,
            reactions: true,
            server: None,
            has_flicked: false,
            is_new: false,
            pushes: false,
            name: None,
            rules: RuleSet::Classic,
            level: Level::Easy,
            seating: Seating::Singles,
            stones: Rules::ROW,
            free_placement: false,
            pieces: Pieces::Stones,
            scatter: false,
            is_match: false,
            is_party: false,
            handicap: None,
            face_to_face: true,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LanguageChoice {
    System,
    English,
    Korean,
}

impl LanguageChoice {
    pub fn resolve(self, system: &Preferences) -> Language {
        let system = system.language.split(['-', '_', '.']).next().unwrap_or_default();
        match self {
            Self::Korean => Language::Korean,
            Self::System if system.eq_ignore_ascii_case("ko") => Language::Korean,
            Self::System | Self::English => Language::English,
        }
    }
}
