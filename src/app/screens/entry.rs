//! The questions before entering a room: which room is meant, and whether to accept any warnings.

use crate::app::online::{Online, RoomEvent};
use crate::app::profile::Profile;
use crate::app::route::{Destination, Route};
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared, Tables};
use crate::app::ui::Ui;
use crate::strings::Strings;

/// What the player must hear before entering `room`. `is_over_game` is whether a game's board is open.
pub fn entry_warnings(
    strings: &Strings,
    room: &Destination,
    is_over_game: bool,
    profile: &Profile,
    tables: &Tables,
) -> Vec<String> {
    let strange =
        room.invite().map(|invite| &invite.server).filter(|server| !profile.knows(server));
    let warnings = [
        strange.map(|server| strings.new_server.fill(&[("server", &server.name())])),
        (is_over_game && tables.local.as_ref().is_some_and(|it| !it.game().is_over()))
            .then(|| strings.game_stays_saved.clone()),
        Online::has_seat_to_lose(profile).then(|| strings.leaves_room.clone()),
        profile.servers.is_hosting().then(|| strings.friends.closes_room.clone()),
    ];
    warnings.into_iter().flatten().collect()
}

pub struct EntryQuestion {
    pub room: Destination,
    pub is_over_game: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Answer {
    Enter,
    NotNow,
}

impl Screen for EntryQuestion {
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
        let text =
            entry_warnings(strings, &self.room, self.is_over_game, &shared.profile, &shared.tables)
                .join(" ");
        ui.dialog(
            ui.age,
            &title,
            &text,
            &[(Answer::Enter, enter), (Answer::NotNow, &strings.not_now)],
        );
    }

    fn update(&mut self, answer: Answer, _: &mut Context) -> Go {
        match answer {
            Answer::Enter => Go::FromHome(Route::Enter(self.room.clone()).agreed()),
            Answer::NotNow => Go::Close,
        }
    }

    /// Enters at once if the only warning was about a seat, and that seat turns out to be gone,
    /// or its game to be over.
    fn on_room_event(&mut self, event: &RoomEvent, cx: &mut Context) -> Go {
        let is_free = || {
            entry_warnings(cx.strings(), &self.room, self.is_over_game, cx.profile, cx.tables)
                .is_empty()
        };
        if matches!(event, RoomEvent::SeatGone | RoomEvent::Entered) && is_free() {
            self.update(Answer::Enter, cx)
        } else {
            Go::Stay
        }
    }
}

/// Asks which room is meant, when a message has several words that could be codes.
pub struct WhichRoom {
    pub rooms: Vec<Destination>,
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

    fn update(&mut self, choice: Choice, _: &mut Context) -> Go {
        let Choice::Room(index) = choice else { return Go::Close };
        self.rooms.get(index).map_or(Go::Close, |room| Go::FromHome(Route::Enter(room.clone())))
    }
}
