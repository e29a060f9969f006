//! A room's board, with its result card and the questions that come up over it.

use alkkagi_online::protocol::{PartyView, PeopleView, Reaction, RoomKind, ToServer};

use super::add_computer::AddComputer;
use super::invitation::Invitation;
use super::leave::{self, LeaveQuestion};
use super::menu::RoomMenu;
use super::people::{self, People};
use super::reactions::Reactions;
use super::{Destination, Room};
use crate::app::online::{Connection, RoomEvent};
use crate::app::play::{self, Menu, Places, Play, Tool, result};
use crate::app::screen::{Go, Input, Screen};
use crate::app::screens::replay::Replay;
use crate::app::shared::{Context, Shared};
use crate::app::table::{Table, TableView};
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
    Tool(Tool),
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
    Review,
    ShareReplay,
    People,
    React(Reaction),
    PlayAgain,
    LineUp(bool),
    AnotherMatch,
    Leave,
}

impl Screen for Board {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        if let Some(table) = shared.tables.online.table() {
            self.show_table(ui, &table.view(), shared);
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
        match (message, table.view().past_game()) {
            (Message::Tool(Tool::ShareShot), _) => self.play.share_shot(cx),
            (Message::Tool(tool), _) => self.play.use_tool(tool, table),
            (Message::Menu, _) => return Go::open(RoomMenu),
            (Message::Reactions, _) => return Go::open(Reactions),
            (Message::Bracket, _) => connection.is_at_bracket = true,
            (Message::Invite, _) => return Go::open(Invitation),
            (Message::KeepWaiting, _) => self.waits_for_absent = true,
            (Message::DropAbsent, _) => connection.send(ToServer::DropAbsent),
            (Message::TakeTurns, _) => self.takes_turns = true,
            (Message::AddComputer, _) => return Go::open(AddComputer),
            (Message::Review, Some(game)) => return Go::open(Replay::review(game)),
            (Message::ShareReplay, Some(game)) => cx.share_replay(&game.replay),
            (Message::Review | Message::ShareReplay, None) => {}
            (Message::People, _) => return Go::open(People),
            (Message::React(reaction), _) => connection.send(ToServer::React { reaction }),
            (Message::PlayAgain, _) => table.play_again(),
            (Message::LineUp(wanted), _) => connection.send(ToServer::LineUp { wanted }),
            (Message::AnotherMatch, _) => {
                leave::leave(cx);
                return Room::open(Destination::Stranger, Go::from_home, cx);
            }
            (Message::Leave, _) if is_needed => return Go::open(LeaveQuestion),
            (Message::Leave, _) => return leave::leave(cx),
        }
        Go::Stay
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        let Some(table) = cx.tables.online.table().map(Table::view) else { return Go::Close };
        let room = table.online().filter(|room| room.people.kind == RoomKind::Party);
        if room.is_some_and(|room| table.outcome.is_some() || room.me.is_none()) {
            self.update(Message::Bracket, cx)
        } else if result::is_due(&table) {
            leave::ask_if_playing(cx)
        } else {
            Go::open(RoomMenu)
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        self.view = input.board().or(self.view);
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
            _ => {}
        }
        Go::Stay
    }
}

impl Board {
    pub fn new(cx: &Context) -> Self {
        Self { play: Play::new(cx), view: None, waits_for_absent: false, takes_turns: false }
    }

    /// Lets the others in the room see what this player is aiming at.
    fn share_aim(&self, cx: &mut Context) {
        if let Some(table) = cx.tables.online.connection_mut().and_then(Connection::table_mut) {
            let aim = self.view.and_then(|view| self.play.aim(&table.view(), view));
            table.share_aim(aim.map(Into::into));
        }
    }

    fn show_table(&self, ui: &mut Ui, table: &TableView, shared: &Shared) {
        let (strings, Some(room)) = (ui.strings, table.online()) else { return };
        let is_seated = room.me.is_some();
        let menu = match room.people.kind {
            RoomKind::Party if !is_seated => {
                Menu { message: Message::Bracket, icon: Icon::Back, label: &strings.people.bracket }
            }
            _ => Menu { message: Message::Menu, icon: Icon::Menu, label: &strings.menu },
        };
        self.play.show(ui, table, shared, menu, Message::Tool);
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
        let is_outgoing = room.me.is_some_and(|me| room.people.outgoing.contains(&me));
        result::show(ui, table, shared, &buttons(strings, room.people, is_seated, is_outgoing));

        // Each question below is asked once, and never in the middle of a pull.
        if self.play.is_touched() || ui.is_covered {
            return;
        }
        let is_due = !self.waits_for_absent && room.may_drop;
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
}

fn buttons<'a>(
    strings: &'a Strings,
    people: &PeopleView,
    is_seated: bool,
    is_outgoing: bool,
) -> result::Buttons<'a, Message> {
    let words = &strings.people;
    let again = match people.kind {
        RoomKind::Rated => (Message::AnotherMatch, &words.another_match),
        RoomKind::Party => (Message::Bracket, &words.bracket),
        // The button keeps its place, so that Leave does not grow over it.
        _ if is_outgoing => (Message::PlayAgain, &words.to_the_line),
        _ if is_seated => (Message::PlayAgain, &strings.play_again),
        _ => people::line_button(strings, people, Message::LineUp),
    };
    let list = if people.are_you_host() { &words.manage } else { &words.people };
    result::Buttons {
        main: (again.0, again.1),
        review: Message::Review,
        share: Message::ShareReplay,
        people: match people.kind {
            RoomKind::Friends => Some((Message::People, list)),
            RoomKind::Party => Some((Message::Invite, &words.invite)),
            RoomKind::Rated => None,
        },
        react: is_seated.then_some(Message::React),
        way_out: (Message::Leave, &strings.leave),
    }
}
