//! Choosing a game, all on one page. What most people never change is folded away under "Options".

mod controls;

use alkkagi_online::protocol::ToServer;
use alkkagi_online::room;
use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{self, Handicap, Seating};
use alkkagi_rules::physics::{Kit, Side};
use macroquad::math::{Vec2, vec2};

use crate::app::choices::{Choices, Opening};
use crate::app::online::RoomEvent;
use crate::app::paint::Board;
use crate::app::route::{Destination, Mode, Route, SetupTopic, SetupView};
use crate::app::screen::{Go, Screen};
use crate::app::settings::Settings;
use crate::app::shared::{Context, Shared};
use crate::app::table::LocalGame;
use crate::app::ui::theme::{self, GOLD};
use crate::app::ui::{
    Block, Choice, Emphasis, Ui, button, choices, column, line, radio, row, small_button, status,
    switch,
};
use crate::strings::Strings;

pub struct Setup {
    mode: Mode,
    /// A room's game while its host changes it. Other choices are kept in the settings.
    rooms: Option<Choices>,
    view: SetupView,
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
    Options,
    /// The saved game, or its result and running score.
    Continue,
    Start,
}

impl Setup {
    /// `None` if it is to change a room's game, and there is no room.
    pub fn new(mode: Mode, view: SetupView, cx: &Context) -> Option<Self> {
        let mut rooms = None;
        if mode == Mode::Change {
            let room = cx.tables.online.connection()?.latest()?;
            rooms.insert(Choices::from(room.chosen_setup())).is_party = room.people.party.is_some();
        }
        Some(Self { mode, rooms, view })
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
                Go::Open(Route::Enter(Destination::New { setup, is_party, is_nearby }))
            }
            Mode::ByLink => Go::Replace(cx.new_link_game(setup, None)),
            Mode::Change => {
                cx.tables.online.send(ToServer::ChangeSetup(setup));
                Go::Close
            }
            Mode::Computer | Mode::OneDevice => {
                let computer =
                    (self.mode == Mode::Computer).then_some(cx.profile.settings.level.into());
                Go::FromHome(Route::new_game(LocalGame::new(setup, computer, cx.seed())))
            }
        }
    }

    /// Says which choice another has ruled out, or else explains the latest.
    fn note<'a>(&self, strings: &Strings, choices: Choices) -> Block<'a> {
        let (words, setup, style) = (&strings.setup, self.setup(choices), theme::CAPTION);
        let (kit, about_kit) = strings.kit(setup.kit());
        if Opening::of(setup) != choices.opening {
            let opening = controls::opening_name(strings, choices.opening);
            let text = words.starts_in_rows.fill(&[("rules", &kit), ("opening", &opening)]);
            return status("about", &text, style.coloured(GOLD), 2);
        }
        let has_lost_handicap =
            self.has_handicap(choices) && choices.handicap.is_some() && setup.has_free_placement();
        let text: &str = match self.view.topic {
            _ if has_lost_handicap => {
                return status("about", &words.no_handicap_now, style.coloured(GOLD), 2);
            }
            Some(SetupTopic::Rules) => about_kit,
            Some(SetupTopic::Opening(Opening::Rows)) => &words.about_rows,
            Some(SetupTopic::Opening(Opening::Scatter)) => &strings.about_scatter,
            Some(SetupTopic::Opening(Opening::FreePlacement)) => &words.about_free_placement,
            Some(SetupTopic::FaceToFace) => &strings.about_face_to_face,
            _ if self.is_party(choices) => &strings.people.about_party,
            _ if setup.is_match() => &strings.about_match,
            Some(SetupTopic::Length) => &words.about_one_game,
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
        let instead = small_button(Message::Continue, &strings.continue_game, Emphasis::Plain)
            .only_if(may_continue);
        let header = column(6.0, vec![ui.header(title), instead.no_wider_than(380.0 * ui.growth)]);
        let has_options = self.view.has_options;
        let board = Board::still(setup.opening()).stretched().only_if(!has_options);
        let boards = vec![board, controls::kits(strings, setup), self.note(strings, chosen)];

        let opponents = self.opponents(strings, settings);
        let mut controls = if has_options {
            vec![
                controls::openings(strings, setup),
                row(6.0, vec![controls::lengths(strings, setup, is_party), opponents]),
                controls::stone_count(strings, setup),
                controls::handicap(strings, setup).only_if(self.has_handicap(chosen)),
                switch(Message::FaceToFace.into(), &strings.face_to_face, settings.face_to_face)
                    .only_if(mode == Mode::OneDevice),
            ]
        } else {
            vec![opponents]
        };
        let fold = if has_options { &strings.done } else { &strings.setup.options };
        let fold = small_button(Message::Options, fold, Emphasis::Plain)
            .padded(Vec2::ZERO, vec2(96.0, 0.0));
        controls
            .push(line(6.0, vec![fold, button(Message::Start, start, Emphasis::Main).filling()]));
        ui.panes(header, column(2.0, boards), column(6.0, controls));
    }

    fn route(&self) -> Option<Route> {
        Some(Route::Setup(self.mode, self.view))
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
            Message::Options => self.view.has_options ^= true,
            Message::Continue => return Go::FromHome(Route::Game),
            Message::Start => return self.start(cx),
        }
        self.view.topic = match message {
            Message::Rules(_) => Some(SetupTopic::Rules),
            Message::Opening(opening) => Some(SetupTopic::Opening(opening)),
            Message::Match(_) => Some(SetupTopic::Length),
            Message::FaceToFace => Some(SetupTopic::FaceToFace),
            _ => None,
        };
        Go::Stay
    }

    /// The screen stays open until the room lets us in, so that a failure leads back to it.
    fn on_room_event(&mut self, event: &RoomEvent, cx: &mut Context) -> Go {
        let is_too_late = self.mode == Mode::Change && !cx.tables.online.is_between_games();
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
