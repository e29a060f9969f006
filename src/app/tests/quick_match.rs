//! Finding a stranger, and being forgotten.

use super::evening::take_nickname;
use super::network::{Signal, World};
use super::phone::Pretend;
use crate::platform::Event;

const ALONE: &str = "Nobody else is waiting just now";

fn strangers() -> World {
    let mut world = World::default();
    for number in 0..2 {
        world.add(Pretend::phone(), number);
    }
    world[0].tap("Quick match");
    world.until(0, ALONE);
    world
}

#[test]
fn a_stranger_is_found_during_a_drill_and_the_match_moves_both_ratings() {
    let mut world = strangers();
    world[0].expect("Rating 1500 (provisional)");
    world.check_layouts(0);
    world[0].tap("Drills");
    world[0].activate("Start(0)");
    take_nickname(&mut world[1], "Secret");
    world[1].tap("Quick match");
    world.until(1, "2 are waiting, with you");
    world.until(0, "Get ready");
    world.check_layouts(0);
    world.lose(0, 1);
    assert!(world[0].nodes().iter().all(|node| !node.label.contains("Secret")));
    world[0].expect("Rating 1338 (provisional) · -162");
    assert_eq!([0, 1].map(|phone| world.rating(phone)), [Some(1338), Some(1662)]);
    world.check_layouts(0);

    world[1].tap("New match");
    world.until(1, ALONE);
    world[1].expect("Rating 1662 (provisional)");
}

#[test]
fn the_wait_ends_on_going_back_or_away_and_outlasts_a_lost_signal() {
    let mut world = strangers();
    world[0].send(Event::Hidden);
    world[1].tap("Quick match");
    world.run(12.0);
    world[1].expect(ALONE);
    world[1].tap("Back");
    world[1].expect("You have left the queue");
    world[0].send(Event::Shown);
    world.run(12.0);
    world[0].expect(ALONE);

    world.devices[0].signal = Signal::Dead;
    world.until(0, "Reconnecting…");
    world.run(30.0);
    world.devices[0].signal = Signal::Good;
    world[1].tap("Quick match");
    world.until(0, "Get ready");
}

#[test]
fn forgetting_deletes_the_rating_and_the_name_and_says_if_the_server_did_not_hear() {
    let mut world = strangers();
    world[0].tap("Back");
    take_nickname(&mut world[0], "Mina");
    world.run(0.5);
    world.devices[0].signal = Signal::Dead;
    world[0].tap_all(&["Settings", "Your name", "Forget me", "Delete"]);
    world.until(0, "The server did not confirm it, so your rating may remain. Try again.");
    assert_eq!(world.rating(0), Some(1500));

    world.devices[0].signal = Signal::Good;
    world[0].tap_all(&["Forget me", "Delete"]);
    world.until(0, "Your name and rating are deleted. This name is new.");
    assert_eq!(world.rating(0), None);
    assert!(!String::from_utf8_lossy(&world[0].platform.files["settings.json"]).contains("Mina"));
}
