//! The flicks that have a name.

use std::f64::consts::FRAC_PI_2;

use alkkagi_rules::bot::Feat;
use alkkagi_rules::game::{Handicap, Setup};
use alkkagi_rules::physics::{Flick, Position, RuleSet, Side};

use crate::position;

#[test]
fn a_flick_is_named_by_what_fell_and_how() {
    let straight = |rules, places: &[(f64, f64)], angle, power| {
        Feat::of(&position(rules, places).trajectory(Flick::nearest(0, angle, power)).unwrap())
    };
    let from_opening = |aside: f64, power| {
        Setup::default().opening().trajectory(Flick::nearest(2, FRAC_PI_2 + aside, power)).unwrap()
    };
    // These three are among the published values: one falls, one each, and two for one.
    let [single, trade, double] = [(0.0, 0.6), (0.08, 0.8), (0.08, 1.0)]
        .map(|(aside, power)| Feat::of(&from_opening(aside, power)));
    assert_eq!([single, trade, double], [None, Some(Feat::OneForOne), Some(Feat::Double)]);
    assert_eq!(Feat::of(&from_opening(0.095, 1.0)), None);

    let along_the_rim = [(5.3, 0.0), (5.3, 3.0), (0.0, 0.0)];
    assert_eq!(straight(RuleSet::Classic, &along_the_rim, FRAC_PI_2, 0.6), Some(Feat::RimSave));
    // Straight back off the middle post, into a marble behind.
    let bank = [(0.0, -100.0), (0.0, -240.0), (200.0, 200.0)];
    assert_eq!(straight(RuleSet::Extreme, &bank, FRAC_PI_2, 1.0), Some(Feat::Bank));
}

#[test]
fn taking_the_last_stone_is_a_clean_sweep_only_with_none_lost_in_the_game() {
    let handicap = Some(Handicap { side: Side::Black, stones: 3 });
    let cases = [(None, None, true), (None, Some(0), false), (handicap, None, true)];
    for (handicap, lost, is_sweep) in cases {
        let mut stones = Setup::default().with_handicap(handicap).opening().stones().to_vec();
        for stone in [5, 6, 8, 9].into_iter().chain(lost) {
            stones[stone].fallen = true;
            stones[stone].x = 11.09 / 2.0;
        }
        let last = Position::new(RuleSet::Classic, &stones)
            .unwrap()
            .trajectory(Flick::nearest(2, FRAC_PI_2, 0.6));
        assert_eq!(Feat::of(&last.unwrap()), is_sweep.then_some(Feat::CleanSweep));
    }
}
