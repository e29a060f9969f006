//! What is chosen before a game: what it is played with, by whom, from what opening and for how long.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{Seating, seeded};
use crate::physics::{Kit, Pieces, Position, PositionError, RuleSet, Side};

/// A game's choices, which always suit each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenSetup", into = "WrittenSetup")]
pub struct Setup {
    kit: Kit,
    players: Seating,
    stones: usize,
    start: Start,
    handicap: Option<Handicap>,
    is_match: bool,
    /// For scattered stones and a tiebreak's places. It is 0 where there are neither.
    seed: u32,
}

/// The stones that one side starts without.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handicap {
    pub side: Side,
    pub stones: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Start {
    Rows,
    FreePlacement,
    Scatter,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error("free placement does not go with {0}")]
    FreePlacement(Kit),
    #[error("scatter is for classic stones, not {0}")]
    Scatter(Kit),
    #[error("choose scatter or free placement, not both")]
    TwoOpenings,
    #[error(
        "a handicap is at least one stone, leaves at least one, and does not go with free placement"
    )]
    Handicap,
    #[error(transparent)]
    Position(#[from] PositionError),
}

impl Setup {
    /// `stones` is clamped to what the kit allows.
    pub fn new(kit: Kit, players: Seating, stones: usize) -> Self {
        let (least, most) = kit.stone_range().into_inner();
        let stones = stones.clamp(least, most);
        Self { kit, players, stones, start: Start::Rows, handicap: None, is_match: false, seed: 0 }
    }

    /// One game for two on that board, from its rows, with its usual number of stones.
    pub fn usual(kit: Kit) -> Self {
        Self::new(kit, Seating::Singles, kit.board().stones)
    }

    /// Replaces scatter. Ignored unless the board allows it.
    pub fn with_free_placement(self, wanted: bool) -> Self {
        self.starting(Start::FreePlacement, wanted && self.kit.board().can_place_freely)
    }

    /// Replaces free placement. Ignored unless the board allows it.
    pub fn with_scatter(self, wanted: bool) -> Self {
        self.starting(Start::Scatter, wanted && self.kit.board().can_scatter)
    }

    /// The handicap is cut down to leave the side a stone, and ignored with free placement.
    pub fn with_handicap(self, handicap: Option<Handicap>) -> Self {
        let handicap = handicap.map(|it| Handicap { stones: it.stones.min(self.stones - 1), ..it });
        Self { handicap: handicap.filter(|it| it.stones > 0 && !self.has_free_placement()), ..self }
    }

    pub fn handicap(self) -> Option<Handicap> {
        self.handicap
    }

    pub fn with_match(self, is_match: bool) -> Self {
        Self { is_match, ..self }.with_seed(self.seed)
    }

    /// Choose scatter or a match first: without either, there is no seed to keep.
    pub fn with_seed(self, seed: u32) -> Self {
        Self { seed: if self.is_seeded() { seed } else { 0 }, ..self }
    }

    pub fn has_free_placement(self) -> bool {
        self.start == Start::FreePlacement
    }

    pub fn is_scattered(self) -> bool {
        self.start == Start::Scatter
    }

    pub fn is_match(self) -> bool {
        self.is_match
    }

    pub fn seed(self) -> Option<u32> {
        self.is_seeded().then_some(self.seed)
    }

    pub fn rule_set(self) -> RuleSet {
        self.kit.rule_set()
    }

    pub fn kit(self) -> Kit {
        self.kit
    }

    pub fn seating(self) -> Seating {
        self.players
    }

    /// How many stones that side starts with.
    pub fn stones_of(self, side: Side) -> usize {
        self.stones - self.handicap.filter(|it| it.side == side).map_or(0, |it| it.stones)
    }

    /// How many stones each side has, before any handicap.
    pub fn stones(self) -> usize {
        self.stones
    }

    /// The position at the start. A handicap's stones are the side's outermost, marked as fallen.
    pub fn opening(self) -> Position {
        let opening = match self.start {
            Start::Scatter => seeded::scatter(self.kit, self.seed.into(), self.stones),
            _ => Position::opening(self.kit, self.stones),
        };
        let mut opening = opening.expect("the count was checked on the way in");
        if let Some(Handicap { side, stones }) = self.handicap {
            let mut own: Vec<_> = opening.stones_of(side).collect();
            own.sort_by(|(_, a), (_, b)| b.x.abs().total_cmp(&a.x.abs()));
            for (stone, _) in &own[..stones] {
                opening.take_off(*stone);
            }
        }
        opening
    }

    fn is_seeded(self) -> bool {
        self.is_scattered() || self.is_match
    }

    fn starting(self, start: Start, wanted: bool) -> Self {
        let otherwise = if self.start == start { Start::Rows } else { self.start };
        Self { start: if wanted { start } else { otherwise }, ..self }
            .with_seed(self.seed)
            .with_handicap(self.handicap)
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::usual(Kit::Classic)
    }
}

/// A set-up as it is written in data, or asked for on a command line.
#[derive(Serialize, Deserialize)]
pub struct WrittenSetup {
    pub rules: RuleSet,
    pub players: Seating,
    pub stones: usize,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub free_placement: bool,
    #[serde(default, skip_serializing_if = "Pieces::are_stones")]
    pub pieces: Pieces,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub scatter: bool,
    #[serde(default, skip_serializing_if = "Not::not", rename = "match")]
    pub is_match: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handicap: Option<Handicap>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<Kit>,
}

impl TryFrom<WrittenSetup> for Setup {
    type Error = SetupError;

    fn try_from(written: WrittenSetup) -> Result<Self, SetupError> {
        let WrittenSetup { stones, free_placement, scatter, handicap, .. } = written;
        let kit = Kit::of(written.rules, written.pieces, written.board)?;
        let setup = Self::new(kit, written.players, stones)
            .with_free_placement(free_placement)
            .with_scatter(scatter)
            .with_handicap(handicap)
            .with_match(written.is_match)
            .with_seed(written.seed.unwrap_or_default());
        Err(match () {
            () if stones != setup.stones => PositionError::StonesASide(kit, stones).into(),
            () if scatter && free_placement => SetupError::TwoOpenings,
            () if scatter != setup.is_scattered() => SetupError::Scatter(kit),
            () if free_placement != setup.has_free_placement() => SetupError::FreePlacement(kit),
            () if handicap != setup.handicap => SetupError::Handicap,
            () => return Ok(setup),
        })
    }
}

impl From<Setup> for WrittenSetup {
    fn from(setup: Setup) -> Self {
        Self {
            rules: setup.rule_set(),
            players: setup.players,
            stones: setup.stones,
            free_placement: setup.has_free_placement(),
            pieces: setup.kit.pieces(),
            scatter: setup.is_scattered(),
            is_match: setup.is_match,
            seed: setup.seed(),
            handicap: setup.handicap,
            board: setup.kit.written_name(),
        }
    }
}
