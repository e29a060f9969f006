//! How the computer sets out its stones: apart, so that one flick seldom takes two, and clear of the rim.

use rand::RngExt;

use super::Dice;
use crate::game::{Formation, Pattern, Setup};
use crate::physics::{Side, Vector};

/// The most that a stone strays from its pattern, so that no one opening works twice.
const MAX_OFFSET: f64 = 0.3;

pub fn formation(side: Side, setup: Setup, dice: &mut Dice) -> Formation {
    let spread = Formation::preset(Pattern::Spread, side, setup);
    (0..spread.places().len()).fold(spread, |formation, stone| {
        let stray = Vector::new(
            dice.random_range(-MAX_OFFSET..MAX_OFFSET),
            dice.random_range(-MAX_OFFSET..MAX_OFFSET),
        );
        formation.with_stone_at(stone, formation.places()[stone] + stray)
    })
}
