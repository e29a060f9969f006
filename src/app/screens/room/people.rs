//! Everyone in the room with their tally, and the host's controls.

use alkkagi_online::protocol::{
    PeopleView, PersonNumber, PersonView, Presence, RoomView, ToServer,
};
use macroquad::color::Color;

use crate::app::online::{Online, RoomEvent};
use crate::app::paint::emblem_of;
use crate::app::route::{Mode, RoomPage, Route};
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD, MUTED, TEXT};
use crate::app::ui::{
    Align, Block, Emphasis, GAP, Icon, Press, Ui, button, column, icon_button, label, line,
    pressable, row, switch,
};
use crate::strings::{Phrase, Strings};

pub struct People;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Person(PersonNumber),
    Invite,
    ChangeRules,
    Lock(bool),
    LineUp(bool),
}

/// The room, for as long as we are in it.
pub fn joined_room(online: &Online) -> Option<&RoomView> {
    online.connection().filter(|connection| connection.is_in_room())?.latest()
}

/// The button that opens the list of people.
pub fn list_button<'a>(strings: &Strings, open: Press) -> Block<'a> {
    icon_button(open, Icon::List, &strings.people.people, Emphasis::Plain)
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

pub fn name_over_detail<'a>(name: &str, colour: Color, detail: &str) -> Block<'a> {
    let name = label(name, theme::LABEL.sized(16.0).coloured(colour).aligned(Align::Left));
    column(0.0, vec![name, label(detail, theme::CAPTION.aligned(Align::Left))])
}

/// "Black 2 · host", or "No. 1 in line".
pub fn standing(strings: &Strings, room: &RoomView, person: &PersonView) -> String {
    let (words, people) = (&strings.people, &room.people);
    let place =
        match (person.state, person.seat, people.line.iter().position(|it| *it == person.number)) {
            (Presence::Left, ..) => words.gone.clone(),
            (Presence::Away, ..) => strings.away.clone(),
            (_, Some(_), _) if people.party.is_some() => words.guest.clone(),
            (_, Some(seat), _) => strings.seat(room.setup, seat),
            (_, None, Some(place)) => words.in_line.fill(&[("place", &(place + 1))]),
            (_, None, None) => strings.watching.clone(),
        };
    if people.host == Some(person.number) { format!("{place} · {}", strings.host) } else { place }
}

impl Screen for People {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, online) = (ui.strings, &shared.tables.online);
        let Some(room) = joined_room(online) else { return };
        let people = &room.people;
        let is_watching = people.person(people.you).is_some_and(|you| you.seat.is_none());
        let (words, is_host) = (&strings.people, people.are_you_host());
        let change = if online.is_between_games() { Emphasis::Main } else { Emphasis::Disabled };
        let (line_up, text) = line_button(strings, people, Message::LineUp);
        let mut persons: Vec<_> = people.persons.iter().filter(|it| !it.removed).collect();
        persons.sort_by_key(|person| std::cmp::Reverse(person.wins));
        let entries = persons.iter().map(|person| entry(strings, room, person));
        let invite = icon_button(Message::Invite, Icon::QrCode, &words.invite, Emphasis::Plain);
        // The list may be long, so the controls come first.
        ui.list(
            420.0,
            vec![
                ui.header_with(&words.people, invite),
                switch(Message::Lock(!people.locked).into(), &words.lock, people.locked)
                    .only_if(is_host),
                row(
                    GAP,
                    vec![
                        button(Message::ChangeRules, &words.change_rules, change).only_if(is_host),
                        button(line_up, text, Emphasis::Plain).only_if(is_watching),
                    ],
                ),
                column(6.0, entries.collect()),
            ],
        );
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Person(number) => return Go::Open(Route::InRoom(RoomPage::Person(number))),
            Message::Invite => return Go::Open(Route::InRoom(RoomPage::Invitation)),
            Message::Lock(locked) => cx.tables.online.send(ToServer::Lock { locked }),
            Message::LineUp(wanted) => cx.tables.online.send(ToServer::LineUp { wanted }),
            Message::ChangeRules => return Go::Replace(Route::setup(Mode::Change)),
        }
        Go::Stay
    }

    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        Go::close_if(cx.tables.online.people().is_none())
    }
}

fn entry<'a>(strings: &Strings, room: &RoomView, person: &PersonView) -> Block<'a> {
    let words = &strings.people;
    let (name, standing) = (words.name(&person.name), standing(strings, room, person));
    let tally = words.tally.fill(&[("wins", &person.wins), ("games", &person.games)]);
    let colour = match person.state {
        _ if person.number == room.people.you => GOLD,
        Presence::Here => TEXT,
        _ => MUTED,
    };
    let detail = if person.games > 0 { format!("{standing} · {tally}") } else { standing.clone() };
    let about = name_over_detail(&name, colour, &detail);
    let face = line(8.0, vec![emblem_of(person.name.alias, 34.0), about.filling()]);
    pressable(
        Message::Person(person.number),
        &format!("{name}, {standing}, {tally}"),
        Emphasis::Plain,
        face,
    )
}
