//! Three years of today's shot.

use std::f64::consts::TAU;

use alkkagi_rules::daily::{Date, Puzzle};
use alkkagi_rules::physics::Flick;

fn days_from(first: &str) -> impl Iterator<Item = Puzzle> {
    first.parse::<Date>().unwrap().iter_days().map(Puzzle::of)
}

#[test]
fn each_day_is_solved_with_a_margin_and_never_changes() {
    let mut hash = crc32fast::Hasher::new();
    for puzzle in days_from("2027-01-01").take(1_096) {
        let Puzzle { position, take, solution, .. } = &puzzle;
        for aside in [-0.008, -0.003, 0.0, 0.003, 0.008] {
            for harder in [-0.02, 0.0, 0.02] {
                let flick = Flick::nearest(0, solution.angle() + aside, solution.power() + harder);
                assert!(puzzle.is_solved_by(&position.after(flick).unwrap()), "{puzzle:?}");
            }
        }
        assert!(!puzzle.is_solved_by(position));
        hash.update(serde_json::to_string(&(position, take)).unwrap().as_bytes());
    }
    assert_eq!(hash.finalize(), 1_239_412_804);
}

#[test]
fn fewer_flicks_solve_the_puzzle_as_the_week_goes_on() {
    let mut solutions = [0; 7];
    for (day, puzzle) in days_from("2027-01-04").take(7 * 8).enumerate() {
        let flicks = (0..700).flat_map(|step| {
            [0.5, 0.65, 0.8, 0.95]
                .map(|power| Flick::nearest(0, TAU * f64::from(step) / 700.0, power))
        });
        let ends = flicks.map(|flick| puzzle.position.after(flick).unwrap());
        solutions[day % 7] += ends.filter(|end| puzzle.is_solved_by(end)).count();
    }
    println!("{solutions:?}");
    let [monday, middle @ .., sunday] = solutions;
    assert!(middle.iter().all(|count| (sunday..monday).contains(count)) && monday > 10 * sunday);
}

#[test]
fn a_runs_shots_get_harder_and_each_can_be_solved() {
    let unsteady = alkkagi_rules::bot::Wobble { angle: 0.06, power: 0.06 };
    let hits = |made| -> usize {
        let days = "2027-03-01".parse::<Date>().unwrap().iter_days().take(4);
        let hits_on = |date| {
            let puzzle = Puzzle::of_run(date, made);
            assert!(puzzle != Puzzle::of(date) && puzzle != Puzzle::of_run(date, made + 1));
            let solves = |flick: &_| puzzle.is_solved_by(&puzzle.position.after(*flick).unwrap());
            assert!(solves(&puzzle.solution));
            unsteady.spread(puzzle.solution, 50).filter(solves).count()
        };
        days.map(hits_on).sum()
    };
    let [first, fifth, eleventh] = [0, 4, 10].map(hits);
    assert!(first > fifth && fifth > eleventh, "{first} {fifth} {eleventh}");
}
