//! The links of games by link. One that opens can be sent on, and agrees with itself.

#![no_main]

use alkkagi_fuzz::sealed;
use alkkagi_online::protocol::{LinkGame, Site};
use alkkagi_rules::physics::Side;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    LinkGame::find(&String::from_utf8_lossy(bytes)).iter().for_each(check);
    sealed(bytes).and_then(|data| data.parse().ok()).iter().for_each(check);
});

fn check(game: &LinkGame) {
    let link = game.link(&Site::App);
    assert_eq!(LinkGame::find(&link).as_ref(), Ok(game), "{link}");
    assert_eq!(game.merged_with(game).as_ref(), Ok(game));
    let mut resigned = game.clone();
    resigned.resign(Side::White);
    assert_eq!(game.merged_with(&resigned).map(|merged| merged.to_act()), Ok(None));
}
