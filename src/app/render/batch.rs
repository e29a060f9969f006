//! Collects a frame's quads, and uploads them together. Consecutive quads with the same shader
//! share a draw call.

use macroquad::color::Color;
use macroquad::math::{Vec2, Vec4, vec2};
use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage};

use super::shaders::{Shader, Shaders, Vertex};
use crate::platform::Gpu;

/// A page with more quads than this, such as one with the map of a crowded board, takes several uploads.
const QUADS_AN_UPLOAD: u16 = 4096;
/// A quad's two triangles, by its corners.
const INDICES: [u16; 6] = [0, 1, 2, 2, 1, 3];

/// A shape in pixels, as the shaders take it.
pub struct Quad {
    pub shader: Shader,
    pub centre: Vec2,
    pub half: Vec2,
    pub axis: Vec2,
    /// The shaders' `local` coordinates at the top left and the bottom right.
    pub local: [Vec2; 2],
    pub colours: [Color; 2],
    /// What `detail` and `extra` mean is at the top of each shader.
    pub detail: Vec4,
    pub extra: f32,
}

pub struct Batch {
    vertex_buffer: BufferId,
    index_buffer: BufferId,
    vertices: Vec<Vertex>,
    /// Each quad's shader.
    shaders: Vec<Shader>,
    /// The window's size in pixels.
    pub screen: Vec2,
}

impl Batch {
    pub fn new(gpu: &mut Gpu) -> Self {
        let indices: Vec<_> =
            (0..QUADS_AN_UPLOAD).map(|quad| INDICES.map(|corner| 4 * quad + corner)).collect();
        let indices = BufferSource::slice(indices.as_flattened());
        let room = BufferSource::empty::<Vertex>(4 * usize::from(QUADS_AN_UPLOAD));
        Self {
            vertex_buffer: gpu.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room),
            index_buffer: gpu.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, indices),
            vertices: Vec::new(),
            shaders: Vec::new(),
            screen: Vec2::ONE,
        }
    }

    pub fn add(&mut self, quad: &Quad) {
        self.shaders.push(quad.shader);
        let to_clip = vec2(2.0, -2.0) / self.screen;
        let centre = quad.centre * to_clip + vec2(-1.0, 1.0);
        let across = quad.axis * quad.half.x * to_clip;
        let down = quad.axis.perp() * quad.half.y * to_clip;
        let (detail, extra) = (quad.detail.to_array(), quad.extra);
        for (row, middle) in [centre - down, centre + down].into_iter().enumerate() {
            let colour = quad.colours[row].into();
            for (column, clip) in [middle - across, middle + across].into_iter().enumerate() {
                let local = vec2(quad.local[column].x, quad.local[row].y);
                let pixel = (clip + 1.0) * 0.5 * self.screen;
                self.vertices.push(Vertex { clip, pixel, local, colour, detail, extra });
            }
        }
    }

    /// Draws all that has been added, and forgets it.
    pub fn draw(&mut self, gpu: &mut Gpu, programs: &mut Shaders) {
        let most = usize::from(QUADS_AN_UPLOAD);
        for (vertices, shaders) in self.vertices.chunks(4 * most).zip(self.shaders.chunks(most)) {
            gpu.buffer_update(self.vertex_buffer, BufferSource::slice(vertices));
            let mut first = 0;
            for run in shaders.chunk_by(Shader::eq) {
                let (pipeline, texture) = programs.get(gpu, run[0]);
                let count = (run.len() * INDICES.len()) as i32;
                gpu.apply_pipeline(&pipeline);
                gpu.apply_bindings_from_slice(&[self.vertex_buffer], self.index_buffer, &[texture]);
                gpu.draw(first, count, 1);
                first += count;
            }
        }
        self.vertices.clear();
        self.shaders.clear();
    }
}
