//! One seat in a lobby: who has it, and what a tap on it does.

use alkkagi_online::protocol::{Presence, RoomKind, RoomView, SeatView};
use alkkagi_rules::game::Seat;
use macroquad::math::{Vec2, vec2};

use super::Message;
use super::people::name_over_detail;
use crate::app::paint::{emblem, face, token};
use crate::app::ui::theme::{self, GOLD, MUTED, TEXT, alpha};
use crate::app::ui::{Block, Cut, Emphasis, Icon, Shape, badge, line};
use crate::platform::Role;
use crate::strings::Strings;

pub fn first_free(room: &RoomView) -> Option<usize> {
    room.seats.iter().position(|seat| matches!(seat.state, Presence::Free | Presence::Left))
}

pub fn tile<'a>(strings: &Strings, room: &RoomView, seat: Seat) -> Block<'a> {
    let SeatView { state, computer, .. } = room.seats[seat.index()];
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
    let person = match people.kind {
        RoomKind::Party => people.cast_as(seat),
        _ => people.persons.iter().find(|person| person.seat == Some(seat)),
    };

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
    let name = person.map(|person| strings.people.name(&person.name));
    let seat_is =
        name.as_ref().map(|name| strings.people.seat_is.fill(&[("seat", &place), ("name", name)]));
    let words = name_over_detail(name.as_deref().unwrap_or(who), colour, &detail);
    let is_free = matches!(state, Presence::Free | Presence::Left);
    let (kit, alias) = (room.setup.kit(), person.map(|person| person.name.alias));
    let may_add_computer = matches!(offer, Some((Message::AddComputer, _)));
    let occupant = badge(32.0, move |ui, rect| {
        let centre = rect.center();
        match (computer, alias) {
            (Some(level), _) => face(ui, level.into(), centre - 1.0, 15.0),
            (_, Some(alias)) => emblem(ui, alias, centre - 1.0, 14.0),
            _ if may_add_computer => ui.icon(Icon::Plus, centre, 4.5, GOLD),
            _ => {}
        }
        let has_face = computer.is_some() || alias.is_some();
        let (centre, radius) = if has_face { (centre + 10.5, 6.5) } else { (centre, 12.0) };
        if !is_free {
            ui.draw(token(kit, seat.side(), centre, radius));
        }
        ui.draw(Shape::disc(centre, radius + 0.8, alpha(TEXT, 0.35)).outline(1.2));
    });
    let cross = badge(14.0, |ui, rect| ui.icon(Icon::Cross, rect.center(), 4.5, GOLD));
    let inside = line(
        5.0,
        vec![
            occupant,
            words.filling(),
            cross.only_if(matches!(offer, Some((Message::RemoveComputer(_), _)))),
        ],
    );
    let summary = format!("{place}: {who}");
    inside.padded(vec2(7.0, 5.0), Vec2::splat(52.0)).over(move |ui, rect| {
        ui.describe(format!("seat-{}", seat.index()), Role::Status, &summary, rect);
        if is_free {
            ui.well(rect);
        } else {
            ui.draw(Shape::rounded(rect, theme::RADIUS, alpha(TEXT, 0.1)));
        }
        if let Some((message, name)) = offer {
            ui.target(message.into(), Role::Button, &name, rect, Emphasis::Plain);
        }
        if let Some(seat_is) = seat_is {
            ui.describe(
                format!("name-{}", seat.index()),
                Role::Paragraph,
                &seat_is,
                rect.inset(7.0),
            );
        }
    })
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
