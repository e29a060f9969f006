//! The one controller of a board. Each screen with a board to play on keeps a [`Play`], which has the
//! aim, the formation being set out, the coach's help, and the result's card with Review and Share.

mod best_flick;
mod board;
mod chance;
mod coach;
mod coaching;
mod commentary;
pub mod drill;
mod early;
mod hud;
mod match_standing;
pub mod online;
mod places;
mod placing;
mod plates;
pub mod pose;
mod pull_cues;
mod result;
mod room_result;
mod spoken;
mod title_effects;

pub use board::mirror_stones;
pub use coach::{buttons as coach_buttons, hint_words};
pub use match_standing::end_button as end_match_button;
pub use places::Places;
pub use result::{ResultButtons, is_due as is_result_due};

use alkkagi_online::protocol::{Link, SharedShot};
use alkkagi_rules::game::Formation;
use alkkagi_rules::physics::{Flick, Trajectory};

use super::board_buttons::Tool;
use super::route::Route;
use super::screen::{Go, Input};
use super::shared::{BoardContext, Context, Shared};
use super::sound::Cue;
use super::table::{Table, TableView};
use super::ui::{Emphasis, Icon, Message, Ui, icon_button};
use crate::input::{Aim, Aiming, Arranging, BoardView, Key, Phase, Touch};
use chance::ChanceSearch;
use coaching::Coaching;
use commentary::Commentary;
use early::EarlyPress;
use pull_cues::PullCues;

const LOOK_FOR_ANSWER_SECONDS: f64 = 0.03;

/// The button in the board's corner.
pub struct Menu<'a, M> {
    pub message: M,
    pub icon: Icon,
    pub label: &'a str,
}

pub struct Play {
    aiming: Aiming,
    arranging: Arranging,
    coaching: Coaching,
    commentary: Commentary,
    chance: ChanceSearch,
    early_press: EarlyPress,
    pull_cues: PullCues,
    /// The stone that a screen reader's step last aimed at.
    target: Option<usize>,
    turn_opened_at: f64,
}

impl Play {
    pub fn new(cx: &Context) -> Self {
        Self {
            aiming: Aiming::new(cx.device),
            arranging: Arranging::default(),
            coaching: Coaching::default(),
            commentary: Commentary::default(),
            chance: ChanceSearch::default(),
            early_press: EarlyPress::default(),
            pull_cues: PullCues::default(),
            target: None,
            turn_opened_at: cx.now,
        }
    }

    /// Shows the board and what stands round it. Call [`Play::show_result`] after any of the screen's own buttons.
    pub fn show(&self, ui: &mut Ui, table: &TableView, shared: &Shared, menu: Menu<impl Message>) {
        match &table.placing {
            Some(placing) => {
                let menu = icon_button(menu.message, menu.icon, menu.label, Emphasis::Plain);
                placing::show(ui, self, table, placing, shared.is_face_to_face(table), menu)
            }
            None => {
                let corner = Places::new(ui, table).menu;
                ui.icon_button(menu.message, menu.icon, menu.label, corner, Emphasis::Plain);
                board::show(ui, self, table, shared)
            }
        }
        match_standing::break_card(ui, table, shared);
        if !ui.is_covered {
            // Drawing a still board would only take the processor from the search.
            let has_settled = table.shot.is_none_or(|shot| shot.settled_for() >= 0.0);
            if table.is_thinking && has_settled {
                ui.page.change_in(LOOK_FOR_ANSWER_SECONDS);
            } else {
                ui.page.moving |= table.is_moving();
            }
            ui.page.moving |= self.coaching.is_busy() || self.chance.is_busy();
            let may_place = table.placing.as_ref().is_some_and(|it| it.may_arrange);
            ui.page.keeps_awake |= table.is_moving() || table.may_flick || may_place;
        }
    }

    /// Whether a finger is on the board, where it may start a pull.
    pub fn is_touched(&self) -> bool {
        self.aiming.gesture().ring().is_some()
    }

    /// What letting go now would play.
    pub fn aim(&self, table: &TableView, view: BoardView) -> Option<Aim> {
        self.aiming.aim(&table.hand(view)?)
    }

    /// Takes any input that a board's screen gets, the passing of time included.
    pub fn input(&mut self, input: Input, table: &mut dyn Table, cx: &mut BoardContext) -> Go {
        self.follow_turn(table, cx);
        self.aiming.set_pushing(cx.settings.pushes);
        self.aiming.set_across(cx.settings.face_to_face && table.view().is_far_players_turn());
        let mut go = Go::Stay;
        match (input, table.view().own_formation().cloned()) {
            (Input::Time(seconds), _) => {
                table.playback().has_slow_motion = cx.has_slow_motion;
                table.advance(seconds, cx.cues);
                self.coaching.collect(&table.view(), &mut self.aiming);
            }
            (Input::Tool(tool), _) => go = self.use_tool(tool, table, cx.cues),
            (Input::Interrupted, _) => self.let_go(),
            (Input::Touch(touch, seconds, view), None) if !table.view().may_flick => {
                self.touch_out_of_turn(touch, seconds, view, table);
            }
            (input, Some(formation)) => self.arrange(input, formation, table),
            (input, None) => {
                let view = input.board();
                if let Some(flick) = self.take_aim(input, &table.view()) {
                    table.flick(flick, cx.cues);
                    cx.settings.has_flicked = true;
                } else if let Some(view) = view {
                    let table = table.view();
                    self.pull_cues.follow(self.aim(&table, view), table.position, cx.cues);
                }
            }
        }
        self.follow_turn(table, cx);
        self.chance.follow(&table.view());
        if cx.settings.commentary {
            self.commentary.follow(&table.view());
        } else {
            self.commentary = Commentary::default();
        }
        if self.coaching.is_showing() {
            table.note_help();
        }
        go
    }

    /// An aim does not outlast its turn, which a clock can end in the middle of a pull.
    fn follow_turn(&mut self, table: &mut dyn Table, cx: &BoardContext) {
        if !table.playback().take_turn_change() {
            return;
        }
        let table = &table.view();
        self.aiming = Aiming::new(cx.device);
        self.aiming.set_pushing(cx.settings.pushes);
        self.turn_opened_at = cx.now;
        self.arranging = Arranging::default();
        self.target = None;
        self.pull_cues = PullCues::default();
        self.early_press.hand_to(&mut self.aiming, table);
        self.coaching.drop_hint();
        // A map that was left on does not go on into the next game.
        self.coaching.wants_map &= table.was_helped() && !table.is_at_break();
        self.coaching.follow(table, &mut self.aiming);
    }

    fn use_tool(&mut self, tool: Tool, table: &mut dyn Table, cues: &mut Vec<Cue>) -> Go {
        // A stone in mid-drag is put down where it is.
        let own = self.arranging.dragged().or(table.view().own_formation()).cloned();
        self.let_go();
        let view = table.view();
        match (tool, own, view.past_game) {
            // The coach helps only with an open turn, and so never with a game that is decided.
            (Tool::Coach | Tool::Hint | Tool::Map | Tool::Undo, ..) if !view.may_flick => {}
            (Tool::Coach, ..) => return Go::Open(Route::Coach),
            (Tool::TryChance, ..) => return self.chance.puzzle(&view).map_or(Go::Stay, Go::Open),
            (Tool::EndMatch, ..) if !view.is_sliding() => table.end_match(cues),
            (Tool::Hint, ..) => self.coaching.toggle_hint(&view, &mut self.aiming),
            (Tool::Map, ..) => self.coaching.wants_map = !self.coaching.wants_map,
            (Tool::Undo, ..) => table.undo(),
            (Tool::GoOn, ..) => table.playback().end_break(),
            (Tool::Pattern(pattern), Some(own), _) => {
                table.arrange(Formation::preset(pattern, own.side(), view.setup), false)
            }
            (Tool::Ready, Some(own), _) => table.arrange(own, true),
            (Tool::ShareShot, ..) => return share_shot(view.great_flick),
            (Tool::ShareBest, _, Some(game)) => return share_shot(best_flick::find(game).as_ref()),
            (Tool::Review, _, Some(game)) => return Go::Open(Route::replay(game.clone(), true)),
            (Tool::Share, _, Some(game)) => return Go::share(Link::Replay(game.replay.clone())),
            (
                Tool::Pattern(_)
                | Tool::EndMatch
                | Tool::Ready
                | Tool::ShareBest
                | Tool::Review
                | Tool::Share,
                ..,
            ) => {}
        }
        self.coaching.follow(&table.view(), &mut self.aiming);
        Go::Stay
    }

    /// A press during a slide may become the next pull, and hurries the computer's stones. Online the
    /// slide keeps its pace, since the next turn's clock goes by it.
    fn touch_out_of_turn(
        &mut self,
        touch: Touch,
        seconds: f64,
        board: BoardView,
        table: &mut dyn Table,
    ) {
        let (view, is_down) = (table.view(), touch.phase == Phase::Down);
        if !is_down || view.shot.is_some_and(|shot| shot.settled_for() < 0.0) {
            self.early_press.touch(touch, seconds, board);
        }
        let flicker = view.shot.map(|shot| view.players[shot.trajectory.side()]);
        if is_down && view.online.is_none() && flicker.is_some_and(|it| it.computer().is_some()) {
            table.playback().hurry();
        }
    }

    /// Lets go of every touch, with nothing fired or moved.
    fn let_go(&mut self) {
        self.aiming.cancel();
        self.arranging.cancel();
        self.early_press = EarlyPress::default();
    }

    fn arrange(&mut self, input: Input, formation: Formation, table: &mut dyn Table) {
        let moved = match input {
            Input::Key(press, _) if press == Key::Confirm.into() => {
                let own = self.arranging.dragged().cloned().unwrap_or(formation);
                return table.arrange(own, true);
            }
            Input::Key(press, view) => {
                self.aiming.switch_to_keys();
                self.arranging.key(press, &formation, view)
            }
            Input::Touch(touch, _, view) => self.arranging.touch(touch, &formation, view),
            _ => None,
        };
        if let Some(moved) = moved {
            table.arrange(moved, false);
        }
    }

    /// Returns the flick, if the input lets go of one.
    fn take_aim(&mut self, input: Input, table: &TableView) -> Option<Flick> {
        let flick = match input {
            Input::Touch(touch, seconds, view) => {
                self.aiming.touch(touch, seconds, &table.hand(view)?)
            }
            Input::Key(press, view) => self.aiming.key(press, &table.hand(view)?),
            Input::Step(step, view) => self.take_step(step, &table.hand(view)?),
            Input::Stick(tilt, _) => {
                self.aiming.stick(tilt);
                None
            }
            _ => None,
        };
        self.coaching.follow(table, &mut self.aiming);
        flick
    }
}

pub fn share_shot(shot: Option<&Trajectory>) -> Go {
    shot.and_then(SharedShot::of).map_or(Go::Stay, |shot| Go::share(Link::Shot(shot)))
}
