//! The rules, through their public interface.

mod boards;
mod bot;
mod coach;
mod daily;
mod feats;
mod formations;
mod game;
mod janggi;
mod matches;
mod physics_properties;
mod physics_values;
mod ranks;
mod teaching;

use alkkagi_rules::physics::{Position, RuleSet, Side, Stone, Vector};

/// The first stone is Black's, and the rest are White's.
fn position(rules: RuleSet, places: &[(f64, f64)]) -> Position {
    let stones: Vec<_> = (0..)
        .zip(places)
        .map(|(n, &(x, y))| Stone::new(Side::BOTH[n.min(1)], Vector::new(x, y)))
        .collect();
    Position::new(rules, &stones).unwrap()
}

fn fallen(position: &Position) -> Vec<usize> {
    (0..position.stones().len()).filter(|&n| position.stones()[n].fallen).collect()
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
