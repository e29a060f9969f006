//! A pretend platform, which keeps what the app asks of it.

use std::collections::BTreeMap;
use std::io;

use alkkagi_online::hosting::HostOrder;
use alkkagi_rules::daily::Date;

use crate::platform::{
    Event, Keyboard, Node, Platform, Preferences, Prompt, Situation, TimedEvent, Viewport, Wake,
};

#[derive(Debug, Clone, PartialEq)]
pub enum Wire {
    Connect(String),
    Send(String),
    Disconnect,
}

#[derive(Default, Clone)]
pub struct Pretend {
    pub now: f64,
    pub today: Date,
    pub midnight_in: Option<f64>,
    pub is_safari: bool,
    pub viewport: Viewport,
    pub preferences: Preferences,
    pub text_scale: Option<f32>,
    pub files: BTreeMap<String, Vec<u8>>,
    pub disk_is_full: bool,
    pub loads_every_sound: bool,
    pub sounds_added: usize,
    pub guards_local_network: bool,
    pub volumes: Vec<f32>,
    pub pans: Vec<f32>,
    pub ticks: Vec<f32>,
    pub wake: Wake,
    pub situation: Situation,
    pub moving: bool,
    pub public_address: Option<String>,
    /// As on a phone that was built with no server.
    pub has_no_server: bool,
    /// Where a web client was loaded from.
    pub page: Option<String>,
    pub is_page_from_phone: bool,
    /// For the server of a nearby room, and not yet carried out.
    pub host_orders: Vec<HostOrder>,
    pub announced: Vec<String>,
    pub clipboard: Option<String>,
    /// What the share sheet has been given, where there is one.
    pub share_sheet: Option<Vec<String>>,
    /// What the app has done with each of its sockets, not yet seen by any server.
    pub wire: Vec<(u32, Wire)>,
    pub sockets_opened: u32,
    /// Varies its entropy.
    pub seed: u8,
    pub events: Vec<Event>,
    pub nodes: Vec<Node>,
}

impl Pretend {
    pub fn sized(width: f32, height: f32) -> Self {
        Self {
            viewport: Viewport { width, height, density: 1.0, insets: [0.0; 4] },
            ..Self::default()
        }
    }

    pub fn phone() -> Self {
        Self::sized(390.0, 844.0)
    }

    pub fn with_file(mut self, name: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.files.insert(name.to_owned(), contents.into());
        self
    }

    fn check_disk(&self) -> io::Result<()> {
        if self.disk_is_full { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}

impl Platform for Pretend {
    fn now(&self) -> f64 {
        self.now
    }

    fn today(&self) -> Option<Date> {
        Some(self.today)
    }

    fn midnight_in(&self) -> Option<f64> {
        self.midnight_in
    }

    fn forgets_unused_saves(&self) -> bool {
        self.is_safari
    }

    fn events(&mut self) -> Vec<TimedEvent> {
        self.events.drain(..).map(TimedEvent::from).collect()
    }

    fn end_frame(&mut self, wake: Wake) {
        self.wake = wake;
        self.moving = wake == Wake::NextFrame;
    }

    fn viewport(&self) -> Viewport {
        self.viewport
    }

    fn preferences(&self) -> Preferences {
        self.preferences.clone()
    }

    fn text_scale(&self) -> f32 {
        self.text_scale.unwrap_or(1.0)
    }

    fn mirror(&mut self, nodes: &[Node], _: &str) {
        self.nodes = nodes.to_vec();
    }

    fn entropy(&mut self) -> [u8; 16] {
        self.seed = self.seed.wrapping_add(1);
        [self.seed; 16]
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files.get(name).cloned())
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.check_disk()?;
        self.files.insert(name.to_owned(), text.into());
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        self.check_disk()?;
        let contents = self.files.remove(from).unwrap();
        self.files.insert(to.to_owned(), contents);
        Ok(())
    }

    fn share(&mut self, text: &str) -> bool {
        self.share_sheet.as_mut().map(|sheet| sheet.push(text.to_owned())).is_some()
    }

    fn copy(&mut self, text: &str) -> bool {
        self.clipboard.as_mut().map(|clipboard| *clipboard = text.to_owned()).is_some()
    }

    fn paste(&mut self) {
        self.events.extend(self.clipboard.clone().map(Event::Pasted));
    }

    fn edit(&mut self, _: Prompt, _: Keyboard) {}

    fn situation(&mut self, situation: Situation) {
        self.situation = situation;
    }

    fn own_server(&self) -> Option<String> {
        (!self.has_no_server).then(|| "https://home.test".to_owned())
    }

    fn own_site(&self) -> Option<String> {
        self.page.clone()
    }

    fn is_page_from_phone(&self) -> bool {
        self.is_page_from_phone
    }

    fn guards_local_network(&self) -> bool {
        self.guards_local_network
    }

    fn public_address(&self) -> Option<String> {
        self.public_address.clone()
    }

    fn host(&mut self, order: HostOrder) {
        self.host_orders.push(order);
    }

    fn announce_room(&mut self, link: &str) {
        self.announced.push(link.to_owned());
    }

    fn connect(&mut self, url: &str) -> u32 {
        self.sockets_opened += 1;
        self.wire.push((self.sockets_opened, Wire::Connect(url.to_owned())));
        self.sockets_opened
    }

    fn send(&mut self, socket: u32, text: &str) {
        self.wire.push((socket, Wire::Send(text.to_owned())));
    }

    fn disconnect(&mut self, socket: u32) {
        self.wire.push((socket, Wire::Disconnect));
    }

    /// Making every sound would be most of a test's time.
    fn needs_sounds_early(&self) -> bool {
        self.loads_every_sound
    }

    fn add_sound(&mut self, samples: &[f32]) {
        assert!(
            samples.iter().all(|sample| sample.abs() <= 1.0)
                && samples.iter().any(|sample| sample.abs() > 0.3)
        );
        self.sounds_added += 1;
    }

    fn play_sound(&mut self, _: usize, volume: f32, pan: f32) {
        self.pans.push(pan);
        self.volumes.push(volume);
    }

    fn tick(&mut self, strength: f32) {
        self.ticks.push(strength);
    }
}
