//! The stack of screens: which is in front, Back, the transitions, and the moment after each change
//! in which presses are ignored.

use std::any::{Any, TypeId};

use super::online::RoomEvent;
use super::screen::{AnyScreen, Go, Input, Layer, Screen};
use super::shared::{Context, Shared};
use super::ui::{Back, Kind, Page, Shape, Ui, theme};

/// The second tap of a double tap comes within this many seconds, and was meant for the old screen.
const IGNORE_PRESSES_SECONDS: f64 = 0.3;

pub struct Navigator {
    /// Home first, and any notices last.
    stack: Vec<Entry>,
    screens_opened: u32,
    /// The number of the screen that was last in front, and its [`Page::scene`].
    scene: (u32, Vec<&'static str>),
    scene_began_at: f64,
}

struct Entry {
    screen: Box<dyn AnyScreen>,
    /// Screens are numbered from 1, in the order that they were opened.
    number: u32,
    shown_at: f64,
    /// How far down it has been scrolled, in dp.
    scroll: f32,
}

impl Entry {
    fn kind(&self) -> TypeId {
        (&*self.screen as &dyn Any).type_id()
    }

    fn fills_window(&self) -> bool {
        matches!(self.screen.layer(), Layer::Page | Layer::Board)
    }

    fn is_notice(&self) -> bool {
        self.screen.layer() == Layer::Notice
    }
}

impl Navigator {
    pub fn new(home: impl Screen, now: f64) -> Self {
        let home = Entry { screen: Box::new(home), number: 1, shown_at: now, scroll: 0.0 };
        Self { stack: vec![home], screens_opened: 1, scene: (0, Vec::new()), scene_began_at: now }
    }

    pub fn has<S: AnyScreen>(&self) -> bool {
        self.stack.iter().any(|entry| entry.kind() == TypeId::of::<S>())
    }

    /// Whether that screen is the one that fills the window.
    pub fn is_showing<S: AnyScreen>(&self) -> bool {
        self.stack[self.base()].kind() == TypeId::of::<S>()
    }

    pub fn has_way_back(&self) -> bool {
        self.stack.len() > 1
    }

    /// Shows the screen that fills the window, and the card in front of it if there is one.
    pub fn show(&self, ui: &mut Ui, shared: &Shared) {
        ui.draw(Shape::new(Kind::Table, ui.screen, theme::grey(1.0)));
        let (base, front) = (&self.stack[self.base()], self.front());
        let age = |entry: &Entry| (shared.now - entry.shown_at) as f32;
        ui.age = age(base);
        ui.scroll = base.scroll / ui.zoom;
        ui.is_covered = !front.fills_window();
        match base.screen.layer() {
            Layer::Page => ui.entering(ui.age, 10.0, |ui| base.screen.show(ui, shared)),
            _ => base.screen.show(ui, shared),
        }
        if ui.is_covered {
            ui.age = age(front);
            ui.scroll = front.scroll / ui.zoom;
            front.screen.show(ui, shared);
        }
        base.screen.show_over_cards(ui, shared);
    }

    /// Records the page's scene. Returns whether a new screen or card has appeared.
    pub fn note_scene(&mut self, page: &Page, now: f64) -> bool {
        let scene = (self.front().number, page.scene.clone());
        let is_new = self.scene != scene;
        if is_new && self.scene.0 == scene.0 {
            self.front_mut().scroll = 0.0;
        }
        if is_new {
            self.scene = scene;
            self.scene_began_at = now;
        }
        is_new
    }

    pub fn scroll_by(&mut self, down: f32, furthest: f32) {
        let scroll = &mut self.front_mut().scroll;
        *scroll = (scroll.min(furthest) + down).clamp(0.0, furthest);
    }

    /// Someone else has changed the screen's buttons, perhaps just as a finger was coming down.
    pub fn note_changed_buttons(&mut self, now: f64) {
        self.scene_began_at = now;
    }

    /// Seconds for which presses are still ignored.
    pub fn ignores_presses_for(&self, now: f64) -> Option<f64> {
        Some(self.scene_began_at + IGNORE_PRESSES_SECONDS - now).filter(|left| *left > 0.0)
    }

    /// As if the player had taken a moment to look at the screen.
    #[cfg(test)]
    pub fn stop_ignoring_presses(&mut self) {
        self.scene_began_at = f64::MIN;
    }

    #[cfg(test)]
    pub fn front_name(&self) -> &'static str {
        self.front().screen.name()
    }

    /// Sends a button's message to the screen in front.
    pub fn press(&mut self, message: &dyn Any, cx: &mut Context) {
        if message.is::<Back>() {
            return self.back(cx);
        }
        self.ask_front(cx, |screen, cx| screen.update(message, cx));
    }

    pub fn back(&mut self, cx: &mut Context) {
        self.ask_front(cx, |screen, cx| screen.back(cx));
    }

    pub fn input(&mut self, input: Input, cx: &mut Context) {
        self.ask_front(cx, |screen, cx| screen.input(input, cx));
    }

    pub fn advance(&mut self, seconds: f64, cx: &mut Context) {
        self.front_mut().screen.advance(seconds, cx);
    }

    /// Passes a room's event to every open screen, front to back.
    pub fn broadcast_room_event(&mut self, event: &RoomEvent, cx: &mut Context) {
        for number in self.stack.iter().rev().map(|entry| entry.number).collect::<Vec<_>>() {
            if let Some(entry) = self.stack.iter_mut().find(|entry| entry.number == number) {
                let go = entry.screen.on_room_event(event, cx);
                self.follow(go, number, cx);
            }
        }
    }

    /// Navigates when no screen asked to, as when a link is opened.
    pub fn go(&mut self, go: Go, cx: &mut Context) {
        self.follow(go, self.front().number, cx);
    }

    fn ask_front(
        &mut self,
        cx: &mut Context,
        ask: impl FnOnce(&mut dyn AnyScreen, &mut Context) -> Go,
    ) {
        let go = ask(&mut *self.front_mut().screen, cx);
        self.go(go, cx);
    }

    /// `asker` is the number of the screen that answered with `go`.
    fn follow(&mut self, go: Go, asker: u32, cx: &mut Context) {
        let old_base = self.stack[self.base()].number;
        match go {
            Go::Stay => return,
            Go::Open(screen) => self.open(screen, cx),
            Go::Replace(screen) => {
                self.close_where(|entry| entry.number == asker);
                self.open(screen, cx);
            }
            Go::Close => self.close_where(|entry| entry.number == asker),
            Go::Reply(message) => {
                self.close_where(|entry| entry.number == asker);
                self.press(&*message, cx);
            }
            Go::ToFront => self.close_where(|entry| entry.number > asker && !entry.is_notice()),
            Go::Home => self.close_where(|entry| !entry.is_notice()),
            Go::FromHome(screen) => {
                self.close_where(|entry| !entry.is_notice());
                self.open(screen, cx);
            }
        }
        let base = self.base();
        if self.stack[base].number != old_base {
            self.stack[base].shown_at = cx.now;
        }
    }

    /// Closes any open screen of the same type first, so that links cannot pile up copies.
    fn open(&mut self, screen: Box<dyn AnyScreen>, cx: &mut Context) {
        self.front_mut().screen.input(Input::Interrupted, cx);
        self.screens_opened += 1;
        let new = Entry { screen, number: self.screens_opened, shown_at: cx.now, scroll: 0.0 };
        self.close_where(|old| old.kind() == new.kind() && !old.is_notice());
        let under_notices = self.stack.iter().take_while(|entry| !entry.is_notice()).count();
        self.stack.insert(under_notices, new);
    }

    /// Home never closes.
    fn close_where(&mut self, closes: impl Fn(&Entry) -> bool) {
        self.stack.retain(|entry| entry.number == 1 || !closes(entry));
    }

    /// Where the last screen that fills the window is in the stack.
    fn base(&self) -> usize {
        self.stack.iter().rposition(Entry::fills_window).unwrap_or(0)
    }

    fn front(&self) -> &Entry {
        self.stack.last().expect("Home never closes")
    }

    fn front_mut(&mut self) -> &mut Entry {
        self.stack.last_mut().expect("Home never closes")
    }
}
