//! Opens the window and runs the frame loop, which sleeps while nothing moves.

use std::cell::LazyCell;
use std::sync::{Arc, Mutex};

use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad::conf;

use super::{App, render::Renderer};
use crate::platform::{self, Platform, System};

pub fn main() {
    platform::before_window();
    macroquad::Window::from_config(configuration(), async {
        let app = Arc::new(Mutex::new(App::new(System::open())));
        platform::between_frames({
            let app = app.clone();
            move || app.lock().is_ok_and(|mut app| run_unseen(&mut app))
        });
        // The logic runs ahead of the renderer, so that a room is asked for while the shaders compile.
        run_unseen(&mut app.lock().expect("the game has not panicked"));
        let mut renderer: LazyCell<_> = LazyCell::new(Renderer::new);
        loop {
            run_and_draw(&mut app.lock().expect("the game has not panicked"), &mut renderer);
            macroquad::window::next_frame().await;
        }
    });
}

fn run_and_draw(app: &mut App<System>, renderer: &mut LazyCell<Renderer>) {
    app.platform.begin_drawing();
    app.frame();
    renderer.draw(&app.page, &app.fonts, app.viewport.density);
}

/// Returns whether there is anything new to draw. A heartbeat, for one, changes nothing.
fn run_unseen(app: &mut App<System>) -> bool {
    let before = std::mem::take(&mut app.page.shapes);
    app.frame();
    app.page.shapes != before
}

fn configuration() -> Conf {
    let window = conf::Conf {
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
            linux_wm_class: platform::WINDOW_CLASS,
            // miniquad's panic hook would replace ours.
            android_panic_hook: false,
            ..Default::default()
        },
        ..Default::default()
    };
    let on_input = UpdateTrigger {
        key_down: true,
        mouse_down: true,
        mouse_up: true,
        // Other threads wake the window on X11 by sending a wheel event.
        mouse_wheel: true,
        touch: true,
        ..Default::default()
    };
    Conf { miniquad_conf: window, update_on: Some(on_input), ..Default::default() }
}
