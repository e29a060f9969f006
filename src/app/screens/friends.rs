//! The ways to play a friend, each with what it needs.

use macroquad::math::Rect;

use super::join::Join;
use super::link_list::LinkList;
use super::room::Destination;
use super::server_address::ServerAddress;
use super::setup::{Mode, Setup};
use super::{invite, open_link};
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD, MUTED, alpha};
use crate::app::ui::{Align, Cut, Emphasis, GAP, Icon, Shape, Ui};
use crate::platform::{CAN_HOST, Role};
use crate::strings::{Phrase, Strings};

const TALLEST_WAY: f32 = 84.0;

pub struct Friends;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Play(Mode),
    ByLink,
    Join,
    QuickMatch,
    Paste,
    NeedServer,
}

struct Way<'a> {
    message: Message,
    icon: Icon,
    name: &'a Phrase,
    needs: &'a Phrase,
}

fn ways(strings: &Strings, has_server: bool) -> Vec<Way<'_>> {
    use Message::*;
    let words = &strings.friends;
    let way = |message, icon, name, needs| Way { message, icon, name, needs };
    let mut ways = Vec::new();
    if CAN_HOST {
        ways.push(way(Play(Mode::Nearby), Icon::QrCode, &words.nearby, &words.about_nearby));
    }
    ways.push(way(ByLink, Icon::Speech, &strings.link.title, &words.about_link));
    ways.push(way(
        Play(Mode::OneDevice),
        Icon::Phone,
        &strings.two_on_one,
        &words.about_one_device,
    ));
    if has_server {
        ways.extend([
            way(Play(Mode::Online), Icon::Share, &strings.invite_friends, &words.about_online),
            way(Join, Icon::Keypad, &strings.got_a_code, &words.about_code),
            way(QuickMatch, Icon::Bolt, &strings.people.quick_match, &words.about_quick_match),
        ]);
    } else {
        ways.extend([
            way(Paste, Icon::List, &words.paste_link, &words.about_paste),
            way(NeedServer, Icon::Share, &strings.invite_friends, &words.about_no_server),
        ]);
    }
    ways
}

impl Screen for Friends {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (columns, content) = (if ui.is_wide() { 2 } else { 1 }, ui.content());
        let mut area = content.centred(content.w.min(columns as f32 * 400.0), content.h);
        ui.header(&mut area, &ui.strings.friends.title);
        area.cut_top(GAP);
        let ways = ways(ui.strings, shared.profile.home_server().is_some());
        let height = (area.h / ways.len().div_ceil(columns) as f32 - GAP).min(TALLEST_WAY);
        for row in ways.chunks(columns) {
            let strip = area.cut_row(height);
            for (index, way) in row.iter().enumerate() {
                way.show(ui, strip.column(index, columns, GAP));
            }
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Play(mode) => Go::open(Setup(mode)),
            Message::ByLink => Go::open(LinkList::default()),
            Message::Join => Go::open(Join::default()),
            Message::QuickMatch => invite::follow(vec![Destination::Stranger], Go::from_home, cx),
            Message::NeedServer => Go::open(NeedServer),
            Message::Paste => {
                cx.platform.paste();
                Go::Stay
            }
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Input::Pasted(text) = input { open_link(&text, cx) } else { Go::Stay }
    }
}

impl Way<'_> {
    fn show(&self, ui: &mut Ui, rect: Rect) {
        let (face, colour) = ui.button_face(self.message, self.name, rect, Emphasis::Plain);
        let mut inside = face.centred(face.w - 20.0, 56.0);
        let badge = inside.cut_left(40.0).center();
        let tint = if matches!(self.message, Message::NeedServer) { MUTED } else { GOLD };
        ui.draw(Shape::disc(badge, 20.0, alpha(tint, 0.14)));
        ui.icon(self.icon, badge, 7.0, tint);
        inside.cut_left(12.0);
        let style = theme::CAPTION.aligned(Align::Left);
        let height = ui.paragraph_height(self.needs, inside.w, style);
        let mut words = inside.centred(inside.w, 23.0 + height);
        ui.text(self.name, words.cut_top(23.0), theme::LABEL.coloured(colour).aligned(Align::Left));
        ui.wrapped(self.needs, words, style);
        ui.describe(format!("needs-{:?}", self.message), Role::Paragraph, self.needs, words);
    }
}

/// Says how to get a server, to someone who has none.
pub struct NeedServer;

#[derive(Debug, Clone, Copy)]
pub enum Answer {
    GiveAddress,
    NotNow,
}

impl Screen for NeedServer {
    type Message = Answer;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let (strings, words) = (ui.strings, &ui.strings.friends);
        let choices = [
            (Answer::GiveAddress, words.give_address.as_str()),
            (Answer::NotNow, &strings.not_now),
        ];
        ui.dialog(ui.age, &words.no_server, &words.no_server_why, &choices);
    }

    fn update(&mut self, answer: Answer, _: &mut Context) -> Go {
        match answer {
            Answer::GiveAddress => Go::replace(ServerAddress::new(None)),
            Answer::NotNow => Go::Close,
        }
    }
}
