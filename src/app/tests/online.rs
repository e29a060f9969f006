//! Ordinary play in a room.

use alkkagi_online::client::SocketEvent;
use alkkagi_online::protocol::{ToClient, ToServer};
use alkkagi_rules::physics::Flick;
use rand::RngExt;

use super::network::{Signal, World};
use super::phone::FROM_ROWS;
use super::pretend::Pretend;
use crate::input::{Key, Phase};
use crate::platform::{Event, Wake};

#[test]
fn your_own_flick_starts_at_once_and_is_not_played_twice() {
    let mut world = World::playing(2, &[]);
    world[0].flick("Black stone 3", 80.0);
    world[0].expect("Sliding…");
    let own = world.until(0, "White’s turn");
    assert!(world.until(1, "Your turn") <= 0.2);
    let view = world.view(0);
    let last = view.last.unwrap();
    assert!((own - last.before.trajectory(last.flick.unwrap()).unwrap().seconds()).abs() <= 0.1);
    world.assert_screens_agree();
}

#[test]
fn white_sees_the_board_turned_round_and_touch_and_keys_follow() {
    for by_keys in [false, true] {
        let mut world = World::playing(2, &FROM_ROWS);
        world[0].flick("Black stone 3", 12.0);
        world.until(1, "Your turn");
        let (own, rival) = (world[1].find("White stone 1"), world[1].find("Black stone 1"));
        assert!(own.y > rival.y && own.x < rival.x);
        if by_keys {
            world[1].press(&[Key::Confirm])
        } else {
            world[1].flick("White stone 1", 80.0)
        }
        world.until(0, "Black, stones left: 4");
    }
}

#[test]
fn the_clock_draws_once_a_second_and_a_time_out_ends_a_pull() {
    let mut world = World::playing(2, &[]);
    world[1].expect("30 seconds left");
    world[1].look();
    world[1].frame();
    assert!(matches!(world[1].platform.wake, Wake::After(0.5..=1.0)));
    let finger = world[0].pull("Black stone 3", 80.0);
    assert!((29.5..=30.2).contains(&world.until(1, "Time ran out, turn passed")));
    world[0].expect("Time ran out, turn passed");

    world[1].flick("White stone 1", 12.0);
    world.until(0, "Your turn");
    world[0].touch(1, Phase::Up, finger);
    world[0].expect("Your turn");
}

#[test]
fn reactions_show_unless_muted() {
    let mut world = World::playing(2, &[]);
    world[0].tap_all(&["React", "Mute reactions", "Wow"]);
    world.until(1, "Wow");
    assert!(!world[0].shows("Wow"));
    world.run(3.2);
    assert!(!world[1].shows("Wow"));
}

#[test]
fn when_a_player_is_away_for_a_minute_the_others_may_wait_or_go_on() {
    let mut world = World::playing(2, &[]);
    world[1].send(Event::Hidden);
    assert!(world.until(0, "White is away") < 0.5);
    assert!((59.0..=61.0).contains(&world.until(0, "Keep waiting")));
    world[0].tap_all(&["Keep waiting", "Menu", "Go on without them"]);
    world.until(0, "You win");
    world[1].send(Event::Shown);
    world[1].expect("You lost this game while away");

    world[0].tap("Play again");
    world.until(0, "White: Free seat");
}

#[test]
fn a_restarted_app_resumes_its_seat_and_with_no_server_keeps_it_for_later() {
    let mut world = World::playing(2, &[]);
    world.restart_app(0);
    assert!(world.until(0, "Your turn") < 0.5);

    world.devices[0].signal = Signal::Dead;
    world.restart_app(0);
    world.until(0, "Cannot reach the server. Still trying…");
    world[0].tap("Back");
    world.devices[0].signal = Signal::Good;
    world[0].tap("Back to room");
    assert!(world.until(0, "Your turn") < 0.5);
}

#[test]
fn with_no_server_in_reach_the_message_says_so_and_offline_play_is_untouched() {
    let mut phone = Pretend::phone().launch();
    phone.tap_all(&["Friends", "Invite friends · online", "Create room"]);
    for socket in 1..=2 {
        phone.send(Event::Socket(socket, SocketEvent::Closed));
    }
    phone.expect("Cannot reach the server");
    phone.tap_all(&["Back", "Back", "Back", "Play the computer", "Start"]);
    phone.expect("Your turn");
}

#[test]
fn a_flick_that_the_server_cannot_store_is_taken_back_with_a_message() {
    let mut world = World::playing(2, &[]);
    world.disk_is_full = true;
    world[0].flick("Black stone 3", 80.0);
    world.until(0, "The server could not save. Try again.");
    world[0].expect("Your turn");
    world.assert_screens_agree();
}

#[test]
fn flicks_that_arrive_during_a_replay_are_shown_in_order() {
    let mut world = World::playing(4, &["2 : 2"]);
    // Two players who do not wait to watch.
    for (turn, stone) in [(0, 0), (1, 5)] {
        let flick = ToServer::Flick { game: 0, turn, flick: Flick::nearest(stone, 1.5, 0.1) };
        let room = world.room.take().unwrap().step(world.player(turn), &flick, 5_000);
        world.room = Some(room.unwrap());
        world.tell(2, ToClient::Room(world.view(2).into()));
    }
    world.until(2, "Sliding…");
    world[2].expect("Turn 1 of 100");
    world.until(2, "Turn 2 of 100");
    world[2].expect("Sliding…");
    world.until(2, "Your turn");
}

/// Each value in a real message, those of `people` too, is replaced in turn by values of every wrong kind.
#[test]
fn nothing_that_a_server_sends_can_crash_the_app() {
    use serde_json::{Value, json};

    fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
        match value {
            Value::Object(fields) => {
                for (key, v) in fields {
                    pointers(v, format!("{at}/{key}"), all);
                }
            }
            Value::Array(items) => {
                for v in items.iter().take(1) {
                    pointers(v, format!("{at}/0"), all);
                }
            }
            _ => {}
        }
        all.push(at);
    }
    let mut world = World::playing(2, &[]);
    let before = serde_json::to_string(&ToClient::Room(world.view(1).into())).unwrap();
    world[0].flick("Black stone 3", 80.0);
    world.run(0.2);
    let real = serde_json::to_value(ToClient::Room(world.view(1).into())).unwrap();
    let mut all = Vec::new();
    pointers(&real, String::new(), &mut all);
    let odd = json!([
        null,
        true,
        -1,
        0,
        3,
        19,
        u32::MAX,
        u64::MAX,
        1e308,
        [],
        {},
        "lobby",
        "over",
        "left",
        "marbles"
    ]);

    let (mut dice, phone) = (alkkagi_rules::bot::dice(1), &mut world[1]);
    for pointer in all {
        for value in odd.as_array().unwrap().iter().cloned().chain(["가".repeat(9_000).into()]) {
            let mut message = real.clone();
            *message.pointer_mut(&pointer).unwrap() = value;
            for text in [before.clone(), message.to_string()] {
                phone.platform.events.push(Event::Socket(1, SocketEvent::Text(text)));
            }
            phone.wait(dice.random_range(0.0..2.0));
        }
    }
    phone.send(Event::Socket(1, SocketEvent::Text(real.to_string())));
    phone.settle();
    phone.expect("Your turn");
}
