//! A strip above any other screen, which says that the player is still in the queue.

use macroquad::math::{Rect, vec2};

use crate::app::online::Connection;
use crate::app::ui::theme::{self, GOLD, alpha};
use crate::app::ui::{Cut, Shape, Ui};
use crate::platform::Role;

/// In dp. The screen below is laid out in what is left.
pub const HEIGHT: f32 = 22.0;

pub fn show(ui: &mut Ui, connection: &Connection) {
    let strings = ui.strings;
    let text = match connection.client().waiting() {
        Some(_) => &strings.people.searching,
        None => &strings.connecting,
    };
    let height = HEIGHT / ui.zoom;
    let style = theme::LABEL.sized(0.58 * height).coloured(GOLD);
    let strip = Rect { y: ui.safe.y - height, h: height, ..ui.safe };
    let mut sign = strip.centred(ui.text_width(text, style) + 1.6 * height, 0.86 * height);
    ui.describe("queue-sign", Role::Status, text, sign);
    ui.draw(Shape::rounded(sign, sign.h / 2.0, alpha(GOLD, 0.16)));
    let dot = sign.cut_left(0.5 * height).center() + vec2(0.25 * height, 0.0);
    ui.draw(Shape::disc(dot, 0.13 * height, GOLD));
    ui.centred_text(text, sign.center(), style);
}
