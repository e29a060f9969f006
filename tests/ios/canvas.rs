//! Runs the iOS shell's canvas on this machine's OpenGL, with framebuffers that come and go as a
//! `GLKView`'s may. It needs a window, so `scripts/check-ios` runs it and `cargo test` does not.

#![expect(unsafe_code, reason = "it calls OpenGL as the shell does")]

use alkkagi::platform::Gpu;
use alkkagi::platform::canvas::{Canvas, Pixels};
use macroquad::miniquad::{self, PassAction, RenderPass, TextureParams, gl};
use macroquad::prelude::*;

const GL_VIEWPORT: u32 = 0x0ba2;
const RED_PIXEL: [u8; 4] = [255, 0, 0, 255];
const BLUE_PIXEL: [u8; 4] = [0, 0, 255, 255];

fn main() {
    let window = Conf { window_width: 320, window_height: 240, sample_count: 0, ..Conf::default() };
    macroquad::Window::from_config(window, async {
        let (width, height) = miniquad::window::screen_size();
        let screen = (width as u32, height as u32);
        let mut canvas = Canvas::default();
        // SAFETY: this is macroquad's thread.
        let gpu = unsafe { get_internal_gl() }.quad_context;

        canvas.draw(gpu, screen, paint);
        assert_filled("the first framebuffer", screen);

        for (name, size) in [
            ("a new framebuffer of the screen's size", screen),
            ("a window narrower than the screen", (100, screen.1)),
            ("a second frame in that window", (100, screen.1)),
            ("a window larger than the screen", (screen.0 * 2, screen.1 * 3)),
        ] {
            let view = bind_new_framebuffer(gpu, size);
            canvas.draw(gpu, size, paint);
            assert_filled(name, size);
            gpu.delete_render_pass(view);
        }
    });
}

/// Blue, with a red quarter at the top left. It goes by the viewport, as the game's shapes do.
fn paint(gpu: &mut Gpu) {
    let mut viewport = [0; 4];
    // SAFETY: this query writes four integers.
    unsafe { gl::glGetIntegerv(GL_VIEWPORT, viewport.as_mut_ptr()) };
    let [_, _, width, height] = viewport;
    // SAFETY: it takes no pointer. Applying a pipeline does the same.
    unsafe { gl::glEnable(gl::GL_SCISSOR_TEST) };
    gpu.clear(Some((0.0, 0.0, 1.0, 1.0)), None, None);
    gpu.apply_scissor_rect(0, height / 2, width / 2, height - height / 2);
    gpu.clear(Some((1.0, 0.0, 0.0, 1.0)), None, None);
}

fn bind_new_framebuffer(gpu: &mut Gpu, (width, height): Pixels) -> RenderPass {
    let texture = gpu.new_render_texture(TextureParams { width, height, ..Default::default() });
    let pass = gpu.new_render_pass(texture, None);
    gpu.begin_pass(Some(pass), PassAction::clear_color(0.0, 1.0, 0.0, 1.0));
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
