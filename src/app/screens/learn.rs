//! The ways to get better.

use crate::app::paint::Board;
use crate::app::route::Route;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Icon, MenuEntry, Ui};

pub struct Learn;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Help,
    Drills,
    Replays,
    BackToRetry,
}

impl Screen for Learn {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, words) = (ui.strings, &ui.strings.learn);
        let entry = |message, icon, name, about| MenuEntry { message, icon, name, about };
        let mut entries = vec![
            entry(Message::Help, Icon::Book, &strings.how_to_play, &words.about_help),
            entry(Message::Drills, Icon::Target, &strings.drills, &words.about_drills),
            entry(Message::Replays, Icon::List, &strings.replays, &words.about_replays),
        ];
        if shared.tables.retry.as_ref().is_some_and(|retry| retry.game().is_waiting()) {
            entries.push(entry(
                Message::BackToRetry,
                Icon::Forward,
                &strings.back_to_retry,
                &words.about_retry,
            ));
        }
        ui.menu_page(&words.title, Board::cover(), &entries);
    }

    fn update(&mut self, message: Message, _: &mut Context) -> Go {
        Go::Open(match message {
            Message::Help => Route::Help(0),
            Message::Drills => Route::Drills,
            Message::Replays => Route::History,
            Message::BackToRetry => Route::Retry,
        })
    }
}
