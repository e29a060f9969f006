//! The host's role and the room's life, neither of which hangs on a seat. Player `n` is person `n + 1`.

use alkkagi_online::protocol::ToServer::*;
use alkkagi_online::protocol::{COUNTDOWN, Millis, PATIENCE, Phase, Refusal};
use alkkagi_online::room::{Entry, Room, SEAT_HELD};
use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{Seating, Setup};
use alkkagi_test_support::visitor;

use crate::friends::Friends;

const LINGER: Millis = 600_000;
const JUST_WATCH: alkkagi_online::protocol::ToServer = LineUp { wanted: false };

#[test]
fn a_room_lives_while_its_host_just_watches_computers() {
    let mut friends = Friends::new(Seating::Singles, 1);
    friends.does(0, AddComputer { level: Level::Easy });
    friends.does(0, JUST_WATCH);
    assert_eq!(friends.room.expiry(LINGER), None);
    friends.does(0, AddComputer { level: Level::Easy });
    friends.wait(COUNTDOWN);
    assert!(friends.view_of(0).phase == Phase::Playing && friends.room.computer_turn().is_some());
    friends.does(0, Leave);
    assert_eq!(friends.room.expiry(LINGER), Some(friends.now));
}

#[test]
fn a_party_lives_on_its_big_screen_before_any_guest_comes() {
    let mut friends = Friends::gathered(Room::for_party(Setup::default(), &visitor(0)), 1);
    friends.does(0, JUST_WATCH);
    friends.wait(3 * LINGER);
    assert_eq!((friends.room.expiry(LINGER), friends.people(0).host), (None, Some(1)));
    friends.disconnects(0);
    assert_eq!(friends.room.expiry(LINGER), Some(friends.now + LINGER));
}

#[test]
fn a_host_who_watches_is_the_only_host_and_is_none_after_leaving() {
    let mut friends = Friends::new(Seating::Doubles, 2);
    friends.does(0, JUST_WATCH);
    assert_eq!(friends.tries(1, AddComputer { level: Level::Easy }), Err(Refusal::NotHost));
    friends.does(0, Leave);
    friends.enters(0, Entry::Watch);
    assert_eq!(friends.people(0).host, Some(2));
    assert_eq!(friends.tries(0, Remove { person: 2 }), Err(Refusal::NotHost));
}

#[test]
fn a_host_who_loses_their_seat_to_the_line_while_disconnected_stays_host() {
    let mut friends = Friends::new(Seating::Singles, 3);
    friends.does(2, LineUp { wanted: true });
    friends.wait(COUNTDOWN);
    friends.wins(1);
    friends.disconnects(0);
    friends.does(1, Rematch);
    assert_eq!((friends.people(1).cast, friends.people(1).host), (vec![Some(3), Some(2)], Some(1)));
    friends.wait(PATIENCE);
    friends.enters(0, Entry::Resume);
    assert_eq!((friends.people(0).host, friends.people(0).line), (Some(1), vec![1]));
}

#[test]
fn among_friends_a_host_who_is_away_hands_over_after_ten_minutes_even_from_no_seat() {
    let mut friends = Friends::new(Seating::Doubles, 2);
    friends.does(0, JUST_WATCH);
    friends.does(0, Away);
    friends.wait(SEAT_HELD - 1);
    assert_eq!(friends.people(1).host, Some(1));
    friends.wait(1);
    friends.does(0, Back);
    assert_eq!(friends.people(0).host, Some(2));
}

#[test]
fn a_game_that_every_player_has_abandoned_gives_way_to_those_who_wait() {
    let mut friends = Friends::new(Seating::Singles, 3);
    friends.does(2, LineUp { wanted: true });
    friends.wait(COUNTDOWN);
    friends.disconnects(0);
    friends.wait(5_000);
    friends.disconnects(1);
    friends.wait(SEAT_HELD - 1);
    assert_eq!(friends.view_of(2).phase, Phase::Playing);
    friends.wait(1);
    assert!(friends.view_of(2).phase == Phase::Lobby && friends.view_of(2).seat.is_some());
}

#[test]
fn a_host_who_only_watches_and_has_lost_their_connection_hands_over_after_a_minute() {
    let mut friends = Friends::new(Seating::Doubles, 2);
    friends.does(0, JUST_WATCH);
    friends.disconnects(0);
    friends.wait(PATIENCE - 1);
    assert_eq!(friends.people(1).host, Some(1));
    friends.wait(1);
    assert_eq!(friends.people(1).host, Some(2));
}

#[test]
fn a_lobby_waits_only_a_minute_for_the_start_of_a_host_who_has_lost_and_closed_the_app() {
    let mut friends = Friends::new(Seating::Singles, 3);
    friends.does(2, LineUp { wanted: true });
    friends.wait(COUNTDOWN);
    friends.wins(1);
    friends.disconnects(0);
    friends.does(1, Sit { seat: 0.try_into().unwrap(), person: None });
    friends.wait(PATIENCE - 1);
    assert_eq!(friends.tries(1, Start), Err(Refusal::NotHost));
    friends.wait(1);
    friends.does(1, Start);
}
