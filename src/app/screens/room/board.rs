//! A room's board, with its result card and the questions that come up over it.

use alkkagi_online::protocol::{PartyView, RoomKind, ToServer};

use super::{leave, people};
use crate::app::online::{Connection, RoomEvent};
use crate::app::play::{self, Menu, Places, Play, ResultButtons};
use crate::app::route::{Destination, RoomPage, Route};
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{OnlineView, Table};
use crate::app::ui::{Emphasis, Icon, Ui};
use crate::input::BoardView;
use crate::strings::Strings;

pub struct Board {
    play: Play,
    /// Where the board was at the last touch or key.
    view: Option<BoardView>,
    /// The player has chosen to wait for someone who is away.
    waits_for_absent: bool,
    /// The player has chosen to play for a partner who has left.
    takes_turns: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Menu,
    Reactions,
    Bracket,
    Invite,
    // The answers to the questions.
    KeepWaiting,
    DropAbsent,
    TakeTurns,
    AddComputer,
    // The result card's.
    PlayAgain,
    LineUp(bool),
    AnotherMatch,
    Leave,
}

impl Screen for Board {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let Some(table) = &shared.tables.online.table().map(Table::view) else { return };
        let (strings, Some(room)) = (ui.strings, table.online) else { return };
        let is_seated = room.me.is_some();
        let menu = match room.people.kind {
            RoomKind::Party if !is_seated => {
                Menu { message: Message::Bracket, icon: Icon::Back, label: &strings.people.bracket }
            }
            _ => Menu { message: Message::Menu, icon: Icon::Menu, label: &strings.menu },
        };
        self.play.show(ui, table, shared, menu);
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
        if room.people.kind == RoomKind::Party && table.placing.is_none() && !table.is_at_break() {
            let place = Places::new(ui, table).invite;
            ui.icon_button(
                Message::Invite,
                Icon::QrCode,
                &strings.people.invite,
                place,
                Emphasis::Plain,
            );
        }
        play::online::wake_when_wait_ends(ui, room.may_drop_in);
        self.play.show_result(ui, table, shared, buttons(strings, &room));

        // Each question below is asked once, and never in the middle of a pull.
        if self.play.is_touched() || ui.is_covered {
            return;
        }
        let is_due = !self.waits_for_absent && room.may_drop() && table.outcome.is_none();
        if let Some(title) = play::online::absence(strings, table).filter(|_| is_due) {
            let choices = [
                (Message::KeepWaiting, strings.keep_waiting.as_str()),
                (Message::DropAbsent, &strings.go_on_without),
            ];
            ui.dialog(f32::MAX, &title, &strings.away_a_minute, &choices);
        } else if !self.takes_turns && room.people.covered.is_some() {
            let words = &strings.people;
            let choices = [
                (Message::TakeTurns, words.take_turns.as_str()),
                (Message::AddComputer, &words.call_computer),
            ];
            ui.dialog(f32::MAX, &words.partner_left, &words.partner_left_why, &choices);
        }
    }

    fn show_over_cards(&self, ui: &mut Ui, shared: &Shared) {
        if let Some(table) = shared.tables.online.table() {
            play::online::news(ui, &table.view());
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let Some(connection) = cx.tables.online.connection_mut() else { return Go::Close };
        let is_needed =
            connection.party().is_some_and(PartyView::is_running) || connection.is_hosted_here();
        let Some(table) = connection.table_mut() else { return Go::Stay };
        match message {
            Message::Menu => return Go::Open(Route::InRoom(RoomPage::Menu)),
            Message::Reactions => return Go::Open(Route::InRoom(RoomPage::Reactions)),
            Message::Bracket => connection.is_at_bracket = true,
            Message::Invite => return Go::Open(Route::InRoom(RoomPage::Invitation)),
            Message::KeepWaiting => self.waits_for_absent = true,
            Message::DropAbsent => connection.send(ToServer::DropAbsent),
            Message::TakeTurns => self.takes_turns = true,
            Message::AddComputer => return Go::Open(Route::InRoom(RoomPage::AddComputer)),
            Message::PlayAgain => table.ask_for_rematch(),
            Message::LineUp(wanted) => connection.send(ToServer::LineUp { wanted }),
            Message::AnotherMatch => {
                leave::leave(cx);
                return Go::FromHome(Route::Enter(Destination::Stranger).agreed());
            }
            Message::Leave if is_needed => return Go::Open(Route::InRoom(RoomPage::Leave)),
            Message::Leave => return leave::leave(cx),
        }
        Go::Stay
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        let Some(table) = cx.tables.online.table().map(Table::view) else { return Go::Close };
        let room = table.online.filter(|room| room.people.kind == RoomKind::Party);
        if room.is_some_and(|room| table.outcome.is_some() || room.me.is_none()) {
            self.update(Message::Bracket, cx)
        } else if play::is_result_due(&table) {
            leave::ask_if_playing(cx)
        } else {
            Go::Open(Route::InRoom(RoomPage::Menu))
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input == Input::Rematch {
            return self.update(Message::PlayAgain, cx);
        }
        self.view = input.board().or(self.view);
        let (tables, mut board) = cx.at_board();
        let Some(table) = tables.online.connection_mut().and_then(Connection::table_mut) else {
            return Go::Stay;
        };
        // The connection advances a room's table, which goes on behind other screens too.
        let input = if let Input::Time(_) = input { Input::Time(0.0) } else { input };
        let go = self.play.input(input, table, &mut board);
        let aim = self.view.and_then(|view| self.play.aim(&table.view(), view));
        table.share_aim(aim.map(Into::into));
        go
    }

    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        let room = cx.tables.online.table().and_then(|table| table.view().online);
        self.waits_for_absent &= room.is_some_and(|room| room.may_drop());
        self.takes_turns &= room.and_then(|room| room.people.covered).is_some();
        self.input(Input::Time(0.0), cx)
    }
}

impl Board {
    pub fn new(cx: &Context) -> Self {
        Self { play: Play::new(cx), view: None, waits_for_absent: false, takes_turns: false }
    }
}

fn buttons<'a>(strings: &'a Strings, room: &OnlineView) -> ResultButtons<'a, Message> {
    let (words, people, is_seated) = (&strings.people, room.people, room.me.is_some());
    let is_outgoing = room.me.is_some_and(|me| people.outgoing.contains(&me));
    let has_only_to_wait = is_outgoing || room.me.is_none_or(|me| room.seats[me.index()].rematch);
    let is_held_up = room.may_drop() && has_only_to_wait;
    let main = match people.kind {
        _ if is_held_up => (Message::DropAbsent, &strings.go_on_without),
        RoomKind::Rated => (Message::AnotherMatch, &words.another_match),
        RoomKind::Party => (Message::Bracket, &words.bracket),
        // The button keeps its place, so that Leave does not grow over it.
        _ if is_outgoing => (Message::PlayAgain, &words.to_the_line),
        _ if is_seated => (Message::PlayAgain, &strings.play_again),
        _ => people::line_button(strings, people, Message::LineUp),
    };
    ResultButtons {
        main: (main.0, main.1),
        is_urgent: is_held_up,
        extra: (people.kind == RoomKind::Party).then_some((Message::Invite, &words.invite)),
        menu: (people.kind == RoomKind::Friends).then_some(Message::Menu),
        react: is_seated.then_some(Message::Reactions),
        way_out: (Message::Leave, &strings.leave),
    }
}
