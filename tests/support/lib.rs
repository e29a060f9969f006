//! What the tests of several crates, and the benchmarks, share.

#[cfg(unix)]
pub mod pebble;
#[cfg(unix)]
pub mod postgres;
pub mod profiles;
#[cfg(unix)]
pub mod proxy;
pub mod server;

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use alkkagi_online::protocol::Features;
use alkkagi_online::room::{PlayerId, Visitor};

/// A visitor with every feature and no nickname. The number is every byte of their id.
pub fn visitor(number: u8) -> Visitor {
    Visitor::new(PlayerId([number; 32]), None, Features::all())
}

/// Runs a future that never has to wait, as on a pretend server.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(done) => done,
        Poll::Pending => panic!("the future had to wait"),
    }
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
