//! Free placement, watching and live aim.

use alkkagi_rules::game::{Formation, Pattern, Setup};
use alkkagi_rules::physics::{Side, Vector};

use super::network::{LINK, Signal, World};
use super::phone::Phone;
use super::pretend::Pretend;
use crate::input::{Key, Phase};
use crate::platform::Event;

#[test]
fn on_one_device_each_side_places_unseen_and_a_restart_loses_no_stone() {
    let mut phone = Phone::playing("Two on one device", &["Free placement"]);
    phone.expect("Black, place your stones");
    phone.flick("Black stone 1", -500.0);
    let finger = phone.pull("Black stone 2", 40.0);
    phone.touch(1, Phase::Cancel, finger);
    let mut phone = phone.killed_and_restarted();
    phone.tap_all(&["Ready", "OK"]);
    assert!(phone.shows("White, place your stones") && !phone.shows("Black stone 1"));
    phone.press(&[Key::Next, Key::Down, Key::Confirm]);

    let phone = phone.killed_and_restarted();
    phone.expect("Black’s turn");
    assert_eq!(
        phone.places(Side::Black)[..2],
        [Vector::new(-3.3, -1.0), Vector::new(-1.65, -3.65)]
    );
    assert_eq!(phone.places(Side::White)[1], Vector::new(1.65, 3.4));
}

#[test]
fn the_computer_has_its_own_formation_and_undo_goes_back_to_both() {
    let mut phone = Phone::playing("Play the computer", &["Free placement"]);
    phone.tap_all(&["Ring", "Ready"]);
    let theirs = phone.places(Side::White);
    assert_ne!(theirs, Formation::preset(Pattern::Rows, Side::White, Setup::default()).places());
    phone.flick("Black stone 1", 80.0);
    phone.settle();
    phone.tap("Undo");
    assert_eq!(phone.places(Side::White), theirs);
    assert_eq!(
        phone.places(Side::Black),
        Formation::preset(Pattern::Ring, Side::Black, Setup::default()).places()
    );
}

#[test]
fn a_partner_looks_on_and_a_formation_made_with_the_connection_down_still_arrives() {
    let mut world = World::playing(4, &["2 : 2", "Free placement"]);
    world[0].tap("Wedge");
    world.run(0.3);
    assert!(world[2].shows("Your partner is placing") && !world[2].shows("Ready"));
    assert_eq!(
        world[2].places(Side::Black),
        Formation::preset(Pattern::Wedge, Side::Black, Setup::default()).places()
    );
    world.devices[0].signal = Signal::Dead;
    world[0].tap_all(&["Ring", "Ready"]);
    world[1].tap("Ready");
    world.run(1.0);
    world.devices[0].signal = Signal::Good;
    assert!(world.until(0, "Your turn") < 12.0);
    assert_eq!(
        world[3].places(Side::Black),
        Formation::preset(Pattern::Ring, Side::Black, Setup::default()).places()
    );
}

#[test]
fn a_full_room_offers_watching_which_outlasts_a_restart_and_may_end_in_a_seat() {
    let mut world = World::playing(2, &[]);
    world.add(Pretend::phone(), 2);
    world.open_link(2);
    world[2].tap("Watch");
    world.until(0, "1 watching");
    world.restart_app(2);
    world[0].flick("Black stone 3", 80.0);
    world.until(2, "White’s turn");
    world[2].flick("White stone 1", -80.0);
    assert!(!world[2].shows("Sliding…") && !world[2].shows("React"));

    world[1].tap_all(&["Menu", "Leave", "Leave"]);
    world.until(0, "Play again");
    world[0].tap("Play again");
    world.until(2, "Take a seat");
    world[2].tap("Take a seat");
    world.until(2, "White: You");
    world.add(Pretend::phone(), 3);
    world[3].send(Event::Link(LINK.replace("/r/", "/?join=") + "&watch"));
    world.until(3, "Black’s turn");
}

#[test]
fn the_others_see_an_aim_move_smoothly_from_ten_messages_a_second_at_most() {
    let mut world = World::playing(2, &[]);
    let stone = world[0].find("Black stone 3");
    world[0].pull("Black stone 3", 12.0);
    for down in 13..=192 {
        world[0].touch(1, Phase::Move, stone + Vector::new(0.0, down.into()));
        if down % 12 == 0 {
            world.run(0.1);
        }
    }
    world.until(1, "Power 100%");
    world[1].expect("Black stone 3, selected");
    assert!((3..=15).contains(&world.aims), "{}", world.aims);

    world[0].touch(1, Phase::Move, stone + Vector::new(0.0, 11.0));
    let mut powers = Vec::new();
    for _ in 0..10 {
        world.run(0.1);
        powers.push(world[1].table().other_aim.unwrap().power);
        world[1].wait(0.02);
        powers.push(world[1].table().other_aim.unwrap().power);
    }
    assert!(
        powers.iter().any(|power| (0.1..0.9).contains(power)) && powers[19] < 0.05,
        "{powers:?}"
    );
    world[0].touch(1, Phase::Cancel, stone);
    world.until(1, "Turn 1 of 100");
}
