//! Opens the window and runs its frames, which stop while nothing moves.

use macroquad::miniquad::{self, conf};

pub type Gpu<'a> = dyn miniquad::RenderingBackend + 'a;

/// Calls `start` once the window is open, and what it returns for each frame.
#[cfg(not(web))]
#[expect(unsafe_code, reason = "macroquad has no safe way to its graphics context")]
pub(crate) fn run_frames<F: FnMut(&mut Gpu) + 'static>(start: fn() -> F) {
    use macroquad::conf::{Conf, UpdateTrigger};
    use macroquad::window::{get_internal_gl, next_frame};

    let on_input = UpdateTrigger {
        key_down: true,
        mouse_down: true,
        mouse_up: true,
        // Other threads wake the window on X11 by sending a wheel event.
        mouse_wheel: true,
        touch: true,
        ..Default::default()
    };
    let window = Conf { miniquad_conf: window(), update_on: Some(on_input), ..Default::default() };
    macroquad::Window::from_config(window, async move {
        let mut frame = start();
        loop {
            // SAFETY: this is macroquad's thread, and a frame draws with this context alone.
            frame(unsafe { get_internal_gl() }.quad_context);
            next_frame().await;
        }
    });
}

/// The page has its own input, so it starts miniquad directly. macroquad's start would download and
/// prepare a font, a shader and widgets that the game never draws.
#[cfg(web)]
pub(crate) fn run_frames<F: FnMut(&mut Gpu) + 'static>(start: fn() -> F) {
    struct Frames<F>(F, Box<Gpu<'static>>);

    impl<F: FnMut(&mut Gpu)> miniquad::EventHandler for Frames<F> {
        fn update(&mut self) {}

        fn draw(&mut self) {
            let Self(frame, gpu) = self;
            frame(&mut **gpu);
            gpu.commit_frame();
        }

        fn resize_event(&mut self, _width: f32, _height: f32) {
            miniquad::window::schedule_update();
        }
    }

    miniquad::start(window(), move || {
        Box::new(Frames(start(), miniquad::window::new_rendering_backend()))
    });
}

/// Within a frame: has `paint` draw on the window, whose size in pixels it is given.
#[cfg(not(target_os = "ios"))]
pub(crate) fn on_canvas(gpu: &mut Gpu, paint: impl FnOnce(&mut Gpu, (f32, f32))) {
    gpu.begin_default_pass(miniquad::PassAction::Nothing);
    paint(gpu, miniquad::window::screen_size());
    gpu.end_render_pass();
}

fn window() -> conf::Conf {
    conf::Conf {
        window_title: "Alkkagi".to_owned(),
        window_width: 1024,
        window_height: 700,
        high_dpi: true,
        // Android's default is to hide its bars, and then the first tap only brings them back.
        fullscreen: false,
        // The shaders smooth their own edges. EGL takes even 1 as a demand for multisampling.
        sample_count: 0,
        icon: None,
        platform: conf::Platform {
            blocking_event_loop: true,
            linux_wm_class: super::WINDOW_CLASS,
            // miniquad's panic hook would replace ours.
            android_panic_hook: false,
            ..Default::default()
        },
        ..Default::default()
    }
}
