//! Draws miniquad's view when a frame is wanted, in step with the display.
//!
//! miniquad's own loop spins while it runs. It starts paused, and an app with scenes never sends
//! the message that would resume it, so its thread stays blocked and every frame starts here.

use std::cell::{Cell, OnceCell, RefCell};

use macroquad::miniquad;
use objc2::rc::Retained;
use objc2::runtime::{AnyObject, NSObject};
use objc2::{DefinedClass, MainThreadMarker, MainThreadOnly, class, define_class, msg_send, sel};
use objc2_foundation::{NSInteger, NSPoint, NSRect, NSRunLoop, NSRunLoopCommonModes, NSSize};
use objc2_quartz_core::{CADisplayLink, CAFrameRateRange};
use objc2_ui_kit::{
    UIApplication, UIApplicationDelegate, UIApplicationState, UIView, UIViewAutoresizing,
    UIViewController,
};

use super::{MAILBOX, main_thread};
use crate::platform::{Gpu, canvas::Canvas};

const FRAMES_PER_SECOND: CAFrameRateRange =
    CAFrameRateRange { minimum: 60.0, maximum: 120.0, preferred: 120.0 };
/// Frames between emptyings of miniquad's queue.
const EMPTY_EVERY: u64 = 256;

thread_local! {
    static FRAMES: OnceCell<(Retained<Frames>, Retained<CADisplayLink>)> = const { OnceCell::new() };
}

struct State {
    view: Retained<UIView>,
    canvas: RefCell<Canvas>,
    in_foreground: Cell<bool>,
    wanted: Cell<bool>,
    drawn: Cell<u64>,
}

define_class!(
    // SAFETY: NSObject asks nothing of a subclass, and this one has no `Drop`.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[name = "AlkkagiFrames"]
    #[ivars = State]
    struct Frames;

    impl Frames {
        // SAFETY: a display link calls its target with itself.
        #[unsafe(method(refresh:))]
        fn refresh(&self, link: &CADisplayLink) {
            let state = self.ivars();
            let app = UIApplication::sharedApplication(self.mtm());
            if !(state.in_foreground.get() && state.wanted.get()) {
                link.setPaused(true);
            } else if app.applicationState() != UIApplicationState::Background {
                state.wanted.set(false);
                self.draw(&app);
            }
        }
    }
);

/// miniquad's `GLKView`, in no window but ours.
pub fn view(main: MainThreadMarker) -> Retained<UIView> {
    shared(main).0.ivars().view.clone()
}

/// Within a frame: has `paint` draw on the view, whose size in pixels it is given.
pub fn on_canvas(gpu: &mut Gpu, paint: impl FnOnce(&mut Gpu, (f32, f32))) {
    let (frames, _) = shared(main_thread());
    let State { view, canvas, .. } = frames.ivars();
    // SAFETY: GLKView has these properties.
    let (width, height): (NSInteger, NSInteger) =
        unsafe { (msg_send![view, drawableWidth], msg_send![view, drawableHeight]) };
    let size = (width.max(1) as u32, height.max(1) as u32);
    canvas.borrow_mut().draw(gpu, size, |gpu| paint(gpu, (size.0 as f32, size.1 as f32)));
}

/// Asks for one frame to be drawn.
pub fn ask(main: MainThreadMarker) {
    let (frames, link) = shared(main);
    frames.ivars().wanted.set(true);
    link.setPaused(!frames.ivars().in_foreground.get());
}

/// Allows drawing, and draws a frame, which may be the very first.
pub fn resume(main: MainThreadMarker) {
    shared(main).0.ivars().in_foreground.set(true);
    ask(main);
}

/// iOS ends an app that gives OpenGL any work in the background, even work queued earlier.
pub fn suspend(main: MainThreadMarker) {
    let (frames, link) = shared(main);
    let state = frames.ivars();
    link.setPaused(true);
    if state.in_foreground.replace(false) && state.drawn.get() > 0 {
        use_context_of(&state.view);
        // SAFETY: the first frame loaded OpenGL's functions.
        unsafe { miniquad::gl::glFinish() };
    }
}

/// Each thread has its own current context, and the view sets it only while it draws.
fn use_context_of(view: &UIView) {
    // SAFETY: the view is a GLKView, and EAGLContext has this method.
    unsafe {
        let context: Option<Retained<AnyObject>> = msg_send![view, context];
        let _: bool = msg_send![class!(EAGLContext), setCurrentContext: context.as_deref()];
    }
}

fn shared(main: MainThreadMarker) -> (Retained<Frames>, Retained<CADisplayLink>) {
    FRAMES.with(|shared| shared.get_or_init(|| start(main)).clone())
}

fn start(main: MainThreadMarker) -> (Retained<Frames>, Retained<CADisplayLink>) {
    let frames = Frames::alloc(main).set_ivars(State {
        view: take_view(main),
        canvas: RefCell::default(),
        in_foreground: Cell::new(false),
        wanted: Cell::new(false),
        drawn: Cell::new(0),
    });
    // SAFETY: this is NSObject's initialiser.
    let frames: Retained<Frames> = unsafe { msg_send![super(frames), init] };
    // SAFETY: `Frames` has this method.
    let link = unsafe { CADisplayLink::displayLinkWithTarget_selector(&frames, sel!(refresh:)) };
    link.setPaused(true);
    link.setPreferredFrameRateRange(FRAMES_PER_SECOND);
    // SAFETY: the run loop is this thread's, and the mode is a constant of Foundation's.
    unsafe { link.addToRunLoop_forMode(&NSRunLoop::mainRunLoop(), NSRunLoopCommonModes) };
    (frames, link)
}

/// miniquad puts its view in a window that has no scene.
fn take_view(main: MainThreadMarker) -> Retained<UIView> {
    // SAFETY: the pointer is to a GLKView that miniquad never releases.
    let view = unsafe { Retained::retain(miniquad::window::apple_view().cast::<UIView>()) }
        .expect("miniquad makes its view as the app launches");
    // SAFETY: GLKView has this property. With it off, nothing but `display` draws.
    let () = unsafe { msg_send![&view, setEnableSetNeedsDisplay: false] };
    view.setUserInteractionEnabled(false);
    view.setAutoresizingMask(UIViewAutoresizing::None);

    let owner = view.nextResponder().and_then(|next| next.downcast::<UIViewController>().ok());
    if let Some(window) = view.window() {
        window.setHidden(true);
        // UIKit will not finish launching with a window that has no root.
        window.setRootViewController(Some(&UIViewController::new(main)));
    }
    if let Some(owner) = owner {
        owner.setView(None);
    }
    view.removeFromSuperview();
    view
}

impl Frames {
    fn draw(&self, app: &UIApplication) {
        let State { view, drawn, .. } = self.ivars();
        use_context_of(view);
        // Sized here and not in layout, which also happens in the background.
        let window = MAILBOX.viewport();
        let size = NSSize::new(window.width.into(), window.height.into());
        if view.contentScaleFactor() != f64::from(window.density) {
            view.setContentScaleFactor(window.density.into());
        }
        view.setFrame(NSRect::new(NSPoint::ZERO, size));
        view.layoutIfNeeded();
        // SAFETY: GLKView has this method.
        let () = unsafe { msg_send![view, display] };

        drawn.set(drawn.get() + 1);
        if drawn.get().is_multiple_of(EMPTY_EVERY) {
            empty_queue(app);
        }
    }
}

/// In every frame macroquad queues a request for miniquad's thread, which takes them only when a
/// message wakes it. Pausing it again is a message that changes nothing.
#[expect(deprecated, reason = "miniquad's delegate knows nothing of scenes")]
fn empty_queue(app: &UIApplication) {
    // SAFETY: UIApplicationMain keeps the delegate for as long as the app runs.
    if let Some(delegate) = unsafe { app.delegate() } {
        delegate.applicationWillResignActive(app);
    }
}
