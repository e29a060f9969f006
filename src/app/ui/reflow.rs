//! Any screen as one column that scrolls, for large text or a small window.
//!
//! The column is made from the screen's mirror, which already has all its words and buttons in order.

use macroquad::math::{Rect, Vec2, vec2};

use super::theme::{self, GOLD, INK, TEXT, alpha};
use super::{Button, Cut, Emphasis, GAP, Icon, Kind, Page, ROW, Scrolling, Shape, Style, Ui};
use crate::platform::{Node, Role};

const WIDEST: f32 = 640.0;
const MARGIN: f32 = 14.0;
/// A smaller image is a detail of another picture, and gets no room of its own.
const SMALLEST_PICTURE: f32 = 64.0;

fn rect_of(node: &Node) -> Rect {
    let [x, y, w, h] = node.rect;
    Rect::new(x, y, w, h)
}

impl Ui<'_> {
    /// Lays out again all that has been put on the page, in dp, and moves it up by `scroll`.
    pub fn reflow(&mut self, scroll: f32) {
        let zoom = std::mem::replace(&mut self.zoom, 1.0);
        self.page.magnify(zoom);
        for rect in [&mut self.screen, &mut self.safe] {
            *rect = Rect::new(rect.x * zoom, rect.y * zoom, rect.w * zoom, rect.h * zoom);
        }
        let old = Page {
            shapes: self.page.shapes.split_off(self.page.backdrop),
            buttons: std::mem::take(&mut self.page.buttons),
            nodes: std::mem::take(&mut self.page.nodes),
            ..Page::default()
        };
        self.page.shapes = Vec::new();
        self.page.slider = None;

        let mut column = self.safe.centred((self.safe.w - 2.0 * MARGIN).min(WIDEST), self.safe.h);
        column.cut_top(GAP);
        let button = |node: &Node| old.buttons.iter().find(|button| button.id == node.id);
        let is_beside =
            |a: &Node, b: &Node| button(a).and(button(b)).is_some() && a.rect[1] == b.rect[1];
        for group in old.nodes.chunk_by(is_beside) {
            match group {
                [node] if node.role == Role::Img => self.picture(node, &old, &mut column),
                [node] if button(node).is_none() => self.words(node, &mut column),
                _ => {
                    let buttons: Vec<_> =
                        group.iter().filter_map(|it| Some((it, button(it)?))).collect();
                    self.button_rows(&buttons, &mut column);
                }
            }
        }
        self.scroll_by(scroll, (-column.h).max(0.0));
    }

    fn scaled(&self, style: Style) -> Style {
        style.sized(style.size * self.text_scale)
    }

    fn place(&mut self, node: &Node, rect: Rect) {
        self.page.nodes.push(Node { rect: [rect.x, rect.y, rect.w, rect.h], ..node.clone() });
    }

    fn words(&mut self, node: &Node, column: &mut Rect) {
        let style = self.scaled(match node.role {
            Role::Heading => theme::HEADING.sized(20.0).coloured(GOLD),
            _ => theme::BODY,
        });
        let height = self.paragraph_height(&node.label, column.w, style);
        let rect = if node.label.is_empty() { column.cut_top(0.0) } else { column.cut_row(height) };
        self.lines(&node.label, rect, style);
        self.place(node, rect);
    }

    /// Moves a picture into the column, with the shapes that were drawn inside it.
    fn picture(&mut self, node: &Node, old: &Page, column: &mut Rect) {
        let from = rect_of(node);
        if from.size().min_element() < SMALLEST_PICTURE {
            return self.place(node, column.cut_top(0.0));
        }
        let scale = (column.w / from.w).min(1.0);
        let to = column.cut_row(from.h * scale).centred(from.w * scale, from.h * scale);
        let is_part = |shape: &&Shape| {
            from.inset(-GAP).contains(shape.centre)
                && shape.half.max_element() < from.w.max(from.h) * 0.6
        };
        for mut shape in old.shapes.iter().filter(is_part).cloned() {
            shape.magnify(scale);
            shape.centre += to.point() - from.point() * scale;
            self.draw(shape);
        }
        self.place(node, to);
    }

    /// Puts as many buttons in a row as can each have their label on one line.
    fn button_rows(&mut self, buttons: &[(&Node, &Button)], column: &mut Rect) {
        let style = self.scaled(theme::LABEL.sized(16.0));
        let tick = |node: &Node| if node.checked.is_some() { style.size * 1.2 } else { 0.0 };
        let needs =
            buttons.iter().map(|(it, _)| self.text_width(&it.label, style) + tick(it) + 2.0 * GAP);
        let in_a_row = ((column.w + GAP) / (needs.fold(ROW, f32::max) + GAP)).max(1.0) as usize;
        let rows = buttons.len().div_ceil(in_a_row);
        for row in buttons.chunks(buttons.len().div_ceil(rows)) {
            let width = column.column(0, row.len(), GAP).w - 2.0 * GAP;
            let height =
                |node: &Node| self.paragraph_height(&node.label, width - tick(node), style);
            let heights: Vec<_> = row.iter().map(|(node, _)| height(node)).collect();
            let strip =
                column.cut_row(heights.iter().fold(ROW, |most, it| most.max(it + 2.0 * GAP)));
            for (index, (node, button)) in row.iter().enumerate() {
                let rect = strip.column(index, row.len(), GAP);
                let emphasis = match (button.enabled, button.main) {
                    (false, _) => Emphasis::Disabled,
                    (true, true) => Emphasis::Main,
                    (true, false) => Emphasis::Plain,
                };
                let (_, colour) = self.face(rect, emphasis, self.pressed == Some(&button.id));
                let mut inside = rect.centred(width, heights[index]);
                if let Some(is_on) = node.checked {
                    self.tick_box(inside.cut_left(tick(node)).center(), style.size * 0.45, is_on);
                }
                self.lines(&node.label, inside, style.coloured(colour));
                self.page.buttons.push(Button { rect, ..(*button).clone() });
                self.place(node, rect);
            }
        }
    }

    fn tick_box(&mut self, centre: Vec2, radius: f32, is_on: bool) {
        self.draw(Shape::disc(centre, radius, GOLD).outline(if is_on { 0.0 } else { 1.5 }));
        if is_on {
            self.icon(Icon::Tick, centre, radius * 0.5, INK);
        }
    }

    /// Moves the page up by `scroll`, and adds the background and a scroll bar.
    fn scroll_by(&mut self, scroll: f32, furthest: f32) {
        let (up, window) = (scroll.clamp(0.0, furthest), self.safe);
        for shape in &mut self.page.shapes {
            shape.centre.y -= up;
        }
        for button in &mut self.page.buttons {
            button.rect.y -= up;
        }
        for node in &mut self.page.nodes {
            node.rect[1] -= up;
        }
        self.page.shapes.insert(0, Shape::new(Kind::Table, self.screen, theme::grey(1.0)));
        self.page.backdrop = 0;
        if furthest > 0.0 {
            let share = window.h / (window.h + furthest);
            let top = vec2(window.right() - 5.0, window.y + up * share);
            self.draw(Shape::line(top, top + vec2(0.0, window.h * share), 4.0, alpha(TEXT, 0.5)));
            self.page.scrolling = Some(Scrolling { window, furthest });
        }
    }
}
