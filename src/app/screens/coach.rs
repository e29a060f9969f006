//! The card behind "Coach" in a rank's game. It says what help costs before any is taken.

use crate::app::play::coach_buttons;
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::Table;
use crate::app::ui::{Emphasis, Ui, button, card_title, paragraph, theme};

pub struct Coach;

#[derive(Debug, Clone, Copy)]
pub struct NotNow;

impl Screen for Coach {
    type Message = NotNow;

    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let Some(table) = shared.tables.local.as_ref().map(Table::view) else { return };
        let (strings, words) = (ui.strings, &ui.strings.ladder);
        let resume = if table.was_helped() { &strings.resume } else { &words.go_without };
        ui.card(
            ui.age,
            vec![
                card_title(&words.coach),
                paragraph("words", &words.help_why, theme::BODY),
                coach_buttons(strings, &table),
                button(NotNow, resume, Emphasis::Main),
            ],
        );
    }

    fn update(&mut self, _: NotNow, _: &mut Context) -> Go {
        Go::Close
    }

    fn input(&mut self, input: Input, _: &mut Context) -> Go {
        if let Input::Tool(_) = input { Go::Reply(input) } else { Go::Stay }
    }
}
