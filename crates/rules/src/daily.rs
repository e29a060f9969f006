//! Today's shot: one `classic` position for each date, the same for everyone and in every release.
//!
//! A day is built backwards from its answer. A flick is drawn, each target is set in the path of a
//! stone that is already moving, and bystanders are added where they spoil nothing.
//!
//! ```
//! use alkkagi_rules::daily::{Date, Puzzle};
//!
//! let puzzle = Puzzle::of("2027-01-31".parse::<Date>()?);
//! assert!(puzzle.is_solved_by(&puzzle.position.after(puzzle.solution)?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::f64::consts::{FRAC_PI_2, TAU};

use chrono::Datelike;
use serde::{Deserialize, Serialize};

pub use chrono::NaiveDate as Date;

use crate::bot::{self, Dice, Falls, Wobble};
use crate::game::{between, rounded};
use crate::physics::{Flick, Position, RuleSet, Side, Stone, Vector, Version};

/// How many places are tried for one stone before the day is begun again.
const PLACES_TRIED: usize = 60;
/// Stones are set no nearer to an edge, or to each other, than this.
const REACH: f64 = 5.0;
const APART: f64 = 0.95;

struct Recipe {
    take: usize,
    /// The solution still works this many radians to either side.
    leeway: f64,
    /// The least distance from the striker to any target.
    distance: f64,
    /// The sides of the stones that play no part in the solution, in the order that they are added.
    bystanders: &'static [Side],
}

/// A recipe for each day of the week, from Monday.
const WEEK: [Recipe; 7] = {
    use Side::{Black, White};
    [
        Recipe { take: 1, leeway: 0.06, distance: 2.0, bystanders: &[White] },
        Recipe { take: 1, leeway: 0.025, distance: 5.0, bystanders: &[] },
        Recipe { take: 2, leeway: 0.04, distance: 1.5, bystanders: &[White] },
        Recipe { take: 2, leeway: 0.025, distance: 2.5, bystanders: &[Black] },
        Recipe { take: 2, leeway: 0.012, distance: 4.0, bystanders: &[White, Black] },
        Recipe { take: 3, leeway: 0.015, distance: 1.5, bystanders: &[White] },
        Recipe { take: 3, leeway: 0.009, distance: 2.5, bystanders: &[White, Black] },
    ]
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    /// Black is to flick.
    pub position: Position,
    /// How many of White's stones must fall, with none of Black's.
    pub take: usize,
    /// A flick that solves the puzzle, even 0.008 rad to either side and with 2 points more or less
    /// power.
    pub solution: Flick,
}

/// How one day's shot went. The count of tries stops once it is solved.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Day {
    /// 0 for a solved day whose tries are no longer known.
    pub tries: u32,
    pub helped: bool,
    /// The earliest date on which it was solved.
    pub solved_on: Option<Date>,
}

impl Day {
    /// Whether the shot of `date` was solved in time for a streak: by the end of the next day.
    pub fn counts(self, date: Date) -> bool {
        self.solved_on.is_some_and(|on| (on - date).num_days() <= 1)
    }

    /// Whether the shot of `date` can have gone this way by `today`.
    pub fn has_happened(self, date: Date, today: Date) -> bool {
        date <= today && self.solved_on.is_none_or(|on| on <= today)
    }

    /// One record from two devices' records: the earlier solution, or else all that was tried.
    pub fn merged_with(self, other: Self) -> Self {
        let merit = |day: &Self| (day.solved_on, day.tries == 0, day.helped, day.tries);
        let solved = [self, other].into_iter().filter(|day| day.solved_on.is_some());
        solved.min_by_key(merit).unwrap_or(Self {
            tries: self.tries.max(other.tries),
            helped: self.helped || other.helped,
            solved_on: None,
        })
    }
}

impl Puzzle {
    pub fn of(date: Date) -> Self {
        let recipe = &WEEK[date.weekday().num_days_from_monday() as usize];
        Self::by(recipe, date.num_days_from_ce() as u64)
    }

    /// The shot of that day's run that follows `made` others. A run climbs through the week's
    /// recipes, and then stays at the hardest.
    pub fn of_run(date: Date, made: u32) -> Self {
        let recipe = &WEEK[(made as usize * 2 / 3).min(WEEK.len() - 1)];
        Self::by(recipe, (u64::from(made) + 1) << 32 ^ date.num_days_from_ce() as u64)
    }

    fn by(recipe: &Recipe, seed: u64) -> Self {
        let dice = &mut bot::dice(seed);
        std::iter::repeat_with(|| Self::draft(recipe, dice))
            .flatten()
            .next()
            .expect("it is endless")
    }

    pub fn is_solved_by(&self, end: &Position) -> bool {
        let Falls { taken, lost } = Falls::between(&self.position, end, Side::Black);
        taken >= self.take && lost == 0
    }

    fn draft(recipe: &Recipe, dice: &mut Dice) -> Option<Self> {
        let from = Vector::new(between(-4.0, 4.0, dice), between(-4.2, 0.0, dice));
        let angle = FRAC_PI_2 + between(-0.7, 0.7, dice);
        let solution = Flick::nearest(0, angle, (between(55.0, 98.0, dice)).round() / 100.0);
        let position = board(&[Stone::new(Side::Black, rounded(from))])?;
        let mut puzzle = Self { position, take: 0, solution };

        while puzzle.take < recipe.take {
            let shot = puzzle.position.trajectory(solution).ok()?;
            puzzle = (0..PLACES_TRIED).find_map(|_| {
                let stones = puzzle.position.stones().len();
                let (stone, moment) = (between(0.0, stones as f64, dice), between(0.0, 1.2, dice));
                let passing = shot.stones(moment).nth(stone as usize)?;
                let at = passing.at() + Vector::from_angle(between(0.0, TAU, dice)) * 0.5;
                let is_far = at.distance(from) >= recipe.distance;
                let more = puzzle.with(Side::White, at).filter(|_| is_far)?;
                // Until the last target there may be nothing to stop the striker.
                let more = Self { take: more.take + 1, ..more };
                more.holds(recipe.leeway, more.take == recipe.take).then_some(more)
            })?;
        }
        for side in recipe.bystanders {
            puzzle = (0..PLACES_TRIED).find_map(|_| {
                let at = Vector::new(between(-4.4, 4.4, dice), between(-3.0, 3.5, dice));
                puzzle.with(*side, at).filter(|more| more.holds(recipe.leeway, true))
            })?;
        }
        puzzle.keeps_promised_margin().then_some(puzzle)
    }

    /// Tries the margin that [`Puzzle::solution`] promises on a fine grid. [`Self::holds`] samples
    /// its wider leeway too coarsely to be sure of it.
    fn keeps_promised_margin(&self) -> bool {
        let mut errors = (-8..=8).flat_map(|aside| (-4..=4).map(move |harder| (aside, harder)));
        errors.all(|(aside, harder)| {
            let angle = self.solution.angle() + f64::from(aside) / 1000.0;
            let flick = Flick::nearest(0, angle, self.solution.power() + f64::from(harder) / 200.0);
            self.position.after(flick).is_ok_and(|end| self.is_solved_by(&end))
        })
    }

    fn with(&self, side: Side, at: Vector) -> Option<Self> {
        let (stones, at) = (self.position.stones(), rounded(at));
        let is_clear = stones.iter().all(|stone| stone.at().distance(at) >= APART);
        let is_in_reach = at.x.abs().max(at.y.abs()) <= REACH;
        if !is_clear || !is_in_reach {
            return None;
        }
        Some(Self { position: board(&[stones, &[Stone::new(side, at)]].concat())?, ..*self })
    }

    fn holds(&self, leeway: f64, must_lose_none: bool) -> bool {
        let hand = Wobble { angle: leeway, power: 0.022 / self.solution.power() };
        hand.grid(self.solution).all(|flick| {
            let end = self.position.after(flick).expect("the striker is in play");
            let Falls { taken, lost } = Falls::between(&self.position, &end, Side::Black);
            taken == self.take && (lost == 0 || !must_lose_none)
        })
    }
}

/// Pinned to version 1 of the physics, so that no day's puzzle ever changes.
fn board(stones: &[Stone]) -> Option<Position> {
    Some(Position::new(RuleSet::Classic, stones).ok()?.played_by(Version::One))
}
