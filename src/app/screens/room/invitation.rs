//! A room's QR code, code and link.

use alkkagi_online::protocol::{Invite, PeopleView};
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
            None if people.nearby => &strings.friends.same_network,
            None => &words.may_watch,
        };
        let buttons = row(
            GAP,
            vec![
                button(Message::CopyLink, &strings.copy_link, Emphasis::Plain),
                button(Message::ShareLink, &strings.share, share_emphasis(people)),
            ],
        );
        let controls =
            column(GAP, vec![paragraph("note", note, theme::CAPTION.sized(14.0)), buttons]);
        let ways_in = ways_in(strings, &seat.link, connection);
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
    let link = hand_out_link(cx);
    cx.copy(&link, &cx.strings().cannot_copy);
}

pub fn share_link(cx: &mut Context) {
    let link = hand_out_link(cx);
    cx.share(&link, &cx.strings().cannot_copy);
}

fn hand_out_link(cx: &mut Context) -> String {
    let Some(connection) = cx.tables.online.connection_mut() else { return String::new() };
    connection.has_handed_out_link = true;
    connection.held_seat().map(|seat| seat.link.to_string()).unwrap_or_default()
}

/// A nearby room's QR code comes first, since a phone stops serving soon after its host goes to a chat.
pub fn share_emphasis(people: &PeopleView) -> Emphasis {
    if people.nearby { Emphasis::Plain } else { Emphasis::Main }
}

/// A nearby room's address is all that need be typed, and its code would be of no use.
pub fn ways_in<'a>(strings: &Strings, link: &'a Invite, connection: &Connection) -> Block<'a> {
    let (url, code) = (link.to_string(), link.code.as_str());
    let words = match connection.nearby_host {
        Some(_) => vec![
            say("link", Role::Note, link.server.name(), theme::LABEL.sized(24.0).coloured(GOLD)),
            paragraph("hint", &strings.friends.nearby_hint, theme::CAPTION.sized(12.0)),
            warnings_for_host(strings, connection).only_if(connection.is_hosted_here()),
        ],
        None => vec![
            picture(vec2(0.0, 46.0), 0.0, move |ui, strip| letters(ui, strip, code)),
            say("link", Role::Note, &url, theme::CAPTION),
        ],
    };
    column(2.0, [qr_code(url, 120.0)].into_iter().chain(words).collect())
}

fn warnings_for_host<'a>(strings: &Strings, connection: &Connection) -> Block<'a> {
    let (words, style) = (&strings.friends, theme::CAPTION.sized(12.0).coloured(theme::WARNING));
    column(
        2.0,
        vec![
            paragraph("vpn", &words.vpn_is_on, style).only_if(connection.has_vpn),
            paragraph("come-back", &words.come_back, style).only_if(connection.has_handed_out_link),
        ],
    )
}

fn letters(ui: &mut Ui, strip: Rect, code: &str) {
    let strip = strip.centred((code.len() as f32 * 42.0).min(strip.w), strip.h);
    ui.describe("code", Role::Paragraph, code, strip);
    for (index, letter) in code.chars().enumerate() {
        let style = theme::LABEL.sized(38.0).coloured(GOLD);
        ui.text(&letter.to_string(), strip.column(index, code.len(), 0.0), style);
    }
}
