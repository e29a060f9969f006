//! Everything that differs between systems, behind the one [`Platform`] interface.

#[cfg(not(web))]
mod background;
/// Only iOS draws through it, and the desktop tests it.
#[cfg(any(target_os = "ios", desktop))]
pub mod canvas;
#[cfg(desktop)]
mod desktop;
mod engine;
mod mirror;
#[cfg(not(web))]
mod nearby;
#[cfg(all(test, target_os = "linux"))]
pub(crate) mod offscreen;
#[cfg(any(phone, test))]
mod phone;
#[cfg(not(web))]
mod socket;
#[cfg(not(web))]
mod storage;
#[cfg(web)]
mod web;

use std::io;

use serde::{Deserialize, Serialize};

#[cfg(not(web))]
pub use background::Work;
#[cfg(desktop)]
pub use desktop::{Desktop as System, before_window, between_frames};
pub use engine::Gpu;
#[cfg(not(target_os = "ios"))]
pub(crate) use engine::on_canvas;
pub(crate) use engine::run_frames;
pub use mirror::{Field, Keyboard, Node, Role};
#[cfg(target_os = "ios")]
pub(crate) use phone::on_canvas;
#[cfg(phone)]
pub use phone::{Phone as System, before_window, between_frames};
#[cfg(web)]
pub use web::{Web as System, Work, before_window, between_frames};

use alkkagi_online::client::SocketEvent;
use alkkagi_online::hosting::{HostOrder, HostStatus};
use alkkagi_rules::daily::Date;
use alkkagi_rules::physics::Vector;

use crate::input::{KeyPress, Touch};

/// What the window is known by on X11.
const WINDOW_CLASS: &str = "alkkagi";

/// A web page cannot listen for connections.
pub const CAN_HOST: bool = !cfg!(web);

/// Samples a second, in the sounds given to [`Platform::add_sound`]. Android keeps its low-latency
/// path for sounds at the device's own rate, which is usually this one.
pub const SAMPLE_RATE: u32 = 48_000;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Touch(Touch),
    Key(KeyPress),
    /// The left stick's tilt, with y down the screen.
    Stick(Vector),
    /// The mouse's wheel has turned, to move the page this many dp further down.
    Wheel(f32),
    /// A [`Node`] was pressed through the mirror.
    Activate(String),
    /// A [`Node`] was given the keyboard's or a screen reader's focus through the mirror.
    Focus(String),
    /// Something else has the player's input, so no touch in progress will end properly.
    Interrupted,
    /// The window has lost the focus, and may or may not still be in sight.
    Covered,
    Hidden,
    Shown,
    Typed(String),
    /// The system's own way back, such as a swipe from the edge.
    Back,
    /// Backspace.
    Erase,
    /// The clipboard's text.
    Pasted(String),
    /// The text from the dialog that [`Platform::edit`] opened.
    Answered(String),
    /// The player has sent what [`Platform::share`] was last given, or chosen an app to send it.
    Shared,
    /// The share sheet could not take it.
    ShareFailed,
    /// The whole text of a browser's own [`Field`], after each change.
    Edited(String),
    /// Enter was pressed in that field.
    Entered,
    /// Something happened on the socket that [`Platform::connect`] gave this number.
    Socket(u32, SocketEvent),
    /// The app was opened with this link or shared text.
    Link(String),
    /// The app was started with `--nearby`.
    #[serde(skip)]
    OpenNearby,
    /// Follows [`HostOrder::Listen`], and any change in the network after it.
    #[serde(skip)]
    Host(HostStatus),
}

/// An event, and when it happened.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct TimedEvent {
    pub event: Event,
    /// The system's own timestamp, on any one clock. Only touches need one.
    pub seconds: Option<f64>,
}

impl From<Event> for TimedEvent {
    fn from(event: Event) -> Self {
        Self { event, seconds: None }
    }
}

/// When the next frame is wanted, if no event comes first.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Wake {
    NextFrame,
    /// After this many seconds, even in a hidden tab.
    After(f64),
    #[default]
    OnEvent,
}

/// The window's size, in dp.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
pub struct Viewport {
    pub width: f32,
    pub height: f32,
    /// Pixels in a dp.
    pub density: f32,
    /// The margins taken by notches and system bars: top, right, bottom, left.
    pub insets: [f32; 4],
}

/// The player's language and motion settings in the system.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
pub struct Preferences {
    /// A tag such as `ko-KR`.
    pub language: String,
    pub reduced_motion: bool,
}

/// What the system should know of the screen that is up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Situation {
    /// Whether a game is on, in which case the screen is kept awake.
    pub in_game: bool,
    /// Whether the screen has a Back of its own. If not, the system's Back leaves the app.
    pub has_way_back: bool,
}

/// A system dialog for changing a line of text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Prompt {
    pub title: String,
    pub text: String,
    /// The labels of its buttons.
    pub accept: String,
    pub cancel: String,
}

pub trait Platform {
    /// Seconds on a clock that never goes back.
    fn now(&self) -> f64;
    /// The date in the player's own time zone.
    fn today(&self) -> Option<Date> {
        None
    }
    /// Seconds until that date changes. `None` where so long a wait would keep the app awake.
    fn midnight_in(&self) -> Option<f64> {
        None
    }
    /// All that has happened since the last call, in order.
    fn events(&mut self) -> Vec<TimedEvent>;
    /// Comes before a frame that will be drawn.
    fn begin_drawing(&mut self) {}
    fn end_frame(&mut self, wake: Wake);

    fn viewport(&self) -> Viewport;
    fn preferences(&self) -> Preferences;
    /// How large the player wants text, where 1 is the system's usual size.
    fn text_scale(&self) -> f32 {
        1.0
    }
    /// Tells screen readers what is on the screen.
    fn mirror(&mut self, _nodes: &[Node], _language: &str) {}
    /// Called whenever the situation changes.
    fn situation(&mut self, _situation: Situation) {}
    /// Where a finger may take hold of a stone, as left, top, width and height in dp. The system
    /// should not start a gesture of its own there. Told when it changes.
    fn claim_touches(&mut self, _areas: &[[f32; 4]]) {}
    /// Random bytes from the system.
    fn entropy(&mut self) -> [u8; 16];

    /// `None` if nothing is stored under that name.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Stores all of `text` or leaves the old contents as they were.
    fn write(&mut self, name: &str, text: &str) -> io::Result<()>;
    fn rename(&mut self, from: &str, to: &str) -> io::Result<()>;

    /// Whether the saves are deleted after a week with no visit, as they are in Safari.
    fn forgets_unused_saves(&self) -> bool {
        false
    }

    /// Opens the share sheet. Returns false where there is none. [`Event::Shared`] or
    /// [`Event::ShareFailed`] follows, or nothing if the player closes the sheet.
    fn share(&mut self, _text: &str) -> bool {
        false
    }
    /// Opens a page in the player's browser. Returns false where there is none.
    fn browse(&mut self, _url: &str) -> bool {
        false
    }
    /// Returns false if the clipboard is out of reach.
    fn copy(&mut self, text: &str) -> bool;
    /// Asks for the clipboard's text, which comes as [`Event::Pasted`].
    fn paste(&mut self);
    /// Offers a phone's own dialog for typing in. The result comes as [`Event::Answered`].
    fn edit(&mut self, _prompt: Prompt, _keyboard: Keyboard) {}
    /// A file from beside the web client. It is `None` until it has arrived, which brings a frame.
    fn download(&mut self, _path: &str) -> Option<Vec<u8>> {
        None
    }

    /// The server that this copy of the app came with, if any.
    fn own_server(&self) -> Option<String> {
        None
    }
    /// The folder that the web client was loaded from, or its page where the address named that.
    fn own_site(&self) -> Option<String> {
        None
    }
    /// Has the page's address carry the data of that link, or of none. Called when it changes.
    fn show_in_address(&mut self, _link: Option<&str>) {}
    /// Whether the web client was loaded from a nearby room's host, and so from an address that
    /// will not outlast the room.
    fn is_page_from_phone(&self) -> bool {
        false
    }

    /// Whether a server on the local network is out of reach until the player allows it.
    fn guards_local_network(&self) -> bool {
        false
    }
    /// The address its own server puts in its links, where the system has found it out.
    fn public_address(&self) -> Option<String> {
        None
    }
    /// Only where [`CAN_HOST`].
    fn host(&mut self, _order: HostOrder) {}
    /// The link of the room that this device hosts, whenever it has a new one.
    fn announce_room(&mut self, _link: &str) {}
    /// Opens a WebSocket, without waiting. Returns its number.
    fn connect(&mut self, url: &str) -> u32;
    fn send(&mut self, socket: u32, text: &str);
    /// Closes the socket, after sending whatever is queued.
    fn disconnect(&mut self, socket: u32);

    /// A browser plays a sound as soon as it is added, but a phone's player must load it first.
    fn needs_sounds_early(&self) -> bool {
        !cfg!(web)
    }
    /// Sounds are mono, and numbered from 0 in the order that they are added.
    fn add_sound(&mut self, samples: &[f32]);
    /// `pan` is from −1 at the left to 1 at the right.
    fn play_sound(&mut self, number: usize, volume: f32, pan: f32);
    /// One short vibration, with a strength from 0 to 1. A desktop has no haptics.
    fn tick(&mut self, _strength: f32) {}
}

#[cfg(not(web))]
fn system_entropy() -> [u8; 16] {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a source of entropy");
    bytes
}
