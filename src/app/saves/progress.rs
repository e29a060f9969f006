//! What the player has tried: which drills, how each day's shot went, and how far up the ranks.

use std::collections::{BTreeMap, BTreeSet};

use alkkagi_rules::bot::Rank;
use alkkagi_rules::daily::Date;
use serde::{Deserialize, Serialize};

use super::{Format, Save};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The ids of the drills in which the player has flicked, or used a hint or the map.
    pub drills_begun: BTreeSet<String>,
    pub days: BTreeMap<Date, Day>,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub ranks_beaten: usize,
}

/// How one day's shot went. The record stops changing once the shot is solved.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Day {
    pub tries: u32,
    pub helped: bool,
    pub solved_on: Option<Date>,
}

impl Format for Progress {
    const SAVE: Save = Save::Progress;
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Progress {
    pub fn highest_open_rank(&self) -> Rank {
        Rank::all().take(self.ranks_beaten.saturating_add(1)).last().unwrap_or(Rank::FIRST)
    }

    pub fn day(&self, date: Date) -> Day {
        self.days.get(&date).copied().unwrap_or_default()
    }

    /// Days in a row whose shot was solved on the day. An unsolved today does not break the streak.
    pub fn streak(&self, today: Date) -> usize {
        let counts = |date: &Date| self.day(*date).solved_on.is_some_and(|on| on <= *date);
        let earlier = std::iter::successors(today.pred_opt(), Date::pred_opt);
        usize::from(counts(&today)) + earlier.take_while(counts).count()
    }
}
