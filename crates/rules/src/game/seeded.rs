//! The places that come from a seed. Games store only the seed, so these never change.

use rand::{Rng, SeedableRng};

use crate::physics::{Kit, Position, PositionError, RuleSet, Rules, Side, Stone, Vector};

type Dice = rand::rngs::Xoshiro256PlusPlus;

/// The least distance between two scattered stones.
const APART: f64 = 1.3;
/// The least distance from a scattered stone's centre to a fixture.
const CLEAR: f64 = 0.5;
/// Ten stones can leave no room for the last, so after this many places they are all thrown again.
const PLACES_TRIED: usize = 200;

/// An opening for a Go board: Black's stones at random on their half, and White's turned half round.
/// They are numbered from their owner's left.
pub fn scatter(kit: Kit, seed: u64, stones_a_side: usize) -> Result<Position, PositionError> {
    Position::opening(kit, stones_a_side)?;
    let is_clear = |at: &Vector| kit.fixtures().iter().all(|it| it.distance(*at) > CLEAR);
    let dice = &mut Dice::seed_from_u64(seed);
    let mut places = Vec::<Vector>::new();
    while places.len() < stones_a_side {
        let mut tries = (0..PLACES_TRIED).map(|_| place([-4.4, 4.4], [-4.4, -1.5], dice));
        match tries
            .find(|at| is_clear(at) && places.iter().all(|other| other.distance(*at) > APART))
        {
            Some(at) => places.push(at),
            None => places.clear(),
        }
    }
    places.sort_by(|a, b| a.x.total_cmp(&b.x));
    Position::mirrored(kit, places.iter().map(|at| Stone::new(Side::Black, *at)))
}

/// Where Black flicks from in that try of a tiebreak. The way to the centre is clear of the hinges.
pub(super) fn tiebreak_place(seed: u32, attempt: usize, rules: &Rules) -> Vector {
    let dice = &mut Dice::seed_from_u64(u64::from(seed) | (attempt as u64 + 1) << 32);
    place([-1.5, 1.5], [-4.2, -2.6], dice) * (rules.width / RuleSet::Classic.rules().width)
}

/// The seed for the game after one with `seed`.
pub(super) fn next_seed(seed: u32) -> u32 {
    Dice::seed_from_u64(!u64::from(seed)).next_u64() as u32
}

/// A random place within the bounds.
fn place(x: [f64; 2], y: [f64; 2], dice: &mut Dice) -> Vector {
    rounded(Vector::new(between(x[0], x[1], dice), between(y[0], y[1], dice)))
}

/// To hundredths.
pub(crate) fn rounded(at: Vector) -> Vector {
    // Adding zero turns −0 into 0.
    Vector::new((at.x * 100.0).round() / 100.0 + 0.0, (at.y * 100.0).round() / 100.0 + 0.0)
}

/// A random number from `least` up to `most`. It is worked out here because `rand` may change its
/// own method, and seeded games must not change.
pub fn between(least: f64, most: f64, dice: &mut Dice) -> f64 {
    least + (most - least) * (dice.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}
