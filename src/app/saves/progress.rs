//! What the player has tried: which drills, how each day's shot went, and how far up the ranks.

use std::collections::{BTreeMap, BTreeSet};

use alkkagi_rules::bot::{Mark, Rank};
use alkkagi_rules::daily::{Date, Day};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::format::{Format, Migration};
use super::{Save, merge};
use crate::app::table::Run;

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
    /// A rank that is beaten has [`Mark::Win`], whether or not it is here.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub marks: BTreeSet<(Rank, Mark)>,
    #[serde(default)]
    pub runs: BTreeMap<Date, DayRuns>,
    /// The most shots made in any run.
    #[serde(default)]
    pub best_run: u32,
}

/// The runs that have followed one day's shot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct DayRuns {
    /// The most shots made in one.
    pub best: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfinished: Option<Run>,
}

/// Version 2 kept only the latest run.
fn keep_runs_by_day(mut progress: Value) -> Option<Value> {
    let fields = progress.as_object_mut()?;
    if let Some(run) = fields.remove("run").filter(|run| !run.is_null()) {
        let is_over = run["misses"].as_u64()? >= Run::MOST_MISSES.into();
        let day = json!({ "best": run["made"], "unfinished": (!is_over).then_some(&run) });
        fields.insert("runs".to_owned(), json!({ run["date"].as_str()?: day }));
    }
    Some(progress)
}

impl Format for Progress {
    const SAVE: Save = Save::Progress;
    /// Version 2 has runs, and the drills that were helped.
    const MIGRATIONS: &'static [Migration] = &[Some, keep_runs_by_day];

    fn take_in(&mut self, base: Option<&Self>, theirs: Self) {
        let was_helped = |drill: &String| base.is_some_and(|it| it.drills_helped.contains(drill));
        self.drills_helped.retain(|it| theirs.drills_helped.contains(it) || !was_helped(it));
        self.drills_helped.extend(theirs.drills_helped.into_iter().filter(|it| !was_helped(it)));
        self.drills_begun.extend(theirs.drills_begun);
        for (date, day) in theirs.days {
            self.note_day(date, day);
        }
        self.ranks_beaten = self.ranks_beaten.max(theirs.ranks_beaten);
        self.marks.extend(theirs.marks);
        self.best_run = self.best_run.max(theirs.best_run);
        for (date, theirs) in theirs.runs {
            let ours = self.runs.entry(date).or_default();
            let base = base.and_then(|it| it.runs_of(date).unfinished);
            ours.best = ours.best.max(theirs.best);
            merge::value(&mut ours.unfinished, &base, theirs.unfinished);
        }
    }
}

impl Progress {
    pub fn highest_open_rank(&self) -> Rank {
        Rank::all().take(self.ranks_beaten.saturating_add(1)).last().unwrap_or(Rank::FIRST)
    }

    pub fn has_mark(&self, rank: Rank, mark: Mark) -> bool {
        match mark {
            Mark::Win => rank.number() <= self.ranks_beaten,
            _ => self.marks.contains(&(rank, mark)),
        }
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
        let best = self.runs_of(run.date).best.max(run.made);
        self.runs.insert(run.date, DayRuns { best, unfinished: (!run.is_over()).then_some(run) });
        self.best_run = self.best_run.max(run.made);
    }

    pub fn runs_of(&self, date: Date) -> DayRuns {
        self.runs.get(&date).copied().unwrap_or_default()
    }

    pub fn counts(&self, date: Date) -> bool {
        self.day(date).counts(date)
    }

    /// Days in a row that count. An unsolved today does not break the streak.
    pub fn streak(&self, today: Date) -> usize {
        usize::from(self.counts(today)) + self.streak_before(today)
    }

    pub fn longest_streak(&self) -> usize {
        let is_last = |date: &&Date| date.succ_opt().is_none_or(|next| !self.counts(next));
        let counted = self.days.keys().filter(|date| self.counts(**date));
        counted.filter(is_last).map(|last| self.streak(*last)).max().unwrap_or(0)
    }

    /// Yesterday, if solving its shot today would still save a streak or a day that was begun.
    pub fn day_to_save(&self, today: Date) -> Option<Date> {
        today.pred_opt().filter(|&yesterday| {
            let is_at_stake =
                self.streak_before(yesterday) > 0 || self.days.contains_key(&yesterday);
            is_at_stake && !self.counts(yesterday)
        })
    }

    pub fn streak_before(&self, date: Date) -> usize {
        let earlier = std::iter::successors(date.pred_opt(), Date::pred_opt);
        earlier.take_while(|date| self.counts(*date)).count()
    }
}
