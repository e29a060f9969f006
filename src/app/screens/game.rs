//! The game on this device, against the computer or among people who pass the phone round.

use alkkagi_rules::bot::Rank;
use alkkagi_rules::physics::Side;

use super::confirm::Confirm;
use super::handover::Handover;
use super::pause::Pause;
use super::replay::Replay;
use crate::app::play::{Menu, Play, Tool, result};
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{LocalGame, LocalTable, Table, TableEvent, TableView};
use crate::app::ui::{Icon, Ui};

pub struct Game {
    play: Play,
    /// The [`LocalGame::identity`] of the game that `play` is for.
    played: Option<(u64, u32)>,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Tool(Tool),
    Pause,
    Review,
    Share,
    Home,
    PlayAgain,
    Challenge(Rank),
    /// The player has agreed that a rank's match will not count.
    TakeHelp(Tool),
}

impl Game {
    pub fn new(cx: &Context) -> Self {
        let played = cx.tables.local.as_ref().map(|table| table.game().identity());
        Self { play: Play::new(cx), played }
    }

    /// Begins `game` in place of the saved one, and asks first if that would lose any flicks.
    pub fn start(game: LocalGame, cx: &mut Context) -> Go {
        let begin = |cx: &mut Context| {
            cx.tables.local = Some(LocalTable::new(game));
            Go::from_home(Self::new(cx))
        };
        if !cx.tables.local.as_ref().is_some_and(|table| table.game().is_under_way()) {
            return begin(cx);
        }
        let words = cx.strings();
        Confirm::ask(
            [&words.replace_question, &words.replace_why, &words.not_now, &words.start_new],
            begin,
        )
    }

    pub fn challenge(rank: Rank, cx: &mut Context) -> Go {
        Self::start(LocalGame::for_rank(rank, cx.seed()), cx)
    }

    /// The first help in a rank's match is asked about.
    fn use_tool(&mut self, tool: Tool, cx: &mut Context) -> Go {
        let table = cx.tables.local.as_ref().map(Table::view);
        let counts = table.is_some_and(|table| table.rank().is_some() && !table.was_helped());
        if counts && matches!(tool, Tool::Hint | Tool::Map | Tool::Undo) {
            let words = &cx.strings().ladder;
            let words: [&str; 4] =
                [&words.help_question, &words.help_why, &words.go_without, &words.take_help];
            return Confirm::ask(words, move |_| Go::reply(Message::TakeHelp(tool)));
        }
        self.at_table(cx, |play, table, _| play.use_tool(tool, table))
    }

    /// Nothing of one game, such as a map that was left on, goes on into the next.
    fn follow(&mut self, table: &LocalTable, cx: &Context) {
        if self.played.replace(table.game().identity()) != self.played {
            self.play = Play::new(cx);
        }
    }

    /// Makes a change at the table, and follows up whatever comes of it.
    fn at_table(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce(&mut Play, &mut LocalTable, &mut Context),
    ) -> Go {
        let Some(mut table) = cx.tables.local.take() else { return Go::Close };
        let placer = placing_side(&table.view());
        self.follow(&table, cx);
        change(&mut self.play, &mut table, cx);
        self.follow(&table, cx);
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
        let next = result::promotion(&table, &shared.profile.progress).and_then(Rank::next);
        let challenge =
            next.map(|it| (it, strings.challenge.fill(&[("name", &strings.rank_name(it))])));
        let buttons = result::Buttons {
            main: match &challenge {
                Some((next, text)) => (Message::Challenge(*next), text),
                None => (Message::PlayAgain, &strings.play_again),
            },
            review: Message::Review,
            share: Message::Share,
            people: None,
            react: None,
            way_out: (Message::Home, &strings.home),
        };
        result::show(ui, &table, shared, &buttons);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let finished = || cx.tables.local.as_ref()?.view().past_game();
        match message {
            Message::Tool(Tool::ShareShot) => {
                self.play.share_shot(cx);
                Go::Stay
            }
            Message::Tool(tool) => self.use_tool(tool, cx),
            Message::TakeHelp(tool) => self.at_table(cx, |play, table, _| {
                table.note_help();
                play.use_tool(tool, table);
            }),
            Message::PlayAgain => self.at_table(cx, |_, table, _| table.play_again()),
            Message::Challenge(rank) => Self::challenge(rank, cx),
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
