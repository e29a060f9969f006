//! The computer's turn as the player sees it: a pause for thought, a pull, and the flick.

use alkkagi_rules::bot::Feat;
use alkkagi_rules::physics::{Flick, MIN_POWER};

use super::Shot;
use crate::app::thinking::{Answer, Job, Thinking};
use crate::input::Aim;

const PAUSE_SECONDS: f64 = 0.05;
/// After a great flick or a narrow escape, so that the stamp is read and the teeter is seen.
const RESPECTFUL_PAUSE_SECONDS: f64 = 0.5;
const PULL_SECONDS: f64 = 0.45;
const HOLD_SECONDS: f64 = 0.2;
/// The pull begins this many radians wide of the mark and swings onto it.
const SWING: f64 = 0.22;
/// A stalled frame counts for no more than this, so that the aim is always seen.
const LONGEST_FRAME: f64 = 0.2;

pub struct ComputerTurn {
    thinking: Thinking,
    flick: Option<Flick>,
    /// Since the pull began.
    seconds: f64,
}

impl ComputerTurn {
    /// It starts to think at once, while the last flick is still sliding.
    pub fn new(job: Job, last_shot: Option<&Shot>) -> Self {
        let is_great =
            last_shot.is_some_and(|it| it.close_up.is_some() || Feat::of(&it.trajectory).is_some());
        let pause = if is_great { RESPECTFUL_PAUSE_SECONDS } else { PAUSE_SECONDS };
        let mut turn = Self { thinking: Thinking::about(job), flick: None, seconds: -pause };
        // In tests a job is done at once, and a first frame must not seem to wait for it.
        turn.collect_answer();
        turn
    }

    pub fn collect_answer(&mut self) {
        if let Some(Answer::Flick(flick)) = self.thinking.take_answer() {
            self.flick = Some(flick);
        }
    }

    /// Returns the flick when the computer lets go.
    pub fn advance(&mut self, seconds: f64) -> Option<Flick> {
        self.seconds += seconds.min(LONGEST_FRAME);
        if self.flick.is_none() {
            self.seconds = self.seconds.min(0.0);
        }
        self.flick.filter(|_| self.seconds >= PULL_SECONDS + HOLD_SECONDS)
    }

    pub fn is_thinking(&self) -> bool {
        self.flick.is_none()
    }

    pub fn aim(&self) -> Option<Aim> {
        let aim = Aim::from(self.flick.filter(|_| self.seconds > 0.0)?);
        let left = (1.0 - self.seconds / PULL_SECONDS).max(0.0);
        let swing = if aim.stone % 2 == 0 { SWING } else { -SWING };
        Some(Aim {
            angle: aim.angle + swing * left * left * left,
            power: aim.power - (aim.power - MIN_POWER) * left * left,
            ..aim
        })
    }
}
