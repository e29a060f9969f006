//! An online room, from connecting to the result.

mod add_computer;
mod destination;
mod leave;
mod lobby;
mod menu;
mod message;
mod reactions;
mod trouble;

pub use destination::Destination;

use super::replay::Replay;
use crate::app::online::{Connection, RoomEvent};
use crate::app::play::{self, Menu, Places, Play, Tool, result};
use crate::app::saves::Servers;
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{Table, TableView};
use crate::app::ui::{Emphasis, Icon, Ui};
use crate::client::Status;
use crate::input::BoardView;
use crate::protocol::ToServer;
use add_computer::AddComputer;
use leave::LeaveQuestion;
use menu::RoomMenu;
use message::Message;
use reactions::Reactions;
use trouble::Arrival;

pub struct Room {
    arrival: Arrival,
    play: Play,
    /// Where the board was at the last touch or key.
    board: Option<BoardView>,
    /// The player has chosen to wait for someone who is away.
    waits_for_absent: bool,
}

impl Room {
    pub fn enter(room: Destination, cx: &mut Context) -> Self {
        let server =
            room.invite().map_or(cx.profile.home_server(), |invite| &invite.server).clone();
        cx.tables.online.enter(server, room.goal(), cx.profile, cx.platform);
        let is_link = matches!(room, Destination::Link(_) | Destination::LinkToWatch(_));
        Self::new(if is_link { Arrival::ByLink } else { Arrival::ByHand }, cx)
    }

    /// Returns to the seat that is held, unless we are in it already.
    pub fn resume(cx: &mut Context) -> Go {
        let is_in =
            cx.tables.online.connection().is_some_and(|room| room.status() == Status::Seated);
        let Some(seat) = cx.profile.servers.seat.clone().filter(|_| !is_in) else {
            return Go::Stay;
        };
        cx.tables.online.resume(seat, cx.profile, cx.platform);
        Go::from_home(Self::new(Arrival::ByHand, cx))
    }

    fn new(arrival: Arrival, cx: &Context) -> Self {
        Self { arrival, play: Play::new(cx), board: None, waits_for_absent: false }
    }

    fn show_table(&self, ui: &mut Ui, table: &TableView, shared: &Shared) {
        let strings = ui.strings;
        let menu = Menu { message: Message::Menu, icon: Icon::Menu, label: &strings.menu };
        self.play.show(ui, table, shared, menu, Message::Tool);
        let is_seated = table.online().is_some_and(|room| room.me.is_some());
        if is_seated && table.placing.is_none() {
            let place = Places::new(ui, table).react;
            ui.icon_button(
                Message::Reactions,
                Icon::Speech,
                &strings.react,
                place,
                Emphasis::Plain,
            );
        }
        let buttons = result::Buttons {
            tool: Message::Tool,
            review_and_share: Some([Message::Review, Message::ShareReplay]),
            react: is_seated.then_some(Message::React),
            way_out: (Message::Leave, &strings.leave),
            again: is_seated.then_some((Message::PlayAgain, &strings.play_again)),
        };
        result::show(ui, &self.play, table, shared, &buttons);

        // Asked once for each absence, and never in the middle of a pull.
        let may_ask = !(self.waits_for_absent || self.play.is_touched() || ui.is_covered);
        let is_due = may_ask && table.online().is_some_and(|room| room.may_drop);
        if let Some(title) = play::online::absence(strings, table).filter(|_| is_due) {
            let choices = [
                (Message::KeepWaiting, strings.keep_waiting.as_str()),
                (Message::DropAbsent, &strings.go_on_without),
            ];
            ui.dialog(f32::MAX, &title, &strings.away_a_minute, &choices);
        }
    }

    /// Lets the others in the room see what this player is aiming at.
    fn share_aim(&self, cx: &mut Context) {
        if let Some(table) = cx.tables.online.connection_mut().and_then(Connection::table_mut) {
            let aim = self.board.and_then(|board| self.play.aim(&table.view(), board));
            table.share_aim(aim.map(Into::into));
        }
    }
}

impl Screen for Room {
    type Message = Message;
    const LAYER: Layer = Layer::Board;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let Some(connection) = shared.tables.online.connection() else { return };
        match (connection.table(), connection.lobby().zip(connection.held_seat())) {
            (Some(table), _) => self.show_table(ui, &table.view(), shared),
            (None, Some((table, seat))) => lobby::show(ui, table, &seat.link),
            (None, None) => ui.entering(ui.age, 10.0, |ui| trouble::connecting(ui, connection)),
        }
        if !ui.is_covered {
            let has_other_seat = has_other_seat(connection, &shared.profile.servers);
            trouble::failure(ui, connection, self.arrival, has_other_seat);
        }
    }

    fn show_over_cards(&self, ui: &mut Ui, shared: &Shared) {
        let connection =
            shared.tables.online.connection().filter(|connection| connection.is_in_room());
        if let Some(table) = connection.and_then(Connection::table) {
            play::online::news(ui, &table.view());
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let strings = cx.strings();
        let Some(connection) = cx.tables.online.connection_mut() else { return Go::Close };
        let link = connection.held_seat().map(|seat| seat.link.to_string()).unwrap_or_default();
        let finished = connection.table().and_then(|table| table.view().past_game());
        match message {
            Message::CopyLink => cx.copy(&link, &strings.cannot_copy),
            Message::ShareLink => cx.share(&link, &strings.cannot_copy),
            Message::TakeSeat => connection.ask_for_seat(),
            Message::AddComputer => return Go::open(AddComputer),
            Message::RemoveComputer(seat) => {
                connection.send(ToServer::RemoveComputer { seat: Some(seat) })
            }

            Message::Tool(Tool::ShareShot) => self.play.share_shot(cx),
            Message::Tool(tool) => {
                connection.table_mut().into_iter().for_each(|table| self.play.use_tool(tool, table))
            }
            Message::Menu => return Go::open(RoomMenu),
            Message::Reactions => return Go::open(Reactions),
            Message::KeepWaiting => self.waits_for_absent = true,
            Message::DropAbsent => connection.send(ToServer::DropAbsent),

            Message::Review => {
                return finished.map_or(Go::Stay, |game| Go::open(Replay::review(game)));
            }
            Message::ShareReplay => {
                finished.into_iter().for_each(|game| cx.share_replay(&game.replay))
            }
            Message::React(reaction) => connection.send(ToServer::React { reaction }),
            Message::PlayAgain => connection.table_mut().into_iter().for_each(Table::play_again),
            Message::Leave => return leave::leave(cx),

            Message::TryAgain => connection.reconnect(),
            Message::Watch => connection.watch_instead(),
            Message::MakeRoom => {
                let setup = cx.profile.settings.setup();
                return Go::from_home(Self::enter(Destination::New(setup), cx));
            }
            Message::Back => return self.back(cx),
        }
        Go::Stay
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        let Some(connection) = cx.tables.online.connection() else { return Go::Close };
        match connection.table().map(Table::view) {
            _ if has_other_seat(connection, &cx.profile.servers) => Self::resume(cx),
            _ if !connection.is_in_room() => Go::Close,
            Some(table) if !result::is_due(&table) => Go::open(RoomMenu),
            _ if connection.is_watching() => leave::leave(cx),
            _ => Go::open(LeaveQuestion),
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        self.board = input.board().or(self.board);
        if let Some(table) = cx.tables.online.connection_mut().and_then(Connection::table_mut) {
            self.play.input(input, table, &mut cx.profile.settings, cx.cues);
        }
        self.share_aim(cx);
        Go::Stay
    }

    fn hear(&mut self, event: &RoomEvent, cx: &mut Context) -> Go {
        match (event, cx.tables.online.table().map(Table::view)) {
            (RoomEvent::Table(event), Some(table)) => {
                self.play.hear(event, &table, cx.device, cx.now);
                self.share_aim(cx);
            }
            (RoomEvent::Changed, table) => {
                let room = table.and_then(|table| table.online());
                self.waits_for_absent &= room.is_some_and(|room| room.may_drop);
            }
            (RoomEvent::Refused(refusal), _) => cx.toast(cx.strings().refusal(*refusal)),
            (RoomEvent::NotSent, _) => cx.toast(&cx.strings().not_sent),
            _ => {}
        }
        Go::Stay
    }
}

/// Whether the player still has their seat in another room, because this one has not let them in.
fn has_other_seat(connection: &Connection, servers: &Servers) -> bool {
    !connection.is_our_room && servers.seat.as_ref().is_some_and(|seat| !seat.watching)
}
