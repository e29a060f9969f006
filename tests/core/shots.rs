//! The flicks that have a name, a shot's link, and a handicap.

use std::f64::consts::FRAC_PI_2;

use alkkagi::bot::{self, Feat, Level};
use alkkagi::game::{Game, Handicap, Seat, Seating, Setup};
use alkkagi::physics::{Flick, Kit, Position, RuleSet, Side, Trajectory};
use alkkagi::protocol::{Replay, ReplayError, SharedShot};
use strum::VariantArray;

use crate::{fallen, position};

const VERSION_1: &str = include_str!("../samples/shots/1.txt");

fn from_opening(aside: f64, power: f64) -> Trajectory {
    Setup::default().opening().trajectory(Flick::nearest(2, FRAC_PI_2 + aside, power)).unwrap()
}

#[test]
fn a_flick_is_named_by_what_fell_and_how() {
    let straight = |rules, places: &[(f64, f64)], angle, power| {
        Feat::of(&position(rules, places).trajectory(Flick::nearest(0, angle, power)).unwrap())
    };
    // These three are among the published values: one falls, one each, and two for one.
    let [single, trade, double] = [(0.0, 0.6), (0.08, 0.8), (0.08, 1.0)]
        .map(|(aside, power)| Feat::of(&from_opening(aside, power)));
    assert_eq!([single, trade, double], [None, Some(Feat::OneForOne), Some(Feat::Double)]);
    assert_eq!(Feat::of(&from_opening(0.095, 1.0)), None);

    let along_the_rim = [(5.3, 0.0), (5.3, 3.0), (0.0, 0.0)];
    assert_eq!(straight(RuleSet::Classic, &along_the_rim, FRAC_PI_2, 0.6), Some(Feat::RimSave));
    // Straight back off the middle post, into a marble behind.
    let bank = [(0.0, -100.0), (0.0, -240.0), (200.0, 200.0)];
    assert_eq!(straight(RuleSet::Extreme, &bank, FRAC_PI_2, 1.0), Some(Feat::Bank));
}

#[test]
fn taking_the_last_stone_is_a_clean_sweep_only_with_none_lost_in_the_game() {
    for (lost, feat) in [(None, Some(Feat::CleanSweep)), (Some(0), None)] {
        let mut stones = Setup::default().opening().stones().to_vec();
        [5, 6, 8, 9].into_iter().chain(lost).for_each(|stone| stones[stone].fallen = true);
        let last = Position::new(RuleSet::Classic, &stones)
            .unwrap()
            .trajectory(Flick::nearest(2, FRAC_PI_2, 0.6));
        assert_eq!(Feat::of(&last.unwrap()), feat);
    }
}

#[test]
fn a_link_plays_the_same_shot_and_is_nearly_always_short() {
    let (dice, mut lengths) = (&mut bot::dice(1), Vec::new());
    for kit in Kit::VARIANTS.iter().cycle().take(24) {
        let mut game = Game::new(Setup::of(*kit, Seating::Singles, 5), Seat::FIRST);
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
    assert_eq!(shot.link(&"alkkagi.example".parse().unwrap()), link);
    for text in [
        link.to_owned(),
        format!("이것 봐 {link}에서!\r\n"),
        format!("({link}?utm_source=chat)."),
        link.replace("/s/", "/S/"),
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

#[test]
fn a_handicap_takes_a_sides_outermost_stones_and_always_leaves_one() {
    let short = |kit, stones| {
        Setup::of(kit, Seating::Singles, 5).with_handicap(Some(Handicap::new(Side::White, stones)))
    };
    assert_eq!(fallen(&short(Kit::Classic, 2).opening()), [5, 9]);
    assert_eq!(
        short(Kit::Janggi, 20).opening().stones_of(Side::White).next().unwrap().0,
        9,
        "the king stays"
    );
    assert_eq!(short(Kit::Classic, 2).with_free_placement(true).handicap(), None);

    let game = Game::new(short(Kit::Marbles, 3).with_match(true), Seat::FIRST);
    assert_eq!(Replay(game.clone()).to_string().parse(), Ok(Replay(game)));
}
