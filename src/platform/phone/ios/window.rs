//! The scene's window, and the view that fills it, which reports its size and every finger.

use std::cell::RefCell;

use alkkagi_rules::physics::Vector;
use objc2::rc::Retained;
use objc2::runtime::NSObjectProtocol;
use objc2::{MainThreadMarker, MainThreadOnly, define_class, msg_send, sel};
use objc2_foundation::NSSet;
use objc2_ui_kit::{
    UIDevice, UIEvent, UIFont, UIFontTextStyleBody, UITouch, UITraitCollection,
    UIUserInterfaceIdiom, UIView, UIViewController, UIViewLayoutRegion,
    UIViewLayoutRegionAdaptivityAxis, UIWindow, UIWindowScene,
};

use super::{MAILBOX, Report, frames};
use crate::input::{Phase, Touch};
use crate::platform::Viewport;

const USUAL_BODY_SIZE: f64 = 17.0;

thread_local! {
    static WINDOW: RefCell<Option<Retained<UIWindow>>> = const { RefCell::new(None) };
}

define_class!(
    // SAFETY: UIView may be subclassed on the main thread, and this has no `Drop` and no fields.
    #[unsafe(super(UIView))]
    #[thread_kind = MainThreadOnly]
    #[name = "AlkkagiTouchView"]
    struct TouchView;

    // SAFETY: each signature is that of the method that it overrides.
    impl TouchView {
        #[unsafe(method(touchesBegan:withEvent:))]
        fn touches_began(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.report_touches(touches, Phase::Down);
        }

        #[unsafe(method(touchesMoved:withEvent:))]
        fn touches_moved(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.report_touches(touches, Phase::Move);
        }

        #[unsafe(method(touchesEnded:withEvent:))]
        fn touches_ended(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.report_touches(touches, Phase::Up);
        }

        #[unsafe(method(touchesCancelled:withEvent:))]
        fn touches_cancelled(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.report_touches(touches, Phase::Cancel);
        }

        #[unsafe(method(layoutSubviews))]
        fn layout_subviews(&self) {
            // SAFETY: UIView has this method.
            let () = unsafe { msg_send![super(self), layoutSubviews] };
            report_viewport(self);
        }

        #[unsafe(method(safeAreaInsetsDidChange))]
        fn safe_area_insets_did_change(&self) {
            // SAFETY: UIView has this method.
            let () = unsafe { msg_send![super(self), safeAreaInsetsDidChange] };
            report_viewport(self);
        }

        // A window that moves to another display may keep its size and change its scale. The
        // size of text is a trait too.
        #[unsafe(method(traitCollectionDidChange:))]
        fn traits_did_change(&self, previous: Option<&UITraitCollection>) {
            // SAFETY: UIView has this method.
            let () = unsafe { msg_send![super(self), traitCollectionDidChange: previous] };
            report_viewport(self);
        }
    }
);

impl TouchView {
    /// UIKit keeps one object for a finger until it lifts, so the address tells fingers apart.
    fn report_touches(&self, touches: &NSSet<UITouch>, phase: Phase) {
        for touch in touches {
            let id = Retained::as_ptr(&touch).addr() as u64;
            let at = touch.preciseLocationInView(Some(self));
            let (seconds, touch) =
                (touch.timestamp(), Touch { id, phase, at: Vector::new(at.x, at.y) });
            MAILBOX.report(Report::Touch { touch, seconds });
        }
    }
}

pub fn open(scene: &UIWindowScene) {
    let main = scene.mtm();
    let window = UIWindow::initWithWindowScene(UIWindow::alloc(main), scene);
    // SAFETY: this is UIView's initialiser.
    let view: Retained<TouchView> =
        unsafe { msg_send![TouchView::alloc(main), initWithFrame: window.bounds()] };
    view.setMultipleTouchEnabled(true);
    // While a window shrinks, the game's view keeps its old size until the next frame.
    view.setClipsToBounds(true);
    view.addSubview(&frames::view(main));

    let controller = UIViewController::new(main);
    controller.setView(Some(&view));
    window.setRootViewController(Some(&controller));
    window.makeKeyAndVisible();
    // So that the first frame has a viewport.
    window.layoutIfNeeded();
    report_viewport(&view);
    WINDOW.set(Some(window));
}

/// miniquad's view, and with it the game, outlives the window.
pub fn close(main: MainThreadMarker) {
    frames::view(main).removeFromSuperview();
    WINDOW.take();
}

pub fn controller(_: MainThreadMarker) -> Option<Retained<UIViewController>> {
    WINDOW.with_borrow(|window| window.as_ref()?.rootViewController())
}

/// A point is a dp.
fn report_viewport(view: &UIView) {
    let Some(window) = view.window() else { return };
    let (size, safe) = (view.bounds().size, view.safeAreaInsets());
    let top = safe.top.max(below_window_controls(view));
    MAILBOX.report(Report::Viewport(Viewport {
        width: size.width as f32,
        height: size.height as f32,
        density: window.screen().scale() as f32,
        insets: [top, safe.right, safe.bottom, safe.left].map(|inset| inset as f32),
    }));
    // SAFETY: the style is a constant of UIKit's, and any font has a size.
    let body = unsafe { UIFont::preferredFontForTextStyle(UIFontTextStyleBody).pointSize() };
    MAILBOX.report(Report::TextScale((body / USUAL_BODY_SIZE) as f32));
    // The game asks for a frame only if its layout changes, and a new scale alone does not do that.
    frames::ask(view.mtm());
}

/// How far down iPadOS 26's window controls reach. They share a corner with Back and Pause.
fn below_window_controls(view: &UIView) -> f64 {
    let idiom = UIDevice::currentDevice(view.mtm()).userInterfaceIdiom();
    if idiom != UIUserInterfaceIdiom::Pad
        || !view.respondsToSelector(sel!(edgeInsetsForLayoutRegion:))
    {
        return 0.0;
    }
    let downwards = UIViewLayoutRegionAdaptivityAxis::Vertical;
    let region = UIViewLayoutRegion::safeAreaLayoutRegionWithCornerAdaptation(downwards);
    view.edgeInsetsForLayoutRegion(&region).top
}
