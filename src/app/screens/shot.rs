//! A shot that someone has sent: it is played, and can then be tried.

use alkkagi_online::protocol::SharedShot;
use alkkagi_rules::bot::{Feat, coach};
use macroquad::math::Rect;

use crate::app::paint::{Board, board_picture, stamp};
use crate::app::play::mirror_stones;
use crate::app::route::Route;
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{DrillName, Shot};
use crate::app::ui::theme;
use crate::app::ui::{Cut, Emphasis, GAP, Ui, button, column, status};

/// How long the arrow shows before the flick.
const LEAD_SECONDS: f64 = 1.2;

pub struct SentShot {
    shared: SharedShot,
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
    pub fn new(shared: SharedShot) -> Self {
        Self { shot: Shot::at(shared.trajectory(), 0.0), shared, lead: LEAD_SECONDS }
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
        let (id, words, style) = if is_over {
            let side = strings.side(trajectory.start().kit(), trajectory.side());
            ("remark", strings.finding_of(side, coach::finding(trajectory)), theme::BODY)
        } else {
            ("power", strings.power.fill(&[("percent", &percent)]), theme::CAPTION)
        };
        let words = status(id, &words, style.sized(14.0), 2);
        let buttons = column(
            GAP,
            vec![
                button(Message::Try, &strings.try_it_yourself, Emphasis::Main),
                button(Message::WatchAgain, &strings.watch_again, Emphasis::Plain),
            ],
        );
        // The buttons' space is kept while the shot plays, so that the board stays where it is.
        let buttons = buttons.wrapped(move |ui, _, buttons| {
            if is_over {
                buttons(ui);
            }
        });
        let board = board_picture(|ui, area| self.board(ui, area.inset(6.0)));
        ui.panes(ui.header(&strings.a_shot), board, column(6.0, vec![words, buttons]));
    }

    fn update(&mut self, message: Message, _: &mut Context) -> Go {
        let shared = self.shared.clone();
        match message {
            Message::WatchAgain => *self = Self::new(shared),
            Message::Try => return Go::Open(Route::puzzle(DrillName::Shared(Box::new(shared)))),
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        match input {
            Input::Time(seconds) if self.lead <= 0.0 => self.shot.advance(seconds, cx.cues),
            Input::Time(seconds) => {
                // The first frame may come long after the link did.
                self.lead -= seconds.min(0.2);
                self.shot.has_slow_motion = !cx.reduces_motion();
                if self.lead <= 0.0 {
                    cx.cues.extend(self.shot.opening_cues());
                }
            }
            _ => {}
        }
        Go::Stay
    }
}
