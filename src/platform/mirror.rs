//! The screen as assistive technology meets it.

use serde::Serialize;

/// Serialised as its ARIA name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Button,
    Radio,
    Switch,
    Heading,
    Paragraph,
    /// Read aloud whenever it changes.
    Status,
    Img,
    Timer,
    /// Text that the player may select.
    Note,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Node {
    /// The same from frame to frame for the same thing.
    pub id: String,
    pub role: Role,
    pub label: String,
    /// Left, top, width and height, in dp.
    pub rect: [f32; 4],
    pub checked: Option<bool>,
    pub disabled: bool,
    pub focused: bool,
    /// For a button that changes a line of text. A browser puts its own field there instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<Field>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Field {
    pub name: String,
    pub text: String,
    pub keyboard: Keyboard,
}

/// Which of the system's keyboards a line of text needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Keyboard {
    Address,
    /// The one for the player's own language.
    Words,
}
