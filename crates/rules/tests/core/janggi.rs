//! Pieces of three sizes, and the hinges. Expected values are worked out from the rules' numbers.

use std::f64::consts::{FRAC_PI_2, TAU};

use alkkagi_rules::bot::{self, Level};
use alkkagi_rules::game::{Formation, Game, Pattern, Placement, Seat, Seating, Setup};
use alkkagi_rules::physics::Size::{self, King, Large, Small};
use alkkagi_rules::physics::{
    FixtureKind, Flick, Kit, Position, PositionError, Side, Stone, Trajectory, Vector,
};
use rand::RngExt;
use rand::seq::IndexedRandom;
use strum::VariantArray;

use crate::assert_near;

fn board(pieces: &[(Size, f64, f64)]) -> Result<Position, PositionError> {
    let piece = |(n, &(size, x, y)): (usize, _)| {
        Stone::new(Side::BOTH[n.min(1)], Vector::new(x, y)).with_size(size)
    };
    Position::new(Kit::Janggi, &pieces.iter().enumerate().map(piece).collect::<Vec<_>>())
}

fn janggi() -> Setup {
    Setup::new(Kit::Janggi, Seating::Singles, 9)
}

/// A piece's velocity just before the first impact, and just after it.
fn across_impact(shot: &Trajectory, piece: usize) -> [Vector; 2] {
    [-1e-9, 1e-9].map(|offset| shot.velocity(piece, shot.events()[0].seconds + offset))
}

#[test]
fn each_side_opens_with_a_king_four_large_and_four_small_turned_half_round() {
    let opening = janggi().opening();
    let diameters: Vec<_> = (0..9).map(|piece| opening.diameter(piece)).collect();
    assert_eq!(diameters, [1.1, 0.8, 0.8, 0.8, 0.8, 0.6, 0.6, 0.6, 0.6]);
    assert_eq!(opening.stones()[0].at(), Vector::new(0.0, -3.9));
    for piece in 0..9 {
        assert_eq!(
            opening.stones()[piece + 9],
            Stone {
                side: Side::White,
                ..opening.stones()[piece].moved_to(-opening.stones()[piece].at())
            }
        );
    }
}

#[test]
fn a_full_hit_shares_speed_by_the_squares_of_the_diameters() {
    for (striker, target, masses) in
        [(King, Small, [1.21, 0.36]), (Small, King, [0.36, 1.21]), (Large, Large, [0.64; 2])]
    {
        let start = board(&[(striker, 0.0, -2.0), (target, 0.0, 1.0)]).unwrap();
        let shot = start.trajectory(Flick::nearest(0, FRAC_PI_2, 0.6)).unwrap();
        let ([before, after], [_, struck]) = (across_impact(&shot, 0), across_impact(&shot, 1));
        let [own, other]: [f64; 2] = masses;
        let gap = 3.0 - (own.sqrt() + other.sqrt()) / 2.0;
        assert_near(before.y, (7.08 * 7.08 - 2.0 * 2.3 * gap).sqrt(), 1e-6);
        assert_near(struck.y / before.y, 1.88 * own / (own + other), 1e-6);
        assert_near(after.y / before.y, (own - 0.88 * other) / (own + other), 1e-6);
    }
}

#[test]
fn a_hinge_gives_back_seven_tenths_across_it_and_all_along_it() {
    for (x, y, angle) in [(2.0, -2.0, 1.0), (-2.0, 2.0, 1.0 + TAU / 2.0), (3.0, 2.0, -FRAC_PI_2)] {
        let shot =
            board(&[(Large, x, y)]).unwrap().trajectory(Flick::nearest(0, angle, 0.5)).unwrap();
        let [before, after] = across_impact(&shot, 0);
        assert_near(shot.events()[0].at.y.abs(), 0.12, 1e-9);
        assert_near(after.x, before.x, 1e-6);
        assert_near(after.y, -0.7 * before.y, 1e-6);
    }
}

#[test]
fn a_hinge_has_round_ends_that_a_narrower_piece_clears() {
    // The end reaches to x = 2.08, which leaves 0.48 for a piece that passes at x = 1.6.
    for (size, strikes) in [(Small, false), (Large, false), (King, true)] {
        let shot =
            board(&[(size, 1.6, -2.0)]).unwrap().trajectory(Flick::nearest(0, FRAC_PI_2, 0.35));
        assert_eq!(!shot.unwrap().events().is_empty(), strikes, "{size}");
    }
    let along =
        board(&[(Small, 0.0, 0.0)]).unwrap().trajectory(Flick::nearest(0, 0.0, 0.35)).unwrap();
    assert_near(along.events()[0].at.x, 2.08, 1e-9);
}

#[test]
fn pieces_overlap_by_their_own_sizes_and_never_stand_on_a_hinge() {
    assert!(board(&[(Small, 0.0, 1.0), (Small, 0.6, 1.0), (King, 3.0, 0.67)]).is_ok());
    assert_eq!(board(&[(King, 0.0, 1.0), (Large, 0.94, 1.0)]), Err(PositionError::Overlap(0, 1)));
    assert_eq!(
        board(&[(Small, 0.0, 1.0), (King, 3.0, 0.66)]),
        Err(PositionError::OnFixture(1, FixtureKind::Hinge))
    );
}

/// The pieces are packed against each other and the hinges, since that is the hard case.
#[test]
fn nothing_passes_through_a_piece_or_a_hinge_and_energy_never_rises() {
    let dice = &mut bot::dice(1);
    for _ in 0..300 {
        let mut pieces = vec![(Large, dice.random_range(2.2..3.8), 0.52)];
        for _ in 0..30 {
            let size = *Size::VARIANTS.choose(dice).unwrap();
            let &(beside, x, y) = pieces.choose(dice).unwrap();
            let reach = board(&[(size, -2.0, 2.0), (beside, 2.0, 2.0)]).unwrap().reach(0, 1);
            let step = Vector::from_angle(f64::from(dice.random_range(0..12)) * TAU / 12.0) * reach;
            pieces.push((size, x + step.x, y + step.y));
            if board(&pieces).is_err() {
                pieces.pop();
            }
        }
        let angle = f64::from(dice.random_range(0..24)) * TAU / 24.0;
        let flick =
            Flick::nearest(dice.random_range(0..pieces.len()), angle, dice.random_range(0.03..1.2));
        let shot = board(&pieces).unwrap().trajectory(flick).unwrap();
        let mut energy = f64::MAX;
        for seconds in (0..=(shot.seconds() * 60.0) as u32 + 1).map(|step| f64::from(step) / 60.0) {
            let now: Vec<_> = shot.stones(seconds).collect();
            Position::new(Kit::Janggi, &now).unwrap();
            let of = |piece| {
                let root = shot.velocity(piece, seconds).length() * shot.start().diameter(piece);
                root * root
            };
            let before = std::mem::replace(&mut energy, (0..pieces.len()).map(of).sum());
            assert!(energy <= before + 1e-9);
        }
    }
}

#[test]
fn small_pieces_may_be_placed_closer_than_stones_and_a_king_may_not() {
    let setup = janggi().with_free_placement(true);
    let with = |piece: usize, x, y| {
        let mut places = Formation::preset(Pattern::Rows, Side::Black, setup).places().to_vec();
        places[piece] = Vector::new(x, y);
        serde_json::from_value::<Formation>(serde_json::to_value(places).unwrap()).unwrap()
    };
    let (close, crowded) = (with(5, -1.6, -2.2), with(1, -0.8, -3.8));
    let nine_stones = Setup::new(Kit::Classic, Seating::Singles, 9);
    assert!(Placement::new(nine_stones).arrange(Side::Black, close.clone(), true).is_err());
    let mut placement = Placement::new(setup);
    assert!(placement.arrange(Side::Black, crowded, true).is_err());
    placement.arrange(Side::Black, close, true).unwrap();

    let mut game = Game::new(setup, Seat::FIRST);
    game.place(placement.formations).unwrap();
    assert_eq!(
        (game.position().stones()[5].size, game.position().stones()[5].x),
        (Some(Small), -1.6)
    );
    for pattern in Pattern::VARIANTS {
        assert_eq!(
            Formation::preset(*pattern, Side::White, setup).position(Kit::Janggi).stones()[0].size,
            Some(King)
        );
    }
}

#[test]
fn the_opener_scores_35_to_65_percent_with_a_steady_hand_and_with_a_shaky_one() {
    for level in [Level::Easy, Level::Hard] {
        let dice = &mut bot::dice(1);
        let mut points = 0.0;
        for _ in 0..100 {
            let mut game = Game::new(janggi(), Seat::FIRST);
            while game.outcome().is_none() {
                let choice = bot::choose(game.position(), game.to_move().side(), level, dice);
                game.flick(choice.unwrap().played).unwrap();
            }
            points +=
                game.outcome().unwrap().winner.map_or(0.5, |side| f64::from(side == Side::Black));
        }
        assert_near(points, 50.0, 15.0);
    }
}
