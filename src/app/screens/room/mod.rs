//! An online room, from connecting to the result. It shows one of five views, each a screen with
//! its own messages: getting in, the queue, the lobby, the board and a party's bracket.

mod add_computer;
mod board;
mod bracket;
mod door;
mod invitation;
mod leave;
mod lobby;
mod menu;
mod people;
mod person;
mod queue;
pub mod queue_sign;
mod reactions;
mod trouble;

pub use add_computer::AddComputer;
pub use invitation::Invitation;
pub use leave::LeaveQuestion;
pub use menu::RoomMenu;
pub use people::People;
pub use person::PersonCard;
pub use reactions::Reactions;

use std::any::Any;

use crate::app::online::{Connection, Online, RoomEvent};
use crate::app::route::{Arrival, RoomPage, Route};
use crate::app::screen::{AnyScreen, Go, Input, Layer};
use crate::app::shared::{Context, Shared};
use crate::app::sound::Cue;
use crate::app::ui::Ui;

use board::Board;
use bracket::Bracket;
use lobby::Lobby;
use queue::Queue;
use trouble::Trouble;

pub struct Room {
    trouble: Trouble,
    queue: Queue,
    lobby: Lobby,
    board: Board,
    bracket: Bracket,
}

#[derive(Debug)]
pub enum View {
    /// Not yet let in, or no longer.
    Trouble,
    Queue,
    Lobby,
    Board,
    Bracket,
}

impl View {
    pub fn of(online: &Online) -> Self {
        let Some(connection) = online.connection() else { return Self::Trouble };
        let is_playing =
            connection.latest().is_some_and(|it| it.seat.is_some() && it.result.is_none());
        match connection.party() {
            _ if connection.is_queueing() && !connection.is_waiting_for_permission() => Self::Queue,
            _ if !connection.is_in_room() || connection.host_trouble().is_some() => Self::Trouble,
            Some(party) if party.bracket.is_empty() => Self::Lobby,
            Some(party) if party.shown.is_none() => Self::Bracket,
            Some(_) if connection.is_at_bracket && !is_playing => Self::Bracket,
            _ if connection.table().is_some() => Self::Board,
            _ => Self::Lobby,
        }
    }
}

impl Room {
    pub fn new(arrival: Arrival, cx: &Context) -> Self {
        Self {
            trouble: Trouble { arrival },
            queue: Queue,
            lobby: Lobby,
            board: Board::new(cx),
            bracket: Bracket::default(),
        }
    }

    fn view(&self, online: &Online) -> &dyn AnyScreen {
        match View::of(online) {
            View::Trouble => &self.trouble,
            View::Queue => &self.queue,
            View::Lobby => &self.lobby,
            View::Board => &self.board,
            View::Bracket => &self.bracket,
        }
    }

    fn view_mut(&mut self, online: &Online) -> &mut dyn AnyScreen {
        match View::of(online) {
            View::Trouble => &mut self.trouble,
            View::Queue => &mut self.queue,
            View::Lobby => &mut self.lobby,
            View::Board => &mut self.board,
            View::Bracket => &mut self.bracket,
        }
    }
}

impl AnyScreen for Room {
    fn layer(&self) -> Layer {
        Layer::Board
    }

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        door::ask_over(ui, shared, |it| it, |ui| self.view(&shared.tables.online).show(ui, shared));
    }

    fn show_over_cards(&self, ui: &mut Ui, shared: &Shared) {
        self.view(&shared.tables.online).show_over_cards(ui, shared);
    }

    fn update(&mut self, message: &dyn Any, cx: &mut Context) -> Go {
        if let Some(answer) = message.downcast_ref() {
            door::answer(*answer, cx);
            return Go::Stay;
        }
        self.view_mut(&cx.tables.online).update(message, cx)
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        self.view_mut(&cx.tables.online).back(cx)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        match input {
            Input::Interrupted => _ = self.board.input(input, cx),
            _ => return self.view_mut(&cx.tables.online).input(input, cx),
        }
        Go::Stay
    }

    fn route(&self) -> Option<Route> {
        None
    }

    fn on_room_event(&mut self, event: &RoomEvent, cx: &mut Context) -> Go {
        if *event == RoomEvent::NewBoard {
            self.board = Board::new(cx);
            self.bracket = Bracket::default();
        }
        self.board.on_room_event(event, cx);
        let room = cx.tables.online.connection().and_then(Connection::latest);
        let is_from_queue = self.trouble.arrival == Arrival::FromQueue;
        match event {
            // Whatever the player was doing meanwhile gives way to their game.
            RoomEvent::GameBegan => Go::ToFront,
            RoomEvent::NewBoard if room.is_some_and(|room| room.seat.is_some()) => Go::ToFront,
            // A lobby has the new code on it already.
            RoomEvent::Moved if !matches!(View::of(&cx.tables.online), View::Lobby) => {
                Go::Open(Route::InRoom(RoomPage::Invitation))
            }
            RoomEvent::Entered if is_from_queue => {
                cx.cues.push(Cue::YourTurn);
                Go::ToFront
            }
            RoomEvent::Stopped if is_from_queue && room.is_none() => {
                cx.toast(&cx.strings().people.left_queue);
                Go::Stay
            }
            _ => Go::Stay,
        }
    }
}
