//! Choosing a game, beside a picture of its opening.

use macroquad::math::Rect;
use strum::VariantArray;

use super::{game::Game, invite, more_choices::MoreChoices, room::Destination};
use crate::app::online::RoomEvent;
use crate::app::paint::Board;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{LocalGame, LocalTable};
use crate::app::ui::{Align, Cut, Emphasis, GAP, Icon, ROW, Ui, theme};
use crate::bot::Level;
use crate::game::{self, Seating};
use crate::physics::{Kit, RuleSet, Side};
use crate::platform::Role;

/// A row of choices under its caption.
const CAPTIONED: f32 = ROW + 22.0;

pub struct Setup(pub Mode);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Computer,
    OneDevice,
    Online,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Rules(Kit),
    Level(Level),
    Seats(Seating),
    FewerStones,
    MoreStones,
    FreePlacement,
    More,
    Start,
}

impl Setup {
    fn start(&self, cx: &mut Context) -> Go {
        let (settings, setup) = (&cx.profile.settings, cx.profile.settings.setup());
        let (setup, computer) = match self.0 {
            Mode::Online => return invite::follow(vec![Destination::New(setup)], Go::open, cx),
            Mode::OneDevice => (setup, None),
            Mode::Computer => (settings.setup_for(Seating::Singles), Some(settings.level.into())),
        };
        cx.tables.local = Some(LocalTable::new(LocalGame::new(setup, computer, cx.seed())));
        Go::from_home(Game::new(cx))
    }
}

impl Screen for Setup {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, settings, mode) = (ui.strings, &shared.profile.settings, self.0);
        let setup = settings.setup();
        let (mut picture, mut controls) = ui.panes(2.0 * (CAPTIONED + ROW) + 4.0 * GAP + 12.0);
        let title = match mode {
            Mode::Computer => &strings.play_computer,
            Mode::OneDevice => &strings.two_on_one,
            Mode::Online => &strings.new_room,
        };
        ui.header(&mut picture, title);
        if setup.rule_set() == RuleSet::Classic {
            let row = picture.cut_bottom(ROW).centred(picture.w.min(controls.w), ROW);
            ui.switch(
                Message::FreePlacement,
                &strings.free_placement,
                row,
                settings.free_placement,
            );
            picture.cut_bottom(4.0);
        }
        let warning = shared.tables.cost_of_new_game(strings).filter(|_| mode != Mode::Online);
        preview(ui, picture, setup, warning);

        let rules =
            Kit::VARIANTS.iter().map(|&r| (Message::Rules(r), strings.kit(r).0, r == setup.kit()));
        ui.choices(&strings.rules, controls.cut_row(CAPTIONED), &rules.collect::<Vec<_>>());
        let row = controls.cut_row(CAPTIONED);
        if mode == Mode::Computer {
            let levels = Level::VARIANTS
                .iter()
                .map(|&l| (Message::Level(l), strings.level(l), l == settings.level));
            ui.choices(&strings.level, row, &levels.collect::<Vec<_>>());
        } else {
            let seats = [(Seating::Singles, "1 : 1"), (Seating::Doubles, "2 : 2")];
            ui.choices(
                &strings.seats,
                row,
                &seats.map(|(s, label)| (Message::Seats(s), label, s == settings.seating)),
            );
        }
        controls.cut_top(6.0);
        stone_count(ui, controls.cut_row(ROW), setup);
        let start = if mode == Mode::Online { &strings.create_room } else { &strings.start };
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
            Message::Seats(seating) => settings.seating = seating,
            Message::FewerStones => settings.stones = settings.setup().stones() - 1,
            Message::MoreStones => settings.stones = settings.setup().stones() + 1,
            Message::FreePlacement => {
                (settings.free_placement, settings.scatter) = (!settings.free_placement, false)
            }
            Message::More => return Go::open(MoreChoices),
            Message::Start => return self.start(cx),
        }
        Go::Stay
    }

    /// Until then it stays open under the room, so that a failure leads back to it.
    fn hear(&mut self, event: &RoomEvent, _: &mut Context) -> Go {
        Go::close_if(*event == RoomEvent::Entered)
    }
}

fn preview(ui: &mut Ui, mut area: Rect, setup: game::Setup, warning: Option<&str>) {
    let strings = ui.strings;
    if let Some(warning) = warning {
        let style = theme::CAPTION.coloured(theme::GOLD);
        ui.say("warning", Role::Paragraph, warning, area.cut_bottom(20.0), style);
    }
    let mut area = area.centred(area.w, (area.h - GAP).min(area.w.min(400.0) + 34.0));
    let (line, style) = (area.cut_bottom(22.0), theme::CAPTION.sized(14.0));
    match setup.seed() {
        Some(_) => ui.say(
            "about",
            Role::Status,
            &strings.variety(setup),
            line,
            style.coloured(theme::GOLD),
        ),
        None => ui.say("about", Role::Status, strings.kit(setup.kit()).1, line, style),
    }
    Board::within(area.inset(GAP), setup.kit(), Side::Black).scene(
        ui,
        &setup.opening(),
        None,
        |_| {},
    );
}

fn stone_count(ui: &mut Ui, mut row: Rect, setup: game::Setup) {
    let (strings, count) = (ui.strings, setup.stones());
    let (more, figure, fewer) = (row.cut_right(ROW), row.cut_right(56.0), row.cut_right(ROW));
    ui.text(&strings.stones_a_side, row.inset(4.0), theme::BODY.aligned(Align::Left));
    ui.text(&count.to_string(), figure, theme::LABEL.sized(22.0));
    ui.describe("stones", Role::Status, &format!("{}: {count}", strings.stones_a_side), figure);

    let allowed = game::Setup::stone_range(setup.kit());
    let emphasis =
        |count| if allowed.contains(&count) { Emphasis::Plain } else { Emphasis::Disabled };
    ui.icon_button(
        Message::FewerStones,
        Icon::Minus,
        &strings.fewer_stones,
        fewer,
        emphasis(count - 1),
    );
    ui.icon_button(
        Message::MoreStones,
        Icon::Plus,
        &strings.more_stones,
        more,
        emphasis(count + 1),
    );
}
