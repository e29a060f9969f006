//! The chosen stone, the arrow and the pull.

use std::f32::consts::PI;

use alkkagi_rules::bot::coach::FirstTouch;
use alkkagi_rules::physics::{Position, Vector};
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2};

use super::Board;
use crate::app::ui::theme::{GOLD, INK, NIGHT, TEXT, VERMILION, alpha, mix};
use crate::app::ui::{Icon, Shape, Ui};
use crate::input::{Aim, RING};

/// The arrow's length at no power and at full, as shares of the board's width.
const ARROW: [f32; 2] = [0.05, 0.3];
const GUIDE: Color = Color::from_hex(0x1f5fbf);

impl Board {
    /// A faint ring round a stone that may be picked up.
    pub fn pickable_ring(&self, ui: &mut Ui, position: &Position, stone: usize) {
        let (at, radius) = (self.centre(position, stone), self.radius(position, stone) + 3.5);
        ui.draw(Shape::disc(at, radius, alpha(TEXT, 0.75)).outline(1.5));
    }

    pub fn selection(&self, ui: &mut Ui, position: &Position, stone: usize) {
        let (at, radius) = (self.centre(position, stone), self.radius(position, stone) + 5.0);
        ui.draw(Shape::disc(at, radius + 2.0, alpha(TEXT, 0.7)).blurred(5.0));
        ui.draw(Shape::disc(at, radius, VERMILION).outline(2.5));
    }

    /// The arrow shows direction and power, and not how far the stone will go.
    pub fn arrow(&self, ui: &mut Ui, position: &Position, aim: Aim) {
        let colour = mix(mix(INK, VERMILION, 0.55), VERMILION, aim.power as f32);
        self.coloured_arrow(ui, position, aim, colour);
    }

    /// An arc round the stone, which fills from behind it and closes on the arrow at full power.
    /// Notches mark the power of a hint for that stone.
    pub fn gauge(&self, ui: &mut Ui, position: &Position, aim: Aim, hinted: Option<f64>) {
        let (centre, back) = (self.centre(position, aim.stone), -self.direction(aim.angle));
        let (inner, spread) =
            (self.radius(position, aim.stone) + 5.0, |power: f64| 0.92 * PI * power as f32);

        ui.draw(Shape::sector(centre, back, spread(1.0), [inner - 1.3, inner + 6.3], TEXT));
        ui.draw(Shape::sector(centre, back, spread(aim.power), [inner, inner + 5.0], VERMILION));
        for angle in hinted.into_iter().flat_map(|power| [spread(power), -spread(power)]) {
            let way = Vec2::from_angle(angle).rotate(back);
            let [from, to] = [inner - 1.0, inner + 9.0].map(|reach| centre + way * reach);
            ui.draw(Shape::line(from, to, 2.5, GUIDE));
        }
    }

    /// The hint's arrow, which the player matches with their own.
    pub fn hint_arrow(&self, ui: &mut Ui, position: &Position, aim: Aim) {
        self.coloured_arrow(ui, position, aim, GUIDE);
    }

    /// The aim guide: a ghost of `stone` at its first touch, and the stubs. Returns the ghost's bounds.
    pub fn first_touch(
        &self,
        ui: &mut Ui,
        position: &Position,
        stone: usize,
        touch: &FirstTouch,
    ) -> Rect {
        let (centre, radius) = (self.place(touch.ghost), self.radius(position, stone));
        ui.draw(Shape::disc(centre, radius, alpha(TEXT, 0.3)));
        // Pale on dark shows on the wood and on stones of either side.
        for (width, colour) in [(3.6, alpha(INK, 0.75)), (1.6, TEXT)] {
            ui.draw(Shape::disc(centre, radius - 1.8 + width / 2.0, colour).outline(width));
            for stub in &touch.stubs {
                let [from, to] = [stub.from, stub.to].map(|at| self.place(at));
                ui.draw(Shape::line(from, to, width + 0.6, colour));
            }
        }
        super::square(centre, radius)
    }

    /// How far an arrow's tip is from its stone's centre.
    pub(super) fn reach(&self, power: f64) -> f32 {
        self.stone_radius() + 4.0 + self.top.w * (ARROW[0] + (ARROW[1] - ARROW[0]) * power as f32)
    }

    fn coloured_arrow(&self, ui: &mut Ui, position: &Position, aim: Aim, colour: Color) {
        let centre = self.centre(position, aim.stone);
        let along = self.direction(aim.angle);
        let tail = centre + along * (self.radius(position, aim.stone) + 4.0);
        let tip = centre + along * self.reach(aim.power);
        let head = self.top.w * (0.032 + 0.016 * aim.power as f32);
        for (edge, colour) in [(1.3, TEXT), (0.0, colour)] {
            let neck = tip - along * head;
            ui.draw(Shape::line(tail, neck, head * 0.22 + 2.0 * edge, colour));
            let width = head * 0.85;
            ui.draw(Shape::wedge(
                neck - along * edge,
                tip + along * 2.6 * edge,
                width + 3.1 * edge,
                colour,
            ));
        }
    }

    /// Shown on the stone while letting go would not fire.
    pub fn cancel_mark(&self, ui: &mut Ui, at: Vector) {
        let centre = self.place(at) - Vec2::Y * (self.stone_radius() + 24.0);
        ui.draw(Shape::disc(centre, 14.0, alpha(NIGHT, 0.85)));
        ui.icon(Icon::Cross, centre, 4.5, TEXT);
    }

    /// The ring round a press, and the band from it to the finger.
    pub fn pull(&self, ui: &mut Ui, from: Vec2, to: Vec2) {
        let ring = RING as f32 / ui.zoom;
        let start = from + (to - from).clamp_length_max(ring);
        for (edge, colour) in [(1.0, alpha(NIGHT, 0.45)), (0.0, TEXT)] {
            if from.distance(to) > ring {
                ui.draw(Shape::line(start, to, 1.5 + 2.0 * edge, colour));
                ui.draw(Shape::disc(to, 4.5 + edge, if edge > 0.0 { colour } else { GOLD }));
            }
            ui.draw(Shape::disc(from, ring + edge, colour).outline(1.8 + 2.0 * edge));
        }
    }
}
