//! Whose turn it is and who has won.
//!
//! ```
//! use alkkagi_rules::game::{Game, Seat, Setup};
//! use alkkagi_rules::physics::{Flick, Side};
//!
//! let mut game = Game::new(Setup::default(), Seat::FIRST);
//! game.flick(Flick::new(2, 1.5708, 0.6)?)?;
//! assert_eq!(game.to_move().side(), Side::White);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod formation;
mod from_record;
mod outcome;
mod placement;
mod play;
mod record;
mod seat;
mod seeded;
mod series;
mod setup;
mod standing;

pub use formation::{Formation, FormationError, Pattern};
pub use outcome::{Outcome, Reason, TURN_LIMIT};
pub use placement::Placement;
pub use play::{Game, LastTurn};
pub use record::{Record, RecordError, Turn, TurnError};
pub use seat::{Seat, Seating};
pub(crate) use seeded::rounded;
pub use seeded::{between, scatter};
pub use series::Series;
pub use setup::{Handicap, Setup, SetupError, WrittenSetup};
pub use standing::{Part, Standing, distance_from_centre};
