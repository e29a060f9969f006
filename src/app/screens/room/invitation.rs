//! A room's QR code, code and link.

use alkkagi_online::protocol::Invite;
use macroquad::math::{Rect, vec2};
use qrcode::{Color, EcLevel, QrCode};

use crate::app::online::{Connection, RoomEvent};
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD, INK, TEXT};
use crate::app::ui::{Cut, Emphasis, GAP, ROW, Shape, Ui};
use crate::platform::Role;

/// The invitation by itself, once the lobby has gone.
pub struct Invitation;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    CopyLink,
    ShareLink,
}

impl Screen for Invitation {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let Some(connection) = shared.tables.online.connection() else { return };
        let Some((seat, people)) = connection.held_seat().zip(connection.people()) else { return };
        let (strings, words) = (ui.strings, &ui.strings.people);
        let (mut picture, mut controls) = ui.panes(2.0 * (ROW + GAP));
        ui.header(&mut picture, &words.invite);
        show(ui, picture, &seat.link, people.nearby);
        let row = controls.cut_bottom(ROW + 4.0);
        let note = match people.party {
            _ if people.locked => &words.is_locked,
            Some(_) => &words.latecomers,
            None => &strings.friends.same_network,
        };
        ui.paragraph("note", note, controls, theme::CAPTION.sized(14.0));
        ui.button(Message::CopyLink, &strings.copy_link, row.column(0, 2, GAP), Emphasis::Plain);
        ui.button(Message::ShareLink, &strings.share, row.column(1, 2, GAP), Emphasis::Main);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::CopyLink => copy_link(cx),
            Message::ShareLink => share_link(cx),
        }
        Go::Stay
    }

    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        Go::close_if(cx.tables.online.people().is_none())
    }
}

pub fn copy_link(cx: &mut Context) {
    cx.copy(&link(cx), &cx.strings().cannot_copy);
}

pub fn share_link(cx: &mut Context) {
    cx.share(&link(cx), &cx.strings().cannot_copy);
}

fn link(cx: &Context) -> String {
    let seat = cx.tables.online.connection().and_then(Connection::held_seat);
    seat.map(|seat| seat.link.to_string()).unwrap_or_default()
}

/// A nearby room's address is all that need be typed, and its code would be of no use.
pub fn show(ui: &mut Ui, area: Rect, link: &Invite, is_nearby: bool) {
    let (url, side) = (link.to_string(), (area.h - 92.0).min(area.w).min(232.0));
    let mut area = area.centred(area.w, side + 80.0);
    qr_code(ui, area.cut_top(side).centred(side, side), &url);
    area.cut_top(6.0);

    if is_nearby {
        let style = theme::LABEL.sized(24.0).coloured(GOLD);
        ui.say("link", Role::Note, link.server.name(), area.cut_top(36.0), style);
        return ui.paragraph(
            "hint",
            &ui.strings.friends.nearby_hint,
            area,
            theme::CAPTION.sized(12.0),
        );
    }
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
