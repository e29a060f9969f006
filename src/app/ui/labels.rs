//! Text as a block, which takes as many lines as it needs.

use super::text::TextBlock;
use super::{Block, Style, theme};
use crate::platform::Role;

/// Text that is drawn but not given to screen readers, as when its button already has that name.
pub fn label<'a>(text: &str, style: Style) -> Block<'a> {
    TextBlock::new(text, style, None, 0).into()
}

/// Text that is drawn, and given to screen readers under `id`.
pub fn say<'a>(id: &str, role: Role, text: &str, style: Style) -> Block<'a> {
    TextBlock::new(text, style, Some((id, role)), 0).into()
}

pub fn paragraph<'a>(id: &str, text: &str, style: Style) -> Block<'a> {
    say(id, Role::Paragraph, text, style)
}

/// Text that screen readers announce whenever it changes. It keeps room for `lines` lines.
pub fn status<'a>(id: &str, text: &str, style: Style, lines: usize) -> Block<'a> {
    TextBlock::new(text, style, Some((id, Role::Status)), lines).into()
}

/// Under a field: what is wrong with what was entered, or else a hint.
pub fn hint_or_warning<'a>(hint: &str, warning: Option<&str>) -> Block<'a> {
    let style = theme::CAPTION.sized(14.0);
    match warning {
        Some(warning) => status("warning", warning, style.coloured(theme::WARNING), 3),
        None => TextBlock::new(hint, style, Some(("hint", Role::Paragraph)), 3).into(),
    }
}
