//! The coach, drills and replays.

use alkkagi_rules::physics::Vector;

use super::network::World;
use super::phone::{Phone, THREE_IN_A_ROW};
use super::pretend::Pretend;
use crate::app::drills::DRILLS;
use crate::app::ui::Kind;
use crate::input::{Key, Phase};
use crate::platform::Event;
use crate::strings::{Language, Strings};

pub const HISTORY: &str = include_str!("../../../tests/samples/saves/1/history.json");
const LINK: &str = include_str!("../../../tests/samples/replays/1.txt");

pub fn tap_and_settle(phone: &mut Phone, labels: &[&str]) {
    for label in labels {
        phone.tap(label);
        phone.settle();
    }
}

#[test]
fn a_hint_says_what_it_would_do_and_one_key_plays_it() {
    let mut phone = Phone::playing("Two on one device", &[]);
    assert!(!phone.shows("Hint"), "between two people it is in the pause card");
    phone.tap_all(&["Pause", "Hint"]);
    let words = phone.nodes().iter().find(|node| node.id == "hint").unwrap().label.clone();
    let taken: usize = words.rsplit(' ').next().unwrap().parse().unwrap();
    phone.press(&[Key::Confirm]);
    phone.settle();
    phone.expect(&format!("White, stones left: {}", 5 - taken));
    assert!(phone.nodes().iter().all(|node| node.id != "guide"));
}

#[test]
fn undo_takes_back_your_flick_with_the_computers_reply_and_a_palm_does_not_press_it() {
    let mut phone = Phone::playing("Play the computer", &[]);
    let opening = phone.table().position.clone();
    let undo = phone.find("Undo");
    for stone in ["Black stone 1", "Black stone 2"] {
        phone.touch(2, Phase::Down, undo);
        phone.flick(stone, 12.0);
        phone.settle();
        phone.touch(2, Phase::Up, undo);
    }
    phone.expect("Turn 5 of 100");
    phone.tap("Undo");
    phone.expect("Turn 3 of 100");
    phone.tap("Undo");
    assert_eq!(*phone.killed_and_restarted().table().position, opening);
}

#[test]
fn the_map_is_drawn_round_the_chosen_stone() {
    let mut phone = Phone::playing("Play the computer", &[]);
    phone.tap_all(&["Map", "Black stone 4"]);
    phone.settle();
    let stone = phone.find("Black stone 4, selected");
    let centres = phone.page.shapes.iter().filter_map(|shape| match shape.kind {
        Kind::Sector { behind, .. } => {
            Some(crate::app::ui::vector(shape.centre - shape.axis * behind))
        }
        _ => None,
    });
    let (map, legend): (Vec<_>, Vec<_>) =
        centres.partition(|it: &Vector| it.distance(stone) < 1.01);
    // The others are the legend's four, and the cuts in the computer's mask.
    assert!(map.len() > 20 && legend.len() < 10);
}

#[test]
fn there_is_no_coach_in_an_online_game_and_a_rematch_ends_the_review() {
    let mut world = World::playing(2, &THREE_IN_A_ROW);
    assert!(!world[0].shows("Hint") && !world[0].shows("Map") && !world[0].shows("Undo"));
    world[0].send(Event::Link(LINK.to_owned()));
    world[0].expect("You are in an online room. Open the link again after the game.");
    world[0].tap("OK");
    for (turn, stone) in
        ["Black stone 1", "White stone 1", "Black stone 2", "White stone 2", "Black stone 3"]
            .into_iter()
            .enumerate()
    {
        world.until(turn % 2, "Your turn");
        world[turn % 2].flick(stone, -150.0);
    }
    world.until(0, "Review");
    world.until(1, "Review");
    world[0].tap_all(&["Play again", "Review", "Retry from here"]);
    world[0].expect("Hint");
    world[1].tap("Play again");
    world.until(0, "Get ready");
    assert_eq!(world[0].shared.profile.history().len(), 1);
}

#[test]
fn a_drill_says_what_went_wrong_and_its_best_stars_are_kept() {
    let mut phone = Pretend::phone().launch();
    tap_and_settle(&mut phone, &["Learn", "Drills", "Drill 1: First flick, stars: 0"]);
    let mut stars_after = |steps: &[&str], pulls: &[f64]| {
        tap_and_settle(&mut phone, steps);
        for pull in pulls {
            let stone = if phone.shows("Black stone 1") {
                "Black stone 1"
            } else {
                "Black stone 1, selected"
            };
            phone.flick(stone, *pull);
            phone.settle();
            assert_eq!(
                phone.shows("On target, but it stopped short.") && phone.shows("Flick harder."),
                *pull == 12.0
            );
        }
        phone.nodes().iter().find(|node| node.id == "stars").unwrap().label.clone()
    };
    assert_eq!(stars_after(&[], &[12.0, 80.0]), "2 of 3 stars");
    assert_eq!(stars_after(&["Try again"], &[80.0]), "3 of 3 stars");
    assert_eq!(stars_after(&["Try again", "Hint"], &[80.0]), "1 of 3 stars");
    phone.tap("Next");
    phone.expect("2 · First flick");

    let mut phone = phone.killed_and_restarted();
    phone.tap("Back");
    phone.expect("Drill 1: First flick, stars: 3");
}

#[test]
fn every_drill_has_its_words() {
    for language in Language::all() {
        assert!(
            DRILLS.iter().all(|drill| Strings::of(language).drill_kinds.contains_key(&drill.kind))
        );
    }
}

#[test]
fn version_1_of_stars_and_history_opens_whole_and_a_retry_leaves_the_saved_game_alone() {
    let stars = include_str!("../../../tests/samples/saves/1/stars.json");
    let mut phone =
        Pretend::phone().with_file("stars.json", stars).with_file("history.json", HISTORY).launch();
    tap_and_settle(
        &mut phone,
        &["Friends", "Two on one device", "Start", "Pause", "Home", "Learn", "Drills"],
    );
    phone.expect("4 of 90 stars");
    let saved = phone.platform.files["game.json"].clone();

    tap_and_settle(
        &mut phone,
        &["Back", "Replays", "You win · Hard · Classic · 3 turns", "Review"],
    );
    phone.expect("It took 1. Another flick takes 2.");
    tap_and_settle(&mut phone, &["Next"]);
    phone.expect("Time ran out, turn passed");
    tap_and_settle(&mut phone, &["Next"]);
    assert!(phone.said("remark").unwrap().starts_with("Missed, and slid off the far edge."));
    assert!(!phone.shows("Black stone 1"));
    tap_and_settle(&mut phone, &["Better flick"]);
    phone.expect("Black stone 1");

    tap_and_settle(&mut phone, &["Retry from here"]);
    phone.expect_all(&["Your turn", "Turn 3 of 100", "White, stones left: 2"]);
    phone.flick("Black stone 1", 12.0);
    phone.settle();
    phone.expect("Turn 5 of 100");
    assert_eq!(phone.platform.files["game.json"], saved);
}

#[test]
fn a_link_plays_pauses_and_steps_and_a_bad_one_gets_its_cause() {
    let mut phone = Pretend::phone().launch();
    phone.send(Event::Link(LINK.to_owned()));
    phone.tap("Play");
    for _ in 0..20 {
        phone.wait(0.1);
    }
    phone.tap("Pause");
    let paused = phone.page.shapes.clone();
    phone.wait(5.0);
    assert!(
        phone.shows("Turn 1 of 3 · Black") && phone.page.shapes == paused && !phone.platform.moving
    );
    tap_and_settle(&mut phone, &["Play"]);
    phone.expect("Black wins · White left the game");
    tap_and_settle(&mut phone, &["Previous", "Previous"]);
    phone.expect("Stones left · Black 3 : 2 White");

    phone.send(Event::Link(LINK[..LINK.len() - 4].to_owned()));
    phone.expect("The link has been cut off. Copy all of it, or ask for it again.");
}

#[test]
fn the_last_50_games_are_kept_and_each_can_be_shared() {
    let entry = HISTORY.split_once('[').unwrap().1.rsplit_once(']').unwrap().0;
    let mut system =
        Pretend::phone().with_file("history.json", HISTORY.replace(entry, &[entry; 50].join(",")));
    system.clipboard = Some(String::new());
    let mut phone = system.launch();
    tap_and_settle(
        &mut phone,
        &[
            "Friends",
            "Two on one device",
            "Classic",
            "Rows",
            "Fewer stones",
            "Fewer stones",
            "Start",
        ],
    );
    phone.play_to_the_last_flick();
    phone.settle();
    phone.tap("Share");
    let mut phone = phone.killed_and_restarted();
    tap_and_settle(&mut phone, &["Home", "Learn", "Replays"]);
    phone.expect("Black wins · One device · Classic · 6 turns");
    assert_eq!(phone.shared.profile.history().len(), 50);
    assert_eq!(
        phone.platform.clipboard,
        Some(format!("https://home.test/replay#{}", phone.shared.profile.history()[0].replay))
    );
}

#[test]
fn a_game_against_the_computer_names_it_in_replays_whichever_side_it_played() {
    let history = include_str!("../../../tests/samples/saves/1/history.json");
    let swapped = history.replace("black", "was").replace("white", "black").replace("was", "white");
    for history in [history, &swapped] {
        let mut phone = Pretend::phone().with_file("history.json", history).launch();
        phone.tap_all(&["Learn", "Replays"]);
        assert!(phone.nodes().iter().any(|node| node.label.contains("Hard · Classic")));
    }
}
