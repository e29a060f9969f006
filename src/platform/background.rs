//! Long work, done on threads so that it cannot hold up a frame.

use std::sync::{Arc, OnceLock};
use std::thread;

use alkkagi_rules::jobs::{Answer, Job, Task};

/// A phone's other cores are its slow ones, which the rest would wait for.
const MOST_CORES: usize = 4;

pub struct Work(Arc<OnceLock<Answer>>);

impl Work {
    pub fn start(job: Job) -> Self {
        let answer = Arc::new(OnceLock::new());
        let shared = answer.clone();
        // The tests' clock does not wait for a thread.
        if cfg!(test) {
            run(job, &shared);
        } else {
            thread::spawn(move || run(job, &shared));
        }
        Self(answer)
    }

    pub fn answer(&self) -> Option<Answer> {
        self.0.get().cloned()
    }
}

/// Gives up between rounds if the [`Work`] has been dropped.
fn run(job: Job, answer: &Arc<OnceLock<Answer>>) {
    let cores = thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_CORES));
    let (mut task, mut shares) = (Task::new(job), Vec::new());
    while Arc::strong_count(answer) > 1 {
        if let Some(found) = task.advance(&shares) {
            _ = answer.set(found);
            return;
        }
        let task = &task;
        shares = thread::scope(|scope| {
            let threads: Vec<_> =
                (0..cores).map(|core| scope.spawn(move || task.share(core, cores))).collect();
            threads.into_iter().map(|it| it.join().expect("a search does not panic")).collect()
        });
    }
}
