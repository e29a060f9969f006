//! The four shaders. Each is compiled when it is first drawn with, since a lobby has no wood or stones.

use macroquad::math::Vec2;
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams,
    ShaderMeta, ShaderSource, TextureId, UniformBlockLayout, VertexAttribute, VertexFormat,
};

use super::grain;
use crate::platform::Gpu;

#[derive(Clone, Copy, PartialEq)]
pub enum Shader {
    Table,
    Flat,
    Wood,
    Stone,
}

/// The fragment shaders' GLSL, in the order of [`Shader`].
pub type ShaderSources = [&'static str; 4];

pub const SHADERS: ShaderSources = [
    include_str!("../../../assets/shaders/table.glsl"),
    include_str!("../../../assets/shaders/flat.glsl"),
    include_str!("../../../assets/shaders/wood.glsl"),
    include_str!("../../../assets/shaders/stone.glsl"),
];

#[repr(C)]
pub struct Vertex {
    pub clip: Vec2,
    /// The same place, in pixels from the bottom left.
    pub pixel: Vec2,
    pub local: Vec2,
    pub colour: [u8; 4],
    pub detail: [f32; 4],
    pub extra: f32,
}

/// A [`Vertex`], as `vertex.glsl` names its fields.
const ATTRIBUTES: [VertexAttribute; 6] = [
    VertexAttribute::new("in_clip", VertexFormat::Float2),
    VertexAttribute::new("in_pixel", VertexFormat::Float2),
    VertexAttribute::new("in_local", VertexFormat::Float2),
    VertexAttribute::new("in_colour", VertexFormat::Byte4),
    VertexAttribute::new("in_detail", VertexFormat::Float4),
    VertexAttribute::new("in_extra", VertexFormat::Float1),
];

pub struct Shaders {
    sources: ShaderSources,
    glyphs: TextureId,
    made: [Option<(Pipeline, TextureId)>; 4],
}

impl Shaders {
    pub fn new(sources: ShaderSources, glyphs: TextureId) -> Self {
        Self { sources, glyphs, made: [None; 4] }
    }

    /// The shader, and the texture that it reads.
    pub fn get(&mut self, gpu: &mut Gpu, shader: Shader) -> (Pipeline, TextureId) {
        *self.made[shader as usize].get_or_insert_with(|| {
            let texture = if shader == Shader::Wood { grain::texture(gpu) } else { self.glyphs };
            (compile(gpu, self.sources[shader as usize]), texture)
        })
    }
}

fn compile(gpu: &mut Gpu, body: &str) -> Pipeline {
    let vertex = include_str!("../../../assets/shaders/vertex.glsl");
    let fragment = &[include_str!("../../../assets/shaders/common.glsl"), body].concat();
    let inputs = ShaderMeta {
        images: vec!["Texture".to_owned()],
        uniforms: UniformBlockLayout { uniforms: Vec::new() },
    };
    let program = gpu
        .new_shader(ShaderSource::Glsl { vertex, fragment }, inputs)
        .expect("the bundled shaders are plain GLSL ES 1.00");

    let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let over = |source| Some(BlendState::new(Equation::Add, source, behind));
    let blending = PipelineParams {
        color_blend: over(BlendFactor::Value(BlendValue::SourceAlpha)),
        alpha_blend: over(BlendFactor::One),
        ..Default::default()
    };
    gpu.new_pipeline(&[BufferLayout::default()], &ATTRIBUTES, program, blending)
}

#[cfg(test)]
mod tests {
    /// Mesa gives it full precision, so no picture would show the fault.
    #[test]
    fn no_shader_reads_the_coordinate_that_phones_round() {
        assert!(super::SHADERS.iter().all(|shader| !shader.contains("gl_FragCoord")));
    }
}
