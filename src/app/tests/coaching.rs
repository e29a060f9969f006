//! What the review says, the retry, and the record of help.

use std::f64::consts::FRAC_PI_2;

use alkkagi_online::protocol::Replay;
use alkkagi_rules::game::{Game, Seat, Setup};
use alkkagi_rules::physics::{Flick, Side, Vector};

use super::phone::Phone;
use super::pretend::Pretend;
use super::study::tap_and_settle;
use crate::input::Phase;
use crate::platform::Event;

fn label_of(phone: &Phone, id: &str) -> String {
    phone.nodes().iter().find(|node| node.id == id).unwrap().label.clone()
}

fn reviewing(data: &str) -> Phone {
    let mut phone = Pretend::phone().launch();
    phone.send(Event::Link(format!("alkkagi://replay#{data}")));
    tap_and_settle(&mut phone, &["Review"]);
    phone
}

/// A game against Easy, lost by flicking each stone off the near edge.
fn lost_game(first: &[&str]) -> Phone {
    let mut phone = Phone::playing("Play the computer", &[]);
    tap_and_settle(&mut phone, first);
    throw_stones_away(&mut phone);
    phone
}

fn throw_stones_away(phone: &mut Phone) {
    while !phone.shows("Review") {
        let stone = phone.nodes().iter().find(|node| node.label.starts_with("Black stone"));
        phone.flick(&stone.unwrap().label.clone(), -150.0);
        phone.settle();
        phone.wait(1.0);
    }
}

#[test]
fn the_review_counts_what_fell_and_its_fix_is_the_better_flick() {
    assert!(
        label_of(&reviewing("AadU2S4BAAUgCkNFJxAA"), "remark").starts_with("Took 2 and lost 1.")
    );
    let off_post = label_of(&reviewing("ARiHJ_EBAgUgCkFaIsQA"), "remark");
    assert!(off_post.starts_with("Bounced off a post, and fell."));
    let mut phone =
        reviewing("AagXZs0BAAUgCkLSJxANvn8nEAgnuQnEDWsYIDUJO9oTiA2UVSIHCryYIygOuKgaBQA");
    phone.expect("Great flick: it took 2 stones.");
    tap_and_settle(&mut phone, &["Next", "Next"]);
    let fix = label_of(&phone, "remark");
    let percent = fix
        .strip_prefix("On target, but it stopped short. Too soft: ")
        .unwrap()
        .split_once('%')
        .unwrap()
        .0;
    tap_and_settle(&mut phone, &["Better flick"]);
    assert!(label_of(&phone, "remark").starts_with(&format!("At {percent}% this takes")));
}

#[test]
fn the_slider_follows_a_finger_from_the_opening_to_the_end() {
    let mut phone =
        reviewing("AagXZs0BAAUgCkLSJxANvn8nEAgnuQnEDWsYIDUJO9oTiA2UVSIHCryYIygOuKgaBQA");
    let slider = phone.page.slider.unwrap();
    let at = |share: f32, below: f32| {
        Vector::new((slider.x + slider.w * share).into(), (slider.center().y + below).into())
    };
    phone.look();
    phone.touch(1, Phase::Down, at(0.5, 0.0));
    assert!(label_of(&phone, "status").starts_with("Turn 4 of 8"));
    phone.touch(1, Phase::Move, at(1.2, 90.0));
    assert!(label_of(&phone, "status").starts_with("Turn 8 of 8"));
    phone.touch(1, Phase::Up, at(0.0, 0.0));
    phone.touch(1, Phase::Move, at(0.5, 0.0));
    phone.expect("The opening");
}

#[test]
fn a_retry_keeps_your_side_and_outlasts_back_and_a_restart_with_no_map() {
    let mut phone = lost_game(&["Map"]);
    tap_and_settle(&mut phone, &["Review", "Next", "Retry from here"]);
    phone.expect_all(&["Your turn", "Turn 3 of 100"]);
    assert!(phone.nodes().iter().all(|node| node.id != "legend"));
    let stone = phone.nodes().iter().find(|node| node.label.starts_with("Black stone")).unwrap();
    let stone = stone.label.clone();
    assert!(phone.find(&stone).y > phone.find("Board").y, "Black is ours, and is nearest");
    phone.flick(&stone, 12.0);
    phone.settle();
    phone.expect("Turn 5 of 100");

    tap_and_settle(&mut phone, &["Back", "Retry from here", "Not now"]);
    let mut phone = phone.killed_and_restarted();
    tap_and_settle(&mut phone, &["Back", "Home", "Back to retry"]);
    let mut phone = phone.killed_and_restarted();
    phone.expect("Turn 5 of 100");
    phone.tap("Undo");
    phone.expect("Turn 3 of 100");
    assert!(phone.page.button("Undo").is_none(), "the retry began here");
}

#[test]
fn a_new_retry_is_of_the_position_on_show_and_can_be_reviewed() {
    let mut phone = lost_game(&[]);
    tap_and_settle(&mut phone, &["Review", "Retry from here"]);
    phone.flick("Black stone 1", 12.0);
    phone.settle();
    tap_and_settle(&mut phone, &["Back", "Back", "Home", "Play the computer", "Normal", "Start"]);
    throw_stones_away(&mut phone);
    tap_and_settle(&mut phone, &["Review", "Retry from here", "Start the new one"]);
    assert!(phone.shows("Turn 1 of 100") && phone.draws("Normal"));
    throw_stones_away(&mut phone);
    tap_and_settle(&mut phone, &["Review"]);
    phone.expect("Retry from here");
}

#[test]
fn the_review_has_one_verdict_and_says_whose_stone_it_was() {
    let mut game = Game::new(Setup::default(), Seat::FIRST);
    // Black takes one where two could be had, and then White's glancing hit loses only its own.
    for (stone, angle, power) in [(2, FRAC_PI_2, 0.6), (5, 3.0 * FRAC_PI_2 + 0.095, 0.8)] {
        game.flick(Flick::nearest(stone, angle, power)).unwrap();
    }
    let entry = format!(
        r#"{{"replay":"{}","players":{{"black":"you","white":{{"computer":"rank1"}}}}}}"#,
        Replay(game)
    );
    let mut phone = Pretend::phone()
        .with_file("history.json", format!(r#"{{"version":1,"data":[{entry}]}}"#))
        .launch();
    for id in ["Learn", "Replays", "Watch(0)", "Viewer(Review)"] {
        phone.activate(id);
        phone.settle();
    }
    let verdict = label_of(&phone, "remark");
    assert_eq!(verdict.contains(" takes "), !verdict.starts_with("Good"), "{verdict}");
    assert!(phone.page.buttons.len() <= 6, "Back and Share among them");
    tap_and_settle(&mut phone, &["Next"]);
    assert!(label_of(&phone, "remark").starts_with("It hit, but Kkuri’s own stone ran off."));
}

#[test]
fn a_drills_hint_is_remembered_until_it_is_solved() {
    let mut phone = Pretend::phone().launch();
    tap_and_settle(
        &mut phone,
        &["Learn", "Drills", "Drill 1: First flick, stars: 0", "Hint", "Back"],
    );
    let mut phone = phone.killed_and_restarted();
    for (way, stars) in [
        (&["Drill 1: First flick, stars: 0"][..], "1 of 3 stars"),
        (&["Try again"], "3 of 3 stars"),
    ] {
        tap_and_settle(&mut phone, way);
        phone.flick("Black stone 1", 80.0);
        phone.settle();
        phone.expect(stars);
    }
}

#[test]
fn how_to_play_says_push_to_someone_who_pushes() {
    let mut phone = Pretend::phone().launch();
    phone.tap_all(&["Settings", "Push towards the target", "Back", "Learn", "How to play"]);
    for _ in 0..2 {
        let text = label_of(&phone, "text");
        assert!(text.contains("push") && !text.contains("pull"), "{text}");
        phone.tap("Next");
    }
}

#[test]
fn a_game_is_filed_with_its_date_and_with_any_help() {
    for (tools, is_helped) in [(&[][..], false), (&["Hint", "Hint"], true), (&["Map", "Map"], true)]
    {
        let mut phone = lost_game(tools).killed_and_restarted();
        assert_eq!(phone.shows("With the coach’s help"), is_helped);
        tap_and_settle(&mut phone, &["Play again"]);
        assert!(!phone.table().was_helped() && phone.table().near == Side::Black);
        tap_and_settle(&mut phone, &["Pause", "Home", "Learn", "Replays"]);
        phone.expect(if is_helped { "Jan 1 · With the coach’s help" } else { "Jan 1" });
    }
}

#[test]
fn a_drill_says_first_try_only_of_the_very_first() {
    let solve = |phone: &mut Phone| {
        tap_and_settle(phone, &["Learn", "Drills", "Drill 1: First flick, stars: 0"]);
        phone.flick("Black stone 1", 80.0);
        phone.settle();
    };
    let mut phone = Pretend::phone().launch();
    solve(&mut phone);
    phone.expect("First try, with no help");

    let mut phone = Pretend::phone().launch();
    tap_and_settle(&mut phone, &["Learn", "Drills", "Drill 1: First flick, stars: 0"]);
    phone.flick("Black stone 1", 12.0);
    let mut phone = phone.killed_and_restarted();
    phone.tap_all(&["Back"; 3]);
    solve(&mut phone);
    phone.expect("First try this time, with no help");
}

#[test]
fn version_1_of_a_retry_opens_whole() {
    let sample = include_str!("../../../tests/samples/saves/1/retry.json");
    let phone = Pretend::phone().with_file("retry.json", sample).launch();
    phone.expect_all(&["Your turn", "Turn 2 of 100", "White stone 1"]);
    assert!(phone.find("White stone 1").y > phone.find("Black stone 1").y);
}
