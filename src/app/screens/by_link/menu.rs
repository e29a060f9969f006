//! The menu over a game by link.

use crate::app::route::{Question, Route};
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::KnownGame;
use crate::app::ui::Ui;

/// With the game's id.
pub struct LinkMenu(pub u32);

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Resume,
    ChangeSeat,
    Resign,
    PutAway,
    Home,
}

impl Screen for LinkMenu {
    type Message = Message;

    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, words) = (ui.strings, &ui.strings.link);
        let mut rows = vec![vec![(Message::Resume, strings.resume.as_str())]];
        if let Some(game) = shared.profile.links.get(self.0) {
            let resign = (game.you.is_some() && !game.is_over())
                .then_some((Message::Resign, words.resign.as_str()));
            rows.push(vec![(Message::ChangeSeat, &words.change_seat)]);
            rows.push(
                resign.into_iter().chain([(Message::PutAway, words.put_away.as_str())]).collect(),
            );
        }
        rows.push(vec![(Message::Home, &strings.home)]);
        ui.menu(&words.title, &rows);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match (message, cx.profile.links.get(self.0).cloned()) {
            (Message::Home, _) => Go::Home,
            (Message::ChangeSeat, Some(game)) => Go::Replace(Route::LinkSeat(Box::new(game.link))),
            (Message::Resign, _) => Go::Replace(Route::Ask(Question::Resign)),
            (Message::PutAway, Some(game)) => {
                cx.profile.keep_link_game(KnownGame { is_put_away: true, ..game });
                cx.toast(&cx.strings().link.was_put_away);
                Go::FromHome(Route::LinkGames)
            }
            (Message::Resume, _) | (_, None) => Go::Close,
        }
    }
}
