//! The card on which a host picks a computer for a free seat, or a player picks one to replace
//! their partner.

use alkkagi_online::protocol::ToServer;
use alkkagi_rules::bot::Level;
use strum::VariantArray;

use crate::app::online::{Connection, RoomEvent};
use crate::app::paint::face;
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme;
use crate::app::ui::{
    Back, Emphasis, GAP, Ui, badge, button, card_title, grid, label, line, pressable,
};

pub struct AddComputer;

impl Screen for AddComputer {
    type Message = Level;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let strings = ui.strings;
        let offer = |&level: &Level| {
            let portrait = badge(34.0, move |ui, rect| face(ui, level.into(), rect.center(), 17.0));
            let inside =
                line(6.0, vec![portrait, label(strings.level(level), theme::LABEL).filling()]);
            pressable(level, strings.level(level), Emphasis::Plain, inside)
        };
        ui.card(
            ui.age,
            vec![
                card_title(&strings.add_computer),
                grid(2, GAP, Level::VARIANTS.iter().map(offer).collect()),
                button(Back, &strings.back, Emphasis::Plain),
            ],
        );
    }

    fn update(&mut self, level: Level, cx: &mut Context) -> Go {
        if covers_for_partner(cx) {
            cx.tables.online.send(ToServer::CallComputer { level });
        } else {
            cx.tables.online.send(ToServer::AddComputer { level });
        }
        Go::Close
    }

    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        let lobby = cx.tables.online.connection().and_then(Connection::lobby);
        Go::close_if(lobby.is_none() && !covers_for_partner(cx))
    }
}

fn covers_for_partner(cx: &Context) -> bool {
    cx.tables.online.people().is_some_and(|people| people.covered.is_some())
}
