//! The board of a game by link.

use alkkagi_online::protocol::{Link, LinkGame};

use super::message;
use crate::app::play::{self, Menu, Places, Play, ResultButtons};
use crate::app::route::{Question, Route};
use crate::app::saves::LinkArrival;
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
    Menu,
    Send,
    WatchAgain,
    Rematch,
    Back,
}

impl LinkBoard {
    /// A free seat, or one with this device's own id, is taken under the player's present name. Any
    /// other keeps the name that it has in the game.
    pub fn open(link: LinkGame, cx: &mut Context) -> Option<Self> {
        let mut game = match cx.profile.links.arrival(&link, cx.profile.today) {
            LinkArrival::Known(game) => *game,
            _ => return None,
        };
        let own_id = cx.profile.links.own_id;
        if let Some(you) =
            game.you.filter(|_| game.own_seat().is_none_or(|seat| Some(seat.id) == own_id))
        {
            game.link.set_friend(you, cx.profile.as_friend(cx.platform));
        }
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
        let link = self.table.known().link;
        let text = message::with_link(cx.strings(), &link, &cx.url(&Link::Move(link.clone())));
        cx.share_move(link, &text);
        // With no share sheet it has been copied, and saved as sent, already.
        self.at_table(cx, |_, _| ());
    }

    /// In the place of the coach's buttons.
    fn buttons(&self, ui: &mut Ui, table: &TableView, known: &KnownGame) {
        let mut area = Places::new(ui, table).tools;
        if table.may_end_match {
            let is_tall = area.h >= 2.0 * ROW;
            let place = if is_tall { area.cut_top(ROW) } else { area.cut_left(0.42 * area.w) };
            area.cut_left(if is_tall { 0.0 } else { GAP });
            play::end_match_button(ui, table, place);
        }
        let area = area.cut_bottom(ROW);
        if self.table.may_send() {
            ui.button(
                Message::Send,
                send_label(ui, known),
                area,
                Emphasis::main_if(known.has_news),
            );
        } else if self.table.may_watch_again() {
            ui.button(Message::WatchAgain, &ui.strings.watch_again, area, Emphasis::Quiet);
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
        let menu = Menu { message: Message::Menu, icon: Icon::Menu, label: &strings.menu };
        self.play.show(ui, &table, shared, menu);

        let (send, back) =
            ((Message::Send, send_label(ui, &known)), (Message::Back, strings.back.as_str()));
        match &table.placing {
            _ if ui.is_covered => {}
            Some(_) if self.table.may_send() => {
                let choices = [send, (Message::Menu, &strings.menu), back];
                ui.dialog(f32::MAX, &words.placed, &words.placed_why, &choices);
            }
            None if table.outcome.is_some() => {
                let is_sent = !known.has_news && Some(known.link.sender) == known.you;
                let main = match known.you {
                    None => (Message::Menu, strings.menu.as_str()),
                    Some(_) if known.has_news => send,
                    Some(_) => (Message::Rematch, strings.play_again.as_str()),
                };
                let buttons = ResultButtons {
                    main,
                    extra: is_sent.then_some((Message::Send, &words.resend)),
                    menu: known.you.map(|_| Message::Menu),
                    is_urgent: known.has_news,
                    react: None,
                    way_out: back,
                };
                self.play.show_result(ui, &table, shared, buttons);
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
            Message::Send => self.send(cx),
            Message::Menu => return Go::Open(Route::LinkMenu(self.table.known().link.id)),
            Message::WatchAgain => self.at_table(cx, |board, _| board.table.watch_again()),
            Message::Rematch => {
                let known = self.table.known();
                return Go::Replace(cx.new_link_game(known.link.game.setup(), Some(&known)));
            }
            Message::Back => return Go::Close,
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input == Input::Rematch {
            return self.update(Message::Rematch, cx);
        }
        self.at_table(cx, |Self { play, table }, cx| {
            if input == Input::Agreed(Question::Resign) {
                table.resign();
            }
            play.input(input, table, &mut cx.at_board().1)
        })
    }
}
