//! The flicks that have a name.

use super::Falls;
use crate::physics::{EventKind, Position, Trajectory};

/// In rising order of merit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub enum Feat {
    /// One of theirs fell, and one of ours with it.
    OneForOne,
    /// Took a stone, and the striker stopped overhanging the edge.
    RimSave,
    /// Took a stone after bouncing off a fixture.
    Bank,
    Double,
    /// Took their last stone, in a game in which none of ours has fallen.
    CleanSweep,
    /// Took three stones or more.
    Triple,
}

impl Feat {
    /// The greatest feat that the shot deserves, if any.
    pub fn of(shot: &Trajectory) -> Option<Self> {
        let (end, side) = (shot.end(), shot.side());
        let Falls { taken, lost } = Falls::between(shot.start(), end, side);
        let own = end.stones().iter().filter(|stone| stone.side == side).count();
        let first = shot.events().first().map(|event| event.kind);
        Some(match (taken, lost) {
            (1, 1) => Self::OneForOne,
            _ if taken <= lost => return None,
            (3.., _) => Self::Triple,
            // A drill may have only one or two own stones, and that is no clean sweep.
            _ if end.is_decided() && own >= 3 && !end.has_lost_any(side) => Self::CleanSweep,
            (2, _) => Self::Double,
            _ if matches!(first, Some(EventKind::Impact { target: None, .. })) => Self::Bank,
            _ if overhangs(end, shot.flick().stone()) => Self::RimSave,
            _ => return None,
        })
    }
}

/// Whether a stone in play is partly over the edge.
pub fn overhangs(position: &Position, stone: usize) -> bool {
    position.rules().rim_distance(position.stones()[stone].at()) < position.diameter(stone) / 2.0
}
