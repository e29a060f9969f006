//! A position at the size of an icon. It is all flat shapes, so that a list of them is one draw call.

use alkkagi_rules::physics::{Position, Side, Stone, Surface};
use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::Board;
use crate::app::table::Shot;
use crate::app::ui::theme::{INK, alpha, mix};
use crate::app::ui::{Look, Shape, Ui};

const WOOD: [Color; 2] = [Color::from_hex(0xe2b569), Color::from_hex(0xcf9c4e)];

impl Board {
    pub fn thumbnail(ui: &mut Ui, area: Rect, position: &Position, near: Side) -> Self {
        let board = Self::within(area, position.kit(), near);
        board.flat_wood(ui);
        board.flat_stones(ui, position, position.stones().iter().copied());
        board
    }

    /// As a thumbnail, with the shot's stones in motion and their paths behind them.
    pub fn sketch(ui: &mut Ui, area: Rect, shot: &Shot, near: Side) {
        let start = shot.trajectory.start();
        let board = Self::within(area, start.kit(), near);
        board.flat_wood(ui);
        for across in (1..6_u8).map(|line| f32::from(line) * board.top.w / 6.0) {
            let (w, h) = (board.top.w, board.top.h);
            for ends in [[(across, 3.0), (across, h - 3.0)], [(3.0, across), (w - 3.0, across)]] {
                let [from, to] = ends.map(|(x, y)| board.top.point() + vec2(x, y));
                ui.draw(Shape::line(from, to, 1.0, alpha(INK, 0.14)));
            }
        }
        board.paths(ui, shot);
        board.flat_stones(ui, start, shot.stones());
    }

    fn flat_wood(&self, ui: &mut Ui) {
        let stain = if self.kit.surface() == Surface::Folding { 0.2 } else { 0.0 };
        let [top, bottom] = WOOD.map(|wood| mix(wood, INK, stain));
        ui.draw(Shape::rounded(self.top, 4.0, top).fading_to(bottom));
        for fixture in self.kit.fixtures() {
            let [from, to] = fixture.ends.map(|end| self.place(end));
            let width = self.length(2.0 * fixture.radius).max(3.0);
            ui.draw(Shape::line(from, to, width + 1.0, alpha(INK, 0.5)));
            ui.draw(Shape::line(from, to, width, Color::from_hex(fixture.kind.colour())));
        }
    }

    /// `position` gives the stones' sizes.
    fn flat_stones(&self, ui: &mut Ui, position: &Position, stones: impl Iterator<Item = Stone>) {
        for (number, stone) in stones.enumerate().filter(|(_, stone)| !stone.fallen) {
            // On a very small board the disc is enlarged, so that it can be seen.
            let radius = self.radius(position, number) * (2.6 / self.stone_radius()).max(1.0);
            let centre = self.place(stone.at());
            ui.draw(Shape::disc(centre, radius + 0.6, alpha(INK, 0.6)));
            ui.draw(Shape::disc(centre, radius, flat_colour(self.look(&stone))));
        }
    }
}

fn flat_colour(look: Look) -> Color {
    Color::from_hex(match look {
        Look::Shell => 0xf8f6ee,
        Look::RedGlass => 0xd8321f,
        Look::BlueGlass => 0x2a7fe0,
        Look::ChoWood => 0xbfe8cc,
        Look::HanWood => 0xb81c14,
        _ => 0x16171b,
    })
}
