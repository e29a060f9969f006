//! What a commentator would say that a flick was.

use super::{Falls, overhangs};
use crate::physics::{EventKind, Trajectory};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Call {
    /// Touched nothing, and stayed on.
    Miss,
    /// The same, very softly.
    Nudge,
    /// Hit only fixtures, and stayed on.
    Thud,
    /// Hit one of theirs, and nothing fell.
    Touch,
    /// The same, and the stone that was hit overhangs.
    Survivor,
    /// Only the striker fell.
    SelfOut,
    /// Lost two or more, and took none.
    Disaster,
    /// One of each fell.
    Trade,
    /// Took one, and lost none.
    Single,
    /// The same, at full power.
    FullPower,
    /// The same, which leaves them one.
    LastStone,
    /// The same, and the striker overhangs.
    Teeter,
    /// The same, by way of a fixture.
    Bank,
    /// Took two, and lost none.
    Double,
    /// Took three or more.
    Triple,
}

impl Call {
    pub fn of(shot: &Trajectory) -> Option<Self> {
        let (start, end, side, flick) = (shot.start(), shot.end(), shot.side(), shot.flick());
        let Falls { taken, lost } = Falls::between(start, end, side);
        let hits = shot.events().iter().filter_map(|event| match event.kind {
            EventKind::Impact { target, .. } => Some(target),
            EventKind::Fall { .. } => None,
        });
        let first = hits.clone().next();
        let theirs = hits.clone().flatten().find(|stone| start.stones()[*stone].side != side);
        Some(match (taken, lost) {
            (3.., _) => Self::Triple,
            (2, 0) => Self::Double,
            (1, 1) => Self::Trade,
            (1, 0) if first == Some(None) => Self::Bank,
            (1, 0) if overhangs(end, flick.stone()) => Self::Teeter,
            (1, 0) if end.count(side.other()) == 1 => Self::LastStone,
            (1, 0) if flick.power() > 0.99 => Self::FullPower,
            (1, 0) => Self::Single,
            (0, 2..) => Self::Disaster,
            (0, 1) if end.stones()[flick.stone()].fallen => Self::SelfOut,
            (0, 0) => match theirs {
                Some(stone) if overhangs(end, stone) => Self::Survivor,
                Some(_) => Self::Touch,
                None if first.is_none() && flick.power() < 0.15 => Self::Nudge,
                None if first.is_none() => Self::Miss,
                None if hits.flatten().next().is_none() => Self::Thud,
                None => return None,
            },
            _ => return None,
        })
    }

    pub fn is_rare(self) -> bool {
        use Call::{Bank, Disaster, Double, Survivor, Teeter, Triple};
        matches!(self, Survivor | Disaster | Teeter | Bank | Double | Triple)
    }
}
