//! Turns, results and records.

use std::f64::consts::FRAC_PI_2;

use alkkagi_rules::game::{
    Game, Handicap, Outcome, Reason, Seat, Seating, Series, Setup, Turn, TurnError,
};
use alkkagi_rules::physics::{BySide, Flick, FlickError, Kit, Side};

fn setup(seating: Seating) -> Setup {
    Setup::new(Kit::Classic, seating, 3)
}

/// The side to move flicks its first stone off its own edge.
fn throw_away(game: &mut Game) {
    let side = game.to_move().side();
    let (stone, _) = game.position().stones_of(side).next().unwrap();
    game.flick(Flick::nearest(stone, side.other().straight_ahead(), 1.0)).unwrap();
}

fn throw_the_game(game: &mut Game) {
    while game.outcome().is_none() {
        throw_away(game);
    }
}

#[test]
fn two_against_two_goes_black_1_white_1_black_2_white_2() {
    let mut game = Game::new(setup(Seating::Doubles), Seat::FIRST);
    for expected in
        [(Side::Black, 1), (Side::White, 1), (Side::Black, 2), (Side::White, 2), (Side::Black, 1)]
    {
        assert_eq!((game.to_move().side(), game.to_move().partner_number()), expected);
        throw_away(&mut game);
    }
}

#[test]
fn a_side_with_no_stones_loses_and_nothing_more_is_played() {
    let mut game = Game::new(setup(Seating::Singles), Seat::FIRST);
    throw_the_game(&mut game);
    assert_eq!(
        game.outcome(),
        Some(Outcome { winner: Some(Side::White), reason: Reason::NoStones })
    );
    assert_eq!(game.play(Turn::Passed), Err(TurnError::Over));
}

#[test]
fn both_sides_running_out_on_one_flick_is_a_draw() {
    let mut game = Game::new(setup(Seating::Singles), Seat::FIRST);
    for (stone, angle) in [(0, -FRAC_PI_2), (3, FRAC_PI_2), (2, -FRAC_PI_2), (5, FRAC_PI_2)] {
        game.flick(Flick::nearest(stone, angle, 1.0)).unwrap();
    }
    game.flick(Flick::nearest(1, FRAC_PI_2 + 0.08, 0.8)).unwrap();
    assert_eq!(game.outcome(), Some(Outcome { winner: None, reason: Reason::NoStones }));
}

#[test]
fn after_100_turns_more_stones_win_and_equal_counts_draw() {
    for (thrown, winner) in [(0, None), (1, Some(Side::White))] {
        let mut game = Game::new(setup(Seating::Singles), Seat::FIRST);
        for _ in 0..thrown {
            throw_away(&mut game);
        }
        for _ in thrown..100 {
            assert_eq!(game.outcome(), None);
            game.play(Turn::Passed).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome { winner, reason: Reason::TurnLimit }));
    }
}

#[test]
fn an_illegal_flick_changes_nothing() {
    let mut game = Game::new(setup(Seating::Singles), Seat::FIRST);
    throw_away(&mut game);
    throw_away(&mut game);
    let before = game.clone();
    let mut flick = |stone| game.flick(Flick::nearest(stone, 0.0, 0.5)).unwrap_err();
    assert_eq!(flick(4), TurnError::NotYourStone(4));
    assert_eq!(flick(0), TurnError::Flick(FlickError::Fallen(0)));
    assert_eq!(flick(6), TurnError::Flick(FlickError::NoSuchStone(6)));
    assert_eq!(game, before);
}

#[test]
fn play_again_hands_the_opening_to_the_next_seat_and_keeps_the_score() {
    let mut series = Series::new(setup(Seating::Doubles));
    for opener in [0, 1, 2, 3, 0] {
        series.play_again();
        assert_eq!(series.game.to_move().index(), opener);
        throw_the_game(&mut series.game);
    }
    assert_eq!((series.number(), series.score()), (4, BySide { black: 2, white: 3 }));
}

#[test]
fn a_record_plays_back_to_the_same_game_unless_it_is_illegal() {
    let mut game = Game::new(setup(Seating::Singles), Seat::FIRST);
    game.flick(Flick::nearest(1, 1.6, 0.7)).unwrap();
    game.play(Turn::Passed).unwrap();
    let json = serde_json::to_string(&game).unwrap();
    assert_eq!(serde_json::from_str::<Game>(&json).unwrap(), game);

    for (from, to, cause) in [
        (r#""stone":1"#, r#""stone":4"#, "turn 1 is illegal"),
        (r#""physics":1"#, r#""physics":99"#, "physics version 99"),
        (r#""opener":0"#, r#""opener":2"#, "opening seat"),
        (r#""stones":3"#, r#""stones":30"#, "3 to 10"),
    ] {
        let error = serde_json::from_str::<Game>(&json.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_handicap_takes_a_sides_outermost_stones_and_always_leaves_one() {
    let short = |kit, stones| {
        Setup::new(kit, Seating::Singles, 5)
            .with_handicap(Some(Handicap { side: Side::White, stones }))
    };
    assert_eq!(crate::fallen(&short(Kit::Classic, 2).opening()), [5, 9]);
    assert_eq!(
        short(Kit::Janggi, 20).opening().stones_of(Side::White).next().unwrap().0,
        9,
        "the king stays"
    );
    assert_eq!(short(Kit::Classic, 2).with_free_placement(true).handicap(), None);
}
