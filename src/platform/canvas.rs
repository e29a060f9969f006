//! Gets a frame into the framebuffer that is bound now, at whatever size that has.
//!
//! miniquad draws into the framebuffer that it found in its first frame, and clips to the main
//! screen. But a `GLKView` may make a new framebuffer when it is resized, and an iPad's window may
//! be smaller than the screen or, on another display, larger. Then the frame is drawn into a
//! texture and copied. This file is plain OpenGL, so that `tests/ios/canvas.rs` can run it anywhere.

#![expect(unsafe_code, reason = "it calls OpenGL")]

use macroquad::miniquad::{self, PassAction, RenderPass, RenderingBackend, TextureParams, gl};
use macroquad::window::get_internal_gl;

/// A width and a height.
pub type Pixels = (u32, u32);

#[derive(Default)]
pub struct Canvas {
    first_framebuffer: Option<u32>,
    texture: Option<(RenderPass, Pixels)>,
}

impl Canvas {
    /// To be called in every frame, from the first, before anything else is drawn.
    pub fn draw(&mut self, size: Pixels, paint: impl FnOnce()) {
        let framebuffer = bound_framebuffer();
        let is_first = *self.first_framebuffer.get_or_insert(framebuffer) == framebuffer;
        if is_first && miniquad::window::screen_size() == (size.0 as f32, size.1 as f32) {
            return paint();
        }

        {
            // SAFETY: this is macroquad's thread, and the borrow ends before `paint` takes its own.
            let engine = unsafe { get_internal_gl() };
            let texture = self.texture(engine.quad_context, size);
            engine
                .quad_context
                .begin_pass(Some(texture), PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
            engine.quad_context.end_render_pass();
            engine.quad_gl.render_pass(Some(texture));
        }
        paint();
        // SAFETY: this is macroquad's thread, and `paint` has returned.
        unsafe { get_internal_gl() }.flush();
        // SAFETY: as above.
        let engine = unsafe { get_internal_gl() };
        let texture = engine.quad_gl.get_active_render_pass();
        engine.quad_gl.render_pass(None);

        let (width, height) = (size.0 as i32, size.1 as i32);
        engine.quad_context.begin_pass(texture, PassAction::Nothing);
        // SAFETY: a context is current during a frame, and these take no pointers.
        unsafe {
            gl::glBindFramebuffer(gl::GL_DRAW_FRAMEBUFFER, framebuffer);
            let (colour, exact) = (gl::GL_COLOR_BUFFER_BIT, gl::GL_NEAREST);
            gl::glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, colour, exact);
        }
        engine.quad_context.end_render_pass();
        // SAFETY: as above. Ending the pass has bound miniquad's framebuffer in place of the view's.
        unsafe { gl::glBindFramebuffer(gl::GL_FRAMEBUFFER, framebuffer) };
    }

    fn texture(&mut self, context: &mut dyn RenderingBackend, size: Pixels) -> RenderPass {
        if let Some((old, _)) = self.texture.take_if(|(_, old_size)| *old_size != size) {
            context.delete_render_pass(old);
        }
        let make = || {
            let parameters = TextureParams { width: size.0, height: size.1, ..Default::default() };
            let texture = context.new_render_texture(parameters);
            (context.new_render_pass(texture, None), size)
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
