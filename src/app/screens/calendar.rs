//! Past days' shots: the streak, and four weeks of days at a time.

use alkkagi_rules::daily::Date;
use chrono::{Datelike, Days, Weekday};
use macroquad::math::{Rect, vec2};

use crate::app::route::Route;
use crate::app::saves::Progress;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::DrillName;
use crate::app::ui::theme::{self, GOLD, INK, TEXT, alpha};
use crate::app::ui::{
    Block, Cut, Emphasis, GAP, Icon, ROW, Shape, Ui, between, column, paragraph, picture, status,
};
use crate::platform::Role;
use crate::strings::Strings;

const WEEKS: usize = 4;
/// Seven targets in a line.
const WEEK_LENGTH: f32 = 7.0 * ROW;
/// Room for the weekdays' names.
const NAMES: f32 = 26.0;

pub struct Calendar {
    pub pages_back: u16,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Day(Date),
    Earlier,
    Later,
}

impl Screen for Calendar {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, progress) = (ui.strings, &shared.profile.progress);
        let header = ui.header(&strings.past_days);
        let Some(today) = shared.today(ui) else { return ui.list(400.0, vec![header]) };
        let (streak, style) = match progress.streak(today) {
            0 => (strings.no_streak.to_string(), theme::CAPTION.sized(14.0)),
            days => (strings.streak.fill(&[("days", &days)]), theme::HEADING.coloured(GOLD)),
        };
        let best = strings.run.best.fill(&[("count", &progress.best_run)]);
        let days = progress.longest_streak();
        let longest = strings.longest_streak.fill(&[("days", &days)]);
        let standing = vec![
            status("streak", &streak, style, 1),
            paragraph("longest", &longest, theme::CAPTION).only_if(days > 0),
            paragraph("yesterday", &strings.yesterday_open, theme::BODY.sized(14.0))
                .only_if(progress.day_to_save(today).is_some()),
            paragraph("best", &format!("{} · {best}", strings.run.keep_going), theme::CAPTION)
                .only_if(progress.best_run > 0),
        ];
        let weeks_back = WEEKS as u64 * (u64::from(self.pages_back) + 1) - 1;
        let first = today.week(Weekday::Mon).first_day() - Days::new(7 * weeks_back);
        let height = if is_turned(ui) { WEEK_LENGTH } else { NAMES + WEEKS as f32 * ROW };
        let days = picture(vec2(0.0, height), 0.0, move |ui, area| {
            weeks(ui, area, first, today, progress)
        });
        let controls = column(GAP, vec![self.pager(strings, first), days]);
        ui.panes_with_room(WEEK_LENGTH, header, column(4.0, standing), controls);
    }

    fn route(&self) -> Option<Route> {
        Some(Route::Calendar(self.pages_back))
    }

    fn update(&mut self, message: Message, _: &mut Context) -> Go {
        match message {
            Message::Day(date) => return Go::Open(Route::puzzle(DrillName::Day(date))),
            Message::Earlier => self.pages_back = self.pages_back.saturating_add(1),
            Message::Later => self.pages_back = self.pages_back.saturating_sub(1),
        }
        Go::Stay
    }
}

impl Calendar {
    fn pager<'a>(&self, strings: &Strings, first: Date) -> Block<'a> {
        let steps = [
            (Message::Earlier.into(), strings.previous.as_str(), true),
            (Message::Later.into(), &strings.next, self.pages_back > 0),
        ];
        let last = first + Days::new(7 * WEEKS as u64 - 1);
        let span = strings
            .date_span
            .fill(&[("first", &strings.date(first)), ("last", &strings.date(last))]);
        between(
            [Icon::Back, Icon::Forward],
            steps,
            status("span", &span, theme::LABEL.sized(15.0), 1),
        )
    }
}

/// Seven targets do not fit across the narrowest phones, and there the weeks run downwards.
fn is_turned(ui: &Ui) -> bool {
    ui.safe.w < WEEK_LENGTH
}

fn weeks(ui: &mut Ui, area: Rect, first: Date, today: Date, progress: &Progress) {
    let (strings, is_turned) = (ui.strings, is_turned(ui));
    let mut area = match is_turned {
        true => area.centred(ROW * (WEEKS + 1) as f32, WEEK_LENGTH),
        false => area.centred(WEEK_LENGTH, NAMES + ROW * WEEKS as f32),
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

/// A day that counts for the streak is a gold stone, and one solved later a ring.
fn day(ui: &mut Ui, rect: Rect, date: Date, today: Date, progress: &Progress) {
    let (strings, centre, figure) = (ui.strings, rect.center(), date.day().to_string());
    let style = theme::LABEL.sized(16.0);
    if date > today {
        return ui.text(&figure, rect.inset(10.0), style.coloured(alpha(TEXT, 0.22)));
    }
    let (phrase, face, ink) = match progress.day(date).solved_on {
        Some(_) if progress.counts(date) => {
            (&strings.day_solved, Shape::disc(centre, 19.0, GOLD), INK)
        }
        Some(_) => (&strings.day_solved_later, Shape::disc(centre, 19.0, GOLD).outline(2.0), GOLD),
        None => (&strings.day_unsolved, Shape::disc(centre, 19.0, alpha(TEXT, 0.09)), TEXT),
    };
    ui.draw(face);
    if date == today {
        ui.draw(Shape::disc(centre, 23.0, TEXT).outline(1.5));
    }
    ui.text(&figure, rect.inset(10.0), style.coloured(ink));
    let label = phrase.fill(&[("date", &strings.date(date))]);
    ui.target(Message::Day(date).into(), Role::Button, &label, rect, Emphasis::Plain);
}
