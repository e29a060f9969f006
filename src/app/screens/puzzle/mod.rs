//! One flick to find: a drill, a day's shot, a shot of a run, a missed chance, or a shot that someone has sent.

mod cards;

use alkkagi_rules::daily::{Date, Day};

use crate::app::drills::{DRILLS, Drill};
use crate::app::play::{Menu, Places, Play};
use crate::app::route::Route;
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{DrillName, DrillTable, Run, Table, Tries};
use crate::app::thinking::{Answer, Job, Thinking};
use crate::app::ui::theme::{self, GOLD};
use crate::app::ui::{Emphasis, Icon, Ui};

pub struct Puzzle {
    name: DrillName,
    /// `None` until the player has done something here. A day that was solved before then opens on
    /// its card.
    tries: Option<Tries>,
    /// `None` until the position has been generated.
    table: Option<DrillTable>,
    /// The position that is being generated: this one, or else a run's next.
    generating: Thinking,
    play: Play,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Back,
    TryAgain,
    Next,
    Home,
    Guide,
    Rematch,
    Day(Date),
    KeepGoing(Date),
    Share(Date),
    PastDays,
}

impl Puzzle {
    pub fn new(name: DrillName, tries: Option<Tries>, cx: &Context) -> Option<Self> {
        let (generating, play) = (Thinking::default(), Play::new(cx));
        let mut screen = Self { name: name.clone(), tries, table: None, generating, play };
        match name {
            DrillName::Number(number) => screen.set_out(DRILLS.get(number)?.clone(), cx),
            DrillName::Shared(shot) => screen.set_out(Drill::after(&shot.trajectory()), cx),
            DrillName::Missed { chance, .. } => {
                screen.set_out(Drill::after(&chance.position.trajectory(chance.flick).ok()?), cx)
            }
            DrillName::Day(date) => screen.generating = Thinking::about(Job::Day(date)),
            DrillName::Run(run) => {
                screen.generating = Thinking::about(Job::Run(run.date, run.made))
            }
            DrillName::Guide(_) => return None,
        }
        screen.set_out_generated(cx);
        Some(screen)
    }

    fn set_out(&mut self, drill: Drill, cx: &Context) {
        let progress = &cx.profile.progress;
        let earlier = match self.name {
            DrillName::Number(_) => {
                Tries { helped: progress.drills_helped.contains(&drill.id), ..Tries::default() }
            }
            DrillName::Day(date) if progress.day(date).solved_on.is_none() => {
                let Day { tries, helped, .. } = progress.day(date);
                Tries { count: tries, helped, ..Tries::default() }
            }
            _ => Tries::default(),
        };
        self.table = Some(DrillTable::new(self.name.clone(), drill, self.tries.unwrap_or(earlier)));
        self.play = Play::new(cx);
    }

    /// Sets out a generated position once it is ready, and in a run once the last has been solved.
    fn set_out_generated(&mut self, cx: &Context) {
        let solved = self.table.as_ref().filter(|table| table.solved_for().is_some());
        let next = solved.and_then(DrillTable::run);
        if self.table.is_some() && next.is_none() {
            return;
        }
        let Some(Answer::Puzzle(puzzle)) = self.generating.take_answer() else { return };
        if let Some(run) = next {
            (self.name, self.tries) = (DrillName::Run(run), None);
        }
        self.set_out((*puzzle).into(), cx);
        if let DrillName::Run(run) = self.name {
            self.generating = Thinking::about(Job::Run(run.date, run.made.saturating_add(1)));
        }
    }

    fn card(&self, ui: &mut Ui, table: &DrillTable, shared: &Shared) {
        let progress = &shared.profile.progress;
        match (&self.name, table.solved_for(), table.run().zip(table.run_over_for())) {
            (_, _, Some((run, age))) => cards::run(ui, age, run, progress),
            (DrillName::Run(_), Some(_), _) => ui.page.moving = true,
            (DrillName::Number(number), Some(age), _) => {
                cards::drill(ui, age, table, number + 1 == DRILLS.len())
            }
            (DrillName::Day(date), Some(age), _) => cards::day(ui, age, *date, shared),
            (DrillName::Day(date), ..)
                if self.tries.is_none() && progress.day(*date).solved_on.is_some() =>
            {
                cards::day(ui, f32::MAX, *date, shared)
            }
            (DrillName::Shared(_), Some(age), _) => cards::shared(ui, age, table, &shared.profile),
            (DrillName::Missed { has_rematch, .. }, Some(age), _) => {
                cards::missed_chance(ui, age, table, *has_rematch)
            }
            _ => {}
        }
    }
}

/// Saves what the last try, or the last help, has changed.
fn note_progress(table: &mut DrillTable, cx: &mut Context) {
    let (profile, Tries { count, helped, .. }) = (&mut *cx.profile, table.tries);
    match (&table.name, table.run()) {
        (DrillName::Number(_), _) => table.tries.is_first_go |= profile.note_drill(table),
        (&DrillName::Day(date), _) => {
            let solved_on = profile.today.filter(|_| table.is_solved());
            // Solving it again changes nothing, unless the clock was wrong the first time.
            let first = profile.progress.day(date).solved_on;
            if first.is_none_or(|first| solved_on.is_some_and(|on| on < first)) {
                profile.progress.note_day(date, Day { tries: count, helped, solved_on });
            }
        }
        (_, Some(run)) => profile.progress.note_run(run),
        _ => {}
    }
}

/// What a day's board says while a streak hangs on yesterday's shot.
fn streak_warning(ui: &mut Ui, date: Date, shared: &Shared) -> Option<String> {
    let (strings, progress, today) = (ui.strings, &shared.profile.progress, shared.today(ui)?);
    let yesterday = progress.day_to_save(today)?;
    match progress.streak_before(yesterday) {
        days @ 1.. if date == yesterday => Some(strings.streak_at_stake.fill(&[("days", &days)])),
        _ => [yesterday, today].contains(&date).then(|| strings.yesterday_open.to_string()),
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
        self.play.show(ui, &table.view(), shared, menu);
        if let DrillName::Day(date) = self.name {
            let places = Places::new(ui, &table.view());
            ui.icon_button(
                Message::PastDays,
                Icon::Calendar,
                &strings.past_days,
                places.share,
                Emphasis::Plain,
            );
            // A failed try's cause goes in the same place.
            if let Some(text) =
                streak_warning(ui, date, shared).filter(|_| table.result().is_none())
            {
                let place = places.plate(table.drill.side());
                ui.paragraph("yesterday", &text, place, theme::CAPTION.coloured(GOLD));
            }
        }
        if !ui.is_covered {
            self.card(ui, table, shared);
        }
    }

    fn route(&self) -> Option<Route> {
        Some(Route::Puzzle(self.name.clone(), self.tries))
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match (message, &self.name) {
            (Message::Back, _) => return Go::Close,
            (Message::Rematch, _) => return Go::Reply(Input::Rematch),
            (Message::Home, _) => return Go::Home,
            (Message::Guide, _) => return Go::FromHome(Route::Guide),
            (Message::PastDays, _) => return Go::Open(Route::Calendar(0)),
            (Message::Day(date), _) => return Go::Replace(Route::puzzle(DrillName::Day(date))),
            (Message::KeepGoing(date), _) => {
                let unfinished = cx.profile.progress.runs_of(date).unfinished;
                let run = unfinished.unwrap_or(Run { date, made: 0, misses: 0 });
                return Go::Replace(Route::puzzle(DrillName::Run(run)));
            }
            (Message::Next, DrillName::Number(number)) => {
                return Go::Replace(Route::puzzle(DrillName::Number(number + 1)));
            }
            (Message::Share(date), _) => cards::share(date, cx),
            (Message::TryAgain | Message::Next, _) => {
                if let Some(table) = self.table.take() {
                    self.tries = Some(Tries::default());
                    self.set_out(table.drill, cx);
                }
            }
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        self.set_out_generated(cx);
        let Some(table) = &mut self.table else { return Go::Stay };
        let before = table.tries;
        let go = self.play.input(input, table, &mut cx.at_board().1);
        if table.tries != before {
            note_progress(table, cx);
            self.tries = Some(table.tries);
        }
        go
    }
}
