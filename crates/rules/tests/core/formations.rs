//! Free placement.

use alkkagi_rules::bot;
use alkkagi_rules::game::{
    Formation, FormationError, Game, Pattern, Seat, Seating, Setup, TurnError,
};
use alkkagi_rules::physics::{BySide, Flick, Kit, RuleSet, Side, Vector};
use rand::RngExt;
use strum::VariantArray;

fn with_third_at(x: f64, y: f64) -> Result<Formation, FormationError> {
    Formation::new(Kit::Classic, [(0.0, -3.0), (2.0, -3.0), (x, y)].map(|(x, y)| Vector::new(x, y)))
}

#[test]
fn a_stone_stands_on_its_own_half_a_unit_from_the_centre_line_and_clear_of_the_others() {
    for (x, y) in [(0.0, -1.0), (5.545, -5.545), (0.76, -3.0)] {
        assert!(with_third_at(x, y).is_ok(), "{x}, {y}");
    }
    for (x, y) in
        [(0.0, -0.99), (0.0, 3.0), (5.55, -3.0), (0.75, -3.0), (f64::NAN, -3.0), (0.0, f64::NAN)]
    {
        assert!(with_third_at(x, y).is_err(), "{x}, {y}");
    }
}

#[test]
fn a_dragged_stone_goes_as_near_as_it_may() {
    let formation = with_third_at(-3.0, -3.0).unwrap();
    let moved = |x, y| formation.with_stone_at(2, Vector::new(x, y)).places()[2];
    assert_eq!(moved(-9.0, 4.0), Vector::new(-5.544, -1.0));
    assert_eq!(moved(0.0, -2.9), Vector::new(0.0, -2.238));
}

#[test]
fn every_pattern_is_there_for_every_count_and_the_rows_are_the_standard_ones() {
    for (count, side) in (3..=10).flat_map(|count| Side::BOTH.map(|side| (count, side))) {
        for &pattern in Pattern::VARIANTS {
            let formation =
                Formation::preset(pattern, side, Setup::new(Kit::Classic, Seating::Singles, count));
            assert_eq!((formation.side(), formation.places().len()), (side, count));
        }
        let opening = Setup::new(Kit::Classic, Seating::Singles, count).opening();
        let rows = Formation::preset(
            Pattern::Rows,
            side,
            Setup::new(Kit::Classic, Seating::Singles, count),
        );
        assert!(
            opening.stones_of(side).zip(rows.places()).all(|((_, a), b)| a.distance(*b) < 1e-9)
        );
    }
}

#[test]
fn the_computer_keeps_its_stones_apart_and_off_the_rim() {
    for seed in 0..50 {
        let formation = bot::formation(Side::White, Setup::default(), &mut bot::dice(seed));
        for (stone, at) in formation.places().iter().enumerate() {
            assert!(RuleSet::Classic.rules().rim_distance(*at) > 1.6);
            assert!(formation.places()[..stone].iter().all(|other| other.distance(*at) > 1.65));
        }
    }
}

#[test]
fn a_game_waits_for_its_formations_and_its_record_carries_them() {
    let mut game = Game::new(Setup::default().with_free_placement(true), Seat::FIRST);
    let (flick, dice) = (Flick::nearest(0, 1.0, 0.5), &mut bot::dice(1));
    assert_eq!(game.flick(flick), Err(TurnError::Unplaced));
    let mut formations = BySide::from_fn(|side| bot::formation(side, Setup::default(), dice));
    formations.black =
        formations.black.with_stone_at(0, Vector::new(dice.random_range(-5.0..0.0), -5.123_456));
    assert!(game.place(BySide::from_fn(|_| formations.black.clone())).is_err());
    game.place(formations.clone()).unwrap();
    game.flick(flick).unwrap();

    assert_eq!(game.history()[0].position().stones()[0].at(), formations.black.places()[0]);
    assert_eq!(serde_json::from_str::<Game>(&serde_json::to_string(&game).unwrap()).unwrap(), game);
}
