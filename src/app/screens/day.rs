//! One day's shot, and the card for solving it.

use crate::app::play::{Menu, Play, Tool};
use crate::app::saves::Day;
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{DrillName, DrillTable, Table};
use crate::app::ui::{Cut, Emphasis, GAP, Icon, ROW, Ui, theme};
use crate::daily::{Date, Puzzle};
use crate::platform::Role;
use crate::strings::Strings;

pub struct DayShot {
    date: Date,
    table: DrillTable,
    play: Play,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Tool(Tool),
    Back,
    Share,
    TryAgain,
}

impl DayShot {
    /// The count of tries goes on from the last visit.
    pub fn new(date: Date, cx: &Context) -> Self {
        let (mut table, day) = (
            DrillTable::new(DrillName::Day(date), Puzzle::of(date).into()),
            cx.profile.progress.day(date),
        );
        if day.solved_on.is_none() {
            (table.tries, table.helped) = (day.tries, day.helped);
        }
        Self { date, table, play: Play::new(cx) }
    }

    fn listen(&mut self, cx: &mut Context) -> Go {
        self.play.listen_to(&mut self.table, cx.device, cx.now);
        let DrillTable { tries, helped, .. } = self.table;
        let day =
            Day { tries, helped, solved_on: cx.profile.today.filter(|_| self.table.is_solved()) };
        let stored = cx.profile.progress.day(self.date);
        if stored.solved_on.is_none() && stored != day {
            cx.profile.progress.days.insert(self.date, day);
        }
        Go::Stay
    }

    /// The line names the day and the tries, and nothing of the shot.
    fn share(&self, cx: &mut Context) {
        let (strings, profile) = (cx.strings(), &cx.profile);
        let result = how_it_went(strings, profile.progress.day(self.date));
        let line =
            strings.day_line.fill(&[("date", &strings.date(self.date)), ("result", &result)]);
        let streak = profile.today.map_or(0, |today| profile.progress.streak(today));
        let streak = Some(streak).filter(|days| *days > 1 && profile.today == Some(self.date));
        let streak = streak.map(|days| format!(" · {}", strings.streak.fill(&[("days", &days)])));
        let text = format!("{line}{} {}", streak.unwrap_or_default(), cx.server_for_links());
        cx.share_text(&text, &strings.copied, &strings.cannot_copy_line);
    }

    fn solved(&self, ui: &mut Ui, shared: &Shared, age: f32) {
        let (strings, profile) = (ui.strings, &shared.profile);
        ui.card(age, 112.0 + 2.0 * ROW + GAP, |ui, mut area| {
            let heading = theme::HEADING.sized(30.0);
            ui.say("title", Role::Heading, &strings.solved, area.cut_top(46.0), heading);
            let result = how_it_went(strings, profile.progress.day(self.date));
            ui.say("result", Role::Status, &result, area.cut_top(26.0), theme::BODY);
            let streak = match profile.today.filter(|today| *today == self.date) {
                Some(today) => strings.streak.fill(&[("days", &profile.progress.streak(today))]),
                None => strings.date(self.date),
            };
            let style = theme::LABEL.sized(15.0).coloured(theme::GOLD);
            ui.say("streak", Role::Paragraph, &streak, area.cut_row(30.0), style);
            ui.button(Message::Share, &strings.share, area.cut_row(ROW), Emphasis::Main);
            ui.button(Message::Back, &strings.back, area.column(0, 2, GAP), Emphasis::Plain);
            ui.button(
                Message::TryAgain,
                &strings.try_again,
                area.column(1, 2, GAP),
                Emphasis::Plain,
            );
        });
    }
}

impl Screen for DayShot {
    type Message = Message;
    const LAYER: Layer = Layer::Board;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let table = self.table.view();
        let menu = Menu { message: Message::Back, icon: Icon::Back, label: &ui.strings.back };
        self.play.show(ui, &table, shared, menu, Message::Tool);
        if let Some(age) = self.table.solved_for().filter(|_| !ui.is_covered) {
            self.solved(ui, shared, age);
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Tool(tool) => self.play.use_tool(tool, &mut self.table),
            Message::Share => self.share(cx),
            Message::TryAgain => return Go::replace(Self::new(self.date, cx)),
            Message::Back => return Go::Close,
        }
        self.listen(cx)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        self.play.input(input, &mut self.table, &mut cx.profile.settings, cx.cues);
        self.listen(cx)
    }

    fn advance(&mut self, seconds: f64, cx: &mut Context) {
        self.play.advance(seconds, &mut self.table, cx);
        self.listen(cx);
    }
}

/// Of the first time that it was solved.
fn how_it_went(strings: &Strings, day: Day) -> String {
    let phrase = if day.helped { &strings.solved_with_help } else { &strings.solved_at_try };
    phrase.fill(&[("number", &day.tries)])
}
