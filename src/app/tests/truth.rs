//! What the screen says of a room is what has happened in it.

use alkkagi_online::protocol::Phase;

use super::network::{LINK, Signal, World};
use super::phone::THREE_IN_A_ROW;
use super::pretend::Pretend;
use crate::platform::{Event, Role};

const TIMED_OUT: &str = "Time ran out, turn passed";
const FLICK_LOST: &str = "Your flick didn’t get through";
const LOST_WHILE_AWAY: &str = "You lost this game while away";
const CANNOT_STORE: &str = "The server could not save. Try again.";

/// Hides the app, and unless `stays_connected` also freezes it and cuts its connection.
fn put_away(world: &mut World, phone: usize, stays_connected: bool) {
    world[phone].send(Event::Hidden);
    world.run(0.1);
    if !stays_connected {
        world.devices[phone].frozen = true;
        world.devices[phone].signal = Signal::Dead;
    }
}

fn bring_back(world: &mut World, phone: usize) {
    world.devices[phone].frozen = false;
    world.devices[phone].signal = Signal::Good;
    world[phone].send(Event::Shown);
}

/// White flicks their last stone off the board.
fn finish(world: &mut World) {
    for (turn, stone) in [1, 1, 2, 2, 3, 3].into_iter().enumerate() {
        let (side, down) = [("Black", 12.0), ("White", -150.0)][turn % 2];
        world.until(turn % 2, "Your turn");
        world[turn % 2].flick(&format!("{side} stone {stone}"), down);
    }
}

#[test]
fn a_flick_is_said_not_to_have_arrived_when_and_only_when_it_did_not() {
    for (signal, answered) in
        [(Signal::Dead, false), (Signal::Dead, true), (Signal::Deaf, false), (Signal::Deaf, true)]
    {
        let mut world = World::playing(2, &["Classic", "Rows"]);
        world.devices[0].signal = signal;
        world[0].flick("Black stone 3", 80.0);
        world.until(1, "Your turn");
        world.run(12.0);
        if answered {
            world[1].flick("White stone 1", 12.0);
        }
        let arrived = world.view(1).position.count(alkkagi_rules::physics::Side::White) == 4;
        assert_eq!(arrived, signal == Signal::Deaf);
        world.run(0.2);

        world.devices[0].signal = Signal::Good;
        world.until(0, if answered { "Your turn" } else { "White’s turn" });
        assert_eq!(world[0].shows(FLICK_LOST), !arrived);
        assert!(!world[0].shows(TIMED_OUT));
    }
}

#[test]
fn a_player_who_returns_after_their_turn_ran_out_is_told() {
    for (stays_connected, answered) in [(true, false), (true, true), (false, false), (false, true)]
    {
        let mut world = World::playing(2, &[]);
        put_away(&mut world, 0, stays_connected);
        world.until(1, "Your turn");
        if answered {
            world[1].flick("White stone 1", 12.0);
        }
        world.run(10.0);
        bring_back(&mut world, 0);
        assert!(world.until(0, TIMED_OUT) < 1.0);
        world.run(4.0);
        assert!(!world[0].shows(TIMED_OUT));
    }
}

#[test]
fn a_player_who_missed_only_the_others_flick_is_told_of_no_time_out() {
    let mut world = World::playing(2, &[]);
    put_away(&mut world, 1, false);
    world[0].flick("Black stone 3", 12.0);
    world.run(15.0);
    bring_back(&mut world, 1);
    world.until(1, "Your turn");
    assert!(!world[1].shows(TIMED_OUT));
}

#[test]
fn a_player_who_was_dropped_while_away_is_told_that_they_lost() {
    for (stays_connected, restarts) in [(true, false), (false, false), (false, true)] {
        let mut world = World::playing(2, &[]);
        put_away(&mut world, 1, stays_connected);
        world.until(0, "Go on without them");
        world[0].tap("Go on without them");
        world.until(0, "You win");
        bring_back(&mut world, 1);
        if restarts {
            world.restart_app(1);
        }
        world.until(1, LOST_WHILE_AWAY);
    }
}

#[test]
fn a_seat_that_was_freed_in_the_lobby_is_not_called_a_lost_game() {
    let mut world = World::lobby(2, &["2 : 2"]);
    world.open_link(1);
    put_away(&mut world, 1, false);
    world.run(601.0);
    bring_back(&mut world, 1);
    world.until(1, "You are out of the room");
}

/// Presses those buttons while the server cannot store anything, and then again once it can.
#[track_caller]
fn refused_and_then_granted(world: &mut World, phone: usize, labels: &[&str]) {
    world.disk_is_full = true;
    world[phone].tap_all(labels);
    world.until(phone, CANNOT_STORE);
    world.disk_is_full = false;
    world.run(3.5);
    world[phone].tap_all(labels);
    world.run(0.3);
    assert!(!world[phone].shows(CANNOT_STORE));
}

#[test]
fn a_refused_request_gets_its_reason_and_its_button_works_again() {
    let mut world = World::lobby(2, &["2 : 2"]);
    refused_and_then_granted(&mut world, 0, &["Add a computer", "Easy"]);
    world[0].expect("White 1: Computer");
    world[1].send(Event::Link(LINK.replace("/r/", "/?join=") + "&watch"));
    world.until(1, "Take a seat");
    refused_and_then_granted(&mut world, 1, &["Take a seat"]);
    world[1].expect("Black 2: You");

    let mut world =
        World::playing(2, &["Free placement", "One game", "Fewer stones", "Fewer stones"]);
    refused_and_then_granted(&mut world, 0, &["Ready"]);
    world[1].expect("Black is ready");
    world[1].tap("Ready");
    finish(&mut world);
    world.until(0, "Play again");
    refused_and_then_granted(&mut world, 0, &["Play again"]);
    world.until(1, "Black wants a rematch");
}

#[test]
fn a_request_made_with_the_connection_down_is_said_not_to_have_been_sent() {
    let mut world = World::lobby(1, &[]);
    world.devices[0].signal = Signal::Dead;
    world.until(0, "Reconnecting…");
    world[0].tap_all(&["Add a computer", "Easy"]);
    world[0].expect("Not sent: there is no connection");
}

#[test]
fn with_the_server_lost_no_clock_runs_and_the_menu_does_not_say_that_the_game_goes_on() {
    let has_clock = |world: &World| world[0].nodes().iter().any(|node| node.role == Role::Timer);
    let mut world = World::playing(2, &[]);
    assert!(has_clock(&world));
    world.devices[0].signal = Signal::Dead;
    world.until(0, "Reconnecting…");
    assert!(!has_clock(&world));

    world[0].tap("Menu");
    world[1].tap_all(&["Menu", "Leave", "Leave"]);
    world.run(1.0);
    assert_eq!(world.view(0).phase, Phase::Over);
    assert!(!world[0].shows("The game goes on"));
    world.devices[0].signal = Signal::Good;
    world.until(0, "Game over");
}

#[test]
fn on_a_partners_turn_the_lit_plate_has_the_partners_name() {
    let world = World::playing(4, &["2 : 2"]);
    let mover = world.name(0);
    assert!(
        world[0].draws(&mover)
            && world[0].draws("You · Black 1")
            && !world[0].draws("Your partner")
    );
    assert!(
        world[2].draws(&mover) && world[2].draws("Your partner") && !world[2].draws(&world.name(2))
    );
}

#[test]
fn a_player_who_goes_away_during_placing_is_shown_as_away() {
    let mut world = World::playing(2, &["Free placement"]);
    world[1].send(Event::Hidden);
    assert!(world.until(0, "White is away") < 1.0);
}

#[test]
fn a_game_that_was_watched_is_filed_as_watched() {
    let mut world = World::playing(2, &THREE_IN_A_ROW);
    world.add(Pretend::phone(), 2);
    world[2].send(Event::Link(LINK.replace("/r/", "/?join=") + "&watch"));
    finish(&mut world);
    world.until(2, "Black wins");
    world[2].tap("Leave");
    world.restart_app(2);
    world[2].tap_all(&["Learn", "Replays"]);
    world[2].expect("Black wins · Watched · Classic · 6 turns");
}
