//! A room's formations, computers and watchers.

use alkkagi_online::protocol::ToServer::{
    self, AddComputer, Away, Back, Leave, Rematch, RemoveComputer,
};
use alkkagi_online::protocol::{Phase, Refusal};
use alkkagi_online::room::Entry;
use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{Formation, Pattern, Seating, Setup};
use alkkagi_rules::physics::{Flick, Kit, Side};

use crate::friends::Friends;

const WATCHER: u8 = 9;

fn placing(seating: Seating) -> Friends {
    let mut friends = Friends::with(
        Setup::new(Kit::Classic, seating, 3).with_free_placement(true),
        seating.players() as u8,
    );
    friends.enters(WATCHER, Entry::Watch);
    friends.wait(3_000);
    friends
}

fn place(pattern: Pattern, side: Side, ready: bool) -> ToServer {
    ToServer::Place {
        game: 0,
        stones: Formation::preset(pattern, side, Setup::new(Kit::Classic, Seating::Singles, 3)),
        ready,
    }
}

fn shows(friends: &Friends, viewer: u8, pattern: Pattern, side: Side) -> bool {
    friends.view_of(viewer).position.stones_of(side).map(|(_, at)| at).eq(Formation::preset(
        pattern,
        side,
        Setup::new(Kit::Classic, Seating::Singles, 3),
    )
    .places()
    .iter()
    .copied())
}

#[test]
fn whatever_a_side_places_the_others_are_told_the_very_same_until_both_are_ready() {
    let told = |pattern| {
        let (mut friends, mut views) = (placing(Seating::Doubles), Vec::new());
        for (player, message) in [
            (0, place(pattern, Side::Black, false)),
            (0, place(pattern, Side::Black, true)),
            (1, Away),
            (1, Back),
        ] {
            friends.does(player, message);
            views.extend([1, 3, WATCHER].map(|viewer| friends.view_of(viewer)));
        }
        assert!(shows(&friends, 2, pattern, Side::Black), "the partner looks on");
        friends.does(1, place(Pattern::Rows, Side::White, true));
        assert!(
            friends.view().phase == Phase::Playing
                && shows(&friends, WATCHER, pattern, Side::Black)
        );
        views
    };
    assert_eq!(told(Pattern::Wedge), told(Pattern::Ring));
}

#[test]
fn after_30_seconds_the_stones_stand_as_they_are() {
    let mut friends = placing(Seating::Singles);
    friends.does(0, place(Pattern::Ring, Side::Black, false));
    friends.wait(29_999);
    assert_eq!(friends.view().phase, Phase::Placing);
    friends.wait(1);
    assert_eq!((friends.view().turn, friends.view().ms_left), (0, 30_000));
    assert!(
        shows(&friends, 1, Pattern::Ring, Side::Black)
            && shows(&friends, 0, Pattern::Rows, Side::White)
    );
}

#[test]
fn only_a_sides_first_seat_places_and_only_its_own_stones_and_only_until_ready() {
    let mut friends = placing(Seating::Doubles);
    assert_eq!(
        friends.tries(2, place(Pattern::Ring, Side::Black, true)),
        Err(Refusal::NotYourTurn)
    );
    assert_eq!(
        friends.tries(0, place(Pattern::Ring, Side::White, true)),
        Err(Refusal::BadFormation)
    );
    let four = ToServer::Place {
        game: 0,
        stones: Formation::preset(
            Pattern::Ring,
            Side::Black,
            Setup::new(Kit::Classic, Seating::Singles, 4),
        ),
        ready: true,
    };
    assert_eq!(friends.tries(0, four), Err(Refusal::BadFormation));
    friends.does(0, Leave);
    friends.does(2, place(Pattern::Ring, Side::Black, true));
    assert_eq!(
        friends.tries(2, place(Pattern::Wedge, Side::Black, true)),
        Err(Refusal::BadFormation)
    );
    friends.does(2, Leave);
    assert_eq!(friends.view().result.unwrap().winner, Some(Side::White));
}

#[test]
fn the_host_adds_and_removes_computers_between_games() {
    let mut friends = Friends::new(Seating::Doubles, 3);
    assert_eq!(friends.tries(1, AddComputer { level: Level::Easy }), Err(Refusal::NotHost));
    friends.does(0, AddComputer { level: Level::Easy });
    assert_eq!(
        (friends.view().phase, friends.view().seats[3].computer),
        (Phase::Countdown, Some(Level::Easy))
    );
    assert_eq!(friends.tries(0, AddComputer { level: Level::Easy }), Err(Refusal::RoomFull));
    assert_eq!(
        friends.tries(0, RemoveComputer { seat: Some(1.try_into().unwrap()) }),
        Err(Refusal::OutOfPlace)
    );
    friends.does(0, RemoveComputer { seat: None });
    assert_eq!(friends.view().phase, Phase::Lobby);
    friends.does(0, AddComputer { level: Level::Hard });
    friends.wait(3_000);
    assert_eq!(friends.tries(0, RemoveComputer { seat: None }), Err(Refusal::OutOfPlace));
}

#[test]
fn a_computer_places_pauses_flicks_once_waits_for_the_absent_and_agrees_to_a_rematch() {
    let mut friends =
        Friends::with(Setup::new(Kit::Classic, Seating::Singles, 3).with_free_placement(true), 1);
    friends.does(0, AddComputer { level: Level::Easy });
    friends.wait(3_000);
    assert!(friends.view().placing.unwrap().ready.white);
    friends.does(0, place(Pattern::Rows, Side::Black, true));
    for stone in [3, 4] {
        assert_eq!(friends.room.computer_turn(), None);
        friends.throw_a_stone_away();
        friends.does(0, Away);
        assert_eq!(friends.room.computer_turn(), None);
        friends.does(0, Back);
        let (turn, flick) =
            (friends.room.computer_turn().unwrap(), Flick::nearest(stone, 0.0, 0.03));
        assert_eq!(turn.due, friends.now + 1_500);
        friends.room = friends.room.after_computer(&turn, flick, friends.now).unwrap();
        assert_eq!(friends.room.after_computer(&turn, flick, friends.now), Err(Refusal::WrongTurn));
    }
    friends.throw_a_stone_away();
    friends.does(0, Rematch);
    assert_eq!((friends.view().phase, friends.view().score.white), (Phase::Countdown, 1));
    friends.does(0, Leave);
    assert_eq!(friends.room.expiry(600_000), Some(friends.now));
}

#[test]
fn fifty_may_watch_and_none_can_affect_the_game() {
    let mut friends = Friends::playing(Seating::Singles);
    (10..60).for_each(|watcher| friends.enters(watcher, Entry::Watch));
    assert_eq!(friends.tries_to_enter(60, Entry::Watch), Err(Refusal::TooManyWatchers));
    assert_eq!((friends.view_of(10).seat, friends.view().watchers), (None, 50));
    let flick = ToServer::Flick { game: 0, turn: 0, flick: Flick::nearest(0, 0.0, 0.5) };
    for message in [flick, Rematch, ToServer::DropAbsent] {
        assert_eq!(friends.tries(10, message), Err(Refusal::OutOfPlace));
    }
    friends.does(1, Leave);
    friends.enters(10, Entry::Join);
    assert_eq!((friends.view_of(10).seat.unwrap().index(), friends.view().watchers), (1, 49));
}
