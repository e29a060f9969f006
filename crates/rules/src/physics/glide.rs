//! How a free stone slows down.
//!
//! Each law has its own *clock*, on which a stone's deceleration is constant. The rest of the
//! physics works on that clock and never asks which law it is.
//!
//! - [`Glide::Steady`]: the clock is seconds.
//! - [`Glide::Stepped`]: every stone is slowed by the same factor at the same instant, which is
//!   the same as slowing the clock. Frame `k` is `keepᵏ` ticks long, and a stone covers the same
//!   distance in every tick until it stops.

const FRAMES_A_SECOND: f64 = 60.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Glide {
    /// Loses `deceleration` of speed each second.
    Steady { deceleration: f64 },
    /// Each frame: move, multiply the speed by `keep`, and stop if it is under `stop_below`.
    Stepped { keep: f64, stop_below: f64 },
}

/// One frame of the stepped law, in ticks.
#[derive(Clone, Copy)]
struct Frame {
    number: f64,
    start: f64,
    length: f64,
}

impl Frame {
    /// The first frame that satisfies `wanted`, or the one in which the clock stands still.
    fn first(keep: f64, wanted: impl Fn(Self) -> bool) -> Self {
        let mut frame = Self { number: 0.0, start: 0.0, length: 1.0 };
        while !wanted(frame) && frame.end() > frame.start {
            frame = Self {
                number: frame.number + 1.0,
                start: frame.end(),
                length: frame.length * keep,
            };
        }
        frame
    }

    fn end(self) -> f64 {
        self.start + self.length
    }
}

impl Glide {
    /// How far a stone launched at `speed` would slide on an endless board, and for how many
    /// seconds.
    ///
    /// ```
    /// let glide = alkkagi_rules::physics::Glide::Steady { deceleration: 2.0 };
    /// assert_eq!(glide.slide(6.0), (9.0, 3.0));
    /// ```
    pub fn slide(self, speed: f64) -> (f64, f64) {
        let ticks = self.rest(0.0, speed);
        ((speed - self.deceleration() * ticks / 2.0) * ticks, self.seconds(ticks))
    }

    pub(super) fn deceleration(self) -> f64 {
        match self {
            Self::Steady { deceleration } => deceleration,
            Self::Stepped { .. } => 0.0,
        }
    }

    /// The clock's reading when a stone that has `speed` at `now` comes to rest. One that is struck
    /// as a frame ends has the next to move in: stopped at once, it would be a wall.
    pub(super) fn rest(self, now: f64, speed: f64) -> f64 {
        match self {
            Self::Steady { deceleration } => now + speed / deceleration,
            Self::Stepped { keep, stop_below } => Frame::first(keep, |frame| {
                frame.end() > now && speed * (frame.length * keep) < stop_below
            })
            .end(),
        }
    }

    pub(super) fn seconds(self, clock: f64) -> f64 {
        match self {
            Self::Steady { .. } => clock,
            Self::Stepped { keep, .. } => {
                let frame = Frame::first(keep, |frame| frame.end() > clock);
                (frame.number + (clock - frame.start) / frame.length) / FRAMES_A_SECOND
            }
        }
    }

    /// The clock's reading after `seconds`, and how many ticks a second it is then making.
    pub(super) fn clock(self, seconds: f64) -> (f64, f64) {
        match self {
            Self::Steady { .. } => (seconds, 1.0),
            Self::Stepped { keep, .. } => {
                let frames = seconds * FRAMES_A_SECOND;
                let frame = Frame::first(keep, |frame| frame.number + 1.0 > frames);
                (
                    frame.start + (frames - frame.number) * frame.length,
                    frame.length * FRAMES_A_SECOND,
                )
            }
        }
    }
}
