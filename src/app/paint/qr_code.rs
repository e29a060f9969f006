//! A link as a QR code.

use macroquad::math::{Rect, vec2};
use qrcode::{Color, EcLevel, QrCode};

use crate::app::ui::theme::{self, INK, TEXT};
use crate::app::ui::{Block, Cut, Shape, Ui, picture};
use crate::platform::Role;

/// `least` is the smallest side at which it can be scanned.
pub fn qr_code<'a>(url: String, least: f32) -> Block<'a> {
    picture(vec2(0.0, least), least.max(232.0), move |ui, area| {
        let side = area.size().min_element();
        draw(ui, area.centred(side, side), &url);
    })
}

fn draw(ui: &mut Ui, rect: Rect, url: &str) {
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
