//! The game on this device, against the computer or among people who pass the phone round.

use alkkagi_rules::physics::Side;

use super::handover::Handover;
use super::pause::Pause;
use super::ranks::Ranks;
use super::replay::Replay;
use crate::app::play::{Menu, Play, Tool, result};
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{LocalTable, Table, TableEvent, TableView};
use crate::app::ui::{Icon, Ui};

pub struct Game {
    play: Play,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Tool(Tool),
    Pause,
    Review,
    Share,
    Home,
    PlayAgain,
    Ranks,
}

impl Game {
    pub fn new(cx: &Context) -> Self {
        Self { play: Play::new(cx) }
    }

    /// Makes a change at the table, and follows up whatever comes of it.
    fn at_table(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce(&mut Play, &mut LocalTable, &mut Context),
    ) -> Go {
        let Some(mut table) = cx.tables.local.take() else { return Go::Close };
        let placer = placing_side(&table.view());
        change(&mut self.play, &mut table, cx);
        for event in self.play.handle_table_events(&mut table, cx.device, cx.now) {
            if let TableEvent::GameOver(game) = event {
                cx.profile.file_game(*game);
            }
        }
        let kit = table.view().setup.kit();
        match (placer, placing_side(&cx.tables.local.insert(table).view())) {
            (Some(before), Some(side)) if before != side => Go::open(Handover { side, kit }),
            _ => Go::Stay,
        }
    }
}

impl Screen for Game {
    type Message = Message;
    const LAYER: Layer = Layer::Board;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let Some(table) = shared.tables.local.as_ref().map(Table::view) else { return };
        let strings = ui.strings;
        let menu = Menu { message: Message::Pause, icon: Icon::Pause, label: &strings.pause };
        self.play.show(ui, &table, shared, menu, Message::Tool);
        let has_opened_next_rank = table.outcome.is_some()
            && table.rank_beaten().is_some_and(|rank| rank.next().is_some());
        let buttons = result::Buttons {
            tool: Message::Tool,
            review_and_share: Some([Message::Review, Message::Share]),
            people: None,
            react: None,
            way_out: (Message::Home, &strings.home),
            again: Some(if has_opened_next_rank {
                (Message::Ranks, &strings.next_rank)
            } else {
                (Message::PlayAgain, &strings.play_again)
            }),
        };
        result::show(ui, &self.play, &table, shared, &buttons);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let finished = || cx.tables.local.as_ref()?.view().past_game();
        match message {
            Message::Tool(Tool::ShareShot) => {
                self.play.share_shot(cx);
                Go::Stay
            }
            Message::Tool(tool) => self.at_table(cx, |play, table, _| play.use_tool(tool, table)),
            Message::PlayAgain => self.at_table(cx, |_, table, _| table.play_again()),
            Message::Ranks => Go::from_home(Ranks::new(cx)),
            Message::Pause => Go::open(Pause),
            Message::Home => Go::Home,
            Message::Review => finished().map_or(Go::Stay, |game| Go::open(Replay::review(game))),
            Message::Share => {
                if let Some(game) = finished() {
                    cx.share_replay(&game.replay);
                }
                Go::Stay
            }
        }
    }

    /// Back pauses the game. It leaves the board only once the result card is up.
    fn back(&mut self, cx: &mut Context) -> Go {
        match &cx.tables.local {
            Some(table) if !result::is_due(&table.view()) => Go::open(Pause),
            _ => Go::Close,
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        // A game that is waiting for the player needs no pausing.
        let is_busy = cx.tables.local.as_ref().is_some_and(|table| table.view().busy);
        if input == Input::SwitchedAway && is_busy {
            return Go::open(Pause);
        }
        self.at_table(cx, |play, table, cx| {
            play.input(input, table, &mut cx.profile.settings, cx.cues)
        })
    }

    fn advance(&mut self, seconds: f64, cx: &mut Context) {
        self.at_table(cx, |play, table, cx| play.advance(seconds, table, cx));
    }
}

fn placing_side(table: &TableView) -> Option<Side> {
    table.own_formation().map(|formation| formation.side())
}
