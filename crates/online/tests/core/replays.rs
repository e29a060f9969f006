//! Replay links.

use alkkagi_online::protocol::{DataError, Link, Replay, Site};
use alkkagi_rules::bot::{self, Level};
use alkkagi_rules::game::{Game, Handicap, Reason, Seat, Seating, Setup, Turn};
use alkkagi_rules::physics::{BySide, Flick, Kit, RuleSet, Side, Vector};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use strum::VariantArray;

/// Written from the layout in docs/protocol.md, and not by our own code.
const VERSION_1: &str = include_str!("../../../../tests/samples/replays/1.txt");

fn played(rules: RuleSet, seating: Seating, level: Level, seed: u64) -> Game {
    let mut game = Game::new(Setup::new(rules.into(), seating, 5), seating.after(Seat::FIRST));
    let dice = &mut bot::dice(seed);
    while game.outcome().is_none() {
        game.flick(
            bot::choose(game.position(), game.to_move().side(), level, dice).unwrap().played,
        )
        .unwrap();
    }
    game
}

#[test]
fn version_1_opens_whole_with_its_passed_turn_and_its_ending() {
    let Ok(Link::Replay(Replay(game))) = Link::find(VERSION_1) else { panic!() };
    let [first, last] = [(1, [16_384, 6_000]), (0, [17_584, 8_000])]
        .map(|(stone, steps)| Turn::Flick(Flick::from_steps(stone, steps).unwrap()));
    assert_eq!(
        game.record().turns,
        [first, Turn::Passed, last, Turn::Left(Seat::try_from(1).unwrap())]
    );
    assert_eq!(game.outcome().unwrap().reason, Reason::Forfeit);
    assert_eq!(
        Link::Replay(Replay(game)).url(&Site::Server("alkkagi.example".parse().unwrap())),
        VERSION_1.trim()
    );
}

#[test]
fn any_game_comes_back_the_same_and_an_ordinary_one_fits_in_200_characters() {
    for (seed, &rules) in (0..).zip(RuleSet::VARIANTS.iter().cycle().take(12)) {
        let replay = Replay(played(
            rules,
            [Seating::Singles, Seating::Doubles][seed as usize % 2],
            Level::Normal,
            seed,
        ));
        assert_eq!(replay.to_string().parse().as_ref(), Ok(&replay));
        assert!(format!("/replay#{replay}").len() <= 200, "{} turns", replay.0.turns_played());
    }
}

#[test]
fn every_cut_is_called_a_cut_and_every_changed_character_is_caught() {
    let data = Replay(played(RuleSet::Classic, Seating::Singles, Level::Easy, 1)).to_string();
    for at in 0..data.len() {
        assert_eq!(data[..at].parse::<Replay>(), Err(DataError::CutOff), "{at}");
        let other = if &data[at..=at] == "Q" { "g" } else { "Q" };
        let altered = [&data[..at], other, &data[at + 1..]].concat().parse::<Replay>();
        assert!(matches!(altered, Err(DataError::Altered | DataError::CutOff)), "{at}");
    }
    assert_eq!(format!("AQAA{}", &data[4..]).parse::<Replay>(), Err(DataError::Altered));
}

#[test]
fn a_later_format_or_physics_is_called_newer() {
    for (format, physics) in [(3, 1), (1, 2)] {
        let body = [physics, 0, 5, 0x20, 0];
        let checksum = crc32fast::hash(&[[format].as_slice(), &body].concat()).to_be_bytes();
        let data = URL_SAFE_NO_PAD.encode([[format].as_slice(), &checksum, &body].concat());
        assert_eq!(data.parse::<Replay>(), Err(DataError::Newer));
    }
}

#[test]
fn a_link_carries_formations_of_stones_and_of_janggi_pieces() {
    for kit in [Kit::Classic, Kit::Janggi] {
        let setup = Setup::new(kit, Seating::Singles, 5).with_free_placement(true);
        let (mut game, dice) = (Game::new(setup, Seat::FIRST), &mut bot::dice(1));
        let mut formations = BySide::from_fn(|side| bot::formation(side, setup, dice));
        formations.black = formations.black.with_stone_at(0, Vector::new(-0.5, -5.123_456));
        game.place(formations).unwrap();
        game.flick(Flick::nearest(0, 1.0, 0.5)).unwrap();
        assert_eq!(Replay(game.clone()).to_string().parse(), Ok(Replay(game)));
    }
}

#[test]
fn a_link_carries_a_handicap() {
    let setup = Setup::new(Kit::Marbles, Seating::Singles, 5)
        .with_handicap(Some(Handicap { side: Side::White, stones: 3 }));
    let game = Game::new(setup.with_match(true), Seat::FIRST);
    assert_eq!(Replay(game.clone()).to_string().parse(), Ok(Replay(game)));
}
