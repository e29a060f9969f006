//! The card of reactions, and the switch that mutes other players'.

use alkkagi_online::protocol::{Reaction, ToServer};

use crate::app::play::online::reaction_buttons;
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Back, Cut, Emphasis, GAP, ROW, Ui, theme};
use crate::platform::Role;

pub struct Reactions;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    React(Reaction),
    Mute,
}

impl Screen for Reactions {
    type Message = Message;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, is_muted) = (ui.strings, !shared.profile.settings.reactions);
        ui.card(ui.age, 36.0 + 3.0 * (ROW + GAP), |ui, mut area| {
            ui.say("title", Role::Heading, &strings.react, area.cut_row(36.0), theme::HEADING);
            reaction_buttons(ui, area.cut_row(ROW), Message::React);
            ui.switch(Message::Mute, &strings.mute_reactions, area.cut_row(ROW), is_muted);
            ui.button(Back, &strings.back, area, Emphasis::Plain);
        });
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::React(reaction) => {
                cx.tables.online.send(ToServer::React { reaction });
                Go::Close
            }
            Message::Mute => {
                cx.profile.settings.reactions ^= true;
                Go::Stay
            }
        }
    }
}
