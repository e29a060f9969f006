//! A game on this device: against the computer, among people who pass the phone round, or a retry.

use alkkagi_rules::bot::Rank;

use crate::app::play::{self, Menu, Play, ResultButtons};
use crate::app::route::Route;
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared, Tables};
use crate::app::table::{LocalGame, LocalTable, Table};
use crate::app::ui::{Icon, Ui};

pub struct Game {
    play: Play,
    /// A retry has Back where a game has Pause, since it was opened over a review.
    is_retry: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Pause,
    Back,
    Home,
    PlayAgain,
    Challenge(Rank),
    /// The device has been passed on.
    Passed,
}

impl Game {
    pub fn new(is_retry: bool, cx: &Context) -> Option<Self> {
        Some(Self { play: Play::new(cx), is_retry }).filter(|it| it.table(cx.tables).is_some())
    }

    fn table<'a>(&self, tables: &'a Tables) -> Option<&'a LocalTable> {
        if self.is_retry { &tables.retry } else { &tables.local }.as_ref()
    }

    fn table_mut<'a>(&self, tables: &'a mut Tables) -> Option<&'a mut LocalTable> {
        if self.is_retry { &mut tables.retry } else { &mut tables.local }.as_mut()
    }
}

impl Screen for Game {
    type Message = Message;

    const LAYER: Layer = Layer::Board;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let Some(local) = self.table(&shared.tables) else { return };
        let (strings, table) = (ui.strings, local.view());
        let (menu, again, way_out) = if self.is_retry {
            let menu = Menu { message: Message::Back, icon: Icon::Back, label: &strings.back };
            (menu, &strings.try_again, (Message::Back, strings.back.as_str()))
        } else {
            let menu = Menu { message: Message::Pause, icon: Icon::Pause, label: &strings.pause };
            (menu, &strings.play_again, (Message::Home, strings.home.as_str()))
        };
        self.play.show(ui, &table, shared, menu);

        let (main, text) = match table.promotion().and_then(Rank::next) {
            Some(next) => (
                Message::Challenge(next),
                strings.challenge.fill(&[("name", &strings.rank_name(next))]),
            ),
            None => (Message::PlayAgain, again.to_string()),
        };
        let buttons = ResultButtons {
            main: (main, &text),
            is_urgent: false,
            extra: None,
            menu: None,
            react: None,
            way_out,
        };
        self.play.show_result(ui, &table, shared, buttons);

        if let Some(side) = local.awaited_side().filter(|_| !ui.is_covered) {
            let title =
                strings.pass_the_phone.fill(&[("side", &strings.side(table.setup.kit(), side))]);
            ui.dialog(
                f32::MAX,
                &title,
                &strings.pass_the_phone_why,
                &[(Message::Passed, &strings.ok)],
            );
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Pause => Go::Open(Route::Pause),
            Message::Back => Go::Close,
            Message::Home => Go::Home,
            Message::Passed => self.back(cx),
            Message::Challenge(rank) => {
                Go::FromHome(Route::new_game(LocalGame::for_rank(rank, cx.seed())))
            }
            Message::PlayAgain => {
                let seed = cx.seed();
                if let Some(table) = self.table_mut(cx.tables) {
                    table.play_again(seed);
                }
                Go::Stay
            }
        }
    }

    /// Back pauses a game. It leaves the board only once the result's card is up.
    fn back(&mut self, cx: &mut Context) -> Go {
        match self.table_mut(cx.tables) {
            Some(table) if table.awaited_side().is_some() => {
                table.note_handed_over();
                Go::Stay
            }
            Some(table) if !self.is_retry && !play::is_result_due(&table.view()) => {
                Go::Open(Route::Pause)
            }
            _ => Go::Close,
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input == Input::Rematch {
            self.update(Message::PlayAgain, cx);
        }
        let (tables, mut board) = cx.at_board();
        let Some(table) = self.table_mut(tables) else { return Go::Close };
        // A game that is waiting for the player needs no pausing.
        if input == Input::SwitchedAway && table.view().busy && !self.is_retry {
            return Go::Open(Route::Pause);
        }
        let go = self.play.input(input, table, &mut board);
        if play::is_result_due(&table.view()) {
            table.note_result_seen();
        }
        if let Some(table) = self.table_mut(cx.tables) {
            table.file_finished_game(|game| cx.profile.file_game(game));
        }
        go
    }
}
