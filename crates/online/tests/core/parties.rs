//! A party's knock-out. Player `n` is person `n + 1`.

use alkkagi_online::protocol::ToServer::*;
use alkkagi_online::protocol::{
    COUNTDOWN, MAX_SERVER_FRAME, PATIENCE, PartyView, Phase, Refusal, ToServer,
};
use alkkagi_online::room::{BOUT_BREAK, Entry, PlayerId, Room, SEAT_HELD};
use alkkagi_rules::game::{Seating, Setup};
use alkkagi_rules::physics::Kit;
use alkkagi_test_support::visitor;

use crate::friends::{Friends, SERVER};

fn gathering(guests: u8) -> Friends {
    let setup = Setup::new(Kit::Classic, Seating::Doubles, 3);
    Friends::gathered(Room::for_party(setup, &visitor(0)), guests)
}

fn begun(guests: u8) -> Friends {
    let mut friends = gathering(guests);
    friends.does(0, Start);
    friends.wait(COUNTDOWN);
    friends
}

fn party(friends: &Friends) -> PartyView {
    friends.people(friends.room.members().next().unwrap().0[0]).party.unwrap()
}

fn players(friends: &Friends, bout: usize) -> [u8; 2] {
    [2 * bout, 2 * bout + 1].map(|place| party(friends).bracket[place].unwrap() as u8 - 1)
}

#[test]
fn a_party_of_any_size_has_one_bout_fewer_than_guests_and_byes_only_at_first() {
    for guests in 2..=32u8 {
        let (mut friends, mut bouts) = (begun(guests), 0);
        let bracket = party(&friends).bracket;
        let first_round = &bracket[bracket.len() / 2..];
        assert_eq!(first_round.iter().flatten().count(), usize::from(guests));
        assert!(first_round.chunks(2).all(|pair| pair[0].is_some()), "{guests}");
        while party(&friends).is_running() {
            for bout in party(&friends).live {
                let loser = players(&friends, bout).into_iter().max().unwrap();
                friends.room = friends
                    .room
                    .step(PlayerId([loser; 32]), &ToServer::Leave, friends.now)
                    .unwrap();
                bouts += 1;
            }
            friends.wait(BOUT_BREAK);
        }
        assert_eq!((party(&friends).champion(), bouts), (Some(1), guests - 1));
    }
}

#[test]
fn each_guest_is_taken_to_their_board_watches_another_meanwhile_and_all_see_the_final() {
    let mut friends = begun(4);
    let ([a, b], [c, d]) = (players(&friends, 2), players(&friends, 3));
    assert!(friends.view_of(a).setup.is_match());
    assert_ne!(friends.view_of(a).game, friends.view_of(c).game);
    assert_eq!(friends.tries(a, ViewBoard { bout: 3 }), Err(Refusal::AlreadyPlaying));
    friends.wins(a);
    friends.does(a, ViewBoard { bout: 3 });
    let (watched, played) = (friends.view_of(a), friends.view_of(c));
    assert_eq!((watched.seat, watched.game, played.watchers), (None, played.game, 1));
    assert_eq!(friends.view_of(b).phase, Phase::Over);

    friends.wins(d);
    friends.wait(BOUT_BREAK - 1);
    assert_eq!(party(&friends).live, [0; 0]);
    friends.wait(1 + COUNTDOWN);
    assert_eq!(players(&friends, 1), [a, d]);
    assert!([a, b, c, d].iter().all(|it| friends.people(*it).party.unwrap().shown == Some(1)));
    friends.wins(d);
    assert_eq!(party(&friends).champion(), Some(u32::from(d) + 1));
    assert_eq!(friends.people(0).person(u32::from(d) + 1).unwrap().wins, 2);
}

#[test]
fn an_absent_guest_forfeits_a_minute_after_being_called_even_if_both_are_absent() {
    let mut friends = begun(4);
    let ([a, b], [c, _]) = (players(&friends, 2), players(&friends, 3));
    friends.does(a, ToServer::Away);
    friends.wait(1_000);
    friends.does(b, ToServer::Away);
    friends.wins(c);
    friends.wait(PATIENCE - 1_001);
    assert_eq!(party(&friends).live, [2]);
    friends.wait(1 + BOUT_BREAK + PATIENCE - 1);
    assert_eq!((players(&friends, 1), party(&friends).champion()), ([b, c], None));
    friends.wait(1);
    assert_eq!(party(&friends).champion(), Some(u32::from(c) + 1));
}

#[test]
fn nobody_forfeits_while_the_whole_party_is_cut_off() {
    let mut friends = begun(2);
    (0..2).for_each(|guest| friends.does(guest, ToServer::Away));
    friends.wait(5 * PATIENCE);
    friends.does(0, ToServer::Back);
    friends.wait(PATIENCE - 1);
    assert!(party(&friends).is_running());
}

#[test]
fn a_latecomer_watches_and_plays_next_time_and_the_party_outlasts_its_host() {
    let mut friends = gathering(1);
    assert_eq!(friends.tries(0, Start), Err(Refusal::TooFewPlayers));
    (1..3).for_each(|guest| friends.enters(guest, Entry::Join));
    friends.does(0, Start);
    friends.enters(3, Entry::Join);
    assert_eq!((friends.room.seats_taken(), friends.people(3).line), (3, vec![4]));
    friends.does(0, ToServer::Leave);
    while party(&friends).is_running() {
        friends.wait(BOUT_BREAK + COUNTDOWN);
        friends.wins(1);
    }
    assert_eq!((party(&friends).champion(), friends.people(1).host), (Some(2), Some(2)));
    friends.does(1, Start);
    assert!(party(&friends).place_of(4).is_some());
}

#[test]
fn a_host_can_sit_out_at_a_big_screen_and_one_who_stays_away_hands_over() {
    let mut friends = gathering(3);
    friends.does(0, LineUp { wanted: false });
    friends.does(0, Start);
    assert_eq!(
        (party(&friends).place_of(1), friends.people(0).party.unwrap().shown),
        (None, Some(1))
    );

    let mut friends = gathering(3);
    friends.does(0, ToServer::Away);
    friends.wait(PATIENCE - 1);
    assert_eq!(friends.people(1).host, Some(1));
    friends.wait(1);
    assert_eq!(friends.people(1).host, Some(2));
}

#[test]
fn the_fullest_party_turns_away_the_next_watcher_and_fits_a_frame() {
    let mut friends = begun(32 + 50);
    assert_eq!(friends.room.seats_taken(), 32);
    assert_eq!(friends.tries_to_enter(99, Entry::Join), Err(Refusal::TooManyWatchers));
    assert!(serde_json::to_string(&friends.people(0)).unwrap().len() < MAX_SERVER_FRAME / 4);
}

#[test]
fn guests_who_choose_to_just_watch_count_towards_the_limit() {
    let mut friends = gathering(1);
    for guest in 1..=51 {
        friends.enters(guest, Entry::Join);
        let expected = if guest <= 50 { Ok(()) } else { Err(Refusal::TooManyWatchers) };
        assert_eq!(friends.tries(guest, LineUp { wanted: false }), expected);
    }
    friends.disconnects(7);
    friends.does(51, LineUp { wanted: false });
    assert_eq!(friends.room.members().count(), 51);
}

#[test]
fn a_watcher_keeps_their_board_through_a_restart() {
    let mut friends = begun(4);
    friends.enters(9, Entry::Watch);
    friends.does(9, ViewBoard { bout: 3 });
    friends.room = friends.room.without_servers(&[SERVER], friends.now);
    friends.enters(9, Entry::Watch);
    assert_eq!(friends.people(9).party.unwrap().shown, Some(3));
}

#[test]
fn a_guest_who_misses_three_turns_in_a_row_is_out() {
    let mut friends = begun(2);
    let [black, white] = players(&friends, 1);
    for _ in 0..3 {
        friends.flicks_at(white, false);
        friends.wait(friends.view_of(white).ms_left);
    }
    assert_eq!(party(&friends).champion(), Some(u32::from(black) + 1));
}

#[test]
fn a_knock_out_that_every_guest_has_abandoned_ends_with_no_champion() {
    let mut friends = begun(3);
    friends.enters(9, Entry::Join);
    (0..3).for_each(|guest| friends.disconnects(guest));
    friends.wait(SEAT_HELD);
    assert_eq!((party(&friends).bracket, friends.room.seats_taken()), (vec![], 1));
}

#[test]
fn a_clock_that_is_set_back_in_a_break_does_not_prolong_it() {
    let mut friends = begun(3);
    friends.wait(10_000);
    friends.wins(players(&friends, 2)[0]);
    friends.now = 0;
    friends.room = friends.room.with_fresh_clock(0);
    friends.wait(BOUT_BREAK);
    assert_eq!(party(&friends).live, [1]);
}
