//! The board of a game by link.

use alkkagi_online::protocol::{Friend, Link, LinkGame};

use crate::app::play::{self, Menu, Places, Play, ResultButtons};
use crate::app::route::{Question, Route};
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{KnownGame, LinkTable, Table, TableView};
use crate::app::ui::{Cut, Emphasis, GAP, Icon, ROW, Ui};

pub struct LinkBoard {
    play: Play,
    table: LinkTable,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Send,
    Resign,
    Rematch,
    Back,
}

impl LinkBoard {
    /// The player takes their seat under their present name. In a chat app's browser, which knows
    /// nothing of them, they keep the name and the id that they have in the game.
    pub fn open(link: LinkGame, cx: &mut Context) -> Option<Self> {
        let mut game = cx.profile.links.with_link(link).ok()?;
        let own = cx.profile.as_friend(cx.platform);
        let seated = match game.link.friend(game.you) {
            Some(earlier) if earlier.id != own.id && own.name.nickname.is_none() => earlier.clone(),
            Some(earlier) => Friend { id: earlier.id, ..own },
            None => own,
        };
        game.link.set_friend(game.you, seated);
        // A new game is not saved until the player has done something in it.
        if game.link.has_begun() {
            cx.profile.keep_link_game(game.clone());
        }
        Some(Self::new(game, cx))
    }

    fn new(game: KnownGame, cx: &Context) -> Self {
        let score = cx.profile.links.score_before(&game);
        Self { play: Play::new(cx), table: LinkTable::new(game, score) }
    }

    /// Makes a change at the table, and saves what comes of it.
    fn at_table<T>(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce(&mut Self, &mut Context) -> T,
    ) -> T {
        // Another tab may have moved, and a flick cannot be taken back.
        let mut before = self.table.known();
        if let Some(saved) = cx.profile.links.get(before.link.id).filter(|saved| **saved != before)
        {
            *self = Self::new(saved.clone(), cx);
            before = self.table.known();
        }
        let answer = change(self, cx);
        if self.table.known() != before {
            cx.profile.keep_link_game(self.table.known());
        }
        answer
    }

    fn send(&mut self, cx: &mut Context) {
        let (words, link) = (&cx.strings().link, self.table.known().link);
        let news = if link.to_act().is_some() { &words.message } else { &words.last_message };
        let text = format!("{news} {}", cx.url(&Link::Move(link.clone())));
        cx.share_move(link, &text);
        // With no share sheet it has been copied, and saved as sent, already.
        self.at_table(cx, |_, _| ());
    }

    /// In the place of the coach's buttons.
    fn buttons(&self, ui: &mut Ui, table: &TableView, known: &KnownGame) {
        let mut area = Places::new(ui, table).tools;
        let resign = if area.h < 2.0 * ROW {
            let cell = area.cut_left(0.3 * area.w);
            area.cut_left(GAP);
            cell
        } else {
            area.cut_top(ROW)
        };
        if known.link.has_begun() {
            ui.button(Message::Resign, &ui.strings.link.resign, resign, Emphasis::Quiet);
        }
        if self.table.may_send() {
            let emphasis = Emphasis::main_if(known.has_news);
            ui.button(Message::Send, send_label(ui, known), area.cut_bottom(ROW), emphasis);
        }
    }
}

fn send_label<'a>(ui: &Ui<'a>, known: &KnownGame) -> &'a str {
    if known.has_news { &ui.strings.link.send } else { &ui.strings.link.send_again }
}

impl Screen for LinkBoard {
    type Message = Message;

    const LAYER: Layer = Layer::Board;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, words, table) = (ui.strings, &ui.strings.link, self.table.view());
        let known = self.table.known();
        let menu = Menu { message: Message::Back, icon: Icon::Back, label: &strings.back };
        self.play.show(ui, &table, shared, menu);

        let (send, back) =
            ((Message::Send, send_label(ui, &known)), (Message::Back, strings.back.as_str()));
        match &table.placing {
            _ if ui.is_covered => {}
            Some(placing) if !placing.may_arrange => {
                let choices = [send, (Message::Resign, &words.resign), back];
                ui.dialog(f32::MAX, &words.placed, &words.placed_why, &choices);
            }
            None if table.outcome.is_some() => {
                let is_sent = !known.has_news && known.link.sender == known.you;
                let buttons = ResultButtons {
                    main: if known.has_news {
                        send
                    } else {
                        (Message::Rematch, &strings.play_again)
                    },
                    extra: is_sent.then_some((Message::Send, &words.resend)),
                    react: None,
                    way_out: back,
                };
                play::show_result(ui, &table, shared, buttons);
            }
            None if !table.is_at_break() => self.buttons(ui, &table, &known),
            _ => {}
        }
    }

    fn route(&self) -> Option<Route> {
        Some(Route::LinkGame(Box::new(self.table.known().link)))
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Send => {
                self.send(cx);
                Go::Stay
            }
            Message::Resign => Go::Open(Route::Ask(Question::Resign)),
            Message::Rematch => {
                let known = self.table.known();
                Go::Replace(cx.new_link_game(known.link.game.setup(), known.friend().cloned()))
            }
            Message::Back => Go::Close,
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        self.at_table(cx, |Self { play, table }, cx| {
            if input == Input::Agreed(Question::Resign) {
                table.resign();
            }
            play.input(input, table, &mut cx.at_board().1)
        })
    }
}
