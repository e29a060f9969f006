//! Everyone in the room with their tally, and the host's controls.

use alkkagi_online::protocol::{PeopleView, PersonNumber, PersonView, Presence, ToServer};
use alkkagi_rules::game;
use macroquad::math::Rect;

use super::person::PersonCard;
use crate::app::online::{Connection, RoomEvent};
use crate::app::paint::emblem;
use crate::app::screen::{Go, Screen};
use crate::app::screens::setup::{Mode, Setup};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD, MUTED, TEXT};
use crate::app::ui::{self, Align, Cut, Emphasis, GAP, Icon, ROW, Ui};
use crate::strings::{Phrase, Strings};

const STEP: f32 = ROW + 6.0;

#[derive(Default)]
pub struct People {
    page: usize,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Person(PersonNumber),
    Page(usize),
    ChangeRules,
    Lock(bool),
    LineUp(bool),
}

/// Draws a header with a button that opens the list of people.
pub fn header(ui: &mut Ui, area: &mut Rect, title: &str, open: impl ui::Message) {
    let corner = { *area }.cut_top(ROW).cut_right(ROW);
    ui.header(area, title);
    let label = &ui.strings.people.people;
    ui.icon_button(open, Icon::List, label, corner, Emphasis::Plain);
}

/// A watcher's button for joining or leaving the waiting line.
pub fn line_button<'a, M>(
    strings: &'a Strings,
    people: &PeopleView,
    message: fn(bool) -> M,
) -> (M, &'a Phrase) {
    let is_in_line = people.line.contains(&people.you);
    (
        message(!is_in_line),
        if is_in_line { &strings.people.leave_line } else { &strings.people.line_up },
    )
}

/// "Black 2 · host", or "No. 1 in line".
pub fn standing(
    strings: &Strings,
    people: &PeopleView,
    setup: game::Setup,
    person: &PersonView,
) -> String {
    let words = &strings.people;
    let place =
        match (person.state, person.seat, people.line.iter().position(|it| *it == person.number)) {
            (Presence::Left, ..) => words.gone.clone(),
            (Presence::Away, ..) => strings.away.clone(),
            (_, Some(_), _) if people.party.is_some() => words.guest.clone(),
            (_, Some(seat), _) => strings.seat(setup, seat),
            (_, None, Some(place)) => words.in_line.fill(&[("place", &(place + 1))]),
            (_, None, None) => strings.watching.clone(),
        };
    if people.host == Some(person.number) { format!("{place} · {}", strings.host) } else { place }
}

impl People {
    /// Lists the people, with the most wins first.
    fn list(&self, ui: &mut Ui, mut area: Rect, people: &PeopleView, setup: game::Setup) {
        let mut persons: Vec<_> = people.persons.iter().collect();
        persons.sort_by_key(|person| std::cmp::Reverse(person.wins));
        for person in ui.page_of(&persons, self.page, STEP, &mut area, Message::Page) {
            row(ui, area.cut_top(STEP).cut_top(ROW), people, setup, person);
        }
    }
}

impl Screen for People {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, online) = (ui.strings, &shared.tables.online);
        let Some((people, room)) =
            online.people().zip(online.connection().and_then(Connection::latest))
        else {
            return;
        };
        let is_watching = people.person(people.you).is_some_and(|you| you.seat.is_none());
        let rows = 2 * u8::from(people.are_you_host()) + u8::from(is_watching);
        let (list, mut controls) = ui.panes(f32::from(rows) * (ROW + GAP));
        let mut list = if rows == 0 { ui.content() } else { list };
        list = list.centred(list.w.min(420.0), list.h);
        ui.header(&mut list, &strings.people.people);
        list.cut_top(GAP);
        self.list(ui, list, people, room.setup);

        if people.are_you_host() {
            let lock = Message::Lock(!people.locked);
            ui.switch(lock, &strings.people.lock, controls.cut_row(ROW), people.locked);
            let emphasis = if online.may_rearrange() { Emphasis::Main } else { Emphasis::Disabled };
            ui.button(
                Message::ChangeRules,
                &strings.people.change_rules,
                controls.cut_row(ROW),
                emphasis,
            );
        }
        if is_watching {
            let (message, label) = line_button(strings, people, Message::LineUp);
            ui.button(message, label, controls.cut_row(ROW), Emphasis::Plain);
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Person(number) => return Go::open(PersonCard::new(number)),
            Message::Page(page) => self.page = page,
            Message::Lock(locked) => cx.tables.online.send(ToServer::Lock { locked }),
            Message::LineUp(wanted) => cx.tables.online.send(ToServer::LineUp { wanted }),
            Message::ChangeRules => {
                let room = cx.tables.online.connection().and_then(Connection::latest);
                if let Some(room) = room {
                    cx.profile.settings.adopt(room.setup);
                }
                return Go::replace(Setup(Mode::Change));
            }
        }
        Go::Stay
    }

    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        Go::close_if(cx.tables.online.people().is_none())
    }
}

fn row(ui: &mut Ui, rect: Rect, people: &PeopleView, setup: game::Setup, person: &PersonView) {
    let (strings, words) = (ui.strings, &ui.strings.people);
    let (name, standing) = (words.name(&person.name), standing(strings, people, setup, person));
    let tally = words.tally.fill(&[("wins", &person.wins), ("games", &person.games)]);
    let label = format!("{name}, {standing}, {tally}");
    let (face, _) = ui.button_face(Message::Person(person.number), &label, rect, Emphasis::Plain);
    let mut inside = face.centred(face.w - 16.0, 38.0);
    emblem(ui, person.name.alias, inside.cut_left(34.0).center(), 16.0);
    inside.cut_left(8.0);
    if person.games > 0 {
        ui.text(&tally, inside.cut_right(92.0), theme::LABEL.sized(14.0).aligned(Align::Right));
    }
    ui.named_text(&standing, inside.cut_bottom(17.0), theme::CAPTION.aligned(Align::Left));
    let colour = match person.state {
        _ if person.number == people.you => GOLD,
        Presence::Here => TEXT,
        _ => MUTED,
    };
    ui.named_text(&name, inside, theme::LABEL.sized(16.0).coloured(colour).aligned(Align::Left));
}
