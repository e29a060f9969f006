//! Shots' links. One that opens can be played, named and shared again, and the same stones fall.

#![no_main]

use alkkagi_fuzz::sealed;
use alkkagi_online::protocol::SharedShot;
use alkkagi_rules::bot::Feat;
use alkkagi_rules::physics::Trajectory;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    SharedShot::find(&String::from_utf8_lossy(bytes)).iter().for_each(check);
    sealed(bytes).and_then(|data| data.parse().ok()).iter().for_each(check);
});

fn check(shot: &SharedShot) {
    let link = shot.link(&"https://home.test".parse().unwrap());
    assert_eq!(SharedShot::find(&link).as_ref(), Ok(shot), "{link}");
    let played = shot.trajectory();
    Feat::of(&played);
    let fallen = |shot: &Trajectory| -> Vec<_> {
        shot.end().stones().iter().map(|stone| stone.fallen).collect()
    };
    assert_eq!(fallen(&SharedShot::of(&played).unwrap().trajectory()), fallen(&played), "{link}");
}
