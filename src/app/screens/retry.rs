//! A game taken up again from a turn of its review, against the computer. It is saved apart from
//! the game on this device.

use alkkagi_rules::bot::Opponent;
use alkkagi_rules::game::Game;
use alkkagi_rules::physics::Side;

use super::confirm::Confirm;
use super::replay::Replay;
use crate::app::online::RoomEvent;
use crate::app::play::{Menu, Play, Tool, result};
use crate::app::saves::SavedRetry;
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{LocalGame, LocalTable, Table};
use crate::app::ui::{Icon, Ui};

pub struct Retry {
    from: Game,
    table: LocalTable,
    play: Play,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Tool(Tool),
    Back,
    TryAgain,
    Review,
    Share,
}

impl Retry {
    /// Starts a retry at `from`, and asks first if that would lose an unfinished one.
    pub fn start(from: Game, you: Side, opponent: Opponent, cx: &mut Context) -> Go {
        let begin = move |cx: &mut Context| {
            cx.profile.retry = None;
            let game = LocalGame::from_here(from.clone(), you, opponent, cx.seed());
            Go::open(Self::resume(SavedRetry { from, game, open: true }, cx))
        };
        if cx.profile.retry.is_none() {
            return begin(cx);
        }
        let words = cx.strings();
        Confirm::ask(
            [&words.replace_question, &words.replace_retry_why, &words.not_now, &words.start_new],
            begin,
        )
    }

    /// Opens the retry that was left unfinished, if there is one.
    pub fn reopen(cx: &mut Context) -> Go {
        cx.profile.retry.clone().map_or(Go::Stay, |retry| Go::open(Self::resume(retry, cx)))
    }

    pub fn resume(SavedRetry { from, game, .. }: SavedRetry, cx: &Context) -> Self {
        Self { table: LocalTable::retry(game, &from), from, play: Play::new(cx) }
    }

    /// Handles the table's events, and saves the retry from its first flick until it ends.
    fn handle_table_events(&mut self, cx: &mut Context) -> Go {
        self.play.handle_table_events(&mut self.table, cx.device, cx.now);
        let (game, view) = (self.table.game(), self.table.view());
        if view.record.is_some() {
            cx.profile.retry = None;
        } else if view.shot.is_some()
            || cx.profile.retry.as_ref().is_some_and(|it| it.from == self.from)
        {
            cx.profile.retry =
                Some(SavedRetry { from: self.from.clone(), game: game.clone(), open: true });
        }
        Go::Stay
    }
}

impl Screen for Retry {
    type Message = Message;
    const LAYER: Layer = Layer::Board;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, table) = (ui.strings, self.table.view());
        let menu = Menu { message: Message::Back, icon: Icon::Back, label: &strings.back };
        self.play.show(ui, &table, shared, menu, Message::Tool);
        let buttons = result::Buttons {
            main: (Message::TryAgain, &strings.try_again),
            review: Message::Review,
            share: Message::Share,
            people: None,
            react: None,
            way_out: (Message::Back, &strings.back),
        };
        result::show(ui, &table, shared, &buttons);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Tool(Tool::ShareShot) => {
                self.play.share_shot(cx);
                Go::Stay
            }
            Message::Tool(tool) => {
                self.play.use_tool(tool, &mut self.table);
                self.handle_table_events(cx)
            }
            Message::Back => Go::Close,
            Message::Review => self
                .table
                .view()
                .past_game()
                .map_or(Go::Stay, |game| Go::open(Replay::review(game))),
            Message::Share => {
                if let Some(game) = self.table.view().past_game() {
                    cx.share_replay(&game.replay);
                }
                Go::Stay
            }
            Message::TryAgain => {
                let game = self.table.game().restarted_at(self.from.clone(), cx.seed());
                Go::replace(Self::resume(
                    SavedRetry { from: self.from.clone(), game, open: true },
                    cx,
                ))
            }
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        self.play.input(input, &mut self.table, &mut cx.profile.settings, cx.cues);
        self.handle_table_events(cx)
    }

    fn advance(&mut self, seconds: f64, cx: &mut Context) {
        self.play.advance(seconds, &mut self.table, cx);
        self.handle_table_events(cx);
    }

    /// There is no coach during an online game.
    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        Go::close_if(cx.tables.online.is_under_way())
    }
}
