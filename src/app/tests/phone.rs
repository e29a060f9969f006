//! A player who works the app through its mirror.

use alkkagi_rules::physics::{Flick, Position, Side, Vector};

use super::pretend::Pretend;
use crate::app::App;
use crate::app::scroll::Scroll;
use crate::app::table::{Table, TableView};
use crate::app::ui::Kind;
use crate::input::{Hand, Key, Phase, Touch};
use crate::platform::{Event, Node};

pub type Phone = App<Pretend>;

/// Choices on the set-up page, for a test that must know where the stones stand or how the game
/// ends. Unless they choose, people play a match on scattered stones.
pub const FROM_ROWS: [&str; 2] = ["Classic", "Rows"];
pub const THREE_IN_A_ROW: [&str; 4] = ["Classic", "Rows", "Fewer stones", "Fewer stones"];

impl Pretend {
    /// Launches the app. A new player skips the guided flicks.
    pub fn launch(self) -> Phone {
        let mut app = self.launch_without_skipping_guide();
        if app.navigator.front_name() == "Guide" {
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
}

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

    /// On the set-up page, it looks under "Options" for what is not in sight.
    #[track_caller]
    pub fn tap(&mut self, label: &str) {
        if !self.shows(label) && self.page.button("Options").is_some() {
            self.activate("Options");
        }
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

    /// With [`THREE_IN_A_ROW`] on one device, Black wins: the last stone is still sliding.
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
