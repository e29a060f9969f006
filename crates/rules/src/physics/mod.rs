//! What a flick does to a position.
//!
//! Between events a stone slides along a straight line by a closed formula (`leg`), so the
//! simulation jumps from one event to the next: it finds the earliest stop, fall or contact
//! (`contact`), resolves it (`impact`), and repeats until nothing moves (`simulation`).
//!
//! The result is the same to the bit on every processor, because it uses only `f64` with
//! `+ − × ÷ √` and libm.
//!
//! ```
//! use alkkagi_rules::physics::{Flick, Position, RuleSet, Side};
//!
//! let opening = Position::opening(RuleSet::Classic, 5)?;
//! let straight = Flick::new(2, std::f64::consts::FRAC_PI_2, 0.6)?;
//! let trajectory = opening.trajectory(straight)?;
//! assert_eq!(trajectory.end().count(Side::White), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod boards;
mod contact;
mod error;
mod fixture;
mod flick;
mod glide;
mod impact;
mod kit;
mod leg;
mod position;
mod rules;
mod side;
mod simulation;
mod size;
mod trajectory;
mod vector;
mod version;

pub use boards::{Board, Kit, Surface};
pub use error::PositionError;
pub use fixture::{Fixture, FixtureKind};
pub use flick::{Flick, FlickError, MIN_POWER};
pub use glide::Glide;
pub use kit::Pieces;
pub use position::{Position, Stone, WrittenPosition};
pub use rules::{MAX_STONES, RuleSet, Rules};
pub use side::{BySide, Side};
pub use size::Size;
pub use trajectory::{Event, EventKind, Trajectory};
pub use vector::Vector;
pub use version::Version;

/// The version that new games are played by, and that their records name. It rises whenever any
/// flick's result changes by a single bit.
pub const VERSION: u32 = Version::LATEST.number();
