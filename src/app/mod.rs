//! The game as people play it.
//!
//! Each frame, [`App`] hands the platform's events to the screen in front, and has that screen
//! describe itself as a [`Page`]: shapes, buttons and a mirror. Only `render` and `window` need a
//! GPU, so tests play the whole app without one.

mod board_buttons;
mod choices;
mod controls;
mod drills;
mod events;
mod lessons;
mod navigator;
mod online;
mod paint;
mod play;
mod profile;
mod render;
mod route;
mod router;
mod save_trouble;
mod saves;
mod screen;
mod screens;
mod scroll;
mod settings;
mod shared;
mod sharing;
mod sound;
mod table;
#[cfg(test)]
mod tests;
mod thinking;
mod ui;
mod verdict;
mod viewer;
mod window;

pub use window::main;

/// The parsers of saves and rooms, exported for the fuzz targets.
#[doc(hidden)]
pub mod readers {
    pub use super::route::Route;
    pub use super::saves::{Format, LinkGames, Progress, Servers, Stars, decode, encode};
    pub use super::settings::Settings;
    pub use super::table::{LocalGame, LocalTable, PastGame, RemoteTable, Table};
}

use alkkagi_online::protocol::{Link, Site};
use alkkagi_rules::physics::Side;

use crate::platform::{Event, Node, Platform, Situation, Viewport, Wake};
use crate::strings::{Language, Strings};
use controls::Controls;
use navigator::Navigator;
use online::RoomEvent;
use profile::{Profile, SavedGames};
use route::{Notice, Route};
use screen::{Go, Input};
use screens::{Home, room::queue_sign};
use scroll::Scroll;
use shared::{Context, Shared};
use sound::Speaker;
use table::LocalTable;
use ui::{Fonts, Page, Ui};

/// How often a save that has failed is tried again, while nothing else happens.
const SAVE_AGAIN_SECONDS: f64 = 2.0;

struct App<P> {
    platform: P,
    fonts: Fonts,
    speaker: Speaker,
    shared: Shared,
    navigator: Navigator,
    controls: Controls,
    scroll: Scroll,
    /// What is on the screen, and so what a touch lands on.
    page: Page,
    viewport: Viewport,
    is_hidden: bool,
    /// Since `page` was made.
    has_room_changed: bool,
    last_sent: LastSent,
}

/// What the platform was last told, so that it hears only of changes.
#[derive(Default)]
struct LastSent {
    nodes: Vec<Node>,
    stone_targets: Vec<[f32; 4]>,
    situation: Situation,
    link: Option<Link>,
}

impl<P: Platform> App<P> {
    fn new(mut platform: P) -> Self {
        let (profile, now) = (Profile::new(&platform), platform.now());
        let mut app = Self {
            fonts: Fonts::load(),
            speaker: Speaker::new(&mut platform),
            shared: Shared { profile, now, ..Shared::default() },
            navigator: Navigator::new(Home, now),
            controls: Controls::default(),
            scroll: Scroll::default(),
            page: Page::default(),
            viewport: platform.viewport(),
            is_hidden: false,
            has_room_changed: false,
            last_sent: LastSent::default(),
            platform,
        };
        app.restore();
        app
    }

    /// Picks up where the last run left off.
    fn restore(&mut self) {
        let routes = self.shared.profile.load_routes(&mut self.platform);
        self.load();
        let Shared { profile, tables, .. } = &self.shared;
        let is_first_launch = tables.local.is_none() && profile.troubles.is_empty();
        let guide = Vec::from_iter(is_first_launch.then_some(Route::Guide));
        self.navigate(|navigator, cx| {
            for route in routes.unwrap_or(guide) {
                navigator.go(Go::Open(route.agreed()), cx);
            }
        });
    }

    /// Takes up whatever an earlier run or another tab has saved since we last looked.
    fn load(&mut self) {
        let SavedGames { local, retry } = self.shared.profile.load(&mut self.platform);
        let tables = &mut self.shared.tables;
        tables.local = local.map(LocalTable::new).or(tables.local.take());
        tables.retry = retry.map(LocalTable::new).or(tables.retry.take());
    }

    fn save(&mut self) {
        let Shared { profile, tables, .. } = &mut self.shared;
        let [local, retry] =
            [&tables.local, &tables.retry].map(|it| it.as_ref().map(LocalTable::to_save));
        let (open, has_seat) = (self.navigator.present_routes(), profile.servers.seat.is_some());
        let routes = router::routes_to_save(open, &tables.online, has_seat);
        profile.save(SavedGames { local, retry }, routes, &mut self.platform);
        for trouble in std::mem::take(&mut self.shared.profile.troubles) {
            self.go(Go::Open(Route::Notice(Notice::Saves(trouble))));
        }
    }

    /// The warning is given once, at Home, when there is first something to lose.
    fn warn_of_forgetful_browser(&mut self) {
        let profile = &mut self.shared.profile;
        let is_due = !profile.settings.knows_browser_forgets && !self.navigator.has_way_back();
        if is_due && self.platform.forgets_unused_saves() && profile.has_progress() {
            profile.settings.knows_browser_forgets = true;
            self.go(Go::Open(Route::Notice(Notice::BrowserForgets)));
        }
    }

    fn frame(&mut self) {
        let mut events = self.platform.events();
        let viewport = self.platform.viewport();
        if std::mem::replace(&mut self.viewport, viewport) != viewport {
            // The board has moved under the finger.
            events.insert(0, Event::Interrupted.into());
        }
        // Pause before advancing time, since the app may have been hidden since the last frame.
        if events.iter().any(|timed| matches!(timed.event, Event::Hidden | Event::Covered)) {
            self.input(Input::SwitchedAway);
        }
        self.advance();
        let has_link = events.iter().any(|timed| matches!(timed.event, Event::Link(_)));
        self.handle_all(events);
        if has_link {
            // A web page opens an invite's socket in advance. The room's reply can then travel
            // while the screen is laid out.
            let events = self.platform.events();
            self.handle_all(events);
        }
        // Timers run after the events, so that a reply among them is not mistaken for a timeout.
        self.navigate(|_, cx| cx.tables.online.run_timers());
        self.warn_of_forgetful_browser();
        self.save();
        self.refresh();

        let cues = self.shared.cues.drain(..).filter(|_| !self.is_hidden);
        let near = self.page.near.unwrap_or(Side::Black);
        self.speaker.play(&mut self.platform, &self.shared.profile.settings, near, cues);
        self.tell_platform();
        self.platform.end_frame(self.wake());
    }

    fn advance(&mut self) {
        let (now, is_hidden) = (self.platform.now(), self.is_hidden);
        self.shared.profile.today = self.platform.today();
        self.shared.profile.midnight_in = self.platform.midnight_in();
        let seconds = now - std::mem::replace(&mut self.shared.now, now);
        let glided = self.scroll.glide(seconds as f32);
        self.scroll_by(glided);
        self.navigate(|navigator, cx| {
            let has_slow_motion = !cx.reduces_motion();
            cx.tables.online.advance(now, seconds, has_slow_motion, cx.cues);
            if !is_hidden {
                navigator.input(Input::Time(seconds), cx);
            }
        });
    }

    fn go(&mut self, go: Go) {
        self.navigate(|navigator, cx| navigator.go(go, cx));
    }

    fn input(&mut self, input: Input) {
        self.navigate(|navigator, cx| navigator.input(input, cx));
    }

    /// Applies `change`, and then passes the room's events to the screens until none are left.
    fn navigate(&mut self, change: impl FnOnce(&mut Navigator, &mut Context)) {
        let cx = &mut self.shared.context(&mut self.platform, self.controls.device);
        change(&mut self.navigator, cx);
        loop {
            if !self.navigator.has_room() {
                cx.tables.online.disconnect(cx.platform);
            }
            let events = cx.tables.online.exchange(cx.profile, cx.platform);
            if events.is_empty() {
                return;
            }
            self.has_room_changed |= events.contains(&RoomEvent::Changed);
            for event in &events {
                if let Some(remark) = event.toast_text(cx.strings()) {
                    cx.toast(&remark);
                }
                self.navigator.broadcast_room_event(event, cx);
            }
        }
    }

    /// Brings the page up to date.
    fn refresh(&mut self) {
        if self.language() == Language::Korean {
            self.fonts.add_korean_headings(&mut self.platform);
        }
        let mut page = self.make_page();
        // Use the current time, not the frame's, since opening the screen may have taken a while.
        if self.navigator.note_scene(&page, self.platform.now()) {
            self.controls.leave_screen();
            self.scroll = Scroll::default();
            self.input(Input::Interrupted);
            page = self.make_page();
        }
        if self.fonts.fill_gaps(&page, &mut self.platform) {
            page = self.make_page();
        }
        if std::mem::take(&mut self.has_room_changed) && !page.has_same_buttons(&self.page) {
            self.navigator.note_changed_buttons(self.platform.now());
        }
        if let Some(seconds) = self.navigator.ignores_presses_for(self.shared.now) {
            page.mirror_buttons_as_disabled();
            page.change_in(seconds);
        }
        self.page = page;
    }

    fn language(&self) -> Language {
        self.shared.profile.settings.language(&self.platform.preferences())
    }

    fn make_page(&self) -> Page {
        let (preferences, settings) = (self.platform.preferences(), &self.shared.profile.settings);
        let strings = Strings::of(self.language());
        let connection = self.shared.tables.online.connection();
        let queue = connection.filter(|it| it.is_queueing() && !self.navigator.is_showing_room());
        let mut viewport = self.viewport;
        viewport.insets[0] += queue.map_or(0.0, |_| queue_sign::HEIGHT);
        let mut ui = Ui::new(
            viewport,
            self.platform.text_scale(),
            &self.fonts,
            strings,
            self.controls.pressed(),
        );
        ui.reduced_motion = settings.reduces_motion(&preferences);
        self.navigator.show(&mut ui, &self.shared);
        ui.page.moving |= self.scroll.is_gliding();
        if let Some(connection) = queue {
            queue_sign::show(&mut ui, connection);
        }
        if let Some(toast) = self.shared.toast.as_ref().filter(|it| self.shared.now < it.until) {
            ui.toast_at_top("toast", &toast.text, toast.until - self.shared.now);
        }
        if let Some(set) = self.shared.profile.stone_set() {
            paint::use_stone_set(&mut ui.page.shapes, set);
        }
        let focused = self.controls.focused(&ui.page).cloned();
        ui.finish(focused)
    }

    fn tell_platform(&mut self) {
        if self.last_sent.nodes != self.page.nodes {
            self.last_sent.nodes.clone_from(&self.page.nodes);
            self.platform.mirror(&self.last_sent.nodes, self.language().tag());
        }
        let stone_targets: Vec<_> = self
            .page
            .stone_targets
            .iter()
            .map(|target| [target.x, target.y, target.w, target.h])
            .collect();
        if self.last_sent.stone_targets != stone_targets {
            self.platform.claim_touches(&stone_targets);
            self.last_sent.stone_targets = stone_targets;
        }
        let link = sharing::link_on_show(self.navigator.present_routes());
        if self.last_sent.link != link {
            let url = link.as_ref().map(|link| link.url(&Site::Files(String::new())));
            self.platform.show_in_address(url.as_deref());
            self.last_sent.link = link;
        }
        let online = &self.shared.tables.online;
        let situation = Situation {
            in_game: !self.is_hidden
                && (self.page.keeps_awake || online.is_under_way() || online.is_hosting()),
            has_way_back: self.navigator.has_way_back(),
        };
        if std::mem::replace(&mut self.last_sent.situation, situation) != situation {
            self.platform.situation(situation);
        }
    }

    /// When the next frame is needed. A room's game needs frames even behind another screen.
    fn wake(&self) -> Wake {
        let online = &self.shared.tables.online;
        let saving = self.shared.profile.has_unsaved().then_some(SAVE_AGAIN_SECONDS);
        match [self.page.changes_in, online.next_timer(), saving]
            .into_iter()
            .flatten()
            .reduce(f64::min)
        {
            _ if !self.is_hidden && (self.page.moving || online.is_moving()) => Wake::NextFrame,
            Some(seconds) => Wake::After(seconds),
            None => Wake::OnEvent,
        }
    }
}
