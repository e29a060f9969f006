//! What Android and iOS have in common. Each system's *shell* only passes on what happens, as a
//! [`Report`], and carries out [`Request`]s.
//!
//! The game's logic runs in every frame, and between frames on a thread of its own. So a heartbeat
//! costs no drawing, and a hidden app, which may not draw, can still save and say that it is away.

#[cfg(target_os = "android")]
mod android;
#[cfg(target_os = "ios")]
mod ios;
mod mailbox;
mod messages;
mod shelves;
#[cfg(test)]
mod tests;
mod wav;

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Instant;
use std::{fs, io, thread};

use super::nearby::Nearby;
use super::socket::Sockets;
use super::{
    HostOrder, Keyboard, Node, Platform, Preferences, Prompt, Situation, TimedEvent, Viewport, Wake,
};
#[cfg(target_os = "android")]
use android as shell;
#[cfg(target_os = "ios")]
use ios as shell;
#[cfg(target_os = "ios")]
pub(crate) use ios::on_canvas;
use mailbox::Mailbox;
use messages::Request;
#[cfg(not(test))]
pub use shell::before_window;
use shelves::Shelves;
#[cfg(test)]
use tests as shell;

static MAILBOX: LazyLock<Mailbox> = LazyLock::new(|| Mailbox::new(shell::draw));

/// `run` returns whether the screen has changed.
pub fn between_frames(mut run: impl FnMut() -> bool + Send + 'static) {
    thread::spawn(move || {
        loop {
            MAILBOX.wait();
            if run() {
                MAILBOX.ask_for_frame();
            }
        }
    });
}

/// The app's private folders, which the shell names at start-up.
#[derive(Clone)]
struct Folders {
    backed_up: PathBuf,
    never_backed_up: PathBuf,
    cache: PathBuf,
}

pub struct Phone {
    started: Instant,
    sockets: Sockets,
    nearby: Nearby,
    storage: Shelves,
    cache: PathBuf,
    sounds_added: usize,
}

impl Phone {
    pub fn open() -> Self {
        let Folders { backed_up, never_backed_up, cache } = shell::folders();
        Self {
            started: Instant::now(),
            sockets: Sockets::new(|| MAILBOX.wake()),
            nearby: Nearby::new(&never_backed_up, || MAILBOX.wake()),
            storage: Shelves { backed_up, never_backed_up },
            cache,
            sounds_added: 0,
        }
    }
}

/// From the C library, which on a phone follows the system's time zone as it changes.
#[cfg(phone)]
#[expect(unsafe_code, reason = "the standard library has no time zones")]
fn local_time() -> Option<libc::tm> {
    let now = std::time::UNIX_EPOCH.elapsed().ok()?.as_secs().try_into().ok()?;
    let mut local = std::mem::MaybeUninit::uninit();
    // SAFETY: both pointers are to locals. It fills in the second and returns it, or returns null.
    unsafe { libc::localtime_r(&now, local.as_mut_ptr()).as_ref() }.copied()
}

impl Platform for Phone {
    fn now(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    #[cfg(phone)]
    fn today(&self) -> Option<alkkagi_rules::daily::Date> {
        let local = local_time()?;
        alkkagi_rules::daily::Date::from_yo_opt(1900 + local.tm_year, local.tm_yday as u32 + 1)
    }

    #[cfg(phone)]
    fn midnight_in(&self) -> Option<f64> {
        let local = local_time()?;
        Some(f64::from(86_400 - 3600 * local.tm_hour - 60 * local.tm_min - local.tm_sec))
    }

    /// The socket's events come first, so that those from while the app was hidden are not taken as
    /// live.
    fn events(&mut self) -> Vec<TimedEvent> {
        let reported = MAILBOX.take_events();
        self.sockets
            .events()
            .chain(self.nearby.events())
            .map(TimedEvent::from)
            .chain(reported)
            .collect()
    }

    fn begin_drawing(&mut self) {
        MAILBOX.begin_frame();
    }

    fn end_frame(&mut self, wake: Wake) {
        MAILBOX.schedule(wake);
    }

    fn viewport(&self) -> Viewport {
        MAILBOX.viewport()
    }

    fn preferences(&self) -> Preferences {
        MAILBOX.preferences()
    }

    fn text_scale(&self) -> f32 {
        MAILBOX.text_scale()
    }

    /// Android's shell also prints the mirror when asked.
    fn mirror(&mut self, nodes: &[Node], _language: &str) {
        MAILBOX.set_mirror(nodes);
        shell::request(Request::Mirror { nodes: nodes.to_vec() });
    }

    fn situation(&mut self, situation: Situation) {
        shell::request(Request::Situation(situation));
    }

    /// iOS has no gesture that starts at the sides of an app.
    #[cfg(not(target_os = "ios"))]
    fn claim_touches(&mut self, areas: &[[f32; 4]]) {
        shell::request(Request::ClaimTouches { areas: areas.to_vec() });
    }

    fn entropy(&mut self) -> [u8; 16] {
        super::system_entropy()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.storage.shelf_for(name)?.read(name)
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.storage.shelf_for(name)?.write(name, text)
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        self.storage.shelf_for(from)?.rename(from, to)
    }

    fn share(&mut self, text: &str) -> bool {
        shell::request(Request::Share { text: text.to_owned() });
        true
    }

    fn browse(&mut self, url: &str) -> bool {
        shell::request(Request::Browse { url: url.to_owned() });
        true
    }

    fn copy(&mut self, text: &str) -> bool {
        shell::request(Request::Copy { text: text.to_owned() });
        true
    }

    fn paste(&mut self) {
        shell::request(Request::Paste);
    }

    fn edit(&mut self, prompt: Prompt, keyboard: Keyboard) {
        shell::request(match keyboard {
            Keyboard::Address => Request::Edit(prompt),
            Keyboard::Words => Request::EditWords(prompt),
        });
    }

    fn guards_local_network(&self) -> bool {
        cfg!(target_os = "ios")
    }

    fn host(&mut self, order: HostOrder) {
        self.nearby.carry_out(order);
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

    /// The system's own players are used, because they rest in silence and recover from a call.
    /// A file that cannot be written is a silent sound.
    fn add_sound(&mut self, samples: &[f32]) {
        let path = self.cache.join(format!("sound-{}.wav", self.sounds_added));
        self.sounds_added += 1;
        _ = fs::write(&path, wav::encode(samples));
        shell::request(Request::AddSound { path });
    }

    fn play_sound(&mut self, number: usize, volume: f32, pan: f32) {
        shell::request(Request::PlaySound { number, volume, pan });
    }

    fn tick(&mut self, strength: f32) {
        shell::request(Request::Tick { strength });
    }
}
