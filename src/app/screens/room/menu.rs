//! The menu over a game in a room, which goes on behind it.

use alkkagi_online::protocol::ToServer;

use super::leave;
use crate::app::online::{Connection, RoomEvent};
use crate::app::route::{RoomPage, Route};
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::Table;
use crate::app::ui::Ui;

pub struct RoomMenu;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Resume,
    Help,
    Settings,
    People,
    Invite,
    CallComputer,
    DropAbsent,
    Leave,
}

impl Screen for RoomMenu {
    type Message = Message;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let strings = ui.strings;
        let table = shared.tables.online.table().map(Table::view);
        let room = table.as_ref().and_then(|table| table.online);
        let title = match room {
            None => &strings.room,
            Some(room) if !room.connected => &strings.reconnecting,
            Some(_) if table.is_some_and(|table| table.outcome.is_some()) => &strings.game_over,
            Some(room) if room.me.is_none() => &strings.watching,
            Some(_) => &strings.game_goes_on,
        };
        let mut rows = vec![
            vec![(Message::Resume, strings.resume.as_str())],
            vec![(Message::Help, &strings.how_to_play), (Message::Settings, &strings.settings)],
        ];
        let people = shared.tables.online.people().filter(|people| people.stakes.is_none());
        if room.is_some_and(|room| room.may_drop()) {
            rows.push(vec![(Message::DropAbsent, &strings.go_on_without)]);
        } else if people.is_some_and(|people| people.covered.is_some()) {
            rows.push(vec![(Message::CallComputer, &strings.people.call_computer)]);
        }
        if people.is_some() {
            rows[0].push((Message::Invite, &strings.people.invite));
        }
        let list = people.map(|people| {
            let words = &strings.people;
            let may_manage = people.are_you_host() && shared.tables.online.is_between_games();
            (Message::People, if may_manage { &words.manage } else { &words.people }.as_str())
        });
        rows.push(list.into_iter().chain([(Message::Leave, strings.leave.as_str())]).collect());
        ui.menu(title, &rows);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Resume => Go::Close,
            Message::Help => Go::Open(Route::Help(0)),
            Message::Settings => Go::Open(Route::Settings),
            Message::People => Go::Replace(Route::InRoom(RoomPage::People)),
            Message::Invite => Go::Replace(Route::InRoom(RoomPage::Invitation)),
            Message::CallComputer => Go::Replace(Route::InRoom(RoomPage::AddComputer)),
            Message::DropAbsent => {
                cx.tables.online.send(ToServer::DropAbsent);
                Go::Close
            }
            Message::Leave => leave::ask_if_playing(cx),
        }
    }

    /// The room has a card of its own for a seat that is gone.
    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        Go::close_if(!cx.tables.online.connection().is_some_and(Connection::is_in_room))
    }
}
