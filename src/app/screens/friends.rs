//! The ways to play a friend, each with what it needs.

use crate::app::choices::Choices;
use crate::app::paint::Board;
use crate::app::route::{Destination, Mode, Route};
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Icon, MenuEntry, Ui};
use crate::platform::CAN_HOST;
use crate::strings::Strings;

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

fn ways(strings: &Strings, has_server: bool) -> Vec<MenuEntry<'_, Message>> {
    use Message::*;
    let words = &strings.friends;
    let way = |message, icon, name, about| MenuEntry { message, icon, name, about };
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
        let strings = ui.strings;
        ui.menu_page(
            &strings.friends.title,
            Board::still(Choices::fair().setup().opening()),
            &ways(strings, shared.profile.home_server().is_some()),
        );
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Play(mode) => Go::Open(Route::setup(mode)),
            Message::ByLink => Go::Open(Route::LinkGames),
            Message::Join => Go::Open(Route::Join(String::new())),
            Message::QuickMatch => Go::FromHome(Route::Enter(Destination::Stranger)),
            Message::NeedServer => Go::Open(Route::NeedServer),
            Message::Paste => {
                cx.platform.paste();
                Go::Stay
            }
        }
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
            Answer::GiveAddress => Go::Replace(Route::ServerAddress(String::new())),
            Answer::NotNow => Go::Close,
        }
    }
}
