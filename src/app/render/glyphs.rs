//! An atlas of glyphs, each rasterised for the very pixel size at which it is drawn. All that a
//! frame needs go in before any is drawn, because changing the atlas mid-frame would garble it.

use std::collections::HashMap;

use macroquad::math::{Vec2, vec2};
use macroquad::texture::{FilterMode, Image, Texture2D};

use crate::app::ui::{Face, Fonts, Kind, Page};

const SIDE: usize = 2048;

/// In pixels, apart from `corners`, which are texture coordinates.
#[derive(Clone, Copy)]
pub struct Glyph {
    /// From the pen to the top left.
    pub offset: Vec2,
    pub size: Vec2,
    pub corners: [Vec2; 2],
}

type Key = (char, Face, u16);

fn key(letter: char, face: Face, pixels: f32) -> Key {
    (letter, face, (pixels * 2.0).round() as u16)
}

pub struct Glyphs {
    texture: Texture2D,
    placed: HashMap<Key, Glyph>,
    /// Glyphs fill rows from the left. This is the next free place, and its row's height so far.
    cursor: (usize, usize),
    row_height: usize,
}

impl Glyphs {
    pub fn new() -> Self {
        let texture = Texture2D::from_rgba8(SIDE as u16, SIDE as u16, &vec![0; SIDE * SIDE * 4]);
        texture.set_filter(FilterMode::Nearest);
        Self { texture, placed: HashMap::new(), cursor: (0, 0), row_height: 0 }
    }

    pub fn texture(&self) -> &Texture2D {
        &self.texture
    }

    pub fn get(&self, letter: char, face: Face, pixels: f32) -> Option<Glyph> {
        self.placed.get(&key(letter, face, pixels)).copied()
    }

    pub fn prepare(&mut self, page: &Page, fonts: &Fonts, density: f32) {
        // Resizing a window leaves many sizes behind. When they fill the atlas it starts afresh.
        if self.add_all(page, fonts, density).is_none() {
            self.placed.clear();
            (self.cursor, self.row_height) = ((0, 0), 0);
            self.add_all(page, fonts, density);
        }
    }

    fn add_all(&mut self, page: &Page, fonts: &Fonts, density: f32) -> Option<()> {
        for shape in &page.shapes {
            let Kind::Text { text, face, size } = &shape.kind else { continue };
            for key in
                text.chars().map(|letter| key(fonts.glyph(letter, *face).0, *face, size * density))
            {
                if !self.placed.contains_key(&key) {
                    self.add(key, fonts)?;
                }
            }
        }
        Some(())
    }

    fn add(&mut self, key @ (letter, face, half_pixels): Key, fonts: &Fonts) -> Option<()> {
        let (metrics, coverage) =
            fonts.glyph(letter, face).1.rasterize(letter, f32::from(half_pixels) / 2.0);
        let (width, height) = (metrics.width, metrics.height);
        if self.cursor.0 + width > SIDE {
            (self.cursor, self.row_height) = ((0, self.cursor.1 + self.row_height), 0);
        }
        let (x, y) = self.cursor;
        if x + width > SIDE || y + height > SIDE {
            return None;
        }
        (self.cursor.0, self.row_height) = (x + width, self.row_height.max(height));

        if !coverage.is_empty() {
            let bytes = coverage.iter().flat_map(|coverage| [*coverage; 4]).collect();
            let image = Image { bytes, width: width as u16, height: height as u16 };
            self.texture.update_part(&image, x as i32, y as i32, width as i32, height as i32);
        }
        let (corner, size) = (vec2(x as f32, y as f32), vec2(width as f32, height as f32));
        let offset = vec2(metrics.xmin as f32, -(metrics.ymin as f32) - size.y);
        self.placed.insert(
            key,
            Glyph { offset, size, corners: [corner, corner + size].map(|c| c / SIDE as f32) },
        );
        Some(())
    }
}
