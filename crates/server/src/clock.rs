//! The process's one [`ServerClock`].

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Instant, SystemTime};

use alkkagi_online::protocol::Millis;
use alkkagi_online::room::ServerClock;

use crate::lock::lock;

#[derive(Clone)]
pub struct Clock {
    started: Instant,
    clock: Arc<Mutex<ServerClock>>,
}

impl Clock {
    pub fn starting_at(now: Millis) -> Self {
        Self { started: Instant::now(), clock: Arc::new(ServerClock::new(0, now).into()) }
    }

    /// Rooms are stored with their times, so the clock has to start where the last run's would be.
    pub fn from_system() -> Self {
        Self::starting_at(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as Millis)
    }

    pub fn read(&self) -> MutexGuard<'_, ServerClock> {
        let mut clock = lock(&self.clock);
        clock.tick(self.started.elapsed().as_millis() as Millis);
        clock
    }

    pub fn now(&self) -> Millis {
        self.read().now()
    }
}
