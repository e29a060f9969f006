//! A room filling up, or about to begin: its seats, and every way to invite someone.

use alkkagi_online::protocol::{Invite, PeopleView, Phase, Presence, RoomKind, ToServer};
use alkkagi_rules::game::Seat;
use macroquad::math::Rect;

use super::add_computer::AddComputer;
use super::people::People;
use super::seat_tile::{self, first_free};
use super::{gathering, invitation, leave, people};
use crate::app::play::online;
use crate::app::screen::{Go, Screen};
use crate::app::screens::name::NameScreen;
use crate::app::shared::{Context, Shared};
use crate::app::table::RemoteTable;
use crate::app::ui::theme::{self, GOLD, alpha};
use crate::app::ui::{Cut, Emphasis, GAP, ROW, Shape, Ui};
use crate::platform::Role;

const SEAT: f32 = 52.0;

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
    People,
}

impl Screen for Lobby {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let Some(connection) = shared.tables.online.connection() else { return };
        let Some((table, seat)) = connection.lobby().zip(connection.held_seat()) else { return };
        let people = &table.latest().people;
        match &people.party {
            Some(party) if party.bracket.is_empty() => gathering::show(ui, table, &seat.link),
            _ => show(ui, table, &seat.link),
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let Some(connection) = cx.tables.online.connection_mut() else { return Go::Close };
        match message {
            Message::CopyLink => invitation::copy_link(cx),
            Message::ShareLink => invitation::share_link(cx),
            Message::Nickname => return Go::open(NameScreen::new(cx)),
            Message::TakeSeat => connection.ask_for_seat(),
            Message::AddComputer => return Go::open(AddComputer),
            Message::RemoveComputer(seat) => {
                connection.send(ToServer::RemoveComputer { seat: Some(seat) })
            }
            Message::Sit(seat) => connection.send(ToServer::Sit { seat, person: None }),
            Message::LineUp(wanted) => connection.send(ToServer::LineUp { wanted }),
            Message::Start => connection.send(ToServer::Start),
            Message::People => return Go::open(People::default()),
        }
        Go::Stay
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        leave::ask_if_playing(cx)
    }
}

/// The height of [`offer_nickname`]'s row. A guest with no nickname has one, and strangers never do.
pub fn nickname_row(people: &PeopleView) -> f32 {
    let has_none = people.person(people.you).is_some_and(|you| you.name.nickname.is_none());
    let is_at_bout = people.party.as_ref().is_some_and(|party| party.shown.is_some());
    let is_guest = people.kind != RoomKind::Rated && !people.are_you_host() && !is_at_bout;
    if has_none && is_guest { ROW + GAP } else { 0.0 }
}

pub fn offer_nickname(ui: &mut Ui, controls: &mut Rect, people: &PeopleView) {
    if nickname_row(people) > 0.0 {
        let label = &ui.strings.people.add_nickname;
        ui.small_button(Message::Nickname, label, controls.cut_row(ROW), Emphasis::Plain);
    }
}

fn show(ui: &mut Ui, table: &RemoteTable, link: &Invite) {
    let (strings, room) = (ui.strings, table.latest());
    let people = &room.people;
    ui.page.scene.push("lobby");
    let rows = (room.seats.len() / 2) as f32;
    let (mut picture, mut controls) =
        ui.panes(rows * (SEAT + GAP) + 56.0 + nickname_row(people) + ROW + 2.0 * GAP);
    match table.kind() {
        RoomKind::Rated => ui.header(&mut picture, &strings.people.quick_match),
        RoomKind::Party => ui.header(&mut picture, &strings.people.party),
        _ if people.nearby => {
            people::header(ui, &mut picture, &strings.friends.nearby, Message::People)
        }
        _ => people::header(ui, &mut picture, &strings.room, Message::People),
    }
    if room.phase == Phase::Countdown {
        countdown(ui, picture, table.seconds_left());
    } else {
        invitation::show(ui, picture, link, people.nearby);
    }

    let mut words = controls.cut_row(56.0);
    let status =
        if table.is_connected() { status(ui, table).to_owned() } else { strings.cut_off(people) };
    ui.say_named("status", Role::Status, &status, words.cut_top(32.0), theme::HEADING.sized(20.0));
    let lock = people.locked.then(|| strings.people.locked.clone());
    let notes = online::watchers(strings, room.watchers).into_iter().chain(lock);
    let setup = notes.fold(strings.setup(room.setup), |setup, note| format!("{setup} · {note}"));
    ui.paragraph("setup", &setup, words, theme::CAPTION.sized(12.0));

    let seats = controls.cut_top(rows * (SEAT + GAP));
    for seat in room.setup.seating().seats() {
        let row = Rect { y: seats.y + (seat.index() / 2) as f32 * (SEAT + GAP), h: SEAT, ..seats };
        seat_tile::show(ui, row.column(seat.index() % 2, 2, GAP), room, seat);
    }
    offer_nickname(ui, &mut controls, people);
    if table.kind() == RoomKind::Friends {
        let main = match room.seat {
            _ if people.held && people.are_you_host() => (Message::Start, &strings.start),
            None if first_free(room).is_some() => (Message::TakeSeat, &strings.take_seat),
            None => people::line_button(strings, people, Message::LineUp),
            _ => (Message::ShareLink, &strings.share),
        };
        let row = controls.cut_bottom(ROW + 4.0);
        ui.button(Message::CopyLink, &strings.copy_link, row.column(0, 2, GAP), Emphasis::Plain);
        ui.button(main.0, main.1, row.column(1, 2, GAP), Emphasis::Main);
    }
}

fn status<'a>(ui: &Ui<'a>, table: &RemoteTable) -> &'a str {
    let (strings, room) = (ui.strings, table.latest());
    let any = |states: &[Presence]| room.seats.iter().any(|seat| states.contains(&seat.state));
    match room.phase {
        Phase::Countdown | Phase::Placing | Phase::Playing => &strings.get_ready,
        _ if any(&[Presence::Free, Presence::Left]) => &strings.waiting_for_friends,
        _ if room.people.held && room.people.are_you_host() => &strings.people.ready_to_start,
        _ if room.people.held => &strings.people.waiting_for_host,
        Phase::Lobby => &strings.waiting_for_return,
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
        area,
        theme::LABEL.sized(radius).coloured(GOLD),
    );
}
