//! A room's QR code, code and link.

use alkkagi_online::protocol::Invite;
use macroquad::math::{Rect, vec2};
use qrcode::{Color, EcLevel, QrCode};

use crate::app::ui::theme::{self, GOLD, INK, TEXT};
use crate::app::ui::{Cut, Shape, Ui};
use crate::platform::Role;

pub fn show(ui: &mut Ui, area: Rect, link: &Invite) {
    let (url, side) = (link.to_string(), (area.h - 92.0).min(area.w).min(232.0));
    let mut area = area.centred(area.w, side + 80.0);
    qr_code(ui, area.cut_top(side).centred(side, side), &url);
    area.cut_top(6.0);

    let (code, row) = (link.code.as_str(), area.cut_top(50.0));
    let letters = row.centred(code.len() as f32 * 42.0, row.h);
    ui.describe("code", Role::Paragraph, code, letters);
    for (index, letter) in code.chars().enumerate() {
        ui.text(
            &letter.to_string(),
            letters.column(index, code.len(), 0.0),
            theme::LABEL.sized(38.0).coloured(GOLD),
        );
    }
    ui.say("link", Role::Note, &url, area, theme::CAPTION);
}

fn qr_code(ui: &mut Ui, rect: Rect, url: &str) {
    /// Modules of blank margin that a scanner needs.
    const QUIET: f32 = 3.0;
    let Ok(code) = QrCode::with_error_correction_level(url, EcLevel::L) else { return };
    ui.describe("qr", Role::Img, &ui.strings.qr_code, rect);
    ui.draw(Shape::rounded(rect, theme::RADIUS, TEXT));
    let module = rect.w / (code.width() as f32 + 2.0 * QUIET);
    for (y, row) in code.to_colors().chunks(code.width()).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let corner = rect.point() + (vec2(x as f32, y as f32) + QUIET) * module;
            if run[0] == Color::Dark {
                // A little over size, so that no seam shows between rows.
                let bar =
                    Rect::new(corner.x, corner.y, run.len() as f32 * module, module).inset(-0.2);
                ui.draw(Shape::rounded(bar, 0.0, INK));
            }
            x += run.len();
        }
    }
}
