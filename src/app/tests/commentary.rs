//! The commentator says only what happened, and not too often.

use std::collections::BTreeSet;

use alkkagi_rules::bot::{self, Call, Level, Rank};
use alkkagi_rules::game::Setup;
use alkkagi_rules::physics::{Flick, Kit, Side, Trajectory};
use rand::RngExt;
use strum::VariantArray;

use super::phone::{FROM_ROWS, Phone};
use super::pretend::Pretend;
use crate::strings::{Language, Strings};

/// Goes by where the stones were and went, and not by the shot's events.
fn is_true(call: Call, shot: &Trajectory) -> bool {
    let (start, end, side, striker) = (shot.start(), shot.end(), shot.side(), shot.flick().stone());
    let fell = |side: Side| start.count(side) - end.count(side);
    let falls = (fell(side.other()), fell(side));
    let moved = |stone: usize| start.stones()[stone] != end.stones()[stone];
    let others = || (0..start.stones().len()).filter(|it| *it != striker && moved(*it));
    let theirs = || others().filter(|it| start.stones()[*it].side != side);
    let hangs = |stone: usize| {
        let at = end.stones()[stone].at();
        at.x.abs().max(at.y.abs()) + end.diameter(stone) / 2.0 > end.rules().width / 2.0
    };
    let path: Vec<_> = shot.path(striker, shot.seconds()).collect();
    let is_at_fixture = |at| {
        start.kit().fixtures().iter().any(|it| it.distance(at) < 0.501 * start.diameter(striker))
    };
    let has_banked = path.iter().any(|at| is_at_fixture(*at));
    match call {
        Call::Miss => falls == (0, 0) && others().count() == 0 && !has_banked,
        Call::Nudge => is_true(Call::Miss, shot) && shot.flick().power() < 0.2,
        Call::Thud => falls == (0, 0) && others().count() == 0 && has_banked,
        Call::Touch => falls == (0, 0) && theirs().count() > 0,
        Call::Survivor => falls == (0, 0) && theirs().any(hangs),
        Call::SelfOut => falls == (0, 1) && end.stones()[striker].fallen,
        Call::Disaster => falls.0 == 0 && falls.1 >= 2,
        Call::Trade => falls == (1, 1),
        Call::Single => falls == (1, 0),
        Call::FullPower => falls == (1, 0) && shot.flick().power() > 0.98,
        Call::LastStone => falls == (1, 0) && end.count(side.other()) == 1,
        Call::Teeter => falls == (1, 0) && hangs(striker),
        Call::Bank => falls == (1, 0) && has_banked,
        Call::Double => falls == (2, 0),
        Call::Triple => falls.0 >= 3,
    }
}

#[test]
fn every_call_is_true_of_its_flick_and_so_is_a_ranks_own_line() {
    let (dice, mut made) = (&mut bot::dice(1), BTreeSet::new());
    let words = &Strings::of(Language::English).commentary;
    for &kit in Kit::VARIANTS {
        for seed in 0..400 {
            let mut position = Setup::usual(kit).with_scatter(true).with_seed(seed).opening();
            for side in Side::BOTH.into_iter().cycle().take(30) {
                let Some((stone, from)) = position.stones_of(side).last() else { break };
                let Some((_, to)) = position.stones_of(side.other()).next() else { break };
                let angle = (to - from).angle() + dice.random_range(-0.12..0.12);
                let flick = Flick::nearest(stone, angle, dice.random_range(0.03..1.2));
                let shot = position.trajectory(flick).unwrap();
                if let Some(call) = Call::of(&shot) {
                    assert!(is_true(call, &shot), "{call} of {flick:?} in {position:?}");
                    made.insert(call.to_string());
                    let [lost, taken] = [side, side.other()]
                        .map(|side| position.count(side) > shot.end().count(side));
                    let own = &words.rank_lines[0][if lost { 2 } else { usize::from(!taken) }];
                    assert!(words.of_rank(Rank::FIRST, call).is_none_or(|line| line == own));
                }
                position = shot.end().clone();
            }
        }
    }
    assert_eq!(made.len(), Call::VARIANTS.len(), "{made:?}");
}

#[test]
fn each_language_has_four_lines_for_each_call_and_three_for_each_rank() {
    for language in Language::all() {
        let words = &Strings::of(language).commentary;
        assert!(Call::VARIANTS.iter().all(|call| words.of_call(*call).len() == 4));
        assert_eq!(words.rank_lines.iter().map(Vec::len).collect::<Vec<_>>(), [3; Rank::COUNT]);
    }
}

/// Whether there was a line after each flick of a game between two Easy players.
fn lines_in_a_game(phone: &mut Phone) -> Vec<bool> {
    let (dice, mut lines) = (&mut bot::dice(3), Vec::new());
    while phone.table().outcome.is_none() {
        let (position, side) = (phone.table().position.clone(), phone.table().to_move.side());
        phone.play(bot::choose(&position, side, Level::Easy, dice).unwrap().played);
        phone.wait(0.02);
        assert_eq!(phone.said("commentary"), None, "it is about the flick before");
        phone.settle();
        let call = Call::of(&phone.table().shot.unwrap().trajectory);
        let line = phone.said("commentary").inspect(|line| {
            let fitting = Strings::of(Language::English).commentary.of_call(call.unwrap());
            assert!(fitting.iter().any(|it| it == line), "{line}");
        });
        lines.push(line.is_some());
    }
    lines
}

#[test]
fn there_is_a_line_now_and_then_but_never_two_turns_running_nor_when_it_is_switched_off() {
    let choices = [&FROM_ROWS[..], &["More stones"; 5]].concat();
    let lines = lines_in_a_game(&mut Phone::playing("Two on one device", &choices));
    assert!(lines.iter().filter(|it| **it).count() >= 2, "{lines:?}");
    assert!(!lines.windows(2).any(|two| two == [true; 2]), "{lines:?}");

    let mut phone = Pretend::phone().launch();
    phone.tap_all(&["Settings", "Commentary", "Back", "Friends", "Two on one device"]);
    phone.tap_all(&[&choices[..], &["Start"]].concat());
    assert!(!lines_in_a_game(&mut phone).contains(&true));
}
