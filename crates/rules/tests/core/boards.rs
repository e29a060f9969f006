//! What holds on every board of the table.

use std::f64::consts::{FRAC_PI_2, TAU};

use alkkagi_rules::bot;
use alkkagi_rules::game::{Formation, Game, Pattern, Placement, Seat, Seating, Setup};
use alkkagi_rules::physics::{EventKind, Fixture, Flick, Kit, Position, Side, Size, Stone, Vector};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;
use strum::VariantArray;

use crate::assert_near;

#[test]
fn every_board_is_the_same_for_both_sides() {
    for kit in Kit::VARIANTS {
        for fixture in kit.fixtures() {
            let [from, to] = fixture.ends;
            let is_there = |ends| kit.fixtures().contains(&Fixture { ends, ..*fixture });
            assert!(is_there([-from, -to]) || is_there([-to, -from]), "{kit}: {fixture:?}");
        }
    }
}

#[test]
fn no_opening_puts_a_stone_on_a_fixture() {
    for &kit in Kit::VARIANTS {
        for (stones, seed) in kit.stone_range().flat_map(|n| (0..30).map(move |seed| (n, seed))) {
            let rows = Setup::new(kit, Seating::Singles, stones);
            for setup in [rows, rows.with_scatter(true).with_seed(seed)] {
                let opening = setup.opening();
                assert_eq!(Position::new(kit, opening.stones()), Ok(opening));
            }
        }
    }
}

#[test]
fn where_stones_are_placed_freely_no_fixture_reaches_into_a_half() {
    for &kit in Kit::VARIANTS.iter().filter(|kit| kit.board().can_place_freely) {
        let setup = Setup::usual(kit).with_free_placement(true);
        let room = Formation::MARGIN - setup.opening().diameter(0) / 2.0;
        let is_clear = |it: &Fixture| it.ends.iter().all(|end| end.y.abs() + it.radius < room);
        assert!(kit.fixtures().iter().all(is_clear), "{kit}");

        let mut placement = Placement::new(setup);
        let ring = Formation::preset(Pattern::Ring, Side::Black, setup);
        placement.arrange(Side::Black, ring, true).unwrap();
        let stored: Placement = serde_json::from_value(json!(placement)).unwrap();
        assert!(stored.suits(setup));
        assert_eq!(stored.seen_by(kit, Some(Side::Black)).kit(), kit);
        let mut game = Game::new(setup, Seat::FIRST);
        game.place(stored.formations).unwrap();
        assert_eq!(game.position().kit(), kit);
    }
}

#[test]
fn data_names_a_board_only_where_rules_and_pieces_do_not_tell_it() {
    for (number, &kit) in Kit::VARIANTS.iter().enumerate() {
        let setup = Setup::usual(kit);
        let [written, opening] = [json!(setup), json!(setup.opening())];
        let name = (number >= 4).then(|| json!(kit.to_string()));
        assert_eq!([written.get("board"), opening.get("board")], [name.as_ref(); 2]);
        assert_eq!(serde_json::from_value::<Setup>(written).unwrap(), setup);
        assert_eq!(serde_json::from_value::<Position>(opening).unwrap(), setup.opening());
    }
}

#[test]
fn a_board_that_is_unknown_or_does_not_suit_the_rest_is_refused() {
    let read = |rules, pieces, board| {
        let setup =
            json!({"rules": rules, "players": 2, "stones": 5, "pieces": pieces, "board": board});
        serde_json::from_value::<Setup>(setup).map(Setup::kit).map_err(|error| error.to_string())
    };
    assert_eq!(read("classic", "stones", " Ｐosts "), Ok(Kit::Posts));
    assert_eq!(read("marbles", "stones", "marbles"), Ok(Kit::Marbles));
    assert!(read("classic", "stones", "desk").unwrap_err().contains("unknown board \"desk\""));
    assert!(read("marbles", "stones", "posts").unwrap_err().contains("the rules classic"));
    assert!(read("classic", "janggi", "posts").unwrap_err().contains("janggi pieces"));
}

#[test]
fn a_stone_leaves_a_fixture_at_its_restitution_and_keeps_its_speed_along_it() {
    for &kit in Kit::VARIANTS.iter().filter(|kit| !kit.has_sizes()) {
        for fixture in kit.fixtures() {
            let middle = (fixture.ends[0] + fixture.ends[1]) / 2.0;
            let across = fixture.axis().map_or(Vector::from_angle(FRAC_PI_2), Vector::left);
            let out = if across.dot(middle) > 0.0 { -across } else { across };
            let diameter = kit.rule_set().rules().diameter;
            let touch = middle + out * (fixture.radius + diameter / 2.0);
            let from = touch + (out + out.left() * 0.5) * diameter;
            let position = Position::new(kit, &[Stone::new(Side::Black, from)]).unwrap();
            let shot = position.trajectory(Flick::nearest(0, (touch - from).angle(), 0.4)).unwrap();

            let impact = shot.events()[0];
            assert_eq!(kit.fixture_near(impact.at), Some(fixture));
            let [before, after] = [-1e-7, 1e-7].map(|lag| shot.velocity(0, impact.seconds + lag));
            assert_near(after.dot(out) / -before.dot(out), fixture.restitution, 1e-3);
            assert_near(after.cross(out) / before.cross(out), 1.0, 1e-3);
        }
    }
}

/// Stones packed against each other and the fixtures, since that is the hard case.
fn packed(kit: Kit, dice: &mut bot::Dice) -> Position {
    let diameter = kit.rule_set().rules().diameter;
    let stone =
        |at| Stone { size: kit.has_sizes().then_some(Size::Large), ..Stone::new(Side::Black, at) };
    let radius = if kit.has_sizes() { Size::Large.diameter() } else { diameter } / 2.0;
    let mut stones = vec![stone(Vector::new(0.0, -4.0 * diameter))];
    for _ in 0..14 {
        let (centre, reach) = match kit.fixtures().choose(dice).filter(|_| dice.random()) {
            Some(&Fixture { ends: [from, to], radius, .. }) => {
                (from + (to - from) * dice.random(), radius)
            }
            None => (stones.choose(dice).unwrap().at(), radius),
        };
        let towards = Vector::from_angle(dice.random_range(0.0..TAU));
        let mut at = centre + towards * (reach + radius);
        if let Some(fixture) = kit.fixture_near(at).filter(|it| it.distance(at) < radius) {
            at = at + (at - fixture.nearest(at)).unit() * (radius - fixture.distance(at));
        }
        stones.push(stone(at));
        if Position::new(kit, &stones).is_err() {
            stones.pop();
        }
    }
    Position::new(kit, &stones).unwrap()
}

#[test]
fn on_every_board_no_stone_passes_into_anything_or_gains_energy() {
    let dice = &mut bot::dice(35);
    for &kit in Kit::VARIANTS {
        let mut bounces = 0;
        for _ in 0..150 {
            let start = packed(kit, dice);
            let count = start.stones().len();
            let (stone, angle) = (dice.random_range(0..count), dice.random_range(0.0..TAU));
            let shot = start.trajectory(Flick::nearest(stone, angle, dice.random())).unwrap();
            let mut energy = f64::MAX;
            for seconds in (0..=30).map(|step| shot.seconds() * f64::from(step) / 30.0) {
                let now = Position::new(kit, &shot.stones(seconds).collect::<Vec<_>>());
                assert!(now.is_ok(), "{now:?} after {:?} from {start:?}", shot.flick());
                let of = |stone| shot.velocity(stone, seconds).dot(shot.velocity(stone, seconds));
                let before = std::mem::replace(&mut energy, (0..count).map(of).sum());
                assert!(energy <= before * (1.0 + 1e-9), "{kit}");
            }
            let is_bounce = |kind| matches!(kind, EventKind::Impact { target: None, .. });
            bounces += shot.events().iter().filter(|event| is_bounce(event.kind)).count();
        }
        assert_eq!(bounces > 50, !kit.fixtures().is_empty(), "{kit}: {bounces}");
    }
}

#[test]
fn a_stone_that_touches_a_flat_face_slides_along_it_as_on_a_bare_board() {
    // The ink stone's side is at x = 0.9, and a stone may overlap it by a millionth of its width.
    for overlap in [0.0, 1e-12, 7e-7] {
        let stones = [Stone::new(Side::Black, Vector::new(0.9 + 0.38 - overlap, -0.5))];
        let [beside, bare] = [Kit::InkStone, Kit::Classic].map(|kit| {
            let end = Position::new(kit, &stones).unwrap().after(Flick::nearest(0, FRAC_PI_2, 0.3));
            end.unwrap().stones()[0]
        });
        assert_eq!(beside, bare);
    }
}
