//! Every value published in docs/rules.md.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use alkkagi_rules::physics::RuleSet::{Classic, Extreme, Marbles};
use alkkagi_rules::physics::{
    EventKind, FixtureKind, Flick, Glide, Position, PositionError, Side, Stone, Vector,
};

use crate::{assert_near, fallen, position};

fn ahead(stone: usize, power: f64) -> Flick {
    Flick::new(stone, FRAC_PI_2, power).unwrap()
}

fn middle_stone(off: f64, power: f64) -> Position {
    let flick = Flick::new(2, FRAC_PI_2 + off, power).unwrap();
    Position::opening(Classic, 5).unwrap().after(flick).unwrap()
}

#[test]
fn straight_at_52_percent_nothing_falls() {
    assert_eq!(fallen(&middle_stone(0.0, 0.52)), [0; 0]);
}

#[test]
fn straight_at_52_and_a_half_takes_the_opposite_stone_and_parks_a_width_short() {
    let end = middle_stone(0.0, 0.525);
    assert_eq!(fallen(&end), [7]);
    assert_near(end.stones()[2].y, 3.65 - 0.76, 0.02);
    assert_eq!(end.stones()[2].x, 0.0);
}

#[test]
fn a_cut_of_0_08_at_80_percent_loses_both() {
    for off in [0.08, -0.08] {
        assert_eq!(fallen(&middle_stone(off, 0.8)), [2, 7]);
    }
}

#[test]
fn a_cut_of_0_08_at_full_power_takes_an_outer_stone_too() {
    assert_eq!(fallen(&middle_stone(0.08, 1.0)), [2, 7, 9]);
    assert_eq!(fallen(&middle_stone(-0.08, 1.0)), [2, 5, 7]);
}

#[test]
fn a_cut_of_0_095_loses_only_the_striker() {
    for (off, power) in [(0.095, 0.8), (0.095, 1.0), (-0.095, 0.8), (-0.095, 1.0)] {
        assert_eq!(fallen(&middle_stone(off, power)), [2]);
    }
}

#[test]
fn an_empty_lane_holds_54_percent_and_not_55() {
    let lane = position(Classic, &[(0.0, -3.65)]);
    let held = lane.after(ahead(0, 0.54)).unwrap().stones()[0];
    assert!(!held.fallen);
    assert_near(held.y, 5.51, 0.005);

    let lost = lane.after(ahead(0, 0.55)).unwrap().stones()[0];
    assert!(lost.fallen);
    assert_near(lost.y, 11.09 / 2.0, 1e-12);
}

#[test]
fn an_unobstructed_stone_would_slide_9_4_units_at_55_percent_and_26_at_full() {
    let rules = Classic.rules();
    assert_near(rules.glide.slide(rules.launch_speed(0.55)).0, 9.4, 0.05);
    assert_near(rules.glide.slide(rules.launch_speed(1.0)).0, 26.0, 0.5);
}

#[test]
fn a_full_hit_passes_on_94_percent_of_the_speed() {
    let shot = position(Classic, &[(0.0, 0.0), (0.0, 2.0)]).trajectory(ahead(0, 0.5)).unwrap();
    let impact = shot.events()[0].seconds;
    let ratio = shot.velocity(1, impact).y / shot.velocity(0, impact - 1e-9).y;
    assert_near(ratio, 0.94, 1e-6);
}

#[test]
fn a_push_at_30_percent_leaves_the_target_overhanging_and_35_takes_it() {
    let start = position(Classic, &[(0.0, 5.545 - 0.54 - 4.0), (0.0, 5.545 - 0.54)]);
    let short = start.after(ahead(0, 0.3)).unwrap();
    assert_eq!(fallen(&short), [0; 0]);
    assert_near(5.545 - short.stones()[1].y, 0.11, 0.01);
    assert_eq!(fallen(&start.after(ahead(0, 0.35)).unwrap()), [1]);
}

#[test]
fn a_marble_at_full_power_slides_495_px_in_113_frames() {
    let shot = position(Marbles, &[(0.0, -250.0)]).trajectory(ahead(0, 1.0)).unwrap();
    assert_near(shot.end().stones()[0].y + 250.0, 495.0, 0.5);
    assert_near(shot.seconds() * 60.0, 113.0, 1e-9);
}

#[test]
fn a_slippery_stepped_glide_slides_1243_px_in_318_frames() {
    let (distance, seconds) = Glide::Stepped { keep: 0.984, stop_below: 0.12 }.slide(20.0);
    assert_near(distance, 1243.0, 0.5);
    assert_near(seconds * 60.0, 318.0, 1e-9);
}

#[test]
fn a_marble_moves_and_then_slows_in_each_frame() {
    let shot = position(Marbles, &[(0.0, 0.0)]).trajectory(ahead(0, 0.5)).unwrap();
    for (frames, y) in [(0.5, 5.0), (1.0, 10.0), (1.5, 14.8), (2.0, 19.6)] {
        assert_near(shot.stones(frames / 60.0).next().unwrap().y, y, 1e-9);
    }
}

#[test]
fn a_marble_passes_on_95_percent_and_comes_off_a_post_with_90() {
    let shot = position(Marbles, &[(0.0, 0.0), (0.0, 50.0)]).trajectory(ahead(0, 1.0)).unwrap();
    assert_near(shot.velocity(1, 0.5 / 60.0).y, 0.95 * 20.0 * 60.0, 1e-6);

    for x in [-115.28, 0.0, 115.28] {
        let shot = position(Extreme, &[(x, -50.0)]).trajectory(ahead(0, 1.0)).unwrap();
        assert!(matches!(shot.events()[0].kind, EventKind::Impact { target: None, .. }));
        assert_near(shot.events()[0].at.y, -25.3, 1e-9);
        assert_near(shot.velocity(0, 0.5 / 60.0).y, -0.9 * 20.0 * 60.0, 1e-6);
    }
}

#[test]
fn a_fallen_stone_touches_nothing() {
    let mut stones = position(Classic, &[(0.0, 0.0), (0.0, 1.0)]).stones().to_vec();
    stones[1].fallen = true;
    let end = Position::new(Classic, &stones).unwrap().after(ahead(0, 0.2)).unwrap();
    assert_eq!(end.stones()[1], stones[1]);
    assert_near(end.stones()[0].y, 3.16 * 3.16 / 4.6, 1e-9);
}

#[test]
fn stones_are_numbered_from_their_owners_left_back_row_first() {
    let opening = Position::opening(Classic, 7).unwrap();
    let black = [-3.3, -1.65, 0.0, 1.65, 3.3].map(|x| (x, -3.65));
    for (number, (x, y)) in black.into_iter().chain([(-0.825, -2.5), (0.825, -2.5)]).enumerate() {
        assert_eq!(opening.stones()[number], Stone::new(Side::Black, Vector::new(x, y)));
        assert_eq!(opening.stones()[number + 7], Stone::new(Side::White, Vector::new(-x, -y)));
    }
    let marbles = Position::opening(Marbles, 5).unwrap();
    assert_eq!(marbles.stones()[1].at(), Vector::new(-87.33, -183.4));
}

#[test]
fn each_rule_set_has_its_stone_counts() {
    for count in 0..12 {
        assert_eq!(Position::opening(Classic, count).is_ok(), (3..=10).contains(&count));
        assert_eq!(Position::opening(Extreme, count).is_ok(), count == 5);
    }
}

#[test]
fn a_position_is_refused_for_its_cause() {
    let black = |x, y| Stone::new(Side::Black, Vector::new(x, y));
    let off = Err(PositionError::OffBoard { stone: 0, limit: 5.545 });
    assert_eq!(Position::new(Classic, &[black(5.546, 0.0)]), off);
    assert_eq!(Position::new(Classic, &[black(0.0, f64::NAN)]), off);
    let overlapping = [black(0.0, 0.0), black(0.759, 0.0)];
    assert_eq!(Position::new(Classic, &overlapping), Err(PositionError::Overlap(0, 1)));
    assert_eq!(
        Position::new(Extreme, &[black(0.0, 47.0)]),
        Err(PositionError::OnFixture(0, FixtureKind::Post))
    );
    assert_eq!(Position::new(Classic, &[]), Err(PositionError::Count(0)));
    assert!(Position::new(Classic, &[black(5.545, 0.1), black(5.545, 0.86)]).is_ok());
}

#[test]
fn a_flick_is_rounded_to_the_nearest_step_and_survives_json() {
    let step = TAU / 65_536.0;
    assert_eq!(Flick::new(0, PI + 0.49 * step, 0.50004), Flick::new(0, PI, 0.5));
    assert_eq!(Flick::new(0, PI + 0.51 * step, 0.50006), Flick::new(0, PI + step, 0.5001));
    assert_eq!(Flick::new(0, TAU - 0.4 * step, 0.5), Flick::new(0, 0.0, 0.5));
    for n in 0..65_536 {
        let flick = Flick::new(0, f64::from(n) * step, f64::from(300 + n % 9_701) / 1e4).unwrap();
        let json = serde_json::to_string(&flick).unwrap();
        assert_eq!(serde_json::from_str::<Flick>(&json).unwrap(), flick);
    }
}
