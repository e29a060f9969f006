//! The ways to play a friend, and an app that has no server.

use alkkagi_online::client::SocketEvent;

use super::layout::check_every_layout;
use super::phone::Phone;
use super::pretend::Pretend;
use crate::platform::Event;

fn with_no_server() -> Phone {
    Pretend { has_no_server: true, ..Pretend::phone() }.launch()
}

#[test]
fn with_no_server_nothing_that_needs_one_is_offered_until_one_is_given() {
    let mut phone = with_no_server();
    phone.tap("Friends");
    phone.expect_all(&[
        "Nearby",
        "By link",
        "Two on one device",
        "Needs a server. See how to get one.",
    ]);
    assert!(!phone.shows("Quick match") && !phone.shows("Got an invite code?"));
    check_every_layout(&mut phone);
    phone.tap("Invite friends · online");
    check_every_layout(&mut phone);
    phone.tap("Enter its address");
    phone.send(Event::Pasted("games.test".into()));
    phone.tap("Save");
    phone.expect_all(&["Quick match", "Got an invite code?"]);
    assert_eq!(phone.platform.sockets_opened, 0);

    phone.tap_all(&["Back", "Settings", "Server: games.test"]);
    phone.activate("UseDefault");
    phone.tap_all(&["Save", "Privacy"]);
    check_every_layout(&mut phone);
    phone.tap("OK");
    phone.expect("Server: None");
}

#[test]
fn with_no_server_a_link_still_opens_and_a_code_says_why_it_cannot() {
    let mut phone = with_no_server();
    phone.platform.clipboard = Some("K7MP".into());
    phone.tap_all(&["Friends", "Paste a link"]);
    phone.frame();
    phone.expect("A code needs a server, and you have none. Ask for the room’s link.");
    phone.platform.clipboard = Some("https://far.test/r/K7MP".into());
    phone.tap_all(&["OK", "Paste a link"]);
    phone.frame();
    phone.tap("Join");
    assert_eq!(phone.platform.sockets_opened, 1);
}

#[test]
fn a_server_that_cannot_be_reached_leads_to_the_other_ways() {
    let mut phone = Pretend::phone().launch();
    phone.tap_all(&["Friends", "Quick match"]);
    for socket in 1..=2 {
        phone.send(Event::Socket(socket, SocketEvent::Closed));
    }
    check_every_layout(&mut phone);
    phone.tap("Other ways to play");
    phone.expect_all(&["Nearby", "By link"]);
}
