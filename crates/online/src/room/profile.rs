//! What a server remembers of a player from one quick match to the next.

use serde::{Deserialize, Serialize};

use super::{PlayerId, Rating};
use crate::protocol::Millis;

const DAY: Millis = 24 * 3_600_000;
/// The wait after a second walk-out in a row. Each one after that doubles it.
const FIRST_WAIT: Millis = 15_000;
const LONGEST_WAIT: Millis = 10 * 60_000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    #[serde(flatten)]
    pub rating: Rating,
    /// The time up to which the rating's deviation has grown.
    pub rated_at: Option<Millis>,
    pub last_opponent: Option<PlayerId>,
    pub walk_outs: Option<WalkOuts>,
}

/// Matches in a row that the player has left before anyone flicked.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct WalkOuts {
    count: u32,
    last_at: Millis,
}

impl Profile {
    /// The profile at `now`. Each whole day without a match is an empty rating period.
    pub fn aged(self, now: Millis) -> Self {
        let since = self.rated_at.unwrap_or(now).min(now);
        let days = (now - since) / DAY;
        Self {
            rating: self.rating.after_idle_periods(days),
            rated_at: Some(since + days * DAY),
            walk_outs: self.walk_outs.filter(|it| now < it.last_at + DAY),
            ..self
        }
    }

    /// How much longer they must wait to be paired. One walk-out may be a slip, and costs nothing.
    pub fn wait_left(&self, now: Millis) -> Millis {
        let Some(WalkOuts { count: count @ 2.., last_at }) = self.walk_outs else { return 0 };
        let wait = (FIRST_WAIT << (count - 2).min(16)).min(LONGEST_WAIT);
        // A clock that has been set back must not hold anyone up.
        wait.saturating_sub(now.abs_diff(last_at))
    }

    pub(super) fn after_match(self, rating: Rating, now: Millis) -> Self {
        Self { rating, rated_at: Some(now), walk_outs: None, ..self }
    }

    pub(super) fn after_walk_out(self, now: Millis) -> Self {
        let count = self.walk_outs.map_or(1, |earlier| earlier.count.saturating_add(1));
        Self { walk_outs: Some(WalkOuts { count, last_at: now }), ..self }
    }
}
