//! Where a link leads, or a message that holds one.

use alkkagi_online::protocol::{Contradiction, Link, LinkError, LinkKind};

use super::friends::Friends;
use super::link_board::LinkBoard;
use super::notice::Notice;
use super::replay::Replay;
use super::setup::{Mode, Setup};
use super::shot::SentShot;
use super::transfer::Arrival;
use super::{invite, room::Destination};
use crate::app::screen::Go;
use crate::app::shared::Context;
use crate::app::table::PastGame;

pub fn open_link(text: &str, cx: &mut Context) -> Go {
    open_game(text, cx).unwrap_or_else(|| {
        match Destination::all_in(text, cx.profile.home_server()) {
            Ok(rooms) => invite::follow(rooms, Go::from_home, cx),
            Err(error) => Go::open(Notice::BadInvite(error)),
        }
    })
}

/// `None` if the text is about a room.
pub fn open_game(text: &str, cx: &mut Context) -> Option<Go> {
    let is_busy = cx.tables.online.is_under_way();
    Some(match Link::candidates(text, cx.profile.home_server()).map(|mut it| it.remove(0)) {
        Ok(Link::Invite(_) | Link::Watch(_)) | Err(LinkError::Invite(_)) => return None,
        Err(LinkError::Data(kind, error)) => Go::open(match kind {
            LinkKind::Shot => Notice::BadShot(error),
            LinkKind::Move => Notice::BadMove(error),
            LinkKind::Progress => Notice::BadTransfer(error),
            LinkKind::Replay | LinkKind::Invite => Notice::BadReplay(error),
        }),
        Ok(Link::NewRoom) if cx.profile.home_server().is_none() => Go::from_home(Friends),
        Ok(Link::NewRoom) => Go::from_home(Setup::new(Mode::Online)),
        Ok(Link::Progress(transfer)) => match transfer.check(cx.profile.today) {
            Ok(()) => Go::open(Arrival(transfer)),
            Err(why) => Go::open(Notice::ImpossibleProgress(why)),
        },
        Ok(Link::Move(_)) if is_busy => Go::open(Notice::MoveMustWait),
        Ok(_) if is_busy => Go::open(Notice::ReplayMustWait),
        Ok(Link::Move(link)) => match cx.profile.links.with_link(link) {
            Ok(game) => Go::open(LinkBoard::open(game, cx)),
            Err(Contradiction) => Go::open(Notice::MoveContradicts),
        },
        Ok(Link::Replay(replay)) => {
            let known = cx.profile.history().iter().find(|past| past.replay == replay).cloned();
            Go::open(Replay::watch(known.unwrap_or(PastGame::of(replay))))
        }
        Ok(Link::Shot(shot)) => Go::open(SentShot::new(shot.trajectory())),
    })
}
