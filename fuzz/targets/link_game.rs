//! The links of games by link. One that opens can be sent on, and agrees with itself.

#![no_main]

use alkkagi_fuzz::sealed;
use alkkagi_online::protocol::{Link, LinkGame, Site};
use alkkagi_rules::physics::Side;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(Link::Move(game)) = Link::find(&String::from_utf8_lossy(bytes)) {
        check(&game);
    }
    sealed(bytes).and_then(|data| data.parse().ok()).iter().for_each(check);
});

fn check(game: &LinkGame) {
    let link = Link::Move(game.clone());
    let url = link.url(&Site::App);
    assert_eq!(Link::find(&url), Ok(link), "{url}");
    assert_eq!(game.merged_with(game).as_ref(), Ok(game));
    let mut resigned = game.clone();
    resigned.resign(Side::White);
    assert_eq!(game.merged_with(&resigned).map(|merged| merged.to_act()), Ok(None));
}
