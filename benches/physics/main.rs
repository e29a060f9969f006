//! Our physics beside rapier2d, on the same seeded flicks. `scripts/bench` runs it.

mod rapier;

use std::hint::black_box;
use std::time::{Duration, Instant};

use alkkagi_rules::bot;
use alkkagi_rules::physics::{Flick, Position, RuleSet};
use rand::RngExt;

const FLICKS: usize = 1_000;
/// The two engines are timed in turns, so that a busy moment cannot favour either. Each one's best
/// round counts.
const ROUNDS: usize = 5;
/// One pass of ours is too short to time well.
const OUR_PASSES: u32 = 200;

/// Seeded flicks of any Black stone at any White one, give or take 0.1 rad, at 30% to 100% power.
fn flicks(opening: &Position, a_side: usize) -> Vec<Flick> {
    let mut dice = bot::dice(1);
    let place = |number: usize| opening.stones()[number].at();
    let flick = |_| {
        let (stone, target) = (dice.random_range(0..a_side), dice.random_range(a_side..2 * a_side));
        let angle = (place(target) - place(stone)).angle() + dice.random_range(-0.1..0.1);
        Flick::nearest(stone, angle, dice.random_range(0.3..1.0))
    };
    (0..FLICKS).map(flick).collect()
}

fn time_ours(opening: &Position, flicks: &[Flick]) -> Duration {
    let started = Instant::now();
    for _ in 0..OUR_PASSES {
        for flick in flicks {
            _ = black_box(&black_box(opening).after(*flick));
        }
    }
    started.elapsed() / OUR_PASSES
}

/// Building rapier's world is not timed.
fn time_rapier(opening: &Position, flicks: &[Flick]) -> Duration {
    let time = |flick: &Flick| {
        let mut board = rapier::Board::new(opening);
        let started = Instant::now();
        black_box(board.fallen_after(*flick));
        started.elapsed()
    };
    flicks.iter().map(time).sum()
}

fn agree(opening: &Position, flick: Flick) -> bool {
    let ours = opening.after(flick).expect("every stone is in play");
    let theirs = rapier::Board::new(opening).fallen_after(flick);
    ours.stones().iter().map(|stone| stone.fallen).eq(theirs)
}

fn main() {
    println!("a side  ours, µs  rapier2d, µs  times faster  same stones fall");
    for a_side in [5, 10] {
        let opening = Position::opening(RuleSet::Classic, a_side).expect("classic allows both");
        let flicks = flicks(&opening, a_side);
        let mut best = [Duration::MAX; 2];
        for _ in 0..ROUNDS {
            best[0] = best[0].min(time_ours(&opening, &flicks));
            best[1] = best[1].min(time_rapier(&opening, &flicks));
        }
        let [ours, theirs] = best.map(|time| time.as_secs_f64() * 1e6 / FLICKS as f64);
        let agreed = flicks.iter().filter(|flick| agree(&opening, **flick)).count();
        let (ratio, percent) = (theirs / ours, 100.0 * agreed as f64 / FLICKS as f64);
        println!("{a_side:6} {ours:9.3} {theirs:13.1} {ratio:13.0} {percent:16.1}%");
    }
}
