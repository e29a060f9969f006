//! Finding a stranger, and playing fair with one.

use alkkagi_rules::physics::Flick;
use alkkagi_test_support::assert_near;

use super::evening::take_nickname;
use super::network::{Signal, World};
use super::pretend::Pretend;
use crate::platform::Event;

const ALONE: &str = "Nobody else is waiting just now";

pub fn strangers() -> World {
    let mut world = World::default();
    for number in 0..2 {
        world.add(Pretend::phone(), number);
    }
    world[0].tap_all(&["Friends", "Quick match"]);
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
    world[1].tap_all(&["Friends", "Quick match"]);
    world.until(1, "2 waiting, including you");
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
    world[1].tap_all(&["Friends", "Quick match"]);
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
    world[1].tap_all(&["Friends", "Quick match"]);
    world.until(0, "Get ready");
}

/// Returns the phones of Black and White.
fn paired() -> (World, [usize; 2]) {
    let mut world = strangers();
    world[1].tap_all(&["Friends", "Quick match"]);
    world.until(0, "Board");
    world.run(0.3);
    let black = usize::from(!world[0].shows("Your turn"));
    (world, [black, 1 - black])
}

fn nudge(world: &mut World, phone: usize) {
    world.until(phone, "Your turn");
    let table = world[phone].table();
    let (stone, _) = table.position.stones_of(table.to_move.side()).next().unwrap();
    world[phone].look();
    world[phone].play(Flick::nearest(stone, 0.0, 0.05));
    world.run(1.0);
}

#[test]
fn the_wait_has_a_sign_over_a_game_and_resumes_after_a_reload() {
    let mut world = strangers();
    world[0].tap("Play the computer");
    world[0].expect_all(&["Looking for an opponent", "Board"]);
    world.check_layouts(0);
    world.restart_app(0);
    world.until(0, "Looking for an opponent");
    world[0].expect("Board");
    world[1].tap_all(&["Friends", "Quick match"]);
    world.until(0, "Get ready");
}

#[test]
fn someone_who_forfeits_is_told_the_cost_before_and_after_and_sees_it_under_their_name() {
    let (mut world, [black, white]) = paired();
    nudge(&mut world, black);
    world[white].tap_all(&["Menu", "Leave"]);
    world[white].expect("Leaving loses the match. Your rating will fall from 1500 to 1338.");
    world.check_layouts(white);
    world[white].tap("Leave");
    world.until(white, "You forfeited. Rating 1338 (provisional) · -162");
    assert_eq!(world.rating(white), Some(1338));
    world.restart_app(white);
    world[white].tap_all(&["Settings", "Your name"]);
    world.until(white, "Rating 1338 (provisional)");
    world.check_layouts(white);
}

#[test]
fn a_stranger_who_is_away_forfeits_when_the_screen_says() {
    let (mut world, [black, white]) = paired();
    world[white].send(Event::Hidden);
    world.until(black, "White away, forfeits in 40 s");
    world.check_layouts(black);
    assert_near(world.until(black, "You win"), 40.0, 0.5);
}

#[test]
fn a_stranger_who_never_flicks_is_warned_and_loses_at_the_third_turn() {
    let (mut world, [black, white]) = paired();
    (0..3).for_each(|_| nudge(&mut world, black));
    world[white].expect("White must flick, or lose");
    world.check_layouts(white);
    world.until(black, "White missed three turns");
    assert_eq!(world.rating(black), Some(1662));
}

#[test]
fn walking_out_again_brings_a_wait_that_the_queue_shows() {
    let (mut world, _) = paired();
    for is_first in [true, false] {
        world[0].tap_all(&["Menu", "Leave", "Leave", "Friends", "Quick match"]);
        world.until(1, "Not rated: nobody flicked");
        world[1].tap("New match");
        if is_first {
            world.until(0, "Board");
        }
    }
    world.until(0, "The search starts in 10 s");
    world.check_layouts(0);
    assert_near(world.until(0, "Get ready"), 10.0, 1.0);
}

#[test]
fn someone_who_comes_back_to_a_forfeit_is_not_told_that_the_winner_left() {
    let (mut world, [black, white]) = paired();
    world[black].send(Event::Hidden);
    world.until(white, "You win");
    world[white].tap("Leave");
    world.run(1.0);
    world[black].send(Event::Shown);
    world.until(black, "Black left the game");
    assert!(!world[black].draws("White has left"));
}

#[test]
fn a_finished_match_is_left_for_a_party_with_no_warning_even_from_a_cold_start() {
    let (mut world, [black, white]) = paired();
    world.lose(black, white);
    world.add(Pretend::phone(), 2);
    world[2].tap_all(&["Friends", "Invite friends · online", "Party", "Create party"]);
    world.run(0.6);
    world.restart_app(black);
    for (phone, guests) in [(black, "2 of 32 playing"), (white, "3 of 32 playing")] {
        world[phone].send(Event::Link("https://home.test/r/W3XY".into()));
        assert!(!world[phone].shows("You’ll leave the room you’re in."));
        world.until(phone, guests);
    }
}
