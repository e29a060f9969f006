//! The one place that knows every screen. It makes a screen from a route, and holds the guards that
//! stand between the two.

mod links;
mod rooms;

use alkkagi_online::protocol::LinkKind;

use super::online::Online;
use super::route::{Destination, Notice, Question, RoomPage, Route};
use super::screen::{AnyScreen, Go};
use super::screens::{self as s, room};
use super::shared::Context;
use super::table::{DrillName, LocalGame, LocalTable};

pub use rooms::nearby_room;

/// Does what `route` asks, and returns the route of the screen to show. If a guard stands in the way,
/// the error is what to do instead. `open` has the routes of the open screens.
pub fn admit(route: Route, open: &[&Route], cx: &mut Context) -> Result<Route, Go> {
    let (route, is_agreed) = match route {
        Route::Agreed(route) => (*route, true),
        route => (route, false),
    };
    if let Some(kind) = barred_by_online_game(&route, &cx.tables.online) {
        return Err(Go::Open(Route::Notice(Notice::MustWait(kind))));
    }
    match route {
        Route::Link(text) => Err(links::follow(&text, open, cx)),
        Route::NewGame(game) => start_game(game, is_agreed, cx),
        Route::Enter(room) if is_agreed => rooms::connect(room, cx),
        Route::Enter(room) => rooms::enter(room, open.contains(&&Route::Game), cx),
        Route::BackToRoom => rooms::resume(cx),
        Route::LinkGame(link) => links::open_game(link, cx),
        route => Ok(route),
    }
}

/// There is no coach during an online game, and any of these could be used to try out its flicks.
/// The answer is the kind of link that leads there.
pub fn barred_by_online_game(route: &Route, online: &Online) -> Option<LinkKind> {
    let kind = match route {
        Route::Replay(_) | Route::Retry | Route::Puzzle(DrillName::Missed { .. }, _) => {
            LinkKind::Replay
        }
        Route::NewGame(game) if game.is_retry() => LinkKind::Replay,
        Route::Shot(_) | Route::Puzzle(DrillName::Shared(_), _) => LinkKind::Shot,
        Route::LinkGame(_) | Route::LinkSeat(_) | Route::TwoMoves(_) => LinkKind::Move,
        _ => return None,
    };
    online.is_under_way().then_some(kind)
}

fn start_game(game: Box<LocalGame>, is_agreed: bool, cx: &mut Context) -> Result<Route, Go> {
    let (table, route) = match game.is_retry() {
        true => (&mut cx.tables.retry, Route::Retry),
        false => (&mut cx.tables.local, Route::Game),
    };
    match table.as_ref().and_then(|table| table.game().loss_if_replaced()) {
        Some(loss) if !is_agreed => Err(Go::Open(Route::Ask(Question::ReplaceGame(game, loss)))),
        _ => {
            *table = Some(LocalTable::new(*game));
            Ok(route)
        }
    }
}

/// The screen for a route that has been admitted. `None` if what it would show is gone.
pub fn screen(route: Route, cx: &mut Context) -> Option<Box<dyn AnyScreen>> {
    Some(match route {
        Route::Guide => Box::new(s::Guide::new(cx)?),
        Route::Setup(mode, view) => Box::new(s::Setup::new(mode, view, cx)?),
        Route::Ranks(chosen) => Box::new(s::Ranks { chosen }),
        Route::Game => Box::new(s::Game::new(false, cx)?),
        Route::Retry => Box::new(s::Game::new(true, cx)?),
        Route::Pause => cx.tables.local.as_ref().map(|_| Box::new(s::Pause))?,
        Route::Coach => cx.tables.local.as_ref().map(|_| Box::new(s::Coach))?,
        Route::Friends => Box::new(s::Friends),
        Route::NeedServer => Box::new(s::NeedServer),
        Route::Join(text) => Box::new(s::Join::new(&text)),
        Route::WhichRoom(rooms) => Box::new(s::WhichRoom { rooms }),
        Route::EntryQuestion { room, is_over_game } => {
            Box::new(s::EntryQuestion { room, is_over_game })
        }
        Route::LinkGames => Box::new(s::LinkList),
        Route::LinkGame(link) => Box::new(s::LinkBoard::open(*link, cx)?),
        Route::LinkMenu(id) => Box::new(s::LinkMenu(id)),
        Route::LinkSeat(link) => Box::new(s::LinkSeat(*link)),
        Route::TwoMoves(link) => Box::new(s::TwoMoves::new(*link, cx)?),
        Route::Learn => Box::new(s::Learn),
        Route::Help(page) => Box::new(s::Help::new(page, cx)),
        Route::Drills => Box::new(s::Drills),
        Route::Puzzle(name, tries) => Box::new(s::Puzzle::new(name, tries, cx)?),
        Route::Calendar(pages_back) => Box::new(s::Calendar { pages_back }),
        Route::History => Box::new(s::History),
        Route::Replay(place) => Box::new(s::Replay::new(*place)),
        Route::Shot(shot) => Box::new(s::SentShot::new(*shot)),
        Route::Settings => Box::new(s::SettingsScreen),
        Route::Name(draft) => Box::new(s::NameScreen::new(draft, cx)),
        Route::ServerAddress(text) => Box::new(s::ServerAddress::new(text)),
        Route::SendProgress { has_rating } => Box::new(s::SendProgress::new(has_rating, cx)),
        Route::TakeProgress(transfer) => Box::new(s::TakeProgress(*transfer)),
        Route::WhichName(both) => Box::new(s::WhichName { name: both.0, secrets: both.1 }),
        Route::Ask(question) => Box::new(s::Confirm(question)),
        Route::Notice(notice) => Box::new(s::NoticeCard(notice)),
        Route::Room(arrival) => Box::new(room::Room::new(arrival, cx)),
        Route::InRoom(RoomPage::Menu) => Box::new(room::RoomMenu),
        Route::InRoom(RoomPage::Invitation) => Box::new(room::Invitation),
        Route::InRoom(RoomPage::People) => Box::new(room::People),
        Route::InRoom(RoomPage::Person(number)) => Box::new(room::PersonCard::new(number)),
        Route::InRoom(RoomPage::Reactions) => Box::new(room::Reactions),
        Route::InRoom(RoomPage::AddComputer) => Box::new(room::AddComputer),
        Route::InRoom(RoomPage::Leave) => Box::new(room::LeaveQuestion),
        Route::Enter(_)
        | Route::BackToRoom
        | Route::NewGame(_)
        | Route::Link(_)
        | Route::Agreed(_) => {
            return None;
        }
    })
}

/// What to save of the open screens. A room moves on while the app is closed, so a restart leads to
/// the room itself, and to no page over it. Whatever is played in the queue goes on.
pub fn routes_to_save(open: Vec<Route>, online: &Online, has_seat: bool) -> Vec<Route> {
    let mut saved = Vec::new();
    for route in open {
        match route {
            Route::Room(_) if online.connection().is_some_and(|it| it.is_queueing()) => {
                saved.push(Route::Enter(Destination::Stranger));
            }
            Route::Room(_) if has_seat => return vec![Route::BackToRoom],
            Route::Room(_) => break,
            Route::InRoom(_) | Route::Notice(_) => {}
            route => saved.push(route),
        }
    }
    saved
}
