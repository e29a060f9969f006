//! Stones at rest on a board. A [`Position`] is always legal, so nothing later checks it again.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    Fixture, Flick, FlickError, Kit, MAX_STONES, Pieces, PositionError, RuleSet, Rules, Side, Size,
    Vector, Version,
};

/// Stones may touch, and decimals cannot say so exactly: an overlap of up to this share of a
/// diameter counts as touching.
const TOUCHING: f64 = 1e-6;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a stone with a side, x and y")]
pub struct Stone {
    pub side: Side,
    pub x: f64,
    pub y: f64,
    /// A fallen stone keeps its number, and stays where it crossed the edge.
    #[serde(default)]
    pub fallen: bool,
    /// Janggi pieces have one. Other stones are all as wide as their rule set says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
}

impl Stone {
    pub const fn new(side: Side, at: Vector) -> Self {
        Self { side, x: at.x, y: at.y, fallen: false, size: None }
    }

    pub const fn with_size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    pub const fn moved_to(self, at: Vector) -> Self {
        Self { x: at.x, y: at.y, ..self }
    }

    pub fn at(&self) -> Vector {
        Vector::new(self.x, self.y)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "WrittenPosition", into = "WrittenPosition")]
pub struct Position {
    kit: Kit,
    /// Not in the JSON: a position that is read on its own has the latest.
    physics: Version,
    pub(super) stones: ArrayVec<Stone, MAX_STONES>,
}

impl Position {
    pub fn new(kit: impl Into<Kit>, stones: &[Stone]) -> Result<Self, PositionError> {
        let kit = kit.into();
        for (number, stone) in stones.iter().enumerate() {
            match (kit.has_sizes(), stone.size) {
                (true, None) => return Err(PositionError::NoSize(number)),
                (false, Some(_)) => return Err(PositionError::StraySize(number)),
                _ => {}
            }
        }
        let stones = ArrayVec::try_from(stones)
            .ok()
            .filter(|stones| !stones.is_empty())
            .ok_or(PositionError::Count(stones.len()))?;
        let position = Self { kit, physics: Version::LATEST, stones };
        position.check_places()?;
        Ok(position)
    }

    /// Black's stones, then White's: the back row from its owner's left, then the front row. Pieces
    /// with sizes open as their board lists them.
    pub fn opening(kit: impl Into<Kit>, stones_a_side: usize) -> Result<Self, PositionError> {
        let kit = kit.into();
        let rules = kit.rule_set().rules();
        if !kit.stone_range().contains(&stones_a_side) {
            return Err(PositionError::StonesASide(kit, stones_a_side));
        }
        let stone = |number: usize| {
            if let Some(&(size, at)) = kit.board().pieces.get(number) {
                return Stone::new(Side::Black, at).with_size(size);
            }
            let (row, column) = (number / Rules::ROW, number % Rules::ROW);
            let in_row = (stones_a_side - row * Rules::ROW).min(Rules::ROW);
            let from_middle = column as f64 - (in_row - 1) as f64 / 2.0;
            Stone::new(Side::Black, Vector::new(from_middle * rules.spacing, -rules.rows[row]))
        };
        Self::mirrored(kit, (0..stones_a_side).map(stone))
    }

    /// Black's stones, and then the same for White, turned half round.
    pub(crate) fn mirrored(
        kit: Kit,
        black: impl Iterator<Item = Stone> + Clone,
    ) -> Result<Self, PositionError> {
        let white = black.clone().map(|it| Stone { side: Side::White, ..it.moved_to(-it.at()) });
        Self::new(kit, &black.chain(white).collect::<Vec<_>>())
    }

    /// The same stones, with every flick from here on played by that version.
    pub fn played_by(self, physics: Version) -> Self {
        Self { physics, ..self }
    }

    pub fn physics(&self) -> Version {
        self.physics
    }

    pub fn rule_set(&self) -> RuleSet {
        self.kit.rule_set()
    }

    pub fn kit(&self) -> Kit {
        self.kit
    }

    pub fn diameter(&self, stone: usize) -> f64 {
        self.stones[stone].size.map_or(self.rules().diameter, Size::diameter)
    }

    /// The distance between two stones' centres when they touch.
    pub fn reach(&self, one: usize, other: usize) -> f64 {
        (self.diameter(one) + self.diameter(other)) / 2.0
    }

    pub(crate) fn take_off(&mut self, stone: usize) {
        self.stones[stone].fallen = true;
    }

    /// A handicap's stones, and those left out of a tiebreak, are marked as fallen where they stood.
    pub fn went_over(&self, stone: &Stone) -> bool {
        stone.fallen && self.rules().rim_distance(stone.at()) < 1e-6
    }

    pub fn has_lost_any(&self, side: Side) -> bool {
        self.stones.iter().any(|stone| stone.side == side && self.went_over(stone))
    }

    /// The tiebreak's board, with one stone at `at` and the rest fallen. `at` must be clear.
    pub(crate) fn with_only(&self, stone: usize, at: Vector) -> Self {
        let mut alone = Self { kit: self.kit.board().tiebreak, ..self.clone() };
        for stone in &mut alone.stones {
            stone.fallen = true;
        }
        alone.stones[stone] = Stone { fallen: false, ..self.stones[stone].moved_to(at) };
        alone
    }

    pub fn rules(&self) -> &'static Rules {
        self.rule_set().rules()
    }

    pub fn stones(&self) -> &[Stone] {
        &self.stones
    }

    /// The stones that have not fallen, with their numbers.
    pub fn in_play(&self) -> impl Iterator<Item = (usize, &Stone)> + Clone {
        self.stones.iter().enumerate().filter(|(_, stone)| !stone.fallen)
    }

    /// One side's stones in play: their numbers and places.
    pub fn stones_of(&self, side: Side) -> impl Iterator<Item = (usize, Vector)> + Clone {
        self.in_play()
            .filter(move |(_, stone)| stone.side == side)
            .map(|(n, stone)| (n, stone.at()))
    }

    pub fn count(&self, side: Side) -> usize {
        self.stones_of(side).count()
    }

    /// Whether a side has no stones left.
    pub fn is_decided(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.stones_of(side).next().is_none())
    }

    /// The stone that `flick` would move.
    pub fn striker(&self, flick: Flick) -> Result<&Stone, FlickError> {
        match self.stones.get(flick.stone()) {
            None => Err(FlickError::NoSuchStone(flick.stone())),
            Some(stone) if stone.fallen => Err(FlickError::Fallen(flick.stone())),
            Some(stone) => Ok(stone),
        }
    }

    fn check_places(&self) -> Result<(), PositionError> {
        let rules = self.rules();
        let limit = rules.width / 2.0;
        for (number, stone) in self.stones.iter().enumerate() {
            let reach = if stone.fallen { f64::MAX } else { limit };
            if !(stone.x.abs() <= reach && stone.y.abs() <= reach) {
                return Err(PositionError::OffBoard { stone: number, limit });
            }
        }
        for (number, stone) in self.in_play() {
            let is_hit = |it: &&Fixture| self.overlaps(number, it.nearest(stone.at()), it.radius);
            if let Some(fixture) = self.kit.fixtures().iter().find(is_hit) {
                return Err(PositionError::OnFixture(number, fixture.kind));
            }
            let mut later = self.in_play().filter(|(other, _)| *other > number);
            let is_too_near = |(other, stone): &(usize, &Stone)| {
                self.overlaps(number, stone.at(), self.diameter(*other) / 2.0)
            };
            if let Some((other, _)) = later.find(is_too_near) {
                return Err(PositionError::Overlap(number, other));
            }
        }
        Ok(())
    }

    fn overlaps(&self, stone: usize, disc: Vector, radius: f64) -> bool {
        self.stones[stone].at().distance(disc) < radius + self.diameter(stone) * (0.5 - TOUCHING)
    }
}

/// A position as it is written in JSON. serde also reads fields as a list, so new ones go last.
#[derive(Serialize, Deserialize)]
pub struct WrittenPosition {
    pub rules: RuleSet,
    pub stones: Vec<Stone>,
    #[serde(default, skip_serializing_if = "Pieces::are_stones")]
    pub pieces: Pieces,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<Kit>,
}

impl TryFrom<WrittenPosition> for Position {
    type Error = PositionError;

    fn try_from(written: WrittenPosition) -> Result<Self, PositionError> {
        Self::new(Kit::of(written.rules, written.pieces, written.board)?, &written.stones)
    }
}

impl From<Position> for WrittenPosition {
    fn from(position: Position) -> Self {
        let (kit, stones) = (position.kit(), position.stones().to_vec());
        Self { rules: kit.rule_set(), stones, pieces: kit.pieces(), board: kit.written_name() }
    }
}
