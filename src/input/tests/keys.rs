//! Keyboard and gamepad.

use std::f64::consts::{FRAC_PI_2, PI};

use alkkagi_rules::game::Setup;
use alkkagi_rules::physics::{Flick, Position, RuleSet, Side, Vector};

use crate::input::Key::{self, Confirm, Down, Left, Next, Previous, Right, Up};
use crate::input::{Aiming, BoardView, Device, Hand, KeyPress, Phase, Touch};

/// Stones 0 and 6 have fallen. Black's middle stone is at (0, 365).
fn flick(side: Side, play: impl FnOnce(&mut Aiming, &Hand)) -> Option<Flick> {
    let mut stones = Setup::default().opening().stones().to_vec();
    stones[0].fallen = true;
    stones[6].fallen = true;
    let position = Position::new(RuleSet::Classic, &stones).unwrap();
    let view = BoardView { centre: Vector::ZERO, scale: 100.0, near: side };
    let hand = Hand { position: &position, side, view };
    let mut aiming = Aiming::new(Device::Pointer);
    play(&mut aiming, &hand);
    aiming.key(Confirm.into(), &hand)
}

fn after_keys(side: Side, keys: &[Key]) -> Flick {
    let press = |aiming: &mut Aiming, hand: &Hand| {
        for &key in keys {
            assert_eq!(aiming.key(key.into(), hand), None);
        }
    };
    flick(side, press).unwrap()
}

#[test]
fn a_turn_opens_on_the_lowest_stone_straight_ahead_at_55_percent() {
    assert_eq!(after_keys(Side::Black, &[]), Flick::nearest(1, FRAC_PI_2, 0.55));
    assert_eq!(after_keys(Side::White, &[]), Flick::nearest(5, -FRAC_PI_2, 0.55));
}

#[test]
fn previous_and_next_go_round_the_stones_in_play() {
    assert_eq!(after_keys(Side::Black, &[Previous]).stone(), 4);
    assert_eq!(after_keys(Side::White, &[Next]).stone(), 7);
    assert_eq!(after_keys(Side::White, &[Next; 4]).stone(), 5);
}

#[test]
fn arrows_turn_by_0_02_or_0_004_with_shift_and_change_power_by_2_points() {
    let coarse = after_keys(Side::Black, &[Left, Left, Left, Right, Up, Up, Down]);
    assert_eq!(coarse, Flick::nearest(1, FRAC_PI_2 + 0.04, 0.57));
    let fine = KeyPress { shift: true, ..Right.into() };
    let fine = flick(Side::Black, |aiming, hand| _ = aiming.key(fine, hand));
    assert_eq!(fine, Some(Flick::nearest(1, FRAC_PI_2 - 0.004, 0.55)));
}

#[test]
fn power_stops_at_3_and_100_percent() {
    assert_eq!(after_keys(Side::Black, &[[Up; 40].as_slice(), &[Down]].concat()).power(), 0.98);
    assert_eq!(after_keys(Side::Black, &[[Down; 40].as_slice(), &[Up]].concat()).power(), 0.05);
}

#[test]
fn a_held_key_does_not_fire() {
    let held = KeyPress { repeat: true, ..Confirm.into() };
    flick(Side::Black, |aiming, hand| assert_eq!(aiming.key(held, hand), None));
}

#[test]
fn the_stick_gives_direction_on_the_screen_and_its_tilt_gives_power() {
    let tilted = |side, x, y| flick(side, |aiming, _| aiming.stick(Vector::new(x, y))).unwrap();
    assert_eq!(tilted(Side::Black, 1.0, 0.0), Flick::nearest(1, 0.0, 1.0));
    assert_eq!(tilted(Side::White, 1.0, 0.0), Flick::nearest(5, PI, 1.0));
    assert_eq!(tilted(Side::Black, 0.0, -0.565), Flick::nearest(1, FRAC_PI_2, 0.515));
    assert_eq!(tilted(Side::Black, 0.1, 0.0), Flick::nearest(1, FRAC_PI_2, 0.55));
}

#[test]
fn keys_take_the_tapped_stone_but_cannot_disturb_a_pull() {
    let touch = |phase, y| Touch { id: 1, phase, at: Vector::new(0.0, y) };
    let then = |phase, y| {
        flick(Side::Black, |aiming, hand| {
            aiming.touch(touch(Phase::Down, 365.0), 0.0, hand);
            aiming.touch(touch(phase, y), 0.0, hand);
        })
    };
    assert_eq!(then(Phase::Up, 365.0), Some(Flick::nearest(2, FRAC_PI_2, 0.55)));
    assert_eq!(then(Phase::Move, 500.0), None);
}
