//! What a flick did, read from its trajectory. It names no cause.

use crate::bot::{Falls, overhangs};
use crate::physics::{EventKind, FixtureKind, Flick, Position, Side, Trajectory, Vector};

/// A stone is by the rim within this many diameters of it.
const RIM_ZONE: f64 = 1.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finding {
    /// Took that many stones, and lost none.
    Took(usize),
    /// Took one stone, and left an own stone by the edge where it is easily taken.
    Exposed,
    /// Stones of both sides fell.
    Traded(Falls),
    /// The striker was heading for one of their stones, and stopped before it.
    StoppedShort,
    /// The striker touched no stone, and stayed on.
    Missed,
    /// The striker touched nothing, and fell off the other side's edge.
    FellOffFarEdge,
    /// The striker touched nothing, and fell off another edge within half the board of where it
    /// stood.
    FellOffNearEdge,
    /// The striker touched nothing, and fell off anywhere else.
    FellOff,
    /// It struck a fixture, and no stone.
    OffFixture { kind: FixtureKind, fell: bool },
    /// The first stone struck was an own stone, and none of theirs fell.
    StruckOwn,
    /// One of their stones was struck, and only own stones fell.
    LostOwn,
    /// Nothing fell, and the stone that was struck overhangs the edge.
    LeftOnRim,
    /// Nothing fell, though one of their stones was struck.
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
    let impact = shot.events().iter().find(|event| matches!(event.kind, EventKind::Impact { .. }));
    if let Some(fixture) = impact.and_then(|impact| start.kit().fixture_near(impact.at)) {
        return Finding::OffFixture { kind: fixture.kind, fell };
    }
    match fell {
        false if is_on_target(start, shot.side(), flick) => Finding::StoppedShort,
        false => Finding::Missed,
        true if forward >= to.x.abs() => Finding::FellOffFarEdge,
        true if from.distance(to) <= start.rules().width / 2.0 => Finding::FellOffNearEdge,
        true => Finding::FellOff,
    }
}

/// Whether the same flick at full power would first strike one of their stones.
fn is_on_target(start: &Position, side: Side, flick: Flick) -> bool {
    let hardest = start.trajectory(Flick::nearest(flick.stone(), flick.angle(), 1.0));
    matches!(
        hardest.ok().and_then(|shot| Some(shot.events().first()?.kind)),
        Some(EventKind::Impact { target: Some(struck), .. }) if start.stones()[struck].side != side
    )
}

/// Whether the shot moved an own stone to where a plain full hit takes it at no cost.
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
