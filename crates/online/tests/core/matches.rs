//! Matches, in links and in rooms.

use alkkagi_online::protocol::{Link, Phase, Replay, Site, ToServer};
use alkkagi_online::room::{Entry, PlayerId};
use alkkagi_rules::game::{Game, Seating, Setup};
use alkkagi_rules::physics::{BySide, Flick, Kit, Side};

use crate::friends::Friends;

fn three_a_side() -> Setup {
    Setup::new(Kit::Classic, Seating::Singles, 3).with_match(true).with_seed(7)
}

#[test]
fn a_whole_match_is_one_link_of_format_2() {
    let sample = include_str!("../../../../tests/samples/replays/2.txt").trim();
    let Ok(Link::Replay(Replay(game))) = Link::find(sample) else { panic!() };
    assert_eq!(game.setup(), three_a_side().with_scatter(true));
    let left = [BySide { black: 0, white: 3 }, BySide { black: 3, white: 0 }];
    assert_eq!(game.standing().unwrap().games(), left);
    assert_eq!(game.last_turn().unwrap().flick.unwrap().power(), 0.28);
    assert_eq!(game.outcome().unwrap().winner, Some(Side::White));
    assert_eq!(
        Link::Replay(Replay(game)).url(&Site::Server("alkkagi.example".parse().unwrap())),
        sample
    );
}

fn room_at_tiebreak() -> Friends {
    let mut friends = Friends::with(three_a_side(), 2);
    friends.enters(2, Entry::Watch);
    friends.wait(3_000);
    (0..5).for_each(|_| friends.throw_a_stone_away());
    let view = friends.view();
    assert_eq!((view.phase, view.game, view.turn, view.result), (Phase::Playing, 1, 0, None));
    assert!(view.ms_left > 35_000, "the break costs nobody their time");
    (0..5).for_each(|_| friends.throw_a_stone_away());
    friends
}

#[test]
fn a_room_tells_nobody_else_anything_of_a_tiebreaks_first_flick_until_the_second() {
    let after = |power| {
        let mut friends = room_at_tiebreak();
        let flick = Flick::nearest(0, 1.5, power);
        assert_eq!(friends.room.aiming_seat(PlayerId([0; 32]), 0, Some(flick)), None);
        friends.does(0, ToServer::Flick { game: 2, turn: 0, flick });
        assert_eq!(friends.view_of(0).last.unwrap().flick, Some(flick));
        friends
    };
    let (mut soft, hard) = (after(0.2), after(1.0));
    for other in [1, 2] {
        assert_eq!(soft.view_of(other), hard.view_of(other));
    }
    soft.throw_a_stone_away();
    let view = soft.view_of(1);
    assert_eq!((view.phase, view.result.unwrap().winner), (Phase::Over, Some(Side::Black)));
    let game = Game::try_from(view.record.unwrap()).unwrap();
    assert_eq!(game.revealed_turn().unwrap().flick, Some(Flick::nearest(0, 1.5, 0.2)));
}
