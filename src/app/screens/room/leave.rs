//! Asks before a seat is given up.

use alkkagi_online::protocol::PartyView;

use crate::app::online::{Connection, RoomEvent};
use crate::app::route::{RoomPage, Route};
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::Table;
use crate::app::ui::Ui;

pub fn leave(cx: &mut Context) -> Go {
    cx.tables.online.leave(cx.profile, cx.platform);
    Go::Home
}

/// A watcher has nothing to lose, and so is not asked, unless the room would close without them.
pub fn ask_if_playing(cx: &mut Context) -> Go {
    let is_watching =
        cx.tables.online.connection().is_some_and(|it| it.is_watching() && !it.is_hosted_here());
    if is_watching { leave(cx) } else { Go::Open(Route::InRoom(RoomPage::Leave)) }
}

pub struct LeaveQuestion;

#[derive(Debug, Clone, Copy)]
pub enum Answer {
    Stay,
    Leave,
}

impl Screen for LeaveQuestion {
    type Message = Answer;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, online) = (ui.strings, &shared.tables.online);
        if online.connection().is_some_and(Connection::is_hosted_here) {
            let words = &strings.friends;
            let choices =
                [(Answer::Stay, strings.stay.as_str()), (Answer::Leave, &words.close_room)];
            return ui.dialog(ui.age, &words.close_question, &words.close_why, &choices);
        }
        let mid_game = online.table().is_some_and(|table| table.view().outcome.is_none());
        let at_stake = online.connection().and_then(Connection::rating_at_stake);
        let rating_cost = at_stake.map(|[now, then]| {
            strings.people.leave_rated_why.fill(&[("now", &now.rating), ("then", &then.rating)])
        });
        let cost = match online.people() {
            Some(people) if people.party.as_ref().is_some_and(PartyView::is_running) => {
                &strings.people.leave_party_why
            }
            Some(people) if people.stakes.is_some() && online.is_under_way() => {
                &strings.people.leave_match_why
            }
            _ if mid_game => &strings.leave_game_why,
            _ => &strings.leave_room_why,
        };
        let choices = [(Answer::Stay, strings.stay.as_str()), (Answer::Leave, &strings.leave)];
        ui.dialog(
            ui.age,
            &strings.leave_question,
            rating_cost.as_deref().unwrap_or(cost),
            &choices,
        );
    }

    fn update(&mut self, answer: Answer, cx: &mut Context) -> Go {
        match answer {
            Answer::Stay => Go::Close,
            Answer::Leave => leave(cx),
        }
    }

    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        Go::close_if(cx.tables.online.people().is_none())
    }
}
