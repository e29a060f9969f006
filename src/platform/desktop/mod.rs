//! Linux, macOS and Windows.

#[cfg(target_os = "linux")]
mod alarm;
mod audio;
mod gamepad;
#[cfg(target_os = "linux")]
mod mirror;
mod window;

use std::io::Write;
use std::time::{Duration, Instant};
use std::{env, io, panic, process, thread};

use clap::Parser;
use macroquad::miniquad;

#[cfg(target_os = "linux")]
use super::WINDOW_CLASS;
use super::nearby::Nearby;
use super::socket::Sockets;
use super::storage::Storage;
use super::{Event, HostOrder, Platform, Preferences, TimedEvent, Viewport, Wake};
use audio::Audio;
use gamepad::Gamepads;
use window::Window;

#[cfg(target_os = "linux")]
static ALARM: std::sync::LazyLock<Option<alarm::Alarm>> =
    std::sync::LazyLock::new(alarm::Alarm::open);

/// The time between polls. Mouse and keyboard input waits for a poll to end, so it is short.
const POLL: Duration = Duration::from_millis(40);
/// Each poll draws a frame, so a window in the background makes few.
const BACKGROUND_POLL: Duration = Duration::from_millis(400);

/// Alkkagi, the Korean game of flicking Go stones off the board.
#[derive(Parser)]
#[command(name = "alkkagi", version)]
struct Arguments {
    /// An invite link or a room's code
    invite: Option<String>,
    /// Host a room for friends on the same network, and print its link
    #[arg(long, conflicts_with = "invite")]
    nearby: bool,
}

/// miniquad panics when it cannot open a window. Until [`Desktop::open`], a panic is shown as one
/// sentence that says so.
pub fn before_window() {
    // Answers --help and --version with no window.
    Arguments::parse();
    panic::set_hook(Box::new(|_| {
        eprintln!(
            "Alkkagi found no display with OpenGL to open its window on, so start it from a desktop or play in a browser with scripts/play."
        );
        process::exit(1);
    }));
}

/// Does nothing: on the desktop the game runs only within frames.
pub fn between_frames(_run: impl FnMut() -> bool) {}

/// Wakes the window from any thread. A window that cannot be woken polls instead.
fn wake() {
    #[cfg(target_os = "linux")]
    if let Some(alarm) = &*ALARM {
        alarm.ring();
    }
}

/// Sets the alarm for `wake`. Returns false if there is no alarm, and so the window must poll.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables, reason = "it has no alarm"))]
fn set_alarm(wake: Wake) -> bool {
    #[cfg(target_os = "linux")]
    if let Some(alarm) = &*ALARM {
        let seconds = if let Wake::After(seconds) = wake { seconds.max(0.001) } else { f64::MAX };
        alarm.ring_in(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        return true;
    }
    false
}

pub struct Desktop {
    started: Instant,
    language: String,
    /// Events of our own making, for the next frame.
    pending: Vec<Event>,
    sockets: Sockets,
    nearby: Nearby,
    is_hosting: bool,
    prints_links: bool,
    window: Window,
    #[cfg(target_os = "linux")]
    mirror: mirror::Mirror,
    gamepads: Option<Gamepads>,
    audio: Audio,
    storage: Storage,
}

impl Desktop {
    /// Needs the window to be open.
    pub fn open() -> Self {
        drop(panic::take_hook());
        let usual_folder = || dirs::data_dir().unwrap_or_default().join("alkkagi");
        let folder = env::var_os("ALKKAGI_DATA").filter(|it| !it.is_empty());
        let folder = folder.map_or_else(usual_folder, Into::into);
        let Arguments { invite, nearby } = Arguments::parse();
        Self {
            started: Instant::now(),
            language: sys_locale::get_locale().unwrap_or_default(),
            pending: Vec::from_iter(
                invite.map(Event::Link).or(nearby.then_some(Event::OpenNearby)),
            ),
            sockets: Sockets::new(wake),
            nearby: Nearby::new(&folder, wake),
            is_hosting: false,
            prints_links: nearby,
            #[cfg(target_os = "linux")]
            mirror: mirror::Mirror::open(wake),
            window: Window::subscribe(),
            gamepads: Gamepads::open(),
            audio: Audio::new(),
            storage: Storage::new(folder),
        }
    }
}

impl Platform for Desktop {
    fn now(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    fn today(&self) -> Option<alkkagi_rules::daily::Date> {
        Some(chrono::Local::now().date_naive())
    }

    #[cfg(target_os = "linux")]
    fn midnight_in(&self) -> Option<f64> {
        let elapsed = chrono::Timelike::num_seconds_from_midnight(&chrono::Local::now());
        ALARM.is_some().then_some(86_400.0 - f64::from(elapsed))
    }

    fn events(&mut self) -> Vec<TimedEvent> {
        #[cfg(target_os = "linux")]
        if let Some(alarm) = &*ALARM {
            alarm.stop();
        }
        let mut events = std::mem::take(&mut self.pending);
        events.extend(self.window.events());
        events.extend(self.gamepads.iter_mut().flat_map(Gamepads::events));
        events.extend(self.sockets.events().chain(self.nearby.events()));
        #[cfg(target_os = "linux")]
        events.extend(self.mirror.events(self.window.has_focus()));
        events.into_iter().map(TimedEvent::from).collect()
    }

    /// A gamepad has to be polled, and so have timers and sockets where there is no alarm.
    fn end_frame(&mut self, wake: Wake) {
        let gamepads = self.gamepads.as_mut().filter(|pads| self.window.has_focus() && pads.any());
        match (wake, gamepads) {
            _ if wake == Wake::NextFrame
                || self.window.is_dragging()
                || !self.pending.is_empty() => {}
            (_, Some(gamepads)) => gamepads.wait(POLL),
            (_, None) if set_alarm(wake) => return,
            (Wake::OnEvent, None) if self.sockets.is_empty() && !self.is_hosting => return,
            (_, None) if self.window.has_focus() => thread::sleep(POLL),
            (_, None) => thread::sleep(BACKGROUND_POLL),
        }
        miniquad::window::schedule_update();
    }

    fn viewport(&self) -> Viewport {
        let (width, height) = miniquad::window::screen_size();
        let density = miniquad::window::dpi_scale();
        Viewport { width: width / density, height: height / density, density, insets: [0.0; 4] }
    }

    fn preferences(&self) -> Preferences {
        Preferences { language: self.language.clone(), reduced_motion: false }
    }

    #[cfg(target_os = "linux")]
    fn mirror(&mut self, nodes: &[super::Node], _language: &str) {
        self.mirror.show(nodes, miniquad::window::dpi_scale());
    }

    fn entropy(&mut self) -> [u8; 16] {
        super::system_entropy()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.storage.read(name)
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.storage.write(name, text)
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        self.storage.rename(from, to)
    }

    fn browse(&mut self, url: &str) -> bool {
        open::that_detached(url).is_ok()
    }

    fn copy(&mut self, text: &str) -> bool {
        miniquad::window::clipboard_set(text);
        true
    }

    fn paste(&mut self) {
        self.pending.push(window::pasted());
    }

    fn own_server(&self) -> Option<String> {
        env::var("ALKKAGI_SERVER").ok().filter(|it| !it.is_empty())
    }

    fn host(&mut self, order: HostOrder) {
        self.is_hosting = matches!(order, HostOrder::Listen(_));
        self.nearby.carry_out(order);
    }

    fn announce_room(&mut self, link: &str) {
        if self.prints_links {
            // Whoever started the game may have read one line and closed the pipe.
            _ = writeln!(io::stdout(), "{link}");
        }
    }

    fn connect(&mut self, url: &str) -> u32 {
        self.sockets.connect(url)
    }

    fn send(&mut self, socket: u32, text: &str) {
        self.sockets.send(socket, text);
    }

    fn disconnect(&mut self, socket: u32) {
        self.sockets.disconnect(socket);
    }

    fn add_sound(&mut self, samples: &[f32]) {
        self.audio.add(samples);
    }

    fn play_sound(&mut self, number: usize, volume: f32, pan: f32) {
        self.audio.play(number, volume, pan);
    }
}
