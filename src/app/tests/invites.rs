//! The ways into a room, and what each server is told.

use alkkagi_online::client::SocketEvent;

use super::network::{LINK, World};
use super::phone::Phone;
use super::pretend::{Pretend, Wire};
use crate::input::Key;
use crate::platform::Event;

fn enter(world: &mut World, phone: usize, event: Event) {
    world[phone].tap_all(&["Friends", "Got an invite code?"]);
    let typed = matches!(event, Event::Typed(_));
    world[phone].send(event);
    if typed {
        world[phone].press(&[Key::Confirm]);
    }
    world.run(0.4);
}

#[test]
fn an_invite_joins_however_it_is_typed_or_pasted() {
    let message = format!("Come and play! {LINK}?utm_source=chat.");
    let typed = ["k7mp", "K7 MP", "Ｋ７ＭＰ"].map(|text| Event::Typed(text.to_owned()));
    let pasted =
        ["k7mp\n", "K7 MP", "Ｋ７ＭＰ", &message].map(|text| Event::Pasted(text.to_owned()));
    for event in typed.into_iter().chain(pasted) {
        let mut world = World::lobby(2, &[]);
        enter(&mut world, 1, event);
        world[1].expect("White: You");
    }
}

#[test]
fn the_pad_spells_a_code() {
    let mut world = World::lobby(2, &[]);
    for label in ["Friends", "Got an invite code?", "K", "7", "N", "Erase", "M", "P", "Join"] {
        world[1].tap(label);
    }
    world.until(1, "White: You");
}

#[test]
fn a_code_that_cannot_work_gets_a_message_that_names_the_cause() {
    let mut world = World::playing(4, &["2 : 2"]);
    let refused = |world: &mut World, code: &str, message: &str| {
        world.add(Pretend::phone(), world.devices.len() as u8);
        let phone = world.devices.len() - 1;
        enter(world, phone, Event::Pasted(code.to_owned()));
        world[phone].expect(message);
    };
    refused(&mut world, "K7MO", "A code never has I, L, O, 1 or 0. Check that O.");
    refused(&mut world, "K7MQ", "No room has that code. Check it, or ask for a new link.");
    refused(&mut world, "K7MP", "That room is full.");
    world[3].tap_all(&["Menu", "Leave", "Leave"]);
    world.run(0.2);
    refused(&mut world, "K7MP", "That room is in the middle of a game.");
}

#[test]
fn an_invite_during_a_game_asks_first_and_the_game_stays_saved() {
    let mut world = World::lobby(2, &[]);
    world[1].tap_all(&["Friends", "Two on one device", "Start"]);
    world[1].flick("Black stone 1", 12.0);
    world.open_link(1);
    world[1].expect("Your game here stays saved.");
    assert_eq!(world[1].platform.sockets_opened, 0);

    world[1].tap("Join");
    world.until(1, "White: You");
    world[1].tap_all(&["Back", "Leave", "Continue"]);
    world.until(1, "Turn 2 of 100");
}

#[test]
fn an_invite_during_an_online_game_asks_first() {
    let mut world = World::playing(2, &[]);
    world[0].send(Event::Link("https://home.test/r/AAAA".to_owned()));
    world[0].expect("You’ll leave the room you’re in.");
    world[0].tap("Not now");
    world[0].expect("Your turn");
}

#[test]
fn a_new_invite_is_not_held_up_by_a_room_that_has_since_closed() {
    let mut world = World::lobby(1, &[]);
    let seat = include_str!("../../../tests/samples/saves/1/servers.json");
    world.add(Pretend::phone().with_file("servers.json", seat.replace("K7MP", "AAAA")), 1);
    world.open_link(1);
    world.until(1, "White: You");
}

/// The address that the phone connects to, and its `hello`.
fn greeting(phone: &mut Phone) -> (Wire, Wire) {
    phone.send(Event::Socket(phone.platform.sockets_opened, SocketEvent::Opened));
    let mut wire = std::mem::take(&mut phone.platform.wire)
        .into_iter()
        .map(|(_, wire)| wire)
        .filter(|wire| *wire != Wire::Disconnect);
    phone.tap("Back");
    (wire.next().unwrap(), wire.next().unwrap())
}

#[test]
fn a_strange_server_is_contacted_only_after_asking_and_gets_its_own_secret() {
    let mut phone = Pretend::phone().launch();
    phone.send(Event::Link(LINK.to_owned()));
    let home = greeting(&mut phone);

    phone.send(Event::Link("alkkagi://join?server=https%3A%2F%2Ffar.test&code=K7MP".to_owned()));
    phone.expect("It’s on far.test, a server you haven’t used before.");
    assert_eq!(phone.platform.sockets_opened, 1);
    phone.tap("Join");
    let far = greeting(&mut phone);
    assert_eq!(far.0, Wire::Connect("wss://far.test/ws?room=K7MP".to_owned()));
    assert_ne!(far.1, home.1);

    let mut phone = phone.killed_and_restarted();
    phone.send(Event::Link("HTTPS://FAR.test:443/r/K7MP".to_owned()));
    assert_eq!(greeting(&mut phone), far);
}

#[test]
fn settings_can_change_the_server_and_a_bad_address_is_explained() {
    let mut phone = Pretend::phone().launch();
    phone.tap_all(&["Settings", "Server: home.test"]);
    phone.send(Event::Typed(":x".to_owned()));
    phone.tap("Save");
    phone.expect("A server’s address looks like example.com or 192.168.0.5:8080.");
    phone.send(Event::Pasted(" 192.168.0.5:8080/ ".to_owned()));
    phone.tap_all(&["Save", "Back", "Friends", "Invite friends · online", "Create room"]);
    assert_eq!(greeting(&mut phone).0, Wire::Connect("ws://192.168.0.5:8080/ws".to_owned()));
}

#[test]
fn a_code_is_found_in_a_sentence_and_several_likely_ones_are_offered() {
    let mut world = World::lobby(2, &[]);
    enter(&mut world, 1, Event::Pasted("code is quhb".to_owned()));
    world[1].expect("No room has that code. Check it, or ask for a new link.");
    world[1].tap("Back");
    world[1].expect("QUHB");

    world[1].send(Event::Pasted("was it QUHB or K7MP?".to_owned()));
    assert!(world[1].shows("Which room?") && world[1].shows("QUHB"));
    world[1].tap("K7MP");
    world.until(1, "White: You");
}

#[test]
fn a_rooms_code_is_not_taken_for_a_servers_address() {
    let advice = "That looks like a room’s code. Codes go under Friends, at “Got an invite code?”.";
    let mut phone = Pretend::phone().launch();
    phone.tap_all(&["Settings", "Server: home.test"]);
    phone.send(Event::Pasted(" Ｋ７ＭＰ\n".to_owned()));
    phone.expect(advice);
    for _ in 0..20 {
        phone.send(Event::Erase);
    }
    phone.send(Event::Typed("k7mp".to_owned()));
    phone.tap("Save");
    phone.expect(advice);
    assert_eq!(phone.shared.profile.settings.server, None);

    phone.send(Event::Typed(":8080".to_owned()));
    phone.tap("Save");
    phone.expect("Server: k7mp:8080");
}

#[test]
fn a_replay_is_shared_by_the_servers_public_address() {
    let shared_link = |phone: &mut Phone| {
        phone.platform.clipboard = Some(String::new());
        phone.send(Event::Link(include_str!("../../../tests/samples/replays/1.txt").to_owned()));
        phone.tap("Share");
        phone.platform.clipboard.clone().unwrap()
    };
    let mut phone = Pretend::phone().launch();
    phone.platform.public_address = Some("https://public.test".to_owned());
    assert!(shared_link(&mut phone).starts_with("https://public.test/replay#"));

    // Where the system cannot find it out, it is remembered from a room.
    let settings = r#"{"version":1,"data":{"server":"http://127.0.0.1:8080"}}"#;
    let mut world = World::lobby(1, &[]);
    world.add(Pretend::phone().with_file("settings.json", settings), 1);
    enter(&mut world, 1, Event::Pasted("K7MP".to_owned()));
    world[1].tap_all(&["Back", "Leave"]);
    world.restart_app(1);
    assert!(shared_link(&mut world[1]).starts_with("https://home.test/replay#"));
}
