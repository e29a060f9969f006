//! A party's knock-out. Player `n` is person `n + 1`.

use alkkagi::game::{Seating, Setup};
use alkkagi::physics::RuleSet;
use alkkagi::protocol::PeopleRequest::*;
use alkkagi::protocol::{COUNTDOWN, Cause, MAX_SERVER_FRAME, PATIENCE, PartyView, Phase, Refusal};
use alkkagi::room::{BOUT_BREAK, Command, PlayerId, Room};

use crate::friends::{Friends, JOIN};

fn gathering(guests: u8) -> Friends {
    let setup = Setup::nearest(RuleSet::Classic, Seating::Doubles, 3);
    Friends::named(Room::for_party(setup, PlayerId([0; 32])), guests)
}

fn begun(guests: u8) -> Friends {
    let mut friends = gathering(guests);
    friends.asks(0, Start).unwrap();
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
                friends.room =
                    friends.room.step(PlayerId([loser; 32]), Command::Leave, friends.now).unwrap();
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
    assert_eq!(friends.asks(a, ViewBoard { bout: 3 }), Err(Refusal::AlreadyPlaying.into()));
    friends.wins(a);
    friends.asks(a, ViewBoard { bout: 3 }).unwrap();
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
    friends.does(a, Command::Away);
    friends.wait(1_000);
    friends.does(b, Command::Away);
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
    (0..2).for_each(|guest| friends.does(guest, Command::Away));
    friends.wait(5 * PATIENCE);
    friends.does(0, Command::Back);
    friends.wait(PATIENCE - 1);
    assert!(party(&friends).is_running());
}

#[test]
fn a_latecomer_watches_and_plays_next_time_and_the_party_outlasts_its_host() {
    let mut friends = gathering(1);
    assert_eq!(friends.asks(0, Start), Err(Cause::TooFewPlayers.into()));
    (1..3).for_each(|guest| friends.enters(guest, JOIN).unwrap());
    friends.asks(0, Start).unwrap();
    friends.enters(3, JOIN).unwrap();
    assert_eq!((friends.room.seats_taken(), friends.people(3).line), (3, vec![4]));
    friends.does(0, Command::Leave);
    while party(&friends).is_running() {
        friends.wait(BOUT_BREAK + COUNTDOWN);
        friends.wins(1);
    }
    assert_eq!((party(&friends).champion(), friends.people(1).host), (Some(2), Some(2)));
    friends.asks(1, Start).unwrap();
    assert!(party(&friends).place_of(4).is_some());
}

#[test]
fn a_host_can_sit_out_at_a_big_screen_and_one_who_stays_away_hands_over() {
    let mut friends = gathering(3);
    friends.asks(0, LineUp { wanted: false }).unwrap();
    friends.asks(0, Start).unwrap();
    assert_eq!(
        (party(&friends).place_of(1), friends.people(0).party.unwrap().shown),
        (None, Some(1))
    );

    let mut friends = gathering(3);
    friends.does(0, Command::Away);
    friends.wait(PATIENCE - 1);
    assert_eq!(friends.people(1).host, Some(1));
    friends.wait(1);
    assert_eq!(friends.people(1).host, Some(2));
}

#[test]
fn the_fullest_party_turns_away_the_next_watcher_and_fits_a_frame() {
    let mut friends = begun(32 + 50);
    assert_eq!(friends.room.seats_taken(), 32);
    assert_eq!(friends.enters(99, JOIN), Err(Refusal::TooManyWatchers.into()));
    assert!(serde_json::to_string(&friends.people(0)).unwrap().len() < MAX_SERVER_FRAME / 4);
}
