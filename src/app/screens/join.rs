//! "Got an invite code?": a pad of the characters that codes are made of.

use alkkagi_online::protocol::{ALPHABET, CodeError, InviteError, Link, LinkError, RoomCode};
use alkkagi_rules::words;
use macroquad::math::{Rect, Vec2, vec2};

use crate::app::online::RoomEvent;
use crate::app::route::Route;
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD};
use crate::app::ui::{
    Block, Cut, Emphasis, GAP, Icon, ROW, Shape, Ui, button, column, grid, hint_or_warning, key,
    line, picture,
};
use crate::platform::Role;
use crate::strings::Strings;

const COLUMNS: usize = 6;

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
    pub fn new(text: &str) -> Self {
        let mut pad = Self::default();
        text.chars().for_each(|letter| pad.add(letter));
        pad
    }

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

    /// A mistake in a code is shown on the pad, where it can be put right.
    fn join(&mut self, text: String, cx: &Context) -> Go {
        match Link::candidates(&text, cx.profile.home_server()).as_deref() {
            Err(LinkError::Invite(problem)) => {
                self.problem = Some(*problem);
                return Go::Stay;
            }
            Ok([Link::Invite(invite) | Link::Watch(invite), ..]) => {
                *self = Self::new(invite.code.as_str())
            }
            _ => {}
        }
        Go::Open(Route::Link(text))
    }
}

impl Screen for Join {
    type Message = Message;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        ui.page.takes_text = true;
        let strings = ui.strings;
        let problem = self.problem.map(|problem| strings.invite_error(problem));
        let code = picture(vec2(0.0, 60.0), 0.0, |ui, area| code(ui, area, &self.text));
        let join = || button(Message::Join, &strings.join, Emphasis::Main);
        let top = vec![
            code,
            hint_or_warning(&strings.code_hint, problem.as_deref()),
            join().only_if(ui.is_wide()),
        ];
        let controls = vec![pad(strings), join().only_if(!ui.is_wide())];
        ui.panes(ui.header(&strings.got_a_code), column(4.0, top), column(GAP, controls));
    }

    fn route(&self) -> Option<Route> {
        Some(Route::Join(self.text.clone()))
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
            Message::Join => return self.join(self.text.clone(), cx),
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        match input {
            Input::Typed(text) => words::fold(&text).chars().for_each(|letter| self.add(letter)),
            Input::Erase => return self.update(Message::Erase, cx),
            Input::Pasted(text) => return self.join(text, cx),
            _ => {}
        }
        Go::Stay
    }

    fn on_room_event(&mut self, event: &RoomEvent, _: &mut Context) -> Go {
        Go::close_if(*event == RoomEvent::Entered)
    }
}

fn code(ui: &mut Ui, area: Rect, text: &str) {
    let boxes = if text.len() > RoomCode::SHORT { RoomCode::LONG } else { RoomCode::SHORT };
    let strip = area.centred(area.w.min(boxes as f32 * 62.0), area.h);
    ui.describe("code", Role::Status, text, strip);
    for index in 0..boxes {
        let cell = strip.column(index, boxes, 8.0);
        ui.well(cell);
        match text.get(index..=index) {
            Some(letter) => ui.text(letter, cell, theme::LABEL.sized(32.0).coloured(GOLD)),
            None if index == text.len() => {
                ui.draw(Shape::rounded(cell, theme::RADIUS, GOLD).outline(1.5))
            }
            None => {}
        }
    }
}

/// The letters fill all but the last row, where Paste and Erase have what is left.
fn pad<'a>(strings: &Strings) -> Block<'a> {
    let letter = |letter: char| key(Message::Type(letter).into(), &letter.to_string(), None);
    let (most, last) = ALPHABET.split_at(ALPHABET.len() / COLUMNS * COLUMNS);
    let mut bottom: Vec<_> = last.chars().map(letter).collect();
    bottom.push(key(Message::Paste.into(), &strings.paste, None).filling());
    bottom.push(
        key(Message::Erase.into(), &strings.erase, Some(Icon::Erase))
            .padded(Vec2::ZERO, vec2(2.0 * ROW, 0.0)),
    );
    column(0.0, vec![grid(COLUMNS, 0.0, most.chars().map(letter).collect()), line(0.0, bottom)])
}
