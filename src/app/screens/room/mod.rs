//! An online room, from connecting to the result.

mod add_computer;
mod board;
mod bracket;
mod destination;
mod invitation;
mod leave;
mod lobby;
mod menu;
mod message;
mod party;
mod people;
mod person;
mod queue;
mod reactions;
mod seat_tile;
mod trouble;

pub use destination::Destination;

use alkkagi_online::client::Status;
use alkkagi_online::protocol::{PartyView, ToServer};
use alkkagi_rules::game::Seating;

use super::{drills::Drills, game::Game, replay::Replay};
use crate::app::online::{Connection, RoomEvent};
use crate::app::play::{self, Play, Tool, result};
use crate::app::saves::Servers;
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::sound::Cue;
use crate::app::table::{LocalGame, LocalTable, Table};
use crate::app::ui::Ui;
use crate::input::BoardView;
use add_computer::AddComputer;
use leave::LeaveQuestion;
use menu::RoomMenu;
use message::Message;
use people::People;
use reactions::Reactions;
use trouble::Arrival;

pub struct Room {
    arrival: Arrival,
    play: Play,
    /// Where the board was at the last touch or key.
    board: Option<BoardView>,
    /// The player has chosen to wait for someone who is away.
    waits_for_absent: bool,
    /// The player has chosen to play for a partner who has left.
    takes_turns: bool,
    /// The player has gone from a party's board to its bracket.
    is_at_bracket: bool,
    bracket_page: Option<usize>,
}

impl Room {
    pub fn enter(room: Destination, cx: &mut Context) -> Self {
        let server =
            room.invite().map_or(cx.profile.home_server(), |invite| &invite.server).clone();
        cx.tables.online.enter(server, room.goal(), cx.profile, cx.platform);
        let arrival = match room {
            Destination::Link(_) | Destination::LinkToWatch(_) => Arrival::Link,
            Destination::Stranger => Arrival::Queue,
            _ => Arrival::Hand,
        };
        Self::new(arrival, cx)
    }

    /// Returns to the seat that is held, unless we are in it already.
    pub fn resume(cx: &mut Context) -> Go {
        let is_in =
            cx.tables.online.connection().is_some_and(|room| room.status() == Status::Seated);
        let Some(seat) = cx.profile.servers.seat.clone().filter(|_| !is_in) else {
            return Go::Stay;
        };
        cx.tables.online.resume(seat, cx.profile, cx.platform);
        Go::from_home(Self::new(Arrival::Hand, cx))
    }

    fn new(arrival: Arrival, cx: &Context) -> Self {
        Self {
            arrival,
            play: Play::new(cx),
            board: None,
            waits_for_absent: false,
            takes_turns: false,
            is_at_bracket: false,
            bracket_page: None,
        }
    }

    /// Whether a party's own screen is up, in place of any of its boards.
    fn is_at_party(&self, connection: &Connection) -> bool {
        let is_playing =
            connection.latest().is_some_and(|room| room.seat.is_some() && room.result.is_none());
        connection.party().is_some_and(|it| it.shown.is_none() || self.is_at_bracket && !is_playing)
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
            _ if self.is_at_party(connection) => party::show(ui, connection, self.bracket_page),
            (Some(table), _) => self.show_table(ui, &table.view(), shared),
            (None, Some((table, seat))) => lobby::show(ui, table, &seat.link),
            (None, None) => ui.entering(ui.age, 10.0, |ui| match &shared.profile.settings.name {
                Some(name)
                    if self.arrival == Arrival::Queue
                        && !connection.is_waiting_for_permission() =>
                {
                    queue::show(ui, connection, name.alias, shared.tables.local.is_some())
                }
                _ => trouble::connecting(ui, connection),
            }),
        }
        if !ui.is_covered {
            let has_other_seat = has_other_seat(connection, &shared.profile.servers);
            trouble::failure(ui, connection, self.arrival, has_other_seat);
        }
    }

    fn show_over_cards(&self, ui: &mut Ui, shared: &Shared) {
        let connection =
            shared.tables.online.connection().filter(|it| it.is_in_room() && !self.is_at_party(it));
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
            Message::Sit(seat) => connection.send(ToServer::Sit { seat, person: None }),
            Message::LineUp(wanted) => connection.send(ToServer::LineUp { wanted }),
            Message::Start => connection.send(ToServer::Start),
            Message::People => return Go::open(People::new(cx)),

            Message::Drills => return Go::open(Drills),
            Message::PlayComputer => return play_computer(cx),

            Message::Bracket => {
                self.is_at_bracket = true;
                self.bracket_page = None;
            }
            Message::BracketPage(page) => self.bracket_page = Some(page),
            Message::ViewBoard(bout) => {
                self.is_at_bracket = connection.party().and_then(|it| it.shown) != Some(bout);
                connection.send(ToServer::ViewBoard { bout });
            }

            Message::Tool(Tool::ShareShot) => self.play.share_shot(cx),
            Message::Tool(tool) => {
                if let Some(table) = connection.table_mut() {
                    self.play.use_tool(tool, table);
                }
            }
            Message::Menu => return Go::open(RoomMenu),
            Message::Reactions => return Go::open(Reactions),
            Message::KeepWaiting => self.waits_for_absent = true,
            Message::TakeTurns => self.takes_turns = true,
            Message::DropAbsent => connection.send(ToServer::DropAbsent),

            Message::Review => {
                return finished.map_or(Go::Stay, |game| Go::open(Replay::review(game)));
            }
            Message::ShareReplay => {
                if let Some(game) = finished {
                    cx.share_replay(&game.replay);
                }
            }
            Message::React(reaction) => connection.send(ToServer::React { reaction }),
            Message::PlayAgain => {
                if let Some(table) = connection.table_mut() {
                    table.play_again();
                }
            }
            Message::AnotherMatch => {
                leave::leave(cx);
                return Go::from_home(Self::enter(Destination::Stranger, cx));
            }
            Message::Leave if connection.party().is_some_and(PartyView::is_running) => {
                return Go::open(LeaveQuestion);
            }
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
        let is_at_partys_board = connection.party().is_some() && !self.is_at_party(connection);
        let is_seated = connection.latest().is_some_and(|room| room.seat.is_some());
        match connection.table().map(Table::view) {
            _ if has_other_seat(connection, &cx.profile.servers) => Self::resume(cx),
            _ if !connection.is_in_room() => Go::Close,
            Some(table) if is_at_partys_board && (table.outcome.is_some() || !is_seated) => {
                self.update(Message::Bracket, cx)
            }
            Some(table) if !result::is_due(&table) && !self.is_at_party(connection) => {
                Go::open(RoomMenu)
            }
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

    fn on_room_event(&mut self, event: &RoomEvent, cx: &mut Context) -> Go {
        match (event, cx.tables.online.table().map(Table::view)) {
            (RoomEvent::Table(event), Some(table)) => {
                self.play.on_table_event(event, &table, cx.device, cx.now);
                self.share_aim(cx);
            }
            (RoomEvent::Changed, table) => {
                let room = table.and_then(|table| table.online());
                self.waits_for_absent &= room.is_some_and(|room| room.may_drop);
                self.takes_turns &= room.and_then(|room| room.people.covered).is_some();
            }
            // Whatever the player was doing meanwhile gives way to the match.
            (RoomEvent::Entered, _) if self.arrival == Arrival::Queue => {
                cx.cues.push(Cue::YourTurn);
                return Go::from_home(Self::new(Arrival::Hand, cx));
            }
            (RoomEvent::NewBoard, _) => {
                *self = Self::new(self.arrival, cx);
                let room = cx.tables.online.connection().and_then(Connection::latest);
                if room.is_some_and(|room| room.seat.is_some()) {
                    return Go::from_home(Self::new(self.arrival, cx));
                }
            }
            (RoomEvent::Refused(refusal), _) => cx.toast(cx.strings().refusal(*refusal)),
            (RoomEvent::NotSent, _) => cx.toast(&cx.strings().not_sent),
            _ => {}
        }
        Go::Stay
    }
}

/// Opens the saved game if there is one, since a new game would replace it.
fn play_computer(cx: &mut Context) -> Go {
    if cx.tables.local.is_none() {
        let setup = cx.profile.settings.setup_for(Seating::Singles);
        let level = cx.profile.settings.level;
        cx.tables.local =
            Some(LocalTable::new(LocalGame::new(setup, Some(level.into()), cx.seed())));
    }
    Go::open(Game::new(cx))
}

/// Whether the player still has their seat in another room, because this one has not let them in.
fn has_other_seat(connection: &Connection, servers: &Servers) -> bool {
    !connection.is_our_room && servers.seat.as_ref().is_some_and(|seat| !seat.watching)
}
