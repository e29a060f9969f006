//! One flick to find: a drill, a day's shot, a shot of a run, or a shot that someone has sent.

use alkkagi_rules::daily::{Date, Day};
use alkkagi_rules::physics::Trajectory;

use super::calendar::Calendar;
use super::puzzle_cards;
use crate::app::drills::{DRILLS, Drill};
use crate::app::online::RoomEvent;
use crate::app::play::{Menu, Places, Play, Tool};
use crate::app::saves::Run;
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{DrillName, DrillTable, Table};
use crate::app::thinking::{Answer, Job, Thinking};
use crate::app::ui::theme::{self, GOLD};
use crate::app::ui::{Emphasis, Icon, Ui};

pub struct Puzzle {
    name: DrillName,
    /// `None` until the position has been generated.
    table: Option<DrillTable>,
    /// The position that is being generated: this one, or else a run's next.
    generating: Thinking,
    play: Play,
    /// Whether the player has never flicked or been helped in this drill before.
    is_first_go: bool,
    /// A day that was solved before opens on its card.
    shows_earlier_result: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Tool(Tool),
    Back,
    TryAgain,
    Next,
    Home,
    KeepGoing(Date),
    Share(Date),
    PastDays,
}

impl Puzzle {
    /// `number` is an index into [`DRILLS`].
    pub fn drill(number: usize, cx: &Context) -> Self {
        let mut screen = Self::at(DrillName::Number(number), DRILLS[number].clone(), cx);
        if let Some(table) = &mut screen.table {
            table.helped = cx.profile.progress.drills_helped.contains(&table.drill.id);
        }
        screen
    }

    pub fn after(shot: &Trajectory, cx: &Context) -> Self {
        Self::at(DrillName::Shared, Drill::after(shot), cx)
    }

    pub fn day(date: Date, cx: &Context) -> Self {
        let shows_earlier_result = cx.profile.progress.day(date).solved_on.is_some();
        Self { shows_earlier_result, ..Self::generated(DrillName::Day(date), &Job::Day(date), cx) }
    }

    /// Goes on with that day's run, or else begins it afresh.
    fn run(date: Date, cx: &Context) -> Self {
        let unfinished = cx.profile.progress.run_of(date).filter(|run| !run.is_over());
        let run = unfinished.unwrap_or(Run { date, made: 0, misses: 0 });
        Self::generated(DrillName::Run(run), &Job::Run(date, run.made), cx)
    }

    fn empty(name: DrillName, cx: &Context) -> Self {
        let (generating, play) = (Thinking::default(), Play::new(cx));
        Self {
            name,
            table: None,
            generating,
            play,
            is_first_go: false,
            shows_earlier_result: false,
        }
    }

    fn at(name: DrillName, drill: Drill, cx: &Context) -> Self {
        Self { table: Some(DrillTable::new(name, drill)), ..Self::empty(name, cx) }
    }

    fn generated(name: DrillName, job: &Job, cx: &Context) -> Self {
        let mut screen = Self { generating: Thinking::about(job), ..Self::empty(name, cx) };
        screen.set_out(cx);
        screen
    }

    /// Sets out a generated position once it is ready, and in a run once the last has been solved.
    fn set_out(&mut self, cx: &Context) {
        let name = match &self.table {
            None => self.name,
            Some(table) => match table.run().filter(|_| table.solved_for().is_some()) {
                Some(run) => DrillName::Run(run),
                None => return,
            },
        };
        let Some(Answer::Puzzle(puzzle)) = self.generating.take_answer() else { return };
        self.name = name;
        self.play = Play::new(cx);
        let table = self.table.insert(DrillTable::new(name, (*puzzle).into()));
        match name {
            DrillName::Day(date) => {
                let earlier =
                    Some(cx.profile.progress.day(date)).filter(|it| it.solved_on.is_none());
                let Day { tries, helped, .. } = earlier.unwrap_or_default();
                table.tries = tries;
                table.helped = helped;
            }
            DrillName::Run(run) => {
                self.generating = Thinking::about(&Job::Run(run.date, run.made.saturating_add(1)));
            }
            _ => {}
        }
    }

    /// Makes a change at the table, and saves what comes of it.
    fn at_table(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce(&mut Play, &mut DrillTable, &mut Context),
    ) -> Go {
        let Some(table) = &mut self.table else { return Go::Stay };
        let before = (table.tries, table.helped);
        change(&mut self.play, table, cx);
        self.play.handle_table_events(table, cx.device, cx.now);
        if before == (table.tries, table.helped) {
            return Go::Stay;
        }
        let profile = &mut *cx.profile;
        match (self.name, table.run()) {
            (DrillName::Number(_), _) => self.is_first_go |= profile.note_drill(table),
            (DrillName::Day(date), _) => {
                let solved_on = profile.today.filter(|_| table.is_solved());
                // Solving it again changes nothing, unless the clock was wrong the first time.
                let first = profile.progress.day(date).solved_on;
                if first.is_none_or(|first| solved_on.is_some_and(|on| on < first)) {
                    profile.progress.note_day(
                        date,
                        Day { tries: table.tries, helped: table.helped, solved_on },
                    );
                }
            }
            (_, Some(run)) => profile.progress.note_run(run),
            _ => {}
        }
        Go::Stay
    }

    fn card(&self, ui: &mut Ui, table: &DrillTable, shared: &Shared) {
        let solved_for = table.solved_for().or(self.shows_earlier_result.then_some(f32::MAX));
        match (self.name, solved_for, table.run().zip(table.run_over_for())) {
            (_, _, Some((run, age))) => puzzle_cards::run(ui, age, run, &shared.profile.progress),
            (DrillName::Run(_), Some(_), _) => ui.page.moving = true,
            (DrillName::Number(number), Some(age), _) => puzzle_cards::drill(
                ui,
                age,
                table.stars(),
                self.is_first_go,
                number + 1 == DRILLS.len(),
            ),
            (DrillName::Day(date), Some(age), _) => puzzle_cards::day(ui, age, date, shared),
            (DrillName::Shared, Some(age), _) => puzzle_cards::shared(ui, age, table),
            _ => {}
        }
    }
}

impl Screen for Puzzle {
    type Message = Message;
    const LAYER: Layer = Layer::Board;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let strings = ui.strings;
        let Some(table) = &self.table else {
            ui.page.moving |= !ui.is_covered;
            return ui.list(420.0, vec![ui.header(&strings.todays_shot)]);
        };
        let menu = Menu { message: Message::Back, icon: Icon::Back, label: &strings.back };
        self.play.show(ui, &table.view(), shared, menu, Message::Tool);
        if let DrillName::Day(date) = self.name {
            let places = Places::new(ui, &table.view());
            ui.icon_button(
                Message::PastDays,
                Icon::Calendar,
                &strings.past_days,
                places.share,
                Emphasis::Plain,
            );
            let is_at_stake =
                |today| today == date && shared.profile.progress.may_save_yesterday(today);
            // A failed try's cause goes in the same place.
            if shared.today(ui).is_some_and(is_at_stake) && table.result().is_none() {
                let place = places.plate(table.drill.side());
                ui.paragraph(
                    "yesterday",
                    &strings.yesterday_open,
                    place,
                    theme::CAPTION.coloured(GOLD),
                );
            }
        }
        if !ui.is_covered {
            self.card(ui, table, shared);
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match (message, self.name) {
            (Message::Tool(tool), _) => {
                return self.at_table(cx, |play, table, _| play.use_tool(tool, table));
            }
            (Message::Back, _) => return Go::Close,
            (Message::Home, _) => return Go::Home,
            (Message::PastDays, _) => return Go::open(Calendar::default()),
            (Message::KeepGoing(date), _) => return Go::replace(Self::run(date, cx)),
            (Message::Share(date), _) => puzzle_cards::share(date, cx),
            (Message::Next, DrillName::Number(number)) => {
                return Go::replace(Self::drill(number + 1, cx));
            }
            (Message::TryAgain | Message::Next, _) => {
                if let Some(table) = &self.table {
                    return Go::replace(Self::at(self.name, table.drill.clone(), cx));
                }
            }
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        self.at_table(cx, |play, table, cx| {
            play.input(input, table, &mut cx.profile.settings, cx.cues)
        })
    }

    fn advance(&mut self, seconds: f64, cx: &mut Context) {
        self.set_out(cx);
        self.at_table(cx, |play, table, cx| play.advance(seconds, table, cx));
    }

    /// A shot may come from the game that is being played, and there is no coach in an online game.
    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        Go::close_if(matches!(self.name, DrillName::Shared) && cx.tables.online.is_under_way())
    }
}
