//! The way into a room.

use alkkagi_online::client::{Goal, Status};

use crate::app::route::{Arrival, Destination, Route};
use crate::app::screen::Go;
use crate::app::screens::entry_warnings;
use crate::app::shared::Context;
use crate::platform::CAN_HOST;

/// Asks first, if there is anything to warn of. `is_over_game` is whether a game's board is open.
pub fn enter(room: Destination, is_over_game: bool, cx: &mut Context) -> Result<Route, Go> {
    let seat = cx.profile.servers.seat.as_ref();
    let is_ours = room.invite().zip(seat).is_some_and(|(invite, seat)| {
        seat.is_in(invite) && (!seat.watching || seat.own_secret.is_some())
    });
    if is_ours {
        Err(Go::FromHome(Route::BackToRoom))
    } else if !entry_warnings(cx.strings(), &room, is_over_game, cx.profile, cx.tables).is_empty() {
        Err(Go::Open(Route::EntryQuestion { room, is_over_game }))
    } else if cx.tables.online.connection().is_some() {
        // Opening from Home also closes the old room's screens.
        Err(Go::FromHome(Route::Enter(room).agreed()))
    } else {
        connect(room, cx)
    }
}

/// A room that needs a server, when there is none, leads to the other ways to play.
pub fn connect(room: Destination, cx: &mut Context) -> Result<Route, Go> {
    let (goal, arrival) = match &room {
        Destination::New { setup, is_party: false, .. } => (Goal::Create(*setup), Arrival::ByHand),
        Destination::New { setup, .. } => (Goal::CreateParty(*setup), Arrival::ByHand),
        Destination::Stranger => (Goal::Queue, Arrival::FromQueue),
        Destination::Code(invite) => (Goal::Join(invite.code.clone()), Arrival::ByHand),
        Destination::Link(invite) => (Goal::Join(invite.code.clone()), Arrival::ByLink),
        Destination::LinkToWatch(invite) => (Goal::Watch(invite.code.clone()), Arrival::ByLink),
    };
    let server = room.invite().map(|invite| &invite.server).or(cx.profile.home_server());
    match (&room, server.cloned()) {
        (Destination::New { is_nearby: true, .. }, _) if CAN_HOST => {
            cx.tables.online.host(goal, cx.profile, cx.platform)
        }
        (_, Some(server)) => _ = cx.tables.online.enter(server, goal, cx.profile, cx.platform),
        (_, None) => return Err(Go::FromHome(Route::Friends)),
    }
    Ok(Route::Room(arrival))
}

/// Returns to the seat that is held, unless we are in it already.
pub fn resume(cx: &mut Context) -> Result<Route, Go> {
    let is_in = cx.tables.online.connection().is_some_and(|it| it.status() == Status::Seated);
    let seat = cx.profile.servers.seat.clone().filter(|_| !is_in).ok_or(Go::Stay)?;
    cx.tables.online.resume(seat, cx.profile, cx.platform);
    Ok(Route::Room(Arrival::ByHand))
}

/// For `--nearby`: the room that this device hosts, or else a new one for two.
pub fn nearby_room(cx: &Context) -> Route {
    if cx.profile.servers.is_hosting() {
        return Route::BackToRoom;
    }
    let setup = cx.profile.settings.people.for_two();
    Route::Enter(Destination::New { setup, is_party: false, is_nearby: true }).agreed()
}
