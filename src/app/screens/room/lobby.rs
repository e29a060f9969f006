//! A room filling up: its seats, and every way to invite someone.

use macroquad::math::{Rect, vec2};
use qrcode::{Color, EcLevel, QrCode};

use super::message::Message;

use crate::app::paint::token;
use crate::app::play::online;
use crate::app::table::RemoteTable;
use crate::app::ui::theme::{self, GOLD, INK, MUTED, TEXT, alpha};
use crate::app::ui::{Align, Cut, Emphasis, GAP, Icon, ROW, Shape, Ui};
use crate::game::Seat;
use crate::platform::Role;
use crate::protocol::{Invite, Phase, Presence, RoomView, SeatView};

const SEAT: f32 = 52.0;

pub fn show(ui: &mut Ui, table: &RemoteTable, link: &Invite) {
    let (strings, room) = (ui.strings, table.latest());
    ui.page.scene.push("lobby");
    let rows = (room.seats.len() / 2) as f32;
    let (mut picture, mut controls) = ui.panes(rows * (SEAT + GAP) + 56.0 + ROW + 2.0 * GAP);
    ui.header(&mut picture, &strings.room);
    if room.phase == Phase::Countdown {
        countdown(ui, picture, table.seconds_left());
    } else {
        invitation(ui, picture, link);
    }

    let mut words = controls.cut_row(56.0);
    ui.say(
        "status",
        Role::Status,
        status(ui, table),
        words.cut_top(32.0),
        theme::HEADING.sized(20.0),
    );
    let mut setup = strings.setup(room.setup);
    setup.extend(online::watchers(strings, room.watchers).map(|watchers| format!(" · {watchers}")));
    ui.paragraph("setup", &setup, words, theme::CAPTION.sized(12.0));

    let seats = controls.cut_top(rows * (SEAT + GAP));
    for seat in room.setup.seating().seats() {
        let row = Rect { y: seats.y + (seat.index() / 2) as f32 * (SEAT + GAP), h: SEAT, ..seats };
        seat_tile(ui, row.column(seat.index() % 2, 2, GAP), room, seat);
    }
    let buttons = controls.cut_bottom(ROW + 4.0);
    ui.button(Message::CopyLink, &strings.copy_link, buttons.column(0, 2, GAP), Emphasis::Plain);
    let (message, label) = match room.seat {
        None if first_free(room).is_some() => (Message::TakeSeat, &strings.take_seat),
        _ => (Message::ShareLink, &strings.share),
    };
    ui.button(message, label, buttons.column(1, 2, GAP), Emphasis::Main);
}

fn first_free(room: &RoomView) -> Option<usize> {
    room.seats.iter().position(|seat| matches!(seat.state, Presence::Free | Presence::Left))
}

fn status<'a>(ui: &Ui<'a>, table: &RemoteTable) -> &'a str {
    let (strings, room) = (ui.strings, table.latest());
    let any = |states: &[Presence]| room.seats.iter().any(|seat| states.contains(&seat.state));
    match room.phase {
        _ if !table.is_connected() => &strings.reconnecting,
        Phase::Countdown | Phase::Placing | Phase::Playing => &strings.get_ready,
        _ if any(&[Presence::Free, Presence::Left]) => &strings.waiting_for_friends,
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

fn invitation(ui: &mut Ui, area: Rect, link: &Invite) {
    let (url, side) = (link.to_string(), (area.h - 92.0).min(area.w).min(232.0));
    let mut area = area.centred(area.w, side + 80.0);
    qr_code(ui, area.cut_top(side).centred(side, side), &url);
    area.cut_top(6.0);

    let (code, row) = (link.code.as_str(), area.cut_top(50.0));
    let letters = row.centred(code.len() as f32 * 42.0, row.h);
    ui.describe("code", Role::Paragraph, code, letters);
    for (index, letter) in code.chars().enumerate() {
        ui.text(
            &letter.to_string(),
            letters.column(index, code.len(), 0.0),
            theme::LABEL.sized(38.0).coloured(GOLD),
        );
    }
    ui.say("link", Role::Note, &url, area, theme::CAPTION);
}

fn qr_code(ui: &mut Ui, rect: Rect, url: &str) {
    /// Modules of blank margin that a scanner needs.
    const QUIET: f32 = 3.0;
    let Ok(code) = QrCode::with_error_correction_level(url, EcLevel::L) else { return };
    ui.describe("qr", Role::Img, &ui.strings.qr_code, rect);
    ui.draw(Shape::rounded(rect, theme::RADIUS, TEXT));
    let module = rect.w / (code.width() as f32 + 2.0 * QUIET);
    for (y, row) in code.to_colors().chunks(code.width()).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let corner = rect.point() + (vec2(x as f32, y as f32) + QUIET) * module;
            if run[0] == Color::Dark {
                // A little over size, so that no seam shows between rows.
                let bar =
                    Rect::new(corner.x, corner.y, run.len() as f32 * module, module).inset(-0.2);
                ui.draw(Shape::rounded(bar, 0.0, INK));
            }
            x += run.len();
        }
    }
}

fn seat_tile(ui: &mut Ui, rect: Rect, room: &RoomView, seat: Seat) {
    let (strings, SeatView { state, computer, .. }) = (ui.strings, room.seats[seat.index()]);
    let (who, colour) = match state {
        _ if room.seat == Some(seat) => (&strings.you, GOLD),
        _ if computer.is_some() => (&strings.computer, TEXT),
        Presence::Here if room.seat.is_none() => (&strings.player, TEXT),
        Presence::Here => (&strings.friend, TEXT),
        Presence::Away => (&strings.away, MUTED),
        Presence::Free | Presence::Left => (&strings.free_seat, MUTED),
    };
    let name = strings.seat(room.setup, seat);
    ui.describe(format!("seat-{}", seat.index()), Role::Status, &format!("{name}: {who}"), rect);

    let mut inside = rect.inset(8.0);
    let stone = inside.cut_left(34.0).center();
    if matches!(state, Presence::Free | Presence::Left) {
        ui.well(rect);
    } else {
        ui.draw(Shape::rounded(rect, theme::RADIUS, alpha(TEXT, 0.1)));
        ui.draw(token(room.setup.kit(), seat.side(), stone, 12.0));
    }
    ui.draw(Shape::disc(stone, 12.8, alpha(TEXT, 0.35)).outline(1.2));
    inside.cut_left(4.0);
    let offer = match computer {
        _ if room.seat != Some(room.host) => None,
        Some(_) => Some((
            Message::RemoveComputer(seat),
            Icon::Cross,
            strings.remove_computer.fill(&[("seat", &name)]),
        )),
        None => (first_free(room) == Some(seat.index()))
            .then(|| (Message::AddComputer, Icon::Plus, strings.add_computer.clone())),
    };
    let detail = match (computer, &offer) {
        (Some(level), _) => strings.level(level).to_owned(),
        (None, Some(_)) => format!("+ {}", strings.computer),
        _ if seat == room.host && state != Presence::Free => format!("{name} · {}", strings.host),
        _ => name,
    };
    if let Some((message, icon, label)) = offer {
        ui.pressable(message, Role::Button, &label, rect, Emphasis::Plain);
        let centre = if computer.is_some() { inside.cut_right(14.0).center() } else { stone };
        ui.icon(icon, centre, 4.5, GOLD);
    }
    ui.text(&detail, inside.cut_bottom(16.0), theme::CAPTION.aligned(Align::Left));
    ui.text(who, inside, theme::LABEL.sized(16.0).coloured(colour).aligned(Align::Left));
}
