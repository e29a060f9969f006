//! The first launch: three flicks that cannot be failed, and then the first rank's match.

use alkkagi_rules::bot::Rank;

use crate::app::drills::{GUIDE, Stray};
use crate::app::play::{Menu, Places, Play};
use crate::app::route::Route;
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{DrillName, DrillTable, LocalGame, Table, Tries};
use crate::app::ui::{Back, Cut, Emphasis, Icon, ROW, Ui};

pub struct Guide {
    step: usize,
    table: DrillTable,
    play: Play,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Skip,
    Challenge,
    /// Switches to pushing, which is offered to a player who swiped towards the target.
    Push,
}

impl Guide {
    /// Goes on from the last flick that was made. `None` for a player who is past the guide.
    pub fn new(cx: &Context) -> Option<Self> {
        let made = cx.profile.guide_step()?;
        let step = made.min(GUIDE.len() - 1);
        let tries =
            Tries { last: (made > step).then_some(GUIDE[step].solution), ..Tries::default() };
        let table = DrillTable::new(DrillName::Guide(step), GUIDE[step].clone(), tries);
        Some(Self { step, table, play: Play::new(cx) })
    }

    fn set_out_again(&mut self, cx: &Context) -> Go {
        let Some(guide) = Self::new(cx) else { return Go::Close };
        *self = guide;
        Go::Stay
    }

    fn is_last_step(&self) -> bool {
        self.step + 1 == GUIDE.len()
    }
}

impl Screen for Guide {
    type Message = Message;

    const LAYER: Layer = Layer::Board;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, table) = (ui.strings, self.table.view());
        let menu = Menu { message: Back, icon: Icon::Cross, label: &strings.home };
        self.play.show(ui, &table, shared, menu);

        let mut row = Places::new(ui, &table).tools;
        if self.table.strayed == Some(Stray::Backwards) && !shared.profile.settings.pushes {
            let offer = if row.h > ROW { row.cut_bottom(ROW) } else { row.cut_right(row.w * 0.7) };
            ui.button(Message::Push, &strings.rather_push, offer, Emphasis::Plain);
        }
        ui.button(Message::Skip, &strings.skip, row.cut_top(ROW), Emphasis::Quiet);

        if let Some(age) = self.table.solved_for().filter(|_| self.is_last_step() && !ui.is_covered)
        {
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
            Message::Push => {
                cx.profile.settings.pushes = true;
                self.set_out_again(cx)
            }
            Message::Challenge => {
                cx.profile.settings.guide_step = None;
                Go::FromHome(Route::new_game(LocalGame::for_rank(Rank::FIRST, cx.seed())))
            }
            Message::Skip => self.back(cx),
        }
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        cx.profile.settings.guide_step = None;
        Go::Close
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        self.play.input(input, &mut self.table, &mut cx.at_board().1);
        if let Some(made) =
            cx.profile.settings.guide_step.as_mut().filter(|_| self.table.is_solved())
        {
            *made = self.step + 1;
        }
        match self.table.solved_for() {
            Some(_) if !self.is_last_step() => self.set_out_again(cx),
            _ => Go::Stay,
        }
    }
}
