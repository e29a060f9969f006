//! The first screen: the next opponent, one clear way in, and the reasons to come back.

use alkkagi_rules::bot::Rank;
use alkkagi_rules::daily::Date;
use alkkagi_rules::physics::{Kit, Side};
use chrono::Datelike;
use macroquad::math::{Rect, Vec2, vec2};

use crate::app::paint::{Board, face, token};
use crate::app::route::{Mode, Route};
use crate::app::saves::Progress;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{DrillName, LocalGame, LocalTable, Stage};
use crate::app::ui::theme::{self, GOLD, INK, MUTED, TEXT, VERMILION};
use crate::app::ui::{
    Align, Block, Cut, Emphasis, Icon, ROW, Shape, Ui, badge, button, column, icon_button, label,
    line, on_button, picture, pressable, rect_around, row, say, space,
};
use crate::platform::Role;
use crate::strings::Strings;

const SMALLEST_BOARD: f32 = 100.0;

pub struct Home;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    BackToRoom,
    YourMove,
    Continue,
    BackToRetry,
    Guide,
    Challenge,
    Play(Mode),
    Today,
    Yesterday(Date),
    Friends,
    Learn,
    Settings,
    Ranks,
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
        let rank = shared.profile.progress.highest_open_rank();
        let board = picture(vec2(0.0, ROW), 640.0, move |ui, area| opponent(ui, area, rank));
        let controls = vec![
            main_button(strings, shared).padded(Vec2::ZERO, vec2(0.0, 58.0)),
            button(Message::Play(Mode::Computer), &strings.play_computer, Emphasis::Plain),
            tiles(strings, &shared.profile.progress, shared.today(ui)),
        ];
        ui.panes(header, board, column(8.0, controls));
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::BackToRoom => Go::Open(Route::BackToRoom),
            Message::YourMove => Go::Open(Route::LinkGames),
            Message::Continue => Go::Open(Route::Game),
            Message::BackToRetry => Go::Open(Route::Retry),
            Message::Guide => Go::Open(Route::Guide),
            Message::Challenge => {
                let rank = cx.profile.progress.highest_open_rank();
                Go::Open(Route::new_game(LocalGame::for_rank(rank, cx.seed())))
            }
            Message::Play(mode) => Go::Open(Route::setup(mode)),
            Message::Today => {
                cx.profile.today.map_or(Go::Stay, |it| Go::Open(Route::puzzle(DrillName::Day(it))))
            }
            Message::Yesterday(date) => Go::Open(Route::puzzle(DrillName::Day(date))),
            Message::Friends => Go::Open(Route::Friends),
            Message::Learn => Go::Open(Route::Learn),
            Message::Ranks => Go::Open(Route::Ranks(cx.profile.progress.highest_open_rank())),
            Message::Settings => Go::Open(Route::Settings),
        }
    }
}

/// The rank, looking over the far edge of its board. With little room there is only its face.
fn opponent(ui: &mut Ui, area: Rect, rank: Rank) {
    let (strings, setup) = (ui.strings, rank.setup());
    let radius = (0.11 * area.h).clamp(22.0, 44.0);
    let mut below = area.inset(2.0);
    below.cut_top(1.75 * radius);
    let board = (below.h >= SMALLEST_BOARD).then(|| Board::within(below, setup.kit(), Side::Black));
    let centre =
        board.map_or(area.center(), |it| vec2(area.center().x, it.bounds().y - 0.75 * radius));
    face(ui, rank.into(), centre, radius);
    if let Some(board) = board {
        board.scene(ui, &setup.opening(), None, |_| {});
    }
    let width = 84.0 * ui.growth.min(1.3);
    let beside = |way: f32| {
        rect_around(centre + vec2(way * (radius + 10.0 + width / 2.0), -4.0), width, 26.0)
    };
    ui.text(
        strings.rank_name(rank),
        beside(-1.0),
        theme::HEADING.sized(18.0).aligned(Align::Right),
    );
    ui.draw(Shape::rounded(beside(1.0), 13.0, GOLD).outline(1.5));
    ui.text(&strings.ranks, beside(1.0).inset(2.0), theme::LABEL.sized(14.0).coloured(GOLD));
    ui.target(Message::Ranks.into(), Role::Button, &strings.ranks, area, Emphasis::Quiet);
}

/// Leads to whatever is waiting, the most urgent first, or else to a game with the next rank.
fn main_button<'a>(strings: &Strings, Shared { profile, tables, .. }: &Shared) -> Block<'a> {
    let link_stage = profile.links.listed().first().map(|game| game.stage());
    let [local, retry] = [&tables.local, &tables.retry]
        .map(|table| table.as_ref().map(LocalTable::game).filter(|game| game.is_waiting()));
    let plain = |message: Message, text: &str| button(message, text, Emphasis::Main);
    match local {
        _ if profile.servers.seat.is_some() => plain(Message::BackToRoom, &strings.back_to_room),
        _ if link_stage == Some(Stage::YourMove) => {
            plain(Message::YourMove, &strings.link.your_move)
        }
        _ if link_stage == Some(Stage::NotSent) => plain(Message::YourMove, &strings.link.send),
        Some(game) => continue_button(strings, game),
        None if retry.is_some() => plain(Message::BackToRetry, &strings.back_to_retry),
        None if profile.guide_step().is_some() => plain(Message::Guide, &strings.learn_to_flick),
        None => challenge_button(strings, profile.progress.highest_open_rank()),
    }
}

fn continue_button<'a>(strings: &Strings, game: &LocalGame) -> Block<'a> {
    let name = game.computer.map_or(strings.two_on_one.to_string(), |opponent| {
        let (name, grade) = strings.opponent(opponent);
        format!("{name} · {grade}")
    });
    let words = vec![
        label(&strings.continue_game, theme::LABEL.coloured(INK)),
        say("waiting-game", Role::Paragraph, &name, theme::CAPTION.coloured(INK)),
    ];
    pressable(Message::Continue, &strings.continue_game, Emphasis::Main, column(0.0, words))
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
    // The tile leads to yesterday's shot for as long as a streak hangs on it.
    let at_stake = today.and_then(|today| progress.day_to_save(today));
    let date = at_stake.or(today);
    let is_solved = date.is_some_and(|date| progress.day(date).solved_on.is_some());
    let (day, name, streak) = match at_stake {
        Some(date) => {
            (Message::Yesterday(date), &strings.save_yesterday, progress.streak_before(date))
        }
        None => (Message::Today, &strings.todays_shot, today.map_or(0, |it| progress.streak(it))),
    };
    let standing = match (streak, at_stake) {
        (0, Some(date)) => strings.date(date),
        (0, None) => strings.not_yet_solved.clone(),
        (days, _) => strings.streak.fill(&[("days", &days)]),
    };
    let leaf = badge(36.0, move |ui, rect| {
        calendar_leaf(ui, rect.center(), date.map(|it| it.day()), is_solved)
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
            tile(day, leaf, name, &standing),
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
        Some(day) => ui.centred_text(&day.to_string(), leaf.center(), theme::LABEL.coloured(INK)),
        None => {}
    }
}
