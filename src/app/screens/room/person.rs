//! The card for one person in a room, with what this player may do about them.

use alkkagi_online::protocol::{PersonNumber, PersonView, Presence, RoomView, ToServer};
use alkkagi_rules::game::Seat;

use super::people::{joined_room, standing};
use crate::app::online::RoomEvent;
use crate::app::paint::emblem_of;
use crate::app::route::Route;
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme;
use crate::app::ui::{
    Align, Back, Emphasis, GAP, ROW, Ui, button, column, line, paragraph, row, say, small_button,
};
use crate::platform::Role;
use crate::strings::Strings;

pub struct PersonCard {
    number: PersonNumber,
    is_asking: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Sit(Seat),
    Name,
    /// This watcher is that missing player.
    Identify(PersonNumber),
    SitOut,
    FreeSeat(Seat),
    HideNickname(bool),
    Remove,
    Confirm,
    NotNow,
}

impl PersonCard {
    pub fn new(number: PersonNumber) -> Self {
        Self { number, is_asking: false }
    }
}

impl Screen for PersonCard {
    type Message = Message;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, words, online) = (ui.strings, &ui.strings.people, &shared.tables.online);
        let Some(room) = joined_room(online) else { return };
        let people = &room.people;
        let Some(person) = people.person(self.number) else { return };
        if self.is_asking {
            ui.page.scene.push("asking");
            let choices =
                [(Message::NotNow, strings.not_now.as_str()), (Message::Confirm, &words.remove)];
            let question = words.remove_question.fill(&[("name", &words.name(&person.name))]);
            return ui.dialog(f32::MAX, &question, &words.remove_why, &choices);
        }
        let mut rows = actions(strings, room, person, online.is_between_games());
        let is_hidden = online.connection().and_then(|it| it.is_nickname_hidden(self.number));
        if let Some(is_hidden) = is_hidden.filter(|_| self.number != people.you) {
            let label = if is_hidden { &words.show_nickname } else { &words.hide_nickname };
            rows.push(vec![(Message::HideNickname(!is_hidden), label.to_string())]);
        }
        let about = column(
            0.0,
            vec![
                say(
                    "title",
                    Role::Heading,
                    &words.name(&person.name),
                    theme::LABEL.sized(20.0).aligned(Align::Left),
                ),
                paragraph(
                    "standing",
                    &standing(strings, room, person),
                    theme::CAPTION.aligned(Align::Left),
                ),
            ],
        );
        let mut blocks = vec![line(GAP, vec![emblem_of(person.name.alias, ROW), about.filling()])];
        for actions in &rows {
            let buttons = actions.iter().map(|(it, text)| small_button(*it, text, Emphasis::Plain));
            blocks.push(row(6.0, buttons.collect()));
        }
        blocks.push(button(Back, &strings.back, Emphasis::Main));
        ui.card(ui.age, blocks);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let is_you = cx.tables.online.people().is_some_and(|people| people.you == self.number);
        cx.tables.online.send(match message {
            Message::Name => return Go::Replace(Route::Name(None)),
            Message::HideNickname(is_hidden) => {
                hide_nickname(self.number, is_hidden, cx);
                return Go::Stay;
            }
            Message::Remove | Message::NotNow => {
                self.is_asking ^= true;
                return Go::Stay;
            }
            Message::Sit(seat) => ToServer::Sit { seat, person: (!is_you).then_some(self.number) },
            Message::Identify(player) => {
                ToServer::Identify { person: self.number, player: Some(player) }
            }
            Message::SitOut => ToServer::LineUp { wanted: false },
            Message::FreeSeat(seat) => ToServer::FreeSeat { seat },
            Message::Confirm => ToServer::Remove { person: self.number },
        });
        Go::Close
    }

    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        Go::close_if(cx.tables.online.people().is_none_or(|it| it.person(self.number).is_none()))
    }
}

fn hide_nickname(number: PersonNumber, is_hidden: bool, cx: &mut Context) {
    let Some(connection) = cx.tables.online.connection_mut() else { return };
    connection.set_nickname_hidden(number, is_hidden);
    if let Some(person) = connection.people().and_then(|it| it.person(number)).filter(|_| is_hidden)
    {
        cx.profile.hide_nickname(&person.name);
    }
}

/// The card's buttons, in rows.
fn actions(
    strings: &Strings,
    room: &RoomView,
    person: &PersonView,
    is_between_games: bool,
) -> Vec<Vec<(Message, String)>> {
    let (words, people, setup) = (&strings.people, &room.people, room.setup);
    let is_you = person.number == people.you;
    let is_host = people.are_you_host();
    let has_seats = is_between_games && people.party.is_none();
    let may_move = has_seats && (is_host || is_you && person.seat.is_some());
    let seats = setup.seating().seats().filter(|seat| may_move && person.seat != Some(*seat));
    let seats: Vec<_> = seats
        .map(|seat| {
            (Message::Sit(seat), words.move_to.fill(&[("seat", &strings.seat(setup, seat))]))
        })
        .collect();
    let absent = person.seat.filter(|_| is_host && has_seats && person.state == Presence::Away);
    let may_remove = is_between_games || person.seat.is_none() || people.party.is_some();
    let others = [
        is_you.then_some((Message::Name, &words.your_name)),
        (is_you && is_between_games && person.seat.is_some())
            .then_some((Message::SitOut, &words.sit_out)),
        absent.map(|seat| (Message::FreeSeat(seat), &words.free_the_seat)),
        (is_host && !is_you && may_remove).then_some((Message::Remove, &words.remove)),
    ];
    let others: Vec<_> =
        others.into_iter().flatten().map(|(message, label)| (message, label.to_string())).collect();
    let missing = people.missing.iter().filter(|_| is_host && !is_you && person.seat.is_none());
    let missing: Vec<_> = missing
        .filter_map(|player| {
            let name = words.name(&people.person(*player)?.name);
            Some((Message::Identify(*player), strings.friends.this_is.fill(&[("name", &name)])))
        })
        .collect();
    let rows = missing.chunks(1).chain(seats.chunks(2)).chain(others.chunks(2)).map(<[_]>::to_vec);
    rows.filter(|_| person.state != Presence::Left).collect()
}
