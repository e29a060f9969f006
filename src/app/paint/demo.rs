//! The lessons' boards, which play by themselves and leave their paths as a diagram.

use alkkagi_rules::physics::{Position, Side, Trajectory, Vector};
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2};

use super::{Board, Press};
use crate::app::lessons::{COVER, Lesson};
use crate::app::table::{FALL_SECONDS, Shot};
use crate::app::ui::theme::{INK, TEXT, VERMILION, alpha};
use crate::app::ui::{Block, Cut, Icon, Shape, Ui, picture};
use crate::input::Aim;

/// How long the arrow shows before a flick that has no finger.
const AIM_SECONDS: f32 = 0.9;

/// Returns the shots that have begun after `age` seconds, and the seconds since the last one ended
/// (negative until then). Each is aimed for `aiming` seconds. With reduced motion all have ended.
fn shots_so_far(
    ui: &mut Ui,
    trajectories: &[Trajectory],
    aiming: f32,
    age: f32,
) -> (Vec<Shot>, f32) {
    let (mut shots, mut left) = (Vec::new(), if ui.reduced_motion { 60.0 } else { age });
    for trajectory in trajectories {
        shots.push(Shot::at(trajectory.clone(), (left - aiming).into()));
        left -= aiming + (trajectory.seconds() + FALL_SECONDS) as f32;
        if left < 0.0 {
            ui.page.moving = true;
            break;
        }
    }
    (shots, left)
}

fn if_there_is_room<'a>(paint: impl FnOnce(&mut Ui, Rect) + 'a) -> Block<'a> {
    picture(Vec2::ZERO, 640.0, |ui, area| {
        if area.h > 64.0 {
            paint(ui, area.inset((0.06 * area.h).min(14.0)));
        }
    })
}

impl Board {
    /// Plays a lesson. With reduced motion it shows only the finished diagram.
    pub fn demo(ui: &mut Ui, lesson: &Lesson, area: Rect, age: f32, pushes: bool) -> Self {
        let aiming = if lesson.finger.is_some() { Self::GHOST_SECONDS } else { AIM_SECONDS };
        let (shots, left) = shots_so_far(ui, &lesson.shots(), aiming, age);
        let latest = shots.last().expect("a lesson has a flick");
        let (start, aim) = (latest.trajectory.start(), Aim::from(latest.trajectory.flick()));
        let board = Self::within(area, start.kit(), Side::Black);
        let flicked = latest.seconds >= 0.0;

        let position = if flicked { latest.trajectory.end() } else { start };
        board.scene(ui, position, flicked.then_some(latest), |ui| {
            for shot in shots.iter().filter(|shot| shot.seconds >= 0.0) {
                board.paths(ui, shot);
            }
            if !flicked {
                board.selection(ui, start, aim.stone);
            }
        });
        match lesson.finger.map(|offset| Press { offset, pushes }) {
            // The finished diagram keeps the finger, since that is the lesson.
            Some(press) if left >= 0.0 => {
                let shown = ui.progress(left, 0.4);
                ui.faded(shown, Vec2::ZERO, |ui| board.ghost(ui, start, aim, press, aiming - 0.1));
            }
            Some(press) => board.ghost(ui, start, aim, press, latest.seconds as f32 + aiming),
            None if !flicked => board.arrow(ui, start, aim),
            None => {}
        }
        board
    }

    /// A finished diagram, for a screen that has height to spare.
    pub fn cover<'a>() -> Block<'a> {
        if_there_is_room(|ui, area| _ = Self::demo(ui, &COVER, area, f32::MAX, false))
    }

    /// A position, for a screen that has height to spare.
    pub fn still<'a>(position: Position) -> Block<'a> {
        if_there_is_room(move |ui, area| {
            Self::within(area, position.kit(), Side::Black).scene(ui, &position, None, |_| {})
        })
    }

    /// For each stone that has moved: where it began, a dotted path, and a cross if it fell.
    pub fn paths(&self, ui: &mut Ui, shot: &Shot) {
        let before = shot.trajectory.start();
        for (number, (start, now)) in before.stones().iter().zip(shot.stones()).enumerate() {
            if *start == now {
                continue;
            }
            let colour = if start.side == Side::Black { alpha(INK, 0.8) } else { TEXT };
            let (centre, radius) = (self.place(start.at()), self.radius(before, number));
            ui.draw(Shape::disc(centre, radius, colour).outline(1.5));
            let mut from = start.at();
            for to in shot.trajectory.path(number, shot.seconds) {
                self.dots(ui, from, to, colour);
                from = to;
            }
            if now.fallen {
                let radius = (self.top.w / 20.0).min(9.5);
                ui.draw(Shape::disc(self.place(now.at()), radius, VERMILION));
                ui.icon(Icon::Cross, self.place(now.at()), radius / 3.0, TEXT);
            }
        }
    }

    fn dots(&self, ui: &mut Ui, from: Vector, to: Vector, colour: Color) {
        let (from, to, spacing) = (self.place(from), self.place(to), (self.top.w / 46.0).max(4.5));
        for dot in 1..=(from.distance(to) / spacing) as u16 {
            let centre = from + (to - from).normalize() * spacing * f32::from(dot);
            ui.draw(Shape::disc(centre, spacing * 0.23, colour));
        }
    }
}
