//! What holds for every flick from every legal position.

use std::f64::consts::{FRAC_PI_2, TAU};

use alkkagi_rules::physics::RuleSet::{self, Classic, Extreme, Marbles};
use alkkagi_rules::physics::{EventKind, Flick, Position, Side, Stone, Trajectory, Vector};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{assert_near, fallen, position};

/// Each stone is dropped anywhere or set touching the last, since clusters are the hard case.
fn shots() -> impl Strategy<Value = Trajectory> {
    let angle = || prop_oneof![0.0..TAU, (0..12).prop_map(|n| f64::from(n) * TAU / 12.0)];
    let place = (prop::bool::weighted(0.7), angle(), -0.5..0.5, -0.5..0.5);
    let rules = prop::sample::select(vec![Classic, Marbles, Extreme]);
    (rules, prop::collection::vec(place, 1..20), 0..20_usize, angle(), 0.03..1.2).prop_map(
        |(rules, places, stone, angle, power): (RuleSet, _, _, _, _)| {
            let (width, diameter) = (rules.rules().width, rules.rules().diameter);
            let mut stones = vec![Stone::new(Side::Black, Vector::new(0.0, -width / 4.0))];
            for (touching, angle, x, y) in places {
                let beside = stones.last().unwrap().at() + Vector::from_angle(angle) * diameter;
                let at = if touching { beside } else { Vector::new(x, y) * width };
                stones.push(Stone::new(Side::White, at));
                if Position::new(rules, &stones).is_err() {
                    stones.pop();
                }
            }
            let flick = Flick::nearest(stone % stones.len(), angle, power);
            Position::new(rules, &stones).unwrap().trajectory(flick).unwrap()
        },
    )
}

/// Close enough together that the fastest stone moves a third of its width between two.
fn moments(shot: &Trajectory) -> impl Iterator<Item = f64> {
    (0..=(shot.seconds() * 90.0) as u32 + 1).map(|step| f64::from(step) / 90.0)
}

fn assert_no_overlap(shot: &Trajectory) {
    for seconds in moments(shot).chain(shot.events().iter().map(|event| event.seconds)) {
        let stones: Vec<_> = shot.stones(seconds).collect();
        Position::new(shot.start().rule_set(), &stones).unwrap();
    }
}

/// With no overlap at any moment and no jump between moments, nothing has passed through.
fn assert_no_jump(shot: &Trajectory) {
    let step = top_speed(shot) / 90.0;
    for seconds in moments(shot) {
        for (before, after) in shot.stones(seconds).zip(shot.stones(seconds + 1.0 / 90.0)) {
            assert!(before.at().distance(after.at()) <= step * (1.0 + 1e-9));
        }
    }
}

fn top_speed(shot: &Trajectory) -> f64 {
    let a_second = if shot.start().rule_set() == Classic { 1.0 } else { 60.0 };
    shot.start().rules().launch_speed(shot.flick().power()) * a_second
}

fn assert_energy_never_rises(shot: &Trajectory) {
    let around_events = shot.events().iter().flat_map(|e| [e.seconds - 1e-9, e.seconds + 1e-9]);
    let mut times: Vec<_> = moments(shot).chain(around_events).filter(|t| *t >= 0.0).collect();
    times.sort_by(f64::total_cmp);
    let mut before = top_speed(shot) * top_speed(shot);
    for seconds in times {
        let speeds = (0..shot.start().stones().len()).map(|stone| shot.velocity(stone, seconds));
        let energy: f64 = speeds.map(|velocity| velocity.dot(velocity)).sum();
        assert!(energy <= before * (1.0 + 1e-12), "{before} rose to {energy} at {seconds} s");
        before = energy;
    }
}

/// No stone outlasts a free full-power slide, and none is stopped by the bound on impacts.
fn assert_ends(shot: &Trajectory) {
    assert!(shot.seconds() <= 11.0 / 2.3 + 1e-9);
    assert!(shot.events().len() < 1000, "{} events", shot.events().len());
}

fn assert_sound(shot: &Trajectory) {
    assert_no_overlap(shot);
    assert_no_jump(shot);
    assert_energy_never_rises(shot);
    assert_ends(shot);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn stones_never_overlap(shot in shots()) {
        assert_no_overlap(&shot);
    }

    #[test]
    fn stones_never_tunnel(shot in shots()) {
        assert_no_jump(&shot);
    }

    #[test]
    fn energy_never_rises(shot in shots()) {
        assert_energy_never_rises(&shot);
    }

    #[test]
    fn every_shot_ends(shot in shots()) {
        assert_ends(&shot);
    }

    #[test]
    fn the_end_is_the_same_without_the_trajectory_and_through_json(shot in shots()) {
        assert_eq!(&shot.start().after(shot.flick()).unwrap(), shot.end());
        let json = serde_json::to_string(shot.end()).unwrap();
        assert_eq!(&serde_json::from_str::<Position>(&json).unwrap(), shot.end());
    }

    #[test]
    fn a_stone_falls_on_the_edge_and_nowhere_else(shot in shots()) {
        for number in fallen(shot.end()) {
            assert_near(shot.end().rules().rim_distance(shot.end().stones()[number].at()), 0.0, 1e-9);
        }
    }
}

#[test]
fn full_power_into_a_line_of_touching_stones_keeps_their_order() {
    for (rules, longest) in [(Classic, 14), (Marbles, 11)] {
        let (width, diameter) = (rules.rules().width, rules.rules().diameter);
        for count in 2..=longest {
            let line: Vec<_> =
                (0..count).map(|n| (f64::from(n) * diameter - width * 0.48, 0.0)).collect();
            let shot = position(rules, &line).trajectory(Flick::nearest(0, 0.0, 1.0)).unwrap();
            assert_sound(&shot);
            assert!(shot.end().stones().is_sorted_by(|a, b| a.x <= b.x));
            assert!(shot.end().stones().last().unwrap().x > line.last().unwrap().0);
        }
    }
}

#[test]
fn a_full_power_break_of_twenty_packed_stones_ends_by_itself() {
    let pack: Vec<_> = (0..20)
        .map(|n| {
            (f64::from(n % 5) + f64::from(n / 5 % 2) / 2.0, f64::from(n / 5) * 0.75_f64.sqrt())
        })
        .map(|(x, y)| (x * 0.76 - 2.0, y * 0.76 - 1.0))
        .collect();
    for stone in 0..20 {
        let flick = Flick::nearest(stone, stone as f64 * TAU / 12.0, 1.0);
        assert_sound(&position(Classic, &pack).trajectory(flick).unwrap());
    }
}

#[test]
fn a_marble_struck_as_a_frame_ends_moves_in_the_next_and_is_no_wall() {
    let chain = [
        (-54.006933333333336, -87.41193333333334),
        (-17.481003040676732, -111.94461651846004),
        (19.01196577790183, -136.52630390586413),
        (55.53793259648876, -161.05901162367405),
        (44.14989461197784, -203.5597479803931),
        (1.1558208607744298, -72.08650824837062),
        (77.55993259648876, -122.91578873939224),
        (186.7053682944897, 188.9847682944897),
    ];
    let flick = Flick::from_steps(7, [43_691, 9_421]).unwrap();
    assert_sound(&position(Marbles, &chain).trajectory(flick).unwrap());
}

#[test]
fn of_two_stones_struck_at_one_instant_the_lower_number_is_struck_first() {
    for x in [0.38, -0.38] {
        let start = position(Classic, &[(0.0, -2.0), (x, 0.0), (-x, 0.0)]);
        let shot = start.trajectory(Flick::nearest(0, FRAC_PI_2, 0.5)).unwrap();
        assert_sound(&shot);
        let [first, second, ..] = shot.events() else { panic!("both stones are struck") };
        assert!(matches!(second.kind, EventKind::Impact { .. }));
        assert_near(first.seconds, second.seconds, 1e-12);
        assert_near(first.at.x, x / 2.0, 1e-12);
    }
}

/// The marbles' law as the rules state it, in steps a thousandth of a frame long.
fn marbles_step_by_step(start: &Position, flick: Flick) -> Vec<Vector> {
    let mut places: Vec<_> = start.stones().iter().map(Stone::at).collect();
    let mut speeds = vec![Vector::ZERO; places.len()];
    speeds[flick.stone()] = Vector::from_angle(flick.angle()) * (20.0 * flick.power());
    while speeds.iter().any(|speed| *speed != Vector::ZERO) {
        for _ in 0..1000 {
            for (at, speed) in places.iter_mut().zip(&speeds) {
                *at = *at + *speed / 1000.0;
            }
            for (a, b) in [(0, 1), (0, 2), (1, 2)] {
                let normal = (places[b] - places[a]).unit();
                let closing = normal.dot(speeds[a] - speeds[b]);
                if places[a].distance(places[b]) < 44.0 && closing > 0.0 {
                    speeds[a] = speeds[a] - normal * (closing * 0.95);
                    speeds[b] = speeds[b] + normal * (closing * 0.95);
                }
            }
        }
        for speed in &mut speeds {
            *speed = if speed.length() * 0.96 < 0.2 { Vector::ZERO } else { *speed * 0.96 };
        }
    }
    places
}

#[test]
fn marbles_end_where_stepping_frame_by_frame_puts_them() {
    let start = position(Marbles, &[(0.0, -150.0), (10.0, -60.0), (-20.0, 0.0)]);
    for off in [-0.3, -0.1, 0.0, 0.1, 0.25] {
        let flick = Flick::nearest(0, FRAC_PI_2 + off, 0.6);
        let end = start.after(flick).unwrap();
        for (stone, stepped) in end.stones().iter().zip(marbles_step_by_step(&start, flick)) {
            assert_near(stone.at().distance(stepped), 0.0, 0.5);
        }
    }
}
