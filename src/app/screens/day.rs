//! One day's shot, and the card for solving it.

use alkkagi_rules::daily::Date;

use crate::app::play::{Menu, Play, Tool};
use crate::app::saves::Day;
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{DrillName, DrillTable, Table};
use crate::app::thinking::{Answer, Job, Thinking};
use crate::app::ui::{Cut, Emphasis, GAP, Icon, ROW, Ui, theme};
use crate::platform::Role;
use crate::strings::Strings;

pub struct DayShot {
    date: Date,
    puzzle: Thinking,
    /// `None` until the day's puzzle has been generated.
    table: Option<DrillTable>,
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
    pub fn new(date: Date, cx: &Context) -> Self {
        let puzzle = Thinking::about(&Job::Day(date));
        let mut screen = Self { date, puzzle, table: None, play: Play::new(cx) };
        screen.set_out(cx);
        screen
    }

    /// Sets up the table once the puzzle is ready. The count of tries goes on from the last visit.
    fn set_out(&mut self, cx: &Context) {
        let Some(Answer::Puzzle(puzzle)) = self.puzzle.take_answer() else { return };
        let table = self.table.insert(DrillTable::new(DrillName::Day(self.date), (*puzzle).into()));
        let day = cx.profile.progress.day(self.date);
        if day.solved_on.is_none() {
            table.tries = day.tries;
            table.helped = day.helped;
        }
    }

    fn handle_table_events(&mut self, cx: &mut Context) -> Go {
        let Some(table) = &mut self.table else { return Go::Stay };
        self.play.handle_table_events(table, cx.device, cx.now);
        let solved_on = cx.profile.today.filter(|_| table.is_solved());
        let day = Day { tries: table.tries, helped: table.helped, solved_on };
        let stored = cx.profile.progress.day(self.date);
        if stored.solved_on.is_none() && stored != day {
            cx.profile.progress.days.insert(self.date, day);
        }
        Go::Stay
    }

    /// Shares the date and the number of tries, and nothing that would give the shot away.
    fn share(&self, cx: &mut Context) {
        let (strings, profile) = (cx.strings(), &cx.profile);
        let result = how_it_went(strings, profile.progress.day(self.date));
        let line =
            strings.day_line.fill(&[("date", &strings.date(self.date)), ("result", &result)]);
        let streak = profile.today.map_or(0, |today| profile.progress.streak(today));
        let streak = Some(streak).filter(|days| *days > 1 && profile.today == Some(self.date));
        let streak = streak.map(|days| format!(" · {}", strings.streak.fill(&[("days", &days)])));
        let site = cx.site().base().map(|base| format!(" {base}")).unwrap_or_default();
        let text = format!("{line}{}{site}", streak.unwrap_or_default());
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
        let Some(table) = &self.table else {
            ui.page.moving |= !ui.is_covered;
            return ui.header(&mut ui.content(), &ui.strings.todays_shot);
        };
        let menu = Menu { message: Message::Back, icon: Icon::Back, label: &ui.strings.back };
        self.play.show(ui, &table.view(), shared, menu, Message::Tool);
        if let Some(age) = table.solved_for().filter(|_| !ui.is_covered) {
            self.solved(ui, shared, age);
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Tool(tool) => {
                if let Some(table) = &mut self.table {
                    self.play.use_tool(tool, table);
                }
            }
            Message::Share => self.share(cx),
            Message::TryAgain => return Go::replace(Self::new(self.date, cx)),
            Message::Back => return Go::Close,
        }
        self.handle_table_events(cx)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Some(table) = &mut self.table {
            self.play.input(input, table, &mut cx.profile.settings, cx.cues);
        }
        self.handle_table_events(cx)
    }

    fn advance(&mut self, seconds: f64, cx: &mut Context) {
        self.set_out(cx);
        if let Some(table) = &mut self.table {
            self.play.advance(seconds, table, cx);
        }
        self.handle_table_events(cx);
    }
}

/// Describes the first time that the day's shot was solved.
fn how_it_went(strings: &Strings, day: Day) -> String {
    strings.solved_at(day.tries, day.helped)
}
