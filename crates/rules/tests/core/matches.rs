//! Scattered stones, and matches.

use alkkagi_rules::bot::{self, Level, Thought, Tuning};
use alkkagi_rules::game::{self, Game, Part, Reason, Seat, Seating, Series, Setup, Turn};
use alkkagi_rules::physics::{BySide, Flick, Kit, Side, Stone, Vector};
use strum::VariantArray;

fn three_a_side(seating: Seating) -> Setup {
    Setup::new(Kit::Classic, seating, 3).with_match(true).with_seed(7)
}

/// The mover's first stone, straight back off the board or only a little forward.
fn plain_flick(game: &Game, throws_away: bool) -> Flick {
    let side = game.to_move().side();
    let (stone, _) = game.position().stones_of(side).next().unwrap();
    match throws_away {
        true => Flick::nearest(stone, side.other().straight_ahead(), 1.0),
        false => Flick::nearest(stone, side.straight_ahead(), 0.03),
    }
}

/// Plays one game to its end. `loser` throws away every stone, and the winner throws away `wasted`.
fn lose_game(game: &mut Game, loser: Side, mut wasted: usize) {
    let finished = game.standing().unwrap().finished();
    while game.standing().unwrap().finished() == finished {
        let is_loser = game.to_move().side() == loser;
        game.flick(plain_flick(game, is_loser || wasted > 0)).unwrap();
        wasted = wasted.saturating_sub(usize::from(!is_loser));
    }
}

fn at_centre(game: &Game, power: f64) -> Flick {
    let (stone, from) = game.position().stones_of(game.to_move().side()).next().unwrap();
    Flick::nearest(stone, (-from).angle(), power)
}

#[test]
fn scattered_stones_keep_to_their_half_and_apart_and_whites_are_turned_half_round() {
    for seed in 0..400 {
        let count = 3 + seed as usize % 8;
        let position = game::scatter(Kit::Classic, seed, count).unwrap();
        let (black, white) = position.stones().split_at(count);
        for (number, stone) in black.iter().enumerate() {
            assert!(
                stone.side == Side::Black
                    && stone.x.abs() <= 4.4
                    && (-4.4..=-1.5).contains(&stone.y)
            );
            assert!(black[..number].iter().all(|other| other.at().distance(stone.at()) >= 1.3));
            assert_eq!(white[number], Stone::new(Side::White, -stone.at()));
        }
        assert_ne!(game::scatter(Kit::Classic, seed + 1, count).unwrap(), position);
    }
}

#[test]
fn each_side_opens_one_game_from_the_same_opening_and_more_stones_left_over_both_wins() {
    let setup = three_a_side(Seating::Singles).with_scatter(true);
    let mut game = Game::new(setup, Seat::FIRST);
    lose_game(&mut game, Side::Black, 1);
    assert_eq!((game.outcome(), game.to_move().side()), (None, Side::White));
    assert_eq!((game.position(), game.turns_in_part()), (&setup.opening(), 0));

    lose_game(&mut game, Side::White, 0);
    let left = [BySide { black: 0, white: 2 }, BySide { black: 3, white: 0 }];
    assert_eq!(game.standing().unwrap().games(), left);
    assert_eq!(game.outcome().unwrap().winner, Some(Side::Black));
}

#[test]
fn each_game_has_its_own_hundred_turns_and_three_level_tries_are_a_draw() {
    let mut game = Game::new(three_a_side(Seating::Singles), Seat::FIRST);
    for (turns, part) in [(100, Part::FirstGame), (100, Part::SecondGame), (6, Part::Tiebreak)] {
        for _ in 0..turns {
            assert_eq!(game.standing().unwrap().part(), part);
            game.play(Turn::Passed).unwrap();
        }
    }
    assert_eq!(game.outcome().unwrap().winner, None);
}

#[test]
fn in_a_tiebreak_both_flick_from_one_place_the_nearer_wins_and_a_fall_is_furthest() {
    for kit in Kit::VARIANTS {
        let mut game =
            Game::new(Setup::new(*kit, Seating::Singles, 3).with_match(true), Seat::FIRST);
        for _ in 0..200 {
            game.play(Turn::Passed).unwrap();
        }
        let place = |game: &Game| {
            game.position().in_play().map(|(_, stone)| stone.at()).collect::<Vec<_>>()
        };
        let [from] = place(&game)[..] else { panic!("the board is not empty") };
        let in_the_way = game.position().kit().fixture_near(Vector::ZERO);
        assert!(in_the_way.is_none_or(|fixture| fixture.distance(Vector::ZERO) > 2.0));

        game.flick(at_centre(&game, 1.0)).unwrap();
        assert_eq!(place(&game), [-from]);
        game.flick(at_centre(&game, 1.0)).unwrap();
        assert_eq!(game.outcome(), None, "two falls are level");
        assert_ne!(place(&game), [from]);

        for (black, white, winner) in [(1.0, 0.03, Side::White), (0.2, 0.1, Side::Black)] {
            let mut game = game.clone();
            for power in [black, white] {
                game.flick(at_centre(&game, power)).unwrap();
            }
            assert_eq!(game.outcome().unwrap().winner, Some(winner), "{kit}");
        }
        let meant = Thought::for_turn(
            Level::Easy.into(),
            game.setup(),
            game.position(),
            Side::Black,
            Tuning::default(),
        );
        let end = game.position().after(meant.unwrap().finish(&mut bot::dice(1)).intended).unwrap();
        assert!(game::distance_from_centre(&end) < 0.01 * end.rules().diameter, "{kit}");
    }
}

#[test]
fn leaving_loses_the_match_whatever_the_lead() {
    let mut game = Game::new(three_a_side(Seating::Singles), Seat::FIRST);
    lose_game(&mut game, Side::White, 0);
    game.play(Turn::Left(Seat::FIRST)).unwrap();
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.reason), (Some(Side::White), Reason::Forfeit));
}

#[test]
fn a_partner_opens_the_second_game_and_flicks_the_tiebreak_for_one_who_has_left() {
    let seat = |index| Seat::try_from(index).unwrap();
    let mut game = Game::new(three_a_side(Seating::Doubles), Seat::FIRST);
    game.play(Turn::Left(seat(1))).unwrap();
    for _ in 0..100 {
        game.play(Turn::Passed).unwrap();
    }
    assert_eq!(game.to_move(), seat(3));
    for _ in 0..100 {
        game.play(Turn::Passed).unwrap();
    }
    game.play(Turn::Left(seat(0))).unwrap();
    for mover in [2, 3, 2, 3] {
        assert_eq!(game.to_move(), seat(mover));
        assert_eq!(game.position().count(seat(mover).side()), 1);
        game.play(Turn::Passed).unwrap();
    }
}

#[test]
fn playing_again_scatters_afresh_and_counts_matches() {
    let setup = three_a_side(Seating::Singles).with_scatter(true);
    let mut series = Series::new(setup);
    for _ in 0..2 {
        lose_game(&mut series.game, Side::Black, 0);
    }
    series.play_again();
    assert_eq!((series.score(), series.number()), (BySide { black: 0, white: 1 }, 2));
    assert_eq!(series.game.to_move().side(), Side::White);
    assert_ne!(series.game.position(), &setup.opening());
}

#[test]
fn a_match_ends_early_only_once_the_side_behind_cannot_draw_level() {
    for seating in [Seating::Singles, Seating::Doubles] {
        let mut game =
            Game::new(Setup::new(Kit::Classic, seating, 3).with_match(true), Seat::FIRST);
        // Black throws a stone away in each turn, and so White banks three.
        let mut blacks_in_second_game = 3;
        while blacks_in_second_game == 3 {
            assert!(!game.end_early(), "Black can still reach three");
            let first = game.position().stones_of(Side::Black).next().unwrap().0;
            let throw = Turn::Flick(Flick::nearest(first, Side::White.straight_ahead(), 1.0));
            game.play(if game.to_move().side() == Side::Black { throw } else { Turn::Passed })
                .unwrap();
            if game.standing().unwrap().games().len() == 1 {
                blacks_in_second_game = game.position().count(Side::Black);
            }
        }
        let mut leader_left = game.clone();
        for seat in seating.seats().filter(|seat| seat.side() == Side::White) {
            leader_left.play(Turn::Left(seat)).unwrap();
        }
        assert!(!leader_left.has_ended_early() && !leader_left.end_early());

        assert!(game.end_early());
        let read_back = Game::try_from(game.record().clone()).unwrap();
        assert_eq!(read_back.outcome().unwrap().winner, Some(Side::White));
        assert!(read_back.has_ended_early());
    }
}
