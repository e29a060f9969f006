//! All that passes between the game and a phone's shell. On Android it goes as JSON, of which
//! `tests/samples/android` has examples that both sides are tested against.

use std::path::PathBuf;

use alkkagi_rules::physics::Vector;
use serde::{Deserialize, Serialize};

use crate::input::{Key, Touch};
use crate::platform::{Event, Node, Preferences, Prompt, Situation, Viewport};

/// From the shell.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    Event(Event),
    /// With the system's own timestamp.
    Touch {
        #[serde(flatten)]
        touch: Touch,
        seconds: f64,
    },
    Viewport(Viewport),
    Preferences(Preferences),
    TextScale(f32),
    /// Whether the system lets us draw.
    Drawable(bool),
    /// A gamepad's whole state: the left stick, with y down the screen, and the buttons held.
    Pad {
        stick: Vector,
        held: Vec<Key>,
    },
}

/// To the shell, from any thread. None has an answer, except as a later [`Report`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "method", rename_all = "snake_case")]
pub enum Request {
    /// Answered by [`Event::Shared`] or [`Event::ShareFailed`], unless the sheet is closed.
    Share {
        text: String,
    },
    Browse {
        url: String,
    },
    Copy {
        text: String,
    },
    /// Answered by [`Event::Pasted`].
    Paste,
    /// Answered by [`Event::Answered`], unless it is cancelled.
    Edit(Prompt),
    /// As [`Request::Edit`], with the keyboard for words and not addresses.
    EditWords(Prompt),
    Situation(Situation),
    /// For the screen reader. It presses with [`Event::Activate`].
    Mirror {
        nodes: Vec<Node>,
    },
    /// See [`crate::platform::Platform::claim_touches`].
    #[cfg(not(target_os = "ios"))]
    ClaimTouches {
        areas: Vec<[f32; 4]>,
    },
    /// A WAV file. Sounds are numbered from 0 in the order that they are added.
    AddSound {
        path: PathBuf,
    },
    PlaySound {
        number: usize,
        volume: f32,
        pan: f32,
    },
    Tick {
        strength: f32,
    },
}
