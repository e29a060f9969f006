//! iOS fails every connection to the local network until the player has allowed it.

use alkkagi_online::client::SocketEvent;

use super::layout::{check, devices};
use super::phone::Phone;
use super::pretend::{Pretend, Wire};
use crate::app::ui::Kind;
use crate::platform::Event;

const ADVICE: &str = "If asked, allow Alkkagi to find devices on your local network. If you said no, \
    open the Settings app and turn on Local Network for Alkkagi.";
const GIVEN_UP: &str = "Cannot reach the server";

fn invited(mut system: Pretend, guards_local_network: bool, server: &str) -> Phone {
    system.guards_local_network = guards_local_network;
    let mut phone = system.launch();
    phone.send(Event::Link(format!("http://{server}/r/K7MP")));
    phone.activate("Enter");
    assert_eq!(phone.platform.sockets_opened, 1, "{server}");
    phone
}

fn socket(phone: &mut Phone, event: SocketEvent) {
    phone.send(Event::Socket(phone.platform.sockets_opened, event));
}

/// Fails each attempt to connect at once, and gives the next 1.3 seconds in which to start.
fn refuse(phone: &mut Phone, tries: u32) {
    for _ in 0..tries {
        socket(phone, SocketEvent::Closed);
        phone.wait(1.3);
    }
}

#[test]
fn the_app_asks_for_local_network_permission_and_joins_by_itself_once_it_is_given() {
    let mut phone = invited(Pretend::phone(), true, "192.168.0.5:8080");
    assert!(!phone.shows(ADVICE));
    refuse(&mut phone, 100);
    phone.expect(ADVICE);
    assert_eq!(phone.platform.sockets_opened, 101);

    socket(&mut phone, SocketEvent::Opened);
    assert!(
        matches!(phone.platform.wire.last(), Some((_, Wire::Send(text))) if text.contains("K7MP"))
    );
    assert!(!phone.shows(ADVICE));
}

#[test]
fn only_a_local_address_on_a_system_that_guards_them_gets_the_advice() {
    let local = ["10.0.0.2", "172.16.0.2:8080", "169.254.1.1", "[fd00::2]", "mac.local", "mac"];
    let others = ["far.test", "local.test", "172.32.0.2", "127.0.0.1:8080", "[::1]", "localhost"];
    for guards in [true, false] {
        for server in local.into_iter().chain(others) {
            let mut phone = invited(Pretend::phone(), guards, server);
            refuse(&mut phone, 3);
            let advised = guards && local.contains(&server);
            assert_eq!(
                (phone.shows(ADVICE), phone.shows(GIVEN_UP)),
                (advised, !advised),
                "{server}"
            );
        }
    }
}

#[test]
fn a_server_that_was_reached_and_then_fails_is_not_blamed_on_the_permission() {
    let mut phone = invited(Pretend::phone(), true, "192.168.0.5:8080");
    socket(&mut phone, SocketEvent::Opened);
    refuse(&mut phone, 2);
    phone.expect(GIVEN_UP);
    assert!(!phone.shows(ADVICE));
}

#[test]
fn going_back_stops_the_attempts_to_connect() {
    let mut phone = invited(Pretend::phone(), true, "192.168.0.5:8080");
    refuse(&mut phone, 3);
    phone.tap("Back");
    refuse(&mut phone, 3);
    assert_eq!(phone.platform.sockets_opened, 4);
}

#[test]
fn the_advice_on_local_network_permission_fits_every_screen() {
    for system in devices() {
        let mut phone = invited(system, true, "192.168.0.5:8080");
        refuse(&mut phone, 2);
        check(&phone);
        let advice = phone.nodes().iter().find(|node| node.id == "permission").unwrap();
        let lowest_line =
            phone.page.shapes.iter().filter(|shape| matches!(shape.kind, Kind::Text { .. }));
        let lowest_line = lowest_line.map(|shape| shape.centre.y).fold(0.0, f32::max);
        assert!(lowest_line <= advice.rect[1] + advice.rect[3], "{:?}", phone.viewport);
    }
}
