//! The card that stops a game on this device.

use crate::app::play::coach_buttons;
use crate::app::route::Route;
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::Table;
use crate::app::ui::{Emphasis, Ui, button, card_title, small_buttons};

pub struct Pause;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Resume,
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
        let table = shared.tables.local.as_ref().map(Table::view).filter(|it| it.is_shared);
        let coach = table.map(|table| coach_buttons(strings, &table));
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

    fn update(&mut self, message: Message, _: &mut Context) -> Go {
        match message {
            Message::Resume => Go::Close,
            Message::Help => Go::Open(Route::Help(0)),
            Message::Settings => Go::Open(Route::Settings),
            Message::Home => Go::Home,
        }
    }

    fn input(&mut self, input: Input, _: &mut Context) -> Go {
        if let Input::Tool(_) = input { Go::Reply(input) } else { Go::Stay }
    }
}
