//! A room's QR code, code and link.

use alkkagi_online::protocol::Invite;
use macroquad::math::{Rect, vec2};

use super::door;
use crate::app::online::{Connection, RoomEvent};
use crate::app::paint::qr_code;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD};
use crate::app::ui::{Block, Cut, Emphasis, GAP, Ui, button, column, paragraph, picture, row, say};
use crate::platform::Role;
use crate::strings::Strings;

/// The invitation by itself, once the lobby has gone.
pub struct Invitation;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    CopyLink,
    ShareLink,
    Door(door::Answer),
}

impl Screen for Invitation {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let Some(connection) = shared.tables.online.connection() else { return };
        let Some((seat, people)) = connection.held_seat().zip(connection.people()) else { return };
        let (strings, words) = (ui.strings, &ui.strings.people);
        let note = match people.party {
            _ if people.locked => &words.is_locked,
            Some(_) => &words.latecomers,
            None => &strings.friends.same_network,
        };
        let buttons = row(
            GAP,
            vec![
                button(Message::CopyLink, &strings.copy_link, Emphasis::Plain),
                button(Message::ShareLink, &strings.share, Emphasis::Main),
            ],
        );
        let controls =
            column(GAP, vec![paragraph("note", note, theme::CAPTION.sized(14.0)), buttons]);
        let ways_in = ways_in(strings, &seat.link, people.nearby);
        door::ask_over(ui, shared, Message::Door, |ui| {
            ui.panes(ui.header(&words.invite), ways_in, controls)
        });
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::CopyLink => copy_link(cx),
            Message::ShareLink => share_link(cx),
            Message::Door(answer) => door::answer(answer, cx),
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
pub fn ways_in<'a>(strings: &Strings, link: &'a Invite, is_nearby: bool) -> Block<'a> {
    let (url, code) = (link.to_string(), link.code.as_str());
    let words = match is_nearby {
        true => [
            say("link", Role::Note, link.server.name(), theme::LABEL.sized(24.0).coloured(GOLD)),
            paragraph("hint", &strings.friends.nearby_hint, theme::CAPTION.sized(12.0)),
        ],
        false => [
            picture(vec2(0.0, 46.0), 0.0, move |ui, strip| letters(ui, strip, code)),
            say("link", Role::Note, &url, theme::CAPTION),
        ],
    };
    column(2.0, [qr_code(url, 120.0)].into_iter().chain(words).collect())
}

fn letters(ui: &mut Ui, strip: Rect, code: &str) {
    let strip = strip.centred((code.len() as f32 * 42.0).min(strip.w), strip.h);
    ui.describe("code", Role::Paragraph, code, strip);
    for (index, letter) in code.chars().enumerate() {
        let style = theme::LABEL.sized(38.0).coloured(GOLD);
        ui.text(&letter.to_string(), strip.column(index, code.len(), 0.0), style);
    }
}
