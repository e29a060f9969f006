//! Where each of the platform's events goes: to a button, to the screen in front, or to the room.

use alkkagi_rules::physics::Vector;

use super::board_buttons::Step;
use super::route::Route;
use super::screen::{Go, Input};
use super::scroll::Scroll;
use super::sound::Cue;
use super::ui::Button;
use super::{App, router, screens};
use crate::input::{Device, Key, KeyPress, Phase, Touch};
use crate::platform::{Event, Platform, TimedEvent};

impl<P: Platform> App<P> {
    pub(super) fn handle_all(&mut self, events: Vec<TimedEvent>) {
        for timed in events {
            // The other events may land on the page, so it must be up to date.
            if !matches!(timed.event, Event::Link(_) | Event::Socket(..)) {
                self.refresh();
            }
            self.handle(timed);
        }
    }

    fn handle(&mut self, TimedEvent { event, seconds }: TimedEvent) {
        match event {
            Event::Touch(touch) => self.on_touch(touch, seconds.unwrap_or(self.shared.now)),
            Event::Key(press) => self.on_key(press),
            Event::Stick(tilt) => self.on_stick(tilt),
            Event::Activate(id) if !self.page.is_pulling && !self.is_ignoring_presses() => {
                self.press_button(self.page.button(&id).cloned())
            }
            Event::Focus(id) => {
                self.controls.focus(self.page.button(&id));
                self.scroll_by(Scroll::reveal(&id, &self.page));
            }
            Event::Wheel(down) => self.scroll_by(down),
            Event::Typed(text) if self.page.takes_text => {
                // Clear the focus, so that Enter presses the screen's main button.
                self.controls.leave_screen();
                self.input(Input::Typed(text));
            }
            Event::Edited(text) => self.input(Input::Edited(text)),
            Event::Entered => {
                self.press_button(self.page.buttons.iter().find(|button| button.main).cloned())
            }
            Event::Activate(_) | Event::Typed(_) => {}
            Event::Erase => self.input(Input::Erase),
            Event::Pasted(text) if self.page.takes_text => self.input(Input::Pasted(text)),
            Event::Answered(text) => self.on_answer(text),
            Event::Shared => self.navigate(|navigator, cx| {
                cx.on_shared();
                // A game by link looks at its save with each input.
                navigator.input(Input::Time(0.0), cx);
            }),
            Event::ShareFailed => self.navigate(|_, cx| cx.on_share_failed()),
            Event::Back => self.back(),
            Event::Link(text) | Event::Pasted(text) => {
                self.close_guide();
                self.go(Go::Open(Route::Link(text)));
            }
            Event::OpenNearby => {
                self.close_guide();
                self.navigate(|navigator, cx| {
                    navigator.go(Go::FromHome(router::nearby_room(cx)), cx)
                });
            }
            Event::Host(status) => self.navigate(|_, cx| cx.tables.online.on_host_status(status)),
            Event::Socket(socket, event) => self.navigate(|_, cx| {
                cx.tables.online.on_socket_event(
                    socket,
                    event,
                    cx.profile.settings.reactions,
                    cx.cues,
                )
            }),
            Event::Interrupted => self.interrupt(),
            Event::Covered => self.switch_away(),
            Event::Hidden => {
                self.switch_away();
                self.set_hidden(true);
            }
            Event::Shown => {
                self.set_hidden(false);
                self.save();
                self.load();
            }
        }
    }

    /// The guide gives way to whatever the player came for, and Home offers it afterwards.
    fn close_guide(&mut self) {
        if self.navigator.routes().any(|route| *route == Route::Guide) {
            self.go(Go::Home);
        }
    }

    /// A game may have begun, and closed the screen, while the system was asking for a nickname.
    fn on_answer(&mut self, text: String) {
        if self.page.takes_text {
            self.input(Input::Answered(text));
        } else {
            self.navigate(|_, cx| screens::take_late_nickname(&text, cx));
        }
    }

    pub(super) fn scroll_by(&mut self, down: f32) {
        if let Some(scrolling) = self.page.scrolling {
            self.navigator.scroll_by(down, scrolling.furthest);
        }
    }

    fn is_ignoring_presses(&self) -> bool {
        self.navigator.ignores_presses_for(self.shared.now).is_some()
    }

    fn interrupt(&mut self) {
        self.controls.let_go();
        self.input(Input::Interrupted);
    }

    fn switch_away(&mut self) {
        self.interrupt();
        self.input(Input::SwitchedAway);
    }

    fn set_hidden(&mut self, is_hidden: bool) {
        self.is_hidden = is_hidden;
        // If another tab has saved its screens, ours are then saved again: a reload should keep them.
        self.shared.profile.load_routes(&mut self.platform);
        self.navigate(|_, cx| cx.tables.online.set_hidden(is_hidden));
    }

    fn back(&mut self) {
        if self.navigator.has_way_back() {
            self.shared.cues.push(Cue::Button);
            self.navigate(|navigator, cx| navigator.back(cx));
        }
    }

    fn press_button(&mut self, button: Option<Button>) {
        let Some(button) = button else { return };
        if let Some((&step, view)) = button.message.downcast_ref::<Step>().zip(self.page.board) {
            return self.input(Input::Step(step, view));
        }
        self.shared.cues.push(Cue::Button);
        self.navigate(|navigator, cx| navigator.press(&*button.message, cx));
        // At the board, the keys go back to the stones.
        if self.page.board.is_some() {
            self.controls.leave_screen();
        }
    }

    fn on_touch(&mut self, touch: Touch, seconds: f64) {
        if let Some(down) = self.scroll.touch(touch, seconds, &self.page) {
            self.scroll_by(down);
            return self.controls.let_go();
        } else if self.page.is_pulling {
            // During a pull every other finger is for trimming, even one on a button.
            self.controls.let_go();
        } else if self.controls.takes(touch, &self.page) {
            if !(touch.phase == Phase::Down && self.is_ignoring_presses()) {
                let button = self.controls.touch(touch, &self.page);
                self.press_button(button);
            }
            return;
        }
        if let Some(view) = self.page.board {
            self.input(Input::Touch(touch, seconds, view));
        } else if !self.is_ignoring_presses()
            && let Some(share) = self.controls.slide(touch, &self.page)
        {
            self.input(Input::Slide(share));
        }
    }

    fn on_key(&mut self, press: KeyPress) {
        match press.key {
            // In a text field, Q and E are ordinary letters.
            Key::Previous | Key::Next if self.page.takes_text => {}
            Key::Confirm if self.is_ignoring_presses() => {}
            Key::Back => {
                self.controls.device = Device::Keys;
                if !press.repeat {
                    self.back();
                }
            }
            key if self.controls.takes_key(key, &self.page) => {
                let focus = |app: &Self| app.controls.focused(&app.page).map(|it| it.id.clone());
                let (before, button) = (focus(self), self.controls.key(press, &self.page));
                self.scroll_by(match focus(self).filter(|after| Some(after) != before.as_ref()) {
                    Some(id) => Scroll::reveal(&id, &self.page),
                    None => Scroll::step(key),
                });
                self.press_button(button);
            }
            _ => {
                if let Some(view) = self.page.board {
                    self.input(Input::Key(press, view));
                }
            }
        }
    }

    /// A stick aims a flick. Everywhere else it stands for the arrow keys.
    fn on_stick(&mut self, tilt: Vector) {
        let step = self.controls.stick(tilt);
        if let Some(view) = self.page.board.filter(|_| self.page.takes_aim) {
            self.input(Input::Stick(tilt, view));
        } else if let Some(key) = step {
            self.on_key(key.into());
        }
    }
}
