//! A player's hands at a table: the aim, the formation being set out, and the coach's help. Each
//! screen with a board to play on keeps one [`Play`].

mod aftermath;
mod best_flick;
mod board;
mod coach;
mod coaching;
mod contest;
pub mod drill;
mod early;
mod flourish;
mod hud;
pub mod online;
mod places;
mod placing;
mod plates;
pub mod result;
mod spoken;

pub use board::mirror_stones;
pub use coach::hint_words;
pub use places::Places;
pub use spoken::Step;

use alkkagi_rules::bot::Feat;
use alkkagi_rules::game::{Formation, Pattern};
use alkkagi_rules::physics::{Flick, Trajectory};

use super::screen::Input;
use super::settings::Settings;
use super::shared::{Context, Shared};
use super::sound::Cue;
use super::table::{Player, Table, TableEvent, TableView};
use super::ui::{Emphasis, Icon, Message, Ui, icon_button};
use crate::input::{Aim, Aiming, Arranging, BoardView, Device, Key, Phase};
use coaching::Coaching;
use early::EarlyPress;

/// The buttons beside the board.
#[derive(Debug, Clone, Copy)]
pub enum Tool {
    Hint,
    Map,
    Undo,
    Pattern(Pattern),
    /// Confirms the formation as it stands.
    Ready,
    /// Ends a match's break.
    GoOn,
    /// Shares the last great flick.
    ShareShot,
}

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
    early_press: EarlyPress,
    pushes: bool,
    /// The stone that a [`Step`] last aimed at.
    target: Option<usize>,
    /// The last [`Feat`] that was not an opponent's. It is cleared when someone at this screen flicks.
    great_flick: Option<Trajectory>,
    turn_opened_at: f64,
}

impl Play {
    pub fn new(cx: &Context) -> Self {
        Self {
            aiming: Aiming::new(cx.device),
            arranging: Arranging::default(),
            coaching: Coaching::default(),
            early_press: EarlyPress::default(),
            pushes: cx.profile.settings.pushes,
            target: None,
            great_flick: None,
            turn_opened_at: cx.now,
        }
    }

    /// `tool` makes the screen's own message for each [`Tool`].
    pub fn show<M: Message>(
        &self,
        ui: &mut Ui,
        table: &TableView,
        shared: &Shared,
        menu: Menu<M>,
        tool: fn(Tool) -> M,
    ) {
        match &table.placing {
            Some(placing) => {
                let menu = icon_button(menu.message, menu.icon, menu.label, Emphasis::Plain);
                placing::show(ui, self, table, placing, shared.is_face_to_face(table), menu, tool)
            }
            None => {
                let corner = Places::new(ui, table).menu;
                ui.icon_button(menu.message, menu.icon, menu.label, corner, Emphasis::Plain);
                board::show(ui, self, table, shared, tool)
            }
        }
        contest::break_card(ui, table, shared, tool);
        if !ui.is_covered {
            ui.page.moving |= table.is_moving() || self.coaching.is_busy();
            ui.page.keeps_awake |= table.is_moving() || table.outcome.is_none();
        }
    }

    /// Whether a finger is on the board, where it may start a pull.
    pub fn is_touched(&self) -> bool {
        self.aiming.gesture().ring().is_some()
    }

    /// Advances a table on this device. A room's table is advanced by its connection.
    pub fn advance(&mut self, seconds: f64, table: &mut dyn Table, cx: &mut Context) {
        self.pushes = cx.profile.settings.pushes;
        table.set_slow_motion(!cx.reduces_motion());
        table.advance(seconds, cx.cues);
        self.coaching.collect(&table.view(), &mut self.aiming);
    }

    /// What letting go now would play.
    pub fn aim(&self, table: &TableView, view: BoardView) -> Option<Aim> {
        self.aiming.aim(&table.hand(view)?)
    }

    /// An aim does not outlast its turn, which a clock can end in the middle of a pull.
    pub fn on_table_event(
        &mut self,
        event: &TableEvent,
        table: &TableView,
        device: Device,
        now: f64,
    ) {
        if let TableEvent::TurnChanged = event {
            self.aiming = Aiming::new(device);
            self.turn_opened_at = now;
            self.arranging = Arranging::default();
            self.coaching.drop_hint();
            self.target = None;
            self.aiming.set_pushing(self.pushes);
            self.early_press.hand_to(&mut self.aiming, table);
            self.coaching.follow(table, &mut self.aiming);

            let shot = table.shot.filter(|shot| !shot.is_sliding()).map(|shot| &shot.trajectory);
            let earlier = self.great_flick.take().filter(|_| table.turn > 1);
            let is_ours = |shot: &Trajectory| table.players[shot.side().other()] != Player::You;
            let great = shot.filter(|shot| is_ours(shot) && Feat::of(shot).is_some());
            self.great_flick = great.cloned().or(earlier);
        }
    }

    /// Carries out [`Tool::ShareShot`].
    pub fn share_shot(&self, cx: &mut Context) {
        if let Some(shot) = &self.great_flick {
            cx.share_shot(shot);
        }
    }

    /// Handles the events of a table on this device, and returns them for the screen.
    pub fn handle_table_events(
        &mut self,
        table: &mut dyn Table,
        device: Device,
        now: f64,
    ) -> Vec<TableEvent> {
        let events = table.take_events();
        for event in &events {
            self.on_table_event(event, &table.view(), device, now);
        }
        if self.coaching.is_showing() {
            table.note_help();
        }
        events
    }

    /// Does nothing unless it is the turn of someone at this screen.
    pub fn input(
        &mut self,
        input: Input,
        table: &mut dyn Table,
        settings: &mut Settings,
        cues: &mut Vec<Cue>,
    ) {
        self.pushes = settings.pushes;
        self.aiming.set_pushing(self.pushes);
        self.aiming.set_across(settings.face_to_face && table.view().is_far_players_turn());
        match (input, table.view().own_formation().cloned()) {
            (Input::Interrupted, _) => self.let_go(),
            (Input::Touch(touch, seconds, view), None) if !table.view().may_flick => {
                if touch.phase != Phase::Down
                    || table.view().shot.is_some_and(|shot| shot.settled_for() < 0.0)
                {
                    self.early_press.touch(touch, seconds, view);
                }
                if touch.phase == Phase::Down {
                    hurry_computer(table);
                }
            }
            (input, Some(formation)) => self.arrange(input, formation, table),
            (input, None) => {
                if let Some(flick) = self.take_aim(input, &table.view()) {
                    self.great_flick = None;
                    table.flick(flick, cues);
                    settings.has_flicked = true;
                }
            }
        }
    }

    pub fn use_tool(&mut self, tool: Tool, table: &mut dyn Table) {
        // A stone in mid-drag is put down where it is.
        let own = self.arranging.dragged().or(table.view().own_formation()).cloned();
        self.let_go();
        match (tool, own) {
            (Tool::Hint, _) => self.coaching.toggle_hint(&table.view(), &mut self.aiming),
            (Tool::Map, _) => self.coaching.wants_map = !self.coaching.wants_map,
            (Tool::GoOn, _) => table.go_on(),
            (Tool::Undo, _) => table.undo(),
            (Tool::Pattern(pattern), Some(own)) => {
                table.arrange(Formation::preset(pattern, own.side(), table.view().setup), false)
            }
            (Tool::Ready, Some(own)) => table.arrange(own, true),
            (Tool::ShareShot, _) | (Tool::Pattern(_) | Tool::Ready, None) => {}
        }
        self.coaching.follow(&table.view(), &mut self.aiming);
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
                return self.use_tool(Tool::Ready, table);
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

/// Online the slide keeps its pace, since the next turn's clock goes by it.
fn hurry_computer(table: &mut dyn Table) {
    let view = table.view();
    let is_computers =
        view.shot.is_some_and(|shot| view.players[shot.trajectory.side()].computer().is_some());
    if is_computers
        && view.online().is_none()
        && let Some(shot) = table.shot_mut()
    {
        shot.is_hurried = true;
    }
}
