//! The first launch: three flicks that cannot be failed, and then the first rank's match.

use alkkagi_rules::bot::Rank;

use super::game::Game;
use crate::app::drills::{GUIDE, Stray};
use crate::app::play::{Menu, Places, Play, Tool};
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{DrillName, DrillTable, Table};
use crate::app::ui::{Cut, Emphasis, Icon, ROW, Ui};

pub struct Guide {
    step: usize,
    table: DrillTable,
    play: Play,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Tool(Tool),
    Back,
    Skip,
    Challenge,
    /// Switches to pushing, which is offered to a player who swiped towards the target.
    Push,
}

impl Guide {
    /// It goes on from the last flick that was finished.
    pub fn new(cx: &Context) -> Self {
        Self::at(cx.profile.settings.guide_step.min(GUIDE.len() - 1), cx)
    }

    fn at(step: usize, cx: &Context) -> Self {
        Self {
            step,
            table: DrillTable::new(DrillName::Guide(step), GUIDE[step].clone()),
            play: Play::new(cx),
        }
    }
}

impl Screen for Guide {
    type Message = Message;
    const LAYER: Layer = Layer::Board;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, table) = (ui.strings, self.table.view());
        let menu = Menu { message: Message::Back, icon: Icon::Cross, label: &strings.home };
        self.play.show(ui, &table, shared, menu, Message::Tool);
        let mut row = Places::new(ui, &table).tools;
        if self.table.strayed == Some(Stray::Backwards) && !shared.profile.settings.pushes {
            let offer = if row.h > ROW { row.cut_bottom(ROW) } else { row.cut_right(row.w * 0.7) };
            ui.button(Message::Push, &strings.rather_push, offer, Emphasis::Plain);
        }
        ui.button(Message::Skip, &strings.skip, row.cut_top(ROW), Emphasis::Quiet);
        if let Some(age) = self.table.solved_for().filter(|_| !ui.is_covered) {
            let label = strings.challenge.fill(&[("name", &strings.rank_name(Rank::FIRST))]);
            ui.dialog(
                age,
                &strings.guide_done,
                &strings.guide_done_why,
                &[(Message::Challenge, &label)],
            );
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Tool(tool) => self.play.use_tool(tool, &mut self.table),
            Message::Push => {
                cx.profile.settings.pushes = true;
                *self = Self::at(self.step, cx);
            }
            Message::Challenge => return Game::challenge(Rank::FIRST, cx),
            Message::Back | Message::Skip => return Go::Close,
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        self.play.input(input, &mut self.table, &mut cx.profile.settings, cx.cues);
        self.play.handle_table_events(&mut self.table, cx.device, cx.now);
        Go::Stay
    }

    fn advance(&mut self, seconds: f64, cx: &mut Context) {
        self.play.advance(seconds, &mut self.table, cx);
        self.play.handle_table_events(&mut self.table, cx.device, cx.now);
        if self.table.solved_for().is_some() && self.step + 1 < GUIDE.len() {
            cx.profile.settings.guide_step = self.step + 1;
            *self = Self::new(cx);
        }
    }
}
