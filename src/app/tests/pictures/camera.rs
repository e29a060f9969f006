//! Draws a phone's page with the game's own renderer, and reads the pixels back.

use macroquad::math::vec2;
use macroquad::miniquad::{GlContext, PassAction, RenderingBackend, TextureParams};

use crate::app::render::{Renderer, SHADERS};
use crate::app::tests::phone::Phone;
use crate::platform::offscreen;

/// Red, green, blue and alpha for each pixel, row by row from the top.
pub type Rows = Vec<Vec<[u8; 4]>>;

pub struct Camera {
    gpu: GlContext,
    renderer: Renderer,
}

impl Camera {
    pub fn new() -> Self {
        Self::with_shaders(SHADERS)
    }

    pub fn with_shaders(sources: [&'static str; 4]) -> Self {
        let mut gpu = offscreen::open();
        Self { renderer: Renderer::new(&mut gpu, sources), gpu }
    }

    /// `density` is the pixels in a dp.
    pub fn take(&mut self, phone: &Phone, density: f32) -> Rows {
        let Self { gpu, renderer } = self;
        let size = vec2(phone.viewport.width, phone.viewport.height) * density;
        let (width, height) = size.as_uvec2().into();
        let texture = gpu.new_render_texture(TextureParams { width, height, ..Default::default() });
        let pass = gpu.new_render_pass(texture, None);
        gpu.begin_pass(Some(pass), PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
        renderer.draw(gpu, size, &phone.page, &phone.fonts, density);
        gpu.end_render_pass();

        let mut bytes = vec![0; (4 * width * height) as usize];
        gpu.texture_read_pixels(texture, &mut bytes);
        gpu.delete_render_pass(pass);
        // OpenGL's rows run upwards.
        bytes.as_chunks().0.chunks(width as usize).rev().map(<[_]>::to_vec).collect()
    }
}
