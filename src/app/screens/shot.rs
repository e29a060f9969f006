//! A shot that someone has sent: it is played, and can then be tried.

use alkkagi_rules::bot::{Feat, coach};
use alkkagi_rules::physics::Trajectory;
use macroquad::math::Rect;

use super::puzzle::Puzzle;
use crate::app::online::RoomEvent;
use crate::app::paint::{Board, board_picture, stamp};
use crate::app::play::mirror_stones;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::Shot;
use crate::app::ui::theme;
use crate::app::ui::{Cut, Emphasis, GAP, Ui, button, column, status};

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

    fn board(&self, ui: &mut Ui, area: Rect) {
        let (shot, trajectory) = (&self.shot, &self.shot.trajectory);
        let board = Board::within(area, trajectory.start().kit(), trajectory.side());
        let position = if shot.is_sliding() { trajectory.start() } else { trajectory.end() };
        board.scene(ui, position, Some(shot), |ui| board.paths(ui, shot));
        mirror_stones(ui, &board, position, None);
        if self.lead > 0.0 {
            board.arrow(ui, position, trajectory.flick().into());
        } else if let Some(feat) = Feat::of(trajectory) {
            stamp(ui, feat, board.bounds().center(), shot.since(trajectory.seconds()));
        }
    }
}

impl Screen for SentShot {
    type Message = Message;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let (strings, trajectory) = (ui.strings, &self.shot.trajectory);
        let is_over = self.shot.settled_for() >= 0.0;
        ui.page.moving |= !is_over && !ui.is_covered;
        let percent = (trajectory.flick().power() * 100.0).round();
        let words = match is_over {
            true => status(
                "remark",
                &strings.finding_of(
                    strings.side(trajectory.start().kit(), trajectory.side()),
                    coach::finding(trajectory),
                ),
                theme::BODY.sized(14.0),
                2,
            ),
            false => status(
                "power",
                &strings.power.fill(&[("percent", &percent)]),
                theme::CAPTION.sized(14.0),
                2,
            ),
        };
        let buttons = column(
            GAP,
            vec![
                button(Message::Try, &strings.try_it_yourself, Emphasis::Main),
                button(Message::WatchAgain, &strings.watch_again, Emphasis::Plain),
            ],
        );
        // Their room is kept while the shot plays, so that the board stays where it is.
        let buttons = buttons.wrapped(move |ui, _, buttons| {
            if is_over {
                buttons(ui);
            }
        });
        let board = board_picture(|ui, area| self.board(ui, area.inset(6.0)));
        ui.panes(ui.header(&strings.a_shot), board, column(6.0, vec![words, buttons]));
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let trajectory = self.shot.trajectory.clone();
        match message {
            Message::WatchAgain => *self = Self::new(trajectory),
            Message::Try => return Go::open(Puzzle::after(&trajectory, cx)),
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
