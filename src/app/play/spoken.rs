//! A game for someone who cannot see it: buttons that only the mirror has, and the board in words.

use alkkagi_rules::physics::{EventKind, Flick, MIN_POWER, Position, Side, Trajectory, Vector};
use macroquad::math::Rect;

use super::Play;
use crate::app::board_buttons::Step;
use crate::app::table::TableView;
use crate::app::ui::{Cut, Ui};
use crate::input::{Aim, Device, Hand, Key};
use crate::platform::Role;
use crate::strings::Strings;

const ANGLE_STEP: f64 = 0.01;
const POWER_STEP: f64 = 0.05;
/// In stones' widths. An aim that passes nearer than this to a target's centre is full on.
const FULL_ON: f64 = 0.05;

impl Play {
    /// Returns the flick, if the step lets go of one. A new stone is aimed at the same target.
    pub(super) fn take_step(&mut self, step: Step, hand: &Hand) -> Option<Flick> {
        let is_first = self.aiming.selected(hand).is_none();
        if !self.aiming.switch_to_keys() {
            return None;
        }
        if step == Step::NextStone && !is_first {
            self.aiming.key(Key::Next.into(), hand);
        }
        let mut aim = self.aiming.aim(hand)?;
        match step {
            Step::NextStone | Step::NextTarget => {
                let rivals: Vec<_> = hand.position.stones_of(hand.side.other()).collect();
                let is_next = |(stone, _): &&(usize, _)| match step {
                    Step::NextTarget => Some(*stone) > self.target,
                    _ => Some(*stone) == self.target,
                };
                let target = rivals.iter().find(is_next).or(rivals.first());
                self.target = target.map(|(stone, _)| *stone);
                // A tiebreak has no rivals, and its target is the centre.
                let to = target.map_or(Vector::ZERO, |(_, at)| *at);
                aim.angle = (to - hand.position.stones()[aim.stone].at()).angle();
            }
            Step::Left => aim.angle += ANGLE_STEP,
            Step::Right => aim.angle -= ANGLE_STEP,
            Step::Harder => aim.power = (aim.power + POWER_STEP).min(1.0),
            Step::Softer => aim.power = (aim.power - POWER_STEP).max(MIN_POWER),
            Step::Flick => return Some(aim.into()),
        }
        self.aiming.suggest(aim, hand.side);
        None
    }
}

/// Everything stays in the mirror from turn to turn, so that a screen reader keeps its place.
pub fn mirror(ui: &mut Ui, board: Rect, play: &Play, table: &TableView, aim: Option<Aim>) {
    let (strings, words, position) = (ui.strings, &ui.strings.spoken, table.position);
    let mut strips = (0..4).map(|row| Rect {
        y: board.y + board.h * row as f32 / 4.0,
        h: board.h / 4.0,
        ..board
    });
    let mut say = |id: &str, role, label: Option<String>| {
        ui.describe(id, role, &label.unwrap_or_default(), strips.next().unwrap_or(board));
    };
    let shot = table.shot.filter(|shot| !shot.is_sliding());
    say("fell", Role::Status, shot.map(|shot| what_fell(strings, &shot.trajectory)));
    for side in [table.near, table.near.other()] {
        let places = places(strings, position, side, table.near);
        say(&format!("places-{side}"), Role::Paragraph, Some(places));
    }
    if table.online.is_some_and(|room| room.me.is_none()) {
        return;
    }
    let aim = aim.filter(|_| table.may_flick && play.aiming.device() == Device::Keys);
    say("target", Role::Status, aim.map(|aim| aimed_at(strings, position, aim)));
    let steps = [
        (Step::NextStone, &words.next_stone),
        (Step::NextTarget, &words.next_target),
        (Step::Left, &words.aim_left),
        (Step::Right, &words.aim_right),
        (Step::Harder, &words.harder),
        (Step::Softer, &words.softer),
        (Step::Flick, &words.flick),
    ];
    let row = board.centred(board.w, board.h / 4.0);
    for (index, (step, label)) in steps.into_iter().enumerate() {
        ui.unseen_button(step, label, row.column(index, steps.len(), 0.0));
    }
}

/// A stone's number among its own side's, from 1.
fn number_on_side(position: &Position, stone: usize) -> usize {
    let stones = position.stones();
    stones[..=stone].iter().filter(|other| other.side == stones[stone].side).count()
}

/// "White stone 3", with its size if it is a janggi piece.
pub fn stone_name(strings: &Strings, position: &Position, stone: usize) -> String {
    let side = strings.side(position.kit(), position.stones()[stone].side);
    let name = strings.stone.fill(&[("side", &side), ("number", &number_on_side(position, stone))]);
    let size = position.stones()[stone].size.map(|size| &strings.piece_sizes[size as usize]);
    size.map(|size| strings.sized_stone.fill(&[("stone", &name), ("size", size)])).unwrap_or(name)
}

fn what_fell(strings: &Strings, shot: &Trajectory) -> String {
    let (start, side) = (shot.start(), strings.side(shot.start().kit(), shot.side()));
    let fallen = start.in_play().filter(|(stone, _)| shot.end().stones()[*stone].fallen);
    let names: Vec<_> = fallen.map(|(stone, _)| stone_name(strings, start, stone)).collect();
    if names.is_empty() {
        return strings.spoken.none_fell.fill(&[("side", &side)]);
    }
    strings.spoken.fell.fill(&[("side", &side), ("stones", &names.join("; "))])
}

fn places(strings: &Strings, position: &Position, side: Side, near: Side) -> String {
    let facing = if near == Side::Black { 1.0 } else { -1.0 };
    let tenth = |length: f64| {
        ((facing * length / position.rules().width + 0.5) * 10.0).ceil().clamp(1.0, 10.0)
    };
    let place = |(stone, at): (usize, Vector)| {
        let number = number_on_side(position, stone);
        strings.spoken.place.fill(&[
            ("number", &number),
            ("across", &tenth(at.x)),
            ("away", &tenth(at.y)),
        ])
    };
    let places: Vec<_> = position.stones_of(side).map(place).collect();
    let side = strings.side(position.kit(), side);
    strings.spoken.places.fill(&[("side", &side), ("places", &places.join(". "))])
}

/// Says what the stone would strike first at full power, which a sighted player can see anyway.
fn aimed_at(strings: &Strings, position: &Position, aim: Aim) -> String {
    let (words, stone) = (&strings.spoken, stone_name(strings, position, aim.stone));
    let hardest = position.trajectory(Aim { power: 1.0, ..aim }.into()).ok();
    let target = match hardest.and_then(|shot| Some(shot.events().first()?.kind)) {
        Some(EventKind::Impact { target: Some(target), .. }) => target,
        Some(EventKind::Impact { target: None, .. }) => {
            return words.aimed_at_post.fill(&[("stone", &stone)]);
        }
        _ => return words.aimed_at_nothing.fill(&[("stone", &stone)]),
    };
    let line = position.stones()[target].at() - position.stones()[aim.stone].at();
    let widths = line.length() / position.rules().diameter;
    let cut = match widths * Vector::from_angle(aim.angle - line.angle()).y {
        aside if aside > FULL_ON => &words.on_left,
        aside if aside < -FULL_ON => &words.on_right,
        _ => &words.full_on,
    };
    let target = stone_name(strings, position, target);
    words.aimed_at.fill(&[
        ("stone", &stone),
        ("target", &target),
        ("distance", &widths.round()),
        ("cut", cut),
    ])
}
