//! "Forget me".

use super::evening::take_nickname;
use super::network::{Signal, World};
use super::pretend::Wire;
use super::quick_match::strangers;
use crate::platform::Event;

const FORGET: [&str; 4] = ["Settings", "Your name", "Forget me", "Delete"];
const DONE: &str = "Your name and rating are deleted. This name is new.";

#[test]
fn afterwards_neither_the_room_nor_the_phone_has_the_nickname_or_the_secret() {
    let mut world = World::lobby(2, &["Fewer stones", "Fewer stones"]);
    take_nickname(&mut world[1], "Mina");
    world.gather();
    world.lose(0, 1);
    world[1].tap("Leave");
    world.run(0.5);
    let secret = world[1].shared.profile.servers.secrets.values().next().copied().unwrap();
    let traces = ["Mina".to_owned(), serde_json::to_string(&secret).unwrap()];
    let is_kept = |world: &World, trace: &str| {
        world[1].platform.files.values().any(|file| String::from_utf8_lossy(file).contains(trace))
    };
    assert!(traces.iter().all(|trace| is_kept(&world, trace)) && world[0].draws("Mina wins"));

    world[1].tap_all(&FORGET);
    world.until(1, DONE);
    world.run(0.3);
    assert!(!traces.iter().any(|trace| is_kept(&world, trace)) && !world[0].draws("Mina wins"));
    assert!(!world.room.as_ref().unwrap().to_row().contains("Mina"));
    assert_eq!(world[1].shared.profile.history().len(), 1);
}

#[test]
fn a_failure_is_reported_on_any_screen_and_tried_again_even_after_a_restart() {
    for restarts in [false, true] {
        let mut world = strangers();
        world[0].tap("Back");
        world.run(0.5);
        world.devices[0].signal = Signal::Dead;
        world[0].tap_all(&FORGET);
        world[0].tap_all(&["Back", "Back"]);
        world.until(
            0,
            "home.test has not yet deleted your old name and rating. The app will keep trying.",
        );
        world[0].tap_all(&FORGET[..2]);
        world.check_layouts(0);
        assert_eq!(world.rating(0), Some(1500));

        world.devices[0].signal = Signal::Good;
        if restarts {
            world.restart_app(0);
            world.run(1.0);
        } else {
            world.until(0, "Your old name and rating are now deleted");
        }
        assert_eq!(world.rating(0), None);
        assert!(world[0].shared.profile.servers.retired.is_empty());
    }
}

#[test]
fn every_server_that_has_a_secret_is_told_and_a_seat_that_is_held_is_given_up() {
    let mut world = World::playing(2, &[]);
    world[1].send(Event::Link("https://far.test/r/AAAA".to_owned()));
    world[1].tap("Join");
    world.until(1, "Back to room");
    world.devices[1].signal = Signal::Dead;
    world[1].tap_all(&["Back to room", "Back"]);
    world.run(0.3);
    world.devices[1].signal = Signal::Good;
    world[1].tap_all(&FORGET);
    for url in ["wss://far.test/ws", "wss://home.test/ws?room=K7MP"] {
        assert!(
            world[1].platform.wire.iter().any(|(_, it)| *it == Wire::Connect(url.into())),
            "{url}"
        );
    }
    world.until(0, "White left the game");
    world.until(1, DONE);
}
