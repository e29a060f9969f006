//! Wakes the window's loop from other threads, on X11.
//!
//! miniquad's own way is not safe from another thread, and would not end its wait for an event. So
//! the window is sent a sideways turn of the wheel, which means nothing to the game.

use std::error::Error;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, BUTTON_PRESS_EVENT, ButtonPressEvent, ConnectionExt, EventMask, Window,
};
use x11rb::rust_connection::RustConnection;

use super::WINDOW_CLASS;

const WHEEL_LEFT: u8 = 6;
/// A window manager puts a window inside one or two of its own.
const DEEPEST: usize = 3;

/// miniquad acts on an event that came during a frame only once another has followed it. So the
/// alarm rings until it is stopped.
const RING_AGAIN_AFTER: Duration = Duration::from_millis(10);

type Fallible<T> = Result<T, Box<dyn Error>>;

enum Order {
    Ring,
    RingIn(Duration),
    Stop,
}

pub struct Alarm(Sender<Order>);

impl Alarm {
    /// `None` where the window cannot be found.
    pub fn open() -> Option<Self> {
        let (display, screen) = RustConnection::connect(None).ok()?;
        let windows = ours_under(&display, display.setup().roots[screen].root, DEEPEST);
        let windows = windows.ok().filter(|windows| !windows.is_empty())?;
        let (orders, inbox) = mpsc::channel();
        thread::spawn(move || {
            let (mut wait, mut is_ringing) = (Duration::MAX, false);
            loop {
                match inbox.recv_timeout(if is_ringing { RING_AGAIN_AFTER } else { wait }) {
                    Ok(Order::RingIn(time)) => wait = time,
                    Ok(Order::Stop) => (wait, is_ringing) = (Duration::MAX, false),
                    Ok(Order::Ring) | Err(RecvTimeoutError::Timeout) => {
                        _ = ring(&display, &windows);
                        is_ringing = true;
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Some(Self(orders))
    }

    pub fn ring(&self) {
        _ = self.0.send(Order::Ring);
    }

    /// Call it as a frame begins, before looking at what has happened.
    pub fn stop(&self) {
        _ = self.0.send(Order::Stop);
    }

    /// Wakes the window after `wait`, in place of any time set earlier.
    pub fn ring_in(&self, wait: Duration) {
        _ = self.0.send(Order::RingIn(wait));
    }
}

/// Finds the game's windows. Another open copy of the game is found too, and draws a spare frame.
fn ours_under(display: &RustConnection, window: Window, depth: usize) -> Fallible<Vec<Window>> {
    let class = display.get_property(false, window, AtomEnum::WM_CLASS, AtomEnum::STRING, 0, 16)?;
    if class.reply()?.value.split(|byte| *byte == 0).any(|name| name == WINDOW_CLASS.as_bytes()) {
        return Ok(vec![window]);
    }
    let children =
        if depth > 0 { display.query_tree(window)?.reply()?.children } else { Vec::new() };
    // Another program's window may close while we look.
    Ok(children
        .into_iter()
        .flat_map(|it| ours_under(display, it, depth - 1).unwrap_or_default())
        .collect())
}

fn ring(display: &RustConnection, windows: &[Window]) -> Fallible<()> {
    for &event in windows {
        let turn = ButtonPressEvent {
            response_type: BUTTON_PRESS_EVENT,
            detail: WHEEL_LEFT,
            event,
            ..Default::default()
        };
        display.send_event(false, event, EventMask::NO_EVENT, turn)?.ignore_error();
    }
    Ok(display.flush()?)
}
