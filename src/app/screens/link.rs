//! Where a link leads, or a message that holds one.

use alkkagi_online::protocol::{self, Contradiction, LinkGame, ReplayError, SharedShot, Transfer};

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

/// The end of the link by which a closed room's page offers to make a new one.
const NEW_ROOM: &str = "/?new";

pub fn open_link(text: &str, cx: &mut Context) -> Go {
    if text.ends_with(NEW_ROOM) {
        let has_server = cx.profile.home_server().is_some();
        return if has_server {
            Go::from_home(Setup::new(Mode::Online))
        } else {
            Go::from_home(Friends)
        };
    }
    open_game(text, cx).unwrap_or_else(|| {
        match Destination::all_in(text, cx.profile.home_server()) {
            Ok(rooms) => invite::follow(rooms, Go::from_home, cx),
            Err(error) => Go::open(Notice::BadInvite(error)),
        }
    })
}

/// `None` if the text has no progress, move, replay or shot in it.
pub fn open_game(text: &str, cx: &mut Context) -> Option<Go> {
    Some(match Transfer::find(text) {
        Err(ReplayError::Missing | ReplayError::TooLong) => return open_move(text, cx),
        Err(error) => Go::open(Notice::BadTransfer(error)),
        Ok(transfer) => Go::open(Arrival(transfer)),
    })
}

fn open_move(text: &str, cx: &mut Context) -> Option<Go> {
    Some(match LinkGame::find(text) {
        Err(ReplayError::Missing | ReplayError::TooLong) => return open_replay(text, cx),
        Err(error) => Go::open(Notice::BadMove(error)),
        Ok(_) if cx.tables.online.is_under_way() => Go::open(Notice::MoveMustWait),
        Ok(link) => match cx.profile.links.with_link(link) {
            Ok(game) => Go::open(LinkBoard::open(game, cx)),
            Err(Contradiction) => Go::open(Notice::MoveContradicts),
        },
    })
}

fn open_replay(text: &str, cx: &mut Context) -> Option<Go> {
    Some(match protocol::Replay::find(text) {
        Err(ReplayError::Missing | ReplayError::TooLong) => return open_shot(text, cx),
        Err(error) => Go::open(Notice::BadReplay(error)),
        // There is no coach during an online game.
        Ok(_) if cx.tables.online.is_under_way() => Go::open(Notice::ReplayMustWait),
        Ok(replay) => {
            let known = cx.profile.history().iter().find(|past| past.replay == replay).cloned();
            Go::open(Replay::watch(known.unwrap_or(PastGame::of(replay))))
        }
    })
}

fn open_shot(text: &str, cx: &mut Context) -> Option<Go> {
    let has_invite = || Destination::all_in(text, cx.profile.home_server()).is_ok();
    Some(match SharedShot::find(text) {
        Err(ReplayError::Missing | ReplayError::TooLong) => return None,
        // Other sites' links have `/s/` in them too.
        Err(_) if has_invite() => return None,
        Err(error) => Go::open(Notice::BadShot(error)),
        Ok(_) if cx.tables.online.is_under_way() => Go::open(Notice::ReplayMustWait),
        Ok(shot) => Go::open(SentShot::new(shot.trajectory())),
    })
}
