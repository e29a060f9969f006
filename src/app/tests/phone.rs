//! A pretend platform, and a player who works the app through its mirror.

use std::collections::BTreeMap;
use std::io;

use alkkagi_rules::daily::Date;
use alkkagi_rules::physics::{Flick, Position, Side, Vector};

use crate::app::App;
use crate::app::choices::Choices;
use crate::app::scroll::Scroll;
use crate::app::table::{Table, TableView};
use crate::app::ui::Kind;
use crate::input::{Hand, Key, Phase, Touch};
use crate::platform::{
    Event, HostOrder, Keyboard, Node, Platform, Preferences, Prompt, Situation, TimedEvent,
    Viewport, Wake,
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
    /// For the server of a nearby room, and not yet carried out.
    pub host_orders: Vec<HostOrder>,
    pub announced: Vec<String>,
    pub clipboard: Option<String>,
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

    /// Launches the app. A new player skips the guided flicks, and is taken to have last played
    /// people in one game from the rows, whose results are known.
    pub fn launch(self) -> Phone {
        let mut app = self.launch_without_skipping_guide();
        if app.navigator.front_name() == "Guide" {
            app.shared.profile.settings.people = Choices::default();
            app.activate("Skip");
            app.platform.volumes.clear();
        }
        app
    }

    pub fn launch_without_skipping_guide(self) -> Phone {
        let mut app = App::new(self);
        app.frame();
        app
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
        self.seed += 1;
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

    fn share(&mut self, _: &str) -> bool {
        false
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

pub type Phone = App<Pretend>;

impl Phone {
    /// A phone at the board, after tapping `choices` on the set-up screen.
    pub fn playing(mode: &str, choices: &[&str]) -> Self {
        let mut phone = Pretend::phone().launch();
        if mode == "Two on one device" {
            phone.tap("Friends");
        }
        phone.tap_all(&[&[mode], choices, &["Start"]].concat());
        phone
    }

    pub fn killed_and_restarted(self) -> Self {
        self.platform.launch()
    }

    pub fn send(&mut self, event: Event) {
        self.platform.events.push(event);
        self.frame();
    }

    /// Moves the clock on by `seconds`, and runs one frame.
    pub fn wait(&mut self, seconds: f64) {
        self.platform.now += seconds;
        self.frame();
    }

    /// Runs frames for as long as the app asks for them.
    pub fn settle(&mut self) {
        let start = self.platform.now;
        while self.platform.moving {
            self.wait(0.05);
            assert!(self.platform.now < start + 20.0, "the app never rests");
        }
    }

    pub fn nodes(&self) -> &[Node] {
        &self.platform.nodes
    }

    pub fn shows(&self, label: &str) -> bool {
        self.nodes().iter().any(|node| node.label == label)
    }

    #[track_caller]
    pub fn find(&self, label: &str) -> Vector {
        let labels: Vec<_> = self.nodes().iter().map(|node| &node.label).collect();
        let node = self.nodes().iter().rfind(|node| node.label == label);
        let [x, y, w, h] = node.unwrap_or_else(|| panic!("no {label:?} among {labels:?}")).rect;
        Vector::new((x + w / 2.0).into(), (y + h / 2.0).into())
    }

    #[track_caller]
    pub fn expect(&self, label: &str) {
        self.find(label);
    }

    /// The label of the node with that id.
    pub fn said(&self, id: &str) -> Option<&str> {
        self.nodes().iter().find(|node| node.id == id).map(|node| node.label.as_str())
    }

    /// Whether that text is painted, which the mirror may put in other words.
    pub fn draws(&self, wanted: &str) -> bool {
        self.page
            .shapes
            .iter()
            .any(|shape| matches!(&shape.kind, Kind::Text { text, .. } if text == wanted))
    }

    /// The game in a room, or else the one on this device.
    pub fn table(&self) -> TableView<'_> {
        let tables = &self.shared.tables;
        tables.online.table().map(Table::view).or(tables.local.as_ref().map(Table::view)).unwrap()
    }

    pub fn places(&self, side: Side) -> Vec<Vector> {
        self.table().position.stones_of(side).map(|(_, at)| at).collect()
    }

    /// Skips the moment in which a new screen ignores presses, with no time passing.
    pub fn look(&mut self) {
        self.navigator.stop_ignoring_presses();
    }

    /// Presses the button with that id, which is the same in any language.
    #[track_caller]
    pub fn activate(&mut self, id: &str) {
        assert!(self.page.button(id).is_some(), "no {id} among {:?}", self.page.buttons);
        self.look();
        self.send(Event::Activate(id.to_owned()));
    }

    pub fn touch(&mut self, id: u64, phase: Phase, at: Vector) {
        self.send(Event::Touch(Touch { id, phase, at }));
    }

    #[track_caller]
    pub fn tap(&mut self, label: &str) {
        self.look();
        if let Some(node) = self.nodes().iter().rfind(|node| node.label == label) {
            self.scroll_by(Scroll::reveal(&node.id, &self.page));
            self.frame();
        }
        let at = self.find(label);
        self.touch(1, Phase::Down, at);
        self.touch(1, Phase::Up, at);
    }

    #[track_caller]
    pub fn tap_all(&mut self, labels: &[&str]) {
        for label in labels {
            self.tap(label);
        }
    }

    #[track_caller]
    pub fn expect_all(&self, labels: &[&str]) {
        for label in labels {
            self.expect(label);
        }
    }

    /// Presses a stone and pulls this far down the screen. Returns where the finger is.
    #[track_caller]
    pub fn pull(&mut self, stone: &str, down: f64) -> Vector {
        let from = self.find(stone);
        self.touch(1, Phase::Down, from);
        self.touch(1, Phase::Move, from + Vector::new(0.0, down));
        from + Vector::new(0.0, down)
    }

    #[track_caller]
    pub fn flick(&mut self, stone: &str, down: f64) {
        let finger = self.pull(stone, down);
        self.touch(1, Phase::Up, finger);
    }

    /// Plays `flick` with a finger, whichever way round the board is.
    pub fn play(&mut self, flick: Flick) {
        self.play_at(&self.table().position.clone(), flick);
    }

    /// As [`Phone::play`], on a board that is not a game's.
    pub fn play_at(&mut self, position: &Position, flick: Flick) {
        let view = self.page.board.unwrap();
        let from = view.to_screen(position.stones()[flick.stone()].at());
        let full = Hand { position, side: Side::Black, view }.full_pull();
        let to = from
            - view.turn(flick.heading()) * (10.01 + (full - 10.0) * (flick.power() - 0.03) / 0.97);
        for (phase, at) in [(Phase::Down, from), (Phase::Move, to), (Phase::Up, to)] {
            self.touch(1, phase, at);
        }
    }

    pub fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.look();
            self.send(Event::Key(key.into()));
        }
    }

    /// With three stones a side on one device, Black wins: the last stone is still sliding.
    pub fn play_to_the_last_flick(&mut self) {
        for (black, white) in
            [("Black stone 1", "White stone 1"), ("Black stone 2", "White stone 2")]
        {
            for (stone, down) in [(black, 12.0), (white, 150.0)] {
                self.flick(stone, down);
                self.settle();
            }
        }
        self.flick("Black stone 3", 12.0);
        self.settle();
        self.flick("White stone 3", 150.0);
    }
}
