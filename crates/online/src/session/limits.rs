//! How fast one socket may speak, and how long it may be silent.

use crate::protocol::{AIMS_A_SECOND, Millis};

/// The defaults are those of the server's flags of the same names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// Messages a second.
    pub message_rate: u32,
    pub message_burst: u32,
    /// Reactions a second.
    pub reaction_rate: u32,
    /// Aims a second.
    pub aim_rate: u32,
    /// How long after opening a socket has to say `hello`.
    pub hello_timeout: Millis,
    /// The silence after which a player is away.
    pub away_after: Millis,
    /// The silence after which the socket is closed.
    pub drop_after: Millis,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            message_rate: 30,
            message_burst: 60,
            reaction_rate: 1,
            aim_rate: AIMS_A_SECOND,
            hello_timeout: 10_000,
            away_after: 9_000,
            drop_after: 45_000,
        }
    }
}

/// The bucket counts this many parts to a message, so that each millisecond adds a whole number.
const MESSAGE: u64 = 60_000;

/// A token bucket that is told the time. It starts full.
pub(super) struct RateLimit {
    per_minute: u64,
    capacity: u64,
    level: u64,
    filled_at: Millis,
}

impl RateLimit {
    pub fn a_second(rate: u32, burst: u32, now: Millis) -> Self {
        Self::a_minute(rate.saturating_mul(60), burst, now)
    }

    pub fn a_minute(rate: u32, burst: u32, now: Millis) -> Self {
        let capacity = u64::from(burst) * MESSAGE;
        Self { per_minute: rate.into(), capacity, level: capacity, filled_at: now }
    }

    /// Takes a token for one message. Returns false if there is none.
    pub fn allows(&mut self, now: Millis) -> bool {
        let earned = now.saturating_sub(self.filled_at).saturating_mul(self.per_minute);
        self.level = self.level.saturating_add(earned).min(self.capacity);
        self.filled_at = now;
        let is_allowed = self.level >= MESSAGE;
        if is_allowed {
            self.level -= MESSAGE;
        }
        is_allowed
    }
}
