//! The questions before entering a room: which room is meant, and whether to accept any warnings.

use super::room::{Destination, Room};
use crate::app::online::RoomEvent;
use crate::app::profile::Profile;
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared, Tables};
use crate::app::ui::Ui;
use crate::strings::Strings;

/// Goes to the one room, or asks first. `open` is how to open the room if there is nothing to ask.
pub fn follow(mut rooms: Vec<Destination>, open: fn(Room) -> Go, cx: &mut Context) -> Go {
    if rooms.len() != 1 {
        return Go::open(WhichRoom { rooms });
    }
    let room = rooms.remove(0);
    let seat = cx.profile.servers.seat.as_ref();
    let is_ours = room.invite().zip(seat).is_some_and(|(invite, seat)| {
        seat.is_in(invite) && (!seat.watching || seat.own_secret.is_some())
    });
    if is_ours {
        Room::resume(cx)
    } else if !warnings(cx.strings(), &room, cx.profile, cx.tables).is_empty() {
        Go::open(Question { room })
    } else if cx.tables.online.connection().is_some() {
        // Opening from Home also closes the old room's screens.
        Room::open(room, Go::from_home, cx)
    } else {
        Room::open(room, open, cx)
    }
}

/// Returns to the room that this device hosts, or else makes one for two.
pub fn open_nearby(cx: &mut Context) -> Go {
    if cx.profile.servers.is_hosting() {
        return Room::resume(cx);
    }
    let setup = cx.profile.settings.people.for_two();
    let room = Destination::New { setup, is_party: false, is_nearby: true };
    Room::open(room, Go::from_home, cx)
}

fn warnings(
    strings: &Strings,
    room: &Destination,
    profile: &Profile,
    tables: &Tables,
) -> Vec<String> {
    let strange =
        room.invite().map(|invite| &invite.server).filter(|server| !profile.knows(server));
    let warnings = [
        strange.map(|server| strings.new_server.fill(&[("server", &server.name())])),
        (tables.is_local_open && tables.has_unfinished_game())
            .then(|| strings.game_stays_saved.clone()),
        tables.online.has_seat_to_lose(profile).then(|| strings.leaves_room.clone()),
        profile.servers.is_hosting().then(|| strings.friends.closes_room.clone()),
    ];
    warnings.into_iter().flatten().collect()
}

pub struct Question {
    room: Destination,
}

#[derive(Debug, Clone, Copy)]
pub enum Answer {
    Enter,
    NotNow,
}

impl Screen for Question {
    type Message = Answer;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let strings = ui.strings;
        let (title, enter) = match self.room.invite() {
            Some(invite) => (strings.join_question.fill(&[("code", &invite.code)]), &strings.join),
            None if matches!(self.room, Destination::Stranger) => {
                (strings.people.quick_question.clone(), &strings.people.quick_match)
            }
            None => (strings.new_room_question.clone(), &strings.create_room),
        };
        let text = warnings(strings, &self.room, &shared.profile, &shared.tables).join(" ");
        ui.dialog(
            ui.age,
            &title,
            &text,
            &[(Answer::Enter, enter), (Answer::NotNow, &strings.not_now)],
        );
    }

    fn update(&mut self, answer: Answer, cx: &mut Context) -> Go {
        match answer {
            Answer::Enter => Room::open(self.room.clone(), Go::from_home, cx),
            Answer::NotNow => Go::Close,
        }
    }

    /// Enters at once if the only warning was about a seat, and that seat turns out to be gone.
    fn on_room_event(&mut self, event: &RoomEvent, cx: &mut Context) -> Go {
        let is_free = || warnings(cx.strings(), &self.room, cx.profile, cx.tables).is_empty();
        if *event == RoomEvent::SeatGone && is_free() {
            self.update(Answer::Enter, cx)
        } else {
            Go::Stay
        }
    }
}

/// Asks which room is meant, when a message has several words that could be codes.
pub struct WhichRoom {
    rooms: Vec<Destination>,
}

#[derive(Debug, Clone, Copy)]
pub enum Choice {
    Room(usize),
    Neither,
}

impl Screen for WhichRoom {
    type Message = Choice;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let codes =
            self.rooms.iter().filter_map(Destination::invite).map(|invite| invite.code.as_str());
        let choices: Vec<_> =
            codes.enumerate().map(|(index, code)| (Choice::Room(index), code)).collect();
        let mut rows: Vec<_> = choices.chunks(2).map(<[_]>::to_vec).collect();
        rows.push(vec![(Choice::Neither, &ui.strings.not_now)]);
        ui.menu(&ui.strings.which_room, &rows);
    }

    fn update(&mut self, choice: Choice, cx: &mut Context) -> Go {
        let Choice::Room(index) = choice else { return Go::Close };
        match follow(vec![self.rooms[index].clone()], Go::from_home, cx) {
            Go::Open(question) => Go::Replace(question),
            Go::Stay => Go::Close,
            go => go,
        }
    }
}
