//! Shots' links. One that opens can be played, named and shared again, and the same stones fall.

#![no_main]

use alkkagi_fuzz::sealed;
use alkkagi_online::protocol::{Link, SharedShot};
use alkkagi_rules::bot::Feat;
use alkkagi_rules::physics::Trajectory;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(Link::Shot(shot)) = Link::find(&String::from_utf8_lossy(bytes)) {
        check(&shot);
    }
    sealed(bytes).and_then(|data| data.parse().ok()).iter().for_each(check);
});

fn check(shot: &SharedShot) {
    let link = Link::Shot(shot.clone());
    let url = link.url(&"https://home.test".parse().unwrap());
    assert_eq!(Link::find(&url), Ok(link), "{url}");
    let played = shot.trajectory();
    Feat::of(&played);
    let fallen = |shot: &Trajectory| -> Vec<_> {
        shot.end().stones().iter().map(|stone| stone.fallen).collect()
    };
    assert_eq!(fallen(&SharedShot::of(&played).unwrap().trajectory()), fallen(&played), "{url}");
}
