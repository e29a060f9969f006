//! Draws a [`Page`] on the GPU. Every shape is one quad, that is, a rectangle of two triangles. Its
//! fragment shader works out how much of each pixel the shape covers, which makes the edge smooth.

mod batch;
mod glyphs;
mod grain;
mod shaders;

use macroquad::math::{Vec2, Vec4, vec4};

use super::ui::{Face, Fonts, Kind, Page, Shape};
use crate::platform::Gpu;
use batch::{Batch, Quad};
use glyphs::Glyphs;
pub use shaders::SHADERS;
use shaders::{Shader, ShaderSources, Shaders};

/// Codes that tell `flat.glsl` what to draw. A rounded box passes its stroke's width instead.
const GLYPH: f32 = -1.0;
const WEDGE: f32 = -2.0;
const SECTOR: f32 = -3.0;

pub struct Renderer {
    shaders: Shaders,
    glyphs: Glyphs,
    batch: Batch,
}

impl Renderer {
    pub fn new(gpu: &mut Gpu, sources: ShaderSources) -> Self {
        let glyphs = Glyphs::new(gpu);
        Self { shaders: Shaders::new(sources, glyphs.texture()), glyphs, batch: Batch::new(gpu) }
    }

    /// Draws into the render pass that has been begun, whose `size` is in pixels.
    pub fn draw(&mut self, gpu: &mut Gpu, size: Vec2, page: &Page, fonts: &Fonts, density: f32) {
        self.glyphs.prepare(gpu, page, fonts, density);
        self.batch.screen = size;
        let middle = size.y / density / 2.0;
        // Much of a long list is out of sight. The margin is for text, whose shape has no size.
        let is_in_sight =
            |shape: &&Shape| (shape.centre.y - middle).abs() < middle + shape.half.length() + 120.0;
        for shape in page.shapes.iter().filter(is_in_sight) {
            self.shape(shape, fonts, density);
        }
        self.batch.draw(gpu, &mut self.shaders);
    }

    fn shape(&mut self, shape: &Shape, fonts: &Fonts, density: f32) {
        let half = shape.half * density;
        let sized = |z: f32, w: f32| vec4(half.x, half.y, z * density, w * density);
        let (shader, detail, extra, blur) = match &shape.kind {
            Kind::Text { text, face, size } => {
                return self.text(shape, text, *face, size * density, fonts, density);
            }
            Kind::Table => (Shader::Table, sized(0.0, 0.0), 0.0, 0.0),
            Kind::Rounded { radius, blur, stroke } => {
                (Shader::Flat, sized(*radius, *blur), stroke * density, *blur)
            }
            Kind::Wedge => (Shader::Flat, sized(0.0, 0.0), WEDGE, 0.0),
            Kind::Sector { radii: [inner, outer], half_angle, behind, hatch } => {
                let detail = vec4(inner * density, outer * density, *half_angle, behind * density);
                let extra = SECTOR - f32::from(*hatch as u8) - density.min(7.0) / 16.0;
                (Shader::Flat, detail, extra, 0.0)
            }
            Kind::Wood { radius } => (Shader::Wood, sized(*radius, 0.0), 0.0, 0.0),
            Kind::Stone { look, tilt, seed } => {
                (Shader::Stone, vec4(half.x, *seed, tilt.x, tilt.y), f32::from(*look as u8), 0.0)
            }
        };
        // Room for the edge to fade.
        let half = half + 1.0 + blur * density;
        let (centre, axis, colours) = (shape.centre * density, shape.axis, shape.colours);
        let local = [-half, half];
        self.batch.add(&Quad { shader, centre, half, axis, local, colours, detail, extra });
    }

    /// Each glyph lands on whole pixels, at the size that it was rasterised for.
    fn text(
        &mut self,
        shape: &Shape,
        text: &str,
        face: Face,
        size: f32,
        fonts: &Fonts,
        density: f32,
    ) {
        let mut pen = shape.centre * density;
        for letter in text.chars() {
            if let Some(glyph) = self.glyphs.get(fonts.drawn(letter, face), face, size) {
                let half = glyph.size / 2.0;
                let corner = (pen + shape.axis.rotate(glyph.offset)).round();
                self.batch.add(&Quad {
                    shader: Shader::Flat,
                    centre: corner + shape.axis.rotate(half),
                    half,
                    axis: shape.axis,
                    local: glyph.corners,
                    colours: shape.colours,
                    detail: Vec4::ZERO,
                    extra: GLYPH,
                });
            }
            pen += shape.axis * fonts.advance(letter, face, size);
        }
    }
}
