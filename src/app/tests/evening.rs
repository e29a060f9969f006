//! Names, and a room that lasts an evening.

use super::network::World;
use super::phone::Phone;
use super::pretend::Pretend;
use crate::platform::Event;

/// The widest nickname allowed.
pub const LONG_NAME: &str = "뷁뷁뷁뷁뷁뷁뷁뷁뷁뷁뷁뷁";
const THREE_STONES: [&str; 2] = ["Fewer stones", "Fewer stones"];

/// Sets the nickname, starting and ending at Home.
pub fn take_nickname(phone: &mut Phone, nickname: &str) {
    phone.tap_all(&["Settings", "Your name"]);
    phone.send(Event::Pasted(nickname.to_owned()));
    phone.tap_all(&["Back", "Back"]);
}

/// Opens someone's card from the list of people.
pub fn open_card(phone: &mut Phone, name: &str) {
    let label =
        phone.nodes().iter().find(|node| node.label.starts_with(name)).unwrap().label.clone();
    phone.tap(&label);
}

#[test]
fn a_nickname_is_typed_or_pasted_and_a_bad_one_says_why_and_loses_nothing() {
    let mut phone = Pretend::phone().launch();
    phone.tap_all(&["Settings", "Your name"]);
    for letter in " Min Jx".chars() {
        phone.send(Event::Typed(letter.to_string()));
    }
    phone.send(Event::Erase);
    phone.tap_all(&["Back", "Your name"]);
    phone.expect("Nickname: Min J");
    for (text, cause) in
        [("a\tb", "invisible"), ("🙂", "Hangul or Latin"), ("abcdefghijklm", "at most 12")]
    {
        phone.send(Event::Pasted(text.to_owned()));
        assert!(phone.nodes().iter().any(|node| node.label.contains(cause)), "{cause}");
    }
    let mut phone = phone.killed_and_restarted();
    phone.tap_all(&["Back", "Your name", "Nickname: Min J"]);
    phone.send(Event::Answered(String::new()));
    assert_eq!(phone.shared.profile.settings.name.as_ref().unwrap().nickname, None);
}

#[test]
fn friends_see_a_nickname_in_the_lobby_on_the_plate_in_the_result_and_in_the_replay() {
    let mut world = World::lobby(2, &THREE_STONES);
    take_nickname(&mut world[1], "{seat} 별");
    world.open_link(1);
    assert!(world[0].draws("{seat} 별"));
    world.until(0, "Your turn");
    assert!(world[0].draws("{seat} 별") && world[0].shows("White is {seat} 별"));
    world.lose(0, 1);
    assert!(world[0].draws("{seat} 별 wins") && world[1].draws("You win"));
    world[0].tap("Leave");
    world.restart_app(0);
    world[0].tap_all(&["Learn", "Replays"]);
    assert!(world[0].draws("{seat} 별 wins"));
}

#[test]
fn the_host_changes_the_rules_and_the_handicap_and_everyone_plays_them() {
    let mut world = World::lobby(2, &THREE_STONES);
    take_nickname(&mut world[1], LONG_NAME);
    world.gather();
    world.check_layouts(0);
    world.lose(0, 1);
    world.check_layouts(0);
    world[0].tap_all(&["Menu", "Room"]);
    world.check_layouts(0);
    world[0].tap_all(&["Change rules", "Marbles", "Options"]);
    world[0].activate("Favour(Black)");
    world.check_layouts(0);
    world[0].tap_all(&["Apply"]);
    world.until(1, "Waiting for the host");
    world[1].tap("Move to Red");
    world.until(0, "Blue: You");
    world.check_layouts(0);
    world[0].tap("Start");
    world.until(1, "Your turn");
    assert_eq!(world.view(0).setup.handicap().unwrap().stones, 1);
    world.assert_screens_agree();
}

#[test]
fn a_watcher_lines_up_and_takes_the_losers_seat_and_the_tally_is_by_name() {
    let mut world = World::lobby(3, &THREE_STONES);
    world.gather();
    world[2].tap("Watch");
    world.until(2, "Board");
    world.lose(0, 1);
    world[2].tap("Play next");
    world.until(0, &format!("Winner stays on. Next: {}", world.name(2)));
    world[0].expect("You’re back in line");
    world.check_layouts(2);
    world[1].tap("Play again");
    world.lose(2, 1);
    world[0].tap_all(&["Menu", "Room"]);
    world[0].expect(&format!("{}, White, Won 2 of 2", world.name(1)));
    world[0].expect(&format!("{}, No. 1 in line · host, Won 0 of 1", world.name(0)));
}

#[test]
fn someone_removed_or_locked_out_is_told_so() {
    let mut world = World::lobby(3, &["2 : 2"]);
    world.open_link(1);
    world[0].tap_all(&["People", "Lock the room"]);
    let name = world.name(1);
    open_card(&mut world[0], &name);
    world.check_layouts(0);
    world[0].tap_all(&["Remove from the room", "Remove from the room"]);
    world.until(1, "The host has removed you from this room.");
    world.open_link(2);
    world[2].expect("The host has locked this room.");
    assert!(!world[2].shows("Watch"));
}
