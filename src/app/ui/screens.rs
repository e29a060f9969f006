//! Layouts for a whole screen. Content that is too tall for the window scrolls.

use macroquad::math::{Rect, Vec2, vec2};

use super::theme::{self, GOLD, TEXT, alpha};
use super::{
    Align, Back, Block, Cut, Emphasis, GAP, Icon, Message, ROW, Scrolling, Shape, Ui, badge,
    column, icon_button, in_lines, label, line, pressable, say, space,
};
use crate::platform::Role;
use crate::strings::Phrase;

const MARGIN: f32 = 16.0;
const WIDEST_CONTROLS: f32 = 380.0;

/// A large button that leads to another screen, with an icon and a line of description.
pub struct MenuEntry<'a, M> {
    pub message: M,
    pub icon: Icon,
    pub name: &'a Phrase,
    pub about: &'a Phrase,
}

impl Ui<'_> {
    pub fn is_wide(&self) -> bool {
        self.safe.w > self.safe.h
    }

    /// The safe area less a margin.
    pub fn content(&self) -> Rect {
        self.safe.centred(self.safe.w - 2.0 * MARGIN, self.safe.h - MARGIN)
    }

    /// A title and the Back button.
    pub fn header<'a>(&self, title: &str) -> Block<'a> {
        self.header_with(title, space(ROW, ROW))
    }

    pub fn header_with<'a>(&self, title: &str, corner: Block<'a>) -> Block<'a> {
        let back = icon_button(Back, Icon::Back, &self.strings.back, Emphasis::Plain);
        let title = say("title", Role::Heading, title, theme::HEADING.sized(22.0));
        line(6.0, vec![back, title.filling(), corner])
    }

    /// One column, from the top.
    pub fn list(&mut self, widest: f32, blocks: Vec<Block>) {
        let blocks = column(0.0, vec![column(GAP, blocks), Block::default().stretched()]);
        self.scrolled(self.content(), blocks.no_wider_than(widest * self.growth));
    }

    /// A header, a picture and controls. The controls are at the bottom in portrait, and beside the
    /// picture in landscape.
    pub fn panes(&mut self, header: Block, picture: Block, controls: Block) {
        self.panes_with_room(0.0, header, picture, controls);
    }

    /// As [`Self::panes`], for controls that cannot be narrower than `least`.
    pub fn panes_with_room(&mut self, least: f32, header: Block, picture: Block, controls: Block) {
        let (mut area, widest) = (self.content(), WIDEST_CONTROLS * self.growth);
        if !self.is_wide() {
            area.cut_bottom((area.h - 600.0).clamp(0.0, 240.0) / 8.0);
            let blocks = vec![header, picture.stretched(), controls.no_wider_than(widest)];
            return self.scrolled(area, column(8.0, blocks));
        }
        area = area.centred(area.w.min(2.4 * widest), area.h);
        let beside = area.cut_right((area.w / 2.0).min(widest).max(least));
        area.cut_right(MARGIN);
        self.scrolled(area, column(8.0, vec![header, picture.stretched()]));
        self.scrolled(beside, column(0.0, vec![controls]));
    }

    /// A screen that only leads to others. Upright, the entries are under the thumb, and `picture` has
    /// whatever height is left.
    pub fn menu_page(&mut self, title: &str, picture: Block, entries: &[MenuEntry<impl Message>]) {
        let entries =
            entries.iter().map(|it| pressable(it.message, it.name, Emphasis::Plain, entry(it)));
        if self.is_wide() {
            let rows = [self.header(title)].into_iter().chain(in_lines(2, GAP, entries.collect()));
            self.list(800.0, rows.collect());
        } else {
            self.panes(self.header(title), picture, column(GAP, entries.collect()));
        }
    }

    /// Lays `block` out in `area`, and scrolls it if it is taller.
    pub fn scrolled(&mut self, area: Rect, mut block: Block) {
        let (least, _) = block.measure(self, area.w);
        let place = self.scroll_for(area, least);
        block.place(self, place);
    }

    /// The rectangle for content of that height. If it is taller than `area`, this adds a scroll bar
    /// and moves the rectangle up by the distance scrolled.
    pub(super) fn scroll_for(&mut self, area: Rect, height: f32) -> Rect {
        let furthest = height - area.h;
        if furthest < 0.01 {
            return area;
        }
        let (up, share) = (self.scroll.min(furthest), area.h / height);
        let top = vec2(self.safe.right() - 5.0, area.y + up * share);
        self.draw(Shape::line(top, top + Vec2::Y * area.h * share, 4.0, alpha(TEXT, 0.4)));
        let furthest = self.page.scrolling.map_or(furthest, |other| furthest.max(other.furthest));
        self.page.scrolling = Some(Scrolling { window: self.safe, furthest });
        Rect { y: area.y - up, h: height, ..area }
    }
}

fn entry<'a>(entry: &MenuEntry<impl Message>) -> Block<'a> {
    let icon = entry.icon;
    let sign = badge(40.0, move |ui, rect| {
        ui.draw(Shape::disc(rect.center(), 20.0, alpha(GOLD, 0.14)));
        ui.icon(icon, rect.center(), 7.0, GOLD);
    });
    let name = label(entry.name, theme::LABEL.aligned(Align::Left));
    let id = format!("about-{:?}", entry.message);
    let about = say(&id, Role::Paragraph, entry.about, theme::CAPTION.aligned(Align::Left));
    line(12.0, vec![sign, column(0.0, vec![name, about]).filling()])
        .padded(Vec2::ZERO, vec2(0.0, 60.0))
}
