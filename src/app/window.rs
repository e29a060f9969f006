//! Joins the app to the system's window.

use std::sync::{Arc, Mutex};

use super::App;
use super::render::{Renderer, SHADERS};
use crate::platform::{self, Gpu, Platform, System};

pub fn main() {
    platform::before_window();
    platform::run_frames(start);
}

/// Returns what runs and draws a frame.
fn start() -> impl FnMut(&mut Gpu) {
    let app = Arc::new(Mutex::new(App::new(System::open())));
    platform::between_frames({
        let app = app.clone();
        move || app.lock().is_ok_and(|mut app| run_unseen(&mut app))
    });
    // The logic runs ahead of the renderer, so that a room is asked for while the shaders compile.
    run_unseen(&mut app.lock().expect("the game has not panicked"));
    let mut renderer = None;
    move |gpu| {
        let mut app = app.lock().expect("the game has not panicked");
        app.platform.begin_drawing();
        app.frame();
        let renderer = renderer.get_or_insert_with(|| Renderer::new(gpu, SHADERS));
        platform::on_canvas(gpu, |gpu, size| {
            renderer.draw(gpu, size.into(), &app.page, &app.fonts, app.viewport.density);
        });
    }
}

/// Returns whether there is anything new to draw. A heartbeat, for one, changes nothing.
fn run_unseen(app: &mut App<System>) -> bool {
    let before = std::mem::take(&mut app.page.shapes);
    app.frame();
    app.page.shapes != before
}
