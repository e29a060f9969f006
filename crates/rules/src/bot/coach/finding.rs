//! What a flick did, read from its trajectory. It names no cause.

use crate::bot::{Falls, overhangs};
use crate::physics::{EventKind, Flick, Position, Side, Trajectory, Vector};

/// A stone is by the rim within this many diameters of it.
const RIM_ZONE: f64 = 1.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finding {
    /// That many, with none lost.
    Took(usize),
    /// It took one, and left one of its own by the edge in line with theirs.
    Exposed,
    /// Stones of both sides fell.
    Traded(Falls),
    /// It was heading for one of theirs, and stopped before it.
    StoppedShort,
    /// It touched no stone, and stayed on.
    Missed,
    /// It touched nothing, and fell off the other side's edge.
    FellOffFarEdge,
    /// It touched nothing, and fell off any other edge within half the board of where it stood.
    FellOffNearEdge,
    /// It touched nothing, and fell off anywhere else.
    FellOff,
    /// It touched no stone, and stayed on or fell after bouncing.
    OffPost { fell: bool },
    /// As [`Finding::OffPost`], on the janggi board.
    OffHinge { fell: bool },
    /// The first stone that it struck was one of its own, and none of theirs fell.
    StruckOwn,
    /// It struck one of theirs, and only its own fell.
    LostOwn,
    /// Nothing fell, and the stone that it struck overhangs the edge.
    LeftOnRim,
    /// Nothing fell, though it struck one of theirs.
    StayedOn,
}

pub fn finding(shot: &Trajectory) -> Finding {
    let (end, side) = (shot.end(), shot.side());
    let falls = Falls::between(shot.start(), end, side);
    let first_struck = shot.events().iter().find_map(|event| match event.kind {
        EventKind::Impact { target, .. } => target,
        EventKind::Fall { .. } => None,
    });
    match (falls, first_struck) {
        (Falls { taken: 1, lost: 0 }, _) if leaves_one_exposed(shot) => Finding::Exposed,
        (Falls { taken: taken @ 1.., lost: 0 }, _) => Finding::Took(taken),
        (Falls { taken: 1.., .. }, _) => Finding::Traded(falls),
        (Falls { lost, .. }, None) => miss(shot, lost > 0),
        (_, Some(struck)) if end.stones()[struck].side == side => Finding::StruckOwn,
        (Falls { lost: 1.., .. }, _) => Finding::LostOwn,
        (_, Some(struck)) if overhangs(end, struck) => Finding::LeftOnRim,
        _ => Finding::StayedOn,
    }
}

fn miss(shot: &Trajectory, fell: bool) -> Finding {
    let (start, flick) = (shot.start(), shot.flick());
    let [from, to] = [start, shot.end()].map(|position| position.stones()[flick.stone()].at());
    let forward = if shot.side() == Side::Black { to.y } else { -to.y };
    match fell {
        _ if shot.events().iter().any(|event| matches!(event.kind, EventKind::Impact { .. })) => {
            if start.kit().hinges().is_empty() {
                Finding::OffPost { fell }
            } else {
                Finding::OffHinge { fell }
            }
        }
        false if is_on_target(start, shot.side(), flick) => Finding::StoppedShort,
        false => Finding::Missed,
        true if forward >= to.x.abs() => Finding::FellOffFarEdge,
        true if from.distance(to) <= start.rules().width / 2.0 => Finding::FellOffNearEdge,
        true => Finding::FellOff,
    }
}

/// Whether the first thing that it would strike at full power is one of theirs.
fn is_on_target(start: &Position, side: Side, flick: Flick) -> bool {
    let hardest = start.trajectory(Flick::nearest(flick.stone(), flick.angle(), 1.0));
    matches!(
        hardest.ok().and_then(|shot| Some(shot.events().first()?.kind)),
        Some(EventKind::Impact { target: Some(struck), .. }) if start.stones()[struck].side != side
    )
}

/// Whether a stone that it moved can now be taken for nothing by a plain full hit.
fn leaves_one_exposed(shot: &Trajectory) -> bool {
    let (end, rivals) = (shot.end(), shot.side().other());
    let mut moved =
        end.stones_of(shot.side()).filter(|&(stone, at)| at != shot.start().stones()[stone].at());
    moved.any(|(stone, at)| {
        let takes_it = |(rival, from): (usize, Vector)| {
            let after = end.after(Flick::nearest(rival, (at - from).angle(), 0.8));
            after.is_ok_and(|after| {
                after.stones()[stone].fallen && after.count(rivals) == end.count(rivals)
            })
        };
        end.rules().rim_distance(at) < RIM_ZONE * end.rules().diameter
            && end.stones_of(rivals).any(takes_it)
    })
}
