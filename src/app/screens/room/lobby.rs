//! A room filling up, or about to begin: its seats, and every way to invite someone.

use alkkagi_online::protocol::{Invite, Phase, Presence, RoomKind};
use macroquad::math::Rect;

use super::message::Message;
use super::seat_tile::{self, first_free};
use super::{invitation, people};
use crate::app::play::online;
use crate::app::table::RemoteTable;
use crate::app::ui::theme::{self, GOLD, alpha};
use crate::app::ui::{Cut, Emphasis, GAP, ROW, Shape, Ui};
use crate::platform::Role;

const SEAT: f32 = 52.0;

pub fn show(ui: &mut Ui, table: &RemoteTable, link: &Invite) {
    let (strings, room) = (ui.strings, table.latest());
    let people = &room.people;
    ui.page.scene.push("lobby");
    let rows = (room.seats.len() / 2) as f32;
    let (mut picture, mut controls) = ui.panes(rows * (SEAT + GAP) + 56.0 + ROW + 2.0 * GAP);
    match table.kind() {
        RoomKind::Rated => ui.header(&mut picture, &strings.people.quick_match),
        RoomKind::Party => ui.header(&mut picture, &strings.people.party),
        _ => people::header(ui, &mut picture, &strings.room),
    }
    if room.phase == Phase::Countdown {
        countdown(ui, picture, table.seconds_left());
    } else {
        invitation::show(ui, picture, link);
    }

    let mut words = controls.cut_row(56.0);
    ui.say(
        "status",
        Role::Status,
        status(ui, table),
        words.cut_top(32.0),
        theme::HEADING.sized(20.0),
    );
    let lock = people.locked.then(|| strings.people.locked.clone());
    let notes = online::watchers(strings, room.watchers).into_iter().chain(lock);
    let setup = notes.fold(strings.setup(room.setup), |setup, note| format!("{setup} · {note}"));
    ui.paragraph("setup", &setup, words, theme::CAPTION.sized(12.0));

    let seats = controls.cut_top(rows * (SEAT + GAP));
    for seat in room.setup.seating().seats() {
        let row = Rect { y: seats.y + (seat.index() / 2) as f32 * (SEAT + GAP), h: SEAT, ..seats };
        seat_tile::show(ui, row.column(seat.index() % 2, 2, GAP), room, seat);
    }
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
        _ if !table.is_connected() => &strings.reconnecting,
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
