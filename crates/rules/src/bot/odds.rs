//! The chance of winning from a position, or the margin to expect, judged with no further flicks.
//!
//! Between good players the game is a race, since most turns take a stone. So what counts is who
//! would run out first, and a double that turns the race round is worth far more than one that
//! only lengthens a lead.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::game::Setup;
use crate::physics::{MAX_STONES, Position, Side};

/// How often a turn takes nothing.
const MISS_CHANCE: f64 = 0.08;
/// How often a turn takes two: ours, and a good opponent's.
const DOUBLE_CHANCE: [f64; 2] = [0.5, 0.25];
/// What a stone on the very edge costs.
const RIM_PENALTY: f64 = 0.01;
/// Keeps a stone worth something when the race is all but decided.
const STONE_BONUS: f64 = 0.004;

/// What a search plays for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// The chance of winning this game.
    Win,
    /// The most stones left over the other side's, which is what counts in a match.
    Margin,
}

impl Goal {
    pub fn of(setup: Setup) -> Self {
        if setup.is_match() { Self::Margin } else { Self::Win }
    }
}

/// A position's worth, indexed by our stones, their stones, and who is to move (0 for us).
type Table = [[[f64; 2]; MAX_STONES + 1]; MAX_STONES + 1];

static WIN_CHANCE: LazyLock<Table> =
    LazyLock::new(|| race(|margin| 0.5 + 0.5 * margin.clamp(-1.0, 1.0)));
static MARGIN: LazyLock<Table> = LazyLock::new(|| race(|margin| margin / STONES_TO_A_WIN));
/// Dividing a margin by this puts it on the scale of a chance, for which the bonuses are sized.
const STONES_TO_A_WIN: f64 = 10.0;

/// Works out the table. `worth` gives a finished game's worth from its margin in stones.
fn race(worth: fn(f64) -> f64) -> Table {
    let mut chance: Table = std::array::from_fn(|own| {
        std::array::from_fn(|rivals| [worth(own as f64 - rivals as f64); 2])
    });
    for own in 1..=MAX_STONES {
        for rivals in 1..=MAX_STONES {
            let hit =
                |double, one: f64, two: f64| (1.0 - MISS_CHANCE - double) * one + double * two;
            let ours = hit(
                DOUBLE_CHANCE[0],
                chance[own][rivals - 1][1],
                chance[own][rivals.saturating_sub(2)][1],
            );
            let theirs = hit(
                DOUBLE_CHANCE[1],
                chance[own - 1][rivals][0],
                chance[own.saturating_sub(2)][rivals][0],
            );
            // A miss hands over the same position, which gives two equations in two unknowns.
            chance[own][rivals] = [ours + MISS_CHANCE * theirs, theirs + MISS_CHANCE * ours]
                .map(|sum| sum / (1.0 - MISS_CHANCE * MISS_CHANCE));
        }
    }
    chance
}

/// What the position is worth to `side`. The bonuses can take a chance a little outside 0 to 1.
pub(super) fn for_side(goal: Goal, side: Side, position: &Position, to_move: Side) -> f64 {
    let (mut own, mut rivals, mut lead) = (0, 0, 0.0);
    for (_, stone) in position.in_play() {
        let (count, sign) = if stone.side == side { (&mut own, 1.0) } else { (&mut rivals, -1.0) };
        *count += 1;
        lead += sign * (STONE_BONUS - RIM_PENALTY * position.rules().exposure(stone.at()));
    }
    match (own, rivals) {
        _ if goal == Goal::Margin => MARGIN[own][rivals][usize::from(to_move != side)] + lead,
        (1.., 0) => 1.05,
        (0, 1..) => -0.05,
        _ => WIN_CHANCE[own][rivals][usize::from(to_move != side)] + lead,
    }
}
