//! A shot that someone has sent: it is played, and can then be tried.

use alkkagi_rules::bot::{Feat, coach};
use alkkagi_rules::physics::Trajectory;

use crate::app::drills::Drill;
use crate::app::online::RoomEvent;
use crate::app::paint::{Board, stamp};
use crate::app::play::{Menu, Play, Tool, mirror_stones};
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{DrillName, DrillTable, Shot, Table};
use crate::app::ui::{Cut, Emphasis, GAP, Icon, ROW, Ui, theme};
use crate::platform::Role;

/// How long the arrow shows before the flick.
const LEAD_SECONDS: f64 = 1.2;

pub struct SentShot {
    shot: Shot,
    /// Seconds until the flick is played.
    lead: f64,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    WatchAgain,
    Try,
}

impl SentShot {
    pub fn new(trajectory: Trajectory) -> Self {
        Self { shot: Shot::at(trajectory, 0.0), lead: LEAD_SECONDS }
    }
}

impl Screen for SentShot {
    type Message = Message;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let (strings, Self { shot, lead }) = (ui.strings, self);
        let (trajectory, is_over) = (&shot.trajectory, shot.settled_for() >= 0.0);
        ui.page.moving |= !is_over && !ui.is_covered;
        let (mut picture, mut controls) = ui.panes(44.0 + 2.0 * ROW + GAP + 6.0);
        ui.header(&mut picture, &strings.a_shot);

        let board = Board::within(
            picture.centred(picture.w, picture.h - 2.0 * GAP),
            trajectory.start().kit(),
            trajectory.side(),
        );
        let position = if shot.is_sliding() { trajectory.start() } else { trajectory.end() };
        board.scene(ui, position, Some(shot), |ui| board.paths(ui, shot));
        mirror_stones(ui, &board, position, None);
        if *lead > 0.0 {
            board.arrow(ui, position, trajectory.flick().into());
        } else if let Some(feat) = Feat::of(trajectory) {
            stamp(ui, feat, board.bounds().center(), shot.since(trajectory.seconds()));
        }

        let words = controls.cut_top(44.0);
        if is_over {
            ui.paragraph(
                "remark",
                &strings.finding(coach::finding(trajectory)),
                words,
                theme::BODY.sized(14.0),
            );
            ui.button(
                Message::Try,
                &strings.try_it_yourself,
                controls.cut_row(ROW + 6.0),
                Emphasis::Main,
            );
            ui.button(Message::WatchAgain, &strings.watch_again, controls, Emphasis::Plain);
        } else {
            let power =
                strings.power.fill(&[("percent", &(trajectory.flick().power() * 100.0).round())]);
            ui.say("power", Role::Status, &power, words, theme::CAPTION.sized(14.0));
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let trajectory = self.shot.trajectory.clone();
        match message {
            Message::WatchAgain => *self = Self::new(trajectory),
            Message::Try => {
                let table = DrillTable::new(DrillName::Shared, Drill::after(&trajectory));
                return Go::open(TryShot { table, play: Play::new(cx) });
            }
        }
        Go::Stay
    }

    fn advance(&mut self, seconds: f64, cx: &mut Context) {
        if self.lead <= 0.0 {
            return self.shot.advance(seconds, cx.cues);
        }
        // The first frame may come long after the link did.
        self.lead -= seconds.min(0.2);
        self.shot.has_slow_motion = !cx.reduces_motion();
        if self.lead <= 0.0 {
            cx.cues.extend(self.shot.opening_cues());
        }
    }

    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        Go::close_if(cx.tables.online.is_under_way())
    }
}

pub struct TryShot {
    table: DrillTable,
    play: Play,
}

#[derive(Debug, Clone, Copy)]
pub enum TryMessage {
    Tool(Tool),
    Back,
    Home,
    TryAgain,
}

impl Screen for TryShot {
    type Message = TryMessage;
    const LAYER: Layer = Layer::Board;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let strings = ui.strings;
        let menu = Menu { message: TryMessage::Back, icon: Icon::Back, label: &strings.back };
        self.play.show(ui, &self.table.view(), shared, menu, TryMessage::Tool);
        if let Some(age) = self.table.solved_for().filter(|_| !ui.is_covered) {
            let result = strings.solved_at(self.table.tries, self.table.helped);
            let choices = [
                (TryMessage::Home, strings.lets_play.as_str()),
                (TryMessage::TryAgain, &strings.try_again),
            ];
            ui.dialog(age, &strings.solved, &result, &choices);
        }
    }

    fn update(&mut self, message: TryMessage, cx: &mut Context) -> Go {
        match message {
            TryMessage::Tool(tool) => self.play.use_tool(tool, &mut self.table),
            TryMessage::TryAgain => self.table.play_again(),
            TryMessage::Back => return Go::Close,
            TryMessage::Home => return Go::Home,
        }
        self.play.handle_table_events(&mut self.table, cx.device, cx.now);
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
    }

    /// There is no coach during an online game.
    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        Go::close_if(cx.tables.online.is_under_way())
    }
}
