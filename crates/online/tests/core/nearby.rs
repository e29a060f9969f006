//! A room that its host's own device serves.

use alkkagi_online::protocol::ToServer::*;
use alkkagi_online::protocol::{PATIENCE, Refusal, TURN_TIME};
use alkkagi_online::room::{Entry, Room, SEAT_HELD};
use alkkagi_rules::game::{Seating, Setup};
use alkkagi_test_support::visitor;

use crate::friends::Friends;

fn host_at(friends: &mut Friends, address: &str) {
    friends.room = friends.room.clone().hosted_at(&address.parse().unwrap()).at(friends.now);
}

fn playing(seating: Seating) -> Friends {
    let mut friends = Friends::playing(seating);
    host_at(&mut friends, "192.168.0.5:2580");
    friends
}

#[test]
fn the_host_keeps_the_role_however_long_they_are_away() {
    let mut friends = Friends::gathered(Room::for_party(Setup::default(), &visitor(0)), 3);
    host_at(&mut friends, "192.168.0.5:2580");
    friends.does(0, Away);
    friends.wait(3 * SEAT_HELD);
    assert_eq!(friends.people(1).nearby_host().map(|host| host.number), Some(1));
}

#[test]
fn a_host_whom_the_others_go_on_without_stays_to_watch() {
    let mut friends = playing(Seating::Singles);
    friends.does(0, Away);
    friends.wait(PATIENCE);
    friends.does(1, DropAbsent);
    friends.enters(0, Entry::Resume);
    assert!(friends.people(0).are_you_host() && friends.view_of(0).seat.is_none());
}

#[test]
fn after_a_move_the_clock_waits_and_the_only_guest_gets_their_seat_back_with_a_new_secret() {
    let mut friends = playing(Seating::Singles);
    assert_eq!(friends.tries_to_enter(7, Entry::Join), Err(Refusal::RoomFull));
    friends.disconnects(1);
    host_at(&mut friends, "10.0.0.1:2580");
    friends.wait(3 * TURN_TIME);
    friends.enters(7, Entry::Join);
    let room = friends.view_of(7);
    assert_eq!(
        (room.seat.map(|seat| seat.index()), room.turn, room.ms_left),
        (Some(1), 0, TURN_TIME)
    );
    assert_eq!(friends.tries_to_enter(8, Entry::Join), Err(Refusal::RoomFull));
}

#[test]
fn among_several_stranded_guests_a_stranger_is_taken_for_none() {
    let mut friends = playing(Seating::Doubles);
    host_at(&mut friends, "10.0.0.1:2580");
    assert_eq!(friends.tries_to_enter(7, Entry::Join), Err(Refusal::RoomFull));
}
