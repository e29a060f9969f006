//! A rated room, and what it costs to leave one.

use alkkagi_online::protocol::{COUNTDOWN, Millis, PATIENCE, Refusal, ToServer};
use alkkagi_online::queue::{Waiter, pairs};
use alkkagi_online::room::{Entry, PlayerId, Profile, Room};
use alkkagi_rules::physics::Side;

use crate::friends::{Friends, SERVER};

fn rated_match() -> Friends {
    match_against(Profile::default())
}

/// Black is a newcomer.
fn match_against(white: Profile) -> Friends {
    let pair = [(PlayerId([0; 32]), Profile::default()), (PlayerId([1; 32]), white)];
    let mut friends = Friends::gathered(Room::rated(pair, 7, 0), 2);
    friends.wait(COUNTDOWN);
    friends
}

/// White's profile, once White has left.
fn leave(mut friends: Friends) -> Profile {
    let before = friends.room.clone();
    friends.does(1, ToServer::Leave);
    friends.room.settlement(&before).unwrap()[1].1
}

fn ratings_after(friends: &Friends, player: u8) -> Option<[i32; 2]> {
    friends.people(player).stakes.unwrap().after.map(|it| [it.black.rating, it.white.rating])
}

#[test]
fn strangers_see_no_nickname_and_cannot_rearrange_or_replay_the_match() {
    let mut friends = rated_match();
    assert!(!serde_json::to_string(&friends.room).unwrap().contains("nickname"));
    assert_eq!(friends.tries(0, ToServer::Remove { person: 2 }), Err(Refusal::OutOfPlace));
    let before = friends.room.clone();
    friends.wins(1);
    assert_eq!(ratings_after(&friends, 0), Some([1338, 1662]));
    assert!(friends.room.settlement(&before).is_some());

    let over = friends.room.clone();
    assert_eq!(friends.tries(0, ToServer::Rematch), Err(Refusal::OutOfPlace));
    friends.does(1, ToServer::Leave);
    assert_eq!(friends.tries_to_enter(2, Entry::Join), Err(Refusal::NoSuchRoom));
    assert_eq!(friends.room.settlement(&over), None);
}

#[test]
fn leaving_or_staying_away_loses_and_is_rated_from_the_first_flick() {
    for (flicks, after) in [(0, None), (1, Some([1662, 1338]))] {
        for way_out in [ToServer::Leave, ToServer::Away] {
            let mut friends = rated_match();
            (0..flicks).for_each(|_| friends.flicks_at(0, false));
            friends.does(1, way_out.clone());
            friends.wait(PATIENCE - 1);
            assert_eq!(friends.view().result.is_some(), way_out == ToServer::Leave);
            friends.wait(1);
            assert_eq!(friends.view().result.unwrap().winner, Some(Side::Black));
            assert_eq!(ratings_after(&friends, 0), after);
        }
    }
}

#[test]
fn a_player_is_told_beforehand_just_what_leaving_will_cost() {
    let mut friends = rated_match();
    assert_eq!(friends.people(1).stakes.unwrap().if_lost, None);
    friends.flicks_at(0, false);
    let told = friends.people(1).stakes.unwrap().if_lost.unwrap().white;
    assert_eq!(told, leave(friends).rating.into());
}

#[test]
fn three_missed_turns_in_a_row_lose_the_match_and_a_flick_starts_the_count_again() {
    let mut friends = rated_match();
    for white_flicks in [false, false, true, false, false, false] {
        assert_eq!(friends.view().result, None);
        friends.flicks_at(0, false);
        if white_flicks {
            friends.flicks_at(0, false);
        } else {
            friends.wait(friends.view().ms_left);
        }
    }
    assert_eq!(ratings_after(&friends, 1), Some([1662, 1338]));
}

#[test]
fn leaving_before_any_flick_brings_a_wait_that_doubles_until_a_match_is_played() {
    let mut profile = Profile::default();
    for seconds in [0, 15, 30, 60, 120, 240, 480, 600, 600] {
        profile = leave(match_against(profile));
        assert_eq!(profile.wait_left(COUNTDOWN), seconds * 1_000);
    }
    assert_eq!(profile.rating, Profile::default().rating);

    let waiter = |player, profile| Waiter {
        player: PlayerId([player; 32]),
        server: SERVER,
        since: 0,
        profile,
    };
    let paired_at = |now: Millis| {
        pairs(vec![waiter(1, profile), waiter(2, Profile::default())], COUNTDOWN + now).len()
    };
    assert_eq!((paired_at(599_999), paired_at(600_000)), (0, 1));

    let mut friends = match_against(profile);
    friends.flicks_at(0, false);
    assert_eq!(leave(friends).wait_left(COUNTDOWN), 0);
}

#[test]
fn a_room_that_has_forgotten_someone_holds_neither_their_nickname_nor_their_rating() {
    let mut profile = Profile::default();
    profile.rating.rating = 1777.0;
    let mut left = Friends::new(alkkagi_rules::game::Seating::Doubles, 2);
    left.does(1, ToServer::Leave);
    for (friends, trace) in [(match_against(profile), "1777"), (left, "P1")] {
        assert!(friends.room.to_row().contains(trace));
        assert!(!friends.room.forgetting(PlayerId([1; 32]), friends.now).to_row().contains(trace));
    }
}
