//! Matches and ranks, as players meet them.

use alkkagi_rules::bot::{self, Level, Rank, Thought, Tuning};
use alkkagi_rules::physics::{Flick, Side, Vector};

use super::layout::{check, devices};
use super::network::World;
use super::phone::Phone;
use super::pretend::Pretend;

const SHORT_MATCH: [&str; 4] = ["Fewer stones", "Fewer stones", "Rows", "Match"];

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
    phone.expect("Game 1 of 2 · Most stones left over both wins");
    throw_away(&mut phone, 5);
    phone.expect_all(&["Game 1 is over", "Stones left · Black 0 : 1 White"]);
    let mut phone = phone.killed_and_restarted();
    phone.tap("Next game");
    phone.expect("White’s turn");
    phone.expect("Game 2 of 2 · Black needs to win by 2");
    assert!(!phone.table().may_undo(), "the first game stands");

    throw_away(&mut phone, 4);
    let mut phone = phone.killed_and_restarted();
    phone.expect("Game 2 of 2 · Black must win by 1 for a tiebreak");
    check_everywhere(&phone);
    throw_away(&mut phone, 1);
    phone.tap("To the tiebreak");
    phone.expect("Tiebreak 1 of 3 · Nearest to the centre wins");
    assert!(!phone.table().is_coached());

    at_centre(&mut phone, 0.28);
    assert!(phone.table().shot.is_none(), "White is looking at the same screen");
    phone.expect("Black has flicked unseen");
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
    phone.expect_all(&["Game 2 of 2 · You need to win by 2", "Your turn"]);
    assert!(phone.draws("Kkuri"));
}

#[test]
fn online_both_see_each_game_end_and_the_tiebreak_comes_to_light_together() {
    let mut world = World::playing(2, &SHORT_MATCH);
    for (movers, title) in
        [([0, 1, 0, 1, 0], "Game 1 is over"), ([1, 0, 1, 0, 1], "Level on stones")]
    {
        for mover in movers {
            backwards(&mut world[mover], 1.0);
            world.run(1.5);
        }
        for phone in 0..2 {
            world[phone].expect(title);
        }
        world.run(5.0);
    }
    assert!(world[0].table().online.unwrap().clock.unwrap() > 28.0, "the break took no time");
    at_centre(&mut world[0], 0.1);
    world.run(0.3);
    assert!(world[0].table().is_sliding() && world[1].table().shot.is_none());
    world[1].expect("Black has flicked unseen");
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
    phone.tap_all(&["Play the computer", "Ranks"]);
    phone.expect("8 kyu, not yet open");
    phone.tap_all(&["Challenge Kkuri", "Hint", "Play without"]);
    assert!(!phone.table().was_helped());
    phone.tap_all(&["Map", "Take help"]);
    phone.expect("Helped: no rank");
    win_match(&mut phone);
    phone.expect("With help, so the next rank stays shut");
    assert_eq!(phone.shared.profile.progress.ranks_beaten, 0);

    phone.tap("Play again");
    phone.settle();
    assert!(!phone.table().was_helped() && phone.said("legend").is_none());
    win_match(&mut phone);
    phone.expect("8 kyu is open");
    check_everywhere(&phone);
    let mut phone = phone.killed_and_restarted();
    phone.tap("Challenge Mongsil");
    assert_eq!(phone.table().setup.with_seed(0), Rank::new(2).unwrap().setup());
    phone.tap_all(&["Pause", "Home", "Play the computer", "Ranks"]);
    phone.expect_all(&["9 kyu, Kkuri, beaten", "7 kyu, not yet open"]);

    phone.tap_all(&["9 kyu, Kkuri, beaten", "Challenge Kkuri", "Hint", "Take help", "Hint"]);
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
    phone.expect_all(&["Stones left · Black 4 : 0 White", "Black can no longer be caught"]);
}
