//! The computer's choices and its hand.

use std::collections::HashSet;
use std::f64::consts::{PI, TAU};

use alkkagi_rules::bot::Level::{Easy, Hard, Normal};
use alkkagi_rules::bot::{self, Choice, Level, Thought, Tuning};
use alkkagi_rules::game::{Seating, Series, Setup};
use alkkagi_rules::jobs::{Answer, Job, Task};
use alkkagi_rules::physics::{BySide, Flick, Kit, Position, RuleSet, Side, Stone, Vector};
use strum::VariantArray;

use crate::{fallen, position};

fn choices(level: Level) -> Vec<Choice> {
    let opening = Setup::default().opening();
    let mut dice = bot::dice(1);
    (0..300).map(|_| bot::choose(&opening, Side::White, level, &mut dice).unwrap()).collect()
}

#[test]
fn the_hand_errs_up_to_each_levels_bounds_and_no_further() {
    for (level, angle, power) in [(Easy, 0.07, 0.16), (Normal, 0.028, 0.07), (Hard, 0.009, 0.025)] {
        let choices = choices(level);
        let worst =
            |error: fn(&Choice) -> f64| choices.iter().map(|c| error(c).abs()).fold(0.0, f64::max);
        let turned = worst(|c| (c.played.angle() - c.intended.angle() + PI).rem_euclid(TAU) - PI);
        let scaled = worst(|c| c.played.power() / c.intended.power() - 1.0);
        assert!((angle * 0.9..angle + 1e-4).contains(&turned), "{level}: {turned}");
        assert!((power * 0.9..power + 2e-4).contains(&scaled), "{level}: {scaled}");
    }
}

#[test]
fn easy_picks_among_45_percent_of_45_normal_15_percent_of_81_and_hard_the_best() {
    for (level, count) in [(Easy, 21), (Normal, 13), (Hard, 1)] {
        let picks: HashSet<_> =
            choices(level).iter().map(|c| format!("{:?}", c.intended)).collect();
        assert_eq!(picks.len(), count, "{level}");
    }
}

#[test]
fn hard_takes_a_stone_by_the_rim_and_keeps_its_own() {
    for &rules in RuleSet::VARIANTS {
        let width = rules.rules().width;
        let start = position(rules, &[(0.0, width * 0.2), (width * 0.1, width * 0.45)]);
        let choice = bot::choose(&start, Side::Black, Hard, &mut bot::dice(1)).unwrap();
        assert_eq!(fallen(&start.after(choice.intended).unwrap()), [1], "{rules}");
    }
}

#[test]
fn normal_and_hard_beat_easy_in_every_rule_set() {
    for &rules in RuleSet::VARIANTS {
        for levels in [BySide { black: Normal, white: Easy }, BySide { black: Hard, white: Easy }] {
            let mut series = Series::new(Setup::new(rules.into(), Seating::Singles, 5));
            let mut dice = bot::dice(1);
            while series.number() < 30 {
                let (game, side) = (&series.game, series.game.to_move().side());
                let choice = bot::choose(game.position(), side, levels[side], &mut dice).unwrap();
                series.game.flick(choice.played).unwrap();
                series.play_again();
            }
            assert!(series.score().black > series.score().white, "{rules}: {levels:?}");
        }
    }
}

#[test]
fn master_chooses_the_same_on_any_number_of_cores() {
    for (kit, seed) in [(Kit::Classic, 3), (Kit::Posts, 4)] {
        let setup = Setup::usual(kit).with_scatter(true).with_seed(seed);
        let job = Job::Turn(Level::Master.into(), setup, setup.opening(), Side::Black, 1);
        let on = |cores: usize| {
            let (mut task, mut shares, mut rounds) = (Task::new(job.clone()), Vec::new(), 0);
            loop {
                if let Some(Answer::Flick(flick)) = task.advance(&shares) {
                    return (flick, rounds);
                }
                // As between a browser's workers.
                let sent = (0..cores).map(|core| serde_json::to_string(&task.share(core, cores)));
                shares = sent.map(|it| serde_json::from_str(&it.unwrap()).unwrap()).collect();
                rounds += 1;
            }
        };
        let alone = bot::choose(&setup.opening(), Side::Black, Level::Master, &mut bot::dice(1));
        assert_eq!([1, 2, 7].map(on), [(alone.unwrap().played, 3); 3]);
    }
}

#[test]
fn master_has_hards_hand_and_chooses_before_it_errs() {
    assert_eq!(Level::Master.wobble(), Hard.wobble());
    // Two in a row, where Hard's three aims take only one.
    let stones = [(Side::Black, 0.0, -1.0), (Side::White, 0.0, 2.0), (Side::White, -3.5, 2.6)];
    let start = Position::new(
        RuleSet::Classic,
        &stones.map(|(side, x, y)| Stone::new(side, Vector::new(x, y))),
    )
    .unwrap();
    let hard = bot::choose(&start, Side::Black, Hard, &mut bot::dice(1)).unwrap();
    assert_eq!(fallen(&start.after(hard.intended).unwrap()).len(), 1);

    let whole = bot::choose(&start, Side::Black, Level::Master, &mut bot::dice(1)).unwrap();
    assert_eq!(fallen(&start.after(whole.played).unwrap()), [1, 2]);
    let again = bot::choose(&start, Side::Black, Level::Master, &mut bot::dice(2)).unwrap();
    assert!(again.intended == whole.intended && again.played != whole.played);
}

#[test]
fn a_flick_that_is_only_tried_allocates_nothing() {
    for (rules, a_side) in [(RuleSet::Classic, 10), (RuleSet::Extreme, 5)] {
        let opening = Position::opening(rules, a_side).unwrap();
        let flicks = (0..700).map(|step| Flick::nearest(2, f64::from(step) / 100.0, 1.0));
        let tried = allocation_counter::measure(|| {
            for flick in flicks {
                _ = opening.after(flick);
            }
        });
        let shown =
            allocation_counter::measure(|| _ = opening.trajectory(Flick::nearest(2, 0.0, 1.0)));
        assert_eq!((tried.count_total, shown.count_total > 0), (0, true));
    }
}

#[test]
fn a_master_that_shares_a_processor_with_thirty_still_beats_hard() {
    let dice = &mut bot::dice(1);
    let has_won = |seed: &u32| {
        let master = Side::BOTH[*seed as usize % 2];
        let mut game = Series::new(Setup::default().with_scatter(true).with_seed(seed / 2)).game;
        while game.outcome().is_none() {
            let side = game.to_move().side();
            let level = if side == master { Level::Master } else { Hard };
            let thought = Thought::new(level.into(), game.position(), side, Tuning::default());
            game.flick(thought.unwrap().hurried(30).finish(dice).played).unwrap();
        }
        game.outcome().unwrap().winner == Some(master)
    };
    let wins = (0..60).filter(has_won).count();
    assert!(wins > 40, "{wins} of 60");
}
