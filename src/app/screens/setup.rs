//! Choosing a game, from pictures of its openings.

use alkkagi_online::protocol::ToServer;
use alkkagi_online::room;
use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{self, Seating};
use alkkagi_rules::physics::{Kit, RuleSet, Rules, Side};
use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use super::link_board::LinkBoard;
use super::{game::Game, invite, more_choices::MoreChoices, room::Destination};
use crate::app::online::{Connection, RoomEvent};
use crate::app::paint::Board;
use crate::app::screen::{Go, Screen};
use crate::app::settings::Settings;
use crate::app::shared::{Context, Shared, Tables};
use crate::app::table::{LocalGame, LocalTable};
use crate::app::ui::{Align, Cut, Emphasis, GAP, ROW, Shape, Ui, theme};
use crate::platform::Role;

/// The height of a row of choices and its caption.
const CAPTIONED: f32 = ROW + 22.0;

pub struct Setup(pub Mode);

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
    Level(Level),
    Seats(Seating),
    Party,
    FewerStones,
    MoreStones,
    FreePlacement,
    More,
    Start,
}

impl Setup {
    fn is_party(&self, settings: &Settings, tables: &Tables) -> bool {
        match self.0 {
            Mode::Online | Mode::Nearby => settings.is_party,
            Mode::Change => tables.online.connection().and_then(Connection::party).is_some(),
            Mode::Computer | Mode::OneDevice | Mode::ByLink => false,
        }
    }

    fn setup(&self, settings: &Settings, tables: &Tables) -> game::Setup {
        match self.0 {
            _ if self.is_party(settings, tables) => room::Room::party_setup(settings.setup()),
            Mode::Computer | Mode::ByLink => settings.setup_for(Seating::Singles),
            Mode::OneDevice | Mode::Change => settings.one_device_setup(),
            Mode::Online | Mode::Nearby => settings.setup(),
        }
    }

    fn start(&self, cx: &mut Context) -> Go {
        let setup = self.setup(&cx.profile.settings, cx.tables);
        if matches!(self.0, Mode::Online | Mode::Nearby) {
            let (is_party, is_nearby) = (cx.profile.settings.is_party, self.0 == Mode::Nearby);
            let room = Destination::New { setup, is_party, is_nearby };
            return invite::follow(vec![room], Go::open, cx);
        }
        if self.0 == Mode::ByLink {
            return Go::replace(LinkBoard::start(setup, None, cx));
        }
        if self.0 == Mode::Change {
            cx.tables.online.send(ToServer::ChangeSetup(setup));
            return Go::Close;
        }
        let computer = (self.0 == Mode::Computer).then_some(cx.profile.settings.level.into());
        cx.tables.local = Some(LocalTable::new(LocalGame::new(setup, computer, cx.seed())));
        Go::from_home(Game::new(cx))
    }

    fn opponents(&self, ui: &mut Ui, row: Rect, settings: &Settings, is_party: bool) {
        let strings = ui.strings;
        if self.0 == Mode::Computer {
            let levels = Level::VARIANTS
                .iter()
                .map(|&l| (Message::Level(l), strings.level(l), l == settings.level));
            ui.choices(&strings.level, row, &levels.collect::<Vec<_>>());
        } else if self.0 != Mode::ByLink {
            let seats = [(Seating::Singles, "1 : 1"), (Seating::Doubles, "2 : 2")];
            let seats = seats
                .map(|(s, label)| (Message::Seats(s), label, s == settings.seating && !is_party));
            let party = [(Message::Party, strings.people.party.as_str(), is_party)];
            let choices = match self.0 {
                Mode::Online | Mode::Nearby => [seats.as_slice(), &party].concat(),
                _ if is_party => party.into(),
                _ => seats.into(),
            };
            ui.choices(&strings.seats, row, &choices);
        }
    }
}

impl Screen for Setup {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, settings, mode) = (ui.strings, &shared.profile.settings, self.0);
        let setup = self.setup(settings, &shared.tables);
        let is_party = self.is_party(settings, &shared.tables);
        let opponents = if mode == Mode::ByLink { 0.0 } else { CAPTIONED };
        let (mut picture, mut controls) = ui.panes(opponents + 3.0 * (ROW + GAP) + 10.0);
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
        ui.header(&mut picture, title);
        let warning = match mode {
            Mode::Computer | Mode::OneDevice => shared.tables.cost_of_new_game(strings),
            Mode::Online | Mode::Nearby | Mode::ByLink | Mode::Change => {
                is_party.then_some(strings.people.about_party.as_str())
            }
        };
        if let Some(warning) = warning {
            ui.say(
                "warning",
                Role::Paragraph,
                warning,
                picture.cut_bottom(20.0),
                theme::CAPTION.coloured(theme::GOLD),
            );
        }
        kits(ui, picture, setup);

        self.opponents(ui, controls.cut_row(opponents), settings, is_party);
        stone_count(ui, controls.cut_row(ROW), setup);
        let row = controls.cut_row(ROW);
        if setup.rule_set() == RuleSet::Classic {
            ui.switch(
                Message::FreePlacement,
                &strings.free_placement,
                row,
                settings.free_placement,
            );
        }
        let mut row = controls.cut_bottom(ROW + 6.0);
        ui.button(Message::More, &strings.more_choices, row.cut_left(row.w * 0.3), Emphasis::Plain);
        row.cut_left(GAP);
        ui.button(Message::Start, start, row, Emphasis::Main);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let settings = &mut cx.profile.settings;
        match message {
            Message::Rules(kit) => settings.choose(kit),
            Message::Level(level) => settings.level = level,
            Message::Seats(seating) => {
                settings.seating = seating;
                settings.is_party = false;
            }
            Message::Party => settings.is_party = true,
            Message::FewerStones => settings.stones = settings.setup().stones() - 1,
            Message::MoreStones => settings.stones = settings.setup().stones() + 1,
            Message::FreePlacement => {
                settings.free_placement = !settings.free_placement;
                settings.scatter = false;
            }
            Message::More => return Go::open(MoreChoices(self.0)),
            Message::Start => return self.start(cx),
        }
        Go::Stay
    }

    /// The screen stays open until the room lets us in, so that a failure leads back to it.
    fn on_room_event(&mut self, event: &RoomEvent, cx: &mut Context) -> Go {
        let is_too_late = self.0 == Mode::Change && !cx.tables.online.may_rearrange();
        Go::close_if(*event == RoomEvent::Entered || is_too_late)
    }
}

/// Shows the kits in two rows or one, whichever makes them larger. The chosen kit shows the opening
/// with the current settings.
fn kits(ui: &mut Ui, area: Rect, setup: game::Setup) {
    const NAME: f32 = 24.0;
    let (strings, count) = (ui.strings, Kit::VARIANTS.len());
    let side = |columns: usize| {
        (area.w / columns as f32).min((area.h - 32.0) * columns as f32 / count as f32 - NAME)
    };
    let columns = if side(2) > side(count) { 2 } else { count };
    let (side, rows) = (side(columns).min(170.0), (count / columns) as f32);
    let mut area = area.centred(area.w, rows * (side + NAME) + 26.0);
    let grid = area.cut_top(rows * (side + NAME));
    let grid = grid.centred((columns as f32 * (side + 16.0)).min(grid.w), grid.h);
    ui.describe(strings.rules.as_str(), Role::Paragraph, &strings.rules, grid);
    for (index, &kit) in Kit::VARIANTS.iter().enumerate() {
        let row =
            Rect { y: grid.y + (index / columns) as f32 * (side + NAME), h: side + NAME, ..grid };
        let mut cell = row.column(index % columns, columns, 0.0);
        let name = strings.kit(kit).0;
        let is_chosen = kit == setup.kit();
        ui.pressable(Message::Rules(kit), Role::Radio, name, cell, Emphasis::Plain).checked =
            Some(is_chosen);
        if is_chosen {
            ui.draw(Shape::rounded(cell.inset(1.0), 10.0, theme::alpha(theme::TEXT, 0.1)));
            ui.draw(Shape::rounded(cell.inset(1.0), 10.0, theme::GOLD).outline(2.0));
        }
        let style = if is_chosen { theme::LABEL.coloured(theme::GOLD) } else { theme::BODY };
        ui.text(name, cell.cut_bottom(NAME).offset(vec2(0.0, -4.0)), style.sized(14.0));
        let opening =
            if is_chosen { setup } else { game::Setup::new(kit, Seating::Singles, Rules::ROW) }
                .opening();
        if side > 100.0 {
            Board::within(cell.inset(9.0), kit, Side::Black).scene(ui, &opening, None, |_| {});
        } else {
            Board::thumbnail(ui, cell.inset(7.0), &opening, Side::Black);
        }
    }
    let style = theme::CAPTION.sized(14.0);
    if setup.seed().is_some() || setup.handicap().is_some() {
        ui.say("about", Role::Status, &strings.variety(setup), area, style.coloured(theme::GOLD));
    } else {
        ui.say("about", Role::Status, strings.kit(setup.kit()).1, area, style);
    }
}

fn stone_count(ui: &mut Ui, mut row: Rect, setup: game::Setup) {
    let strings = ui.strings;
    let count = setup.stones();
    let allowed = game::Setup::stone_range(setup.kit());
    let steps = [
        (Message::FewerStones, strings.fewer_stones.as_str(), allowed.contains(&(count - 1))),
        (Message::MoreStones, &strings.more_stones, allowed.contains(&(count + 1))),
    ];
    let figure = ui.stepper(row.cut_right(2.0 * ROW + 56.0), steps);
    ui.text(&strings.stones_a_side, row.inset(4.0), theme::BODY.aligned(Align::Left));
    ui.text(&count.to_string(), figure, theme::LABEL.sized(22.0));
    ui.describe("stones", Role::Status, &format!("{}: {count}", strings.stones_a_side), figure);
}
