//! An atlas of glyphs, each rasterised for the very pixel size at which it is drawn. A frame's
//! glyphs are all added before any is drawn, because changing the atlas mid-frame would garble it.

use std::collections::HashMap;

use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{FilterMode, MipmapFilterMode, TextureId};

use crate::app::ui::{Face, Fonts, Kind, Page};
use crate::platform::Gpu;

/// The atlas starts small, since clearing a large one is a good part of start-up.
const FIRST_SIDE: usize = 512;
const LARGEST_SIDE: usize = 2048;

/// In pixels, apart from `corners`, which are texture coordinates.
#[derive(Clone, Copy, Default)]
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
    texture: TextureId,
    side: usize,
    placed: HashMap<Key, Glyph>,
    /// Glyphs fill rows from the left. This is the next free place, and its row's height so far.
    cursor: (usize, usize),
    row_height: usize,
}

impl Glyphs {
    pub fn new(gpu: &mut Gpu) -> Self {
        let texture = gpu.new_texture_from_rgba8(1, 1, &[0; 4]);
        gpu.texture_set_filter(texture, FilterMode::Nearest, MipmapFilterMode::None);
        Self::empty(gpu, texture, FIRST_SIDE)
    }

    fn empty(gpu: &mut Gpu, texture: TextureId, side: usize) -> Self {
        gpu.texture_resize(texture, side as u32, side as u32, Some(&vec![0; side * side * 4]));
        Self { texture, side, placed: HashMap::new(), cursor: (0, 0), row_height: 0 }
    }

    pub fn texture(&self) -> TextureId {
        self.texture
    }

    pub fn get(&self, letter: char, face: Face, pixels: f32) -> Option<Glyph> {
        self.placed.get(&key(letter, face, pixels)).copied()
    }

    pub fn prepare(&mut self, gpu: &mut Gpu, page: &Page, fonts: &Fonts, density: f32) {
        // A full atlas starts afresh, which also drops the sizes that resizing a window leaves behind.
        while self.add_all(gpu, page, fonts, density).is_none() {
            let was_largest = self.side == LARGEST_SIDE;
            *self = Self::empty(gpu, self.texture, (2 * self.side).min(LARGEST_SIDE));
            if was_largest {
                self.add_all(gpu, page, fonts, density);
                return;
            }
        }
    }

    fn add_all(&mut self, gpu: &mut Gpu, page: &Page, fonts: &Fonts, density: f32) -> Option<()> {
        for shape in &page.shapes {
            let Kind::Text { text, face, size } = &shape.kind else { continue };
            for key in
                text.chars().map(|letter| key(fonts.drawn(letter, *face), *face, size * density))
            {
                if !self.placed.contains_key(&key) {
                    self.add(gpu, key, fonts)?;
                }
            }
        }
        Some(())
    }

    fn add(
        &mut self,
        gpu: &mut Gpu,
        key @ (letter, face, half_pixels): Key,
        fonts: &Fonts,
    ) -> Option<()> {
        let Some(outline) = fonts.outline(letter, face, f32::from(half_pixels) / 2.0) else {
            self.placed.insert(key, Glyph::default());
            return Some(());
        };
        let bounds = outline.px_bounds();
        let (width, height) = (bounds.width() as usize, bounds.height() as usize);
        let (x, y) = self.make_room(width, height)?;
        let mut pixels = vec![[0; 4]; width * height];
        outline.draw(|column, row, coverage| {
            pixels[row as usize * width + column as usize] = [(coverage * 255.0) as u8; 4];
        });
        let [left, top, across, down] = [x, y, width, height].map(|length| length as i32);
        gpu.texture_update_part(self.texture, left, top, across, down, pixels.as_flattened());

        let (corner, size) = (vec2(x as f32, y as f32), vec2(width as f32, height as f32));
        let corners = [corner, corner + size].map(|corner| corner / self.side as f32);
        self.placed.insert(key, Glyph { offset: vec2(bounds.min.x, bounds.min.y), size, corners });
        Some(())
    }

    fn make_room(&mut self, width: usize, height: usize) -> Option<(usize, usize)> {
        if self.cursor.0 + width > self.side {
            self.cursor = (0, self.cursor.1 + self.row_height);
            self.row_height = 0;
        }
        let (x, y) = self.cursor;
        self.cursor.0 = x + width;
        self.row_height = self.row_height.max(height);
        (x + width <= self.side && y + height <= self.side).then_some((x, y))
    }
}
