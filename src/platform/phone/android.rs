//! The native methods of `app.alkkagi`. Java calls in, and one of its threads waits here for each
//! request.

#![expect(unsafe_code, reason = "JNI finds these functions by name")]

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::{panic, process};

use jni::JNIEnv;
use jni::objects::{JByteArray, JClass};
use macroquad::miniquad;
use serde::Serialize;

use super::messages::Request;
use super::{Folders, MAILBOX};

static FOLDERS: OnceLock<Folders> = OnceLock::new();
static REQUESTS: LazyLock<(Sender<Request>, Mutex<Receiver<Request>>)> = LazyLock::new(|| {
    let (sender, receiver) = mpsc::channel();
    (sender, Mutex::new(receiver))
});

/// A panic would otherwise end only its own thread, and leave the screen frozen.
pub fn before_window() {
    panic::set_hook(Box::new(|panic| {
        miniquad::error!("{}", panic);
        process::abort();
    }));
}

pub(super) fn folders() -> Folders {
    FOLDERS.get().expect("Game gives them before it starts miniquad").clone()
}

pub(super) fn draw() {
    miniquad::window::schedule_update();
}

pub(super) fn request(request: Request) {
    _ = REQUESTS.0.send(request);
}

/// Text crosses as UTF-8 bytes, since JNI's own strings are not quite UTF-8.
fn text(env: &JNIEnv, bytes: JByteArray) -> String {
    String::from_utf8_lossy(&env.convert_byte_array(bytes).unwrap_or_default()).into_owned()
}

/// A failure leaves Java an exception to throw.
fn json<'a>(env: &JNIEnv<'a>, value: &impl Serialize) -> JByteArray<'a> {
    env.byte_array_from_slice(&serde_json::to_vec(value).unwrap_or_default()).unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "system" fn Java_app_alkkagi_Game_useFolders(
    env: JNIEnv,
    _: JClass,
    backed_up: JByteArray,
    never_backed_up: JByteArray,
    cache: JByteArray,
) {
    let [backed_up, never_backed_up, cache] =
        [backed_up, never_backed_up, cache].map(|path| text(&env, path).into());
    _ = FOLDERS.set(Folders { backed_up, never_backed_up, cache });
}

#[unsafe(no_mangle)]
extern "system" fn Java_app_alkkagi_Game_report(env: JNIEnv, _: JClass, json: JByteArray) {
    if let Ok(report) = serde_json::from_str(&text(&env, json)) {
        MAILBOX.report(report);
    }
}

#[unsafe(no_mangle)]
extern "system" fn Java_app_alkkagi_Game_nextRequest<'a>(
    env: JNIEnv<'a>,
    _: JClass,
) -> JByteArray<'a> {
    json(&env, &REQUESTS.1.lock().ok().and_then(|requests| requests.recv().ok()))
}

#[unsafe(no_mangle)]
extern "system" fn Java_app_alkkagi_Game_mirror<'a>(env: JNIEnv<'a>, _: JClass) -> JByteArray<'a> {
    json(&env, &MAILBOX.mirror())
}

#[unsafe(no_mangle)]
extern "system" fn Java_app_alkkagi_RenderThread_askForCallback(_: JNIEnv, _: JClass) {
    // miniquad takes no request before its first frame.
    MAILBOX.wait_for_first_frame();
    miniquad::window::show_keyboard(false);
}
