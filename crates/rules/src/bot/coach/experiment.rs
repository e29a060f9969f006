//! Why a flick failed, found by experiment: change only its power, and then only its aim.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use crate::bot::Wobble;
use crate::physics::{Flick, Position, Side, Vector};

/// The errors that a fix must tolerate. The second, smaller one is used only if no fix tolerates
/// the first.
const HANDS: [Wobble; 2] =
    [Wobble { angle: 0.009, power: 0.025 }, Wobble { angle: 0.005, power: 0.02 }];
/// The most that a fix turns the aim, in radians. Any further is another flick, not a better aim.
const WIDEST_TURN: f64 = 0.4;
const TURN_STEP: f64 = 0.002;
const DIRECTIONS: u32 = 1_000;
/// The nearest fix is at the edge of what works, so this many are looked at for a safer one.
const FIXES_COMPARED: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The fix changes the power alone.
    TooSoft,
    TooHard,
    /// The fix changes the angle alone.
    Aim,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    pub cause: Cause,
    pub fix: Flick,
}

impl Advice {
    /// How far the fix aims to the left of `played`, in radians.
    pub fn turn_from(self, played: Flick) -> f64 {
        Vector::from_angle(self.fix.angle() - played.angle()).angle()
    }
}

/// A change to the power alone, or else to the aim alone, after which the position `is_good`.
pub fn mend(start: &Position, flick: Flick, is_good: impl Fn(&Position) -> bool) -> Option<Advice> {
    HANDS.into_iter().find_map(|hand| mend_for(hand, start, flick, &is_good))
}

fn mend_for(
    hand: Wobble,
    start: &Position,
    flick: Flick,
    is_good: &impl Fn(&Position) -> bool,
) -> Option<Advice> {
    let (stone, angle, power) = (flick.stone(), flick.angle(), flick.power());
    let powers = (3..=100).map(|percent| f64::from(percent) / 100.0);
    let mut powers: Vec<_> = powers.filter(|it| *it != power).collect();
    powers.sort_by(|a, b| (a - power).abs().total_cmp(&(b - power).abs()));
    let powers = powers.into_iter().map(|power| Flick::nearest(stone, angle, power));
    if let Some(fix) = safest(hand, start, powers, is_good) {
        let cause = if fix.power() > power { Cause::TooSoft } else { Cause::TooHard };
        return Some(Advice { cause, fix });
    }
    let turns = (1..=(WIDEST_TURN / TURN_STEP) as u32).map(|steps| f64::from(steps) * TURN_STEP);
    let aims =
        turns.flat_map(|turn| [turn, -turn]).map(|turn| Flick::nearest(stone, angle + turn, power));
    safest(hand, start, aims, is_good).map(|fix| Advice { cause: Cause::Aim, fix })
}

/// The first of the `likely` flicks that works despite small errors. Failing that, tries every
/// stone in every direction, which finds a bounce off a post.
pub(super) fn another_flick(
    start: &Position,
    side: Side,
    likely: &[Flick],
    is_good: impl Fn(&Position) -> bool,
) -> Option<Advice> {
    let all_round = start.stones_of(side).flat_map(|(stone, _)| {
        let angles = (0..DIRECTIONS).map(|index| TAU * f64::from(index) / f64::from(DIRECTIONS));
        angles.flat_map(move |angle| [0.75, 1.0].map(|power| Flick::nearest(stone, angle, power)))
    });
    let tries = HANDS.into_iter().flat_map(|hand| likely.iter().map(move |flick| (hand, *flick)));
    let mut tries = tries.chain(all_round.map(|flick| (HANDS[1], flick)));
    let (_, fix) = tries.find(|(hand, flick)| holds(*hand, start, *flick, &is_good))?;
    Some(Advice { cause: Cause::Other, fix })
}

/// Of the first few flicks that work despite `hand`, the one that a finger would get right most
/// often.
fn safest(
    hand: Wobble,
    start: &Position,
    nearest_first: impl Iterator<Item = Flick>,
    is_good: &impl Fn(&Position) -> bool,
) -> Option<Flick> {
    let misses = |fix: &Flick| {
        Wobble::FINGER.spread(*fix, 15).filter(|flick| !works(start, *flick, is_good)).count()
    };
    let fixes = nearest_first.filter(|flick| holds(hand, start, *flick, is_good));
    fixes.take(FIXES_COMPARED).min_by_key(misses)
}

fn holds(
    hand: Wobble,
    start: &Position,
    flick: Flick,
    is_good: &impl Fn(&Position) -> bool,
) -> bool {
    hand.grid(flick).chain(HANDS[1].spread(flick, 31)).all(|flick| works(start, flick, is_good))
}

fn works(start: &Position, flick: Flick, is_good: &impl Fn(&Position) -> bool) -> bool {
    start.after(flick).is_ok_and(|end| is_good(&end))
}
