//! The stack of screens: which is in front, Back, the transitions, and the moment after each change
//! in which presses are ignored.

use std::any::Any;
use std::mem::discriminant;

use super::board_buttons::Tool;
use super::online::RoomEvent;
use super::route::Route;
use super::router;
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
    /// The route that opened it. Home has none.
    route: Option<Route>,
    /// Screens are numbered from 1, in the order that they were opened.
    number: u32,
    shown_at: f64,
    /// How far down it has been scrolled, in dp.
    scroll: f32,
}

/// What closes as a screen opens.
#[derive(Clone, Copy)]
enum Closing {
    Nothing,
    Asker,
    All,
}

impl Entry {
    fn fills_window(&self) -> bool {
        matches!(self.screen.layer(), Layer::Page | Layer::Board)
    }

    fn is_room(&self) -> bool {
        matches!(self.route, Some(Route::Room(_)))
    }

    fn is_notice(&self) -> bool {
        self.screen.layer() == Layer::Notice
    }
}

impl Navigator {
    pub fn new(home: impl Screen, now: f64) -> Self {
        let home =
            Entry { screen: Box::new(home), route: None, number: 1, shown_at: now, scroll: 0.0 };
        Self { stack: vec![home], screens_opened: 1, scene: (0, Vec::new()), scene_began_at: now }
    }

    /// The routes that opened the screens over Home, the front one last.
    pub fn routes(&self) -> impl Iterator<Item = &Route> {
        self.stack.iter().filter_map(|entry| entry.route.as_ref())
    }

    /// The routes that would open those screens as they now stand.
    pub fn present_routes(&self) -> Vec<Route> {
        let present = |entry: &Entry| entry.screen.route().or_else(|| entry.route.clone());
        self.stack.iter().filter_map(present).collect()
    }

    /// Whether a room is the screen that fills the window.
    pub fn is_showing_room(&self) -> bool {
        self.stack[self.base()].is_room()
    }

    pub fn has_room(&self) -> bool {
        self.stack.iter().any(Entry::is_room)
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
        } else if let Some(&tool) = message.downcast_ref::<Tool>() {
            return self.input(Input::Tool(tool), cx);
        }
        let go = self.front_mut().screen.update(message, cx);
        self.go(go, cx);
    }

    pub fn back(&mut self, cx: &mut Context) {
        let go = self.front_mut().screen.back(cx);
        self.go(go, cx);
    }

    pub fn input(&mut self, input: Input, cx: &mut Context) {
        let go = self.front_mut().screen.input(input, cx);
        self.go(go, cx);
    }

    /// Passes a room's event to every open screen, front to back.
    pub fn broadcast_room_event(&mut self, event: &RoomEvent, cx: &mut Context) {
        for number in self.stack.iter().rev().map(|entry| entry.number).collect::<Vec<_>>() {
            if let Some(entry) = self.stack.iter_mut().find(|entry| entry.number == number) {
                let go = entry.screen.on_room_event(event, cx);
                self.follow(go, number, cx);
            }
        }
        let is_barred = |route| router::barred_by_online_game(route, &cx.tables.online).is_some();
        // A card goes with the screen that it lies over.
        let barred = self.stack.iter().find(|entry| entry.route.as_ref().is_some_and(is_barred));
        if let Some(first) = barred.map(|entry| entry.number) {
            self.close_where(|entry| {
                entry.number >= first && !entry.is_notice() && !entry.is_room()
            });
        }
    }

    /// Navigates as if the screen in front had asked to, as when a link is opened.
    pub fn go(&mut self, go: Go, cx: &mut Context) {
        self.follow(go, self.front().number, cx);
    }

    /// `asker` is the number of the screen that answered with `go`.
    fn follow(&mut self, go: Go, asker: u32, cx: &mut Context) {
        let old_base = self.stack[self.base()].number;
        match go {
            Go::Stay => return,
            Go::Share(link) => return cx.share_link(&link),
            Go::Open(route) => self.open(route, Closing::Nothing, asker, cx),
            Go::Replace(route) => self.open(route, Closing::Asker, asker, cx),
            Go::FromHome(route) => self.open(route, Closing::All, asker, cx),
            Go::Close => self.close_where(|entry| entry.number == asker),
            Go::Reply(input) => {
                self.close_where(|entry| entry.number == asker);
                self.input(input, cx);
            }
            Go::ToFront => self.close_where(|entry| entry.number > asker && !entry.is_notice()),
            Go::Home => self.close_where(|entry| !entry.is_notice()),
        }
        let base = self.base();
        if self.stack[base].number != old_base {
            self.stack[base].shown_at = cx.now;
        }
    }

    /// If a guard stands in the way nothing closes, but for a card that has been answered.
    fn open(&mut self, route: Route, closing: Closing, asker: u32, cx: &mut Context) {
        let admitted = router::admit(route, &self.routes().collect::<Vec<_>>(), cx);
        self.close_where(|entry| match closing {
            Closing::Nothing => false,
            Closing::All if admitted.is_ok() => !entry.is_notice(),
            Closing::Asker if admitted.is_ok() => entry.number == asker,
            Closing::Asker | Closing::All => {
                entry.number == asker && entry.screen.layer() == Layer::Card
            }
        });
        match admitted {
            Ok(route) => self.push(route, cx),
            Err(instead) => self.go(instead, cx),
        }
    }

    /// Closes any open screen of the same kind first, so that links cannot pile up copies.
    fn push(&mut self, route: Route, cx: &mut Context) {
        let Some(screen) = router::screen(route.clone(), cx) else { return };
        self.front_mut().screen.input(Input::Interrupted, cx);
        let is_same = |old: &Route| match (old, &route) {
            (Route::InRoom(old), Route::InRoom(new)) => discriminant(old) == discriminant(new),
            _ => discriminant(old) == discriminant(&route),
        };
        self.close_where(|old| old.route.as_ref().is_some_and(is_same) && !old.is_notice());
        self.screens_opened += 1;
        let (number, route) = (self.screens_opened, Some(route));
        let new = Entry { screen, route, number, shown_at: cx.now, scroll: 0.0 };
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
