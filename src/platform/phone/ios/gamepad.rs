//! Gamepads, through GameController. Whichever was last moved is the one that is heard.

use std::ptr::NonNull;

use alkkagi_rules::physics::Vector;
use block2::RcBlock;
use objc2_game_controller::{
    GCController, GCControllerDidConnectNotification, GCControllerDidDisconnectNotification,
    GCControllerElement, GCExtendedGamepad,
};

use super::{MAILBOX, Report, observe};
use crate::input::Key;

pub fn watch() {
    // SAFETY: the names are constants of GameController's.
    let (connected, disconnected) =
        unsafe { (GCControllerDidConnectNotification, GCControllerDidDisconnectNotification) };
    observe(connected, |_| listen_to_all());
    observe(disconnected, |_| release());
    listen_to_all();
}

/// Reports the stick and buttons as let go, for when the real release will not reach us.
pub fn release() {
    MAILBOX.report(Report::Pad { stick: Vector::ZERO, held: Vec::new() });
}

fn listen_to_all() {
    let changed =
        RcBlock::new(|pad: NonNull<GCExtendedGamepad>, _: NonNull<GCControllerElement>| {
            // SAFETY: the pad outlives the call to its handler.
            MAILBOX.report(read(unsafe { pad.as_ref() }));
        });
    // SAFETY: this is the main thread, where handlers are called too, and each pad copies the block.
    unsafe {
        for pad in GCController::controllers().iter().filter_map(|one| one.extendedGamepad()) {
            pad.setValueChangedHandler(RcBlock::as_ptr(&changed));
        }
    }
}

fn read(pad: &GCExtendedGamepad) -> Report {
    // SAFETY: every extended gamepad has these elements.
    unsafe {
        let (arrows, stick) = (pad.dpad(), pad.leftThumbstick());
        let buttons = [
            (pad.buttonA(), Key::Confirm),
            (pad.buttonB(), Key::Back),
            (pad.buttonMenu(), Key::Back),
            (pad.leftShoulder(), Key::Previous),
            (pad.rightShoulder(), Key::Next),
            (arrows.left(), Key::Left),
            (arrows.right(), Key::Right),
            (arrows.up(), Key::Up),
            (arrows.down(), Key::Down),
        ];
        let held = buttons.iter().filter(|(button, _)| button.isPressed());
        Report::Pad {
            stick: Vector::new(stick.xAxis().value().into(), (-stick.yAxis().value()).into()),
            held: held.map(|&(_, key)| key).collect(),
        }
    }
}
