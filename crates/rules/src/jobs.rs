//! The slow computations: the computer's turn, a hint, the map, a review, a missed chance and a day's shot.
//!
//! The app runs each [`Job`] away from its drawing. Jobs, shares and answers can travel as JSON, since
//! a web worker shares no memory with its page.

use serde::{Deserialize, Serialize};

use crate::bot::coach::{self, Advice, Chance};
use crate::bot::{self, Dice, Falls, Goal, Opponent, Patch, Share, Thought, Tuning};
use crate::daily::{Date, Puzzle};
use crate::game::{Game, Setup};
use crate::physics::{self, Flick, Position, Side};

const _: () = assert!(physics::VERSION == 1, "a position's JSON must now carry its physics");

#[derive(Clone, Serialize, Deserialize)]
pub enum Job {
    /// The last field seeds the dice.
    Turn(Opponent, Setup, Position, Side, u64),
    Hint(Position, Side, Goal),
    /// The flicks of that stone after which something falls.
    Map(Position, usize),
    Advice(Position, Flick, Goal),
    /// The best chance that the side missed.
    Chance(Box<Game>, Side),
    Day(Date),
    /// The shot that follows this many in that day's run.
    Run(Date, u32),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Answer {
    Flick(Flick),
    Patches(Vec<Patch>),
    Advice(Advice),
    Chance(Box<Chance>),
    Puzzle(Box<Puzzle>),
    Nothing,
}

impl Job {
    /// Whether more cores may make it quicker.
    pub fn can_be_shared(&self) -> bool {
        matches!(self, Self::Turn(Opponent::Level(bot::Level::Master), ..))
    }
}

/// A job under way. Until [`Task::advance`] answers, each core works out its [`Task::share`], and
/// all of them go to the next call.
pub struct Task {
    job: Job,
    thought: Option<(Thought, Dice)>,
}

impl Task {
    pub fn new(job: Job) -> Self {
        let thought = match &job {
            &Job::Turn(opponent, setup, ref position, side, seed) => {
                let thought = Thought::for_turn(opponent, setup, position, side, Tuning::default());
                thought.ok().zip(Some(bot::dice(seed)))
            }
            _ => None,
        };
        Self { job, thought }
    }

    pub fn advance(&mut self, shares: &[Share]) -> Option<Answer> {
        let answer = match (&self.job, &mut self.thought) {
            (_, Some((thought, dice))) => Some(Answer::Flick(thought.think(shares, dice)?.played)),
            (Job::Turn(..), None) => None,
            (Job::Hint(position, side, goal), _) => {
                coach::hint(position, *side, *goal).ok().map(Answer::Flick)
            }
            (Job::Map(position, stone), _) => {
                let mut patches = bot::chart(position, *stone);
                patches.retain(|patch| patch.falls != Falls::default());
                Some(Answer::Patches(patches))
            }
            (Job::Advice(position, flick, goal), _) => {
                let shot = position.trajectory(*flick).ok();
                shot.and_then(|shot| coach::advice(&shot, *goal)).map(Answer::Advice)
            }
            (Job::Chance(game, side), _) => {
                coach::missed_chance(game, *side).map(Box::new).map(Answer::Chance)
            }
            (&Job::Run(date, made), _) => Some(Answer::Puzzle(Puzzle::of_run(date, made).into())),
            (&Job::Day(date), _) => Some(Answer::Puzzle(Puzzle::of(date).into())),
        };
        Some(answer.unwrap_or(Answer::Nothing))
    }

    pub fn share(&self, core: usize, cores: usize) -> Share {
        self.thought.as_ref().map(|(thought, _)| thought.share(core, cores)).unwrap_or_default()
    }
}
