//! What the player has tried: which drills, how each day's shot went, and how far up the ranks.

use std::collections::{BTreeMap, BTreeSet};

use alkkagi_rules::bot::Rank;
use alkkagi_rules::daily::{Date, Day};
use serde::{Deserialize, Serialize};

use super::Save;
use super::format::{Format, Migration};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The ids of the drills in which the player has flicked, or used a hint or the map.
    pub drills_begun: BTreeSet<String>,
    /// Those in which they have used a hint or the map since they last solved it.
    #[serde(default)]
    pub drills_helped: BTreeSet<String>,
    pub days: BTreeMap<Date, Day>,
    #[serde(default)]
    pub ranks_beaten: usize,
    /// The latest run, whether or not it is over.
    #[serde(default)]
    pub run: Option<Run>,
    /// The most shots made in any run.
    #[serde(default)]
    pub best_run: u32,
}

/// The shots that follow a day's own, until the third miss.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub date: Date,
    pub made: u32,
    pub misses: u32,
}

impl Run {
    pub const MOST_MISSES: u32 = 3;

    pub fn is_over(self) -> bool {
        self.misses >= Self::MOST_MISSES
    }
}

impl Format for Progress {
    const SAVE: Save = Save::Progress;
    /// Version 2 has runs, and the drills that were helped.
    const MIGRATIONS: &'static [Migration] = &[Some];

    fn take_in(&mut self, base: Option<&Self>, theirs: Self) {
        let was_helped = |drill: &String| base.is_some_and(|it| it.drills_helped.contains(drill));
        self.drills_helped.retain(|it| theirs.drills_helped.contains(it) || !was_helped(it));
        self.drills_helped.extend(theirs.drills_helped.into_iter().filter(|it| !was_helped(it)));
        self.drills_begun.extend(theirs.drills_begun);
        for (date, day) in theirs.days {
            self.note_day(date, day);
        }
        self.ranks_beaten = self.ranks_beaten.max(theirs.ranks_beaten);
        self.best_run = self.best_run.max(theirs.best_run);
        if self.run == base.and_then(|base| base.run) {
            self.run = theirs.run;
        }
    }
}

impl Progress {
    pub fn highest_open_rank(&self) -> Rank {
        Rank::all().take(self.ranks_beaten.saturating_add(1)).last().unwrap_or(Rank::FIRST)
    }

    pub fn day(&self, date: Date) -> Day {
        self.days.get(&date).copied().unwrap_or_default()
    }

    /// The first solution stands, unless a later one was made on an earlier date.
    pub fn note_day(&mut self, date: Date, day: Day) {
        let day = self.day(date).merged_with(day);
        if day != Day::default() {
            self.days.insert(date, day);
        }
    }

    pub fn note_run(&mut self, run: Run) {
        self.run = Some(run);
        self.best_run = self.best_run.max(run.made);
    }

    pub fn run_of(&self, date: Date) -> Option<Run> {
        self.run.filter(|run| run.date == date)
    }

    pub fn counts(&self, date: Date) -> bool {
        self.day(date).counts(date)
    }

    /// Days in a row that count. An unsolved today does not break the streak.
    pub fn streak(&self, today: Date) -> usize {
        usize::from(self.counts(today)) + self.streak_before(today)
    }

    /// Whether solving yesterday's shot today would still save a streak, or a day that was begun.
    pub fn may_save_yesterday(&self, today: Date) -> bool {
        today.pred_opt().is_some_and(|yesterday| {
            let is_at_stake =
                self.streak_before(yesterday) > 0 || self.days.contains_key(&yesterday);
            is_at_stake && !self.counts(yesterday)
        })
    }

    fn streak_before(&self, date: Date) -> usize {
        let earlier = std::iter::successors(date.pred_opt(), Date::pred_opt);
        earlier.take_while(|date| self.counts(*date)).count()
    }
}
