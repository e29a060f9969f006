//! Release 0.1's one word for a flick, for the programs that still use it.

use super::{Cause, Finding, advice, finding};
use crate::physics::Trajectory;

/// The chief thing to say of a flick.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remark {
    /// The flick took this many stones, which is more than it lost.
    Took(usize),
    Missed,
    /// The striker hit nothing, and crossed the board to fall off the far edge.
    MissedAndFell,
    /// The striker hit nothing, and fell off another edge.
    RanOff,
    StruckOwn,
    /// It hit, and the aim was at fault.
    TooThin,
    LeftOnRim,
    TooSoft,
    /// It hit something, and an own stone ran off.
    LostOwn,
    /// It took a stone, and left one of its own by the edge in line with theirs.
    Exposed,
}

/// Coarser than [`finding`] and [`advice`], which it is made from.
pub fn remark(shot: &Trajectory) -> Remark {
    let is_due_to = |cause| advice(shot).is_some_and(|advice| advice.cause == cause);
    match finding(shot) {
        Finding::Took(taken) => Remark::Took(taken),
        Finding::Exposed => Remark::Exposed,
        Finding::Traded(falls) if falls.gain() > 0 => Remark::Took(falls.taken),
        Finding::Traded(_) | Finding::StayedOn if is_due_to(Cause::Aim) => Remark::TooThin,
        Finding::Traded(_)
        | Finding::LostOwn
        | Finding::OffPost { fell: true }
        | Finding::OffHinge { fell: true } => Remark::LostOwn,
        Finding::StoppedShort => Remark::TooSoft,
        Finding::StayedOn if is_due_to(Cause::TooSoft) => Remark::TooSoft,
        Finding::Missed
        | Finding::StayedOn
        | Finding::OffPost { .. }
        | Finding::OffHinge { .. } => Remark::Missed,
        Finding::FellOffFarEdge => Remark::MissedAndFell,
        Finding::FellOffNearEdge | Finding::FellOff => Remark::RanOff,
        Finding::StruckOwn => Remark::StruckOwn,
        Finding::LeftOnRim => Remark::LeftOnRim,
    }
}
