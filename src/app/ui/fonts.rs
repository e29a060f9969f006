//! The typefaces, cut down by `scripts/subset-fonts` to the letters of our own words.
//!
//! The rest of the letters that a nickname may have are in blocks of [`Face::Strong`], each loaded when
//! it is first drawn. The web client fetches them then, and the other apps carry them.

use fontdue::{Font, FontSettings};

use super::{Kind, Page};
use crate::platform::Platform;
use crate::protocol::Nickname;

/// One for the syllables of each first consonant, and one for all else.
const BLOCKS: usize = 20;
const SYLLABLES_A_BLOCK: usize = 588;
/// It stands in for a letter that has yet to arrive, or that we do not have.
const PLACEHOLDER: char = '·';

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    Text,
    Strong,
    Display,
    /// Only the characters on janggi pieces.
    Piece,
}

pub struct Fonts {
    faces: [Font; 4],
    blocks: [Option<Font>; BLOCKS],
}

/// `scale` is the size in pixels up to which curves stay smooth.
fn parse(bytes: &[u8], scale: f32) -> Option<Font> {
    Font::from_bytes(bytes, FontSettings { scale, ..FontSettings::default() }).ok()
}

fn block_of(letter: char) -> Option<usize> {
    let syllable = (letter as usize).checked_sub('가' as usize);
    Nickname::allows(letter).then(|| syllable.map_or(BLOCKS - 1, |it| it / SYLLABLES_A_BLOCK))
}

#[cfg(web)]
fn load_block(block: usize, platform: &mut dyn Platform) -> Option<Font> {
    parse(&platform.download(&format!("names/{block}.ttf"))?, 60.0)
}

#[cfg(not(web))]
fn load_block(block: usize, _: &mut dyn Platform) -> Option<Font> {
    macro_rules! bundled {
        ($($block:literal)*) => {
            [$(include_bytes!(concat!("../../../assets/fonts/names/", $block, ".ttf"))),*]
        };
    }
    static FILES: [&[u8]; BLOCKS] = bundled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);
    parse(FILES[block], 60.0)
}

impl Fonts {
    pub fn load() -> Self {
        let faces = [
            parse(include_bytes!("../../../assets/fonts/text.ttf"), 60.0),
            parse(include_bytes!("../../../assets/fonts/strong.ttf"), 60.0),
            parse(include_bytes!("../../../assets/fonts/display.ttf"), 160.0),
            parse(include_bytes!("../../../assets/fonts/piece.ttf"), 100.0),
        ];
        let faces = faces.map(|font| font.expect("the bundled fonts are whole"));
        Self { faces, blocks: Default::default() }
    }

    /// Loads the blocks that the page lacks, as far as they are to be had. Returns whether any were.
    pub fn fill_gaps(&mut self, page: &Page, platform: &mut dyn Platform) -> bool {
        let mut has_grown = false;
        for shape in &page.shapes {
            let Kind::Text { text, face, .. } = &shape.kind else { continue };
            for letter in text.chars().filter(|letter| !letter.is_ascii()) {
                if let (None, Some(block)) = (self.with_letter(letter, *face), block_of(letter))
                    && self.blocks[block].is_none()
                {
                    self.blocks[block] = load_block(block, platform);
                    has_grown |= self.blocks[block].is_some();
                }
            }
        }
        has_grown
    }

    /// A line with a letter that its face lacks is all set in the face of the blocks.
    pub fn face_for(&self, text: &str, wanted: Face) -> Face {
        let font = &self.faces[wanted as usize];
        let is_whole = text.chars().all(|letter| letter.is_ascii() || font.has_glyph(letter));
        if is_whole { wanted } else { Face::Strong }
    }

    /// What is drawn for a letter, and from which font.
    pub fn glyph(&self, letter: char, face: Face) -> (char, &Font) {
        let found = self.with_letter(letter, face).map(|font| (letter, font));
        found.unwrap_or((PLACEHOLDER, &self.faces[Face::Strong as usize]))
    }

    pub fn advance(&self, letter: char, face: Face, size: f32) -> f32 {
        let (letter, font) = self.glyph(letter, face);
        font.metrics(letter, size).advance_width
    }

    pub fn width(&self, text: &str, face: Face, size: f32) -> f32 {
        let face = self.face_for(text, face);
        text.chars().map(|letter| self.advance(letter, face, size)).sum()
    }

    fn with_letter(&self, letter: char, face: Face) -> Option<&Font> {
        let has_it = |font: &&Font| font.has_glyph(letter);
        let block = || self.blocks[block_of(letter)?].as_ref().filter(has_it);
        Some(&self.faces[face as usize]).filter(has_it).or_else(block)
    }
}
