//! The card that stops a game on this device.

use super::game;
use super::help::Help;
use super::settings::SettingsScreen;
use crate::app::play::Tool;
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::Table;
use crate::app::ui::{Emphasis, Ui, button, card_title, row, small_button, small_buttons};

pub struct Pause;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Resume,
    Coach(Tool),
    Help,
    Settings,
    Home,
}

impl Screen for Pause {
    type Message = Message;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let strings = ui.strings;
        // Between two people the coach's buttons would be under a pulling hand, so they are here.
        let table = shared.tables.local.as_ref().map(Table::view).filter(|it| it.is_shared());
        let coach = table.map(|table| {
            let tool = |tool, text, is_possible| {
                small_button(Message::Coach(tool), text, Emphasis::enabled_if(is_possible))
            };
            row(
                6.0,
                vec![
                    tool(Tool::Hint, &strings.hint, table.is_coached()),
                    tool(Tool::Map, &strings.map, table.is_coached()),
                    tool(Tool::Undo, &strings.undo, table.may_undo()),
                ],
            )
        });
        ui.card(
            ui.age,
            vec![
                card_title(&strings.paused),
                button(Message::Resume, &strings.resume, Emphasis::Main),
                coach.unwrap_or_default(),
                small_buttons(&[
                    (Message::Help, &strings.how_to_play),
                    (Message::Settings, &strings.settings),
                ]),
                button(Message::Home, &strings.home, Emphasis::Plain),
            ],
        );
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Resume => Go::Close,
            Message::Coach(tool) => Go::reply(game::Message::Tool(tool)),
            Message::Help => Go::open(Help::new(cx)),
            Message::Settings => Go::open(SettingsScreen),
            Message::Home => Go::Home,
        }
    }
}
