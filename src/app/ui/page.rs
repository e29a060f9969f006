//! One frame as plain data: what to draw, what can be pressed, and what screen readers are told.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use alkkagi_rules::physics::Side;
use macroquad::math::{Rect, Vec2};

use super::{Cut, ROW, Shape};
use crate::input::BoardView;
use crate::platform::Node;

/// What a button sends to its screen. Its `Debug` form names the button in the mirror.
pub trait Message: Copy + Debug + Send + Sync + 'static {}

impl<M: Copy + Debug + Send + Sync + 'static> Message for M {}

/// A message that any screen's button may send, and that acts as the system's Back does.
#[derive(Debug, Clone, Copy)]
pub struct Back;

#[derive(Default)]
pub struct Page {
    /// Back to front.
    pub shapes: Vec<Shape>,
    pub buttons: Vec<Button>,
    /// Buttons that are not drawn, and that only a screen reader can press.
    pub unseen: Vec<Button>,
    /// The mirror: the text and buttons in reading order, for screen readers.
    pub nodes: Vec<Node>,
    pub scrolling: Option<Scrolling>,
    /// Where the board is, if it can be played on.
    pub board: Option<BoardView>,
    /// The side at the bottom of the board that is drawn, by which its sounds are panned.
    pub near: Option<Side>,
    /// Whether a stick aims a flick on the board. Otherwise it stands for the arrow keys.
    pub takes_aim: bool,
    pub is_pulling: bool,
    /// The slider's touch target, which is as wide as its track.
    pub slider: Option<Rect>,
    /// Whether the screen has somewhere to type.
    pub takes_text: bool,
    /// The names of the cards and stages that the screen is showing. When this list changes, presses
    /// are ignored for a moment, as they are after a change of screen.
    pub scene: Vec<&'static str>,
    /// Whether to keep the display on, as the player may watch for a while without touching it.
    pub keeps_awake: bool,
    /// The areas in which a press picks up a stone.
    pub stone_targets: Vec<Rect>,
    /// Whether the next frame would differ even with no input.
    pub moving: bool,
    /// Seconds until the page next changes, if it is still for now.
    pub changes_in: Option<f64>,
}

/// The extent of a page that is longer than the window.
#[derive(Debug, Clone, Copy)]
pub struct Scrolling {
    pub window: Rect,
    pub furthest: f32,
}

#[derive(Debug, Clone)]
pub struct Button {
    /// The id of the button's node in the mirror.
    pub id: String,
    pub message: Arc<dyn Any + Send + Sync>,
    pub rect: Rect,
    pub enabled: bool,
    /// Where the keyboard's focus starts.
    pub main: bool,
}

impl Page {
    pub fn button(&self, id: &str) -> Option<&Button> {
        self.enabled().chain(&self.unseen).find(|button| button.id == id)
    }

    pub fn button_at(&self, point: Vec2) -> Option<&Button> {
        // Targets that have been enlarged may overlap.
        let distance = |button: &&Button| button.rect.center().distance(point);
        let under = self.enabled().filter(|button| button.rect.contains(point));
        under.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn has_same_buttons(&self, other: &Self) -> bool {
        let is_same = |(ours, theirs): (&Button, &Button)| {
            (&ours.id, ours.rect, ours.enabled) == (&theirs.id, theirs.rect, theirs.enabled)
        };
        self.buttons.len() == other.buttons.len()
            && self.buttons.iter().zip(&other.buttons).all(is_same)
    }

    /// Tells screen readers and tests to wait before pressing. The buttons are drawn as usual.
    pub fn mirror_buttons_as_disabled(&mut self) {
        for node in &mut self.nodes {
            node.disabled |=
                self.buttons.iter().chain(&self.unseen).any(|button| button.id == node.id);
        }
    }

    pub fn change_in(&mut self, seconds: f64) {
        self.changes_in = Some(self.changes_in.map_or(seconds, |sooner| sooner.min(seconds)));
    }

    /// Turns all that is on the page so far into a background, which takes no input and is not read out.
    pub fn cover(&mut self) {
        self.scrolling = None;
        self.buttons.clear();
        self.unseen.clear();
        self.nodes.clear();
        self.stone_targets.clear();
        self.board = None;
        self.is_pulling = false;
        self.takes_text = false;
        self.slider = None;
        self.scene.push("card");
    }

    fn enabled(&self) -> impl Iterator<Item = &Button> {
        self.buttons.iter().filter(|button| button.enabled)
    }

    pub(super) fn magnify(&mut self, zoom: f32) {
        for shape in &mut self.shapes {
            shape.magnify(zoom);
        }
        let buttons =
            self.buttons.iter_mut().chain(&mut self.unseen).map(|button| &mut button.rect);
        let window = self.scrolling.as_mut().map(|scrolling| {
            scrolling.furthest *= zoom;
            &mut scrolling.window
        });
        for rect in buttons.chain(&mut self.stone_targets).chain(&mut self.slider).chain(window) {
            *rect = Rect::new(rect.x * zoom, rect.y * zoom, rect.w * zoom, rect.h * zoom);
        }
        for node in &mut self.nodes {
            node.rect = node.rect.map(|length| length * zoom);
        }
        self.board = self.board.map(|view| view.magnified(zoom.into()));
        // In a small window buttons are drawn smaller, but their touch targets stay 48 dp.
        if zoom < 1.0 {
            for Button { rect, .. } in &mut self.buttons {
                *rect = rect.centred(rect.w.max(ROW), rect.h.max(ROW));
            }
        }
    }
}
