//! Waiting to be let into a room, and the card for when that has failed.

use alkkagi_online::client::{Failure, Status};
use alkkagi_online::hosting::HostStatus;
use alkkagi_online::protocol::Refusal;
use alkkagi_rules::physics::{Kit, Side};
use macroquad::math::vec2;

use crate::app::online::Connection;
use crate::app::paint::token;
use crate::app::profile::Profile;
use crate::app::route::{Arrival, Destination, Route};
use crate::app::saves::Servers;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme;
use crate::app::ui::{Cut, GAP, Ui, column, paragraph, picture, status};

pub struct Trouble {
    pub arrival: Arrival,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    TryAgain,
    Watch,
    MakeRoom,
    OtherWays,
    Back,
}

impl Screen for Trouble {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let Some(connection) = shared.tables.online.connection() else { return };
        match (connection.status(), connection.host_trouble()) {
            (Status::Stopped(_), _) | (_, Some(_)) if ui.is_covered => {}
            (Status::Stopped(why), _) => {
                failure(ui, why, connection, self.arrival, &shared.profile)
            }
            (_, Some(trouble)) => cannot_host(ui, trouble),
            _ => ui.entering(ui.age, 10.0, |ui| connecting(ui, connection, &shared.profile)),
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let Some(connection) = cx.tables.online.connection_mut() else { return Go::Close };
        match message {
            Message::TryAgain => connection.reconnect(),
            Message::Watch => connection.watch_instead(),
            Message::MakeRoom => {
                let setup = cx.profile.settings.people.setup();
                let room = Destination::New { setup, is_party: false, is_nearby: false };
                return Go::FromHome(Route::Enter(room).agreed());
            }
            Message::OtherWays => return Go::FromHome(Route::Friends),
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
        Go::FromHome(Route::BackToRoom)
    } else {
        Go::Close
    }
}

fn has_other_seat(connection: &Connection, servers: &Servers) -> bool {
    !connection.was_admitted
        && servers.seat.as_ref().is_some_and(|seat| !seat.watching || seat.own_secret.is_some())
}

fn connecting(ui: &mut Ui, connection: &Connection, profile: &Profile) {
    ui.page.scene.push("connecting");
    let strings = ui.strings;
    let stones = picture(vec2(88.0, 44.0), 0.0, |ui, area| {
        for (index, side) in Side::BOTH.into_iter().enumerate() {
            let centre = area.centred(88.0, 44.0).column(index, 2, GAP).center();
            ui.draw(token(Kit::Classic, side, centre, 17.0));
        }
    });
    let needs_permission = connection.is_waiting_for_permission();
    let retrying =
        needs_permission || connection.status() == Status::Retrying && connection.was_admitted;
    let name = profile.settings.name.as_ref().filter(|_| connection.client().is_at_door());
    let at_door =
        name.map(|it| strings.friends.at_door_why.fill(&[("name", &strings.people.name(it))]));
    let standing = match &connection.nearby_host {
        _ if at_door.is_some() => strings.friends.at_door.clone(),
        Some(host) if retrying && !connection.is_hosted_here() => strings.waiting_for(host),
        _ if retrying => strings.still_trying.clone(),
        _ => strings.connecting.clone(),
    };
    let words = column(
        6.0,
        vec![
            stones,
            status("status", &standing, theme::BODY, 1),
            paragraph("door", at_door.as_deref().unwrap_or_default(), theme::BODY.sized(14.0))
                .only_if(at_door.is_some()),
            paragraph("server", connection.server.name(), theme::CAPTION)
                .only_if(!connection.is_hosted_here()),
            paragraph("permission", &strings.allow_local_network, theme::BODY.sized(14.0))
                .only_if(needs_permission),
        ],
    );
    ui.scrolled(ui.content(), column(GAP, vec![ui.header(&strings.room), words.stretched()]));
}

/// The room opens by itself once the trouble has passed.
fn cannot_host(ui: &mut Ui, trouble: &HostStatus) {
    let words = &ui.strings.friends;
    let (title, text) = match trouble {
        HostStatus::NoNetwork => (&words.no_network, &words.no_network_why),
        HostStatus::InOtherWindow => (&words.cannot_host, &words.in_other_window),
        _ => (&words.cannot_host, &words.cannot_host_why),
    };
    ui.dialog(f32::MAX, title, text, &[(Message::Back, &ui.strings.back)]);
}

/// To someone with a seat in another room, nothing is offered that would give it up unasked.
fn failure(
    ui: &mut Ui,
    failure: Failure,
    connection: &Connection,
    arrival: Arrival,
    profile: &Profile,
) {
    let (strings, has_other_seat) = (ui.strings, has_other_seat(connection, &profile.servers));
    let unless_seated = |message, label| Some((message, label)).filter(|_| !has_other_seat);
    let is_friends_device = connection.is_to_local_network()
        && !connection.is_hosted_here()
        && profile.home_server() != Some(&connection.server);
    let (title, text, offer) = match failure {
        Failure::Refused(Refusal::Removed) if connection.was_admitted => {
            (&strings.seat_lost, strings.refusal(Refusal::Removed).to_owned(), None)
        }
        Failure::Unreachable => (
            &strings.unreachable,
            match is_friends_device {
                true => &strings.friends.unreachable_nearby,
                false => &strings.unreachable_why,
            }
            .fill(&[("server", &connection.server.name())]),
            Some((Message::TryAgain, &strings.try_again)),
        ),
        Failure::Refused(Refusal::Replaced) => (
            &strings.replaced,
            strings.replaced_why.clone(),
            Some((Message::TryAgain, &strings.play_here)),
        ),
        Failure::Refused(Refusal::NoSuchRoom)
            if connection.was_admitted || arrival == Arrival::ByLink =>
        {
            let why = match &connection.nearby_host {
                _ if !connection.was_admitted => strings.room_missing_why.clone(),
                Some(host) if !connection.is_hosted_here() => {
                    strings.friends.closed_by.fill(&[("name", &strings.people.name(host))])
                }
                Some(_) => strings.friends.room_gone.clone(),
                None => strings.room_closed_why.clone(),
            };
            let has_server = profile.home_server().is_some() && connection.nearby_host.is_none();
            (
                &strings.room_closed,
                why,
                unless_seated(Message::MakeRoom, &strings.make_room).filter(|_| has_server),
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
    let other_ways = unless_seated(Message::OtherWays, &strings.friends.other_ways)
        .filter(|_| failure == Failure::Unreachable);
    let choices = offer
        .into_iter()
        .chain(other_ways)
        .chain([back])
        .map(|(message, label)| (message, label.as_str()));
    ui.dialog(f32::MAX, title, &text, &choices.collect::<Vec<_>>());
}
