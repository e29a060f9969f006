//! A party away from its boards: the guests gathering, and then the bracket.

use alkkagi_online::client::Status;
use alkkagi_online::protocol::{MAX_GUESTS, PartyView, PeopleView, Presence};
use macroquad::math::{Rect, vec2};

use super::message::Message;
use super::{bracket, invitation, people};
use crate::app::online::Connection;
use crate::app::paint::emblem;
use crate::app::ui::theme::{self, GOLD, TEXT};
use crate::app::ui::{Cut, Emphasis, GAP, ROW, Ui};
use crate::platform::Role;

/// `page` is the part of the bracket that the player has turned to.
pub fn show(ui: &mut Ui, connection: &Connection, page: Option<usize>) {
    let Some((people, party)) = connection.people().zip(connection.party()) else { return };
    ui.page.keeps_awake = true;
    if party.bracket.is_empty() {
        gathering(ui, connection, people)
    } else {
        knock_out(ui, connection, people, party, page)
    }
}

fn gathering(ui: &mut Ui, connection: &Connection, people: &PeopleView) {
    const FACES: f32 = 68.0;
    ui.page.scene.push("gathering");
    let (strings, words) = (ui.strings, &ui.strings.people);
    let (mut picture, mut controls) = ui.panes(56.0 + FACES + ROW + 3.0 * GAP);
    people::header(ui, &mut picture, &words.party);
    if let Some(seat) = connection.held_seat() {
        invitation::show(ui, picture, &seat.link);
    }

    let guests: Vec<_> = people.persons.iter().filter(|person| person.seat.is_some()).collect();
    let count = words.guests.fill(&[("count", &guests.len()), ("most", &MAX_GUESTS)]);
    let status = if connection.status() == Status::Seated { &count } else { &strings.reconnecting };
    let mut lines = controls.cut_row(56.0);
    ui.say("status", Role::Status, status, lines.cut_top(32.0), theme::HEADING.sized(20.0));
    let setup = connection.latest().map(|room| strings.setup(room.setup));
    let note = setup.filter(|_| people.are_you_host()).unwrap_or(words.waiting_for_host.clone());
    ui.paragraph("setup", &note, lines, theme::CAPTION.sized(12.0));

    let mut faces = controls.cut_row(FACES);
    let (rows, in_a_row) = (guests.len().div_ceil(11).max(1), guests.len().clamp(1, 11));
    let step = (faces.w / in_a_row as f32).min(FACES / rows as f32).min(52.0);
    faces = faces.centred(faces.w, step * rows as f32);
    for row in guests.chunks(in_a_row) {
        let strip = faces.cut_top(step).centred(step * row.len() as f32, step);
        for (index, guest) in row.iter().enumerate() {
            let centre = strip.column(index, row.len(), 0.0).center();
            let is_here = guest.state == Presence::Here;
            let draw = |ui: &mut Ui| emblem(ui, guest.name.alias, centre, step * 0.44);
            ui.faded(if is_here { 1.0 } else { 0.4 }, vec2(0.0, 0.0), draw);
        }
    }

    let row = controls.cut_bottom(ROW + 4.0);
    let share = (Message::ShareLink, &strings.share);
    let (other, main) = match people.person(people.you).and_then(|you| you.seat) {
        _ if people.are_you_host() && guests.len() > 1 => (share, (Message::Start, &strings.start)),
        None => (share, people::line_button(strings, people, Message::LineUp)),
        Some(_) => ((Message::CopyLink, &strings.copy_link), share),
    };
    ui.button(other.0, other.1, row.column(0, 2, GAP), Emphasis::Plain);
    ui.button(main.0, main.1, row.column(1, 2, GAP), Emphasis::Main);
}

fn knock_out(
    ui: &mut Ui,
    connection: &Connection,
    people: &PeopleView,
    party: &PartyView,
    page: Option<usize>,
) {
    ui.page.scene.push("bracket");
    let (strings, words, mut area) = (ui.strings, &ui.strings.people, ui.content());
    people::header(ui, &mut area, &words.bracket);
    let champion = party.champion().and_then(|number| people.person(number));
    let status = match (champion, party.place_of(people.you)) {
        _ if connection.status() != Status::Seated => strings.reconnecting.clone(),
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
        let is_alone = bracket::fits_whole(area, party);
        let button = if is_alone { footer } else { footer.cut_right(footer.w * 0.36) };
        footer.cut_right(6.0);
        ui.small_button(Message::Start, &words.again_party, button, Emphasis::Main);
    }
    bracket::show(ui, area, footer, people, party, page);
}
