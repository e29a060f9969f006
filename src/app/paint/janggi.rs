//! The folding board, and the characters on its pieces.

use alkkagi_rules::physics::{Position, Size, Vector};
use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::Board;
use super::wood::LINE;
use crate::app::ui::theme::{NIGHT, TEXT, alpha};
use crate::app::ui::{Cut, Face, Kind, Shape, Style, Ui, theme};

/// Nine files and ten ranks, so the fold falls between two ranks.
const FILE: f64 = 1.22;
const RANK: f64 = 1.09;
/// Darker than the pieces, so that they stand out.
const STAIN: Color = Color::new(0.8, 0.68, 0.58, 1.0);

/// The colours of Cho's characters and of Han's.
const INKS: [Color; 2] = [Color::from_hex(0x0b5a3a), Color::from_hex(0x9c140e)];

impl Board {
    pub(super) fn folding_board(&self, ui: &mut Ui, corner: f32) {
        ui.draw(Shape::new(Kind::Wood { radius: corner }, self.top, STAIN));
        let width = self.top.w / 380.0;
        let mut line = |from: (f64, f64), to: (f64, f64), width: f32| {
            let [from, to] = [from, to].map(|(x, y)| self.place(Vector::new(x * FILE, y * RANK)));
            ui.draw(Shape::line(from, to, width, LINE));
        };
        for file in (-4..=4).map(f64::from) {
            line((file, -4.5), (file, 4.5), if file.abs() == 4.0 { 2.0 * width } else { width });
        }
        for rank in (-4..=5).map(|rank| f64::from(rank) - 0.5) {
            line((-4.0, rank), (4.0, rank), if rank.abs() == 4.5 { 2.0 * width } else { width });
        }
        // The palaces.
        for (x, y) in [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)] {
            line((x, 4.5 * y), (-x, 2.5 * y), width);
        }
        let fold = self.top.centred(self.top.w, 1.6 * width);
        ui.draw(Shape::rounded(fold, 0.0, alpha(NIGHT, 0.7)));
        ui.draw(Shape::rounded(fold.offset(vec2(0.0, 1.4 * width)), 0.0, alpha(TEXT, 0.25)));
    }

    /// Draws a janggi piece's character, facing its owner. Other stones have none.
    pub(super) fn character(&self, ui: &mut Ui, position: &Position, stone: usize, centre: Vec2) {
        let (Some(size), side) = (position.stones()[stone].size, position.stones()[stone].side)
        else {
            return;
        };
        let index = match size {
            Size::King => 0,
            Size::Large => 1 + stone % 4,
            Size::Small => 5,
        };
        let letter: String = CHARACTERS[side as usize].chars().skip(index).take(1).collect();
        let (radius, ink) = (self.radius(position, stone), INKS[side as usize]);
        let style = Style { face: Face::Piece, size: 1.16 * radius, colour: ink, ..theme::LABEL };
        ui.turned(side != self.view.near, centre, |ui| ui.centred_text(&letter, centre, style));
    }
}

/// For Cho and for Han: the king, the chariot, horse, elephant and cannon, and the soldier.
pub const CHARACTERS: [&str; 2] = ["楚車馬象包卒", "漢車馬象包兵"];
