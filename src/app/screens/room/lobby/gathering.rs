//! A party's lobby: its guests, before the first knock-out.

use alkkagi_online::protocol::{MAX_GUESTS, PersonView, Presence};
use macroquad::math::{Rect, Vec2, vec2};

use super::{Message, heading, main_button, nickname_offer, people};
use crate::app::paint::emblem;
use crate::app::table::RemoteTable;
use crate::app::ui::{
    Block, Cut, Emphasis, GAP, Ui, button, column, paragraph, picture, row, theme,
};

pub fn show(ui: &mut Ui, table: &RemoteTable, ways_in: Block) {
    ui.page.scene.push("gathering");
    ui.page.keeps_awake = true;
    let people = &table.latest().people;
    let (strings, words) = (ui.strings, &ui.strings.people);
    let guests: Vec<_> = people.persons.iter().filter(|person| person.seat.is_some()).collect();
    let count = words.guests.fill(&[("count", &guests.len()), ("most", &MAX_GUESTS)]);
    let status = if table.is_connected() { count } else { strings.cut_off(people) };
    let board = strings.setup(table.latest().setup);
    let share = (Message::ShareLink, &strings.share);
    let (other, main) = match people.person(people.you).and_then(|you| you.seat) {
        _ if people.are_you_host() && guests.len() > 1 => (share, (Message::Start, &strings.start)),
        None => (share, people::line_button(strings, people, Message::LineUp)),
        Some(_) => ((Message::CopyLink, &strings.copy_link), share),
    };
    let controls = vec![
        heading(&status, &board),
        paragraph("host", &words.waiting_for_host, theme::CAPTION).only_if(!people.are_you_host()),
        picture(vec2(0.0, 60.0), 0.0, |ui, area| faces(ui, area, &guests)),
        nickname_offer(strings, people),
        row(GAP, vec![button(other.0, other.1, Emphasis::Plain), main_button(main, people)]),
    ];
    let header = ui.header_with(&words.party, people::list_button(strings, Message::People.into()));
    ui.panes(header, ways_in, column(8.0, controls));
}

fn faces(ui: &mut Ui, area: Rect, guests: &[&PersonView]) {
    let (rows, in_a_row) = (guests.len().div_ceil(11).max(1), guests.len().clamp(1, 11));
    let step = (area.w / in_a_row as f32).min(area.h / rows as f32).min(52.0);
    let mut area = area.centred(area.w, step * rows as f32);
    for row in guests.chunks(in_a_row) {
        let strip = area.cut_top(step).centred(step * row.len() as f32, step);
        for (index, guest) in row.iter().enumerate() {
            let centre = strip.column(index, row.len(), 0.0).center();
            let is_here = guest.state == Presence::Here;
            let draw = |ui: &mut Ui| emblem(ui, guest.name.alias, centre, step * 0.44);
            ui.faded(if is_here { 1.0 } else { 0.4 }, Vec2::ZERO, draw);
        }
    }
}
