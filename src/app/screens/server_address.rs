//! Choosing the server on which new rooms are made.

use alkkagi_online::protocol::{Origin, RoomCode};
use alkkagi_rules::words;

use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Cut, Emphasis, GAP, ROW, Ui, theme};
use crate::platform::Keyboard;

const LONGEST_ADDRESS: usize = 120;

pub struct ServerAddress {
    text: String,
    problem: Option<Problem>,
}

#[derive(Clone, Copy)]
enum Problem {
    NotAnAddress,
    /// A room's code would otherwise pass for the name of a machine on the local network.
    IsRoomCode,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    /// Opens the system's keyboard. The text comes back as [`Input::Pasted`].
    Edit,
    Paste,
    UseDefault,
    Save,
}

impl ServerAddress {
    pub fn new(server: Option<&Origin>) -> Self {
        Self { text: server.map(Origin::to_string).unwrap_or_default(), problem: None }
    }

    /// Notes the problem, if there is one.
    fn read(&mut self, text: &str) -> Option<Origin> {
        let server = match text.parse::<RoomCode>() {
            Ok(_) if !text.contains(['.', ':']) => Err(Problem::IsRoomCode),
            _ => text.parse().or(Err(Problem::NotAnAddress)),
        };
        self.problem = server.as_ref().err().copied();
        server.ok()
    }
}

impl Screen for ServerAddress {
    type Message = Message;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        ui.page.takes_text = true;
        let (strings, content) = (ui.strings, ui.content());
        let mut area = content.centred(content.w.min(420.0), content.h);
        ui.header(&mut area, &strings.server);
        area.cut_top(2.0 * GAP);

        ui.field(Message::Edit, &strings.server_address, &self.text, area.cut_row(ROW + 4.0));
        let words = area.cut_row(60.0);
        match self.problem {
            Some(Problem::NotAnAddress) => ui.warning(&strings.bad_server, words),
            Some(Problem::IsRoomCode) => ui.warning(&strings.code_is_not_server, words),
            None => ui.paragraph("hint", &strings.server_hint, words, theme::CAPTION.sized(14.0)),
        }
        let row = area.cut_row(ROW);
        ui.button(Message::Paste, &strings.paste, row.column(0, 2, GAP), Emphasis::Plain);
        ui.button(
            Message::UseDefault,
            &strings.use_default,
            row.column(1, 2, GAP),
            Emphasis::Plain,
        );
        ui.button(Message::Save, &strings.save, area.cut_top(ROW), Emphasis::Main);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Edit => {
                let prompt = cx.prompt(&cx.strings().server_address, &self.text);
                cx.platform.edit(prompt, Keyboard::Address);
            }
            Message::Paste => cx.platform.paste(),
            Message::UseDefault => *self = Self::new(cx.profile.default_server()),
            // With nothing entered, the default is meant, and that may be no server at all.
            Message::Save if self.text.trim().is_empty() => {
                cx.profile.settings.server = None;
                return Go::Close;
            }
            Message::Save => {
                if let Some(server) = self.read(&self.text.clone()) {
                    cx.profile.settings.server =
                        Some(server).filter(|server| Some(server) != cx.profile.default_server());
                    return Go::Close;
                }
            }
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, _: &mut Context) -> Go {
        match input {
            Input::Typed(text) => {
                let room_left = LONGEST_ADDRESS.saturating_sub(self.text.len());
                self.text.extend(
                    words::fold(&text).chars().filter(char::is_ascii_graphic).take(room_left),
                );
                self.problem = None;
            }
            Input::Erase => {
                self.text.pop();
                self.problem = None;
            }
            // What is pasted takes the place of what was there.
            Input::Pasted(text) => {
                if let Some(server) = self.read(&text) {
                    *self = Self::new(Some(&server));
                }
            }
            _ => {}
        }
        Go::Stay
    }
}
