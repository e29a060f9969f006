//! The browser. Each request goes as JSON to `web/host.js`, which has a method of the same name.
#![expect(unsafe_code, reason = "calls into JavaScript")]

use std::cell::RefCell;
use std::io;

use alkkagi_rules::daily::Date;
use alkkagi_rules::jobs::{Answer, Job};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Node, Platform, Preferences, SAMPLE_RATE, Situation, TimedEvent, Viewport, Wake};

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Carries out a request, and returns the length of its reply.
    fn host_request(json: *const u8, length: usize) -> usize;
    /// Copies the last reply into `buffer`.
    fn host_reply(buffer: *mut u8);
    safe fn host_now() -> f64;
    fn host_add_sound(samples: *const f32, count: usize, rate: u32);
}

#[derive(Serialize)]
#[serde(tag = "method", rename_all = "camelCase")]
enum Request<'a> {
    Events,
    Surroundings,
    Mirror { nodes: &'a [Node], language: &'a str },
    Entropy,
    Read { name: &'a str },
    Write { name: &'a str, text: &'a str },
    Rename { from: &'a str, to: &'a str },
    Share { text: &'a str },
    Browse { url: &'a str },
    Copy { text: &'a str },
    Paste,
    Download { path: &'a str },
    Situation(Situation),
    OwnServer,
    OwnSite,
    ShowInAddress { link: Option<&'a str> },
    IsFromPhone,
    PublicAddress,
    Connect { url: &'a str },
    Send { socket: u32, text: &'a str },
    Disconnect { socket: u32 },
    WakeAfter { seconds: Option<f64> },
    PlaySound { number: usize, volume: f32, pan: f32 },
    Tick { strength: f32 },
    PostJob { job: &'a str, can_be_shared: bool },
    Answer { number: u32 },
    DropJob { number: u32 },
}

impl Request<'_> {
    fn reply(&self) -> io::Result<Vec<u8>> {
        let json = serde_json::to_vec(self)?;
        // SAFETY: the host reads `json.len()` bytes, and keeps no pointer.
        let mut reply = vec![0; unsafe { host_request(json.as_ptr(), json.len()) }];
        // SAFETY: the host writes exactly as many bytes as it has just asked room for.
        unsafe { host_reply(reply.as_mut_ptr()) };
        Ok(reply)
    }

    /// An exception in JavaScript comes back as the error.
    fn send<T: DeserializeOwned>(&self) -> io::Result<T> {
        serde_json::from_slice::<Result<T, String>>(&self.reply()?)?.map_err(io::Error::other)
    }

    /// Sends a request whose failure does not matter, and gives the default if it fails.
    fn attempt<T: DeserializeOwned + Default>(&self) -> T {
        self.send().unwrap_or_default()
    }
}

pub fn before_window() {}

thread_local! {
    static BETWEEN_FRAMES: RefCell<Box<dyn FnMut() -> bool>> = RefCell::new(Box::new(|| false));
}

/// Has `run` called for timers, sockets and taps, without waiting for an animation frame: a hidden
/// tab gets none. `run` returns whether the screen has changed.
pub fn between_frames(run: impl FnMut() -> bool + 'static) {
    BETWEEN_FRAMES.set(Box::new(run));
}

#[unsafe(no_mangle)]
extern "C" fn run_between_frames() {
    if BETWEEN_FRAMES.with_borrow_mut(|run| run()) {
        macroquad::miniquad::window::schedule_update();
    }
}

/// A job for the web workers, by its number.
pub struct Work(u32);

impl Work {
    pub fn start(job: Job) -> Self {
        let text = serde_json::to_string(&job).expect("a job is plain data");
        Self(Request::PostJob { job: &text, can_be_shared: job.can_be_shared() }.attempt())
    }

    pub fn answer(&self) -> Option<Answer> {
        Request::Answer { number: self.0 }.attempt()
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        Request::DropJob { number: self.0 }.attempt()
    }
}

#[derive(Deserialize)]
struct Surroundings {
    viewport: Viewport,
    preferences: Preferences,
    text_scale: f32,
    today: Option<Date>,
    midnight_in: f64,
    forgets_unused_saves: bool,
}

pub struct Web {
    /// The window and the system's settings, as they were when the frame began.
    surroundings: Surroundings,
    has_timer: bool,
}

impl Web {
    pub fn open() -> Self {
        let surroundings = Request::Surroundings.send().expect("the first answer is never null");
        Self { surroundings, has_timer: false }
    }
}

impl Platform for Web {
    fn now(&self) -> f64 {
        host_now()
    }

    fn today(&self) -> Option<Date> {
        self.surroundings.today
    }

    fn midnight_in(&self) -> Option<f64> {
        Some(self.surroundings.midnight_in)
    }

    fn forgets_unused_saves(&self) -> bool {
        self.surroundings.forgets_unused_saves
    }

    fn events(&mut self) -> Vec<TimedEvent> {
        if let Some(surroundings) = Request::Surroundings.attempt() {
            self.surroundings = surroundings;
        }
        Request::Events.attempt()
    }

    fn end_frame(&mut self, wake: Wake) {
        if wake == Wake::NextFrame {
            macroquad::miniquad::window::schedule_update();
        }
        let seconds = if let Wake::After(seconds) = wake { Some(seconds) } else { None };
        if self.has_timer || seconds.is_some() {
            self.has_timer = seconds.is_some();
            Request::WakeAfter { seconds }.attempt()
        }
    }

    fn viewport(&self) -> Viewport {
        self.surroundings.viewport
    }

    fn preferences(&self) -> Preferences {
        self.surroundings.preferences.clone()
    }

    fn text_scale(&self) -> f32 {
        self.surroundings.text_scale
    }

    fn mirror(&mut self, nodes: &[Node], language: &str) {
        Request::Mirror { nodes, language }.attempt()
    }

    fn entropy(&mut self) -> [u8; 16] {
        Request::Entropy.send().expect("every browser has crypto.getRandomValues")
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(Request::Read { name }.send::<Option<String>>()?.map(String::into_bytes))
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        Request::Write { name, text }.send()
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        Request::Rename { from, to }.send()
    }

    fn share(&mut self, text: &str) -> bool {
        Request::Share { text }.attempt()
    }

    fn browse(&mut self, url: &str) -> bool {
        Request::Browse { url }.send::<serde::de::IgnoredAny>().is_ok()
    }

    fn copy(&mut self, text: &str) -> bool {
        Request::Copy { text }.attempt()
    }

    fn paste(&mut self) {
        Request::Paste.attempt()
    }

    fn download(&mut self, path: &str) -> Option<Vec<u8>> {
        Request::Download { path }.reply().ok().filter(|bytes| !bytes.is_empty())
    }

    fn situation(&mut self, situation: Situation) {
        Request::Situation(situation).attempt()
    }

    fn own_server(&self) -> Option<String> {
        Request::OwnServer.attempt()
    }

    fn own_site(&self) -> Option<String> {
        Request::OwnSite.attempt()
    }

    fn show_in_address(&mut self, link: Option<&str>) {
        Request::ShowInAddress { link }.attempt()
    }

    fn is_page_from_phone(&self) -> bool {
        Request::IsFromPhone.attempt()
    }

    fn public_address(&self) -> Option<String> {
        Request::PublicAddress.attempt()
    }

    fn connect(&mut self, url: &str) -> u32 {
        Request::Connect { url }.attempt()
    }

    fn send(&mut self, socket: u32, text: &str) {
        Request::Send { socket, text }.attempt()
    }

    fn disconnect(&mut self, socket: u32) {
        Request::Disconnect { socket }.attempt()
    }

    fn add_sound(&mut self, samples: &[f32]) {
        // SAFETY: the host copies `samples.len()` floats, and keeps no pointer.
        unsafe { host_add_sound(samples.as_ptr(), samples.len(), SAMPLE_RATE) };
    }

    fn play_sound(&mut self, number: usize, volume: f32, pan: f32) {
        Request::PlaySound { number, volume, pan }.attempt()
    }

    fn tick(&mut self, strength: f32) {
        Request::Tick { strength }.attempt()
    }
}
