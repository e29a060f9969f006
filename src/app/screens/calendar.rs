//! The way to today's shot: the streak, and four weeks of days at a time.

use alkkagi_rules::daily::Date;
use chrono::{Datelike, Days, Weekday};
use macroquad::math::Rect;

use super::day::DayShot;
use crate::app::saves::Progress;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD, INK, TEXT, alpha};
use crate::app::ui::{Cut, Emphasis, GAP, ROW, Shape, Ui};
use crate::platform::Role;

const WEEKS: usize = 4;
/// Room for the weekdays' names.
const NAMES: f32 = 26.0;

#[derive(Default)]
pub struct Calendar {
    pages_back: u16,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Today,
    Day(Date),
    Earlier,
    Later,
}

impl Screen for Calendar {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, progress) = (ui.strings, &shared.profile.progress);
        let content = ui.content();
        let mut area =
            content.centred(content.w.min(if ui.is_wide() { 720.0 } else { 400.0 }), content.h);
        let beside = ui.is_wide().then(|| area.cut_right(7.0 * ROW + 2.0 * GAP));
        ui.header(&mut area, &strings.todays_shot);
        let Some(today) = shared.profile.today else { return };

        let is_solved = progress.day(today).solved_on.is_some();
        let (label, emphasis) = if is_solved {
            (&strings.play_today_again, Emphasis::Plain)
        } else {
            (&strings.play_today, Emphasis::Main)
        };
        ui.button(Message::Today, label, area.cut_bottom(ROW + 8.0).cut_top(ROW), emphasis);
        let grid_size = if beside.is_some() { 0.0 } else { grid_height(ui) };
        let streak_height = (area.h - grid_size - ROW).min(110.0);
        let mut area = area.centred(area.w, streak_height + ROW + grid_size);
        streak(ui, area.cut_top(streak_height), progress.streak(today));

        let weeks_back = WEEKS as u64 * (u64::from(self.pages_back) + 1) - 1;
        let first = today.week(Weekday::Mon).first_day() - Days::new(7 * weeks_back);
        self.pager(ui, area.cut_top(ROW), first);
        grid(ui, beside.unwrap_or(area.centred(ui.safe.w, area.h)), first, today, progress);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Today => {
                return cx.profile.today.map_or(Go::Stay, |it| Go::open(DayShot::new(it, cx)));
            }
            Message::Day(date) => return Go::open(DayShot::new(date, cx)),
            Message::Earlier => self.pages_back = self.pages_back.saturating_add(1),
            Message::Later => self.pages_back = self.pages_back.saturating_sub(1),
        }
        Go::Stay
    }
}

impl Calendar {
    fn pager(&self, ui: &mut Ui, row: Rect, first: Date) {
        let strings = ui.strings;
        let steps = [
            (Message::Earlier, strings.previous.as_str(), true),
            (Message::Later, &strings.next, self.pages_back > 0),
        ];
        let between = ui.pager(row, steps);
        let last = first + Days::new(7 * WEEKS as u64 - 1);
        let span = strings
            .date_span
            .fill(&[("first", &strings.date(first)), ("last", &strings.date(last))]);
        ui.say("span", Role::Status, &span, between, theme::LABEL.sized(15.0));
    }
}

fn streak(ui: &mut Ui, rect: Rect, days: usize) {
    let strings = ui.strings;
    let (words, style) = match days {
        0 => (strings.no_streak.clone(), theme::CAPTION.sized(14.0)),
        _ => (strings.streak.fill(&[("days", &days)]), theme::HEADING.coloured(GOLD)),
    };
    ui.say("streak", Role::Status, &words, rect, style);
}

/// Seven targets do not fit across the narrowest phones, and there the weeks run downwards.
fn is_turned(ui: &Ui) -> bool {
    ui.safe.w < 7.0 * ROW
}

fn grid_height(ui: &Ui) -> f32 {
    if is_turned(ui) { 7.0 * ROW + GAP } else { NAMES + WEEKS as f32 * ROW + 2.0 * GAP }
}

fn grid(ui: &mut Ui, area: Rect, first: Date, today: Date, progress: &Progress) {
    let (strings, is_turned) = (ui.strings, is_turned(ui));
    let mut area = match is_turned {
        true => area.centred(ROW * (WEEKS + 1) as f32, 7.0 * ROW),
        false => area.centred(7.0 * ROW, NAMES + ROW * WEEKS as f32),
    };
    let names = if is_turned { area.cut_left(ROW) } else { area.cut_top(NAMES) };
    let cell = |within: Rect, weekday: usize, week: usize| {
        let (column, row) = if is_turned { (week, weekday) } else { (weekday, week) };
        Rect::new(
            within.x + ROW * column as f32,
            within.y + ROW * row as f32,
            ROW,
            within.h.min(ROW),
        )
    };
    for (weekday, name) in strings.weekdays.iter().enumerate() {
        ui.text(name, cell(names, weekday, 0), theme::CAPTION);
    }
    for (index, date) in first.iter_days().take(7 * WEEKS).enumerate() {
        day(ui, cell(area, index % 7, index / 7), date, today, progress);
    }
}

/// A day solved on the day is a gold stone, and one solved later a ring.
fn day(ui: &mut Ui, rect: Rect, date: Date, today: Date, progress: &Progress) {
    let (strings, centre, figure) = (ui.strings, rect.center(), date.day().to_string());
    let style = theme::LABEL.sized(16.0);
    if date > today {
        return ui.text(&figure, rect, style.coloured(alpha(TEXT, 0.22)));
    }
    let (phrase, face, ink) = match progress.day(date).solved_on {
        Some(on) if on <= date => (&strings.day_solved, Shape::disc(centre, 19.0, GOLD), INK),
        Some(_) => (&strings.day_solved_later, Shape::disc(centre, 19.0, GOLD).outline(2.0), GOLD),
        None => (&strings.day_unsolved, Shape::disc(centre, 19.0, alpha(TEXT, 0.09)), TEXT),
    };
    ui.draw(face);
    if date == today {
        ui.draw(Shape::disc(centre, 23.0, TEXT).outline(1.5));
    }
    ui.text(&figure, rect, style.coloured(ink));
    let label = phrase.fill(&[("date", &strings.date(date))]);
    ui.pressable(Message::Day(date), Role::Button, &label, rect, Emphasis::Plain);
}
