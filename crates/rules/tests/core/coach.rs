//! Hints, remarks and the chart of a stone's flicks.

use std::f64::consts::{FRAC_PI_2, TAU};

use alkkagi_rules::bot::coach::{self, Cause, Finding};
use alkkagi_rules::bot::{self, Falls, Goal, Level, Wobble};
use alkkagi_rules::game::{Game, Seat, Seating, Setup};
use alkkagi_rules::physics::{
    FixtureKind, Flick, Kit, Position, RuleSet, Side, Stone, Trajectory, Vector,
};
use rand::RngExt;
use strum::VariantArray;

fn board(black: &[(f64, f64)], white: &[(f64, f64)]) -> Position {
    let stones = [(Side::Black, black), (Side::White, white)].into_iter();
    let stones = stones.flat_map(|(side, places)| {
        places.iter().map(move |&(x, y)| Stone::new(side, Vector::new(x, y)))
    });
    Position::new(RuleSet::Classic, &stones.collect::<Vec<_>>()).unwrap()
}

#[test]
fn a_finding_names_what_the_physics_shows() {
    let opening = Setup::default().opening();
    let lone = |y| board(&[(0.0, y - 4.0)], &[(0.0, y), (-4.0, -4.0)]);
    for (position, stone, aside, power, finding) in [
        (&opening, 2, 0.0, 0.6, Finding::Took(1)),
        (&opening, 2, 0.11, 0.54, Finding::Missed),
        (&opening, 2, 0.11, 0.8, Finding::FellOffFarEdge),
        (&opening, 2, 2.0 * FRAC_PI_2, 0.8, Finding::FellOffNearEdge),
        (&opening, 2, 0.08, 0.8, Finding::Traded(Falls { taken: 1, lost: 1 })),
        (&opening, 2, 0.0, 0.52, Finding::LeftOnRim),
        (&opening, 2, FRAC_PI_2, 0.2, Finding::StruckOwn),
        (&lone(0.0), 0, 0.0, 0.35, Finding::StayedOn),
        (&lone(5.005), 0, 0.08, 1.0, Finding::Traded(Falls { taken: 1, lost: 1 })),
        (&lone(5.005), 0, 0.0, 0.35, Finding::Took(1)),
        // The same flick, with a rival now right behind where the striker parks.
        (&board(&[(0.0, 1.3)], &[(0.0, 5.3), (1.2, 2.0)]), 0, 0.0, 0.35, Finding::Exposed),
    ] {
        let shot = position.trajectory(Flick::nearest(stone, FRAC_PI_2 + aside, power)).unwrap();
        assert_eq!(coach::finding(&shot), finding, "{aside} rad off at {power}");
    }
}

#[test]
fn a_hint_takes_a_stone_and_loses_none_however_a_finger_errs() {
    let position = board(&[(-1.0, -1.5), (3.0, -4.0)], &[(0.5, 2.5), (-4.0, 3.65)]);
    for played in Wobble::FINGER.spread(coach::hint(&position, Side::Black, Goal::Win).unwrap(), 40)
    {
        let falls = Falls::between(&position, &position.after(played).unwrap(), Side::Black);
        assert!(falls.taken > 0 && falls.lost == 0, "{played:?}");
    }
}

#[test]
fn there_is_a_better_flick_than_a_miss_and_none_than_a_win() {
    let position = board(&[(0.0, 0.0)], &[(0.0, 3.0)]);
    let better = |angle| {
        coach::advice(&position.trajectory(Flick::nearest(0, angle, 0.6)).unwrap(), Goal::Win)
    };
    assert_eq!(position.after(better(0.0).unwrap().fix).unwrap().count(Side::White), 0);
    assert!(better(FRAC_PI_2).is_none());
}

#[test]
fn the_chart_has_every_flick_once_with_what_falls() {
    let chart = bot::chart(&Setup::default().opening(), 2);
    let at = |angle: f64, power: f64| {
        let found: Vec<_> = chart
            .iter()
            .filter(|patch| patch.angles.contains(&angle) && patch.powers.contains(&power))
            .collect();
        assert_eq!(found.len(), 1);
        (found[0].falls.taken, found[0].falls.lost)
    };
    let results = [(0.001, 0.45), (0.001, 0.65), (0.08, 0.85), (0.115, 0.85)]
        .map(|(aside, power)| at(FRAC_PI_2 + aside, power));
    assert_eq!(results, [(0, 0), (1, 0), (1, 1), (0, 1)]);
    let area: f64 = chart
        .iter()
        .map(|patch| {
            (patch.angles.end - patch.angles.start) * (patch.powers.end - patch.powers.start)
        })
        .sum();
    assert!((area - TAU).abs() < 1e-9);
}

/// The last of these flicks from the opening. Each is a stone, and its angle and power in steps.
fn last_of(kit: Kit, flicks: &[(usize, [u16; 2])]) -> Trajectory {
    let mut game = Game::new(Setup::new(kit, Seating::Singles, 5), Seat::FIRST);
    for &(stone, steps) in flicks {
        game.flick(Flick::from_steps(stone, steps).unwrap()).unwrap();
    }
    game.last_turn().unwrap().trajectory().unwrap()
}

#[test]
fn findings_and_causes_are_true_for_borderline_flicks() {
    let cause = |shot: &Trajectory| coach::advice(shot, Goal::Win).map(|advice| advice.cause);
    let game = [
        (2, [17106, 10000]),
        (5, [48767, 10000]),
        (0, [10169, 2500]),
        (5, [27416, 8245]),
        (1, [15322, 5000]),
    ];
    assert_eq!(coach::finding(&last_of(Kit::Classic, &game[..1])), Finding::Took(2));
    let short = last_of(Kit::Classic, &game[..3]);
    assert_eq!(
        (coach::finding(&short), cause(&short)),
        (Finding::StoppedShort, Some(Cause::TooSoft))
    );
    assert!(matches!(
        cause(&last_of(Kit::Classic, &game[..5])),
        Some(Cause::TooSoft | Cause::TooHard)
    ));

    let at_full_power = last_of(Kit::Extreme, &[(4, [23114, 10000])]);
    assert_ne!(cause(&at_full_power), Some(Cause::TooSoft));
    assert_ne!(coach::finding(&at_full_power), Finding::StoppedShort);
    assert_eq!(
        coach::finding(&last_of(Kit::Extreme, &[(2, [16730, 8900])])),
        Finding::OffFixture { kind: FixtureKind::Post, fell: true }
    );
    assert_eq!(coach::finding(&last_of(Kit::Classic, &[(4, [16105, 5100])])), Finding::StayedOn);
    let two_for_one = Finding::Traded(Falls { taken: 2, lost: 1 });
    assert_eq!(coach::finding(&last_of(Kit::Classic, &[(2, [17221, 10000])])), two_for_one);
}

/// Shots from games played with a shaky hand: `usual` of them, or as many as the variable `FLICKS`
/// says.
fn unsteady_flicks(kits: &[Kit], usual: usize) -> Vec<Trajectory> {
    let count = std::env::var("FLICKS").map_or(usual, |count| count.parse().unwrap());
    let (mut dice, mut shots) = (bot::dice(1), Vec::new());
    for kit in kits.iter().cycle() {
        let mut game = Game::new(Setup::new(*kit, Seating::Singles, 5), Seat::FIRST);
        while game.outcome().is_none() {
            let choice =
                bot::choose(game.position(), game.to_move().side(), Level::Normal, &mut dice);
            let errors = [(); 2].map(|()| dice.random_range(-1.0..1.0));
            let flick = Wobble { angle: 0.09, power: 0.4 }.stray(
                choice.unwrap().intended,
                errors[0],
                errors[1],
            );
            shots.push(game.position().trajectory(flick).unwrap());
            game.flick(flick).unwrap();
            if shots.len() == count {
                return shots;
            }
        }
    }
    unreachable!()
}

/// Goes by where the stones end up, and not by the events that the coach reads.
fn is_true(finding: Finding, shot: &Trajectory) -> bool {
    let (start, end, flick, rules) = (shot.start(), shot.end(), shot.flick(), shot.start().rules());
    let falls = Falls::between(start, end, shot.side());
    let [from, to] = [start, end].map(|position| position.stones()[flick.stone()].at());
    let moved = |side| {
        let stones = start.stones_of(side).filter(|(stone, _)| *stone != flick.stone());
        stones
            .filter(|(stone, at)| end.stones()[*stone].at() != *at)
            .map(|(stone, _)| (stone, end.stones()[stone].at()))
            .collect::<Vec<_>>()
    };
    let (own, theirs) = (moved(shot.side()), moved(shot.side().other()));
    let is_alone = own.is_empty() && theirs.is_empty();
    let went_straight =
        flick.heading().cross(to - from).abs() < 1e-6 && flick.heading().dot(to - from) >= 0.0;
    let in_line = |(stone, at): (usize, Vector)| {
        flick.heading().cross(at - from).abs() < start.reach(flick.stone(), stone)
            && flick.heading().dot(at - to) > 0.0
    };
    let counts = (falls.taken, falls.lost);
    let fell_untouched = is_alone && went_straight && counts == (0, 1);
    match finding {
        Finding::Took(taken) => counts == (taken, 0),
        Finding::Exposed => counts == (1, 0),
        Finding::Traded(told) => told == falls && falls.taken > 0 && falls.lost > 0,
        Finding::StoppedShort => {
            is_alone && counts == (0, 0) && start.stones_of(shot.side().other()).any(in_line)
        }
        Finding::Missed => is_alone && counts == (0, 0),
        Finding::FellOffFarEdge => {
            fell_untouched
                && (to.dot(Vector::from_angle(shot.side().straight_ahead())) - rules.width / 2.0)
                    .abs()
                    < 1e-6
        }
        Finding::FellOffNearEdge => fell_untouched && from.distance(to) <= rules.width / 2.0,
        Finding::FellOff => fell_untouched,
        Finding::OffFixture { kind, fell } => {
            start.kit().fixtures().iter().any(|fixture| fixture.kind == kind)
                && is_alone
                && !went_straight
                && counts == (0, fell.into())
        }
        Finding::StruckOwn => !own.is_empty() && falls.taken == 0,
        Finding::LostOwn => !theirs.is_empty() && falls.taken == 0 && falls.lost > 0,
        Finding::LeftOnRim => {
            counts == (0, 0)
                && theirs
                    .iter()
                    .any(|(stone, at)| rules.rim_distance(*at) < end.diameter(*stone) / 2.0)
        }
        Finding::StayedOn => counts == (0, 0) && !theirs.is_empty(),
    }
}

#[test]
fn no_finding_is_false() {
    for shot in unsteady_flicks(Kit::VARIANTS, 3_000) {
        let finding = coach::finding(&shot);
        assert!(is_true(finding, &shot), "{finding:?} of {:?} in {:?}", shot.flick(), shot.start());
    }
}

#[test]
fn a_fix_changes_only_what_its_cause_names_and_gains_more_with_an_unsteady_hand() {
    let (mut fruitless, mut advised) = (0, 0);
    for shot in unsteady_flicks(&Kit::VARIANTS[..4], 80)
        .into_iter()
        .chain(unsteady_flicks(&Kit::VARIANTS[4..], 24))
    {
        let (start, played) = (shot.start(), shot.flick());
        let gain = |flick| Falls::between(start, &start.after(flick).unwrap(), shot.side()).gain();
        let advice = coach::advice(&shot, Goal::Win);
        // The later boards are made to block the way, so more of their positions have no fix.
        let counts = gain(played) <= 0 && Kit::VARIANTS[..4].contains(&start.kit());
        fruitless += usize::from(counts);
        advised += usize::from(counts && advice.is_some());
        let Some((cause, fix)) = advice.map(|advice| (advice.cause, advice.fix)) else { continue };
        let same = (fix.stone() == played.stone(), fix.angle() == played.angle());
        match cause {
            Cause::TooSoft => assert!(same == (true, true) && fix.power() > played.power()),
            Cause::TooHard => assert!(same == (true, true) && fix.power() < played.power()),
            Cause::Aim => assert!(same.0 && fix.power() == played.power()),
            _ => {}
        }
        let tries = Wobble { angle: 0.005, power: 0.02 }.spread(fix, 20);
        assert!(gain(fix) > gain(played));
        assert!(
            tries.filter(|flick| gain(*flick) > gain(played)).count() >= 16,
            "{fix:?} in {start:?}"
        );
    }
    println!("{advised} of the {fruitless} flicks that gained nothing got a fix");
    assert!(fruitless > 20 && advised * 10 >= fruitless * 9);
}

#[test]
fn the_hint_is_never_a_mistake() {
    for shot in unsteady_flicks(Kit::VARIANTS, 12) {
        let hint = coach::hint(shot.start(), shot.side(), Goal::Win).unwrap();
        for played in Wobble::FINGER.spread(hint, 3) {
            assert_eq!(coach::advice(&shot.start().trajectory(played).unwrap(), Goal::Win), None);
        }
    }
}

/// A flick is near a border if a finger's error could change what falls.
#[test]
fn near_its_borders_the_chart_agrees_with_98_of_100_real_flicks() {
    let (mut dice, mut tried, mut agreed) = (bot::dice(2), 0, 0);
    for shot in unsteady_flicks(&Kit::VARIANTS[..4], 60).iter().step_by(10) {
        let (start, stone) = (shot.start(), shot.flick().stone());
        let chart = bot::chart(start, stone);
        let falls = |flick| Falls::between(start, &start.after(flick).unwrap(), shot.side());
        for _ in 0..5_000 {
            let flick =
                Flick::nearest(stone, dice.random_range(0.0..TAU), dice.random_range(0.03..1.0));
            let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
            if corners
                .iter()
                .any(|&(x, y)| falls(Wobble::FINGER.stray(flick, x, y)) != falls(flick))
            {
                let has_it = |patch: &&bot::Patch| {
                    patch.angles.contains(&flick.angle())
                        && patch.powers.contains(&flick.power().min(0.999))
                };
                tried += 1;
                agreed += usize::from(chart.iter().find(has_it).unwrap().falls == falls(flick));
            }
        }
    }
    println!("{agreed} of {tried} flicks near a border agree");
    assert!(tried > 1_000 && agreed * 100 >= tried * 98);
}

#[test]
fn in_a_match_a_hint_gives_away_fewer_stones_than_in_a_single_game() {
    // With one or two stones left to take, a single game is won whatever they cost.
    let lost = |goal| -> usize {
        let lost_in = |seed| {
            let dice = &mut bot::dice(seed);
            let mut place = |column: f64| (column, dice.random_range(-4.5..4.5));
            let black = [-4.0, -1.0, 2.0, 4.5].map(&mut place);
            let start = board(&black, &[-2.5, 0.5].map(place)[..1 + seed as usize % 2]);
            let hint = coach::hint(&start, Side::Black, goal).unwrap();
            let ends = Wobble::FINGER.spread(hint, 9).map(|flick| start.after(flick).unwrap());
            ends.map(|end| 4 - end.count(Side::Black)).sum::<usize>()
        };
        (0..40).map(lost_in).sum()
    };
    let [in_match, in_game] = [Goal::Margin, Goal::Win].map(lost);
    assert!(2 * in_match < in_game, "{in_match} and {in_game}");
}
