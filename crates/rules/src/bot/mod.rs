//! The computer player: it lists promising flicks (`candidates`), picks one by what it brings down
//! (`greedy`) or by looking further (`search`), and then its `hand` errs.
//!
//! ```
//! use alkkagi_rules::bot::{self, Level};
//! use alkkagi_rules::physics::{Position, RuleSet, Side};
//!
//! let opening = Position::opening(RuleSet::Classic, 5)?;
//! let choice = bot::choose(&opening, Side::Black, Level::Hard, &mut bot::dice(1))?;
//! assert!(opening.after(choice.intended)?.count(Side::White) < 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod call;
mod candidates;
mod chart;
pub mod coach;
mod feat;
mod formation;
mod greedy;
mod hand;
mod level;
mod mark;
mod odds;
mod opponent;
mod rank;
mod search;
mod thought;
mod tiebreak;

use rand::SeedableRng;

pub use call::Call;
pub use chart::{Falls, Patch, chart};
pub use feat::{Feat, overhangs};
pub use formation::formation;
pub use greedy::Tuning;
pub use hand::Wobble;
pub use level::Level;
pub use mark::Mark;
pub use odds::Goal;
pub use opponent::{Opponent, UnknownOpponent};
pub use rank::{Rank, UnknownRank};
pub use search::Share;
pub use thought::{Choice, NoFlick, Thought};

use crate::physics::{Position, Side};

/// A generator whose stream is the same on every platform.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;

pub fn dice(seed: u64) -> Dice {
    Dice::seed_from_u64(seed)
}

/// Thinks to the end in one go.
pub fn choose(
    position: &Position,
    side: Side,
    level: Level,
    dice: &mut Dice,
) -> Result<Choice, NoFlick> {
    Ok(Thought::new(level.into(), position, side, Tuning::default())?.finish(dice))
}
