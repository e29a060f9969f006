//! A seat is given up when the player means it, and at no other time.

use alkkagi_online::protocol::Presence;

use super::network::{LINK, Signal, World};
use super::pretend::Pretend;
use crate::platform::Event;

const WARNING: &str = "You’ll leave the room you’re in.";

/// Phones 0 and 1 play in the first room. Returns the link to a second, which phone 2 has made.
fn two_rooms() -> (World, String) {
    let mut world = World::playing(2, &[]);
    world.add(Pretend::phone(), 2);
    world[2].tap_all(&["Friends", "Invite friends · online", "Create room"]);
    world.until(2, "Waiting for friends");
    let link = world[2].nodes().iter().find(|node| node.id == "link").unwrap().label.clone();
    assert_ne!(link, LINK);
    (world, link)
}

#[test]
fn an_invite_to_a_room_that_is_full_or_gone_does_not_cost_the_seat_that_is_held() {
    let (mut world, link) = two_rooms();
    world[2].tap_all(&["Add a computer", "Easy"]);
    world.run(0.3);
    for (link, reason) in
        [(&*link, "That room is full."), ("https://home.test/r/AAAA", "The room has closed")]
    {
        world[0].send(Event::Link(link.to_owned()));
        world[0].expect(WARNING);
        world[0].tap("Join");
        world.until(0, reason);
        assert!(!world[0].shows("Watch") && !world[0].shows("Make a room"));
        world[0].tap("Back to room");
        world.until(0, "Your turn");
    }
    world.until(1, "Turn 1 of 100");
}

#[test]
fn a_seat_is_given_up_once_another_room_has_let_the_player_in() {
    let (mut world, link) = two_rooms();
    world[0].send(Event::Link(link));
    world[0].tap("Join");
    assert!(world.until(1, "Black left the game") < 1.5);
    world.until(2, "Your turn");
    world[0].expect("Black’s turn");
    assert!(world[0].shared.profile.servers.leaving.is_empty());
}

#[test]
fn making_a_new_room_while_holding_a_seat_asks_first_and_keeps_it_if_that_fails() {
    let mut world = World::playing(2, &[]);
    world.devices[0].signal = Signal::Dead;
    world.restart_app(0);
    world[0].tap_all(&["Back", "Friends", "Invite friends · online", "Create room"]);
    world[0].expect(WARNING);
    world[0].tap("Create room");
    world.until(0, "Cannot reach the server");
    assert_eq!(world.view(1).seats[0].state, Presence::Away);
    world[0].expect("Back to room");

    world.devices[0].signal = Signal::Good;
    world[0].tap("Try again");
    world.until(1, "Black left the game");
    world.until(0, "Waiting for friends");
}

#[test]
fn a_leave_pressed_with_the_connection_down_is_delivered_on_the_next_connection() {
    // Leave before the app knows that the connection is dead, after it does, and with a restart.
    for (dead_for, restarts) in [(0.0, false), (12.0, false), (12.0, true)] {
        let mut world = World::playing(2, &[]);
        world.devices[1].signal = Signal::Dead;
        world.run(dead_for);
        world[1].tap_all(&["Menu", "Leave", "Leave"]);
        world.run(5.0);
        assert!(!world[1].shows("Back to room") && !world[0].shows("You win"));
        if restarts {
            world.restart_app(1);
        }
        world.devices[1].signal = Signal::Good;
        assert!(world.until(0, "White left the game") < 15.0);
        world.run(1.0);
        let sockets = world[1].platform.sockets_opened;
        world.run(60.0);
        assert_eq!(world[1].platform.sockets_opened, sockets, "it is said only until it is heard");
    }
}

#[test]
fn a_leave_that_is_still_owed_goes_ahead_of_a_new_room_and_never_follows_a_return() {
    let mut world = World::lobby(2, &["2 : 2"]);
    world.open_link(1);
    world.devices[1].signal = Signal::Dead;
    world[1].tap_all(&["Back", "Leave"]);
    world.run(1.0);
    world.devices[1].signal = Signal::Good;
    world.open_link(1);
    assert!(world.until(1, "White 1: You") < 1.0);
    world.run(30.0);
    world[0].expect("White 1: Friend");
}

#[test]
fn a_link_to_play_after_a_link_to_watch_takes_a_seat() {
    let mut world = World::lobby(2, &[]);
    world[1].send(Event::Link(LINK.replace("/r/", "/?join=") + "&watch"));
    world.until(1, "Take a seat");
    world.open_link(1);
    world.until(1, "White: You");
}

#[test]
fn a_link_to_a_room_that_has_closed_says_so_and_offers_to_make_one() {
    let mut world = World::lobby(2, &[]);
    world[1].send(Event::Link("https://home.test/r/AAAA".to_owned()));
    world.until(1, "The room has closed");
    world[1].expect("Or the link is wrong: no room has that code.");
    world[1].tap("Make a room");
    world.until(1, "Black: You");

    // The server's page for that link makes the same offer.
    let mut phone = Pretend::phone().launch();
    phone.send(Event::Link("https://home.test/?new".to_owned()));
    phone.expect("Create room");
}
