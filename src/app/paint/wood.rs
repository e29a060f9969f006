//! The bare board: its shadow, its thickness, its grain and its lines.

use alkkagi_rules::game::Formation;
use alkkagi_rules::physics::{Side, Surface, Vector};
use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::{Board, kit_style, square};
use crate::app::ui::theme::{NIGHT, alpha, grey};
use crate::app::ui::{Cut, Kind, Shape, Ui};

pub(super) const LINE: Color = Color::new(0.2, 0.11, 0.03, 0.72);

impl Board {
    pub(super) fn shadow(&self, ui: &mut Ui) {
        let (bounds, unit) = (self.bounds(), self.top.w / 100.0);
        let cast = |offset, blur, opacity| {
            Shape::rounded(bounds.offset(offset * unit), 2.0 * unit, alpha(NIGHT, opacity))
                .blurred(blur * unit)
        };
        ui.draw(cast(vec2(1.0, 4.0), 7.0, 0.75));
        ui.draw(cast(vec2(0.2, 0.8), 1.2, 0.8));
    }

    /// Where that side's formation may stand.
    pub fn half(&self, side: Side) -> Rect {
        let (mut top, depth) = (self.top, self.top.h / 2.0 - self.length(Formation::MARGIN));
        if side == self.view.near { top.cut_bottom(depth) } else { top.cut_top(depth) }
    }

    /// Darkens all but that side's half.
    pub fn dim_hidden_half(&self, ui: &mut Ui, lit: Option<Side>) {
        let (mut dark, depth) = (self.top, lit.map_or(0.0, |side| self.half(side).h));
        if lit == Some(self.view.near) {
            dark.cut_bottom(depth)
        } else {
            dark.cut_top(depth)
        };
        ui.draw(Shape::rounded(dark, self.top.w * 0.012, alpha(NIGHT, 0.58)));
    }

    pub(super) fn wood(&self, ui: &mut Ui) {
        let (kit_style, radius) = (kit_style(self.kit), self.top.w * 0.012);
        let wood = |rect, tint| Shape::new(Kind::Wood { radius }, rect, tint);
        let mut front = self.bounds();
        front.cut_top(self.top.h - 3.0 * radius);
        ui.draw(
            wood(front, Color::new(0.64, 0.52, 0.42, 1.0))
                .fading_to(Color::new(0.42, 0.31, 0.24, 1.0)),
        );

        // A frame is a ledge below the play square, since a marble that reaches it has fallen.
        let surface: Rect = self.top.inset(self.length(kit_style.frame));
        if kit_style.frame > 0.0 {
            ui.draw(wood(self.top, Color::new(0.76, 0.6, 0.47, 1.0)));
            let below = surface.offset(vec2(0.3, 0.6) * radius);
            ui.draw(Shape::rounded(below, radius, alpha(NIGHT, 0.55)).blurred(radius));
        }
        if self.kit.surface() == Surface::Folding {
            return self.folding_board(ui, radius);
        }
        ui.draw(wood(surface, grey(1.0)));

        let (reach, width) = ((kit_style.lines / 2) as f64 * kit_style.cell, self.top.w / 480.0);
        for line in 1..kit_style.lines - 1 {
            let across = line as f64 * kit_style.cell - reach;
            for [from, to] in
                [[(across, -reach), (across, reach)], [(-reach, across), (reach, across)]]
            {
                let [from, to] = [from, to].map(|(x, y)| self.place(Vector::new(x, y)));
                ui.draw(Shape::line(from, to, width, LINE));
            }
        }
        let border = square(self.top.center(), self.length(reach) + width);
        ui.draw(Shape::rounded(border, 0.0, LINE).outline(1.8 * width));
        for x in kit_style.stars {
            for y in kit_style.stars {
                ui.draw(Shape::disc(
                    self.place(Vector::new(*x, *y) * kit_style.cell),
                    3.0 * width,
                    alpha(LINE, 0.95),
                ));
            }
        }
    }
}
