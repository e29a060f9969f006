//! A party away from its boards, once a knock-out has been drawn.

mod chart;

use alkkagi_online::client::Status;
use alkkagi_online::protocol::ToServer;

use super::{leave, people};
use crate::app::paint::emblem_of;
use crate::app::route::{RoomPage, Route};
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD, TEXT};
use crate::app::ui::{
    Emphasis, GAP, Icon, Ui, column, icon_button, line, paragraph, row, small_button, status,
};
use chart::Chart;

#[derive(Default)]
pub struct Bracket {
    /// The part of it that the player has turned to.
    page: Option<usize>,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    BracketPage(usize),
    ViewBoard(usize),
    Start,
    Invite,
    People,
}

impl Screen for Bracket {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let Some(connection) = shared.tables.online.connection() else { return };
        let Some((people, party)) = connection.people().zip(connection.party()) else { return };
        ui.page.scene.push("bracket");
        ui.page.keeps_awake = party.is_running();
        let (strings, words) = (ui.strings, &ui.strings.people);
        let invite = icon_button(Message::Invite, Icon::QrCode, &words.invite, Emphasis::Plain);
        let corner = line(6.0, vec![invite, people::list_button(strings, Message::People.into())]);
        let champion = party.champion().and_then(|number| people.person(number));
        let standing = match (champion, party.place_of(people.you)) {
            _ if connection.status() != Status::Seated => strings.cut_off(people),
            (Some(champion), _) => words.champion.fill(&[("name", &words.name(&champion.name))]),
            (None, Some(place)) if party.bracket[place / 2].is_none() => words.next_soon.clone(),
            _ if party.live.is_empty() => words.between_rounds.clone(),
            (None, Some(_)) => words.knocked_out.clone(),
            (None, None) => words.tap_to_watch.clone(),
        };
        let style = champion
            .map_or(theme::CAPTION.coloured(TEXT), |_| theme::HEADING.sized(22.0).coloured(GOLD));
        let crowned = champion.map(|it| emblem_of(it.name.alias, 36.0)).unwrap_or_default();
        let may_start = champion.is_some() && people.are_you_host();
        let board = connection.latest().map(|room| {
            let board = strings.setup(room.chosen_setup());
            if champion.is_some() { words.next_board.fill(&[("board", &board)]) } else { board }
        });
        let chart = Chart::new(ui, people, party, self.page);
        let footer = row(
            6.0,
            vec![
                chart.pager(strings),
                small_button(Message::Start, &words.again_party, Emphasis::Main).only_if(may_start),
            ],
        );
        let blocks = vec![
            ui.header_with(&words.bracket, corner),
            line(GAP, vec![crowned, status("status", &standing, style, 1)]),
            paragraph("setup", &board.unwrap_or_default(), theme::CAPTION.sized(12.0)),
            chart.picture().stretched(),
            footer.no_wider_than(420.0 * ui.growth),
        ];
        ui.scrolled(ui.content(), column(2.0, blocks));
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let Some(connection) = cx.tables.online.connection_mut() else { return Go::Close };
        match message {
            Message::BracketPage(page) => self.page = Some(page),
            Message::ViewBoard(bout) => {
                connection.is_at_bracket = connection.party().and_then(|it| it.shown) != Some(bout);
                connection.send(ToServer::ViewBoard { bout });
            }
            Message::Start => connection.send(ToServer::Start),
            Message::Invite => return Go::Open(Route::InRoom(RoomPage::Invitation)),
            Message::People => return Go::Open(Route::InRoom(RoomPage::People)),
        }
        Go::Stay
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        leave::ask_if_playing(cx)
    }
}
