//! One run of one server, as others meet it, with its real [`ServerClock`].

use alkkagi_online::protocol::Millis;
use alkkagi_online::room::ServerClock;

pub struct Process {
    pub is_dead: bool,
    pub frozen_until: Millis,
    /// From the store.
    pub cut_off_until: Millis,
    /// By the store's clock.
    pub lease_ends: Millis,
    /// As of its last heartbeat.
    pub is_store_answering: bool,
    clock: ServerClock,
    ticks: Millis,
    /// The true time up to which the clock has been ticked.
    ticked_to: Millis,
}

impl Process {
    pub fn new(now: Millis, wall_time: Millis, lease: Millis) -> Self {
        Self {
            is_dead: false,
            frozen_until: 0,
            cut_off_until: 0,
            lease_ends: wall_time + lease,
            is_store_answering: true,
            clock: ServerClock::new(0, wall_time),
            ticks: 0,
            ticked_to: now,
        }
    }

    /// The ticks since the last call are made up here, which saves an event for each.
    pub fn clock(&mut self, now: Millis) -> &mut ServerClock {
        while self.ticked_to < now {
            let step = (now - self.ticked_to).min(ServerClock::TICK_EVERY);
            (self.ticked_to, self.ticks) = (self.ticked_to + step, self.ticks + step);
            self.clock.tick(self.ticks);
        }
        &mut self.clock
    }

    /// A stopped process's monotonic clock runs on. A suspended machine's may not.
    pub fn freeze(&mut self, now: Millis, until: Millis, do_ticks_run: bool) {
        self.clock(now);
        self.ticks += if do_ticks_run { until - now } else { 0 };
        self.clock.tick(self.ticks);
        (self.ticked_to, self.frozen_until) = (until, until);
    }
}
