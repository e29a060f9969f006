//! Being offered a nickname, sharing one, and hiding someone else's.

use super::evening::{open_card, take_nickname};
use super::network::World;
use crate::platform::Event;

#[test]
fn a_friend_who_comes_by_a_link_is_offered_one_and_the_game_does_not_wait_unseen_behind_it() {
    let mut world = World::lobby(2, &[]);
    world.open_link(1);
    assert!(!world[0].shows("Add a nickname"));
    world.check_layouts(1);
    world[1].tap("Add a nickname");
    world[1].activate("Edit");
    assert!(world.until(1, "Board") <= 3.0);
    // The system's keyboard was still up.
    world[1].send(Event::Answered("Jun".to_owned()));
    world.until(0, "White is Jun");
}

#[test]
fn two_with_one_nickname_are_told_apart_and_a_removal_names_which() {
    let mut world = World::lobby(3, &["2 : 2"]);
    for (phone, nickname) in [(1, "Mina"), (2, "mina")] {
        take_nickname(&mut world[phone], nickname);
        world.open_link(phone);
    }
    world[0].expect_all(&["White 1 is Mina #2", "Black 2 is mina #3"]);
    world[0].tap("People");
    open_card(&mut world[0], "mina #3");
    world[0].tap("Remove from the room");
    world[0].expect("Remove mina #3?");
    world.check_layouts(0);
    world[0].tap("Remove from the room");
    world.until(1, "White 1 is Mina");
}

#[test]
fn a_hidden_nickname_stays_hidden_through_a_change_a_restart_and_in_replays() {
    let mut world = World::lobby(2, &["Fewer stones", "Fewer stones"]);
    world[0].tap("People");
    let host = world.name(0);
    open_card(&mut world[0], &host);
    world[0].tap("Your name");
    world[0].send(Event::Pasted("Rude".to_owned()));
    world.gather();
    world.lose(1, 0);
    world[1].tap_all(&["Menu", "People"]);
    open_card(&mut world[1], "Rude");
    world.check_layouts(1);
    world[1].tap("Hide their nickname");
    world[1].expect_all(&[&host, "Show their nickname"]);

    world[0].shared.profile.settings.name.as_mut().unwrap().nickname = "Ruder".parse().ok();
    world.restart_app(1);
    world.until(1, &format!("Black is {host}"));
    world.run(1.0);
    assert!(world[1].nodes().iter().all(|node| !node.label.contains("Rude")));
    assert!(!String::from_utf8_lossy(&world[1].platform.files["history.json"]).contains("Rude"));
}
