//! The card of reactions, and the switch that mutes other players'.

use alkkagi_online::protocol::{Reaction, ToServer};

use crate::app::play::online::reaction_buttons;
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Back, Emphasis, Ui, button, card_title, switch};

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
        ui.card(
            ui.age,
            vec![
                card_title(&strings.react),
                reaction_buttons(strings, Message::React),
                switch(Message::Mute.into(), &strings.mute_reactions, is_muted),
                button(Back, &strings.back, Emphasis::Plain),
            ],
        );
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
