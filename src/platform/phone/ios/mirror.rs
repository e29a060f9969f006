//! The game's mirror as accessibility elements, for VoiceOver.

use std::cell::RefCell;

use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2::{DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_foundation::{NSArray, NSPoint, NSRect, NSSize, NSString};
use objc2_ui_kit::{
    NSObjectUIAccessibilityContainer, UIAccessibilityAnnouncementNotification,
    UIAccessibilityElement, UIAccessibilityLayoutChangedNotification,
    UIAccessibilityPostNotification, UIAccessibilityScreenChangedNotification,
    UIAccessibilityTraitButton, UIAccessibilityTraitHeader, UIAccessibilityTraitImage,
    UIAccessibilityTraitNotEnabled, UIAccessibilityTraitSelected, UIAccessibilityTraitStaticText,
    UIAccessibilityTraits, UIView,
};

use super::{report, window};
use crate::platform::{Event, Node, Role};

thread_local! {
    static SHOWN: RefCell<Vec<(Node, Retained<Element>)>> = const { RefCell::new(Vec::new()) };
}

define_class!(
    // SAFETY: UIAccessibilityElement may be subclassed on the main thread, and this has no `Drop`.
    #[unsafe(super(UIAccessibilityElement))]
    #[thread_kind = MainThreadOnly]
    #[name = "AlkkagiElement"]
    // The id of the element's node.
    #[ivars = String]
    struct Element;

    // SAFETY: each signature is that of the method that it overrides.
    impl Element {
        #[unsafe(method(accessibilityActivate))]
        fn activate(&self) -> bool {
            report(Event::Activate(self.ivars().clone()));
            true
        }

        // The game scrolls to the focused element.
        #[unsafe(method(accessibilityElementDidBecomeFocused))]
        fn did_become_focused(&self) {
            report(Event::Focus(self.ivars().clone()));
        }
    }
);

impl Element {
    fn within(view: &UIView, id: &str) -> Retained<Self> {
        let element = Self::alloc(view.mtm()).set_ivars(id.to_owned());
        // SAFETY: this is the superclass's initialiser, and a view may be a container.
        unsafe { msg_send![super(element), initWithAccessibilityContainer: view] }
    }

    fn describe(&self, node: &Node) {
        let [x, y, width, height] = node.rect.map(f64::from);
        let frame = NSRect::new(NSPoint::new(x, y), NSSize::new(width, height));
        self.setAccessibilityFrameInContainerSpace(frame);
        self.setAccessibilityLabel(Some(&NSString::from_str(&node.label)));
        self.setAccessibilityTraits(traits(node));
    }
}

/// A node keeps its element for as long as it stays, so that VoiceOver keeps its place.
pub fn show(main: MainThreadMarker, mut nodes: Vec<Node>) {
    let Some(view) = window::controller(main).and_then(|root| root.view()) else { return };
    let old = SHOWN.take();
    let earlier = |node: &Node| old.iter().find(|(old, _)| old.id == node.id);
    nodes.retain(|node| !node.label.is_empty());
    let has_changed = |node: &&Node| earlier(node).is_none_or(|(old, _)| old.label != node.label);
    let changed = |role| nodes.iter().filter(move |node| node.role == role).filter(has_changed);
    let is_new_screen = changed(Role::Heading).next().is_some();
    let news: Vec<_> = changed(Role::Status).map(|node| node.label.as_str()).collect();

    let element = |node: &Node| {
        let element =
            earlier(node).map_or_else(|| Element::within(&view, &node.id), |it| it.1.clone());
        element.describe(node);
        element
    };
    let elements: Vec<_> = nodes.iter().map(element).collect();
    let objects: Vec<&AnyObject> = elements.iter().map(|element| element.as_ref()).collect();
    // SAFETY: the array holds accessibility elements, the names are UIKit's constants, and an
    // announcement's argument is a string.
    unsafe {
        view.setAccessibilityElements(Some(&NSArray::from_slice(&objects)), main);
        if is_new_screen {
            UIAccessibilityPostNotification(UIAccessibilityScreenChangedNotification, None);
        } else if !news.is_empty() {
            let words = NSString::from_str(&news.join(". "));
            UIAccessibilityPostNotification(UIAccessibilityAnnouncementNotification, Some(&words));
        } else if elements.len() != old.len() {
            UIAccessibilityPostNotification(UIAccessibilityLayoutChangedNotification, None);
        }
    }
    SHOWN.set(nodes.into_iter().zip(elements).collect());
}

/// Elements do not outlast their container.
pub fn move_to_new_window(main: MainThreadMarker) {
    show(main, SHOWN.take().into_iter().map(|(node, _)| node).collect());
}

fn traits(node: &Node) -> UIAccessibilityTraits {
    // SAFETY: they are UIKit's constants.
    unsafe {
        let role = match node.role {
            Role::Button | Role::Radio | Role::Switch => UIAccessibilityTraitButton,
            Role::Heading => UIAccessibilityTraitHeader,
            Role::Img => UIAccessibilityTraitImage,
            _ => UIAccessibilityTraitStaticText,
        };
        role | if node.checked == Some(true) { UIAccessibilityTraitSelected } else { 0 }
            | if node.disabled { UIAccessibilityTraitNotEnabled } else { 0 }
    }
}
