//! Plays a lesson once, and leaves its paths on the board as a diagram.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2};

use super::Board;
use crate::app::lessons::Lesson;
use crate::app::table::{FALL_SECONDS, Shot};
use crate::app::ui::theme::{INK, TEXT, VERMILION, alpha};
use crate::app::ui::{Icon, Shape, Ui};
use crate::input::Aim;
use crate::physics::{Side, Vector};

/// How long the arrow shows before a flick that has no finger.
const AIM_SECONDS: f32 = 0.9;

impl Board {
    /// With reduced motion, only the finished diagram.
    pub fn demo(ui: &mut Ui, lesson: &Lesson, area: Rect, age: f32) -> Self {
        let lead = if lesson.finger.is_some() { Self::GHOST_SECONDS } else { AIM_SECONDS };
        let mut left = if ui.reduced_motion { 60.0 } else { age };
        let mut shots = Vec::new();
        for trajectory in lesson.shots() {
            let length = (trajectory.seconds() + FALL_SECONDS) as f32;
            shots.push(Shot::at(trajectory, (left - lead).into()));
            left -= lead + length;
            if left < 0.0 {
                ui.page.moving = true;
                break;
            }
        }
        let latest = shots.last().expect("a lesson has a flick");
        let (start, aim) = (latest.trajectory.start(), Aim::from(latest.trajectory.flick()));
        let board = Self::within(area, start.kit(), Side::Black);
        let flicked = latest.seconds >= 0.0;

        let position = if flicked { latest.trajectory.end() } else { start };
        board.scene(ui, position, flicked.then_some(latest), |ui| {
            shots.iter().filter(|shot| shot.seconds >= 0.0).for_each(|shot| board.paths(ui, shot));
            if !flicked {
                board.selection(ui, start, aim.stone);
            }
        });
        match lesson.finger {
            // The finished diagram keeps the finger, since that is the lesson.
            Some(offset) if left >= 0.0 => {
                let shown = ui.progress(left, 0.4);
                ui.faded(shown, Vec2::ZERO, |ui| board.ghost(ui, start, aim, offset, lead - 0.1));
            }
            Some(offset) => board.ghost(ui, start, aim, offset, latest.seconds as f32 + lead),
            None if !flicked => board.arrow(ui, start, aim),
            None => {}
        }
        board
    }

    /// For each stone that has moved: where it began, a dotted path, and a cross if it fell.
    pub fn paths(&self, ui: &mut Ui, shot: &Shot) {
        let events = shot.trajectory.events().iter().map(|event| event.seconds);
        let turns: Vec<_> = events.filter(|at| *at < shot.seconds).chain([shot.seconds]).collect();
        for (number, (start, now)) in
            shot.trajectory.start().stones().iter().zip(shot.stones()).enumerate()
        {
            if *start == now {
                continue;
            }
            let colour = if start.side == Side::Black { alpha(INK, 0.8) } else { TEXT };
            ui.draw(
                Shape::disc(
                    self.place(start.at()),
                    self.radius(shot.trajectory.start(), number),
                    colour,
                )
                .outline(1.5),
            );
            let mut from = start.at();
            for to in turns.iter().filter_map(|at| shot.trajectory.stones(*at).nth(number)) {
                self.dots(ui, from, to.at(), colour);
                from = to.at();
            }
            if now.fallen {
                ui.draw(Shape::disc(self.place(now.at()), 9.5, VERMILION));
                ui.icon(Icon::Cross, self.place(now.at()), 3.2, TEXT);
            }
        }
    }

    fn dots(&self, ui: &mut Ui, from: Vector, to: Vector, colour: Color) {
        let (from, to, spacing) = (self.place(from), self.place(to), self.top.w / 46.0);
        for dot in 1..=(from.distance(to) / spacing) as u16 {
            let centre = from + (to - from).normalize() * spacing * f32::from(dot);
            ui.draw(Shape::disc(centre, spacing * 0.23, colour));
        }
    }
}
