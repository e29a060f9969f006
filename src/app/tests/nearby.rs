//! One phone hosts, and the others have no server either.

use alkkagi_online::hosting::{HostOrder, HostStatus};
use alkkagi_online::protocol::ToServer;

use super::network::World;
use super::pretend::Pretend;
use crate::platform::Event;
use crate::strings::{Language, Strings};

const WIFI: &str = "192.168.0.5:2580";
const HOTSPOT: &str = "10.42.0.1:2580";
const SHORT_GAME: [&str; 3] = ["Fewer stones", "Fewer stones", "Create room"];

fn link(address: &str) -> String {
    format!("http://{address}/r/K7MP")
}

fn hosting(phones: u8, wifi: Option<&str>, choices: &[&str]) -> World {
    let mut world = World::default();
    for number in 0..phones {
        world.add(
            Pretend { has_no_server: true, clipboard: Some(String::new()), ..Pretend::phone() },
            number,
        );
    }
    world.set_wifi(0, wifi);
    world[0].tap_all(&[&["Friends", "Nearby"], choices].concat());
    world.run(1.0);
    world
}

fn join(world: &mut World, phone: usize, address: &str) {
    world[phone].send(Event::Link(link(address)));
    world[phone].tap("Join");
    world.run(0.5);
}

fn playing() -> World {
    let mut world = hosting(2, Some(WIFI), &SHORT_GAME);
    join(&mut world, 1, WIFI);
    world.until(0, "Your turn");
    world
}

fn says(world: &World, phone: usize, words: &str) -> bool {
    world[phone].nodes().iter().any(|node| node.label.contains(words))
}

fn waiting_for_host(world: &World) -> String {
    format!("Waiting for {}…", world.name(0))
}

#[test]
fn a_room_shows_its_address_plays_to_a_rematch_and_tells_everyone_when_it_closes() {
    let mut world = hosting(2, Some(WIFI), &SHORT_GAME);
    world[0].expect_all(&[WIFI, "Waiting for friends"]);
    assert_eq!(world[0].platform.announced, [link(WIFI)]);
    world.check_layouts(0);
    join(&mut world, 1, WIFI);
    world.lose(0, 1);
    assert!(world[0].platform.situation.in_game, "the screen stays awake between games too");
    for phone in 0..2 {
        world[phone].activate("Share");
        assert!(world[phone].platform.clipboard.as_ref().unwrap().starts_with("alkkagi://replay#"));
        world[phone].tap("Play again");
    }
    world.lose(1, 0);

    world[0].tap("Leave");
    world.check_layouts(0);
    world[0].tap("Close the room");
    world.run(0.5);
    let farewell = format!("{} was hosting it, and has gone.", world.name(0));
    world[1].expect_all(&["The room has closed", &farewell]);
    assert!(!world[1].shows("Make a room") && !world.is_listening() && world.room.is_none());
    assert!(
        !world[0].platform.situation.in_game
            && world[0].shared.profile.servers.pending_requests().count() == 0
    );
}

#[test]
fn a_hidden_or_killed_host_is_waited_for_by_name_and_costs_nobody_a_turn() {
    let mut world = playing();
    let waiting = waiting_for_host(&world);
    world[0].send(Event::Hidden);
    world.run(100.0);
    world[1].expect(&waiting);
    world.check_layouts(1);
    world.restart_app(1);
    world.until(1, &waiting);

    world[0].send(Event::Shown);
    world.until(1, "Black’s turn");
    world.restart_app(0);
    world.until(0, "Your turn");
    world.until(1, "Black’s turn");
    world[1].expect("Turn 1 of 100");
    world.assert_screens_agree();
}

#[test]
fn a_lobby_stays_open_while_its_host_is_sending_the_link() {
    let mut world = hosting(2, Some(WIFI), &SHORT_GAME);
    world[0].send(Event::Hidden);
    world.run(1.0);
    join(&mut world, 1, WIFI);
    world[1].expect("Black: Away");
    world[0].send(Event::Shown);
    world.until(0, "Your turn");
}

#[test]
fn with_no_wi_fi_the_host_is_told_and_the_room_opens_once_there_is_one() {
    let mut world = hosting(1, None, &SHORT_GAME);
    world.run(60.0);
    world[0].expect("No Wi-Fi or hotspot");
    assert!(says(&world, 0, "let a friend join it"));
    world.check_layouts(0);
    world.set_wifi(0, Some(WIFI));
    world.until(0, WIFI);

    world.set_wifi(0, None);
    world.until(0, "No Wi-Fi or hotspot");
    world[0].tap("Back");
    world.run(0.3);
    assert!(!world.is_listening());
    world.set_wifi(0, Some(WIFI));
    world[0].tap_all(&["Back", "Back to room"]);
    world.until(0, WIFI);
}

#[test]
fn a_new_address_is_shown_to_the_host_and_the_game_goes_on_there() {
    let mut world = playing();
    world.set_wifi(0, Some(HOTSPOT));
    world.until(0, HOTSPOT);
    world[0].expect("Your address has changed. Friends must scan the new code.");
    assert_eq!(world[0].platform.announced, [link(WIFI), link(HOTSPOT)]);
    world.run(45.0);
    world.check_layouts(0);
    join(&mut world, 1, HOTSPOT);
    world.run(45.0);
    let guest = world.name(1);
    world[1].expect("Waiting for the host…");
    world[0].expect(&format!("Who is {guest}?"));
    (0..2).for_each(|phone| world.check_layouts(phone));
    world[0].tap(&guest);
    world.run(0.5);
    world[0].tap("Back");
    world.until(0, "Turn 1 of 100");
    world.lose(0, 1);
}

/// The game's guest has the old address, and the third phone has come to the new one.
fn stranger_at_the_door(is_locked: bool) -> World {
    let mut world = hosting(3, Some(WIFI), &SHORT_GAME);
    join(&mut world, 1, WIFI);
    world.until(0, "Your turn");
    world[0].shared.tables.online.send(ToServer::Lock { locked: is_locked });
    world.run(0.5);
    world.set_wifi(0, Some(HOTSPOT));
    world.until(0, HOTSPOT);
    world[0].tap("Back");
    join(&mut world, 2, HOTSPOT);
    world.until(0, &format!("Who is {}?", world.name(2)));
    world
}

#[test]
fn a_stranger_at_a_locked_rooms_new_address_sees_nothing_and_the_guest_still_gets_in() {
    let mut world = stranger_at_the_door(true);
    world.check_layouts(0);
    world[0].tap("Not now");
    world[0].expect("Menu");
    world.until(0, "Keep them out");
    assert!(world[2].shared.tables.online.people().is_none());
    world[0].tap("Keep them out");
    world.until(2, &Strings::of(Language::English).people.is_locked);

    join(&mut world, 1, HOTSPOT);
    let guest = world.name(1);
    world[0].tap(&guest);
    world.run(0.5);
    world.lose(0, 1);
}

#[test]
fn a_guest_who_was_taken_for_someone_new_is_given_the_seat_from_their_card() {
    let mut world = stranger_at_the_door(false);
    world[0].tap("Someone new");
    world.run(0.5);
    assert_eq!(world.view(2).seat, None);
    world[0].tap_all(&["Menu", "People"]);
    world[0].activate("Person(3)");
    world.check_layouts(0);
    let guest = world.name(1);
    world[0].tap(&format!("This is {guest}"));
    world.run(0.5);
    assert_eq!(world.view(2).seat.map(|seat| seat.index()), Some(1));
}

#[test]
fn a_second_window_says_where_the_room_is_and_changes_no_save() {
    let world = playing();
    let files = world[0].platform.files.clone();
    let mut second = Pretend { files: files.clone(), ..Pretend::phone() }.launch();
    second.send(Event::Host(HostStatus::InOtherWindow));
    second.expect(&Strings::of(Language::English).friends.in_other_window);
    second.tap_all(&["Back", "Friends", "Nearby", "Create room", "Create room"]);
    second.send(Event::Host(HostStatus::InOtherWindow));
    second.expect("Cannot open the room");
    assert_eq!(second.platform.files["servers.json"], files["servers.json"]);
    assert!(second.platform.wire.is_empty());
    assert!(!second.platform.host_orders.contains(&HostOrder::Close));
}

#[test]
fn a_host_whose_disk_fills_is_told_and_plays_on() {
    let mut world = playing();
    world[0].send(Event::Host(HostStatus::CannotSave));
    world[0].expect(&Strings::of(Language::English).cannot_save_why);
    world.lose(0, 1);
}

#[test]
fn a_host_who_only_watches_a_party_is_asked_before_anything_closes_it() {
    let mut world = hosting(2, Some(WIFI), &["Party", "Create party"]);
    world.check_layouts(0);
    world[0].activate("People");
    world[0].activate("Person(1)");
    world[0].tap("Just watch");
    world.run(0.5);
    world.restart_app(0);
    world.until(0, WIFI);
    world[0].send(Event::Link(link(WIFI)));
    world[0].expect(WIFI);
    world[0].send(Event::Back);
    world[0].tap("Stay");
    world[0].send(Event::Link("https://far.test/r/2345".into()));
    assert!(
        world[0]
            .nodes()
            .iter()
            .any(|it| it.label.ends_with("Your nearby room will close for everyone."))
    );
    world[0].tap("Join");
    world.until(0, "Cannot reach the server");
    world[0].tap("Back to room");
    world.until(0, WIFI);
    assert!(world.room.is_some());
}

#[test]
fn the_desktops_flag_opens_a_room_for_two_and_then_returns_to_it() {
    let mut world = World::default();
    world.add(Pretend::phone(), 0);
    world.set_wifi(0, Some(WIFI));
    let mut members = Vec::new();
    for _ in 0..2 {
        world.restart_app(0);
        world[0].send(Event::OpenNearby);
        world.until(0, WIFI);
        members.push(world.room.as_ref().unwrap().members().collect::<Vec<_>>());
    }
    assert!(members[0] == members[1] && world.view(0).seats.len() == 2);
}

#[test]
fn forgetting_does_not_go_on_knocking_at_a_friends_phone() {
    let mut world = playing();
    world[0].tap_all(&["Menu", "Leave", "Close the room"]);
    world.run(0.5);
    world[1].tap("Back");
    for id in ["Settings", "Name", "Forget", "GoAhead"] {
        world[1].activate(id);
    }
    world.run(3.0);
    assert_eq!(world[1].shared.profile.servers.pending_requests().count(), 0);
}

#[test]
fn a_host_is_told_to_turn_a_vpn_off_only_while_there_is_one() {
    let mut world = hosting(1, Some(WIFI), &SHORT_GAME);
    assert!(!says(&world, 0, "VPN"));
    for is_up in [true, false] {
        world[0].send(Event::Host(HostStatus::Vpn(is_up)));
        assert_eq!(says(&world, 0, "VPN"), is_up);
        world[0].expect_all(&[WIFI, "Waiting for friends"]);
        world.check_layouts(0);
    }
}

#[test]
fn guests_are_told_what_to_do_on_a_wi_fi_with_no_internet() {
    let mut world = hosting(2, Some(WIFI), &SHORT_GAME);
    assert!(says(&world, 0, "turn mobile data off"));
    join(&mut world, 1, HOTSPOT);
    world.until(1, "Cannot reach the server");
    assert!(says(&world, 1, "turn mobile data off"));
    world.check_layouts(1);
}

#[test]
fn a_host_who_shares_the_link_is_told_to_come_back_and_a_guest_is_not() {
    let mut world = hosting(2, Some(WIFI), &["2 : 2", "Create room"]);
    join(&mut world, 1, WIFI);
    assert!(!says(&world, 0, "Come straight back"));
    (0..2).for_each(|phone| world[phone].tap("Share"));
    world.run(10.0);
    assert!(says(&world, 0, "Come straight back") && !says(&world, 1, "Come straight back"));
    world.check_layouts(0);
}

#[test]
fn nobody_is_offered_to_go_on_without_the_host_who_serves_the_room() {
    let mut world = playing();
    world.lose(1, 0);
    world[1].tap("Play again");
    world[0].send(Event::Hidden);
    world.run(70.0);
    assert!(!world[1].shows("Go on without them"));
    world[1].shared.tables.online.send(ToServer::DropAbsent);
    world.run(0.5);
    assert!(world.room.as_ref().unwrap().includes(world.player(0)));
}
