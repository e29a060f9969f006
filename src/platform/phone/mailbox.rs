//! Where the shell's thread, the socket's thread and the game meet. It decides when the game runs
//! and when it is drawn, so that an idle or hidden app leaves the processor alone.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use alkkagi_rules::physics::Vector;

use super::messages::Report;
use crate::input::Key;
use crate::platform::{Event, Node, Preferences, TimedEvent, Viewport, Wake};

/// A stick at rest jitters by up to this much, which must not keep the game running.
const STICK_DEAD_ZONE: f64 = 0.1;

pub struct Mailbox {
    contents: Mutex<Contents>,
    changed: Condvar,
    /// Has the shell draw one frame.
    draw: fn(),
}

#[derive(Default)]
struct Contents {
    events: Vec<TimedEvent>,
    viewport: Viewport,
    preferences: Preferences,
    text_scale: f32,
    mirror: Vec<Node>,
    stick: Vector,
    held: Vec<Key>,
    /// Something has happened that the game has not seen.
    has_news: bool,
    due: Option<Instant>,
    drawable: bool,
    frame: Frame,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Frame {
    /// The first frame has yet to come. The shell draws it unasked, and takes no request before it.
    #[default]
    First,
    Asked,
    None,
}

impl Mailbox {
    pub fn new(draw: fn()) -> Self {
        Self { contents: Mutex::default(), changed: Condvar::new(), draw }
    }

    pub fn report(&self, report: Report) {
        let mut contents = self.lock();
        match report {
            Report::Event(event) => contents.events.push(event.into()),
            Report::Touch { touch, seconds } => contents
                .events
                .push(TimedEvent { event: Event::Touch(touch), seconds: Some(seconds) }),
            Report::Viewport(viewport) => contents.viewport = viewport,
            Report::Preferences(preferences) => contents.preferences = preferences,
            Report::TextScale(scale) => contents.text_scale = scale,
            Report::Pad { stick, held } => contents.take_pad(stick, held),
            Report::Drawable(drawable) => {
                contents.drawable = drawable;
                if drawable && contents.frame != Frame::First {
                    contents.frame = Frame::Asked;
                    (self.draw)();
                }
            }
        }
        drop(contents);
        self.wake();
    }

    pub fn wake(&self) {
        self.lock().has_news = true;
        self.changed.notify_all();
    }

    /// Blocks until the game has something to do.
    pub fn wait(&self) {
        let mut contents = self.lock();
        while !contents.has_news && contents.due.is_none_or(|due| Instant::now() < due) {
            let left = contents.due.map_or(Duration::MAX, |due| due - Instant::now());
            (contents, _) =
                self.changed.wait_timeout(contents, left).unwrap_or_else(PoisonError::into_inner);
        }
    }

    pub fn take_events(&self) -> Vec<TimedEvent> {
        let mut contents = self.lock();
        contents.has_news = false;
        contents.due = None;
        std::mem::take(&mut contents.events)
    }

    pub fn viewport(&self) -> Viewport {
        self.lock().viewport
    }

    pub fn preferences(&self) -> Preferences {
        self.lock().preferences.clone()
    }

    pub fn text_scale(&self) -> f32 {
        self.lock().text_scale
    }

    pub fn schedule(&self, wake: Wake) {
        match wake {
            Wake::NextFrame => self.ask_for_frame(),
            Wake::After(seconds) => {
                let wait = Duration::try_from_secs_f64(seconds.max(0.001)).ok();
                self.lock().due = wait.and_then(|wait| Instant::now().checked_add(wait));
                self.changed.notify_all();
            }
            Wake::OnEvent => {}
        }
    }

    /// Asks at most once between frames, since Android draws one frame for each request.
    pub fn ask_for_frame(&self) {
        let mut contents = self.lock();
        if contents.drawable && contents.frame == Frame::None {
            contents.frame = Frame::Asked;
            (self.draw)();
        }
    }

    pub fn begin_frame(&self) {
        self.lock().frame = Frame::None;
        self.changed.notify_all();
    }

    #[cfg(any(target_os = "android", test))]
    pub fn wait_for_first_frame(&self) {
        drop(self.changed.wait_while(self.lock(), |contents| contents.frame == Frame::First));
    }

    pub fn set_mirror(&self, nodes: &[Node]) {
        nodes.clone_into(&mut self.lock().mirror);
    }

    #[cfg(target_os = "android")]
    pub fn mirror(&self) -> Vec<Node> {
        self.lock().mirror.clone()
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Contents {
    fn take_pad(&mut self, stick: Vector, held: Vec<Key>) {
        let stick = if stick.length() > STICK_DEAD_ZONE { stick } else { Vector::ZERO };
        if std::mem::replace(&mut self.stick, stick) != stick {
            self.events.push(Event::Stick(stick).into());
        }
        let pressed = held.iter().filter(|key| !self.held.contains(key));
        self.events.extend(pressed.map(|&key| Event::Key(key.into()).into()));
        self.held = held;
    }
}
