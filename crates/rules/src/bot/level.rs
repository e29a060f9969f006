//! How widely each level looks, how well it chooses and how steady its hand is.

use super::Wobble;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Easy,
    Normal,
    Hard,
    Master,
}

crate::readable!(Level, "level");

/// The settings of a level that looks only one flick ahead.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// How many (own stone, target) pairs are tried.
    pub pairs: usize,
    /// The flick is picked at random from this best percentage, which always has at least one.
    pub best_percent: usize,
    /// The powers to try, if not the usual three.
    pub powers: Option<&'static [f64]>,
    /// What losing a stone costs, where taking one scores 10.
    pub lost_penalty: f64,
}

impl Skill {
    /// A loss costs more than a stone taken, so that an even trade is a bad one.
    pub const HARD: Self = Self { pairs: 14, best_percent: 0, powers: None, lost_penalty: 13.0 };
}

impl Level {
    /// `None` for Master, which searches.
    pub(super) fn skill(self) -> Option<Skill> {
        match self {
            Self::Easy => Some(Skill { pairs: 5, best_percent: 45, ..Skill::HARD }),
            Self::Normal => Some(Skill { pairs: 9, best_percent: 15, ..Skill::HARD }),
            Self::Hard => Some(Skill::HARD),
            Self::Master => None,
        }
    }

    pub const fn wobble(self) -> Wobble {
        match self {
            Self::Easy => Wobble { angle: 0.07, power: 0.16 },
            Self::Normal => Wobble { angle: 0.028, power: 0.07 },
            Self::Hard | Self::Master => Wobble { angle: 0.009, power: 0.025 },
        }
    }
}
