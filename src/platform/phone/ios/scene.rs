//! The life cycle of the app's one scene, and the links that open it.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use block2::RcBlock;
use objc2::rc::Retained;
use objc2::runtime::NSObjectProtocol;
use objc2::{MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_foundation::{NSLocale, NSSet, NSURL, NSUserActivity};
use objc2_ui_kit::{
    UIAccessibilityIsReduceMotionEnabled, UIApplication, UIOpenURLContext, UIResponder, UIScene,
    UISceneConnectionOptions, UISceneDelegate, UISceneSession, UISceneWindowingControlStyle,
    UIWindowScene, UIWindowSceneDelegate,
};

use super::{MAILBOX, Report, frames, gamepad, main_thread, mirror, on_main, report, window};
use crate::platform::{Event, Preferences};

/// Long enough for the game's thread to save, and for the socket's to say that we are away.
const BACKGROUND_TIME: Duration = Duration::from_secs(3);

define_class!(
    // SAFETY: UIResponder may be subclassed on the main thread. UIKit makes the instance, so it
    // has no fields to set and no `Drop`.
    #[unsafe(super(UIResponder))]
    #[thread_kind = MainThreadOnly]
    #[name = "AlkkagiSceneDelegate"]
    pub struct SceneDelegate;

    // SAFETY: NSObject implements it.
    unsafe impl NSObjectProtocol for SceneDelegate {}

    // SAFETY: each signature is the protocol's.
    unsafe impl UISceneDelegate for SceneDelegate {
        #[unsafe(method(scene:willConnectToSession:options:))]
        fn connect(&self, scene: &UIScene, _: &UISceneSession, options: &UISceneConnectionOptions) {
            if let Some(scene) = scene.downcast_ref::<UIWindowScene>() {
                window::open(scene);
                mirror::move_to_new_window(main_thread());
            }
            report_launch_links(options);
        }

        #[unsafe(method(sceneDidDisconnect:))]
        fn disconnect(&self, _: &UIScene) {
            stop_drawing(self.mtm());
            window::close(self.mtm());
        }

        #[unsafe(method(sceneWillEnterForeground:))]
        fn enter_foreground(&self, _: &UIScene) {
            MAILBOX.report(Report::Preferences(preferences()));
            MAILBOX.report(Report::Drawable(true));
            report(Event::Shown);
            frames::resume(self.mtm());
        }

        #[unsafe(method(sceneWillResignActive:))]
        fn resign_active(&self, _: &UIScene) {
            gamepad::release();
            report(Event::Covered);
        }

        #[unsafe(method(sceneDidEnterBackground:))]
        fn enter_background(&self, _: &UIScene) {
            put_off_suspension(self.mtm());
            stop_drawing(self.mtm());
            report(Event::Hidden);
        }

        #[unsafe(method(scene:openURLContexts:))]
        fn open_urls(&self, _: &UIScene, contexts: &NSSet<UIOpenURLContext>) {
            contexts.iter().for_each(|context| report_link(&context.URL()));
        }

        #[unsafe(method(scene:continueUserActivity:))]
        fn continue_activity(&self, _: &UIScene, activity: &NSUserActivity) {
            report_universal_link(activity);
        }
    }

    // SAFETY: all of its methods are optional.
    unsafe impl UIWindowSceneDelegate for SceneDelegate {}

    // Outside the block above, because before iPadOS 26 the protocol has no such method.
    impl SceneDelegate {
        // SAFETY: the signature is the protocol's. Only a system that has the class calls it.
        #[unsafe(method_id(preferredWindowingControlStyleForScene:))]
        fn window_controls(&self, _: &UIWindowScene) -> Retained<UISceneWindowingControlStyle> {
            UISceneWindowingControlStyle::minimalStyle()
        }
    }
);

fn preferences() -> Preferences {
    let language = NSLocale::preferredLanguages().firstObject();
    Preferences {
        language: language.map(|tag| tag.to_string()).unwrap_or_default(),
        reduced_motion: UIAccessibilityIsReduceMotionEnabled(),
    }
}

fn stop_drawing(main: MainThreadMarker) {
    MAILBOX.report(Report::Drawable(false));
    frames::suspend(main);
}

/// The task must be ended once, by whichever comes first: our time or the system's.
fn put_off_suspension(main: MainThreadMarker) {
    let task = Arc::new(Mutex::new(None));
    let end = {
        let task = task.clone();
        move |main| {
            if let Some(task) = task.lock().ok().and_then(|mut task| task.take()) {
                UIApplication::sharedApplication(main).endBackgroundTask(task);
            }
        }
    };
    let expire = RcBlock::new({
        let end = end.clone();
        move || end(main_thread())
    });
    let app = UIApplication::sharedApplication(main);
    let begun = app.beginBackgroundTaskWithExpirationHandler(Some(&expire));
    if let Ok(mut task) = task.lock() {
        *task = Some(begun);
    }
    thread::spawn(move || {
        thread::sleep(BACKGROUND_TIME);
        on_main(end);
    });
}

/// The headers promise a set from each of these, but UIKit gives nil for an empty one, on which
/// the generated bindings would panic.
fn report_launch_links(options: &UISceneConnectionOptions) {
    // SAFETY: these are the properties' names and types.
    let (contexts, activities) = unsafe {
        let contexts: Option<Retained<NSSet<UIOpenURLContext>>> = msg_send![options, URLContexts];
        let activities: Option<Retained<NSSet<NSUserActivity>>> =
            msg_send![options, userActivities];
        (contexts, activities)
    };
    for context in contexts.iter().flat_map(|contexts| contexts.iter()) {
        report_link(&context.URL());
    }
    for activity in activities.iter().flat_map(|activities| activities.iter()) {
        report_universal_link(&activity);
    }
}

fn report_universal_link(activity: &NSUserActivity) {
    if let Some(url) = activity.webpageURL() {
        report_link(&url);
    }
}

fn report_link(url: &NSURL) {
    if let Some(link) = url.absoluteString() {
        report(Event::Link(link.to_string()));
    }
}
