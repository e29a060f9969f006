//! Where a link leads, or a message that holds one.

use alkkagi_online::protocol::{Link, LinkGame};

use crate::app::route::{Destination, Mode, Notice, Route};
use crate::app::saves::LinkArrival;
use crate::app::screen::Go;
use crate::app::shared::Context;
use crate::app::table::PastGame;

pub fn follow(text: &str, open: &[&Route], cx: &Context) -> Go {
    let mut links = match Link::candidates(text, cx.profile.home_server()) {
        Ok(links) => links,
        Err(error) => return Go::Open(Route::Notice(Notice::BadLink(error))),
    };
    let room = |link: &Link| match link.clone() {
        Link::Invite(invite) if text.contains('/') => Some(Destination::Link(invite)),
        Link::Invite(invite) => Some(Destination::Code(invite)),
        Link::Watch(invite) => Some(Destination::LinkToWatch(invite)),
        _ => None,
    };
    let mut rooms: Vec<_> = links.iter().filter_map(room).collect();
    Go::Open(match links.swap_remove(0) {
        Link::Invite(_) | Link::Watch(_) if rooms.len() > 1 => Route::WhichRoom(rooms),
        // The pad stays open under the room, so that a wrong code leads back to it.
        Link::Invite(_) | Link::Watch(_) if matches!(open.last(), Some(Route::Join(_))) => {
            Route::Enter(rooms.swap_remove(0))
        }
        Link::Invite(_) | Link::Watch(_) => {
            return Go::FromHome(Route::Enter(rooms.swap_remove(0)));
        }
        Link::NewRoom if cx.profile.home_server().is_none() => return Go::FromHome(Route::Friends),
        Link::NewRoom => return Go::FromHome(Route::setup(Mode::Online)),
        Link::Replay(replay) => {
            let known = cx.profile.history().iter().find(|past| past.replay == replay).cloned();
            Route::replay(known.unwrap_or(PastGame::of(replay)), false)
        }
        Link::Shot(shot) => Route::Shot(Box::new(shot)),
        Link::Move(link) => Route::LinkGame(Box::new(link)),
        Link::Progress(transfer) => match transfer.check(cx.profile.today) {
            Ok(()) => Route::TakeProgress(Box::new(transfer)),
            Err(why) => Route::Notice(Notice::ImpossibleProgress(why)),
        },
    })
}

/// Nobody is seated unasked, and no move takes the place of another unasked.
pub fn open_game(link: Box<LinkGame>, cx: &Context) -> Result<Route, Go> {
    Err(Go::Open(match cx.profile.links.arrival(&link, cx.profile.today) {
        LinkArrival::Known(_) => return Ok(Route::LinkGame(link)),
        LinkArrival::NeedsSeat => Route::LinkSeat(link),
        LinkArrival::Contradicts => Route::TwoMoves(link),
        LinkArrival::LongOver if link.to_act().is_some() => Route::Notice(Notice::GameLongOver),
        LinkArrival::LongOver => Route::replay(PastGame::by_link(&link, None), false),
    }))
}
