//! Replay links. A game that opens can be stepped through, and shared again.

#![no_main]

use alkkagi_fuzz::{assert_survives_json, sealed};
use alkkagi_online::protocol::{Link, Replay};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(Link::Replay(replay)) = Link::find(&String::from_utf8_lossy(bytes)) {
        check(&replay);
    }
    sealed(bytes).and_then(|data| data.parse().ok()).iter().for_each(check);
});

fn check(replay @ Replay(game): &Replay) {
    let link = Link::Replay(replay.clone());
    let url = link.url(&"https://home.test".parse().unwrap());
    assert_eq!(Link::find(&url), Ok(link), "{url}");
    assert_survives_json(game);
    let history = game.history();
    assert_eq!((history.len(), history.last()), (game.turns_played() + 1, Some(game)));
}
