//! A room filling up, or about to begin: its seats, and every way to invite someone.

mod gathering;
mod seat_tile;

use alkkagi_online::protocol::{PeopleView, Phase, Presence, RoomKind, ToServer};
use alkkagi_rules::game::Seat;
use macroquad::math::{Rect, Vec2};

use super::{invitation, leave, people};
use crate::app::play::online;
use crate::app::route::{RoomPage, Route};
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::RemoteTable;
use crate::app::ui::theme::{self, GOLD, alpha};
use crate::app::ui::{
    Block, Cut, Emphasis, GAP, Shape, Ui, button, column, in_lines, paragraph, picture, row,
    small_button, status,
};
use crate::platform::Role;
use crate::strings::{Phrase, Strings};
use seat_tile::first_free;

pub struct Lobby;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    CopyLink,
    ShareLink,
    Nickname,
    TakeSeat,
    AddComputer,
    RemoveComputer(Seat),
    Sit(Seat),
    LineUp(bool),
    Start,
    DropAbsent,
    People,
}

impl Screen for Lobby {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let Some(connection) = shared.tables.online.connection() else { return };
        let Some((table, seat)) = connection.lobby().zip(connection.held_seat()) else { return };
        let people = &table.latest().people;
        let ways_in = invitation::ways_in(ui.strings, &seat.link, connection);
        match &people.party {
            Some(party) if party.bracket.is_empty() => gathering::show(ui, table, ways_in),
            _ => show(ui, table, ways_in),
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let Some(connection) = cx.tables.online.connection_mut() else { return Go::Close };
        match message {
            Message::CopyLink => invitation::copy_link(cx),
            Message::ShareLink => invitation::share_link(cx),
            Message::Nickname => return Go::Open(Route::Name(None)),
            Message::TakeSeat => connection.ask_for_seat(),
            Message::AddComputer => return Go::Open(Route::InRoom(RoomPage::AddComputer)),
            Message::RemoveComputer(seat) => {
                connection.send(ToServer::RemoveComputer { seat: Some(seat) })
            }
            Message::Sit(seat) => connection.send(ToServer::Sit { seat, person: None }),
            Message::LineUp(wanted) => connection.send(ToServer::LineUp { wanted }),
            Message::DropAbsent => connection.send(ToServer::DropAbsent),
            Message::Start => connection.send(ToServer::Start),
            Message::People => return Go::Open(Route::InRoom(RoomPage::People)),
        }
        Go::Stay
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        leave::ask_if_playing(cx)
    }
}

/// A guest with no nickname is offered one, and strangers never are.
fn nickname_offer<'a>(strings: &Strings, people: &PeopleView) -> Block<'a> {
    let has_none = people.person(people.you).is_some_and(|you| you.name.nickname.is_none());
    let is_at_bout = people.party.as_ref().is_some_and(|party| party.shown.is_some());
    let is_guest = people.kind != RoomKind::Rated && !people.are_you_host() && !is_at_bout;
    small_button(Message::Nickname, &strings.people.add_nickname, Emphasis::Plain)
        .only_if(has_none && is_guest)
}

fn main_button<'a>((message, label): (Message, &'a Phrase), people: &PeopleView) -> Block<'a> {
    let is_share = matches!(message, Message::ShareLink);
    button(
        message,
        label,
        if is_share { invitation::share_emphasis(people) } else { Emphasis::Main },
    )
}

/// How the room stands, over a line of smaller words.
fn heading<'a>(standing: &str, note: &str) -> Block<'a> {
    column(
        0.0,
        vec![
            status("status", standing, theme::HEADING.sized(20.0), 1),
            paragraph("setup", note, theme::CAPTION.sized(12.0)),
        ],
    )
}

fn show<'a>(ui: &mut Ui, table: &'a RemoteTable, ways_in: Block<'a>) {
    let (strings, room) = (ui.strings, table.latest());
    let people = &room.people;
    ui.page.scene.push("lobby");
    let list = people::list_button(strings, Message::People.into());
    let header = match table.kind() {
        RoomKind::Rated => ui.header(&strings.people.quick_match),
        RoomKind::Party => ui.header(&strings.people.party),
        _ if people.nearby => ui.header_with(&strings.friends.nearby, list),
        _ => ui.header_with(&strings.room, list),
    };
    let middle = match room.phase {
        Phase::Countdown => {
            picture(Vec2::splat(120.0), 190.0, |ui, area| countdown(ui, area, table.seconds_left()))
        }
        _ => ways_in,
    };
    let standing = if table.is_connected() {
        standing(strings, table).to_owned()
    } else {
        strings.cut_off(people)
    };
    let lock = people.locked.then(|| strings.people.locked.clone());
    let notes = online::watchers(strings, room.watchers).into_iter().chain(lock);
    let setup = notes.fold(strings.setup(room.setup), |setup, note| format!("{setup} · {note}"));
    let seats = room.setup.seating().seats().map(|seat| seat_tile::tile(strings, room, seat));
    let may_drop_in = table.may_drop_in();
    online::wake_when_wait_ends(ui, may_drop_in);
    let main = match room.seat {
        _ if may_drop_in == Some(0.0) => (Message::DropAbsent, &strings.go_on_without),
        _ if people.held && people.are_you_host() => (Message::Start, &strings.start),
        None if first_free(room).is_some() => (Message::TakeSeat, &strings.take_seat),
        None => people::line_button(strings, people, Message::LineUp),
        _ => (Message::ShareLink, &strings.share),
    };
    let buttons = row(
        GAP,
        vec![
            button(Message::CopyLink, &strings.copy_link, Emphasis::Plain),
            main_button(main, people),
        ],
    );
    let controls = vec![
        heading(&standing, &setup),
        paragraph("wait", &strings.people.may_go_on, theme::CAPTION)
            .only_if(may_drop_in.is_some_and(|seconds| seconds > 0.0)),
        column(6.0, in_lines(if ui.growth > 1.3 { 1 } else { 2 }, 6.0, seats.collect())),
        nickname_offer(strings, people),
        buttons.only_if(table.kind() == RoomKind::Friends),
    ];
    ui.panes(header, middle, column(8.0, controls));
}

fn standing<'a>(strings: &'a Strings, table: &RemoteTable) -> &'a str {
    let room = table.latest();
    let any = |states: &[Presence]| room.seats.iter().any(|seat| states.contains(&seat.state));
    match room.phase {
        Phase::Countdown | Phase::Placing | Phase::Playing => &strings.get_ready,
        _ if any(&[Presence::Free, Presence::Left]) => &strings.waiting_for_friends,
        _ if room.people.held && room.people.are_you_host() => &strings.people.ready_to_start,
        _ if room.people.held => &strings.people.waiting_for_host,
        Phase::Lobby => &strings.waiting_for_return,
        Phase::Over if any(&[Presence::Away]) => &strings.waiting_for_return,
        Phase::Over => &strings.waiting_for_others,
    }
}

fn countdown(ui: &mut Ui, area: Rect, seconds: f64) {
    let whole = seconds.ceil().clamp(1.0, 9.0);
    if seconds > 1.0 {
        ui.page.change_in(seconds - (seconds.ceil() - 1.0));
    }
    let radius = (area.size().min_element() / 2.0 - GAP).min(84.0);
    ui.draw(Shape::disc(area.center(), radius, alpha(GOLD, 0.16)).blurred(30.0));
    ui.draw(Shape::disc(area.center(), radius, GOLD).outline(2.0));
    ui.say(
        "countdown",
        Role::Status,
        &whole.to_string(),
        area.centred(area.w, radius),
        theme::LABEL.sized(radius).coloured(GOLD),
    );
}
