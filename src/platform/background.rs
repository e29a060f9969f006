//! Long work, done where it cannot hold up a frame: on a thread, or in a web worker.

use std::sync::{Arc, OnceLock};

/// Turns the text of a job into that of its answer.
pub type Worker = fn(&str) -> String;

pub struct Work(Arc<OnceLock<String>>);

impl Work {
    pub fn start(job: String, worker: Worker) -> Self {
        let answer = Arc::new(OnceLock::new());
        let shared = answer.clone();
        let work = move || _ = shared.set(worker(&job));
        // The tests' clock does not wait for a thread.
        if cfg!(test) {
            work()
        } else {
            drop(std::thread::spawn(work))
        }
        Self(answer)
    }

    pub fn answer(&self) -> Option<String> {
        self.0.get().cloned()
    }
}
