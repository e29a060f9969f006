//! When a moving stone next touches something. `reach` is the distance between centres at a touch.

use super::{Fixture, Vector, leg::Leg};

/// A gap under this share of the reach is a touch.
const TOUCHING_GAP: f64 = 1e-12;
/// Two stones are parting if their offset and relative velocity have a dot product below minus
/// this. Without the margin, rounding could hide a contact between stones that are barely closing.
const PARTING_MARGIN: f64 = 1e-9;
/// The search's smallest step, in ticks. Without it the steps could shrink for ever.
const MIN_STEP: f64 = 1e-7;

/// When the stone touches a disc at rest. Its path either cuts the circle of radius `reach` round
/// the disc, or misses.
pub(super) fn with_still(leg: &Leg, now: f64, at: Vector, disc: Vector, reach: f64) -> Option<f64> {
    let offset = disc - at;
    let (ahead, aside) = (leg.heading.dot(offset), leg.heading.cross(offset));
    if ahead <= 0.0 || aside.abs() >= reach {
        return None;
    }
    let to_go = (ahead - (reach * reach - aside * aside).sqrt()).max(0.0);
    leg.arrival(leg.distance(now) + to_go).map(|clock| clock.max(now))
}

/// A fixture is a still disc at each end, and a flat face on each side between them.
pub(super) fn with_fixture(
    leg: &Leg,
    now: f64,
    at: Vector,
    fixture: &Fixture,
    reach: f64,
) -> Option<f64> {
    let [from, to] = fixture.ends;
    let Some(axis) = fixture.axis() else {
        return with_still(leg, now, at, from, reach);
    };
    let (aside, drift) = (axis.cross(at - from), axis.cross(leg.heading));
    let is_alongside = |at: Vector| (axis.dot(from)..=axis.dot(to)).contains(&axis.dot(at));
    if aside * drift < 0.0 {
        let to_go = ((aside.abs() - reach) / drift.abs()).max(0.0);
        if is_alongside(at + leg.heading * to_go) {
            return leg.arrival(leg.distance(now) + to_go).map(|clock| clock.max(now));
        }
    } else if is_alongside(at) {
        // It cannot touch now. A stone sliding along the face would otherwise catch on an end's disc.
        return None;
    }
    fixture.ends.iter().filter_map(|end| with_still(leg, now, at, *end, reach)).reduce(f64::min)
}

/// Another moving stone, between `now` and `until`.
///
/// The exact answer is the root of a quartic. But the gap measured along the present line of
/// centres is only a quadratic, and is never more than the true gap. Stepping to where that one
/// closes therefore cannot pass a contact, and converges on it as fast as Newton's method.
pub(super) fn with_moving(a: &Leg, b: &Leg, now: f64, until: f64, reach: f64) -> Option<f64> {
    let acceleration = b.acceleration() - a.acceleration();
    let mut clock = now;
    while clock < until {
        let offset = b.place(clock) - a.place(clock);
        let velocity = a.velocity(clock) - b.velocity(clock);
        // Most pairs are moving apart and not slowing towards each other: skip the square root.
        if offset.dot(velocity) < -PARTING_MARGIN && offset.dot(acceleration) >= 0.0 {
            return None;
        }
        let distance = offset.length();
        let normal = offset / distance;
        let gap = distance - reach;
        let closing = normal.dot(velocity);
        if gap <= TOUCHING_GAP * reach && closing > 0.0 {
            return Some(clock);
        }
        clock += time_to_close(gap.max(0.0), closing, -normal.dot(acceleration))?;
    }
    None
}

/// The least `t` with `closing·t + pressing·t²/2 = gap`, each form chosen to avoid cancellation.
fn time_to_close(gap: f64, closing: f64, pressing: f64) -> Option<f64> {
    let discriminant = closing * closing + 2.0 * pressing * gap;
    if closing > 0.0 && discriminant >= 0.0 {
        Some(2.0 * gap / (closing + discriminant.sqrt()))
    } else if pressing > 0.0 {
        Some(((discriminant.sqrt() - closing) / pressing).max(MIN_STEP))
    } else {
        None
    }
}
