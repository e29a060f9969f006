//! Text as a block, which takes as many lines as it needs.

use super::text::Words;
use super::{Block, Style, theme};
use crate::platform::Role;

/// Words that the mirror has in some other way, as it has a button's.
pub fn label<'a>(text: &str, style: Style) -> Block<'a> {
    Words::new(text, style, None, 0).into()
}

pub fn say<'a>(id: &str, role: Role, text: &str, style: Style) -> Block<'a> {
    Words::new(text, style, Some((id, role)), 0).into()
}

pub fn paragraph<'a>(id: &str, text: &str, style: Style) -> Block<'a> {
    say(id, Role::Paragraph, text, style)
}

/// Words that change while the screen is up. They are read aloud, and keep room for `lines`.
pub fn status<'a>(id: &str, text: &str, style: Style, lines: usize) -> Block<'a> {
    Words::new(text, style, Some((id, Role::Status)), lines).into()
}

/// Under a field: what is wrong with what was entered, or else a hint.
pub fn hint_or_warning<'a>(hint: &str, warning: Option<&str>) -> Block<'a> {
    let style = theme::CAPTION.sized(14.0);
    match warning {
        Some(warning) => status("warning", warning, style.coloured(theme::WARNING), 3),
        None => Words::new(hint, style, Some(("hint", Role::Paragraph)), 3).into(),
    }
}
