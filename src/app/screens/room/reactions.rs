//! The card of reactions, and the switch that mutes other players'.

use alkkagi_online::protocol::{Reaction, ToServer};
use strum::VariantArray;

use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Back, Emphasis, Ui, button, card_title, row, small_button, switch};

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
        let word = |&it| small_button(Message::React(it), strings.reaction(it), Emphasis::Plain);
        ui.card(
            ui.age,
            vec![
                card_title(&strings.react),
                row(2.0, Reaction::VARIANTS.iter().map(word).collect()),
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
