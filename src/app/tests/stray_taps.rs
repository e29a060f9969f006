//! A tap too many, or one at the wrong moment, costs the player nothing.

use alkkagi_rules::game::{Formation, Pattern, Seating, Setup};
use alkkagi_rules::physics::{Kit, Side, Vector};

use super::network::World;
use super::phone::{Phone, THREE_IN_A_ROW};
use super::pretend::Pretend;
use super::study::HISTORY;
use crate::input::{Key, Phase};
use crate::platform::Event;

const HANDOVER: &str = "Pass the phone to White";

fn labels(phone: &Phone) -> Vec<String> {
    phone.nodes().iter().map(|node| node.label.clone()).collect()
}

/// Taps `label`, and a quarter of a second later every button of the screen that it led to.
#[track_caller]
fn assert_a_second_tap_does_nothing(phone: &mut Phone, label: &str) {
    phone.tap(label);
    phone.wait(0.25);
    let (before, sent) = (labels(phone), phone.platform.wire.len());
    assert!(!phone.page.buttons.is_empty());
    for button in phone.page.buttons.clone() {
        let at = crate::app::ui::vector(button.rect.center());
        phone.touch(1, Phase::Down, at);
        phone.touch(1, Phase::Up, at);
        phone.send(Event::Activate(button.id));
    }
    phone.send(Event::Key(Key::Confirm.into()));
    assert_eq!((labels(phone), phone.platform.wire.len()), (before, sent), "after {label}");
}

#[test]
fn a_new_screen_or_card_ignores_the_second_of_two_quick_taps() {
    let mut phone = Pretend::phone().launch();
    assert_a_second_tap_does_nothing(&mut phone, "Friends");
    assert_a_second_tap_does_nothing(&mut phone, "Two on one device");
    phone.tap_all(&["Free placement", "One game"]);
    for label in ["Start", "Ready", "OK", "Ready", "Pause", "Home", "Play the computer"] {
        assert_a_second_tap_does_nothing(&mut phone, label);
    }

    let mut phone = Phone::playing("Two on one device", &THREE_IN_A_ROW);
    phone.play_to_the_last_flick();
    phone.settle();
    assert_a_second_tap_does_nothing(&mut phone, "Review");

    let mut world = World::playing(2, &[]);
    for label in ["Menu", "Leave"] {
        assert_a_second_tap_does_nothing(&mut world[0], label);
    }
    world[0].expect("Leave this room?");
}

#[test]
fn buttons_work_again_after_300_ms_and_the_mirror_says_so_without_being_asked() {
    let mut phone = Pretend::phone().launch();
    phone.platform.preferences.reduced_motion = true;
    phone.tap("Play the computer");
    let is_disabled =
        |phone: &Phone| phone.nodes().iter().any(|node| node.label == "Start" && node.disabled);
    assert!(is_disabled(&phone));
    assert_eq!(phone.platform.wake, crate::platform::Wake::After(0.3));

    phone.wait(0.301);
    assert!(!is_disabled(&phone));
    let start = phone.find("Start");
    phone.touch(1, Phase::Down, start);
    phone.touch(1, Phase::Up, start);
    phone.expect("Your turn");
}

#[test]
fn a_card_that_comes_by_itself_ignores_a_tap_that_was_on_its_way() {
    let mut phone = Phone::playing("Two on one device", &THREE_IN_A_ROW);
    phone.play_to_the_last_flick();
    while !phone.shows("Play again") {
        phone.wait(0.05);
    }
    phone.send(Event::Key(Key::Confirm.into()));
    phone.expect("Black wins");
}

#[test]
fn on_one_device_a_card_says_to_pass_the_phone_between_formations() {
    let mut phone = Phone::playing("Two on one device", &["Free placement"]);
    phone.tap("Ready");
    assert!(phone.shows(HANDOVER) && !phone.shows("Black stone 1"));
    phone.tap("OK");
    phone.expect("White, place your stones");

    let mut phone = Phone::playing("Play the computer", &["Free placement"]);
    phone.tap("Ready");
    phone.expect("Your turn");
}

#[test]
fn home_on_a_result_keeps_the_result_and_the_running_score() {
    let mut phone = Phone::playing("Two on one device", &THREE_IN_A_ROW);
    phone.play_to_the_last_flick();
    phone.settle();
    phone.tap("Home");
    let mut phone = phone.killed_and_restarted();
    phone.tap_all(&["Friends", "Two on one device"]);

    phone.tap_all(&["Continue"]);
    phone.expect("Black wins");
    phone.tap("Play again");
    phone.expect("Score 1 : 0");
}

#[test]
fn back_just_before_the_result_card_does_not_skip_it() {
    let mut phone = Phone::playing("Two on one device", &THREE_IN_A_ROW);
    phone.play_to_the_last_flick();
    while !phone.shows("Game over") {
        phone.wait(0.02);
    }
    assert!(!phone.shows("Black wins"));
    phone.send(Event::Back);
    phone.tap("Resume");
    phone.settle();
    phone.expect("Black wins");
}

#[test]
fn a_stone_in_mid_drag_stays_where_it_is_when_another_finger_presses_ready() {
    let mut phone = Phone::playing("Play the computer", &["Free placement"]);
    phone.pull("Black stone 1", -500.0);
    let ready = phone.find("Ready");
    phone.look();
    phone.touch(2, Phase::Down, ready);
    phone.touch(2, Phase::Up, ready);
    phone.expect("Your turn");
    assert_eq!(phone.places(Side::Black)[0], Vector::new(-3.3, -1.0));
}

#[test]
fn a_paused_game_is_still_paused_after_a_restart() {
    let mut phone = Phone::playing("Play the computer", &[]);
    phone.flick("Black stone 3", 12.0);
    phone.tap("Pause");
    let mut phone = phone.killed_and_restarted();
    for _ in 0..100 {
        phone.wait(0.1);
    }
    phone.tap("Resume");
    phone.expect("Turn 2 of 100");
}

#[test]
fn play_again_starts_placing_from_the_last_formations() {
    let wedge = |side| {
        Formation::preset(Pattern::Wedge, side, Setup::new(Kit::Classic, Seating::Singles, 3))
            .places()
            .to_vec()
    };
    let choices = [&THREE_IN_A_ROW[..], &["Free placement"]].concat();
    let mut phone = Phone::playing("Two on one device", &choices);
    phone.tap_all(&["Wedge", "Ready", "OK", "Wedge", "Ready"]);
    phone.play_to_the_last_flick();
    phone.settle();
    phone.tap_all(&["Play again", "Ready", "OK", "Ready"]);
    assert_eq!(Side::BOTH.map(|side| phone.places(side)), Side::BOTH.map(wedge));

    let mut world = World::playing(2, &choices);
    for phone in 0..2 {
        world[phone].tap_all(&["Wedge", "Ready"]);
    }
    for (turn, stone) in
        ["Black stone 1", "White stone 1", "Black stone 2", "White stone 2", "Black stone 3"]
            .into_iter()
            .enumerate()
    {
        world.until(turn % 2, "Your turn");
        world[turn % 2].flick(stone, -150.0);
    }
    for label in ["Play again", "Ready"] {
        for phone in 0..2 {
            world.until(phone, label);
            world[phone].tap(label);
        }
    }
    world.until(1, "Your turn");
    assert_eq!(Side::BOTH.map(|side| world[0].places(side)), Side::BOTH.map(wedge));
}

#[test]
fn the_keyboard_scrolls_a_long_list_of_replays() {
    let entry = HISTORY.split_once('[').unwrap().1.rsplit_once(']').unwrap().0;
    let history = HISTORY.replace(entry, &[entry; 30].join(","));
    let mut phone = Pretend::phone().with_file("history.json", history).launch();
    phone.tap_all(&["Learn", "Replays"]);
    phone.press(&[Key::Down; 31]);
    let focused = phone.nodes().iter().find(|node| node.focused).unwrap();
    assert!(focused.id == "Watch(29)" && focused.rect[1] + focused.rect[3] < 844.0, "{focused:?}");
}
