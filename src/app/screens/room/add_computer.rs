//! The card on which a host picks a computer for a free seat, or a player picks one to replace
//! their partner.

use alkkagi_online::protocol::ToServer;
use alkkagi_rules::bot::Level;
use strum::VariantArray;

use crate::app::online::{Connection, RoomEvent};
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Back, Cut, Emphasis, GAP, ROW, Ui, theme};
use crate::platform::Role;

pub struct AddComputer;

impl Screen for AddComputer {
    type Message = Level;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let strings = ui.strings;
        ui.card(ui.age, 36.0 + 3.0 * (ROW + GAP), |ui, mut area| {
            ui.say(
                "title",
                Role::Heading,
                &strings.add_computer,
                area.cut_row(36.0),
                theme::HEADING,
            );
            for levels in Level::VARIANTS.chunks(2) {
                let row = area.cut_row(ROW);
                for (index, &level) in levels.iter().enumerate() {
                    ui.button(
                        level,
                        strings.level(level),
                        row.column(index, 2, GAP),
                        Emphasis::Plain,
                    );
                }
            }
            ui.button(Back, &strings.back, area, Emphasis::Plain);
        });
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
