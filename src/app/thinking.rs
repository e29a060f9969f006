//! The slow computations: the computer's turn, a hint, the map, a review, a missed chance and today's shot.
//!
//! Each is a [`Job`] that runs off the drawing thread. Jobs and answers travel as JSON, since a web
//! worker shares no memory with its page.

use alkkagi_rules::bot::coach::{self, Advice, Chance};
use alkkagi_rules::bot::{self, Goal, Opponent, Patch, Thought, Tuning, chart};
use alkkagi_rules::daily::{Date, Puzzle};
use alkkagi_rules::game::{Game, Setup};
use alkkagi_rules::physics::{self, Flick, Position, Side};
use serde::{Deserialize, Serialize};

use crate::platform::Work;

const _: () = assert!(physics::VERSION == 1, "a position's JSON must now carry its physics");

#[derive(Serialize, Deserialize)]
pub enum Job {
    /// The last field seeds the dice.
    Turn(Opponent, Setup, Position, Side, u64),
    Hint(Position, Side, Goal),
    /// A position, a stone, and which rings of that stone's map to compute.
    Rings(Position, usize, Vec<u32>),
    Advice(Position, Flick, Goal),
    /// The best chance that the side missed.
    Chance(Box<Game>, Side),
    Day(Date),
    /// The shot that follows this many in that day's run.
    Run(Date, u32),
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Flick(Flick),
    Patches(Vec<Patch>),
    Advice(Advice),
    Chance(Box<Chance>),
    Puzzle(Box<Puzzle>),
    Nothing,
}

/// A running job, or none.
#[derive(Default)]
pub struct Thinking(Option<Work>);

impl Thinking {
    pub fn about(job: &Job) -> Self {
        Self(Some(Work::start(serde_json::to_string(job).expect("a job is plain data"), work)))
    }

    /// Nothing announces an answer, so frames must keep coming while this is true.
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// Returns the answer once, when it is ready.
    pub fn take_answer(&mut self) -> Option<Answer> {
        let answer = self.0.as_ref()?.answer()?;
        self.0 = None;
        Some(serde_json::from_slice(answer.as_bytes()).unwrap_or(Answer::Nothing))
    }
}

fn work(job: &str) -> String {
    let answer = serde_json::from_slice(job.as_bytes()).ok().and_then(answer);
    serde_json::to_string(&answer.unwrap_or(Answer::Nothing)).expect("an answer is plain data")
}

fn answer(job: Job) -> Option<Answer> {
    Some(match job {
        Job::Turn(opponent, setup, position, side, seed) => {
            let thought = Thought::for_turn(opponent, setup, &position, side, Tuning::default());
            Answer::Flick(thought.ok()?.finish(&mut bot::dice(seed)).played)
        }
        Job::Hint(position, side, goal) => Answer::Flick(coach::hint(&position, side, goal).ok()?),
        Job::Rings(position, stone, rings) => Answer::Patches(
            rings.into_iter().flat_map(|it| chart::ring(&position, stone, it)).collect(),
        ),
        Job::Advice(position, flick, goal) => {
            Answer::Advice(coach::advice(&position.trajectory(flick).ok()?, goal)?)
        }
        Job::Chance(game, side) => Answer::Chance(Box::new(coach::missed_chance(&game, side)?)),
        Job::Run(date, made) => Answer::Puzzle(Box::new(Puzzle::of_run(date, made))),
        Job::Day(date) => Answer::Puzzle(Box::new(Puzzle::of(date))),
    })
}

/// What `web/worker.js` calls in place of `main`.
#[cfg(web)]
#[expect(unsafe_code, reason = "JavaScript calls it by name")]
#[unsafe(no_mangle)]
extern "C" fn do_job() {
    crate::platform::do_posted_job(work);
}
