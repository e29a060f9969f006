//! Shots' links.

use std::f64::consts::FRAC_PI_2;

use alkkagi_online::protocol::{ReplayError, SharedShot, Site};
use alkkagi_rules::bot::{self, Level};
use alkkagi_rules::game::{Game, Seat, Seating, Setup};
use alkkagi_rules::physics::{Flick, Kit, Position, Trajectory};
use strum::VariantArray;

const VERSION_1: &str = include_str!("../../../../tests/samples/shots/1.txt");

fn fallen(position: &Position) -> Vec<bool> {
    position.stones().iter().map(|stone| stone.fallen).collect()
}

fn from_opening(aside: f64, power: f64) -> Trajectory {
    Setup::default().opening().trajectory(Flick::nearest(2, FRAC_PI_2 + aside, power)).unwrap()
}

#[test]
fn a_link_plays_the_same_shot_and_is_nearly_always_short() {
    let (dice, mut lengths) = (&mut bot::dice(1), Vec::new());
    for kit in Kit::VARIANTS.iter().cycle().take(24) {
        let mut game = Game::new(Setup::new(*kit, Seating::Singles, 5), Seat::FIRST);
        while game.outcome().is_none() {
            game.flick(
                bot::choose(game.position(), game.to_move().side(), Level::Normal, dice)
                    .unwrap()
                    .played,
            )
            .unwrap();
            let played = game.last_turn().unwrap().trajectory().unwrap();
            let shared = SharedShot::of(&played).unwrap();
            let opened = SharedShot::find(&shared.app_link()).unwrap().trajectory();
            assert_eq!((opened.start().kit(), fallen(opened.end())), (*kit, fallen(played.end())));
            lengths.push(shared.to_string().len());
        }
    }
    assert!(
        lengths.iter().filter(|length| **length > 140).count() * 20 < lengths.len(),
        "{lengths:?}"
    );
}

#[test]
fn version_1_opens_however_a_chat_has_wrapped_it() {
    let (link, shot) = (VERSION_1.trim(), SharedShot::of(&from_opening(0.08, 1.0)).unwrap());
    assert_eq!(shot.link(&Site::Server("alkkagi.example".parse().unwrap())), link);
    for text in [
        link.to_owned(),
        format!("이것 봐 {link}에서!\r\n"),
        format!("({link}?utm_source=chat)."),
        link.replace("/s/", "/S/"),
        shot.link(&"files.test/s/game/".parse().unwrap()),
        link.replace("/s/", "/%23shot%3D"),
    ] {
        assert_eq!(SharedShot::find(&text).as_ref(), Ok(&shot), "{text}");
    }
}

#[test]
fn a_link_that_is_cut_off_altered_or_oversized_says_which() {
    let link = VERSION_1.trim();
    let start = link.find("/s/").unwrap() + 3;
    for end in start..link.len() {
        assert_eq!(SharedShot::find(&link[..end]), Err(ReplayError::CutOff), "{end}");
    }
    let altered = format!("{}x{}", &link[..start + 30], &link[start + 31..]);
    assert_eq!(SharedShot::find(&altered), Err(ReplayError::Altered));
    assert_eq!(SharedShot::find(&format!("{link}{}", "A".repeat(600))), Err(ReplayError::TooLong));
}
