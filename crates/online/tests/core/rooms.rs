//! An ordinary room's rules.

use alkkagi_online::protocol::Phase::{Countdown, Lobby, Over, Playing};
use alkkagi_online::protocol::Presence::{self, Free, Here, Left};
use alkkagi_online::protocol::ToServer::{self, Away, Back, DropAbsent, Leave, Rematch};
use alkkagi_online::protocol::{Refusal, RoomView};
use alkkagi_online::room::{Entry, PlayerId, Room};
use alkkagi_rules::game::{Game, Outcome, Reason, Seating};
use alkkagi_rules::physics::{BySide, Flick, Side};

use crate::friends::{Friends, SERVER};

#[test]
fn arrivals_take_the_first_free_seat_and_the_longest_seated_is_host() {
    let mut friends = Friends::new(Seating::Doubles, 3);
    friends.does(0, Leave);
    assert_eq!(friends.seats(), [Free, Here, Here, Free]);
    friends.enters(7, Entry::Join);
    assert_eq!(friends.room.seat_of(PlayerId([7; 32])).unwrap().index(), 0);
    assert_eq!(friends.view().host.index(), 1);
}

#[test]
fn a_full_room_counts_down_3_seconds_to_a_30_second_turn() {
    let mut friends = Friends::new(Seating::Singles, 2);
    assert_eq!((friends.view().phase, friends.view().ms_left), (Countdown, 3_000));
    assert_eq!(friends.tries_to_enter(2, Entry::Join), Err(Refusal::RoomFull));
    friends.wait(3_000);
    assert_eq!((friends.view().phase, friends.view().ms_left), (Playing, 30_000));
}

#[test]
fn going_away_or_leaving_sends_the_countdown_back_to_the_lobby() {
    for out in [Away, Leave] {
        let mut friends = Friends::new(Seating::Singles, 2);
        friends.wait(2_900);
        friends.does(1, out);
        friends.wait(5_000);
        assert_eq!(friends.view().phase, Lobby);
        friends.enters(1, Entry::Join);
        assert_eq!((friends.view().phase, friends.view().ms_left), (Countdown, 3_000));
    }
}

#[test]
fn between_games_an_away_players_seat_is_held_for_10_minutes() {
    for (mut friends, freed) in
        [(Friends::new(Seating::Doubles, 2), Free), (Friends::over(Seating::Singles), Left)]
    {
        friends.does(1, Away);
        friends.wait(599_999);
        assert_eq!(friends.seats()[1], Presence::Away);
        friends.wait(1);
        assert_eq!(friends.seats()[1], freed);
        assert_eq!(friends.tries_to_enter(1, Entry::Resume), Err(Refusal::SeatLost));
    }
}

#[test]
fn a_turn_is_counted_from_when_the_stones_stop_and_passes_with_no_loss() {
    let mut friends = Friends::playing(Seating::Singles);
    // 3.45 units a second stops in 1.5 s.
    let flick = Flick::nearest(0, 1.5, 2.25 / 9.8);
    friends.does(0, ToServer::Flick { game: 0, turn: 0, flick });
    let before = friends.view();
    assert!((31_500..=31_501).contains(&before.ms_left));

    friends.wait(before.ms_left);
    let after = friends.view();
    assert_eq!((after.turn, after.to_move.index(), after.ms_left), (2, 0, 30_000));
    assert_eq!((after.position, after.last.unwrap().flick), (before.position, None));
}

#[test]
fn only_the_mover_flicks_and_only_once() {
    let mut friends = Friends::playing(Seating::Doubles);
    let flick =
        |game, turn, stone| ToServer::Flick { game, turn, flick: Flick::nearest(stone, 0.0, 0.03) };
    assert_eq!(friends.tries(2, flick(0, 0, 0)), Err(Refusal::NotYourTurn));
    assert_eq!(friends.tries(9, flick(0, 0, 0)), Err(Refusal::SeatLost));
    assert_eq!(friends.tries(0, flick(0, 0, 3)), Err(Refusal::NotYourStone));
    assert_eq!(friends.tries(0, flick(1, 0, 0)), Err(Refusal::WrongTurn));
    friends.does(0, flick(0, 0, 0));
    assert_eq!(friends.tries(0, flick(0, 0, 0)), Err(Refusal::WrongTurn));

    // Too late, though no timer has fired yet.
    friends.now += 40_000;
    assert_eq!(friends.tries(1, flick(0, 1, 3)), Err(Refusal::WrongTurn));
}

#[test]
fn the_clock_runs_while_anyone_is_here_and_starts_afresh_after_nobody_was() {
    let mut friends = Friends::playing(Seating::Singles);
    friends.does(0, Away);
    friends.wait(45_000);
    assert_eq!((friends.view().turn, friends.view().ms_left), (1, 15_000));
    friends.does(1, Away);
    friends.wait(500_000);
    assert_eq!(friends.room.expiry(0), Some(48_000));
    friends.enters(0, Entry::Join);
    assert_eq!(
        (friends.view().turn, friends.view().ms_left, friends.room.expiry(0)),
        (1, 30_000, None)
    );
}

#[test]
fn time_that_the_server_was_down_costs_no_turn_and_no_seat() {
    for mut friends in [Friends::playing(Seating::Singles), Friends::over(Seating::Singles)] {
        friends.does(1, Away);
        let before = friends.view();
        // The second time, the one who is away has no server.
        for _ in 0..2 {
            friends.now += 86_400_000;
            friends.room = friends.room.without_servers(&[SERVER], friends.now);
            friends.enters(0, Entry::Join);
            assert_eq!((friends.view().turn, friends.view().phase), (before.turn, before.phase));
            assert_eq!((friends.seats()[1], friends.view().seats[1].away_ms), (Presence::Away, 0));
        }
    }
}

#[test]
fn after_60_seconds_the_others_may_go_on_which_is_a_forfeit() {
    let mut friends = Friends::playing(Seating::Singles);
    friends.does(1, Away);
    friends.wait(59_999);
    assert_eq!(friends.tries(0, DropAbsent), Err(Refusal::NobodyAbsent));
    friends.wait(1);
    assert_eq!(friends.tries(1, DropAbsent), Err(Refusal::NobodyAbsent));
    friends.does(0, DropAbsent);
    assert_eq!(
        friends.view().result,
        Some(Outcome { winner: Some(Side::Black), reason: Reason::Forfeit })
    );
}

#[test]
fn a_partner_plays_the_departed_seat_whatever_their_client_so_nobody_flicks_twice_running() {
    let mut friends = Friends::playing(Seating::Doubles);
    friends.joins_plainly(0);
    friends.does(2, Leave);
    for (turn, player) in [0, 1, 0, 3, 0, 1, 0, 3].into_iter().enumerate() {
        let RoomView { game, to_move, position, .. } = friends.view();
        assert_eq!(to_move.index(), turn % 4);
        let (stone, _) = position.stones_of(to_move.side()).next().unwrap();
        let flick = Flick::nearest(stone, 0.0, 0.01);
        friends.does(player, ToServer::Flick { game, turn, flick });
    }
}

#[test]
fn a_stored_game_whose_record_skips_a_seat_goes_on_and_replays_without_that_seat() {
    let mut friends = Friends::playing(Seating::Doubles);
    friends.wait(10_000);
    friends.does(2, Leave);
    // As release 0.2 stored it, when the partner's client lacked `people`.
    let row = friends.room.to_row().replace(r#""turns":[]"#, r#""turns":[{"left":2}]"#);
    friends.room = Room::from_row(Room::FORMAT, &row).unwrap();
    assert_eq!(friends.view().ms_left, 20_000);
    assert_eq!(friends.tries_to_enter(7, Entry::Join), Err(Refusal::AlreadyPlaying));
    for (turn, seat) in [0, 1, 3, 0, 1, 3].into_iter().enumerate() {
        assert_eq!((friends.view().turn, friends.view().to_move.index()), (turn, seat));
        friends.wait(friends.view().ms_left);
    }
    friends.does(0, Leave);
    let view = friends.view();
    assert_eq!(view.result.unwrap().winner, Some(Side::White));
    assert_eq!(Game::try_from(view.record.unwrap()).unwrap().outcome(), view.result);
}

#[test]
fn a_rematch_needs_everyone_and_moves_the_opening_on() {
    let mut friends = Friends::over(Seating::Doubles);
    [3, 3, 1, 0].into_iter().for_each(|player| friends.does(player, Rematch));
    assert_eq!(friends.view().phase, Over);
    friends.does(2, Rematch);
    let view = friends.view();
    assert_eq!((view.phase, view.game, view.turn, view.to_move.index()), (Countdown, 1, 0, 1));
    assert_eq!(view.score, BySide { black: 0, white: 1 });
    assert_eq!(friends.tries(2, Rematch), Err(Refusal::OutOfPlace));
}

#[test]
fn after_a_leaver_the_result_stays_and_play_again_leads_to_the_lobby() {
    let mut friends = Friends::over(Seating::Singles);
    friends.does(0, Leave);
    assert_eq!(
        (friends.view().phase, friends.view().result.unwrap().reason),
        (Over, Reason::NoStones)
    );
    friends.does(1, Rematch);
    assert_eq!(
        (friends.view().phase, friends.seats(), friends.view().score),
        (Lobby, vec![Free, Here], BySide::default())
    );
}

#[test]
fn a_newcomer_to_a_finished_game_waits_for_the_others() {
    let mut friends = Friends::over(Seating::Singles);
    friends.does(0, Leave);
    friends.enters(7, Entry::Join);
    assert!(friends.view().phase == Over && friends.view().seats[0].newcomer);
    friends.does(1, Rematch);
    assert_eq!((friends.view().phase, friends.view().score), (Countdown, BySide::default()));
}

#[test]
fn seq_rises_with_each_change_and_only_then() {
    let mut friends = Friends::playing(Seating::Singles);
    let start = friends.room.seq();
    for (message, rise) in [(Back, 0), (Away, 1), (Away, 1), (Back, 2), (Back, 2)] {
        friends.does(0, message);
        assert_eq!(friends.room.seq(), start + rise);
    }
    friends.enters(0, Entry::Join);
    assert_eq!(friends.room.seq(), start + 2);
}
