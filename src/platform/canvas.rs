//! Gets a frame into the framebuffer that is bound now, at whatever size that has.
//!
//! miniquad draws into the framebuffer that it found in its first frame, and clips to the main
//! screen. But a `GLKView` may make a new framebuffer when it is resized, and an iPad's window may
//! be smaller than the screen or, on another display, larger. Then the frame is drawn into a
//! texture and copied. This file is plain OpenGL, so that `tests/ios/canvas.rs` can run it anywhere.

#![expect(unsafe_code, reason = "it calls OpenGL")]

use macroquad::miniquad::{self, PassAction, RenderPass, TextureParams, gl};

use super::Gpu;

/// A width and a height.
pub type Pixels = (u32, u32);

#[derive(Default)]
pub struct Canvas {
    first_framebuffer: Option<u32>,
    texture: Option<(RenderPass, Pixels)>,
}

impl Canvas {
    /// To be called in every frame, from the first, before anything else is drawn.
    pub fn draw(&mut self, gpu: &mut Gpu, size: Pixels, paint: impl FnOnce(&mut Gpu)) {
        let framebuffer = bound_framebuffer();
        let is_first = *self.first_framebuffer.get_or_insert(framebuffer) == framebuffer;
        let fits = is_first && miniquad::window::screen_size() == (size.0 as f32, size.1 as f32);
        let texture = (!fits).then(|| self.texture(gpu, size));

        gpu.begin_pass(texture, PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
        paint(gpu);
        if texture.is_some() {
            let (width, height) = (size.0 as i32, size.1 as i32);
            // The copy is clipped as drawing is.
            gpu.apply_scissor_rect(0, 0, width, height);
            // SAFETY: a context is current during a frame, and these take no pointers.
            unsafe {
                gl::glBindFramebuffer(gl::GL_DRAW_FRAMEBUFFER, framebuffer);
                let (colour, exact) = (gl::GL_COLOR_BUFFER_BIT, gl::GL_NEAREST);
                gl::glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, colour, exact);
            }
        }
        gpu.end_render_pass();
        // SAFETY: as above. Ending the pass has bound miniquad's framebuffer in place of the view's.
        unsafe { gl::glBindFramebuffer(gl::GL_FRAMEBUFFER, framebuffer) };
    }

    fn texture(&mut self, gpu: &mut Gpu, size: Pixels) -> RenderPass {
        if let Some((old, _)) = self.texture.take_if(|(_, old_size)| *old_size != size) {
            gpu.delete_render_pass(old);
        }
        let make = || {
            let parameters = TextureParams { width: size.0, height: size.1, ..Default::default() };
            let texture = gpu.new_render_texture(parameters);
            (gpu.new_render_pass(texture, None), size)
        };
        self.texture.get_or_insert_with(make).0
    }
}

fn bound_framebuffer() -> u32 {
    let mut name = 0;
    // SAFETY: a context is current during a frame, and this query writes one integer.
    unsafe { gl::glGetIntegerv(gl::GL_FRAMEBUFFER_BINDING, &mut name) };
    name as u32
}
