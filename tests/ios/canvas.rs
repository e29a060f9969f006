//! Runs the iOS shell's canvas on this machine's OpenGL, with framebuffers that come and go as a
//! `GLKView`'s may. It needs a window, so `scripts/check-ios` runs it and `cargo test` does not.

#![expect(unsafe_code, reason = "it calls OpenGL as the shell does")]

use alkkagi::platform::canvas::{Canvas, Pixels};
use macroquad::miniquad::{self, PassAction, RenderPass, TextureParams, gl};
use macroquad::prelude::*;

const RED_PIXEL: [u8; 4] = [255, 0, 0, 255];
const BLUE_PIXEL: [u8; 4] = [0, 0, 255, 255];

fn main() {
    let window = Conf { window_width: 320, window_height: 240, sample_count: 0, ..Conf::default() };
    macroquad::Window::from_config(window, async {
        let (width, height) = miniquad::window::screen_size();
        let screen = (width as u32, height as u32);
        let mut canvas = Canvas::default();

        canvas.draw(screen, paint);
        // SAFETY: this is macroquad's thread.
        unsafe { get_internal_gl() }.flush();
        assert_filled("the first framebuffer", screen);

        for (name, size) in [
            ("a new framebuffer of the screen's size", screen),
            ("a window narrower than the screen", (100, screen.1)),
            ("a second frame in that window", (100, screen.1)),
            ("a window larger than the screen", (screen.0 * 2, screen.1 * 3)),
        ] {
            next_frame().await;
            let view = bind_new_framebuffer(size);
            canvas.draw(size, paint);
            assert_filled(name, size);
            // SAFETY: this is macroquad's thread.
            unsafe { get_internal_gl() }.quad_context.delete_render_pass(view);
        }
    });
}

/// Blue, with a red quarter at the top left. It is in clip space, as the game's shapes are.
fn paint() {
    // SAFETY: this is macroquad's thread.
    let engine = unsafe { get_internal_gl() }.quad_gl;
    engine.push_model_matrix(engine.get_projection_matrix().inverse());
    draw_rectangle(-1.0, -1.0, 2.0, 2.0, BLUE_PIXEL.into());
    draw_rectangle(-1.0, 0.0, 1.0, 1.0, RED_PIXEL.into());
}

fn bind_new_framebuffer((width, height): Pixels) -> RenderPass {
    // SAFETY: this is macroquad's thread.
    let context = unsafe { get_internal_gl() }.quad_context;
    let texture = context.new_render_texture(TextureParams { width, height, ..Default::default() });
    let pass = context.new_render_pass(texture, None);
    context.begin_pass(Some(pass), PassAction::clear_color(0.0, 1.0, 0.0, 1.0));
    pass
}

/// Checks every pixel of the framebuffer that is bound.
fn assert_filled(name: &str, (width, height): Pixels) {
    let mut pixels = vec![[0_u8; 4]; (width * height) as usize];
    let (across, down, to) = (width as i32, height as i32, pixels.as_mut_ptr().cast());
    // SAFETY: there are four bytes for each pixel that is read.
    unsafe { gl::glReadPixels(0, 0, across, down, gl::GL_RGBA, gl::GL_UNSIGNED_BYTE, to) };
    // OpenGL's rows run upwards.
    for (index, pixel) in (0..).zip(pixels) {
        let (x, y) = (index % width, index / width);
        let expected = if x < width / 2 && y >= height / 2 { RED_PIXEL } else { BLUE_PIXEL };
        assert_eq!(pixel, expected, "{name}, at {x}, {y}");
    }
    println!("Filled: {name}");
}
