//! The aim guide and the missed chance, held to the physics on every board.

use std::f64::consts::TAU;

use alkkagi_rules::bot::coach::{FirstTouch, missed_chance};
use alkkagi_rules::bot::{self, Falls, Level};
use alkkagi_rules::game::{Game, Seat, Setup};
use alkkagi_rules::physics::{EventKind, Flick, Kit, RuleSet, Side, Vector};
use rand::RngExt;
use strum::VariantArray;

use crate::{assert_near, position};

#[test]
fn the_ghost_stands_where_the_stone_first_touches_and_each_stone_leaves_along_its_stub() {
    let dice = &mut bot::dice(35);
    for &kit in Kit::VARIANTS {
        let start = Setup::usual(kit).opening();
        let (mut on_stones, mut on_fixtures, near) = (0, 0, 1e-4 * start.diameter(0));
        for _ in 0..1_000 {
            let stone = dice.random_range(0..start.stones().len());
            let flick = Flick::nearest(stone, dice.random_range(0.0..TAU), dice.random());
            let shot = start.trajectory(flick).unwrap();
            let is_impact = |kind| matches!(kind, EventKind::Impact { .. });
            let Some(touch) = FirstTouch::of(&shot) else {
                assert!(!shot.events().iter().any(|event| is_impact(event.kind)), "{kit}");
                continue;
            };
            let at = |stone: usize| start.stones()[stone].at();
            assert_near(flick.heading().cross(touch.ghost - at(stone)), 0.0, near);
            let gap = match touch.stubs.iter().find(|stub| stub.stone != stone) {
                Some(struck) => {
                    on_stones += 1;
                    touch.ghost.distance(at(struck.stone)) - start.reach(stone, struck.stone)
                }
                None => {
                    on_fixtures += 1;
                    let gaps = kit.fixtures().iter().map(|it| it.distance(touch.ghost));
                    gaps.fold(f64::MAX, f64::min) - start.diameter(stone) / 2.0
                }
            };
            assert_near(gap, 0.0, near);

            // Until the next event, every stone keeps the way in which it left.
            let next = shot.events().get(1).map_or(shot.seconds(), |event| event.seconds);
            for stub in &touch.stubs {
                assert!(stub.from.distance(stub.to) <= 2.0 * start.diameter(stone) + near);
                let from = if stub.stone == stone { touch.ghost } else { at(stub.stone) };
                let gone = shot.stones(next).nth(stub.stone).unwrap().at() - from;
                let along = (stub.to - stub.from).unit() * gone.length();
                assert_near(along.distance(gone), 0.0, near);
            }
        }
        assert!(on_stones > 50, "{kit}");
        assert_eq!(on_fixtures > 0, !kit.fixtures().is_empty(), "{kit}");
    }
}

#[test]
fn the_guide_is_the_same_whether_or_not_the_target_will_fall() {
    let start = position(RuleSet::Classic, &[(0.0, -1.0), (0.2, 1.0)]);
    let [soft, hard] =
        [0.3, 1.0].map(|power| start.trajectory(Flick::nearest(0, TAU / 4.0, power)).unwrap());
    assert!(!soft.end().stones()[1].fallen && hard.end().stones()[1].fallen);
    let tips = |shot| -> Vec<Vector> {
        FirstTouch::of(shot).unwrap().stubs.iter().map(|stub| stub.to).collect()
    };
    assert_eq!(tips(&soft).len(), 2);
    for (soft, hard) in tips(&soft).into_iter().zip(tips(&hard)) {
        assert_near(soft.distance(hard), 0.0, 1e-6);
    }
}

#[test]
fn a_missed_chance_was_there_was_missed_and_forgives_a_finger() {
    let (dice, mut doubles) = (&mut bot::dice(7), 0);
    for &kit in Kit::VARIANTS {
        let mut game = Game::new(Setup::usual(kit).with_scatter(true).with_seed(3), Seat::FIRST);
        while game.outcome().is_none() {
            let side = game.to_move().side();
            let level = if side == Side::Black { Level::Easy } else { Level::Hard };
            game.flick(bot::choose(game.position(), side, level, dice).unwrap().played).unwrap();
        }
        let Some(chance) = missed_chance(&game, Side::Black) else { continue };
        let (history, start, flick) = (game.history(), &chance.position, chance.flick);
        let mut turns = history.iter().filter_map(Game::last_turn);
        assert!(turns.any(|turn| {
            let played = Falls::between(&turn.before, &turn.after(), Side::Black);
            turn.before == *start && turn.seat == Seat::FIRST && played.taken < chance.take
        }));
        let falls = |flick| Falls::between(start, &start.after(flick).unwrap(), Side::Black);
        assert_eq!(falls(flick), Falls { taken: chance.take, lost: 0 }, "{kit}");
        let solved = (0..200).filter(|_| {
            let angle = flick.angle() + dice.random_range(-0.008..0.008);
            let power = flick.power() + dice.random_range(-0.03..0.03);
            let Falls { taken, lost } = falls(Flick::nearest(flick.stone(), angle, power));
            taken >= chance.take && lost == 0
        });
        assert!(solved.count() >= 196, "{kit}");
        doubles += usize::from(chance.take > 1);
    }
    assert!(doubles > Kit::VARIANTS.len() / 2, "{doubles}");
}
