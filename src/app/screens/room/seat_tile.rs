//! One seat in a lobby: who has it, and what a tap on it does.

use alkkagi_online::protocol::{Presence, RoomKind, RoomView, SeatView};
use alkkagi_rules::game::Seat;
use macroquad::math::Rect;

use super::lobby::Message;
use crate::app::paint::{emblem, token};
use crate::app::ui::theme::{self, GOLD, MUTED, TEXT, alpha};
use crate::app::ui::{Align, Cut, Emphasis, Icon, Shape, Ui};
use crate::platform::Role;
use crate::strings::Strings;

pub fn first_free(room: &RoomView) -> Option<usize> {
    room.seats.iter().position(|seat| matches!(seat.state, Presence::Free | Presence::Left))
}

pub fn show(ui: &mut Ui, rect: Rect, room: &RoomView, seat: Seat) {
    let (strings, SeatView { state, computer, .. }) = (ui.strings, room.seats[seat.index()]);
    let people = &room.people;
    let (who, colour) = match state {
        _ if room.seat == Some(seat) => (&strings.you, GOLD),
        _ if computer.is_some() => (&strings.computer, TEXT),
        Presence::Here if room.seat.is_none() || room.people.kind != RoomKind::Friends => {
            (&strings.player, TEXT)
        }
        Presence::Here => (&strings.friend, TEXT),
        Presence::Away => (&strings.away, MUTED),
        Presence::Free | Presence::Left => (&strings.free_seat, MUTED),
    };
    let place = strings.seat(room.setup, seat);
    ui.describe(format!("seat-{}", seat.index()), Role::Status, &format!("{place}: {who}"), rect);
    let person = match people.kind {
        RoomKind::Party => people.cast_as(seat),
        _ => people.persons.iter().find(|person| person.seat == Some(seat)),
    };

    let mut inside = rect.inset(7.0);
    let badge = inside.cut_left(32.0).center();
    inside.cut_left(5.0);
    if matches!(state, Presence::Free | Presence::Left) {
        ui.well(rect);
    } else {
        ui.draw(Shape::rounded(rect, theme::RADIUS, alpha(TEXT, 0.1)));
    }
    let (stone, radius) = person.map_or((badge, 12.0), |_| (badge + 10.5, 6.5));
    if let Some(person) = person {
        emblem(ui, person.name.alias, badge - 1.0, 14.0);
    }
    if !matches!(state, Presence::Free | Presence::Left) {
        ui.draw(token(room.setup.kit(), seat.side(), stone, radius));
    }
    ui.draw(Shape::disc(stone, radius + 0.8, alpha(TEXT, 0.35)).outline(1.2));

    let offer = offer(strings, room, seat);
    let is_host = person.is_some_and(|person| people.host == Some(person.number));
    let detail = match (computer, &offer, people.stakes) {
        (Some(level), ..) => strings.level(level).to_owned(),
        (_, Some((Message::AddComputer, _)), _) => format!("+ {}", strings.computer),
        (.., Some(stakes)) => strings.people.figure(stakes.before[seat.side()]),
        _ if person.is_some() && state == Presence::Away => strings.away.clone(),
        _ if is_host => format!("{place} · {}", strings.host),
        _ => place.clone(),
    };
    if let Some((message, label)) = offer {
        ui.pressable(message, Role::Button, &label, rect, Emphasis::Plain);
        match message {
            Message::AddComputer => ui.icon(Icon::Plus, badge, 4.5, GOLD),
            Message::RemoveComputer(_) => {
                ui.icon(Icon::Cross, inside.cut_right(14.0).center(), 4.5, GOLD)
            }
            _ => {}
        }
    }
    ui.named_text(&detail, inside.cut_bottom(17.0), theme::CAPTION.aligned(Align::Left));
    let name = person.map(|person| strings.people.name(&person.name));
    if let Some(name) = &name {
        let label = strings.people.seat_is.fill(&[("seat", &place), ("name", name)]);
        ui.describe(format!("name-{}", seat.index()), Role::Paragraph, &label, inside);
    }
    let style = theme::LABEL.sized(16.0).coloured(colour).aligned(Align::Left);
    ui.named_text(name.as_deref().unwrap_or(who), inside, style);
}

/// The host adds and removes computers. Any other seat is one to move to.
fn offer(strings: &Strings, room: &RoomView, seat: Seat) -> Option<(Message, String)> {
    let is_host = room.people.are_you_host();
    let place = strings.seat(room.setup, seat);
    match room.seats[seat.index()].computer {
        _ if room.people.kind != RoomKind::Friends => None,
        Some(_) if is_host => {
            Some((Message::RemoveComputer(seat), strings.remove_computer.fill(&[("seat", &place)])))
        }
        None if is_host && first_free(room) == Some(seat.index()) => {
            Some((Message::AddComputer, strings.add_computer.clone()))
        }
        _ => room
            .seat
            .is_some_and(|own| own != seat)
            .then(|| (Message::Sit(seat), strings.people.move_to.fill(&[("seat", &place)]))),
    }
}
