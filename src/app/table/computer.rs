//! The computer's turn as the player sees it: a pause for thought, a pull, and the flick.

use alkkagi_rules::physics::{Flick, MIN_POWER};

use crate::app::thinking::{Answer, Job, Thinking};
use crate::input::Aim;

const PAUSE_SECONDS: f64 = 0.45;
const PULL_SECONDS: f64 = 0.7;
const HOLD_SECONDS: f64 = 0.25;
/// The pull begins this many radians wide of the mark and swings onto it.
const SWING: f64 = 0.22;
/// A stalled frame counts for no more than this, so that the aim is always seen.
const LONGEST_FRAME: f64 = 0.2;

pub struct ComputerTurn {
    /// Held back until the turn begins on the screen, and then started.
    job: Option<Job>,
    thinking: Thinking,
    flick: Option<Flick>,
    seconds: f64,
}

impl ComputerTurn {
    pub fn new(job: Job) -> Self {
        Self { job: Some(job), thinking: Thinking::default(), flick: None, seconds: 0.0 }
    }

    /// Returns the flick when the computer lets go.
    pub fn advance(&mut self, seconds: f64) -> Option<Flick> {
        self.seconds += seconds.min(LONGEST_FRAME);
        if let Some(job) = self.job.take() {
            self.thinking = Thinking::about(&job);
        }
        if self.flick.is_none() {
            self.seconds = self.seconds.min(PAUSE_SECONDS);
        }
        if let Some(Answer::Flick(flick)) = self.thinking.take_answer() {
            self.flick = Some(flick);
        }
        self.flick.filter(|_| self.seconds >= PAUSE_SECONDS + PULL_SECONDS + HOLD_SECONDS)
    }

    pub fn aim(&self) -> Option<Aim> {
        let aim = Aim::from(self.flick.filter(|_| self.seconds > PAUSE_SECONDS)?);
        let left = (1.0 - (self.seconds - PAUSE_SECONDS) / PULL_SECONDS).max(0.0);
        let swing = if aim.stone % 2 == 0 { SWING } else { -SWING };
        Some(Aim {
            angle: aim.angle + swing * left * left * left,
            power: aim.power - (aim.power - MIN_POWER) * left * left,
            ..aim
        })
    }
}
