//! Easy, Normal, Hard and the lower ranks: each flick is scored by what it alone brings down.

use rand::RngExt;

use super::level::Skill;
use super::{Dice, Falls, candidates};
use crate::physics::{Flick, Position, Side};

const TAKEN_SCORE: f64 = 10.0;

/// The settings that Easy, Normal and Hard share. Changing them gives other opponents to test
/// Master on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tuning {
    /// A cut aims this many diameters beside the target's centre.
    pub cut: f64,
    /// The penalty for an own stone on the very edge.
    pub rim: f64,
}

impl Default for Tuning {
    /// The cut is 0.3 units in `classic`.
    fn default() -> Self {
        Self { cut: 0.3 / 0.76, rim: 0.8 }
    }
}

pub(super) struct Greedy {
    /// The best first.
    scored: Vec<(f64, Flick)>,
    best_percent: usize,
}

impl Greedy {
    pub fn new(position: &Position, side: Side, skill: Skill, tuning: Tuning) -> Self {
        let mut scored: Vec<_> = scored(position, side, skill, tuning).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        Self { scored, best_percent: skill.best_percent }
    }

    pub fn choose(&self, dice: &mut Dice) -> Flick {
        let among = (self.scored.len() * self.best_percent).div_ceil(100).max(1);
        self.scored[dice.random_range(0..among)].1
    }
}

/// The flick that Hard would intend with this tuning, and how many flicks it simulated.
pub(super) fn best(position: &Position, side: Side, tuning: Tuning) -> (Flick, usize) {
    let scored = scored(position, side, Skill::HARD, tuning);
    let tried = scored.len();
    (scored.max_by(|a, b| a.0.total_cmp(&b.0)).expect("both sides have stones").1, tried)
}

fn scored(
    position: &Position,
    side: Side,
    skill: Skill,
    tuning: Tuning,
) -> impl ExactSizeIterator<Item = (f64, Flick)> {
    let usual = candidates::usual_powers(position.rules().glide);
    let powers = skill.powers.unwrap_or(&usual);
    let flicks = candidates::list(position, side, skill.pairs, tuning.cut, powers);
    flicks.into_iter().map(move |flick| {
        let end = position.after(flick).expect("candidates are stones in play");
        (score(position, &end, side, skill, tuning.rim), flick)
    })
}

fn score(start: &Position, end: &Position, side: Side, skill: Skill, rim: f64) -> f64 {
    let Falls { taken, lost } = Falls::between(start, end, side);
    let exposed: f64 = end.stones_of(side).map(|(_, at)| start.rules().exposure(at)).sum();
    TAKEN_SCORE * taken as f64 - skill.lost_penalty * lost as f64 - rim * exposed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::Level;
    use crate::physics::RuleSet;

    #[test]
    fn a_stone_taken_is_worth_10_and_a_stone_lost_costs_13() {
        let start = Position::opening(RuleSet::Classic, 5).unwrap();
        let without = |fallen: &[usize]| {
            let mut stones = start.stones().to_vec();
            for &number in fallen {
                stones[number].fallen = true;
            }
            score(
                &start,
                &Position::new(RuleSet::Classic, &stones).unwrap(),
                Side::Black,
                Skill::HARD,
                Tuning::default().rim,
            )
        };
        assert_eq!([without(&[7]), without(&[2]), without(&[2, 7])], [10.0, -13.0, -3.0]);
    }

    #[test]
    fn each_level_simulates_nine_flicks_for_each_pair_it_keeps() {
        let start = Position::opening(RuleSet::Classic, 5).unwrap();
        for (level, pairs) in [(Level::Easy, 5), (Level::Normal, 9), (Level::Hard, 14)] {
            let greedy =
                Greedy::new(&start, Side::Black, level.skill().unwrap(), Tuning::default());
            assert_eq!(greedy.scored.len(), 9 * pairs);
        }
    }
}
