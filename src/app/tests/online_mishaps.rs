//! Faults that players meet online, on a virtual clock.

use super::network::{LINK, Signal, World};
use crate::input::Key;
use crate::platform::Event;

#[test]
fn two_players_have_identical_positions_after_100_turns() {
    let mut world = World::playing(2, &["Marbles", "One game"]);
    for turn in 0..100 {
        world.until(turn % 2, "Your turn");
        world[turn % 2].flick(
            ["Red stone 3", "Blue stone 2"][turn % 2],
            if turn % 4 < 2 { 11.0 } else { -11.0 },
        );
        world.until((turn + 1) % 2, "Sliding…");
    }
    world.until(0, "After 100 turns, stones left decide");
    world.until(1, "Draw");
    world.assert_screens_agree();
}

#[test]
fn your_pull_works_as_the_replay_ends_with_no_further_message() {
    let mut world = World::playing(2, &[]);
    world[0].flick("Black stone 3", 80.0);
    world.until(1, "Sliding…");
    world.devices[1].signal = Signal::Deaf;
    world.until(1, "Turn 2 of 100");
    world[1].press(&[Key::Confirm]);
    world[1].expect("Sliding…");
}

#[test]
fn the_countdown_waits_for_a_host_who_is_sending_the_link() {
    let mut world = World::lobby(2, &[]);
    world[0].send(Event::Hidden);
    world.devices[0].frozen = true;
    world.devices[0].signal = Signal::Dead;
    world.run(300.0);
    world.open_link(1);
    world.run(20.0);
    world[1].expect("Black: Away");

    world.devices[0].frozen = false;
    world.devices[0].signal = Signal::Good;
    world[0].send(Event::Shown);
    assert!(world.until(1, "Get ready") < 1.0);
    world.until(0, "Your turn");
}

#[test]
fn back_from_the_background_the_true_board_and_clock_show_within_a_second() {
    for (seconds, frozen, signal) in [
        (5.0, false, Signal::Good),
        (5.0, true, Signal::Good),
        (5.0, true, Signal::Dead),
        (15.0, true, Signal::Dead),
    ] {
        let mut world = World::playing(2, &[]);
        world[1].send(Event::Hidden);
        world.run(0.1);
        world.devices[1].frozen = frozen;
        world.devices[1].signal = signal;
        world[0].flick("Black stone 3", 80.0);
        world.run(seconds);

        world.devices[1].frozen = false;
        world.devices[1].signal = Signal::Good;
        world[1].send(Event::Shown);
        world.run(1.0);
        world[1].frame();
        world[1].expect("Your turn");
        world.assert_screens_agree();
        let shown = world[1].table().online.unwrap().clock.unwrap();
        assert!((shown - world.view(1).ms_left as f64 / 1000.0).abs() < 0.3);
    }
}

#[test]
fn a_network_that_dies_silently_is_noticed_shown_and_resumed_without_a_tap() {
    let mut world = World::playing(2, &[]);
    world.devices[1].signal = Signal::Dead;
    assert!(world.until(1, "Reconnecting…") <= 10.0);
    assert!(world.until(0, "White is away") <= 1.0);
    world[0].flick("Black stone 3", 80.0);

    world.devices[1].signal = Signal::Good;
    world.until(1, "Your turn");
    world.assert_screens_agree();
}

#[test]
fn a_flick_sent_as_the_connection_drops_is_applied_once_or_not_at_all() {
    // Lost on the way, lost on the way back, and lost until the turn has gone by.
    for (signal, outage, white_stones) in
        [(Signal::Dead, 1.0, 4), (Signal::Deaf, 1.0, 4), (Signal::Dead, 32.0, 5)]
    {
        let mut world = World::playing(2, &["Classic", "Rows"]);
        world.devices[0].signal = signal;
        world[0].flick("Black stone 3", 80.0);
        world.run(outage);
        world.devices[0].signal = Signal::Good;
        world.run(15.0);

        world[0].expect("Turn 2 of 100");
        world[0].expect(&format!("White, stones left: {white_stones}"));
        world.assert_screens_agree();
    }
}

#[test]
fn the_hosts_own_link_leads_to_their_own_seat_and_two_tabs_do_not_fight() {
    let mut world = World::lobby(1, &[]);
    world.open_link(0);
    world[0].expect("White: Free seat");

    world.add(world[0].platform.clone(), 1);
    world.open_link(1);
    world.run(60.0);
    world[1].expect_all(&["Black: You", "White: Free seat"]);
    assert_eq!(world[0].platform.sockets_opened, 2, "one made the room, and one sat in it");

    world[0].tap("Play here");
    world.until(1, "Open somewhere else");
    world[0].expect("Black: You");
}

#[test]
fn when_the_mover_leaves_two_against_two_the_partner_takes_the_turn_with_a_full_clock() {
    let mut world = World::playing(4, &["2 : 2"]);
    world.run(20.0);
    world[0].tap_all(&["Menu", "Leave", "Leave"]);
    assert!(world.until(2, "Your partner has left") < 0.5);
    world[2].tap("Take their turns");
    world[2].expect_all(&["30 seconds left", "Black 1 has left", "Your turn"]);
    world[2].flick("Black stone 1", 12.0);
    world.until(1, "Your turn");

    world[2].tap_all(&["Menu", "Call a computer", "Hard"]);
    world.run(0.3);
    assert_eq!(world.view(1).seats[0].computer, Some(alkkagi_rules::bot::Level::Hard));
}

#[test]
fn with_no_share_sheet_the_link_is_copied_and_with_no_clipboard_it_can_be_selected_or_scanned() {
    let mut world = World::lobby(1, &[]);
    world[0].tap("Share");
    for label in ["Select the link, or scan the code", LINK, "QR code of the link"] {
        world[0].expect(label);
    }
    world[0].platform.clipboard = Some(String::new());
    world[0].tap("Share");
    assert_eq!(world[0].platform.clipboard.as_deref(), Some(LINK));
}
