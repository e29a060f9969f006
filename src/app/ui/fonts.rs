//! The typefaces, cut down by `scripts/subset-fonts` to the letters of our own words.
//!
//! Two more kinds of file are loaded only when needed: the Korean headings, and blocks of the other
//! letters that a nickname may have, in [`Face::Strong`]. The web client downloads them at that
//! moment, and the other apps have them built in.

use ab_glyph::{Font as _, FontVec, OutlinedGlyph};
use alkkagi_online::protocol::Nickname;

use super::{Face, Kind, Page};
use crate::platform::Platform;

/// One block for the syllables of each first consonant, and one for all other letters.
const BLOCKS: usize = 20;
const SYLLABLES_A_BLOCK: usize = 588;
/// Drawn for a letter that has yet to load, or that no font has.
const PLACEHOLDER: char = '·';

pub struct Fonts {
    faces: [Font; 4],
    blocks: [Option<Font>; BLOCKS],
    has_korean_headings: bool,
}

/// A letter's outline is read only when it is drawn, which keeps start-up short.
struct Font {
    file: FontVec,
    /// Each letter with its width in ems, sorted by letter.
    advances: Vec<(char, f32)>,
    /// ab_glyph's sizes are a line's height, where ours are an em.
    line_height: f32,
}

impl Font {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let file = FontVec::try_from_vec(bytes.to_vec()).ok()?;
        let em = file.units_per_em()?;
        let advance = |(id, letter)| (letter, file.h_advance_unscaled(id) / em);
        let mut advances: Vec<_> = file.codepoint_ids().map(advance).collect();
        advances.sort_unstable_by_key(|(letter, _)| *letter);
        Some(Self { line_height: file.height_unscaled() / em, advances, file })
    }

    fn advance(&self, letter: char) -> Option<f32> {
        let place = self.advances.binary_search_by_key(&letter, |(letter, _)| *letter);
        Some(self.advances[place.ok()?].1)
    }

    fn has(&self, letter: char) -> bool {
        self.advance(letter).is_some()
    }
}

fn block_of(letter: char) -> Option<usize> {
    let syllable = (letter as usize).checked_sub('가' as usize);
    Nickname::allows(letter).then(|| syllable.map_or(BLOCKS - 1, |it| it / SYLLABLES_A_BLOCK))
}

#[cfg(web)]
fn load_korean_headings(platform: &mut dyn Platform) -> Option<Font> {
    Font::parse(&platform.download("display-korean.ttf")?)
}

#[cfg(not(web))]
fn load_korean_headings(_: &mut dyn Platform) -> Option<Font> {
    Font::parse(include_bytes!("../../../assets/fonts/display-korean.ttf"))
}

#[cfg(web)]
fn load_block(block: usize, platform: &mut dyn Platform) -> Option<Font> {
    Font::parse(&platform.download(&format!("names/{block}.ttf"))?)
}

#[cfg(not(web))]
fn load_block(block: usize, _: &mut dyn Platform) -> Option<Font> {
    macro_rules! bundled {
        ($($block:literal)*) => {
            [$(include_bytes!(concat!("../../../assets/fonts/names/", $block, ".ttf"))),*]
        };
    }
    static FILES: [&[u8]; BLOCKS] = bundled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);
    Font::parse(FILES[block])
}

impl Fonts {
    pub fn load() -> Self {
        let faces = [
            Font::parse(include_bytes!("../../../assets/fonts/text.ttf")),
            Font::parse(include_bytes!("../../../assets/fonts/strong.ttf")),
            Font::parse(include_bytes!("../../../assets/fonts/display.ttf")),
            Font::parse(include_bytes!("../../../assets/fonts/piece.ttf")),
        ];
        let faces = faces.map(|font| font.expect("the bundled fonts are whole"));
        Self { faces, blocks: Default::default(), has_korean_headings: false }
    }

    /// Until their font has arrived, Korean headings are set in [`Face::Strong`].
    pub fn add_korean_headings(&mut self, platform: &mut dyn Platform) {
        if !self.has_korean_headings
            && let Some(font) = load_korean_headings(platform)
        {
            self.faces[Face::Display as usize] = font;
            self.has_korean_headings = true;
        }
    }

    /// Loads the blocks for any letters on the page that no font has yet. Returns whether it loaded one.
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

    /// The face to set `text` in: [`Face::Strong`] throughout, if `wanted` lacks any of its
    /// letters.
    pub fn face_for(&self, text: &str, wanted: Face) -> Face {
        let font = &self.faces[wanted as usize];
        let is_whole = text.chars().all(|letter| letter.is_ascii() || font.has(letter));
        if is_whole { wanted } else { Face::Strong }
    }

    /// The letter itself, or the placeholder if no font has it.
    pub fn drawn(&self, letter: char, face: Face) -> char {
        self.glyph(letter, face).0
    }

    /// A letter's outline, in pixels from the pen. A space has none.
    pub fn outline(&self, letter: char, face: Face, size: f32) -> Option<OutlinedGlyph> {
        let (letter, Font { file, line_height, .. }) = self.glyph(letter, face);
        file.outline_glyph(file.glyph_id(letter).with_scale(size * line_height))
    }

    pub fn advance(&self, letter: char, face: Face, size: f32) -> f32 {
        let advance = self.faces[face as usize].advance(letter).or_else(|| {
            let (letter, font) = self.glyph(letter, face);
            font.advance(letter)
        });
        advance.unwrap_or_default() * size
    }

    pub fn width(&self, text: &str, face: Face, size: f32) -> f32 {
        let face = self.face_for(text, face);
        text.chars().map(|letter| self.advance(letter, face, size)).sum()
    }

    fn glyph(&self, letter: char, face: Face) -> (char, &Font) {
        let found = self.with_letter(letter, face).map(|font| (letter, font));
        found.unwrap_or((PLACEHOLDER, &self.faces[Face::Strong as usize]))
    }

    fn with_letter(&self, letter: char, face: Face) -> Option<&Font> {
        let has_it = |font: &&Font| font.has(letter);
        let block = || self.blocks[block_of(letter)?].as_ref().filter(has_it);
        Some(&self.faces[face as usize]).filter(has_it).or_else(block)
    }
}
