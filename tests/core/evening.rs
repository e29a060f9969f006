//! A room that lasts an evening: the host's controls, the line and the tally.
//! Player `n` is person `n + 1`.

use alkkagi::bot::Level;
use alkkagi::game::{Handicap, Seat, Seating, Setup};
use alkkagi::physics::{Flick, Kit, RuleSet, Side};
use alkkagi::protocol::PeopleRequest::*;
use alkkagi::protocol::{COUNTDOWN, Cause, Phase, Refusal, RoomView};
use alkkagi::room::{Command, PlayerId, Room};

use crate::friends::{Friends, JOIN};

fn setup(seating: Seating) -> Setup {
    Setup::nearest(RuleSet::Classic, seating, 3)
}

fn seat(index: usize) -> Seat {
    index.try_into().unwrap()
}

fn evening(seating: Seating, present: u8) -> Friends {
    let mut friends = Friends::named(Room::new(setup(seating), PlayerId([0; 32])), present);
    friends.wait(COUNTDOWN);
    friends
}

fn tally(friends: &Friends) -> Vec<(u32, u32)> {
    friends.people(0).persons.iter().map(|person| (person.wins, person.games)).collect()
}

#[test]
fn between_games_the_host_changes_the_rules_and_then_starts() {
    let mut friends = evening(Seating::Singles, 2);
    let janggi = Setup::of(Kit::Janggi, Seating::Singles, 9);
    let janggi = janggi.with_handicap(Some(Handicap::new(Side::Black, 2)));
    assert_eq!(friends.asks(0, ChangeSetup(janggi)), Err(Refusal::AlreadyPlaying.into()));
    friends.wins(1);
    assert_eq!(friends.asks(1, ChangeSetup(janggi)), Err(Refusal::NotHost.into()));
    friends.asks(0, ChangeSetup(janggi)).unwrap();
    friends.wait(60_000);
    let view = friends.view();
    assert_eq!((view.phase, view.setup, view.game), (Phase::Lobby, janggi, 1));

    assert_eq!(friends.asks(1, Start), Err(Refusal::NotHost.into()));
    friends.asks(0, Start).unwrap();
    friends.wait(COUNTDOWN);
    assert_eq!(friends.view().phase, Phase::Playing);
    assert_eq!(friends.view().position.count(Side::Black), 7);
    assert_eq!(tally(&friends), [(0, 1), (1, 1)]);
}

#[test]
fn a_released_client_is_never_given_rules_that_it_cannot_play_nor_a_hold_to_lift() {
    let mut friends = evening(Seating::Singles, 1);
    friends.does(1, JOIN);
    let scattered = setup(Seating::Singles).with_scatter(true);
    assert_eq!(friends.asks(0, ChangeSetup(scattered)), Err(Cause::OlderApp.into()));
    friends.asks(0, ChangeSetup(Setup::nearest(RuleSet::Marbles, Seating::Singles, 5))).unwrap();
    assert_eq!(friends.room.people_view(PlayerId([1; 32])), None);
    friends.does(0, Command::Leave);
    friends.does(2, JOIN);
    assert_eq!(friends.view().phase, Phase::Countdown);
}

#[test]
fn going_from_four_seats_to_two_puts_the_last_comers_in_line_and_going_back_seats_them() {
    let mut friends = evening(Seating::Doubles, 4);
    friends.wins(0);
    friends.asks(0, Sit { seat: seat(3), person: None }).unwrap();
    assert_eq!(friends.people(0).cast, [Some(4), Some(2), Some(3), Some(1)]);
    friends.asks(0, ChangeSetup(setup(Seating::Singles))).unwrap();
    let people = friends.people(0);
    assert_eq!((people.cast, people.line), (vec![Some(1), Some(2)], vec![4, 3]));
    friends.asks(0, ChangeSetup(setup(Seating::Doubles))).unwrap();
    assert_eq!(friends.people(0).cast, [Some(1), Some(2), Some(4), Some(3)]);
    assert!(friends.people(0).held);
}

#[test]
fn a_player_chooses_a_team_and_only_the_host_moves_others() {
    let mut friends = evening(Seating::Doubles, 2);
    friends.asks(1, Sit { seat: seat(2), person: None }).unwrap();
    assert_eq!(friends.people(0).cast, [Some(1), None, Some(2), None]);
    assert_eq!(
        friends.asks(1, Sit { seat: seat(1), person: Some(1) }),
        Err(Refusal::NotHost.into())
    );
    friends.enters(2, Command::Watch).unwrap();
    assert_eq!(friends.asks(2, Sit { seat: seat(0), person: None }), Err(Refusal::RoomFull.into()));
    friends.asks(2, Sit { seat: seat(3), person: None }).unwrap();
    friends.enters(3, JOIN).unwrap();
    assert_eq!(friends.view().phase, Phase::Countdown);
}

#[test]
fn a_lock_keeps_out_newcomers_and_a_removal_is_for_good() {
    let mut friends = evening(Seating::Doubles, 3);
    friends.asks(0, Lock { locked: true }).unwrap();
    for way_in in [JOIN, Command::Watch] {
        assert_eq!(friends.enters(3, way_in), Err(Cause::Locked.into()));
    }
    assert_eq!(friends.asks(0, FreeSeat { seat: seat(1) }), Err(Refusal::NobodyAbsent.into()));
    friends.does(1, Command::Away);
    friends.asks(0, FreeSeat { seat: seat(1) }).unwrap();
    assert_eq!(friends.room.seats_taken(), 2);
    friends.enters(1, JOIN).unwrap();

    assert_eq!(friends.asks(1, Remove { person: 3 }), Err(Refusal::NotHost.into()));
    friends.asks(0, Remove { person: 3 }).unwrap();
    friends.asks(0, Lock { locked: false }).unwrap();
    assert_eq!(friends.enters(2, Command::Watch), Err(Cause::Removed.into()));
    assert!(!friends.room.is_plain(), "a released server would let them back in");
}

#[test]
fn the_winner_stays_on_and_the_host_stays_host_in_the_line() {
    let mut friends = evening(Seating::Singles, 4);
    [3, 2].into_iter().for_each(|it| friends.asks(it, LineUp { wanted: true }).unwrap());
    friends.wins(1);
    assert_eq!(friends.people(0).outgoing, [seat(0)]);
    friends.does(1, Command::Rematch);
    let people = friends.people(0);
    assert_eq!(
        (people.cast, people.line, people.host),
        (vec![Some(4), Some(2)], vec![3, 1], Some(1))
    );
    assert_eq!(friends.view().score.white, 0);

    friends.wait(COUNTDOWN);
    friends.wins(3);
    friends.does(3, Command::Rematch);
    assert_eq!(friends.people(0).cast, [Some(4), Some(3)]);
    assert_eq!(tally(&friends), [(0, 1), (1, 2), (0, 0), (1, 1)]);
}

#[test]
fn a_place_in_line_and_a_tally_outlast_a_lost_connection() {
    let mut friends = evening(Seating::Singles, 4);
    [2, 3].into_iter().for_each(|it| friends.asks(it, LineUp { wanted: true }).unwrap());
    friends.does(2, Command::Leave);
    assert_eq!(friends.people(0).line, [4]);
    friends.enters(2, Command::Watch).unwrap();
    assert_eq!(friends.people(0).line, [3, 4]);

    friends.does(1, Command::Leave);
    let people = friends.people(0);
    assert_eq!(people.cast_as(seat(1)).unwrap().name.nickname.as_ref().unwrap().as_str(), "P1");
    assert_eq!(tally(&friends), [(1, 1), (0, 1), (0, 0), (0, 0)]);
}

#[test]
fn one_who_stays_takes_the_partners_turns_or_calls_a_computer() {
    let mut friends = evening(Seating::Doubles, 4);
    assert_eq!(
        friends.asks(0, CallComputer { level: Level::Easy }),
        Err(Refusal::OutOfPlace.into())
    );
    [2, 3].into_iter().for_each(|player| friends.does(player, Command::Leave));
    friends.asks(1, CallComputer { level: Level::Easy }).unwrap();
    assert_eq!((friends.people(0).covered, friends.people(1).covered), (Some(seat(2)), None));
    (0..2).for_each(|_| friends.flicks_at(0, false));

    let RoomView { game, turn, to_move, .. } = friends.view();
    let flick = Command::Flick { game, turn, flick: Flick::nearest(0, 0.0, 0.01) };
    assert_eq!((to_move, friends.tries(1, flick.clone())), (seat(2), Err(Refusal::NotYourTurn)));
    friends.does(0, flick);
    assert_eq!(friends.room.computer_turn().unwrap().seat, seat(3));

    friends.does(0, Command::Leave);
    assert_eq!(friends.view().result.unwrap().winner, Some(Side::White));
}

#[test]
fn a_stream_of_watchers_does_not_grow_a_room_or_push_out_its_tally() {
    let mut friends = evening(Seating::Singles, 2);
    friends.does(1, Command::Leave);
    for watcher in 2..=255 {
        friends.enters(watcher, Command::Watch).unwrap();
        friends.room =
            friends.room.step(PlayerId([watcher; 32]), Command::Leave, friends.now).unwrap();
    }
    assert_eq!(tally(&friends), [(1, 1), (0, 1)]);
    assert!(serde_json::to_string(&friends.room).unwrap().len() < 30_000);
}
