//! One side's stones, set out as its player likes.
//!
//! A formation knows its pieces but not its board: where there is free placement, no fixture lies
//! in a side's half.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::{Seating, Setup};
use crate::physics::{Kit, Position, PositionError, RuleSet, Rules, Side, Size, Stone, Vector};

const RULES: &Rules = RuleSet::Classic.rules();

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum FormationError {
    #[error("a formation has 3 to 10 stones, not {0}")]
    Count(usize),
    #[error("stone {0} must be on its own half, at least 1 from the centre line")]
    Half(usize),
    #[error(transparent)]
    Position(#[from] PositionError),
}

/// In data it is a list of `{"x":…,"y":…}`. Janggi pieces go in the order of their opening, and
/// each is written with its `size`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<WrittenPlace>", into = "Vec<WrittenPlace>")]
pub struct Formation {
    /// The first board that has these pieces.
    kit: Kit,
    places: Vec<Vector>,
}

/// The preset formations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Pattern {
    Rows,
    Wedge,
    Spread,
    Ring,
}

impl Formation {
    /// The least distance from a stone's centre to the centre line.
    pub const MARGIN: f64 = 1.0;
    /// Places are rounded to this many steps a unit, so that a replay link holds them exactly.
    pub const STEPS: f64 = 1_000.0;

    /// The half of the board that the first stone is in decides whose formation this is.
    pub fn new(kit: Kit, places: impl IntoIterator<Item = Vector>) -> Result<Self, FormationError> {
        let kit = Kit::of(RuleSet::Classic, kit.pieces(), None)?;
        // Adding zero turns −0 into 0.
        let round = |length: f64| (length * Self::STEPS).round() / Self::STEPS + 0.0;
        let places: Vec<_> =
            places.into_iter().map(|at| Vector::new(round(at.x), round(at.y))).collect();
        if !kit.stone_range().contains(&places.len()) {
            return Err(FormationError::Count(places.len()));
        }
        let formation = Self { kit, places };
        let is_too_far_up = |at: &Vector| -seen_by(formation.side(), *at).y < Self::MARGIN;
        if let Some(stone) = formation.places.iter().position(is_too_far_up) {
            return Err(FormationError::Half(stone));
        }
        position(kit, &[&formation])?;
        Ok(formation)
    }

    /// A pattern, laid out with the stones or pieces of that game.
    pub fn preset(pattern: Pattern, side: Side, setup: Setup) -> Self {
        let kit = Kit::of(RuleSet::Classic, setup.kit().pieces(), None).expect("classic has both");
        let count = setup.stones();
        let rows = Setup::new(kit, setup.seating(), setup.stones()).opening();
        let place = |stone: usize| {
            // Janggi's two rows are woven together, which puts the king in the middle.
            let slot = if kit.has_sizes() { [4, 0, 2, 6, 8, 1, 3, 5, 7][stone] } else { stone };
            let across = 2.0 * slot as f64 / (count - 1) as f64 - 1.0;
            let reach = (0.9 * (count - 1) as f64).min(4.05);
            match pattern {
                Pattern::Rows => rows.stones()[stone].at(),
                Pattern::Wedge => Vector::new(across * reach, -1.6 - 0.55 * across.abs() * reach),
                Pattern::Spread => {
                    Vector::new(across * 3.6, if slot.is_multiple_of(2) { -3.5 } else { -1.7 })
                }
                Pattern::Ring => {
                    let spoke = Vector::from_angle(TAU * (0.25 + slot as f64 / count as f64));
                    Vector::new(0.0, -3.0) + spoke * (0.7 + 0.09 * count as f64)
                }
            }
        };
        Self::new(kit, (0..count).map(|stone| seen_by(side, place(stone))))
            .expect("every pattern is legal")
    }

    /// The set-up of a game that this formation could open.
    pub(super) fn setup(&self) -> Setup {
        Setup::new(self.kit, Seating::Singles, self.places.len())
    }

    /// The formation's stones alone on that board, which must be one that it was made for.
    pub fn position(&self, kit: Kit) -> Position {
        position(kit, &[self]).expect("it was checked when it was made")
    }

    pub fn side(&self) -> Side {
        if self.places[0].y < 0.0 { Side::Black } else { Side::White }
    }

    pub fn places(&self) -> &[Vector] {
        &self.places
    }

    pub fn stones(&self) -> impl Iterator<Item = Stone> {
        self.places.iter().enumerate().map(|(number, at)| Stone {
            size: self.kit.board().pieces.get(number).map(|(size, _)| *size),
            ..Stone::new(self.side(), *at)
        })
    }

    /// The formation with one stone moved as near to `to` as is legal. The stone slides round the
    /// others, and stays where it is if there is no room.
    pub fn with_stone_at(&self, stone: usize, mut to: Vector) -> Self {
        let (side, edge) = (self.side(), RULES.width / 2.0 - 1.0 / Self::STEPS);
        let inside = |at| {
            let Vector { x, y } = seen_by(side, at);
            seen_by(side, Vector::new(x.clamp(-edge, edge), y.clamp(-edge, -Self::MARGIN)))
        };
        to = inside(to);
        let position = self.position(self.kit);
        for (number, &other) in
            self.places.iter().enumerate().filter(|(number, _)| *number != stone)
        {
            let reach = position.reach(stone.min(self.places.len() - 1), number);
            if (f64::MIN_POSITIVE..reach).contains(&other.distance(to)) {
                to = inside(other + (to - other).unit() * (reach + 2.0 / Self::STEPS));
            }
        }
        let places = self.places.iter().enumerate();
        let places = places.map(|(number, at)| if number == stone { to } else { *at });
        Self::new(self.kit, places).unwrap_or_else(|_| self.clone())
    }
}

#[derive(Serialize, Deserialize)]
struct WrittenPlace {
    x: f64,
    y: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    size: Option<Size>,
}

impl TryFrom<Vec<WrittenPlace>> for Formation {
    type Error = FormationError;

    /// A client need not write the sizes, and small pieces may stand closer than stones can.
    fn try_from(written: Vec<WrittenPlace>) -> Result<Self, FormationError> {
        let of = |kit| Self::new(kit, written.iter().map(|at| Vector::new(at.x, at.y)));
        if written.iter().any(|place| place.size.is_some()) {
            return of(Kit::Janggi);
        }
        of(Kit::Classic).or_else(|error| of(Kit::Janggi).or(Err(error)))
    }
}

impl From<Formation> for Vec<WrittenPlace> {
    fn from(formation: Formation) -> Self {
        formation.stones().map(|Stone { x, y, size, .. }| WrittenPlace { x, y, size }).collect()
    }
}

/// The formations on one board, in order.
pub(super) fn position(kit: Kit, formations: &[&Formation]) -> Result<Position, PositionError> {
    let stones: Vec<_> = formations.iter().flat_map(|formation| formation.stones()).collect();
    Position::new(kit, &stones)
}

/// Turns the board so that `side` sits where Black does, or back again.
fn seen_by(side: Side, at: Vector) -> Vector {
    if side == Side::Black { at } else { -at }
}
