//! One drill, and the card for solving it.

use crate::app::drills::DRILLS;
use crate::app::play::{Menu, Play, Tool, drill::stars};
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{DrillName, DrillTable, Table};
use crate::app::ui::{Cut, Emphasis, GAP, Icon, ROW, Ui, theme};
use crate::platform::Role;

pub struct Drill {
    /// The drill's index in [`DRILLS`].
    number: usize,
    table: DrillTable,
    play: Play,
    /// Whether the player has never flicked or been helped in it before.
    is_first_go: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Tool(Tool),
    Back,
    TryAgain,
    Next,
    Done,
}

impl Drill {
    pub fn new(number: usize, cx: &Context) -> Self {
        let table = DrillTable::new(DrillName::Number(number), DRILLS[number].clone());
        Self { number, table, play: Play::new(cx), is_first_go: false }
    }

    fn stars(&self) -> u8 {
        match self.table {
            DrillTable { helped: true, .. } => 1,
            DrillTable { tries: 2.., .. } => 2,
            _ => 3,
        }
    }

    fn handle_table_events(&mut self, cx: &mut Context) -> Go {
        self.play.handle_table_events(&mut self.table, cx.device, cx.now);
        if self.table.tries > 0 || self.table.helped {
            self.is_first_go |= cx.profile.begin_drill(&self.table.drill);
        }
        if self.table.is_solved() {
            cx.profile.earn_stars(&self.table.drill, self.stars());
        }
        Go::Stay
    }

    fn solved(&self, ui: &mut Ui, age: f32) {
        let earned = self.stars();
        let strings = ui.strings;
        ui.card(age, 144.0 + 2.0 * ROW + GAP, |ui, mut area| {
            let row = area.cut_top(56.0);
            stars(ui, row.center(), 22.0, earned.into());
            let label = strings.stars_of.fill(&[("stars", &earned), ("total", &3)]);
            ui.describe("stars", Role::Img, &label, row);
            let heading = theme::HEADING.sized(30.0);
            ui.say("title", Role::Heading, &strings.solved, area.cut_top(46.0), heading);
            let best =
                if self.is_first_go { &strings.three_stars } else { &strings.three_stars_again };
            let advice = [&strings.one_star, &strings.two_stars, best][usize::from(earned) - 1];
            ui.say("advice", Role::Status, advice, area.cut_row(32.0), theme::CAPTION.sized(14.0));
            let is_last = self.number + 1 == DRILLS.len();
            let (onward, label) = if is_last {
                (Message::Done, &strings.done)
            } else {
                (Message::Next, &strings.next)
            };
            ui.button(onward, label, area.cut_row(ROW), Emphasis::Main);
            ui.button(Message::Back, &strings.drills, area.column(0, 2, GAP), Emphasis::Plain);
            ui.button(
                Message::TryAgain,
                &strings.try_again,
                area.column(1, 2, GAP),
                Emphasis::Plain,
            );
        });
    }
}

impl Screen for Drill {
    type Message = Message;
    const LAYER: Layer = Layer::Board;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let table = self.table.view();
        let menu = Menu { message: Message::Back, icon: Icon::Back, label: &ui.strings.back };
        self.play.show(ui, &table, shared, menu, Message::Tool);
        if let Some(age) = self.table.solved_for().filter(|_| !ui.is_covered) {
            self.solved(ui, age);
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Tool(tool) => {
                self.play.use_tool(tool, &mut self.table);
                self.handle_table_events(cx)
            }
            Message::Back => Go::Close,
            Message::TryAgain => Go::replace(Self::new(self.number, cx)),
            Message::Next => Go::replace(Self::new(self.number + 1, cx)),
            Message::Done => Go::Home,
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        self.play.input(input, &mut self.table, &mut cx.profile.settings, cx.cues);
        self.handle_table_events(cx)
    }

    fn advance(&mut self, seconds: f64, cx: &mut Context) {
        self.play.advance(seconds, &mut self.table, cx);
        self.handle_table_events(cx);
    }
}
