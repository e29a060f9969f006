//! Boards in links and rooms.

use alkkagi_online::protocol::{
    Alias, Friend, LinkGame, Name, Replay, RoomView, SharedShot, ToServer,
};
use alkkagi_online::room::Room;
use alkkagi_rules::bot::{self, Level};
use alkkagi_rules::game::{Game, Seat, Setup};
use alkkagi_rules::physics::{Kit, Position, Side};
use strum::VariantArray;

use crate::friends::Friends;

#[test]
fn the_samples_of_a_replay_and_a_shot_on_posts_bounce_back_off_the_middle_one() {
    let [replay, shot] = [
        include_str!("../../../../tests/samples/replays/2-board.txt").trim(),
        include_str!("../../../../tests/samples/shots/1-board.txt").trim(),
    ];
    let bounced = |end: &Position, stone: usize| {
        end.kit() == Kit::Posts && end.stones()[stone].y < -1.0 && !end.has_lost_any(Side::White)
    };
    let (read, shared) = (replay.parse::<Replay>().unwrap(), shot.parse::<SharedShot>().unwrap());
    assert!(bounced(read.0.position(), 2) && bounced(shared.trajectory().end(), 0));
    assert_eq!([read.to_string(), shared.to_string()], [replay, shot]);
}

#[test]
fn every_board_is_played_to_the_end_by_link_and_comes_back_as_a_replay() {
    let friend = |id: u32| Friend {
        id,
        name: Name { alias: Alias::from_random(id.into()), nickname: None },
    };
    let dice = &mut bot::dice(1);
    for &kit in Kit::VARIANTS {
        let setup = Setup::usual(kit).with_scatter(true).with_seed(9);
        let mut link = LinkGame::new(7, setup, friend(1), Some(friend(2)));
        let mut game = Game::new(setup, Seat::FIRST);
        while let Some(side) = link.to_act() {
            let flick = bot::choose(game.position(), side, Level::Normal, dice).unwrap().played;
            game.flick(flick).unwrap();
            link.sender = side;
            link.game.flick(flick).unwrap();
            link = link.to_string().parse().unwrap();
        }
        assert_eq!((&link.game, game.position().kit()), (&game, kit));
        assert_eq!(Replay(link.game).to_string().parse(), Ok(Replay(game)));
    }
}

#[test]
fn every_board_is_played_to_the_end_in_a_room_that_is_stored_after_each_flick() {
    let dice = &mut bot::dice(1);
    for &kit in Kit::VARIANTS {
        let mut friends = Friends::with(Setup::usual(kit).with_scatter(true), 2);
        friends.wait(3_000);
        while let RoomView { result: None, game, turn, to_move, position, .. } = friends.view() {
            let flick = bot::choose(&position, to_move.side(), Level::Normal, dice).unwrap().played;
            friends.does(to_move.index() as u8, ToServer::Flick { game, turn, flick });
            friends.wait(6_000);
            friends.room = Room::from_row(Room::FORMAT, &friends.room.to_row()).unwrap();
            assert_eq!(friends.view().position, position.after(flick).unwrap());
        }
        assert_eq!(friends.view().position.kit(), kit);
    }
}
