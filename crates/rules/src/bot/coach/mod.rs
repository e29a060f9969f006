//! Advice for people: a flick to try, what the last one did, and how to mend it.
//!
//! ```
//! use alkkagi_rules::bot::Goal;
//! use alkkagi_rules::bot::coach::{self, Cause, Finding};
//! use alkkagi_rules::physics::{Flick, Position, RuleSet};
//!
//! let opening = Position::opening(RuleSet::Classic, 5)?;
//! let straight = opening.trajectory(Flick::new(2, 1.5708, 0.3)?)?;
//! assert_eq!(coach::finding(&straight), Finding::StoppedShort);
//! assert_eq!(coach::advice(&straight, Goal::Win).map(|advice| advice.cause), Some(Cause::TooSoft));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chance;
mod experiment;
mod finding;
mod first_touch;

pub use chance::{Chance, missed_chance};
pub use experiment::{Advice, Cause, mend};
pub use finding::{Finding, finding};
pub use first_touch::{FirstTouch, Stub};

use super::search::{self, Plan, Search};
use super::{Falls, Goal, NoFlick, Wobble, candidates, thought};
use crate::physics::{Flick, Position, Side, Trajectory};

/// A strong flick that forgives a finger's errors. It takes about 16,000 simulated flicks, and up
/// to three times that where nothing can be taken.
pub fn hint(position: &Position, side: Side, goal: Goal) -> Result<Flick, NoFlick> {
    thought::check_stones(position, side)?;
    let mut search = Search::new(position, side, Wobble::FINGER, &Plan { goal, ..search::COACH });
    Ok(search.think(&[]).expect("a hint has no long round"))
}

/// A flick that gains more than the one played, counting stones taken less stones lost. There is
/// none for a flick within a finger's error of the hint, or for one that gained as much as the hint.
pub fn advice(played: &Trajectory, goal: Goal) -> Option<Advice> {
    let (start, side, flick) = (played.start(), played.side(), played.flick());
    let gain = |end: &Position| Falls::between(start, end, side).gain();
    let gained = gain(played.end());
    let hint = hint(start, side, goal).ok();
    let hint_gains = hint.and_then(|hint| start.after(hint).ok()).map_or(0, |end| gain(&end));
    if hint.is_some_and(|hint| Wobble::FINGER.allows(hint, flick)) || gained >= hint_gains.max(1) {
        return None;
    }
    let gaining = |least| {
        let is_good = |end: &Position| gain(end) >= least;
        mend(start, flick, is_good).or_else(|| {
            let (direct, banks) =
                (search::SCAN.flicks(start, side), candidates::banks(start, side));
            let likely: Vec<_> = hint.into_iter().chain(direct).chain(banks).collect();
            experiment::another_flick(start, side, &likely, is_good)
        })
    };
    // The best lesson is to take a stone and lose none, and the least is merely to lose fewer.
    let is_clean =
        |end: &Position| gain(end) > gained.max(0) && end.count(side) == start.count(side);
    mend(start, flick, is_clean)
        .or_else(|| gaining(gained.max(0) + 1))
        .or_else(|| (gained < 0).then(|| gaining(gained + 1)).flatten())
}
