//! A room's screens say what has happened, and only what is known.

use alkkagi_online::protocol::ToServer;

use alkkagi_rules::physics::Side;

use super::evening::{open_card, take_nickname};
use super::network::{LINK, Signal, World};
use super::phone::THREE_IN_A_ROW;
use super::pretend::Pretend;
use crate::app::paint::Expression;
use crate::app::play::pose;
use crate::input::Phase;
use crate::platform::Event;

/// White has won, and the third phone has watched.
fn finished_game() -> World {
    let mut world = World::lobby(3, &THREE_IN_A_ROW);
    world.gather();
    world[2].tap("Watch");
    world.until(2, "Board");
    world.lose(0, 1);
    world
}

#[test]
fn someone_who_won_while_disconnected_and_had_their_seat_freed_is_not_told_that_they_lost() {
    let mut world = World::playing(2, &THREE_IN_A_ROW);
    world.devices[1].signal = Signal::Dead;
    for stone in 1..=3 {
        world.until(0, "Your turn");
        world[0].look();
        world[0].flick(&format!("Black stone {stone}"), -150.0);
        world.run(3.0);
        if stone == 2 {
            world.until(0, "Keep waiting");
            world[0].tap("Keep waiting");
        }
    }
    world.until(0, "White wins");
    world[0].shared.tables.online.send(ToServer::FreeSeat { seat: 1.try_into().unwrap() });
    world.run(0.3);
    world.devices[1].signal = Signal::Good;
    world.until(1, "Your seat was given up while you were away.");
    assert!(!world[1].draws("You lost this game while away") && !world[1].draws("Reconnecting…"));
}

#[test]
fn a_game_that_was_over_before_someone_came_is_not_theirs() {
    let mut world = World::playing(2, &THREE_IN_A_ROW);
    world.lose(0, 1);
    world[1].tap("Leave");
    world.add(Pretend::phone(), 2);
    world.run(0.3);
    world.open_link(2);
    world[2].expect("White: You");
    assert!(world[2].shared.profile.history().is_empty());
}

#[test]
fn a_card_that_changes_ignores_presses_and_leave_keeps_its_place() {
    let mut world = finished_game();
    let (again, leave) = (world[0].find("Play again"), world[0].find("Leave"));
    world[2].tap("Play next");
    world.until(0, "You’re back in line");
    assert_eq!(world[0].find("Leave"), leave);
    for at in [again, leave] {
        for phase in [Phase::Down, Phase::Up] {
            world[0].touch(1, phase, at);
        }
    }
    world.run(0.5);
    assert!(world[0].shows("Leave") && world.room.as_ref().unwrap().includes(world.player(0)));
}

#[test]
fn the_line_is_told_that_it_waits_for_a_winner_who_is_away() {
    let mut world = finished_game();
    world[2].tap("Play next");
    world[1].send(Event::Hidden);
    world.until(2, &format!("Waiting for {}, who is away", world.name(1)));
    world.check_layouts(2);
}

#[test]
fn a_new_host_is_told() {
    let mut world = finished_game();
    world[0].tap("Leave");
    world.until(1, "You are now the host");
    assert!(!world[2].shows("You are now the host"));
}

#[test]
fn a_watcher_who_leaves_on_a_dead_connection_gives_up_their_place_in_line() {
    let mut world = finished_game();
    world[2].tap("Play next");
    world.run(0.3);
    world.devices[2].signal = Signal::Dead;
    world[2].tap("Leave");
    world.run(1.0);
    world.devices[2].signal = Signal::Good;
    world.until(0, "Play again");
    assert!(!world.room.as_ref().unwrap().includes(world.player(2)));
}

#[test]
fn a_friend_who_has_stopped_flicking_can_be_gone_on_without() {
    let mut world = World::playing(2, &[]);
    for stone in 1..=3 {
        world.until(0, "Your turn");
        world[0].look();
        world[0].flick(&format!("Black stone {stone}"), 12.0);
        world.run(2.0);
    }
    world.until(0, "White missed three turns");
    world[0].tap("Go on without them");
    world.until(0, "You win");
}

#[test]
fn replays_gives_the_names_and_the_score_in_the_same_order() {
    let mut world = finished_game();
    world[1].tap_all(&["Leave", "Learn", "Replays"]);
    let names = format!("{} vs {}", world.name(1), world.name(0));
    assert!(
        world[1].nodes().iter().any(|node| node.label.ends_with(&names)) && world[1].draws("3 : 0")
    );
}

#[test]
fn the_next_in_line_plays_after_the_host_changes_the_rules() {
    let mut world = finished_game();
    world[2].tap("Play next");
    world.until(0, "You’re back in line");
    world[0].tap_all(&["Menu", "Room", "Change rules", "Marbles", "Apply"]);
    world.until(2, "Red: You");
    world[0].tap("Start");
    world.until(2, "Board");
    assert!(world.view(2).seat.is_some() && world.view(0).people.line == [1]);
}

#[test]
fn a_player_and_a_watcher_can_invite_someone_in_the_middle_of_a_game() {
    let mut world = World::playing(3, &[]);
    world[2].tap("Watch");
    world.until(2, "Board");
    for phone in [0, 2] {
        world[phone].tap("Menu");
        world.check_layouts(phone);
        world[phone].tap("Invite");
        world[phone].expect_all(&[LINK, "K7MP", "QR code of the link"]);
        assert!(world[phone].nodes().iter().all(|node| !node.label.contains("Wi-Fi")));
        world.check_layouts(phone);
    }
}

#[test]
fn a_results_card_leads_to_the_invite_by_the_list_of_people() {
    let mut world = finished_game();
    world[1].tap_all(&["Menu", "People", "Invite"]);
    world[1].expect(LINK);
}

const MAY_GO_ON: &str = "After a minute you can go on without them.";
const GO_ON: &str = "Go on without them";

/// The host has won and has closed the app. The third phone is in line.
fn winner_gone() -> World {
    let mut world = World::lobby(3, &THREE_IN_A_ROW);
    world.gather();
    world[2].tap("Watch");
    world.until(2, "Board");
    world.lose(1, 0);
    world[2].tap("Play next");
    world[0].send(Event::Hidden);
    world.run(0.5);
    world.devices[0].frozen = true;
    world
}

#[test]
fn the_loser_or_the_line_can_go_on_a_minute_after_the_winner_has_gone_and_is_told_so() {
    for phone in [1, 2] {
        let mut world = winner_gone();
        world[phone].expect(MAY_GO_ON);
        world.check_layouts(phone);
        assert!((59.0..61.0).contains(&world.until(phone, GO_ON)));
        world.check_layouts(phone);
        world[phone].tap(GO_ON);
        world.until(1, "Play again");
        world[1].tap("Play again");
        world.until(2, "Get ready");
    }
}

#[test]
fn someone_who_has_come_from_the_line_to_the_lobby_can_go_on_without_the_winner_too() {
    let mut world = winner_gone();
    world[1].tap("Leave");
    world.until(2, "Waiting for them to return");
    world[2].expect(MAY_GO_ON);
    world.check_layouts(2);
    world.until(2, GO_ON);
    world.check_layouts(2);
    world[2].tap(GO_ON);
    world.until(2, "You are now the host");
}

#[test]
fn a_turn_that_ran_out_earlier_is_no_news_after_a_restart_or_to_a_new_watcher() {
    const TIMED_OUT: &str = "Time ran out, turn passed";
    let mut world = World::playing(3, &[]);
    world.until(1, TIMED_OUT);
    world.run(10.0);
    world.restart_app(1);
    world.until(1, "Your turn");
    assert!(!world[1].shows(TIMED_OUT));
    world[2].tap("Watch");
    world.until(2, "Board");
    assert!(!world[2].shows(TIMED_OUT));
}

#[test]
fn someone_removed_leaves_the_list_and_is_nobodys_namesake() {
    let mut world = World::lobby(3, &THREE_IN_A_ROW);
    (1..3).for_each(|phone| take_nickname(&mut world[phone], "Mina"));
    world.gather();
    world[2].tap("Watch");
    world.lose(1, 0);
    world[0].tap_all(&["Menu", "Room"]);
    open_card(&mut world[0], "Mina #2");
    world[0].tap_all(&["Remove from the room", "Remove from the room"]);
    world.run(0.5);
    let labels = world[0].nodes().iter().map(|node| node.label.as_str());
    let minas: Vec<_> = labels.filter(|label| label.starts_with("Mina")).collect();
    assert_eq!(minas, ["Mina, Watching, Won 0 of 0"]);
}

#[test]
fn an_emblem_acts_out_its_owners_reaction_on_the_other_screen_and_then_rests() {
    let mut world = World::playing(2, &[]);
    let faces = |world: &World| {
        Side::BOTH.map(|side| pose::of(&world[0].table(), side, None, true).expression)
    };
    for (word, expression) in [("Wow", Expression::Startled), ("GG", Expression::Bow)] {
        world[1].tap_all(&["React", word]);
        world.run(0.5);
        assert_eq!(faces(&world), [Expression::Calm, expression]);
        world.run(5.0);
        assert_eq!(faces(&world), [Expression::Calm; 2]);
    }
}
