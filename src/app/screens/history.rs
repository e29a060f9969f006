//! The last games played on this device, a page at a time.

use alkkagi_rules::physics::Side;
use macroquad::math::Rect;

use super::setup::{Mode, Setup};
use super::{link::open_link, replay::Replay};
use crate::app::lessons::COVER;
use crate::app::paint::Board;
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{PastGame, Player};
use crate::app::ui::{Align, Cut, Emphasis, GAP, ROW, Ui, theme};
use crate::platform::Role;

const ENTRY: f32 = 78.0;

#[derive(Default)]
pub struct History {
    /// From 0. It may be past the last page, once the window has grown.
    page: usize,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Watch(usize),
    Previous { pages: usize },
    Next,
    Play,
}

impl Screen for History {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let history = shared.profile.history();
        if history.is_empty() {
            return none_yet(ui);
        }
        let (strings, content) = (ui.strings, ui.content());
        let mut area = content.centred(content.w.min(460.0), content.h);
        ui.header(&mut area, &strings.replays);
        area.cut_top(GAP);
        let footer = area.cut_bottom(ROW);
        let each = (area.h / ENTRY).max(1.0) as usize;
        let pages = history.len().div_ceil(each);
        let page = self.page.min(pages - 1);
        for (index, game) in history.iter().enumerate().skip(page * each).take(each) {
            entry(ui, Rect { h: ENTRY - 6.0, ..area.cut_top(ENTRY) }, index, game);
        }
        if pages > 1 {
            let turns = [
                (Message::Previous { pages }, &strings.previous, page > 0, 0),
                (Message::Next, &strings.next, page + 1 < pages, 2),
            ];
            for (message, label, is_possible, column) in turns {
                let emphasis = if is_possible { Emphasis::Plain } else { Emphasis::Disabled };
                ui.button(message, label, footer.column(column, 3, GAP), emphasis);
            }
            ui.say(
                "page",
                Role::Status,
                &strings.page.fill(&[("page", &(page + 1)), ("pages", &pages)]),
                footer.column(1, 3, GAP),
                theme::CAPTION,
            );
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Watch(index) => {
                return Go::open(Replay::watch(cx.profile.history()[index].clone()));
            }
            Message::Play => return Go::open(Setup(Mode::Computer)),
            Message::Previous { pages } => self.page = self.page.min(pages - 1).saturating_sub(1),
            Message::Next => self.page += 1,
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Input::Pasted(text) = input { open_link(&text, cx) } else { Go::Stay }
    }
}

fn none_yet(ui: &mut Ui) {
    let (strings, style) = (ui.strings, theme::BODY.coloured(theme::MUTED));
    let words = ui.paragraph_height(&strings.no_replays, ui.column_width(), style);
    let (mut picture, mut controls) = ui.panes(words + 2.0 * GAP + ROW);
    ui.header(&mut picture, &strings.replays);
    // The huge age shows the finished diagram, with no animation.
    Board::demo(ui, &COVER, picture.inset(14.0), f32::MAX);
    ui.button(Message::Play, &strings.play_computer, controls.cut_bottom(ROW), Emphasis::Main);
    ui.paragraph("empty", &strings.no_replays, controls, style);
}

fn entry(ui: &mut Ui, rect: Rect, index: usize, past: &PastGame) {
    let PastGame { replay, players, watched, by_link, helped, date, cast } = past;
    let (strings, game) = (ui.strings, &replay.0);
    let (rules, winner) = (game.setup().kit(), game.outcome().and_then(|outcome| outcome.winner));
    let title = strings.verdict(rules, *players, winner);
    let opponent = match (players.black, players.white) {
        _ if *watched => strings.watched.clone(),
        _ if *by_link => strings.link.title.clone(),
        (_, Player::Computer(opponent)) => strings.opponent(opponent).1,
        (Player::Person, Player::Person) => strings.one_device.clone(),
        _ => strings.online.clone(),
    };
    let detail = strings.replay_entry.fill(&[
        ("opponent", &opponent),
        ("rules", &strings.kit(rules).0),
        ("turns", &game.turns_played()),
    ]);
    let (face, _) = ui.button_face(
        Message::Watch(index),
        &format!("{title} · {detail}"),
        rect,
        Emphasis::Plain,
    );

    let mut inside = face.inset(9.0);
    let near = past.your_side().unwrap_or(Side::Black);
    Board::thumbnail(ui, inside.cut_left(inside.h), game.position(), near);
    inside.cut_left(GAP);
    let mut top = inside.cut_top(21.0);
    let [ours, theirs] = [near, near.other()].map(|side| {
        game.standing().map_or(game.position().count(side), |standing| standing.total(side))
    });
    ui.text(
        &format!("{ours} : {theirs}"),
        top.cut_right(52.0),
        theme::LABEL.coloured(theme::GOLD).aligned(Align::Right),
    );
    ui.named_text(
        &strings.named_verdict(rules, *players, cast, winner),
        top,
        theme::LABEL.sized(16.0).aligned(Align::Left),
    );
    let names = match [near, near.other()].map(|side| strings.people.side(cast, side)) {
        [near, Some(far)] if near.is_some() || past.your_side().is_some() => {
            let near = near.unwrap_or(strings.you.clone());
            Some(strings.people.versus.fill(&[("near", &near), ("far", &far)]))
        }
        _ => None,
    };
    let notes = date
        .map(|date| strings.date(date))
        .into_iter()
        .chain(names)
        .chain(game.setup().is_match().then(|| strings.a_match.clone()))
        .chain(helped.then(|| strings.with_help.clone()));
    let notes = notes.collect::<Vec<_>>().join(" · ");
    let style = theme::CAPTION.aligned(Align::Left);
    if !notes.is_empty() {
        ui.say_named(
            &format!("notes-{index}"),
            Role::Paragraph,
            &notes,
            inside.cut_bottom(16.0),
            style,
        );
    }
    ui.text(&detail, inside, style);
}
