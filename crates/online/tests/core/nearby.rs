//! A room that its host's own device serves.

use alkkagi_online::protocol::ToServer::*;
use alkkagi_online::protocol::{COUNTDOWN, PATIENCE, Refusal, TURN_TIME};
use alkkagi_online::room::{Entry, Room, SEAT_HELD};
use alkkagi_rules::game::{Seating, Setup};
use alkkagi_test_support::visitor;

use crate::friends::{Friends, invite};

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

/// Everyone but the host is cut off by a change of address.
fn change_address(friends: &mut Friends) {
    for guest in Vec::from_iter(friends.room.members().skip(1)) {
        friends.disconnects(guest.0[0]);
    }
    host_at(friends, "10.0.0.1:2580");
}

/// The host answers for whoever is first at the door. Players are numbered from 0, and persons from 1.
fn identifies(friends: &mut Friends, player: Option<u32>) {
    let person = friends.people(0).arrival.unwrap().number;
    friends.does(0, Identify { person, player: player.map(|it| it + 1) });
}

fn seat(friends: &Friends, player: u8) -> Option<usize> {
    friends.room.seat_of(visitor(player).id).map(|seat| seat.index())
}

fn sees_room(friends: &Friends, player: u8) -> bool {
    friends.room.view(visitor(player).id, &invite(), 0).is_some()
}

#[test]
fn whoever_comes_to_a_new_address_gets_nothing_until_the_host_says_who_they_are() {
    for (entry, locked) in [Entry::Join, Entry::Watch].map(|it| [(it, false), (it, true)]).concat()
    {
        let mut friends = playing(Seating::Singles);
        friends.does(0, Lock { locked });
        change_address(&mut friends);
        assert!(friends.tries_to_enter(7, Entry::Resume).is_err());
        friends.enters(7, entry);
        friends.wait(3 * TURN_TIME);
        assert_eq!((seat(&friends, 7), sees_room(&friends, 7)), (None, false));
        let own_word = Identify { person: 3, player: Some(2) };
        for message in [own_word, LineUp { wanted: true }, DropAbsent] {
            assert_eq!(friends.tries(7, message), Err(Refusal::OutOfPlace));
        }
        assert_eq!((friends.view_of(0).watchers, friends.people(0).persons.len()), (0, 2));

        identifies(&mut friends, Some(1));
        let room = friends.view_of(7);
        assert_eq!((seat(&friends, 7), room.turn, room.ms_left), (Some(1), 0, TURN_TIME));
        assert!(friends.tries_to_enter(8, Entry::Join).is_err());
        assert!(friends.tries_to_enter(1, Entry::Resume).is_err(), "the old secret is spent");
    }
}

#[test]
fn several_guests_get_their_own_seats_back_whoever_was_watching_or_comes_first() {
    let mut friends = playing(Seating::Doubles);
    friends.enters(4, Entry::Watch);
    change_address(&mut friends);
    for (arrival, player) in [(14, None), (13, Some(3)), (11, Some(1)), (12, Some(2))] {
        friends.enters(arrival, Entry::Join);
        identifies(&mut friends, player);
    }
    assert_eq!([11, 12, 13, 14].map(|it| seat(&friends, it)), [Some(1), Some(2), Some(3), None]);
    assert!(sees_room(&friends, 14) && friends.people(0).missing.is_empty());
}

#[test]
fn only_the_host_gives_a_seat_and_only_that_of_a_missing_player() {
    let mut friends = playing(Seating::Doubles);
    change_address(&mut friends);
    friends.enters(11, Entry::Join);
    friends.enters(7, Entry::Join);
    identifies(&mut friends, Some(1));
    let person = friends.people(0).arrival.unwrap().number;
    assert_eq!(friends.people(11).arrival, None);
    assert_eq!(friends.tries(11, Identify { person, player: Some(3) }), Err(Refusal::NotHost));
    for (person, player) in [(person, 1), (person, 2), (person, 99), (1, 3), (2, 3), (99, 3)] {
        let refused = friends.tries(0, Identify { person, player: Some(player) });
        assert_eq!(refused, Err(Refusal::OutOfPlace));
    }
}

#[test]
fn once_nobody_is_missing_those_at_the_door_are_newcomers_whom_a_lock_keeps_out() {
    for locked in [false, true] {
        let mut friends = playing(Seating::Singles);
        friends.does(0, Lock { locked });
        change_address(&mut friends);
        [11, 7, 8].into_iter().for_each(|it| friends.enters(it, Entry::Watch));
        friends.disconnects(8);
        identifies(&mut friends, Some(1));
        assert_eq!([7, 8].map(|it| sees_room(&friends, it)), [!locked, false]);
        for stranger in [7, 8] {
            let expected = if locked { Err(Refusal::Locked) } else { Ok(()) };
            assert_eq!(friends.tries_to_enter(stranger, Entry::Watch), expected);
        }
    }
}

#[test]
fn a_partys_guests_lose_no_bout_while_they_find_the_new_address() {
    let mut friends = Friends::gathered(Room::for_party(Setup::default(), &visitor(0)), 4);
    host_at(&mut friends, "192.168.0.5:2580");
    friends.does(0, Start);
    friends.wait(COUNTDOWN);
    let party = friends.people(0).party;
    change_address(&mut friends);
    friends.wait(5 * PATIENCE);
    for guest in 1..4 {
        friends.enters(10 + guest, Entry::Join);
        identifies(&mut friends, Some(guest.into()));
        let room = friends.view_of(10 + guest);
        assert!(room.seat.is_some() && room.turn == 0 && room.result.is_none());
    }
    assert_eq!(friends.people(0).party, party);
}

#[test]
fn a_restart_can_do_without_a_watchers_doings_but_not_without_a_flick_or_a_deleted_nickname() {
    let mut friends = playing(Seating::Singles);
    friends.enters(7, Entry::Watch);
    let stored = friends.room.clone();
    friends.enters(8, Entry::Watch);
    friends.does(7, Away);
    friends.does(7, LineUp { wanted: true });
    assert!(friends.room.resumes_like(&stored));
    assert!(!friends.room.forgetting(visitor(7).id, friends.now).resumes_like(&stored));
    friends.throw_a_stone_away();
    assert!(!friends.room.resumes_like(&stored));
}
