//! A room that lasts an evening: the host's controls, the line and the tally.
//! Player `n` is person `n + 1`.

use alkkagi_online::protocol::ToServer::*;
use alkkagi_online::protocol::{COUNTDOWN, PATIENCE, Phase, Refusal, RoomView, ToServer};
use alkkagi_online::room::{Entry, PlayerId, Room};
use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{Handicap, Seat, Seating, Setup};
use alkkagi_rules::physics::{BySide, Flick, Kit, Side};
use alkkagi_test_support::visitor;

use crate::friends::Friends;

fn setup(seating: Seating) -> Setup {
    Setup::new(Kit::Classic, seating, 3)
}

fn seat(index: usize) -> Seat {
    index.try_into().unwrap()
}

fn evening(seating: Seating, present: u8) -> Friends {
    let mut friends = Friends::gathered(Room::new(setup(seating), &visitor(0)), present);
    friends.wait(COUNTDOWN);
    friends
}

fn tally(friends: &Friends) -> Vec<(u32, u32)> {
    friends.people(0).persons.iter().map(|person| (person.wins, person.games)).collect()
}

#[test]
fn between_games_the_host_changes_the_rules_and_then_starts() {
    let mut friends = evening(Seating::Singles, 2);
    let janggi = Setup::new(Kit::Janggi, Seating::Singles, 9);
    let janggi = janggi.with_handicap(Some(Handicap { side: Side::Black, stones: 2 }));
    assert_eq!(friends.tries(0, ChangeSetup(janggi)), Err(Refusal::AlreadyPlaying));
    friends.wins(1);
    assert_eq!(friends.tries(1, ChangeSetup(janggi)), Err(Refusal::NotHost));
    friends.does(0, ChangeSetup(janggi));
    friends.wait(60_000);
    let view = friends.view();
    assert_eq!((view.phase, view.setup, view.game), (Phase::Lobby, janggi, 1));

    assert_eq!(friends.tries(1, Start), Err(Refusal::NotHost));
    friends.does(0, Start);
    friends.wait(COUNTDOWN);
    assert_eq!(friends.view().phase, Phase::Playing);
    assert_eq!(friends.view().position.count(Side::Black), 7);
    assert_eq!(tally(&friends), [(0, 1), (1, 1)]);
}

#[test]
fn a_client_with_no_features_is_never_given_rules_that_it_cannot_play_and_as_host_must_lift_a_hold()
{
    let mut friends = evening(Seating::Singles, 1);
    friends.joins_plainly(1);
    let scattered = setup(Seating::Singles).with_scatter(true);
    assert_eq!(friends.tries(0, ChangeSetup(scattered)), Err(Refusal::OlderApp));
    friends.does(0, ChangeSetup(Setup::new(Kit::Marbles, Seating::Singles, 5)));
    friends.does(0, ToServer::Leave);
    friends.enters(2, Entry::Join);
    friends.does(1, Sit { seat: seat(0), person: None });
    assert_eq!(friends.view().phase, Phase::Lobby);
    friends.does(1, Start);
    assert_eq!(friends.view().phase, Phase::Countdown);
}

#[test]
fn going_from_four_seats_to_two_puts_the_last_comers_in_line_and_going_back_seats_them() {
    let mut friends = evening(Seating::Doubles, 4);
    friends.wins(0);
    friends.does(0, Sit { seat: seat(3), person: None });
    assert_eq!(friends.people(0).cast, [Some(4), Some(2), Some(3), Some(1)]);
    friends.does(0, ChangeSetup(setup(Seating::Singles)));
    let people = friends.people(0);
    assert_eq!((people.cast, people.line), (vec![Some(1), Some(2)], vec![4, 3]));
    friends.does(0, ChangeSetup(setup(Seating::Doubles)));
    assert_eq!(friends.people(0).cast, [Some(1), Some(2), Some(4), Some(3)]);
    assert!(friends.people(0).held);
}

#[test]
fn a_player_chooses_a_team_and_only_the_host_moves_others() {
    let mut friends = evening(Seating::Doubles, 2);
    friends.does(1, Sit { seat: seat(2), person: None });
    assert_eq!(friends.people(0).cast, [Some(1), None, Some(2), None]);
    assert_eq!(friends.tries(1, Sit { seat: seat(1), person: Some(1) }), Err(Refusal::NotHost));
    friends.enters(2, Entry::Watch);
    assert_eq!(friends.tries(2, Sit { seat: seat(0), person: None }), Err(Refusal::RoomFull));
    friends.does(2, Sit { seat: seat(3), person: None });
    friends.enters(3, Entry::Join);
    assert_eq!(friends.view().phase, Phase::Countdown);
}

#[test]
fn a_lock_keeps_out_newcomers_and_a_removal_is_for_good() {
    let mut friends = evening(Seating::Doubles, 3);
    friends.does(0, Lock { locked: true });
    for way_in in [Entry::Join, Entry::Watch] {
        assert_eq!(friends.tries_to_enter(3, way_in), Err(Refusal::Locked));
    }
    assert_eq!(friends.tries(0, FreeSeat { seat: seat(1) }), Err(Refusal::NobodyAbsent));
    friends.does(1, ToServer::Away);
    friends.does(0, FreeSeat { seat: seat(1) });
    assert_eq!(friends.room.seats_taken(), 2);
    friends.enters(1, Entry::Join);

    assert_eq!(friends.tries(1, Remove { person: 3 }), Err(Refusal::NotHost));
    friends.does(0, Remove { person: 3 });
    friends.does(0, Lock { locked: false });
    assert_eq!(friends.tries_to_enter(2, Entry::Watch), Err(Refusal::Removed));
}

#[test]
fn the_winner_stays_on_and_the_host_stays_host_in_the_line() {
    let mut friends = evening(Seating::Singles, 4);
    [3, 2].into_iter().for_each(|it| friends.does(it, LineUp { wanted: true }));
    friends.wins(1);
    assert_eq!(friends.people(0).outgoing, [seat(0)]);
    friends.does(1, ToServer::Rematch);
    let people = friends.people(0);
    assert_eq!(
        (people.cast, people.line, people.host),
        (vec![Some(4), Some(2)], vec![3, 1], Some(1))
    );
    assert_eq!(friends.view().score.white, 0);

    friends.wait(COUNTDOWN);
    friends.wins(3);
    friends.does(3, ToServer::Rematch);
    assert_eq!(friends.people(0).cast, [Some(4), Some(3)]);
    assert_eq!(tally(&friends), [(0, 1), (1, 2), (0, 0), (1, 1)]);
}

#[test]
fn a_place_in_line_and_a_tally_outlast_a_lost_connection() {
    let mut friends = evening(Seating::Singles, 4);
    [2, 3].into_iter().for_each(|it| friends.does(it, LineUp { wanted: true }));
    friends.disconnects(2);
    assert_eq!(friends.people(0).line, [4]);
    friends.enters(2, Entry::Watch);
    assert_eq!(friends.people(0).line, [3, 4]);

    friends.does(1, ToServer::Leave);
    let people = friends.people(0);
    assert_eq!(people.cast_as(seat(1)).unwrap().name.nickname.as_ref().unwrap().as_str(), "P1");
    assert_eq!(tally(&friends), [(1, 1), (0, 1), (0, 0), (0, 0)]);
}

#[test]
fn one_who_stays_takes_the_partners_turns_or_calls_a_computer() {
    let mut friends = evening(Seating::Doubles, 4);
    assert_eq!(friends.tries(0, CallComputer { level: Level::Easy }), Err(Refusal::OutOfPlace));
    [2, 3].into_iter().for_each(|player| friends.does(player, ToServer::Leave));
    friends.does(1, CallComputer { level: Level::Easy });
    assert_eq!((friends.people(0).covered, friends.people(1).covered), (Some(seat(2)), None));
    (0..2).for_each(|_| friends.flicks_at(0, false));

    let RoomView { game, turn, to_move, .. } = friends.view();
    let flick = ToServer::Flick { game, turn, flick: Flick::nearest(0, 0.0, 0.01) };
    assert_eq!((to_move, friends.tries(1, flick.clone())), (seat(2), Err(Refusal::NotYourTurn)));
    friends.does(0, flick);
    assert_eq!(friends.room.computer_turn().unwrap().seat, seat(3));

    friends.does(0, ToServer::Leave);
    assert_eq!(friends.view().result.unwrap().winner, Some(Side::White));
}

#[test]
fn a_stream_of_watchers_does_not_grow_a_room_or_push_out_its_tally() {
    let mut friends = evening(Seating::Singles, 2);
    friends.does(1, ToServer::Leave);
    for watcher in 2..=255 {
        friends.enters(watcher, Entry::Watch);
        friends.room =
            friends.room.step(PlayerId([watcher; 32]), &ToServer::Leave, friends.now).unwrap();
    }
    assert_eq!(tally(&friends), [(1, 1), (0, 1)]);
    assert!(friends.room.to_row().len() < 30_000);
}

#[test]
fn the_score_follows_two_players_who_swap_seats_and_not_a_newcomer() {
    let mut friends = evening(Seating::Singles, 3);
    friends.wins(1);
    friends.does(1, Sit { seat: seat(0), person: None });
    assert_eq!(friends.view().score, BySide { black: 1, white: 0 });
    friends.does(0, Start);
    friends.wait(COUNTDOWN);
    friends.wins(1);
    assert_eq!(friends.view().score, BySide { black: 2, white: 0 });
    friends.does(0, Sit { seat: seat(1), person: Some(3) });
    assert_eq!(friends.view().score, BySide::default());
}

#[test]
fn a_computer_plays_the_turns_of_a_partner_who_has_left() {
    let mut friends = evening(Seating::Doubles, 3);
    friends.does(0, AddComputer { level: Level::Easy });
    friends.wait(COUNTDOWN);
    friends.does(1, Leave);
    for turn in 0..8 {
        assert_eq!(friends.view().to_move, seat(turn % 4));
        let Some(due) = friends.room.computer_turn() else {
            friends.flicks_at(0, false);
            continue;
        };
        let flick = Flick::nearest(3, 0.0, 0.01);
        friends.room = friends.room.after_computer(&due, flick, friends.now).unwrap();
    }
}

#[test]
fn among_friends_three_missed_turns_count_as_a_minute_away() {
    let mut friends = evening(Seating::Singles, 2);
    for _ in 0..3 {
        assert_eq!(friends.tries(0, DropAbsent), Err(Refusal::NobodyAbsent));
        friends.flicks_at(0, false);
        friends.wait(friends.view().ms_left);
    }
    assert_eq!((friends.view().seats[1].missed, friends.view().result), (3, None));
    friends.does(0, DropAbsent);
    assert_eq!(friends.view().result.unwrap().winner, Some(Side::Black));
}

/// The last to come is in line.
fn result_with_line(seating: Seating, winner: u8) -> Friends {
    let last = seating.players() as u8;
    let mut friends = evening(seating, last + 1);
    friends.does(last, LineUp { wanted: true });
    friends.wins(winner);
    friends
}

#[test]
fn the_next_in_line_is_seated_when_the_rules_change_or_the_loser_swaps_seats() {
    let marbles = ChangeSetup(Setup::new(Kit::Marbles, Seating::Singles, 3));
    let swap = Sit { seat: seat(0), person: None };
    for (sender, message, cast) in [(0, marbles, [1, 3]), (1, swap, [3, 1])] {
        let mut friends = result_with_line(Seating::Singles, 0);
        friends.does(sender, message);
        let people = friends.people(0);
        assert_eq!((people.cast, people.line), (cast.map(Some).to_vec(), vec![2]));
    }
}

#[test]
fn going_from_four_seats_to_two_leaves_a_winner_to_play_the_next_in_line() {
    let mut friends = result_with_line(Seating::Doubles, 1);
    friends.does(0, ChangeSetup(setup(Seating::Singles)));
    assert_eq!(friends.people(0).cast, [Some(5), Some(2)]);
}

#[test]
fn the_loser_or_the_line_goes_on_without_a_winner_who_has_been_away_for_a_minute() {
    for asker in [1, 2] {
        let mut friends = result_with_line(Seating::Singles, 0);
        friends.enters(3, Entry::Watch);
        friends.disconnects(0);
        friends.wait(PATIENCE - 1);
        assert_eq!(friends.tries(asker, DropAbsent), Err(Refusal::NobodyAbsent));
        friends.wait(1);
        assert_eq!(friends.tries(3, DropAbsent), Err(Refusal::OutOfPlace));
        friends.does(asker, DropAbsent);
        friends.does(1, Rematch);
        let view = friends.view_of(1);
        assert_eq!((view.phase, view.people.host), (Phase::Countdown, Some(2)));
        assert_eq!(view.people.cast, [Some(3), Some(2)]);
    }
}

#[test]
fn nobody_goes_on_without_a_host_before_the_first_game_or_a_loser_on_the_way_to_the_line() {
    let mut friends = Friends::new(Seating::Doubles, 2);
    friends.does(0, Away);
    friends.wait(PATIENCE);
    assert_eq!(friends.tries(1, DropAbsent), Err(Refusal::OutOfPlace));

    let mut friends = result_with_line(Seating::Singles, 0);
    friends.does(1, Away);
    friends.wait(PATIENCE);
    assert_eq!(friends.tries(2, DropAbsent), Err(Refusal::NobodyAbsent));
}

#[test]
fn someone_removed_is_listed_only_while_their_game_is_on_show() {
    let mut friends = result_with_line(Seating::Singles, 0);
    friends.does(0, Remove { person: 2 });
    assert!(friends.people(0).cast_as(seat(1)).unwrap().removed);
    friends.does(0, Rematch);
    assert_eq!(friends.people(0).person(2), None);
}
