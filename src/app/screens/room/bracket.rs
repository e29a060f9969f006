//! A party away from its boards, once a knock-out has been drawn.

use alkkagi_online::client::Status;
use alkkagi_online::protocol::{PartyView, PeopleView, ToServer};
use macroquad::math::Rect;

use super::invitation::Invitation;
use super::people::{self, People};
use super::{bracket_chart, leave};
use crate::app::online::Connection;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD, TEXT};
use crate::app::ui::{Cut, Emphasis, Icon, ROW, Ui};
use crate::platform::Role;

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
        if let Some((people, party)) = connection.people().zip(connection.party()) {
            knock_out(ui, connection, people, party, self.page);
        }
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
            Message::Invite => return Go::open(Invitation),
            Message::People => return Go::open(People::default()),
        }
        Go::Stay
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        leave::ask_if_playing(cx)
    }
}

fn knock_out(
    ui: &mut Ui,
    connection: &Connection,
    people: &PeopleView,
    party: &PartyView,
    page: Option<usize>,
) {
    ui.page.scene.push("bracket");
    ui.page.keeps_awake = true;
    let (strings, words, mut area) = (ui.strings, &ui.strings.people, ui.content());
    let beside_people = Rect::new(area.right() - 2.0 * ROW - 6.0, area.y, ROW, ROW);
    people::header(ui, &mut area, &words.bracket, Message::People);
    ui.icon_button(Message::Invite, Icon::QrCode, &words.invite, beside_people, Emphasis::Plain);
    let champion = party.champion().and_then(|number| people.person(number));
    let status = match (champion, party.place_of(people.you)) {
        _ if connection.status() != Status::Seated => strings.cut_off(people),
        (Some(champion), _) => words.champion.fill(&[("name", &words.name(&champion.name))]),
        (None, Some(place)) if party.bracket[place / 2].is_none() => words.next_soon.clone(),
        _ if party.live.is_empty() => words.between_rounds.clone(),
        (None, Some(_)) => words.knocked_out.clone(),
        (None, None) => words.tap_to_watch.clone(),
    };
    let style = champion
        .map_or(theme::CAPTION.coloured(TEXT), |_| theme::HEADING.sized(22.0).coloured(GOLD));
    ui.say_named("status", Role::Status, &status, area.cut_top(32.0), style);

    let may_start = champion.is_some() && people.are_you_host();
    let mut footer = Rect { h: ROW, ..area.cut_bottom(ROW) };
    footer = footer.centred(footer.w.min(420.0), ROW);
    if may_start {
        let is_alone = bracket_chart::fits_whole(area, party);
        let button = if is_alone { footer } else { footer.cut_right(footer.w * 0.36) };
        footer.cut_right(6.0);
        ui.small_button(Message::Start, &words.again_party, button, Emphasis::Main);
    }
    bracket_chart::show(ui, area, footer, people, party, page);
}
