//! A slow computation that a screen is waiting for.

pub use alkkagi_rules::jobs::{Answer, Job};

use crate::platform::Work;

/// A running job, or none. Dropping it cancels the job.
#[derive(Default)]
pub struct Thinking(Option<Work>);

impl Thinking {
    pub fn about(job: Job) -> Self {
        Self(Some(Work::start(job)))
    }

    /// Nothing announces an answer, so the app must keep looking while this is true.
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// Returns the answer once, when it is ready.
    pub fn take_answer(&mut self) -> Option<Answer> {
        let answer = self.0.as_ref()?.answer()?;
        self.0 = None;
        Some(answer)
    }
}
