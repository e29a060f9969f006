//! The first screen: a board at play, one clear way in, and the reasons to come back.

use alkkagi_rules::physics::{Kit, Side, Trajectory};
use chrono::Datelike;
use macroquad::math::{Rect, Vec2, vec2};

use super::link_list::LinkList;
use super::setup::{Mode, Setup};
use super::{
    calendar::Calendar, drills::Drills, friends::Friends, game::Game, help::Help, history::History,
    link::open_link, ranks::Ranks, retry::Retry, room::Room, settings::SettingsScreen,
};
use crate::app::lessons;
use crate::app::paint::{Board, face, token};
use crate::app::profile::Profile;
use crate::app::saves::Stage;
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD, INK, MUTED, TEXT, VERMILION};
use crate::app::ui::{Cut, Emphasis, GAP, Icon, ROW, Shape, Ui, rect_around};
use crate::platform::Role;
use crate::strings::Phrase;

const TITLE: f32 = 56.0;
const TILE: f32 = 88.0;
const SMALLEST_BOARD: f32 = 100.0;

pub struct Home {
    /// The shots that the board plays once each time that Home comes up.
    rally: Vec<Trajectory>,
    rallies_shown: u64,
    begun_at: f64,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    BackToRoom,
    /// The game on this device, or its result and running score.
    Continue,
    BackToRetry,
    YourMove,
    Play(Mode),
    Friends,
    Calendar,
    Ranks,
    Help,
    Drills,
    Replays,
    Settings,
    AnotherShot,
}

impl Home {
    pub fn new(now: f64) -> Self {
        Self { rally: lessons::rally(0), rallies_shown: 0, begun_at: now }
    }
}

impl Screen for Home {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let strings = ui.strings;
        let unfinished = [
            shared
                .profile
                .servers
                .seat
                .as_ref()
                .map(|_| (Message::BackToRoom, &strings.back_to_room)),
            shared.tables.local.as_ref().map(|_| (Message::Continue, &strings.continue_game)),
            shared.profile.retry.as_ref().map(|_| (Message::BackToRetry, &strings.back_to_retry)),
            has_move_waiting(shared).then_some((Message::YourMove, &strings.link.your_move)),
        ];
        let unfinished: Vec<_> = unfinished.into_iter().flatten().collect();
        let gap = if ui.safe.h > 700.0 { GAP } else { 6.0 };
        let unfinished_height = if unfinished.is_empty() { 0.0 } else { ROW + gap };
        let (picture, mut controls) =
            ui.panes(unfinished_height + ROW + 6.0 + TILE + ROW + 2.0 * gap);

        // Draw the board first, or its shadow would fall on the buttons.
        let width = picture.w.min((picture.h - TITLE - GAP) / 1.05);
        let width = if width < SMALLEST_BOARD || ui.is_cramped() { 0.0 } else { width };
        let mut picture = picture.centred(picture.w, TITLE + GAP + width * 1.05);
        title(ui, picture.cut_row(TITLE));
        if width > 0.0 {
            let age = ui.age.min((shared.now - self.begun_at) as f32);
            let bounds = Board::rally(ui, &self.rally, picture, age).bounds();
            ui.pressable(
                Message::AnotherShot,
                Role::Button,
                &strings.another_shot,
                bounds,
                Emphasis::Quiet,
            );
        }

        row(
            ui,
            Rect { h: ROW, ..controls.cut_top(unfinished_height) },
            &unfinished,
            Emphasis::Main,
        );
        let emphasis = if unfinished.is_empty() { Emphasis::Main } else { Emphasis::Plain };
        let play = controls.cut_top(ROW + 6.0);
        ui.button(Message::Play(Mode::Computer), &strings.play_computer, play, emphasis);
        tiles(
            ui,
            controls.cut_top(TILE + 2.0 * gap).centred(controls.w, TILE),
            gap,
            &shared.profile,
        );
        let study = [
            (Message::Help, &strings.how_to_play),
            (Message::Drills, &strings.drills),
            (Message::Replays, &strings.replays),
        ];
        row(ui, controls, &study, Emphasis::Quiet);

        let mut top = ui.content().cut_top(ROW);
        let corner = if ui.is_wide() { top.cut_left(ROW) } else { top.cut_right(ROW) };
        ui.icon_button(
            Message::Settings,
            Icon::Sliders,
            &strings.settings,
            corner,
            Emphasis::Quiet,
        );
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::BackToRoom => Room::resume(cx),
            Message::Continue => Go::open(Game::new(cx)),
            Message::Play(mode) => Go::open(Setup(mode)),
            Message::BackToRetry => cx
                .profile
                .retry
                .clone()
                .map_or(Go::Stay, |retry| Go::open(Retry::resume(retry, cx))),
            Message::Friends => Go::open(Friends),
            Message::Calendar => Go::open(Calendar::default()),
            Message::Ranks => Go::open(Ranks::new(cx)),
            Message::YourMove => Go::open(LinkList::default()),
            Message::Help => Go::open(Help::new(cx)),
            Message::Drills => Go::open(Drills),
            Message::Replays => Go::open(History::default()),
            Message::AnotherShot => {
                self.rallies_shown += 1;
                self.rally = lessons::rally(self.rallies_shown);
                self.begun_at = cx.now;
                Go::Stay
            }
            Message::Settings => Go::open(SettingsScreen),
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Input::Pasted(text) = input { open_link(&text, cx) } else { Go::Stay }
    }
}

fn has_move_waiting(shared: &Shared) -> bool {
    shared.profile.links.listed().first().is_some_and(|game| game.stage() < Stage::TheirMove)
}

fn title(ui: &mut Ui, rect: Rect) {
    let (strings, style) = (ui.strings, theme::TITLE.sized(38.0));
    let mut rect = rect.centred(rect.w - 2.0 * ROW, rect.h);
    ui.say("title", Role::Heading, &strings.title, rect.cut_top(38.0), style);
    ui.text(&strings.other_title, rect, theme::HEADING.sized(14.0).coloured(GOLD));
}

/// Only the first button has the emphasis of a main one.
fn row(ui: &mut Ui, rect: Rect, buttons: &[(Message, &Phrase)], emphasis: Emphasis) {
    for (index, &(message, label)) in buttons.iter().enumerate() {
        let emphasis =
            if index > 0 && emphasis == Emphasis::Main { Emphasis::Plain } else { emphasis };
        let draw = if buttons.len() > 1 { Ui::small_button } else { Ui::button };
        draw(ui, message, label, rect.column(index, buttons.len(), 6.0), emphasis);
    }
}

/// Today's shot, the rank to beat, and friends.
fn tiles(ui: &mut Ui, row: Rect, gap: f32, profile: &Profile) {
    let strings = ui.strings;
    let progress = &profile.progress;
    let rank = profile.progress.highest_open_rank();
    let is_solved = profile.today.is_some_and(|today| progress.day(today).solved_on.is_some());
    let day = match profile.today.map_or(0, |today| progress.streak(today)) {
        0 => strings.not_yet_solved.clone(),
        days => strings.streak.fill(&[("days", &days)]),
    };
    let tiles = [
        (Message::Calendar, &strings.todays_shot, day),
        (Message::Ranks, &strings.ranks, strings.rank(rank)),
        (Message::Friends, &strings.friends.title, strings.friends.near_or_far.clone()),
    ];
    let mut pictures = Vec::new();
    for (index, (message, name, detail)) in tiles.into_iter().enumerate() {
        let mut inside =
            ui.button_face(message, name, row.column(index, 3, gap), Emphasis::Plain).0.inset(5.0);
        ui.text(&detail, inside.cut_bottom(17.0), theme::CAPTION.sized(12.0));
        ui.text(name, inside.cut_bottom(18.0), theme::LABEL.sized(14.0));
        pictures.push(inside.center());
    }
    calendar_leaf(ui, pictures[0], profile.today.map(|today| today.day()), is_solved);
    face(ui, rank, pictures[1], 18.0);
    for (side, offset) in Side::BOTH.into_iter().zip([-10.0, 10.0]) {
        ui.draw(Shape::disc(pictures[2] + vec2(offset, 0.0), 15.0, MUTED));
        ui.draw(token(Kit::Classic, side, pictures[2] + vec2(offset, 0.0), 14.0));
    }
}

fn calendar_leaf(ui: &mut Ui, centre: Vec2, day: Option<u32>, is_solved: bool) {
    let mut leaf = rect_around(centre, 32.0, 33.0);
    ui.draw(Shape::rounded(leaf, 6.0, VERMILION));
    leaf.cut_top(8.0);
    ui.draw(Shape::rounded(leaf, 5.0, if is_solved { GOLD } else { TEXT }));
    match day {
        _ if is_solved => ui.icon(Icon::Tick, leaf.center(), 6.5, INK),
        Some(day) => ui.text(&day.to_string(), leaf, theme::LABEL.coloured(INK)),
        None => {}
    }
}
