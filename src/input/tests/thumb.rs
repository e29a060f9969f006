//! A thumb as it really moves: it rests, and it rolls as it lifts.

use std::f64::consts::FRAC_PI_2;

use alkkagi_rules::physics::{Flick, Position, RuleSet, Side, Vector};
use alkkagi_test_support::assert_near;

use crate::input::Phase::{Down, Move, Up};
use crate::input::{Aiming, BoardView, Device, Hand, Touch};

/// Presses Black's middle stone on a board 328 dp wide, and lifts at the last place. Each place is
/// milliseconds after the press, and dp to the right and down from it.
fn flick(rules: RuleSet, pushes: bool, places: &[(u32, f64, f64)]) -> Option<Flick> {
    let position = Position::opening(rules, 5).unwrap();
    let view =
        BoardView { centre: Vector::ZERO, scale: 328.0 / rules.rules().width, near: Side::Black };
    let hand = Hand { position: &position, side: Side::Black, view };
    let from = view.to_screen(position.stones()[2].at());
    let mut aiming = Aiming::new(Device::Pointer);
    aiming.set_pushing(pushes);
    aiming.touch(Touch { id: 1, phase: Down, at: from }, 100.0, &hand);
    places.iter().enumerate().find_map(|(index, &(millis, x, y))| {
        let phase = if index + 1 == places.len() { Up } else { Move };
        let touch = Touch { id: 1, phase, at: from + Vector::new(x, y) };
        aiming.touch(touch, 100.0 + f64::from(millis) / 1000.0, &hand)
    })
}

/// In radians to the left of straight ahead.
fn aim(places: &[(u32, f64, f64)]) -> Option<f64> {
    flick(RuleSet::Classic, false, places).map(|flick| flick.angle() - FRAC_PI_2)
}

#[test]
fn a_roll_of_6_dp_in_the_last_60_ms_is_left_out() {
    let pull = [(50, 0.0, 30.0), (120, 0.0, 70.0)];
    let trembling = [(400, 0.7, 70.5), (440, -0.5, 69.6), (470, 0.0, 70.0)];
    let roll = [(545, 2.0, 70.0), (570, 4.5, 69.0), (600, 6.0, 70.0)];
    assert_eq!(aim(&[pull.as_slice(), &roll].concat()), Some(0.0));
    assert_eq!(aim(&[pull.as_slice(), &trembling, &roll].concat()), Some(0.0));
}

#[test]
fn a_move_that_was_then_held_is_the_aim() {
    assert_near(
        aim(&[(100, 0.0, 70.0), (500, 6.0, 70.0), (700, 6.0, 70.0)]).unwrap(),
        0.0855,
        0.001,
    );
}

#[test]
fn a_quick_pull_that_never_rests_fires_where_it_ends() {
    let steady: Vec<_> = (1..=14).map(|step| (16 * step, 0.0, 5.0 * f64::from(step))).collect();
    for pull in [steady, vec![(20, 0.0, 40.0)]] {
        let lift = (pull.last().unwrap().0 + 16, 6.0, 70.0);
        assert_near(aim(&[pull.as_slice(), &[lift]].concat()).unwrap(), 0.0855, 0.001);
    }
}

#[test]
fn neither_lifting_in_the_ring_nor_rolling_out_of_it_fires() {
    assert_eq!(aim(&[(100, 0.0, 70.0), (500, 0.0, 30.0), (530, 0.0, 5.0)]), None);
    assert_eq!(aim(&[(100, 0.0, 70.0), (300, 0.0, 8.0), (600, 0.0, 13.0)]), None);
}

#[test]
fn a_marbles_full_power_takes_80_dp_on_a_phone() {
    let power = |down| flick(RuleSet::Marbles, false, &[(10, 0.0, down)]).unwrap().power();
    assert_eq!([power(45.0), power(80.0)], [0.515, 1.0]);
}

#[test]
fn a_push_towards_the_target_is_the_same_flick_as_a_pull_away() {
    assert_eq!(
        flick(RuleSet::Classic, true, &[(10, 9.0, -60.0)]),
        flick(RuleSet::Classic, false, &[(10, -9.0, 60.0)])
    );
}
