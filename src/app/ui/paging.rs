//! A list that is longer than its place, a page at a time.

use macroquad::math::Rect;

use super::{Cut, Message, ROW, Ui, theme};
use crate::platform::Role;

impl Ui<'_> {
    /// The items on that page, at `step` apart. If there are several pages, the buttons that turn
    /// them are cut from the bottom of `area`.
    pub fn page_of<'i, T, M: Message>(
        &mut self,
        items: &'i [T],
        page: usize,
        step: f32,
        area: &mut Rect,
        turn_to: fn(usize) -> M,
    ) -> &'i [T] {
        if items.len() as f32 * step <= area.h {
            return items;
        }
        let row = area.cut_bottom(ROW);
        let pages: Vec<_> = items.chunks(((area.h / step) as usize).max(1)).collect();
        let (strings, page) = (self.strings, page.min(pages.len() - 1));
        let steps = [
            (turn_to(page.wrapping_sub(1)), strings.previous.as_str(), page > 0),
            (turn_to(page + 1), &strings.next, page + 1 < pages.len()),
        ];
        let middle = self.pager(row, steps);
        let words = strings.page.fill(&[("page", &(page + 1)), ("pages", &pages.len())]);
        self.say("page", Role::Status, &words, middle, theme::CAPTION);
        pages[page]
    }
}
