//! A party, from its gathering to its champion.

use alkkagi_online::protocol::{PartyView, ToServer};
use alkkagi_online::room::{Entry, ServerId};
use alkkagi_rules::physics::Flick;
use alkkagi_test_support::visitor;

use super::evening::{LONG_NAME, take_nickname};
use super::network::{LINK, World};
use super::pretend::Pretend;
use crate::platform::Event;

fn gathering(phones: u8) -> World {
    let mut world = World::default();
    for number in 0..phones {
        world.add(Pretend::phone(), number);
    }
    take_nickname(&mut world[0], LONG_NAME);
    world[0].tap_all(&[
        "Friends",
        "Invite friends · online",
        "Party",
        "Fewer stones",
        "Fewer stones",
        "Create party",
    ]);
    world.run(0.6);
    for phone in 1..phones.into() {
        world.open_link(phone);
    }
    world
}

fn party(world: &World) -> PartyView {
    world.view(0).people.party.unwrap()
}

/// The phones of a bout's two players. People are numbered in the order that the phones joined.
fn players(world: &World, bout: usize) -> [usize; 2] {
    [2 * bout, 2 * bout + 1].map(|place| party(world).bracket[place].unwrap() as usize - 1)
}

#[test]
fn three_play_to_a_champion_and_the_one_with_a_bye_watches_meanwhile() {
    let mut world = gathering(3);
    world[1].expect("3 of 32 playing");
    world.check_layouts(0);
    world[0].tap("Start");
    world.run(0.3);
    let [loser, winner] = players(&world, 2);
    let third = 3 - loser - winner;
    world[third].expect("You are through. Your next match will open by itself.");
    assert!(world[third].said("setup").unwrap().starts_with("Posts"));
    world.check_layouts(third);
    let watch = format!("Watch {} vs {}", world.name(loser), world.name(winner));
    world[third].tap(&watch);
    world.lose(loser, winner);
    world[third].expect(&format!("{} goes through", world.name(winner)));
    world.check_layouts(loser);
    world[loser].tap("Bracket");
    world[loser].expect("The next round begins in a moment.");

    // The final takes a player from wherever they are.
    world[winner].tap("Review");
    world.until(winner, "Get ready");
    world.restart_app(third);
    world.until(third, "Board");
    world.until(winner, "Board");
    world.lose(winner, third);
    let crowned = format!("{} is the champion", world.name(third));
    for phone in 0..3 {
        world[phone].expect(&crowned);
    }
    world[0].tap("Bracket");
    world.check_layouts(0);
    world[0].tap("Play again");
    world.run(0.3);
    assert!(party(&world).is_running());
}

#[test]
fn a_bracket_of_any_size_fits_every_screen_and_shows_each_first_bout() {
    for guests in [5, 16, 31] {
        let mut world = gathering(1);
        let (host, mut room) = (world.player(0), world.room.clone().unwrap());
        for guest in 0..guests {
            room = room.enter(&visitor(200 + guest), ServerId(9), Entry::Join, 0).unwrap();
        }
        world.room = Some(room.step(host, &ToServer::LineUp { wanted: false }, 0).unwrap());
        world.run(0.3);
        world.check_layouts(0);
        world[0].tap("People");
        world.check_layouts(0);
        world[0].tap_all(&["Back", "Start"]);
        world.run(0.3);

        let mut unseen = party(&world).live;
        for _ in 0..5 {
            world.check_layouts(0);
            unseen.retain(|bout| world[0].page.button(&format!("ViewBoard({bout})")).is_none());
            if world[0].shows("Next") {
                world[0].tap("Next");
            }
        }
        assert_eq!(unseen, [0; 0]);
    }
}

#[test]
fn the_link_and_its_qr_code_are_one_tap_from_the_bracket_a_board_and_a_result() {
    let mut world = gathering(3);
    world[0].tap("Start");
    world.run(0.3);
    let [loser, winner] = players(&world, 2);
    let see_link = |world: &mut World, phone: usize| {
        world.check_layouts(phone);
        world[phone].tap("Invite");
        world[phone].expect_all(&[LINK, "QR code of the link"]);
        world.check_layouts(phone);
        world[phone].tap("Back");
    };
    see_link(&mut world, 3 - loser - winner);
    world.until(loser, "Board");
    see_link(&mut world, loser);
    world.lose(loser, winner);
    see_link(&mut world, loser);
}

#[test]
fn a_drawn_match_says_so_and_is_played_again() {
    let mut world = gathering(2);
    world[0].tap("Start");
    world.until(0, "Board");
    // Both throw every stone away, so the games are level and nobody lands a tiebreak.
    while world.view(0).result.is_none() {
        let view = world.view(0);
        let side = view.to_move.side();
        let (stone, _) = view.position.stones_of(side).next().unwrap();
        let flick = Flick::nearest(stone, side.other().straight_ahead(), 1.0);
        let mover = usize::from(view.seat != Some(view.to_move));
        world[mover].shared.tables.online.send(ToServer::Flick {
            game: view.game,
            turn: view.turn,
            flick,
        });
        world.run(0.3);
    }
    world.until(0, "A draw. The match will be played again.");
    world.check_layouts(0);
    world.until(0, "Get ready");
}

#[test]
fn the_bracket_names_its_board_and_then_the_one_that_the_host_has_chosen_for_the_next() {
    let mut world = gathering(2);
    let board = |world: &World, phone: usize| world[phone].said("setup").unwrap().to_owned();
    assert_eq!(board(&world, 1), board(&world, 0));
    world[0].tap("Start");
    world.lose(0, 1);
    (0..2).for_each(|phone| world[phone].tap("Bracket"));
    assert!(board(&world, 1).starts_with("Next: Posts"));
    world[0].tap_all(&["People", "Change rules", "Janggi", "Apply"]);
    world.run(0.5);
    assert!((0..2).all(|phone| board(&world, phone).starts_with("Next: Janggi")));

    // The page of rules opens on those that were chosen, and not on the last final's.
    world[0].tap_all(&["People", "Change rules", "Apply"]);
    world.run(0.5);
    assert!(board(&world, 1).starts_with("Next: Janggi"));
}

#[test]
fn a_guest_who_is_through_to_the_next_round_is_warned_before_joining_another_room() {
    let mut world = gathering(3);
    world[0].tap("Start");
    world.run(0.3);
    let [loser, winner] = players(&world, 2);
    world.lose(loser, winner);
    world[winner].send(Event::Link("https://home.test/r/W3XY".into()));
    world[winner].expect("You’ll leave the room you’re in.");
}

#[test]
fn a_bout_that_is_ended_early_sends_its_winner_through() {
    let mut world = gathering(3);
    world[0].tap("Start");
    world.run(0.3);
    let [loser, winner] = players(&world, 2);
    super::matches::end_early(&mut world, loser, winner);
    assert!(players(&world, 1).contains(&winner));
}
