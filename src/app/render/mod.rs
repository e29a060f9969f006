//! Draws a [`Page`]. Every shape is one quad, whose shader works out its smooth edge, and
//! neighbours with the same shader go in one draw call.

mod glyphs;
mod grain;

use std::cell::LazyCell;

use macroquad::color::Color;
use macroquad::material::{self, Material, MaterialParams};
use macroquad::math::{Vec2, Vec4, vec2, vec4};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource,
};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::Texture2D;

use super::ui::{Face, Fonts, Kind, Page, Shape};
use crate::platform;
use glyphs::Glyphs;

/// Codes that tell `flat.glsl` what to draw. A rounded box passes its stroke's width instead.
const GLYPH: f32 = -1.0;
const WEDGE: f32 = -2.0;
const SECTOR: f32 = -3.0;
/// macroquad takes no more than 5,000 at once.
const MOST_INDICES: usize = 4_800;

/// The wood and the stones are made when they are first drawn, since a lobby needs neither.
pub struct Renderer {
    table: Material,
    flat: Material,
    wood: LazyCell<(Material, Texture2D)>,
    stone: LazyCell<Material>,
    glyphs: Glyphs,
    /// The quads that have yet to be drawn, all with one shader.
    batch: Mesh,
    /// The window's size in pixels.
    screen: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
enum Shader {
    Table,
    Flat,
    Wood,
    Stone,
}

impl Shader {
    fn of(kind: &Kind) -> Self {
        match kind {
            Kind::Table => Self::Table,
            Kind::Wood { .. } => Self::Wood,
            Kind::Stone { .. } => Self::Stone,
            Kind::Rounded { .. } | Kind::Wedge | Kind::Sector { .. } | Kind::Text { .. } => {
                Self::Flat
            }
        }
    }
}

/// A shape in pixels, as the shaders take it.
struct Quad {
    centre: Vec2,
    half: Vec2,
    axis: Vec2,
    /// `local` at the top left and the bottom right.
    local: [Vec2; 2],
    colours: [Color; 2],
    detail: Vec4,
    extra: f32,
}

impl Renderer {
    pub fn new() -> Self {
        Self {
            table: shader(include_str!("../../../assets/shaders/table.glsl")),
            flat: shader(include_str!("../../../assets/shaders/flat.glsl")),
            wood: LazyCell::new(|| {
                (shader(include_str!("../../../assets/shaders/wood.glsl")), grain::texture())
            }),
            stone: LazyCell::new(|| shader(include_str!("../../../assets/shaders/stone.glsl"))),
            glyphs: Glyphs::new(),
            batch: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
            screen: Vec2::ONE,
        }
    }

    pub fn draw(&mut self, page: &Page, fonts: &Fonts, density: f32) {
        platform::on_canvas(|size| {
            self.screen = size.into();
            self.page(page, fonts, density);
        });
    }

    fn page(&mut self, page: &Page, fonts: &Fonts, density: f32) {
        self.glyphs.prepare(page, fonts, density);
        let height = self.screen.y / density;
        // Much of a long list is out of sight. A line of text has no size of its own.
        let is_in_sight = |shape: &&Shape| {
            (shape.centre.y - height / 2.0).abs() < height / 2.0 + shape.half.length() + 120.0
        };
        let mut last_shader = None;
        for shape in page.shapes.iter().filter(is_in_sight) {
            let shader = Shader::of(&shape.kind);
            if last_shader.replace(shader) != Some(shader) {
                self.flush();
                self.use_shader(shader);
            }
            self.shape(shape, fonts, density);
        }
        self.flush();
    }

    fn use_shader(&mut self, shader: Shader) {
        let (material, texture) = match shader {
            Shader::Table => (&self.table, self.glyphs.texture()),
            Shader::Flat => (&self.flat, self.glyphs.texture()),
            Shader::Wood => (&self.wood.0, &self.wood.1),
            Shader::Stone => (&*self.stone, self.glyphs.texture()),
        };
        material::gl_use_material(material);
        self.batch.texture = Some(texture.clone());
    }

    fn flush(&mut self) {
        if !self.batch.indices.is_empty() {
            draw_mesh(&self.batch);
        }
        self.batch.vertices.clear();
        self.batch.indices.clear();
    }

    fn shape(&mut self, shape: &Shape, fonts: &Fonts, density: f32) {
        let half = shape.half * density;
        let sized = |z: f32, w: f32| vec4(half.x, half.y, z * density, w * density);
        let (detail, extra, blur) = match &shape.kind {
            Kind::Text { text, face, size } => {
                return self.text(shape, text, *face, size * density, fonts, density);
            }
            Kind::Table => (sized(0.0, 0.0), 0.0, 0.0),
            Kind::Rounded { radius, blur, stroke } => {
                (sized(*radius, *blur), stroke * density, *blur)
            }
            Kind::Wedge => (sized(0.0, 0.0), WEDGE, 0.0),
            Kind::Sector { radii: [inner, outer], half_angle, behind, hatch } => {
                let extra = SECTOR - f32::from(*hatch as u8) - density.min(7.0) / 16.0;
                (vec4(inner * density, outer * density, *half_angle, behind * density), extra, 0.0)
            }
            Kind::Wood { radius } => (sized(*radius, 0.0), 0.0, 0.0),
            Kind::Stone { look, tilt, seed } => {
                (vec4(half.x, *seed, tilt.x, tilt.y), f32::from(*look as u8), 0.0)
            }
        };
        // Room for the edge to fade.
        let half = half + 1.0 + blur * density;
        let (centre, axis, colours) = (shape.centre * density, shape.axis, shape.colours);
        self.emit(&Quad { centre, half, axis, local: [-half, half], colours, detail, extra });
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
                let centre =
                    (pen + shape.axis.rotate(glyph.offset)).round() + shape.axis.rotate(half);
                let (local, colours) = (glyph.corners, shape.colours);
                self.emit(&Quad {
                    centre,
                    half,
                    axis: shape.axis,
                    local,
                    colours,
                    detail: Vec4::ZERO,
                    extra: GLYPH,
                });
            }
            pen += shape.axis * fonts.advance(letter, face, size);
        }
    }

    fn emit(&mut self, quad: &Quad) {
        if self.batch.indices.len() == MOST_INDICES {
            self.flush();
        }
        let first = self.batch.vertices.len() as u16;
        self.batch.indices.extend_from_slice(&[
            first,
            first + 1,
            first + 2,
            first + 2,
            first + 1,
            first + 3,
        ]);
        for (column, row) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let corner = vec2([-1.0, 1.0][column], [-1.0, 1.0][row]);
            let pixel = quad.centre + quad.axis.rotate(corner * quad.half);
            let clip = (pixel / self.screen * 2.0 - 1.0) * vec2(1.0, -1.0);
            self.batch.vertices.push(Vertex {
                position: clip.extend(quad.extra),
                uv: vec2(quad.local[column].x, quad.local[row].y),
                color: quad.colours[row].into(),
                normal: quad.detail,
            });
        }
    }
}

fn shader(body: &str) -> Material {
    let vertex = include_str!("../../../assets/shaders/vertex.glsl");
    let fragment = [include_str!("../../../assets/shaders/common.glsl"), body].concat();
    let over = |source| {
        Some(BlendState::new(
            Equation::Add,
            source,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        ))
    };
    let pipeline_params = PipelineParams {
        color_blend: over(BlendFactor::Value(BlendValue::SourceAlpha)),
        alpha_blend: over(BlendFactor::One),
        ..Default::default()
    };
    let parameters = MaterialParams { pipeline_params, ..Default::default() };
    material::load_material(ShaderSource::Glsl { vertex, fragment: &fragment }, parameters)
        .expect("the bundled shaders are plain GLSL ES 1.00")
}
