//! Ordinary play.

use alkkagi_rules::physics::Vector;

use super::phone::{FROM_ROWS, Phone, THREE_IN_A_ROW};
use super::pretend::Pretend;
use crate::input::Key::{Back, Confirm, Down, Right, Tab};
use crate::input::Phase;
use crate::platform::Event;

#[test]
fn the_computer_is_seen_to_aim_and_then_the_screen_rests() {
    for rules in ["Classic", "Marbles", "Extreme"] {
        let mut phone = Phone::playing("Play the computer", &[rules, "Hard"]);
        phone.press(&[Confirm]);
        let mut frames_with_its_aim = 0;
        while phone.platform.moving {
            phone.wait(0.05);
            let has_aim = phone.nodes().iter().any(|node| node.id == "aim");
            frames_with_its_aim += u32::from(has_aim && phone.shows("Taking aim…"));
        }
        assert!(frames_with_its_aim >= 10, "{rules}");
        phone.expect("Your turn");
    }
}

#[test]
fn a_game_ends_on_its_card_and_play_again_moves_the_opening_on() {
    let mut phone =
        Phone::playing("Two on one device", &[&["2 : 2"], &THREE_IN_A_ROW[..]].concat());
    phone.expect("Black 1’s turn");
    phone.play_to_the_last_flick();
    phone.settle();
    for line in ["Black wins", "Stones left · Black 3 : 0 White"] {
        phone.expect(line);
    }
    phone.tap("Play again");
    phone.expect("White 1’s turn");
    phone.expect("Score 1 : 0");
}

#[test]
fn the_card_says_when_100_turns_decided_it() {
    let turns = ["\"passed\""; 99].join(",");
    let sample = include_str!("../../../tests/samples/saves/1/game.json");
    let (start, rest) = sample.split_once("\"turns\":[").unwrap();
    let save = format!("{start}\"turns\":[{turns}]{}", rest.split_once(']').unwrap().1);
    let mut phone = Pretend::phone()
        .with_file("game.json", save.replace("\"opener\":0", "\"opener\":1"))
        .launch();
    phone.expect("Turn 100 of 100");
    phone.flick("Black stone 1", -150.0);
    phone.settle();
    for line in [
        "The computer wins",
        "After 100 turns, stones left decide",
        "Stones left · Black 4 : 5 White",
    ] {
        phone.expect(line);
    }
}

#[test]
fn the_screen_shows_a_cancel_before_the_release() {
    let mut phone = Phone::playing("Play the computer", &[]);
    let start = phone.find("Black stone 3");
    phone.pull("Black stone 3", 200.0);
    phone.expect("Power 100%");
    phone.touch(1, Phase::Move, start);
    phone.expect("Let go to cancel");
    phone.touch(1, Phase::Up, start);
    phone.expect("Your turn");
}

#[test]
fn a_second_finger_on_a_button_only_trims() {
    let mut phone = Phone::playing("Play the computer", &[]);
    phone.pull("Black stone 3", 80.0);
    let pause = phone.find("Pause");
    phone.touch(2, Phase::Down, pause);
    phone.touch(2, Phase::Up, pause + Vector::new(20.0, 0.0));
    phone.expect("Aim 1.1° right");
}

#[test]
fn keys_alone_work_the_menus_and_the_game() {
    let mut phone = Pretend::phone().launch();
    phone.press(&[Down, Down, Down, Right, Right]);
    assert!(phone.nodes().iter().any(|node| node.focused && node.label == "Learn"));
    phone.press(&[Confirm, Back, Down, Confirm, Confirm]);
    phone.expect("Black stone 1, selected");
    phone.expect("Power 55%");
    phone.press(&[Down, Back, Confirm, Tab, Confirm]);
    phone.expect("Paused");
    phone.press(&[Back]);
    phone.expect("Power 53%");
    phone.press(&[Confirm]);
    phone.expect("Sliding…");
}

#[test]
fn a_push_of_the_stick_moves_the_focus_one_step() {
    let mut phone = Pretend::phone().launch();
    for tilt in [0.9, 0.0, 0.7, 0.9, 0.5, 1.0] {
        phone.send(Event::Stick(Vector::new(0.0, tilt)));
    }
    assert!(phone.nodes().iter().any(|node| node.focused && node.label == "Play the computer"));
}

#[test]
fn a_harder_impact_is_louder_and_the_settings_can_stop_sound_and_haptics() {
    let effects = |pull, turned_off: &[&str]| {
        let mut phone = Phone::playing("Two on one device", &FROM_ROWS);
        for label in [&["Pause", "Settings"], turned_off, &["Back", "Resume"]].concat() {
            phone.tap(label);
        }
        phone.flick("Black stone 3", pull);
        phone.platform.volumes = vec![];
        phone.platform.ticks = vec![];
        phone.settle();
        (phone.platform.volumes.first().copied(), phone.platform.ticks.first().copied())
    };
    let ((soft, soft_tick), (hard, hard_tick)) = (effects(65.0, &[]), effects(120.0, &[]));
    assert!(soft.unwrap() < hard.unwrap() && soft_tick.unwrap() < hard_tick.unwrap());
    assert_eq!(effects(120.0, &["Sound"]), (None, hard_tick));
    assert_eq!(effects(120.0, &["Haptics"]), (hard, None));
}

#[test]
fn the_ghost_finger_shows_until_the_first_flick() {
    let mut phone = Phone::playing("Two on one device", &[]);
    phone.wait(1.0);
    assert!(phone.platform.moving);
    phone.flick("Black stone 3", 12.0);
    let phone = phone.killed_and_restarted();
    phone.expect("White’s turn");
    assert!(!phone.platform.moving);
}

#[test]
fn language_and_motion_follow_the_system_until_they_are_chosen() {
    for (tag, settings) in
        [("ko-KR", "설정"), ("KO_kr.UTF-8", "설정"), ("kok-IN", "Settings"), ("", "Settings")]
    {
        let mut system = Pretend::phone();
        system.preferences.language = tag.to_owned();
        system.preferences.reduced_motion = true;
        let mut phone = system.launch();
        phone.tap(settings);
        assert!(!phone.platform.moving);
        phone.tap("English");
        phone.tap("Reduced motion");
        assert!(phone.platform.moving);
    }
}

#[test]
fn the_systems_way_back_asks_before_leaving_a_game_and_the_screen_is_awake_only_in_one() {
    let mut phone = Phone::playing("Play the computer", &[]);
    let situation =
        |phone: &Phone| (phone.platform.situation.in_game, phone.platform.situation.has_way_back);
    assert_eq!(situation(&phone), (true, true));
    phone.send(Event::Back);
    phone.expect("Paused");
    assert_eq!(situation(&phone), (false, true));
    phone.send(Event::Back);
    phone.expect("Your turn");
    phone.tap_all(&["Pause", "Home"]);
    assert_eq!(situation(&phone), (false, false));
}
