//! A server's own time, and its outages: the spells for which its players must not be charged.
//!
//! A [`ServerClock`] counts *ticks*, the milliseconds of a monotonic clock, so setting the system's
//! time has no effect. Servers that share a store go by the store's clock.

use super::Room;
use crate::protocol::Millis;

/// A longer gap between two readings means that the process was not running.
const LONGEST_GAP: Millis = 2_500;

/// ```
/// use alkkagi_online::room::ServerClock;
///
/// let mut clock = ServerClock::new(0, 1_000_000);
/// clock.tick(500);
/// clock.tick(35_500);
/// assert_eq!((clock.now(), clock.running_time(), clock.outages()), (1_035_500, 500, 1));
/// ```
#[derive(Debug, Clone)]
pub struct ServerClock {
    ticks: Millis,
    now: Millis,
    running_time: Millis,
    outages: u64,
    /// In running time.
    last_outage: Option<Millis>,
    /// The time of the last outage, or of the start.
    steady_since: Millis,
}

impl ServerClock {
    /// Call [`ServerClock::tick`] at least this often.
    pub const TICK_EVERY: Millis = 500;
    /// How far a server's clock may be from the store's.
    pub const TOLERANCE: Millis = 1_000;

    pub fn new(ticks: Millis, now: Millis) -> Self {
        Self { ticks, now, running_time: 0, outages: 0, last_outage: None, steady_since: now }
    }

    pub fn tick(&mut self, ticks: Millis) {
        let gap = ticks.saturating_sub(self.ticks);
        (self.ticks, self.now) = (self.ticks + gap, self.now + gap);
        if gap > LONGEST_GAP {
            self.note_outage();
        } else {
            self.running_time += gap;
        }
    }

    /// Takes a reading of the store's clock that was made at most `age` ago. A small difference
    /// is drift. A large one means that either clock has jumped or stood still.
    pub fn follow(&mut self, reading: Millis, age: Millis) {
        let nearest = self.now.clamp(reading, reading + age);
        if std::mem::replace(&mut self.now, nearest).abs_diff(nearest) > Self::TOLERANCE {
            self.note_outage();
        }
    }

    /// Counts an outage that the clock cannot see, such as the store being out of reach.
    pub fn note_outage(&mut self) {
        (self.outages, self.last_outage) = (self.outages + 1, Some(self.running_time));
        self.steady_since = self.now;
    }

    /// The time that rooms are stored with.
    pub fn now(&self) -> Millis {
        self.now
    }

    /// The time that silence is measured in. It never goes back, and stands still with the process.
    pub fn running_time(&self) -> Millis {
        self.running_time
    }

    /// How many outages there have been.
    pub fn outages(&self) -> u64 {
        self.outages
    }

    /// The count of outages that a room opened now has already made up for. `None` if the room was
    /// stored before the last outage or the start, so that its clocks must start afresh.
    pub fn outages_behind(&self, room: &Room) -> Option<u64> {
        let steady = self.steady_since..=self.now + 2 * Self::TOLERANCE;
        room.stored_at.filter(|at| steady.contains(at)).map(|_| self.outages)
    }

    pub fn had_outage_within(&self, length: Millis) -> bool {
        self.last_outage.is_some_and(|at| self.running_time < at + length)
    }
}
