//! Layout and widgets. A screen describes itself as a tree of [`Block`]s, which write a [`Page`]:
//! the shapes to draw, the buttons to press, and the mirror, which is what screen readers are given.
//!
//! Screens are laid out at a phone's size, and the finished page is magnified to suit a tablet.

mod block;
mod buttons;
mod cards;
mod fonts;
mod icons;
mod labels;
mod layout;
mod page;
mod screens;
mod shape;
mod text;
pub mod theme;
mod widgets;

use macroquad::math::{Rect, Vec2, vec2};

pub use block::{Block, badge, column, grid, in_lines, line, picture, row, space};
pub use buttons::{Emphasis, Press};
pub use cards::card_title;
pub use fonts::Fonts;
pub use icons::Icon;
pub use labels::{hint_or_warning, label, paragraph, say, status};
pub use layout::{Cut, GAP, ROW, rect_around};
pub use page::{Back, Button, Message, Page, Scrolling};
pub use screens::MenuEntry;
pub use shape::{Face, Hatch, Kind, Look, Shape};
pub use theme::{Align, Style};
pub use widgets::{
    Choice, between, button, caption, choices, field, icon_button, key, on_button, pressable,
    radio, radio_under, setting, slider, small_button, small_buttons, switch,
};

use alkkagi_rules::physics::Vector;

use crate::platform::{Node, Role, Viewport};
use crate::strings::Strings;

pub struct Ui<'a> {
    pub strings: &'a Strings,
    /// Whether to leave out every animation but the stones' own motion.
    pub reduced_motion: bool,
    /// Seconds since the screen that is being shown came up.
    pub age: f32,
    /// Whether another screen's card lies over the one that fills the window.
    pub is_covered: bool,
    pub screen: Rect,
    /// The part of the screen that is clear of notches and system bars.
    pub safe: Rect,
    /// The dp in one unit of layout. It is 1 on a phone, and more on a tablet.
    pub zoom: f32,
    pub page: Page,
    /// What text is multiplied by, on top of the zoom, to reach the player's size of text.
    pub growth: f32,
    /// How far the player has scrolled down, in units of layout.
    pub scroll: f32,
    fonts: &'a Fonts,
    /// The id of the button that a finger is holding down.
    pressed: Option<&'a str>,
}

impl<'a> Ui<'a> {
    pub fn new(
        viewport: Viewport,
        text_scale: f32,
        fonts: &'a Fonts,
        strings: &'a Strings,
        pressed: Option<&'a str>,
    ) -> Self {
        let [top, right, bottom, left] = viewport.insets;
        let size = vec2(viewport.width, viewport.height);
        let safe = (size - vec2(left + right, top + bottom)).max(Vec2::ONE);
        let zoom = layout::zoom(safe);
        let screen = Rect::new(0.0, 0.0, size.x / zoom, size.y / zoom);
        let safe = Rect::new(left / zoom, top / zoom, safe.x / zoom, safe.y / zoom);
        Self {
            strings,
            reduced_motion: false,
            age: 0.0,
            is_covered: false,
            screen,
            safe,
            zoom,
            page: Page::default(),
            growth: layout::text_growth(text_scale, zoom),
            scroll: 0.0,
            fonts,
            pressed,
        }
    }

    /// Rings the button with the keyboard's focus, and converts the page to dp.
    pub fn finish(mut self, focused: Option<Button>) -> Page {
        if let Some(Button { id, rect, .. }) = focused {
            self.draw(
                Shape::rounded(rect.inset(-3.0), theme::RADIUS + 3.0, theme::TEXT).outline(2.0),
            );
            for node in &mut self.page.nodes {
                node.focused = node.id == id;
            }
        }
        self.page.magnify(self.zoom);
        self.page
    }

    pub fn draw(&mut self, shape: Shape) {
        self.page.shapes.push(shape);
    }

    /// Tells screen readers of something drawn at `rect`.
    pub fn describe(
        &mut self,
        id: impl Into<String>,
        role: Role,
        label: &str,
        rect: Rect,
    ) -> &mut Node {
        let (id, label, rect) = (id.into(), label.to_owned(), [rect.x, rect.y, rect.w, rect.h]);
        self.page.nodes.push(Node {
            id,
            role,
            label,
            rect,
            checked: None,
            disabled: false,
            focused: false,
            field: None,
        });
        self.page.nodes.last_mut().expect("one has just been added")
    }

    /// The progress, from 0 to 1, of an animation that is `age` seconds old and lasts `seconds`.
    /// It asks for more frames until the animation is over.
    pub fn progress(&mut self, age: f32, seconds: f32) -> f32 {
        let progress = if self.reduced_motion { 1.0 } else { (age / seconds).clamp(0.0, 1.0) };
        self.page.moving |= progress < 1.0;
        progress
    }

    /// Draws `content` fading in and rising by `rise`. Its buttons are in place from the start.
    pub fn entering(&mut self, age: f32, rise: f32, content: impl FnOnce(&mut Self)) {
        let left = (1.0 - self.progress(age, theme::ENTER_SECONDS)).powi(2);
        self.faded(1.0 - left, vec2(0.0, rise * left), content);
    }

    /// If `is_turned`, draws `content` upside down about `pivot`, for the player across the table.
    pub fn turned(&mut self, is_turned: bool, pivot: Vec2, content: impl FnOnce(&mut Self)) {
        let Page { shapes, nodes, buttons, scene, .. } = &self.page;
        let [shapes, nodes, buttons, cards] =
            [shapes.len(), nodes.len(), buttons.len(), scene.len()];
        content(self);
        if !is_turned {
            return;
        }
        for shape in &mut self.page.shapes[shapes..] {
            shape.centre = 2.0 * pivot - shape.centre;
            shape.axis = -shape.axis;
        }
        // A card has cleared the earlier nodes and buttons, so all that are left are its own.
        let (nodes, buttons) =
            if self.page.scene.len() > cards { (0, 0) } else { (nodes, buttons) };
        let turn = |x: &mut f32, y: &mut f32, size: Vec2| {
            (*x, *y) = (2.0 * pivot - vec2(*x, *y) - size).into()
        };
        for Node { rect: [x, y, w, h], .. } in &mut self.page.nodes[nodes..] {
            turn(x, y, vec2(*w, *h));
        }
        for Button { rect: Rect { x, y, w, h }, .. } in &mut self.page.buttons[buttons..] {
            turn(x, y, vec2(*w, *h));
        }
    }

    pub fn faded(&mut self, opacity: f32, offset: Vec2, content: impl FnOnce(&mut Self)) {
        let first = self.page.shapes.len();
        content(self);
        for shape in &mut self.page.shapes[first..] {
            shape.centre += offset;
            for colour in &mut shape.colours {
                colour.a *= opacity;
            }
        }
    }

    /// Draws `content` larger, about `focus`. Text only moves, since each new size would be rasterised.
    pub fn enlarged(&mut self, zoom: f32, focus: Vec2, content: impl FnOnce(&mut Self)) {
        let first = self.page.shapes.len();
        content(self);
        for shape in &mut self.page.shapes[first..] {
            let centre = shape.centre + (shape.centre - focus) * (zoom - 1.0);
            if !matches!(shape.kind, Kind::Text { .. }) {
                shape.magnify(zoom);
            }
            shape.centre = centre;
        }
    }
}

pub fn point(vector: Vector) -> Vec2 {
    vec2(vector.x as f32, vector.y as f32)
}

pub fn vector(point: Vec2) -> Vector {
    Vector::new(point.x.into(), point.y.into())
}
