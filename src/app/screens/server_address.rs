//! Choosing the server on which new rooms are made.

use alkkagi_online::protocol::{Origin, RoomCode};
use alkkagi_rules::words;

use crate::app::route::Route;
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Emphasis, Ui, button, field, hint_or_warning, small_buttons};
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
    /// Opens the system's keyboard. The text comes back as [`Input::Answered`].
    Edit,
    Paste,
    UseDefault,
    Save,
}

impl ServerAddress {
    pub fn new(text: String) -> Self {
        Self { text, problem: None }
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
        let strings = ui.strings;
        let warning = self.problem.map(|problem| match problem {
            Problem::NotAnAddress => strings.bad_server.as_str(),
            Problem::IsRoomCode => &strings.code_is_not_server,
        });
        ui.list(
            420.0,
            vec![
                ui.header(&strings.server),
                field(Message::Edit.into(), &strings.server_address, &self.text, Keyboard::Address),
                hint_or_warning(&strings.server_hint, warning),
                small_buttons(&[
                    (Message::Paste, &strings.paste),
                    (Message::UseDefault, &strings.use_default),
                ]),
                button(Message::Save, &strings.save, Emphasis::Main),
            ],
        );
    }

    fn route(&self) -> Option<Route> {
        Some(Route::ServerAddress(self.text.clone()))
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Edit => {
                let prompt = cx.prompt(&cx.strings().server_address, &self.text);
                cx.platform.edit(prompt, Keyboard::Address);
            }
            Message::Paste => cx.platform.paste(),
            Message::UseDefault => {
                *self = Self::new(
                    cx.profile.default_server().map(Origin::to_string).unwrap_or_default(),
                )
            }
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
            Input::Edited(text) => *self = Self::new(text.chars().take(LONGEST_ADDRESS).collect()),
            Input::Erase => {
                self.text.pop();
                self.problem = None;
            }
            // What is pasted takes the place of what was there.
            Input::Pasted(text) | Input::Answered(text) => {
                if let Some(server) = self.read(&text) {
                    *self = Self::new(server.to_string());
                }
            }
            _ => {}
        }
        Go::Stay
    }
}
