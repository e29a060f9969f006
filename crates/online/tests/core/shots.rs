//! Shots' links.

use std::f64::consts::FRAC_PI_2;

use alkkagi_online::protocol::{DataError, Link, SharedShot, Site};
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
            let opened = shared.to_string().parse::<SharedShot>().unwrap().trajectory();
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
fn version_1_opens_whole_and_is_written_the_same() {
    let shot = Link::Shot(SharedShot::of(&from_opening(0.08, 1.0)).unwrap());
    assert_eq!(shot.url(&Site::Server("alkkagi.example".parse().unwrap())), VERSION_1.trim());
    assert_eq!(Link::find(VERSION_1), Ok(shot));
}

#[test]
fn a_link_that_is_altered_or_oversized_says_which() {
    let (_, data) = VERSION_1.trim().split_once("/s/").unwrap();
    let altered = format!("{}x{}", &data[..30], &data[31..]);
    assert_eq!(altered.parse::<SharedShot>(), Err(DataError::Altered));
    let oversized = format!("{data}{}", "A".repeat(600));
    assert_eq!(oversized.parse::<SharedShot>(), Err(DataError::TooLong));
}
