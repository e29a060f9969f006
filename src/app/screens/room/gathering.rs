//! A party's lobby: its guests, before the first knock-out.

use alkkagi_online::protocol::{Invite, MAX_GUESTS, Presence};
use macroquad::math::vec2;

use super::lobby::{self, Message};
use super::{invitation, people};
use crate::app::paint::emblem;
use crate::app::table::RemoteTable;
use crate::app::ui::{Cut, Emphasis, GAP, ROW, Ui, theme};
use crate::platform::Role;

pub fn show(ui: &mut Ui, table: &RemoteTable, link: &Invite) {
    const FACES: f32 = 68.0;
    ui.page.scene.push("gathering");
    ui.page.keeps_awake = true;
    let people = &table.latest().people;
    let (strings, words) = (ui.strings, &ui.strings.people);
    let (mut picture, mut controls) =
        ui.panes(56.0 + FACES + lobby::nickname_row(people) + ROW + 3.0 * GAP);
    people::header(ui, &mut picture, &words.party, Message::People);
    invitation::show(ui, picture, link, people.nearby);

    let guests: Vec<_> = people.persons.iter().filter(|person| person.seat.is_some()).collect();
    let count = words.guests.fill(&[("count", &guests.len()), ("most", &MAX_GUESTS)]);
    let status = if table.is_connected() { count } else { strings.cut_off(people) };
    let mut lines = controls.cut_row(56.0);
    ui.say_named("status", Role::Status, &status, lines.cut_top(32.0), theme::HEADING.sized(20.0));
    let note = if people.are_you_host() {
        strings.setup(table.latest().setup)
    } else {
        words.waiting_for_host.clone()
    };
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

    lobby::offer_nickname(ui, &mut controls, people);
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
