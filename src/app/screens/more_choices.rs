//! The set-up screen's rarer choices.

use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Cut, Emphasis, ROW, Ui, theme};
use crate::physics::Kit;
use crate::platform::Role;

/// Two lines under each switch.
const ABOUT: f32 = 44.0;

pub struct MoreChoices;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Scatter,
    Match,
    Back,
}

impl Screen for MoreChoices {
    type Message = Message;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, setup) = (ui.strings, shared.profile.settings.setup());
        let switches = [
            (Message::Scatter, &strings.scatter, &strings.about_scatter, setup.is_scattered()),
            (Message::Match, &strings.a_match, &strings.about_match, setup.is_match()),
        ];
        ui.card(ui.age, 40.0 + 2.0 * (ROW + ABOUT + 4.0) + ROW, |ui, mut area| {
            ui.say(
                "title",
                Role::Heading,
                &strings.fairer_game,
                area.cut_top(40.0),
                theme::HEADING,
            );
            for (message, label, about, is_on) in switches {
                ui.switch(message, label, area.cut_top(ROW), is_on);
                area.cut_top(4.0);
                ui.paragraph(
                    &format!("about-{message:?}"),
                    about,
                    area.cut_top(ABOUT),
                    theme::CAPTION,
                );
            }
            ui.button(Message::Back, &strings.done, area, Emphasis::Main);
        });
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let settings = &mut cx.profile.settings;
        match message {
            Message::Scatter if settings.setup().is_scattered() => settings.scatter = false,
            // It takes Classic, and the place of free placement.
            Message::Scatter => {
                settings.choose(Kit::Classic);
                (settings.scatter, settings.free_placement) = (true, false);
            }
            Message::Match => settings.is_match ^= true,
            Message::Back => return Go::Close,
        }
        Go::Stay
    }
}
