//! Choosing a game, all on one page.

use alkkagi_online::protocol::ToServer;
use alkkagi_online::room;
use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{self, Handicap, Seating};
use alkkagi_rules::physics::{Kit, Side};

use super::link_board::LinkBoard;
use super::setup_controls as controls;
use super::{game::Game, invite, ranks::Ranks, room::Destination};
use crate::app::choices::{Choices, Opening};
use crate::app::online::RoomEvent;
use crate::app::screen::{Go, Screen};
use crate::app::settings::Settings;
use crate::app::shared::{Context, Shared};
use crate::app::table::{LocalGame, Table};
use crate::app::ui::theme::{self, GOLD};
use crate::app::ui::{
    Block, Choice, Emphasis, GAP, Ui, button, choices, column, radio, row, small_button, status,
    switch,
};
use crate::strings::Strings;

pub struct Setup {
    mode: Mode,
    /// A room's game while its host changes it. Other choices are kept in the settings.
    rooms: Option<Choices>,
    /// What was last pressed, which the line under the pictures explains.
    latest: Option<Message>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Computer,
    OneDevice,
    Online,
    /// A room that this device serves.
    Nearby,
    ByLink,
    /// The host changes the game of the room that they are in.
    Change,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Rules(Kit),
    Opening(Opening),
    Match(bool),
    Level(Level),
    Seats(Seating),
    Party,
    FewerStones,
    MoreStones,
    /// The handicap goes a stone in that side's favour.
    Favour(Side),
    FaceToFace,
    Ranks,
    /// The saved game, or its result and running score.
    Continue,
    Start,
}

impl Setup {
    pub fn new(mode: Mode) -> Self {
        Self { mode, rooms: None, latest: None }
    }

    pub fn change(setup: game::Setup, is_party: bool) -> Self {
        let mut choices = Choices::from(setup);
        choices.is_party = is_party;
        Self { rooms: Some(choices), ..Self::new(Mode::Change) }
    }

    fn choices(&self, settings: &Settings) -> Choices {
        self.rooms.unwrap_or(if self.mode == Mode::Computer {
            settings.computer
        } else {
            settings.people
        })
    }

    fn is_party(&self, choices: Choices) -> bool {
        choices.is_party && matches!(self.mode, Mode::Online | Mode::Nearby | Mode::Change)
    }

    fn has_handicap(&self, choices: Choices) -> bool {
        matches!(self.mode, Mode::OneDevice | Mode::Change) && !self.is_party(choices)
    }

    fn setup(&self, choices: Choices) -> game::Setup {
        match self.mode {
            _ if self.is_party(choices) => room::Room::party_setup(choices.setup()),
            _ if self.has_handicap(choices) => choices.setup().with_handicap(choices.handicap),
            Mode::Computer | Mode::ByLink => choices.for_two(),
            _ => choices.setup(),
        }
    }

    fn start(&self, cx: &mut Context) -> Go {
        let choices = self.choices(&cx.profile.settings);
        let setup = self.setup(choices);
        match self.mode {
            Mode::Online | Mode::Nearby => {
                let (is_party, is_nearby) = (choices.is_party, self.mode == Mode::Nearby);
                invite::follow(vec![Destination::New { setup, is_party, is_nearby }], Go::open, cx)
            }
            Mode::ByLink => Go::replace(LinkBoard::start(setup, None, cx)),
            Mode::Change => {
                cx.tables.online.send(ToServer::ChangeSetup(setup));
                Go::Close
            }
            Mode::Computer | Mode::OneDevice => {
                let computer =
                    (self.mode == Mode::Computer).then_some(cx.profile.settings.level.into());
                Game::start(LocalGame::new(setup, computer, cx.seed()), cx)
            }
        }
    }

    /// Says which choice another has ruled out, or else explains the latest.
    fn note<'a>(&self, strings: &Strings, choices: Choices, ends_score: bool) -> Block<'a> {
        let (words, setup, style) = (&strings.setup, self.setup(choices), theme::CAPTION);
        let (kit, about_kit) = strings.kit(setup.kit());
        if Opening::of(setup) != choices.opening {
            let opening = controls::opening_name(strings, choices.opening);
            let text = words.starts_in_rows.fill(&[("rules", &kit), ("opening", &opening)]);
            return status("about", &text, style.coloured(GOLD), 2);
        }
        let has_lost_handicap =
            self.has_handicap(choices) && choices.handicap.is_some() && setup.has_free_placement();
        let text: &str = match self.latest {
            _ if has_lost_handicap => {
                return status("about", &words.no_handicap_now, style.coloured(GOLD), 2);
            }
            None if ends_score => {
                return status("about", &strings.replaces_score, style.coloured(GOLD), 2);
            }
            Some(Message::Rules(_)) => about_kit,
            Some(Message::Opening(Opening::Rows)) => &words.about_rows,
            Some(Message::Opening(Opening::Scatter)) => &strings.about_scatter,
            Some(Message::Opening(Opening::FreePlacement)) => &words.about_free_placement,
            Some(Message::FaceToFace) => &strings.about_face_to_face,
            _ if self.is_party(choices) => &strings.people.about_party,
            _ if setup.is_match() => &strings.about_match,
            Some(Message::Match(_)) => &words.about_one_game,
            _ => about_kit,
        };
        status("about", text, style, 2)
    }

    fn opponents<'a>(&self, strings: &Strings, settings: &Settings) -> Block<'a> {
        let chosen = self.choices(settings);
        let is_party = self.is_party(chosen);
        let seats = |seating, text| {
            radio(
                Message::Seats(seating),
                text,
                Choice::chosen_if(seating == chosen.seating && !is_party),
            )
        };
        let party = radio(Message::Party, &strings.people.party, Choice::chosen_if(is_party));
        let radios = match self.mode {
            Mode::Computer => return controls::levels(strings, settings.level),
            Mode::ByLink => return Block::default(),
            Mode::Change if is_party => vec![party],
            mode => vec![
                seats(Seating::Singles, "1 : 1"),
                seats(Seating::Doubles, "2 : 2"),
                party.only_if(matches!(mode, Mode::Online | Mode::Nearby)),
            ],
        };
        choices(&strings.seats, radios)
    }
}

impl Screen for Setup {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, settings, mode) = (ui.strings, &shared.profile.settings, self.mode);
        let chosen = self.choices(settings);
        let (setup, is_party) = (self.setup(chosen), self.is_party(chosen));
        let (title, start) = match mode {
            Mode::Computer => (&strings.play_computer, &strings.start),
            Mode::OneDevice => (&strings.two_on_one, &strings.start),
            Mode::ByLink => (&strings.link.title, &strings.start),
            Mode::Online if is_party => (&strings.new_room, &strings.people.create_party),
            Mode::Online => (&strings.new_room, &strings.create_room),
            Mode::Nearby if is_party => (&strings.friends.nearby, &strings.people.create_party),
            Mode::Nearby => (&strings.friends.nearby, &strings.create_room),
            Mode::Change => (&strings.people.change_rules, &strings.people.apply),
        };
        let may_continue =
            matches!(mode, Mode::Computer | Mode::OneDevice) && shared.tables.local.is_some();
        let saved = shared.tables.local.as_ref().filter(|_| may_continue).map(Table::view);
        let ends_score =
            saved.is_some_and(|table| table.outcome.is_some() && table.rank().is_none());
        let instead = row(
            GAP,
            vec![
                small_button(Message::Ranks, &strings.ranks, Emphasis::Plain)
                    .only_if(mode == Mode::Computer),
                small_button(Message::Continue, &strings.continue_game, Emphasis::Plain)
                    .only_if(may_continue),
            ],
        );
        let header = column(6.0, vec![ui.header(title), instead.no_wider_than(380.0 * ui.growth)]);
        let kits = column(
            2.0,
            vec![controls::kits(strings, setup), self.note(strings, chosen, ends_score)],
        );
        let controls = vec![
            controls::openings(strings, setup),
            row(
                6.0,
                vec![
                    controls::lengths(strings, setup, is_party),
                    self.opponents(strings, settings),
                ],
            ),
            controls::stone_count(strings, setup),
            controls::handicap(strings, setup).only_if(self.has_handicap(chosen)),
            switch(Message::FaceToFace.into(), &strings.face_to_face, settings.face_to_face)
                .only_if(mode == Mode::OneDevice),
            button(Message::Start, start, Emphasis::Main),
        ];
        ui.panes(header, kits, column(6.0, controls));
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let setup = self.setup(self.choices(&cx.profile.settings));
        let settings = &mut cx.profile.settings;
        let kept =
            if self.mode == Mode::Computer { &mut settings.computer } else { &mut settings.people };
        let choices = self.rooms.as_mut().unwrap_or(kept);
        match message {
            Message::Rules(kit) => choices.choose(kit),
            Message::Opening(opening) => choices.opening = opening,
            Message::Match(is_match) => choices.is_match = is_match,
            Message::Level(level) => settings.level = level,
            Message::Seats(seating) => {
                choices.seating = seating;
                choices.is_party = false;
            }
            Message::Party => choices.is_party = true,
            Message::FewerStones => choices.stones = setup.stones() - 1,
            Message::MoreStones => choices.stones = setup.stones() + 1,
            Message::Favour(side) => choices.handicap = favouring(side, setup),
            Message::FaceToFace => settings.face_to_face ^= true,
            Message::Ranks => return Go::open(Ranks::new(cx)),
            Message::Continue => return Go::from_home(Game::new(cx)),
            Message::Start => return self.start(cx),
        }
        self.latest = Some(message);
        Go::Stay
    }

    /// The screen stays open until the room lets us in, so that a failure leads back to it.
    fn on_room_event(&mut self, event: &RoomEvent, cx: &mut Context) -> Go {
        let is_too_late = self.mode == Mode::Change && !cx.tables.online.may_rearrange();
        Go::close_if(*event == RoomEvent::Entered || is_too_late)
    }
}

fn favouring(side: Side, setup: game::Setup) -> Option<Handicap> {
    let handicap = match setup.handicap() {
        Some(own) if own.side == side => Handicap { side, stones: own.stones - 1 },
        theirs => Handicap { side: side.other(), stones: theirs.map_or(1, |it| it.stones + 1) },
    };
    Some(handicap).filter(|it| it.stones > 0)
}
