//! Waiting to be let into a room, and the card for when that has failed.

use alkkagi_online::client::{Failure, Status};
use alkkagi_online::protocol::Refusal;
use alkkagi_rules::physics::{Kit, Side};

use super::{Destination, Room};
use crate::app::online::Connection;
use crate::app::paint::token;
use crate::app::saves::Servers;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Cut, GAP, Ui, theme};
use crate::platform::Role;

/// How the player came to the room, which decides what to say if it does not exist.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    Link,
    Hand,
    Queue,
}

pub struct Trouble {
    pub arrival: Arrival,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    TryAgain,
    Watch,
    MakeRoom,
    Back,
}

impl Screen for Trouble {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let Some(connection) = shared.tables.online.connection() else { return };
        match connection.status() {
            Status::Stopped(_) if ui.is_covered => {}
            Status::Stopped(why) => failure(
                ui,
                why,
                connection,
                self.arrival,
                has_other_seat(connection, &shared.profile.servers),
            ),
            _ => ui.entering(ui.age, 10.0, |ui| connecting(ui, connection)),
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let Some(connection) = cx.tables.online.connection_mut() else { return Go::Close };
        match message {
            Message::TryAgain => connection.reconnect(),
            Message::Watch => connection.watch_instead(),
            Message::MakeRoom => {
                let setup = cx.profile.settings.setup();
                return Go::from_home(Room::enter(Destination::New(setup), cx));
            }
            Message::Back => return self.back(cx),
        }
        Go::Stay
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        go_back(cx)
    }
}

/// From a room that has not let us in, to the one in which we still have a seat, if there is one.
pub fn go_back(cx: &mut Context) -> Go {
    let connection = cx.tables.online.connection();
    if connection.is_some_and(|it| has_other_seat(it, &cx.profile.servers)) {
        Room::resume(cx)
    } else {
        Go::Close
    }
}

fn has_other_seat(connection: &Connection, servers: &Servers) -> bool {
    !connection.is_our_room && servers.seat.as_ref().is_some_and(|seat| !seat.watching)
}

fn connecting(ui: &mut Ui, connection: &Connection) {
    ui.page.scene.push("connecting");
    let (strings, mut area) = (ui.strings, ui.content());
    ui.header(&mut area, &strings.room);
    let mut area = area.centred(area.w, 200.0);
    let stones = area.cut_row(44.0).centred(88.0, 44.0);
    for (index, side) in Side::BOTH.into_iter().enumerate() {
        ui.draw(token(Kit::Classic, side, stones.column(index, 2, GAP).center(), 17.0));
    }
    let needs_permission = connection.is_waiting_for_permission();
    let retrying =
        needs_permission || connection.status() == Status::Retrying && connection.is_our_room;
    let status = if retrying { &strings.still_trying } else { &strings.connecting };
    ui.say("status", Role::Status, status, area.cut_top(30.0), theme::BODY);
    ui.say("server", Role::Paragraph, connection.server.name(), area.cut_top(22.0), theme::CAPTION);
    if needs_permission {
        area.cut_top(GAP);
        ui.paragraph(
            "permission",
            &strings.allow_local_network,
            area,
            theme::CAPTION.sized(14.0).coloured(theme::TEXT),
        );
    }
}

/// With `has_other_seat`, nothing is offered that would give that seat up unasked.
fn failure(
    ui: &mut Ui,
    failure: Failure,
    connection: &Connection,
    arrival: Arrival,
    has_other_seat: bool,
) {
    let strings = ui.strings;
    let unless_seated = |message, label| Some((message, label)).filter(|_| !has_other_seat);
    let (title, text, offer) = match failure {
        Failure::Refused(Refusal::Removed) if connection.is_our_room => {
            (&strings.seat_lost, strings.refusal(Refusal::Removed).to_owned(), None)
        }
        Failure::Unreachable => (
            &strings.unreachable,
            strings.unreachable_why.fill(&[("server", &connection.server.name())]),
            Some((Message::TryAgain, &strings.try_again)),
        ),
        Failure::Refused(Refusal::Replaced) => (
            &strings.replaced,
            strings.replaced_why.clone(),
            Some((Message::TryAgain, &strings.play_here)),
        ),
        Failure::Refused(Refusal::NoSuchRoom)
            if connection.is_our_room || arrival == Arrival::Link =>
        {
            (
                &strings.room_closed,
                if connection.is_our_room {
                    &strings.room_closed_why
                } else {
                    &strings.room_missing_why
                }
                .to_string(),
                unless_seated(Message::MakeRoom, &strings.make_room),
            )
        }
        Failure::Refused(Refusal::GameLost) => {
            (&strings.game_over, strings.lost_while_away.clone(), None)
        }
        Failure::Refused(Refusal::SeatLost) => {
            (&strings.seat_lost, strings.seat_lost_why.clone(), None)
        }
        Failure::Refused(refusal @ (Refusal::RoomFull | Refusal::AlreadyPlaying)) => (
            &strings.cannot_join,
            strings.refusal(refusal).to_owned(),
            unless_seated(Message::Watch, &strings.watch),
        ),
        Failure::Refused(refusal) => {
            (&strings.cannot_join, strings.refusal(refusal).to_owned(), None)
        }
    };
    let back = (Message::Back, if has_other_seat { &strings.back_to_room } else { &strings.back });
    let choices = offer.into_iter().chain([back]).map(|(message, label)| (message, label.as_str()));
    ui.dialog(f32::MAX, title, &text, &choices.collect::<Vec<_>>());
}
