//! One position and one flick in a link. `docs/protocol.md` lays out the bytes.

use std::fmt;
use std::str::FromStr;

use alkkagi_rules::physics::{
    Flick, Kit, Position, Side, Size, Stone, Trajectory, Vector, Version,
};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::sealed::{self, stored_as_data, take};
use super::{DataError, record_bytes};

const FORMAT: u8 = 1;
/// Twenty stones with exact places come to 470 characters.
const LONGEST_DATA: usize = 512;
/// A rounded place is in this many steps across the board.
const STEPS: f64 = 60_000.0;

// The bits of a stone's first byte. The two above them are a janggi piece's size.
const WHITE: u8 = 1;
const FALLEN: u8 = 2;
const EXACT: u8 = 4;
const SIZE_SHIFT: u8 = 3;

/// A shot that displays, parses and is stored as the `DATA` of its link.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct SharedShot {
    position: Position,
    flick: Flick,
}

impl SharedShot {
    /// Rounds the stones' places, for a link a third as long, unless that changes the shot's
    /// result. `None` unless both sides have stones.
    pub fn of(shot: &Trajectory) -> Option<Self> {
        let (start, width) = (shot.start(), shot.start().rules().width);
        let with_places = |place: &dyn Fn(Vector) -> Vector| {
            let stones = start.stones().iter().map(|stone| {
                stone.moved_to(if stone.fallen {
                    fallen_place(start.kit())
                } else {
                    place(stone.at())
                })
            });
            Self::checked(start.physics(), start.kit(), &stones.collect::<Vec<_>>(), shot.flick())
        };
        let rounded = with_places(&|at| from_steps(to_steps(at, width), width)).filter(|rounded| {
            let end = rounded.trajectory();
            let mut pairs = end.end().stones().iter().zip(shot.end().stones()).zip(start.stones());
            pairs.all(|((a, b), from)| {
                from.fallen || a.fallen == b.fallen && a.at().distance(b.at()) < width / 200.0
            })
        });
        rounded.or_else(|| with_places(&|at| at))
    }

    pub fn trajectory(&self) -> Trajectory {
        self.position.trajectory(self.flick).expect("the stone was checked to be in play")
    }

    fn checked(physics: Version, kit: Kit, stones: &[Stone], flick: Flick) -> Option<Self> {
        let position = Position::new(kit, stones).ok()?;
        let is_playable = !position.is_decided() && position.striker(flick).is_ok();
        is_playable.then(|| Self { position: position.played_by(physics), flick })
    }
}

stored_as_data!(SharedShot);

impl fmt::Display for SharedShot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, width) = (&self.position, self.position.rules().width);
        let (physics, count) = (position.physics().number(), position.stones().len());
        let mut body =
            vec![physics as u8, position.kit() as u8, count as u8, self.flick.stone() as u8];
        body.extend(self.flick.steps().into_iter().flat_map(u16::to_be_bytes));
        for stone in position.stones() {
            let steps = to_steps(stone.at(), width);
            let is_exact = from_steps(steps, width) != stone.at();
            let size = stone.size.map_or(0, |size| (size as u8) << SIZE_SHIFT);
            body.push(
                size + WHITE * stone.side as u8
                    + FALLEN * u8::from(stone.fallen)
                    + EXACT * u8::from(is_exact),
            );
            if is_exact {
                body.extend([stone.x, stone.y].into_iter().flat_map(f64::to_be_bytes));
            } else if !stone.fallen {
                body.extend(steps.into_iter().flat_map(i16::to_be_bytes));
            }
        }
        body.push(0);
        f.write_str(&sealed::seal(FORMAT, &body))
    }
}

impl FromStr for SharedShot {
    type Err = DataError;

    fn from_str(data: &str) -> Result<Self, DataError> {
        if data.len() > LONGEST_DATA {
            return Err(DataError::TooLong);
        }
        sealed::open(data, FORMAT, |_, body| read(body))
    }
}

fn read(mut bytes: &[u8]) -> Result<SharedShot, DataError> {
    let bytes = &mut bytes;
    let [physics, kit, count, stone] = take(bytes)?;
    let steps = [take(bytes)?, take(bytes)?].map(u16::from_be_bytes);
    let kit = record_bytes::kit(kit)?;
    let piece = |_| {
        let [flags] = take(bytes)?;
        let at = match (flags & FALLEN, flags & EXACT) {
            (FALLEN, _) => fallen_place(kit),
            (_, EXACT) => {
                Vector::new(f64::from_be_bytes(take(bytes)?), f64::from_be_bytes(take(bytes)?))
            }
            _ => from_steps(
                [take(bytes)?, take(bytes)?].map(i16::from_be_bytes),
                kit.rule_set().rules().width,
            ),
        };
        let stone = Stone::new(Side::BOTH[usize::from(flags & WHITE)], at);
        let size =
            Size::VARIANTS.get(usize::from(flags >> SIZE_SHIFT)).ok_or(DataError::Altered)?;
        Ok(Stone { fallen: flags & FALLEN != 0, size: kit.has_sizes().then_some(*size), ..stone })
    };
    let pieces = (0..count).map(piece).collect::<Result<Vec<_>, _>>()?;
    take::<1>(bytes)?;
    let physics = Version::from_number(physics.into()).ok_or(DataError::Newer)?;
    let flick = Flick::from_steps(stone.into(), steps).or(Err(DataError::Altered))?;
    SharedShot::checked(physics, kit, &pieces, flick).ok_or(DataError::Altered)
}

/// A link does not say where a stone fell, so all are put at one place on the edge.
fn fallen_place(kit: Kit) -> Vector {
    Vector::new(kit.rule_set().rules().width / 2.0, 0.0)
}

fn to_steps(at: Vector, width: f64) -> [i16; 2] {
    [at.x, at.y].map(|length| (length / width * STEPS).round() as i16)
}

fn from_steps([x, y]: [i16; 2], width: f64) -> Vector {
    Vector::new(x.into(), y.into()) / STEPS * width
}
