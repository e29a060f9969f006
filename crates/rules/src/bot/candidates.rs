//! The flicks worth simulating: at a target, off a fixture, or at nothing.

use std::f64::consts::TAU;

use crate::physics::{Flick, Glide, Position, Side, Vector};

/// Three flicks for each pair and power: a full hit, and a cut to either side. `cut` is how many
/// diameters beside the target's centre a cut aims.
pub(super) fn list(
    position: &Position,
    side: Side,
    pairs: usize,
    cut: f64,
    powers: &[f64],
) -> Vec<Flick> {
    let mut flicks = Vec::new();
    for (stone, offset, touching) in cheapest_pairs(position, side, pairs) {
        let aside = offset.unit().left() * (cut * touching);
        for aim in [offset, offset + aside, offset - aside] {
            flicks.extend(powers.iter().map(|power| Flick::nearest(stone, aim.angle(), *power)));
        }
    }
    flicks
}

/// Aims spread evenly across each pair's target.
pub(super) struct Fan {
    pub pairs: usize,
    /// How many aims for each pair. It is odd, so that the middle one is a full hit.
    pub aims: usize,
    /// How far the outermost aims pass from the target's centre, in diameters.
    pub widest: f64,
    pub powers: &'static [f64],
}

impl Fan {
    pub fn flicks(&self, position: &Position, side: Side) -> Vec<Flick> {
        let mut flicks = Vec::with_capacity(self.pairs * self.aims * self.powers.len());
        for (stone, offset, touching) in cheapest_pairs(position, side, self.pairs) {
            let (full, reach) =
                (offset.angle(), libm::asin(self.widest * touching / offset.length()));
            for aim in 0..self.aims {
                let angle = full + reach * ((2 * aim) as f64 / (self.aims - 1) as f64 - 1.0);
                flicks.extend(self.powers.iter().map(|power| Flick::nearest(stone, angle, *power)));
            }
        }
        flicks
    }
}

/// Aims across the whole of each fixture, from each stone.
pub(super) fn banks(position: &Position, side: Side) -> Vec<Flick> {
    /// In radians. A bank that falls between two aims is too fine for any hand.
    const STEP: f64 = 0.012;
    let mut flicks = Vec::new();
    for (stone, from) in position.stones_of(side) {
        for fixture in position.kit().fixtures() {
            let reach = fixture.radius + position.diameter(stone) / 2.0;
            let ahead = fixture.nearest(from) - from;
            let (mut right, mut left) = (0.0_f64, 0.0_f64);
            for end in fixture.ends.map(|end| end - from) {
                let turn = Vector::new(ahead.dot(end), ahead.cross(end)).angle();
                let spread = libm::asin((reach / end.length()).min(1.0));
                (right, left) = (right.min(turn - spread), left.max(turn + spread));
            }
            for aim in (right / STEP) as i32..=(left / STEP) as i32 {
                let angle = ahead.angle() + f64::from(aim) * STEP;
                flicks.extend([0.75, 1.0].map(|power| Flick::nearest(stone, angle, power)));
            }
        }
    }
    flicks
}

/// Short slides of each stone in eight directions, the softer first.
pub(super) fn quiet_moves(position: &Position, side: Side) -> Vec<Flick> {
    let mut flicks = Vec::new();
    for power in [0.12, 0.25] {
        for (stone, _) in position.stones_of(side) {
            let angles = (0..8).map(|eighth| side.straight_ahead() + TAU * f64::from(eighth) / 8.0);
            flicks.extend(angles.map(|angle| Flick::nearest(stone, angle, power)));
        }
    }
    flicks
}

/// The pairs with the shortest way from striker to target to rim: each as the striker's number, the
/// offset from it to the target, and the distance at which the two touch.
fn cheapest_pairs(
    position: &Position,
    side: Side,
    count: usize,
) -> impl Iterator<Item = (usize, Vector, f64)> {
    let mut pairs = Vec::new();
    for (stone, from) in position.stones_of(side) {
        for (rival, target) in position.stones_of(side.other()) {
            let way = from.distance(target) + position.rules().rim_distance(target);
            pairs.push((way, stone, target - from, rival));
        }
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    pairs
        .into_iter()
        .take(count)
        .map(|(_, stone, offset, rival)| (stone, offset, position.reach(stone, rival)))
}

pub(super) fn usual_powers(glide: Glide) -> [f64; 3] {
    match glide {
        Glide::Steady { .. } => [0.5, 0.72, 0.95],
        // A marble needs about 82% to knock another off from across the board.
        Glide::Stepped { .. } => [0.6, 0.85, 1.0],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::{RuleSet, Stone};

    #[test]
    fn the_cheapest_pair_counts_the_targets_distance_from_the_rim() {
        // The near target costs 2 + 5.545, and the far one 5 + 0.545.
        let stones = [
            Stone::new(Side::Black, Vector::new(0.0, -2.0)),
            Stone::new(Side::White, Vector::ZERO),
            Stone::new(Side::White, Vector::new(5.0, -2.0)),
        ];
        let position = Position::new(RuleSet::Classic, &stones).unwrap();
        let powers = usual_powers(position.rules().glide);
        let flicks = list(&position, Side::Black, 1, crate::bot::Tuning::default().cut, &powers);

        let cut = libm::atan(0.3 / 5.0);
        let expected =
            [0.0, cut, -cut].map(|aim| [0.5, 0.72, 0.95].map(|p| Flick::nearest(0, aim, p)));
        assert_eq!(flicks, expected.concat());
    }
}
