//! The board of a game by link.

use alkkagi_online::protocol::{Friend, Link, LinkGame};
use alkkagi_rules::game::Setup;
use alkkagi_rules::physics::Side;

use super::replay::Replay;
use crate::app::play::{Menu, Places, Play, Tool, result};
use crate::app::saves::KnownGame;
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{LinkTable, Table, TableView};
use crate::app::ui::{Cut, Emphasis, GAP, Icon, ROW, Ui};

pub struct LinkBoard {
    play: Play,
    table: LinkTable,
    is_asking_to_resign: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Tool(Tool),
    Send,
    Resign,
    Confirm,
    NotNow,
    Review,
    Share,
    Rematch,
    Back,
}

impl LinkBoard {
    /// It is not saved until the player has done something in it.
    pub fn start(setup: Setup, friend: Option<Friend>, cx: &mut Context) -> Self {
        let (seed, own) = (cx.seed(), cx.profile.as_friend(cx.platform));
        let link = LinkGame::new((seed >> 32) as u32, setup.with_seed(seed as u32), own, friend);
        Self::new(KnownGame { link, you: Side::Black, seen: 0, has_news: false }, cx)
    }

    /// The player takes their seat under their present name. In a chat app's browser, which knows
    /// nothing of them, they keep the name and the id that they have in the game.
    pub fn open(mut game: KnownGame, cx: &mut Context) -> Self {
        let own = cx.profile.as_friend(cx.platform);
        let seated = match game.link.friend(game.you) {
            Some(earlier) if earlier.id != own.id && own.name.nickname.is_none() => earlier.clone(),
            Some(earlier) => Friend { id: earlier.id, ..own },
            None => own,
        };
        game.link.set_friend(game.you, seated);
        cx.profile.keep_link_game(game.clone());
        Self::new(game, cx)
    }

    fn new(game: KnownGame, cx: &Context) -> Self {
        let score = cx.profile.links.score_before(&game);
        Self { play: Play::new(cx), table: LinkTable::new(game, score), is_asking_to_resign: false }
    }

    /// Makes a change at the table, and saves what comes of it.
    fn at_table(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce(&mut Play, &mut LinkTable, &mut Context),
    ) {
        // Another tab may have moved, and a flick cannot be taken back.
        let saved = cx.profile.links.get(self.table.known().link.id);
        if let Some(saved) = saved.filter(|saved| *saved != self.table.known()) {
            *self = Self::new(saved.clone(), cx);
        }
        let before = self.table.known().clone();
        change(&mut self.play, &mut self.table, cx);
        self.play.handle_table_events(&mut self.table, cx.device, cx.now);
        if *self.table.known() != before {
            cx.profile.keep_link_game(self.table.known().clone());
        }
    }

    fn send(&mut self, cx: &mut Context) {
        let (strings, link) = (cx.strings(), &self.table.known().link);
        let words = if link.to_act().is_some() {
            &strings.link.message
        } else {
            &strings.link.last_message
        };
        let text = format!("{words} {}", cx.url(&Link::Move(link.clone())));
        if cx.share_text(&text, &strings.link.copied, &strings.cannot_copy_link) {
            self.at_table(cx, |_, table, _| table.note_sent());
        }
    }

    fn send_label<'a>(&self, ui: &Ui<'a>) -> &'a str {
        let words = &ui.strings.link;
        if self.table.known().has_news { &words.send } else { &words.send_again }
    }

    /// In the place of the coach's buttons.
    fn buttons(&self, ui: &mut Ui, table: &TableView, is_saved: bool) {
        let mut area = Places::new(ui, table).tools;
        let resign = if area.h < 2.0 * ROW {
            let cell = area.cut_left(0.3 * area.w);
            area.cut_left(GAP);
            cell
        } else {
            area.cut_top(ROW)
        };
        if is_saved {
            ui.button(Message::Resign, &ui.strings.link.resign, resign, Emphasis::Quiet);
        }
        if self.table.may_send() {
            let emphasis =
                if self.table.known().has_news { Emphasis::Main } else { Emphasis::Plain };
            ui.button(Message::Send, self.send_label(ui), area.cut_bottom(ROW), emphasis);
        }
    }

    fn result(&self, ui: &mut Ui, table: &TableView, shared: &Shared) {
        let (strings, known) = (ui.strings, self.table.known());
        let send = (Message::Send, self.send_label(ui));
        let buttons = result::Buttons {
            main: if known.has_news { send } else { (Message::Rematch, &strings.play_again) },
            review: Message::Review,
            share: Message::Share,
            people: (!known.has_news && known.link.sender == known.you)
                .then_some((Message::Send, &strings.link.resend)),
            react: None,
            way_out: (Message::Back, &strings.back),
        };
        result::show(ui, table, shared, &buttons);
    }
}

impl Screen for LinkBoard {
    type Message = Message;
    const LAYER: Layer = Layer::Board;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, words, table) = (ui.strings, &ui.strings.link, self.table.view());
        let menu = Menu { message: Message::Back, icon: Icon::Back, label: &strings.back };
        self.play.show(ui, &table, shared, menu, Message::Tool);
        match &table.placing {
            _ if ui.is_covered => {}
            _ if self.is_asking_to_resign => {
                let choices = [
                    (Message::NotNow, strings.not_now.as_str()),
                    (Message::Confirm, &words.resign),
                ];
                ui.dialog(f32::MAX, &words.resign_question, &words.resign_why, &choices);
            }
            Some(placing) if !placing.may_arrange => {
                let choices = [
                    (Message::Send, self.send_label(ui)),
                    (Message::Resign, &words.resign),
                    (Message::Back, &strings.back),
                ];
                ui.dialog(f32::MAX, &words.placed, &words.placed_why, &choices);
            }
            Some(_) => {}
            None if table.outcome.is_some() => self.result(ui, &table, shared),
            None if table.is_at_break() => {}
            None => self.buttons(
                ui,
                &table,
                shared.profile.links.get(self.table.known().link.id).is_some(),
            ),
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        self.is_asking_to_resign = matches!(message, Message::Resign);
        match (message, self.table.view().past_game()) {
            (Message::Tool(Tool::ShareShot), _) => self.play.share_shot(cx),
            (Message::Tool(tool), _) => {
                self.at_table(cx, |play, table, _| play.use_tool(tool, table))
            }
            (Message::Send, _) => self.send(cx),
            (Message::Confirm, _) => self.at_table(cx, |_, table, _| table.resign()),
            (Message::Review, Some(game)) => return Go::open(Replay::review(game)),
            (Message::Share, Some(game)) => cx.share_replay(&game.replay),
            (Message::Rematch, _) => {
                let known = self.table.known();
                return Go::replace(Self::start(
                    known.link.game.setup(),
                    known.friend().cloned(),
                    cx,
                ));
            }
            (Message::Back, _) => return Go::Close,
            (Message::Resign | Message::NotNow | Message::Review | Message::Share, _) => {}
        }
        Go::Stay
    }

    fn back(&mut self, _: &mut Context) -> Go {
        Go::close_if(!std::mem::take(&mut self.is_asking_to_resign))
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Input::Pasted(text) = input {
            return super::open_link(&text, cx);
        }
        self.at_table(cx, |play, table, cx| {
            play.input(input, table, &mut cx.profile.settings, cx.cues)
        });
        Go::Stay
    }

    fn advance(&mut self, seconds: f64, cx: &mut Context) {
        self.at_table(cx, |play, table, cx| play.advance(seconds, table, cx));
    }
}
