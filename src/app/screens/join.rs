//! "Got an invite code?": a pad of the characters that codes are made of.

use alkkagi_online::protocol::{ALPHABET, CodeError, InviteError, RoomCode};
use alkkagi_rules::words;
use macroquad::math::Rect;

use super::{invite, link, room::Destination};
use crate::app::online::RoomEvent;
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD};
use crate::app::ui::{Cut, Emphasis, GAP, Icon, ROW, Shape, Ui};
use crate::platform::Role;

const COLUMNS: usize = 6;
const PAD: f32 = 6.0 * ROW;

#[derive(Default)]
pub struct Join {
    text: String,
    problem: Option<InviteError>,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Type(char),
    Erase,
    Paste,
    Join,
}

impl Join {
    fn add(&mut self, letter: char) {
        let letter = letter.to_ascii_uppercase();
        self.problem = match letter {
            _ if !letter.is_alphanumeric() => None,
            _ if !letter.is_ascii() => Some(CodeError::Foreign.into()),
            _ if !ALPHABET.contains(letter) => Some(CodeError::LookAlike(letter).into()),
            _ if self.text.len() == RoomCode::LONG => Some(CodeError::Length.into()),
            _ => {
                self.text.push(letter);
                None
            }
        };
    }

    /// The pad stays open under the room, so that a wrong code leads back to it.
    fn join(&mut self, text: &str, cx: &mut Context) -> Go {
        match Destination::all_in(text, cx.profile.home_server()) {
            Ok(rooms) => {
                let code = rooms
                    .first()
                    .and_then(Destination::invite)
                    .map(|invite| invite.code.to_string());
                *self = Self { text: code.unwrap_or_default(), problem: None };
                invite::follow(rooms, Go::open, cx)
            }
            Err(problem) => {
                self.problem = Some(problem);
                Go::Stay
            }
        }
    }
}

impl Screen for Join {
    type Message = Message;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        ui.page.takes_text = true;
        let strings = ui.strings;
        let (mut top, mut controls) = ui.panes(if ui.is_wide() { PAD } else { PAD + GAP + ROW });
        ui.header(&mut top, &strings.got_a_code);
        let join = if ui.is_wide() {
            top.cut_bottom(top.bottom() - controls.bottom());
            top.cut_bottom(ROW)
        } else {
            controls.cut_bottom(ROW)
        };
        code(ui, top.centred(top.w, 116.0), self);
        pad(ui, controls);
        ui.button(Message::Join, &strings.join, join, Emphasis::Main);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Type(letter) => self.add(letter),
            Message::Erase => {
                self.text.pop();
                self.problem = None;
            }
            Message::Paste => cx.platform.paste(),
            Message::Join if self.text.is_empty() => self.problem = Some(CodeError::Length.into()),
            Message::Join => return self.join(&self.text.clone(), cx),
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        match input {
            Input::Typed(text) => {
                for letter in words::fold(&text).chars() {
                    self.add(letter);
                }
            }
            Input::Erase => return self.update(Message::Erase, cx),
            Input::Pasted(text) => {
                return link::open_game(&text, cx).unwrap_or_else(|| self.join(&text, cx));
            }
            _ => {}
        }
        Go::Stay
    }

    fn on_room_event(&mut self, event: &RoomEvent, _: &mut Context) -> Go {
        Go::close_if(*event == RoomEvent::Entered)
    }
}

fn code(ui: &mut Ui, mut area: Rect, entry: &Join) {
    let boxes = if entry.text.len() > RoomCode::SHORT { RoomCode::LONG } else { RoomCode::SHORT };
    let row = area.cut_row(64.0).centred(area.w.min(boxes as f32 * 62.0), 64.0);
    ui.describe("code", Role::Status, &entry.text, row);
    for index in 0..boxes {
        let cell = row.column(index, boxes, 8.0);
        ui.well(cell);
        match entry.text.get(index..=index) {
            Some(letter) => ui.text(letter, cell, theme::LABEL.sized(32.0).coloured(GOLD)),
            None if index == entry.text.len() => {
                ui.draw(Shape::rounded(cell, theme::RADIUS, GOLD).outline(1.5))
            }
            None => {}
        }
    }
    match entry.problem {
        Some(problem) => ui.warning(&ui.strings.invite_error(problem), area),
        None => ui.paragraph("hint", &ui.strings.code_hint, area, theme::CAPTION.sized(14.0)),
    }
}

fn pad(ui: &mut Ui, area: Rect) {
    let cell = |index: usize| {
        Rect { y: area.y + (index / COLUMNS) as f32 * ROW, h: ROW, ..area }.column(
            index % COLUMNS,
            COLUMNS,
            0.0,
        )
    };
    for (index, letter) in ALPHABET.chars().enumerate() {
        ui.key(Message::Type(letter), &letter.to_string(), None, cell(index));
    }
    let (strings, next) = (ui.strings, ALPHABET.len());
    ui.key(Message::Paste, &strings.paste, None, cell(next).combine_with(cell(next + 2)));
    let erase = cell(next + 3).combine_with(cell(next + 4));
    ui.key(Message::Erase, &strings.erase, Some(Icon::Erase), erase);
}
