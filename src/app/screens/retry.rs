//! A game taken up again from a turn of its review, against the computer. It is saved apart from
//! the game on this device.

use alkkagi_rules::bot::Opponent;
use alkkagi_rules::game::Game;
use alkkagi_rules::physics::Side;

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
}

impl Retry {
    /// Starts a retry at `from`, or resumes an unfinished one that started there.
    pub fn new(from: Game, you: Side, opponent: Opponent, cx: &mut Context) -> Self {
        let retry =
            cx.profile.retry.clone().filter(|retry| retry.from == from).unwrap_or_else(|| {
                let game = LocalGame::from_here(from.clone(), you, opponent, cx.seed());
                SavedRetry { from, game, open: true }
            });
        Self::resume(retry, cx)
    }

    pub fn resume(SavedRetry { from, game, .. }: SavedRetry, cx: &Context) -> Self {
        Self { from, table: LocalTable::new(game), play: Play::new(cx) }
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
            tool: Message::Tool,
            review_and_share: None,
            people: None,
            react: None,
            way_out: (Message::Back, &strings.back),
            again: Some((Message::TryAgain, &strings.try_again)),
        };
        result::show(ui, &self.play, &table, shared, &buttons);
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
