//! The typefaces, cut down by `scripts/subset-fonts`.

use fontdue::{Font, FontSettings};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    Text,
    Strong,
    Display,
    /// Only the characters on janggi pieces.
    Piece,
}

pub struct Fonts([Font; 4]);

impl Fonts {
    pub fn load() -> Self {
        // `scale` is the size in pixels up to which curves stay smooth.
        let load = |bytes: &[u8], scale| {
            Font::from_bytes(bytes, FontSettings { scale, ..FontSettings::default() })
                .expect("the bundled fonts are whole")
        };
        Self([
            load(include_bytes!("../../../assets/fonts/text.ttf"), 60.0),
            load(include_bytes!("../../../assets/fonts/strong.ttf"), 60.0),
            load(include_bytes!("../../../assets/fonts/display.ttf"), 160.0),
            load(include_bytes!("../../../assets/fonts/piece.ttf"), 100.0),
        ])
    }

    pub fn get(&self, face: Face) -> &Font {
        &self.0[face as usize]
    }

    pub fn advance(&self, letter: char, face: Face, size: f32) -> f32 {
        self.get(face).metrics(letter, size).advance_width
    }

    pub fn width(&self, text: &str, face: Face, size: f32) -> f32 {
        text.chars().map(|letter| self.advance(letter, face, size)).sum()
    }
}
