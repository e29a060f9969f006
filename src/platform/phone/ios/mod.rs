//! The iOS shell. miniquad starts the app and makes the OpenGL view; the scene, the window, the
//! touches and the timing of frames are ours. All but the sound is on the main thread.

#![expect(unsafe_code, reason = "UIKit is Objective-C")]

mod clipboard;
mod dialogs;
mod frames;
mod gamepad;
mod haptics;
mod mirror;
mod scene;
mod sound;
mod window;

use std::path::{Path, PathBuf};
use std::ptr::NonNull;
use std::{env, fs};

use block2::RcBlock;
use dispatch2::DispatchQueue;
use objc2::{ClassType, MainThreadMarker};
use objc2_foundation::{
    NSFileManager, NSNotification, NSNotificationCenter, NSNotificationName, NSNumber,
    NSOperationQueue, NSSearchPathDirectory, NSSearchPathDomainMask, NSString, NSURL,
    NSURLIsExcludedFromBackupKey,
};
use objc2_ui_kit::{UIApplication, UIApplicationDidFinishLaunchingNotification};

use super::messages::{Report, Request};
use super::{Folders, MAILBOX};
use crate::platform::Event;
pub(crate) use frames::on_canvas;

pub fn before_window() {
    // This registers the class, which UIKit looks up by the name in Info.plist.
    scene::SceneDelegate::class();
    // SAFETY: the name is a constant of UIKit's.
    observe(unsafe { UIApplicationDidFinishLaunchingNotification }, |main| {
        // Take over miniquad's view now, before anything can make it draw.
        frames::view(main);
        gamepad::watch();
    });
}

pub(super) fn folders() -> Folders {
    let folder = |kind| {
        let urls = NSFileManager::defaultManager()
            .URLsForDirectory_inDomains(kind, NSSearchPathDomainMask::UserDomainMask);
        let path = urls.firstObject().and_then(|url| url.path());
        path.map_or_else(env::temp_dir, |path| path.to_string().into())
    };
    let backed_up: PathBuf = folder(NSSearchPathDirectory::ApplicationSupportDirectory);
    let never_backed_up = backed_up.join("this-phone");
    keep_out_of_backups(&never_backed_up);
    Folders { backed_up, never_backed_up, cache: folder(NSSearchPathDirectory::CachesDirectory) }
}

/// The mark is on the folder, since each save replaces its file. It is set at every launch, so a
/// failure is made good at the next.
fn keep_out_of_backups(folder: &Path) {
    _ = fs::create_dir_all(folder);
    let url = NSURL::fileURLWithPath(&NSString::from_str(&folder.to_string_lossy()));
    let yes = NSNumber::new_bool(true);
    // SAFETY: the key is a constant of Foundation's, and takes a number.
    _ = unsafe { url.setResourceValue_forKey_error(Some(&yes), NSURLIsExcludedFromBackupKey) };
}

pub(super) fn draw() {
    on_main(frames::ask);
}

pub(super) fn request(request: Request) {
    match request {
        Request::Share { text } => on_main(move |main| dialogs::share(main, &text)),
        Request::Browse { url } => on_main(move |main| dialogs::browse(main, &url)),
        Request::Copy { text } => on_main(move |main| clipboard::copy(main, &text)),
        Request::Paste => on_main(clipboard::paste),
        Request::Edit(prompt) => on_main(move |main| dialogs::edit(main, &prompt, true)),
        Request::EditWords(prompt) => on_main(move |main| dialogs::edit(main, &prompt, false)),
        Request::Situation(situation) => on_main(move |main| {
            UIApplication::sharedApplication(main).setIdleTimerDisabled(situation.in_game);
        }),
        Request::Mirror { nodes } => on_main(move |main| mirror::show(main, nodes)),
        Request::AddSound { path } => sound::add(path),
        Request::PlaySound { number, volume, pan } => sound::play(number, volume, pan),
        Request::Tick { strength } => on_main(move |main| haptics::tick(main, strength)),
    }
}

fn report(event: Event) {
    MAILBOX.report(Report::Event(event));
}

/// Never runs `work` at once, since the caller may hold the mailbox's lock or be inside a frame.
fn on_main(work: impl FnOnce(MainThreadMarker) + Send + 'static) {
    DispatchQueue::main().exec_async(|| work(main_thread()));
}

/// Calls `react` at each such notification, for as long as the app runs.
fn observe(name: &NSNotificationName, react: fn(MainThreadMarker)) {
    let block = RcBlock::new(move |_: NonNull<NSNotification>| react(main_thread()));
    // SAFETY: the block holds only a function, so any thread may have it. The centre keeps both
    // the block and the observer.
    unsafe {
        NSNotificationCenter::defaultCenter().addObserverForName_object_queue_usingBlock(
            Some(name),
            None,
            Some(&NSOperationQueue::mainQueue()),
            &block,
        );
    }
}

fn main_thread() -> MainThreadMarker {
    MainThreadMarker::new().expect("the main queue runs on the main thread")
}
