//! The share sheet, the browser, and the prompt that brings up the keyboard.

use std::ptr::NonNull;

use block2::RcBlock;
use objc2::rc::Retained;
use objc2::runtime::{AnyObject, Bool};
use objc2::{MainThreadMarker, MainThreadOnly};
use objc2_foundation::{NSArray, NSDictionary, NSError, NSPoint, NSRect, NSSize, NSString, NSURL};
use objc2_ui_kit::{
    UIActivityType, UIActivityViewController, UIAlertAction, UIAlertActionStyle, UIAlertController,
    UIAlertControllerStyle, UIApplication, UIKeyboardType, UIPopoverArrowDirection,
    UITextAutocapitalizationType, UITextAutocorrectionType, UITextFieldViewMode, UITextInputTraits,
    UIViewController,
};

use super::{report, window};
use crate::platform::{Event, Prompt};

pub fn share(main: MainThreadMarker, text: &str) {
    let Some(presenter) = presenter(main) else { return };
    let items = NSArray::<AnyObject>::from_slice(&[&NSString::from_str(text)]);
    // SAFETY: a string is an item that the sheet can share.
    let sheet = unsafe {
        let sheet = UIActivityViewController::alloc(main);
        UIActivityViewController::initWithActivityItems_applicationActivities(sheet, &items, None)
    };
    // It is also called when the player backs out of one activity, with the sheet still up.
    let answer = RcBlock::new(
        |_: *mut UIActivityType, is_done: Bool, _: *mut NSArray, error: *mut NSError| {
            if is_done.as_bool() {
                report(Event::Shared);
            } else if !error.is_null() {
                report(Event::ShareFailed);
            }
        },
    );
    // SAFETY: the pointer is to a live block, which the sheet copies.
    unsafe { sheet.setCompletionWithItemsHandler(RcBlock::as_ptr(&answer)) };
    // On an iPad the sheet is a popover, and one with no anchor ends the app.
    if let (Some(popover), Some(view)) = (sheet.popoverPresentationController(), presenter.view()) {
        let size = view.bounds().size;
        let centre = NSPoint::new(size.width / 2.0, size.height / 2.0);
        popover.setSourceView(Some(&view));
        popover.setSourceRect(NSRect::new(centre, NSSize::new(1.0, 1.0)));
        popover.setPermittedArrowDirections(UIPopoverArrowDirection::empty());
    }
    presenter.presentViewController_animated_completion(&sheet, true, None);
}

pub fn browse(main: MainThreadMarker, url: &str) {
    let Some(url) = NSURL::URLWithString(&NSString::from_str(url)) else { return };
    let app = UIApplication::sharedApplication(main);
    // SAFETY: there are no options, so none has the wrong type.
    unsafe { app.openURL_options_completionHandler(&url, &NSDictionary::new(), None) };
}

pub fn edit(main: MainThreadMarker, prompt: &Prompt, is_address: bool) {
    let Some(presenter) = presenter(main) else { return };
    let alert = UIAlertController::alertControllerWithTitle_message_preferredStyle(
        Some(&NSString::from_str(&prompt.title)),
        None,
        UIAlertControllerStyle::Alert,
        main,
    );
    alert.addTextFieldWithConfigurationHandler(None);
    let Some(field) = alert.textFields().and_then(|fields| fields.firstObject()) else { return };
    if is_address {
        field.setKeyboardType(UIKeyboardType::URL);
        field.setAutocapitalizationType(UITextAutocapitalizationType::None);
    }
    field.setAutocorrectionType(UITextAutocorrectionType::No);
    field.setClearButtonMode(UITextFieldViewMode::WhileEditing);
    field.setText(Some(&NSString::from_str(&prompt.text)));

    // The block captures the field and not the alert, which would be a reference cycle.
    let answer = RcBlock::new(move |_: NonNull<UIAlertAction>| {
        report(Event::Answered(field.text().map(|text| text.to_string()).unwrap_or_default()));
    });
    let button = |label: &str, style, handler| {
        let label = NSString::from_str(label);
        UIAlertAction::actionWithTitle_style_handler(Some(&label), style, handler, main)
    };
    let accept = button(&prompt.accept, UIAlertActionStyle::Default, Some(&*answer));
    alert.addAction(&button(&prompt.cancel, UIAlertActionStyle::Cancel, None));
    alert.addAction(&accept);
    alert.setPreferredAction(Some(&accept));
    presenter.presentViewController_animated_completion(&alert, true, None);
}

/// `None` while a dialog is up, as after a double tap.
fn presenter(main: MainThreadMarker) -> Option<Retained<UIViewController>> {
    window::controller(main).filter(|root| root.presentedViewController().is_none())
}
