//! The core, through its public interface.

mod bot;
mod client;
mod coach;
mod daily;
mod evening;
mod formations;
mod friends;
mod game;
mod gestures;
mod groups;
mod invites;
mod janggi;
mod keys;
mod late_writes;
mod matches;
mod names;
mod parties;
mod physics_properties;
mod physics_values;
#[path = "../pretend/profiles.rs"]
mod profiles;
mod quick_match;
mod ranks;
mod replays;
mod rooms;
mod session;
mod shots;
mod thumb;

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use alkkagi::physics::{Position, RuleSet, Side, Stone, Vector};
use alkkagi::{protocol, queue, room};

/// The first stone is Black's, and the rest are White's.
fn position(rules: RuleSet, places: &[(f64, f64)]) -> Position {
    let stones: Vec<_> = (0..)
        .zip(places)
        .map(|(n, &(x, y))| Stone::new(Side::BOTH[n.min(1)], Vector::new(x, y)))
        .collect();
    Position::new(rules, &stones).unwrap()
}

/// For work that never has to wait.
fn finish<T>(work: impl Future<Output = T>) -> T {
    let Poll::Ready(done) = pin!(work).poll(&mut Context::from_waker(Waker::noop())) else {
        panic!("it waited")
    };
    done
}

fn fallen(position: &Position) -> Vec<usize> {
    (0..position.stones().len()).filter(|&n| position.stones()[n].fallen).collect()
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
