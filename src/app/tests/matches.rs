//! Matches and ranks, as players meet them.

use alkkagi_online::protocol::ToServer;
use alkkagi_rules::bot::{self, Level, Rank, Thought, Tuning};
use alkkagi_rules::physics::{Flick, Side, Vector};

use super::by_link::{self, NUDGE, THROW};
use super::layout::{check, check_every_layout, devices};
use super::network::World;
use super::phone::Phone;
use super::pretend::Pretend;
use super::quick_match::strangers;

const SHORT_MATCH: [&str; 5] = ["Classic", "Fewer stones", "Fewer stones", "Rows", "Match"];

/// Flicks the mover's first stone straight backwards.
fn backwards(phone: &mut Phone, power: f64) {
    let side = phone.table().to_move.side();
    let (stone, _) = phone.table().position.stones_of(side).next().unwrap();
    phone.play(Flick::nearest(stone, side.other().straight_ahead(), power));
}

fn at_centre(phone: &mut Phone, power: f64) {
    let (stone, from) =
        phone.table().position.stones_of(phone.table().to_move.side()).next().unwrap();
    phone.play(Flick::nearest(stone, (Vector::ZERO - from).angle(), power));
}

fn throw_away(phone: &mut Phone, stones: usize) {
    for _ in 0..stones {
        backwards(phone, 1.0);
        phone.settle();
    }
}

fn check_everywhere(phone: &Phone) {
    for mut system in devices() {
        system.files = phone.platform.files.clone();
        let mut same = system.launch();
        same.wait(1.0);
        check(&same);
    }
}

#[test]
fn the_screen_says_which_game_it_is_and_what_it_takes_and_a_restart_loses_nothing() {
    let mut phone = Phone::playing("Two on one device", &SHORT_MATCH);
    phone.expect("Game 1 of 2 · Stones left from both games count");
    throw_away(&mut phone, 5);
    phone.expect_all(&["White won game 1", "Stones left · Black 0 : 1 White"]);
    let mut phone = phone.killed_and_restarted();
    phone.tap("Next game");
    phone.expect("White’s turn");
    phone.expect_all(&["Game 2 of 2 · Total · Black 3 : 4 White", "White, stones banked: 1"]);
    assert!(phone.said("banked-black").is_none());
    assert!(!phone.table().may_undo(), "the first game stands");

    throw_away(&mut phone, 4);
    let mut phone = phone.killed_and_restarted();
    phone.expect("Game 2 of 2 · Total · Black 1 : 2 White");
    assert!(!phone.shows("End match"), "Black can still draw level");
    check_everywhere(&phone);
    throw_away(&mut phone, 1);
    phone.tap("To the tiebreak");
    phone.expect("Tiebreak 1 of 3 · Nearest to the centre wins");
    assert!(!phone.table().is_coached());

    at_centre(&mut phone, 0.28);
    assert!(phone.table().shot.is_none(), "White is looking at the same screen");
    phone.expect("Black’s flick is hidden");
    check_everywhere(&phone);
    throw_away(&mut phone, 1);
    phone.expect("Black wins");
    assert!(phone.nodes().iter().any(|node| node.label.ends_with(": off White")));
    check_everywhere(&phone);

    assert_eq!(phone.shared.profile.history().len(), 1);
    phone.tap("Review");
    for _ in 0..11 {
        phone.tap("Next");
    }
    phone.expect("Tiebreak 1 of 3 · Turn 12 of 12 · White");
}

#[test]
fn version_2_of_a_saved_game_opens_in_the_middle_of_its_match() {
    let game = include_str!("../../../tests/samples/saves/2/game.json");
    let phone = Pretend::phone().with_file("game.json", game).launch();
    phone.expect_all(&["White, stones banked: 1", "Your turn"]);
    assert!(phone.draws("Kkuri"));
}

#[test]
fn online_both_see_each_game_end_and_the_tiebreak_comes_to_light_together() {
    let mut world = World::playing(2, &SHORT_MATCH);
    for (movers, title) in [([0, 1, 0, 1, 0], "won game 1"), ([1, 0, 1, 0, 1], "Level on stones")] {
        for mover in movers {
            backwards(&mut world[mover], 1.0);
            world.run(1.5);
        }
        world.run(0.5);
        for phone in 0..2 {
            let said = world[phone].said("title").unwrap();
            assert!(said.ends_with(title), "{said}");
            assert_eq!(said == "You won game 1", phone == 1 && title == "won game 1");
        }
        world.run(5.0);
    }
    assert!(world[0].table().online.unwrap().clock.unwrap() > 28.0, "the break took no time");
    at_centre(&mut world[0], 0.1);
    world.run(0.3);
    assert!(world[0].table().is_sliding() && world[1].table().shot.is_none());
    world[1].expect("Black’s flick is hidden");
    world.run(3.0);
    at_centre(&mut world[1], 0.28);
    world.run(0.3);
    for phone in 0..2 {
        assert!(world[phone].table().shot.unwrap().beside.is_some());
    }
    world.run(4.0);
    world[1].expect("You win");
    world[0].expect("White wins");
    assert_eq!(
        world[0].shared.profile.history()[0].replay,
        world[1].shared.profile.history()[0].replay
    );
}

/// Plays the match as Hard would, with no error in the flicks.
pub fn win_match(phone: &mut Phone) {
    while phone.table().outcome.is_none() {
        if phone.table().is_at_break() {
            phone.wait(1.0);
            phone.activate("GoOn");
        } else {
            let thought = Thought::for_turn(
                Level::Hard.into(),
                phone.table().setup,
                phone.table().position,
                Side::Black,
                Tuning::default(),
            );
            phone.play(thought.unwrap().finish(&mut bot::dice(1)).intended);
        }
        phone.settle();
    }
    phone.wait(1.0);
    assert_eq!(phone.table().outcome.unwrap().winner, Some(Side::Black));
}

#[test]
fn only_a_win_with_no_help_opens_the_next_rank() {
    let mut phone = Pretend::phone().launch();
    phone.tap_all(&["Ranks"]);
    phone.expect("8 kyu, not yet open");
    phone.tap("Challenge Kkuri");
    assert!(!["Hint", "Map", "Undo"].iter().any(|tool| phone.shows(tool)));
    phone.tap_all(&["Coach", "No thanks"]);
    assert!(!phone.table().was_helped());
    phone.tap_all(&["Coach", "Map"]);
    phone.expect("Practice game");
    win_match(&mut phone);
    phone.expect("Now win without help to move up");
    assert_eq!(phone.shared.profile.progress.ranks_beaten, 0);

    phone.tap("Play again");
    phone.settle();
    assert!(!phone.table().was_helped() && phone.said("legend").is_none());
    win_match(&mut phone);
    phone.expect("Next up: 8 kyu");
    check_everywhere(&phone);
    let mut phone = phone.killed_and_restarted();
    phone.tap("Challenge Mongsil");
    assert_eq!(phone.table().setup.with_seed(0), Rank::new(2).unwrap().setup());
    phone.tap_all(&["Pause", "Home", "Ranks"]);
    phone.expect_all(&["9 kyu, Kkuri, beaten", "7 kyu, not yet open"]);

    phone.tap_all(&["9 kyu, Kkuri, beaten", "Challenge Kkuri", "Coach", "Hint", "Coach", "Hint"]);
    win_match(&mut phone);
    phone.expect_all(&["You win", "With the coach’s help"]);
}

#[test]
fn a_side_whose_handicap_leaves_it_too_few_stones_is_told_that_it_cannot_catch_up() {
    let choices = ["Match", "A stone more for Black", "A stone more for Black"];
    let mut phone = Phone::playing("Two on one device", &choices);
    for power in [1.0, 1.0, 0.03, 1.0, 0.03, 1.0] {
        backwards(&mut phone, power);
        phone.settle();
    }
    phone.expect_all(&["Stones left · Black 4 : 0 White", "Black can’t be caught now"]);
}

const ENDED_EARLY: &str = "Ended early: White could not be caught";

/// On one device, Black throws every stone of the first game away.
pub fn at_break() -> Phone {
    let mut phone = Phone::playing("Two on one device", &SHORT_MATCH);
    for power in [1.0, 0.03, 1.0, 0.03, 1.0] {
        backwards(&mut phone, power);
        phone.settle();
    }
    phone.wait(1.0);
    phone
}

/// And then one of the second game's.
pub fn decided() -> Phone {
    let mut phone = at_break();
    phone.tap("Next game");
    for power in [0.03, 1.0] {
        assert!(!phone.shows("End match"));
        backwards(&mut phone, power);
        phone.settle();
    }
    phone
}

#[test]
fn a_decided_match_can_be_ended_and_its_card_and_its_replay_say_why() {
    let mut phone = decided();
    check_everywhere(&phone);
    phone.tap("End match");
    phone.settle();
    phone.expect_all(&["White wins", ENDED_EARLY]);
    let mut phone = phone.killed_and_restarted();
    phone.expect_all(&["White wins", ENDED_EARLY]);
    check_everywhere(&phone);
    phone.tap_all(&["Home", "Learn", "Replays"]);
    phone.activate("Watch(0)");
    for _ in 0..7 {
        phone.tap("Next");
    }
    phone.settle();
    phone.expect(&format!("White wins · {ENDED_EARLY}"));
}

#[test]
fn by_link_the_side_that_cannot_catch_up_ends_the_match() {
    let mut phones = by_link::friends(&["Match"]);
    for mover in [0, 1].into_iter().cycle() {
        let message = by_link::take_move(&mut phones[mover], [THROW, NUDGE][mover]).unwrap();
        by_link::open(&mut phones[1 - mover], &message);
        if phones[0].shows("End match") {
            break;
        }
    }
    let [mina, jun] = &mut phones;
    assert!(!jun.shows("End match"));
    check_every_layout(mina);
    mina.tap("End match");
    mina.settle();
    let message = by_link::send(mina);
    assert!(message.contains(ENDED_EARLY), "{message}");
    by_link::open(jun, &message);
    jun.wait(2.0);
    jun.settle();
    jun.expect_all(&["You win", ENDED_EARLY]);
    mina.expect_all(&["White wins", ENDED_EARLY]);
}

/// The loser throws stones away until they are offered the end, and takes it.
pub fn end_early(world: &mut World, loser: usize, winner: usize) {
    world.until(loser, "Board");
    while !world[loser].shows("End match") {
        assert!(world[loser].table().outcome.is_none());
        for (phone, power) in [(loser, 1.0), (winner, 0.03)] {
            if world[phone].table().may_flick {
                world[phone].look();
                backwards(&mut world[phone], power);
            }
        }
        world.run(0.5);
    }
    world.run(1.0);
    assert!(!world[winner].shows("End match"));
    world[winner].shared.tables.online.connection_mut().unwrap().send(ToServer::EndMatch);
    world.run(4.0);
    assert!(world.view(winner).result.is_none(), "the side behind may play on");
    world.check_layouts(loser);
    world[loser].tap("End match");
    world.run(2.0);
    let side = world.view(winner).seat.unwrap().side();
    for phone in [loser, winner] {
        assert_eq!(world.view(phone).result.unwrap().winner, Some(side));
        assert!(world[phone].said("reason").unwrap().starts_with("Ended early"));
    }
}

#[test]
fn friends_who_end_a_match_early_keep_their_seats_for_a_rematch() {
    let mut world = World::playing(2, &SHORT_MATCH);
    end_early(&mut world, 0, 1);
    for phone in 0..2 {
        world[phone].tap("Play again");
    }
    world.run(5.0);
    assert!(world[0].table().outcome.is_none() && world[0].table().score.white == 1);
}

#[test]
fn a_quick_match_that_is_ended_early_is_rated_as_any_loss() {
    let mut world = strangers();
    world[1].tap_all(&["Friends", "Quick match"]);
    end_early(&mut world, 0, 1);
    assert_eq!([0, 1].map(|phone| world.rating(phone)), [Some(1338), Some(1662)]);
    world.check_layouts(0);
}
