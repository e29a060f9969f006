//! A move counts as sent when the share sheet says so, and only then.

use super::phone::Phone;
use super::pretend::Pretend;
use crate::platform::Event;

const SEND: &str = "Send your move";
const SENT: &str = "Send it again";

/// The sheet is up, with the first move of a game by link.
fn sharing_a_move() -> Phone {
    let (share_sheet, clipboard) = (Some(Vec::new()), Some(String::new()));
    let mut phone = Pretend { share_sheet, clipboard, ..Pretend::phone() }.launch();
    phone.tap_all(&["Friends", "By link", "Other board", "Start"]);
    phone.look();
    phone.flick("Black stone 1", 12.0);
    phone.settle();
    phone.tap(SEND);
    phone
}

#[test]
fn a_sheet_that_is_closed_sends_nothing_and_says_nothing() {
    let phone = sharing_a_move();
    assert!(phone.platform.share_sheet.as_ref().unwrap()[0].contains("/play#"));
    assert_eq!((phone.said("toast"), phone.platform.clipboard.as_deref()), (None, Some("")));
    phone.expect(SEND);
    phone.killed_and_restarted().expect(SEND);
}

#[test]
fn a_move_is_sent_as_soon_as_the_sheet_says_so_even_in_a_hidden_app() {
    let mut phone = sharing_a_move();
    phone.send(Event::Hidden);
    phone.send(Event::Shared);
    phone.expect(SENT);
    phone.killed_and_restarted().expect(SENT);
}

#[test]
fn the_answer_counts_whichever_screen_is_then_in_front() {
    let mut phone = sharing_a_move();
    phone.tap("Menu");
    phone.send(Event::Shared);
    phone.send(Event::Back);
    phone.expect(SENT);
}

#[test]
fn what_was_done_while_the_sheet_was_up_has_not_been_sent() {
    let mut phone = sharing_a_move();
    phone.tap_all(&["Menu", "Resign", "Resign"]);
    phone.send(Event::Shared);
    phone.settle();
    phone.expect(SEND);
}

#[test]
fn a_sheet_that_fails_leaves_the_link_on_the_clipboard_and_the_move_unsent() {
    let mut phone = sharing_a_move();
    phone.send(Event::ShareFailed);
    assert_eq!(
        phone.platform.clipboard.as_ref(),
        phone.platform.share_sheet.as_ref().unwrap().last()
    );
    phone.expect_all(&["Copied. Paste it into your chat.", SEND]);

    phone.platform.clipboard = None;
    phone.tap(SEND);
    phone.send(Event::ShareFailed);
    phone.expect_all(&["The link could not be copied", SEND]);
}
