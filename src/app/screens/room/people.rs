//! Everyone in the room with their tally, and the host's controls.

use alkkagi_online::protocol::{PeopleView, PersonNumber, PersonView, Presence, ToServer};
use alkkagi_rules::game;

use crate::app::online::{Connection, RoomEvent};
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
        let (words, is_host) = (&strings.people, people.are_you_host());
        let change = if online.is_between_games() { Emphasis::Main } else { Emphasis::Disabled };
        let (line_up, text) = line_button(strings, people, Message::LineUp);
        let mut persons: Vec<_> = people.persons.iter().filter(|it| !it.removed).collect();
        persons.sort_by_key(|person| std::cmp::Reverse(person.wins));
        let entries = persons.iter().map(|person| entry(strings, people, room.setup, person));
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

fn entry<'a>(
    strings: &Strings,
    people: &PeopleView,
    setup: game::Setup,
    person: &PersonView,
) -> Block<'a> {
    let words = &strings.people;
    let (name, standing) = (words.name(&person.name), standing(strings, people, setup, person));
    let tally = words.tally.fill(&[("wins", &person.wins), ("games", &person.games)]);
    let colour = match person.state {
        _ if person.number == people.you => GOLD,
        Presence::Here => TEXT,
        _ => MUTED,
    };
    let detail = if person.games > 0 { format!("{standing} · {tally}") } else { standing.clone() };
    let about = column(
        0.0,
        vec![
            label(&name, theme::LABEL.sized(16.0).coloured(colour).aligned(Align::Left)),
            label(&detail, theme::CAPTION.aligned(Align::Left)),
        ],
    );
    let face = line(8.0, vec![emblem_of(person.name.alias, 34.0), about.filling()]);
    pressable(
        Message::Person(person.number),
        &format!("{name}, {standing}, {tally}"),
        Emphasis::Plain,
        face,
    )
}
