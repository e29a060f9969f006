//! The first screen: a board at play, one clear way in, and the reasons to come back.

use std::sync::OnceLock;

use alkkagi_rules::bot::Rank;
use alkkagi_rules::daily::Date;
use alkkagi_rules::physics::{Kit, Side, Trajectory};
use chrono::Datelike;
use macroquad::math::{Vec2, vec2};

use super::setup::{Mode, Setup};
use super::{
    friends::Friends, game::Game, learn::Learn, link::open_link, link_list::LinkList,
    puzzle::Puzzle, retry::Retry, room::Room, settings::SettingsScreen,
};
use crate::app::lessons;
use crate::app::paint::{Board, face, token};
use crate::app::saves::{Progress, Stage};
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD, INK, MUTED, TEXT, VERMILION};
use crate::app::ui::{
    Block, Cut, Emphasis, Icon, ROW, Shape, Ui, badge, button, column, icon_button, label, line,
    on_button, picture, pressable, rect_around, row, say, space,
};
use crate::platform::Role;
use crate::strings::Strings;

const SMALLEST_BOARD: f32 = 100.0;

pub struct Home {
    /// The shots that the board plays once each time that Home comes up. They are worked out when
    /// they are first shown, since a link leads past Home.
    rally: OnceLock<Vec<Trajectory>>,
    rallies_shown: u64,
    begun_at: f64,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    BackToRoom,
    YourMove,
    Continue,
    BackToRetry,
    Challenge,
    Play(Mode),
    Today,
    Friends,
    Learn,
    Settings,
    AnotherShot,
}

impl Home {
    pub fn new(now: f64) -> Self {
        Self { rally: OnceLock::new(), rallies_shown: 0, begun_at: now }
    }
}

impl Screen for Home {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let strings = ui.strings;
        let title = column(
            0.0,
            vec![
                say(
                    "title",
                    Role::Heading,
                    &strings.title,
                    theme::TITLE.sized(36.0 / ui.growth.sqrt()),
                ),
                label(&strings.other_title, theme::HEADING.sized(14.0).coloured(GOLD)),
            ],
        );
        let settings =
            icon_button(Message::Settings, Icon::Sliders, &strings.settings, Emphasis::Quiet);
        let header = line(0.0, vec![space(ROW, ROW), title.filling(), settings]);
        let board = picture(Vec2::ZERO, 640.0, |ui, area| {
            if area.h >= SMALLEST_BOARD {
                let age = ui.age.min((shared.now - self.begun_at) as f32);
                let rally = self.rally.get_or_init(|| lessons::rally(self.rallies_shown));
                let bounds = Board::rally(ui, rally, area.inset(4.0), age).bounds();
                let press = Message::AnotherShot.into();
                ui.target(press, Role::Button, &strings.another_shot, bounds, Emphasis::Quiet);
            }
        });
        let controls = vec![
            main_button(strings, shared).padded(Vec2::ZERO, vec2(0.0, 58.0)),
            button(Message::Play(Mode::Computer), &strings.play_computer, Emphasis::Plain),
            tiles(strings, &shared.profile.progress, shared.today(ui)),
        ];
        ui.panes(header, board, column(8.0, controls));
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::BackToRoom => Room::resume(cx),
            Message::Continue => Go::open(Game::new(cx)),
            Message::Play(mode) => Go::open(Setup::new(mode)),
            Message::BackToRetry => Retry::reopen(cx),
            Message::YourMove => Go::open(LinkList),
            Message::Challenge => Game::challenge(cx.profile.progress.highest_open_rank(), cx),
            Message::Today => cx.profile.today.map_or(Go::Stay, |it| Go::open(Puzzle::day(it, cx))),
            Message::Friends => Go::open(Friends),
            Message::Learn => Go::open(Learn),
            Message::AnotherShot => {
                self.rallies_shown += 1;
                self.rally.take();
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

/// Leads to whatever is waiting, the most urgent first, or else to a match with the next rank.
fn main_button<'a>(strings: &Strings, Shared { profile, tables, .. }: &Shared) -> Block<'a> {
    let has_move = profile.links.listed().first().is_some_and(|it| it.stage() < Stage::TheirMove);
    let waiting = [
        (profile.servers.seat.is_some(), Message::BackToRoom, &strings.back_to_room),
        (has_move, Message::YourMove, &strings.link.your_move),
        (tables.has_unfinished_game(), Message::Continue, &strings.continue_game),
        (profile.retry.is_some(), Message::BackToRetry, &strings.back_to_retry),
    ];
    match waiting.into_iter().find(|(is_waiting, ..)| *is_waiting) {
        Some((_, message, text)) => button(message, text, Emphasis::Main),
        None => challenge_button(strings, profile.progress.highest_open_rank()),
    }
}

fn challenge_button<'a>(strings: &Strings, rank: Rank) -> Block<'a> {
    let text = strings.challenge.fill(&[("name", &strings.rank_name(rank))]);
    let style = theme::LABEL.coloured(INK);
    let portrait = badge(44.0, move |ui, rect| face(ui, rank.into(), rect.center(), 22.0));
    let grade = label(&strings.rank(rank), style.sized(15.0));
    let inside = line(6.0, vec![portrait, label(&text, style).filling(), grade]);
    pressable(Message::Challenge, &text, Emphasis::Main, inside)
}

fn tiles<'a>(strings: &Strings, progress: &Progress, today: Option<Date>) -> Block<'a> {
    let is_solved = today.is_some_and(|today| progress.day(today).solved_on.is_some());
    let day = match today.map_or(0, |today| progress.streak(today)) {
        _ if today.is_some_and(|today| progress.may_save_yesterday(today)) => {
            strings.save_yesterday.clone()
        }
        0 => strings.not_yet_solved.clone(),
        days => strings.streak.fill(&[("days", &days)]),
    };
    let leaf = badge(36.0, move |ui, rect| {
        calendar_leaf(ui, rect.center(), today.map(|it| it.day()), is_solved)
    });
    let stones = badge(36.0, |ui, rect| {
        for (side, offset) in Side::BOTH.into_iter().zip([-10.0, 10.0]) {
            let centre = rect.center() + vec2(offset, 0.0);
            ui.draw(Shape::disc(centre, 15.0, MUTED));
            ui.draw(token(Kit::Classic, side, centre, 14.0));
        }
    });
    let book = badge(36.0, |ui, rect| {
        ui.draw(Shape::disc(rect.center(), 17.0, theme::alpha(GOLD, 0.16)));
        ui.icon(Icon::Book, rect.center(), 7.0, GOLD);
    });
    let tile = |message: Message, sign, name: &str, detail: &str| {
        let words =
            [label(name, theme::LABEL.sized(14.0)), label(detail, theme::CAPTION.sized(12.0))];
        let inside = column(0.0, [sign].into_iter().chain(words).collect());
        on_button(message.into(), name, Emphasis::Plain, inside.padded(vec2(3.0, 7.0), Vec2::ZERO))
    };
    row(
        6.0,
        vec![
            tile(Message::Today, leaf, &strings.todays_shot, &day),
            tile(Message::Friends, stones, &strings.friends.title, &strings.friends.near_or_far),
            tile(Message::Learn, book, &strings.learn.title, &strings.learn.contents),
        ],
    )
}

fn calendar_leaf(ui: &mut Ui, centre: Vec2, day: Option<u32>, is_solved: bool) {
    let mut leaf = rect_around(centre, 32.0, 33.0);
    ui.draw(Shape::rounded(leaf, 6.0, VERMILION));
    leaf.cut_top(8.0);
    ui.draw(Shape::rounded(leaf, 5.0, if is_solved { GOLD } else { TEXT }));
    match day {
        _ if is_solved => ui.icon(Icon::Tick, leaf.center(), 6.5, INK),
        Some(day) => ui.ornament(&day.to_string(), leaf.center(), theme::LABEL.coloured(INK)),
        None => {}
    }
}
