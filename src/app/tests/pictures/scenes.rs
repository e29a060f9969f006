//! The screens and moments that are pictured. Each is reached as a player reaches it, on a phone
//! whose clock, date and random numbers are fixed.

use std::f64::consts::FRAC_PI_2;

use alkkagi_online::hosting::HostStatus;
use alkkagi_rules::physics::{Flick, Kit, Side, Vector};
use strum::VariantArray;

use crate::app::tests::by_link;
use crate::app::tests::network::World;
use crate::app::tests::phone::{Phone, THREE_IN_A_ROW};
use crate::app::tests::pretend::Pretend;
use crate::app::tests::shots::DOUBLE;
use crate::app::tests::study::HISTORY;
use crate::app::tests::{ladder, matches, teaching};
use crate::input::Phase;
use crate::platform::Event;
use crate::strings::{Language, Strings};

/// Is given each scene's name, and the phone that shows it.
pub type Visitor<'a> = &'a mut dyn FnMut(&str, &mut Phone);

pub fn visit_all(visit: Visitor) {
    menus(visit);
    boards(visit);
    a_shot(visit);
    teaching(visit);
    a_room(visit);
    a_nearby_room(visit);
    by_link(visit);
}

fn system() -> Pretend {
    let system = Pretend { today: "2027-01-31".parse().unwrap(), ..Pretend::sized(360.0, 640.0) };
    system.with_file("history.json", HISTORY)
}

/// The phone at rest, after a tap on each label from Home.
pub fn after(labels: &[&str]) -> Phone {
    let mut phone = system().launch();
    tap(&mut phone, labels);
    phone
}

fn tap(phone: &mut Phone, labels: &[&str]) {
    phone.tap_all(labels);
    run(phone, 1.0);
    phone.settle();
}

fn run(phone: &mut Phone, seconds: f64) {
    for _ in 0..(seconds * 50.0).round() as u32 {
        phone.wait(0.02);
    }
}

fn menus(visit: Visitor) {
    let mut first_launch = Pretend::sized(360.0, 640.0).launch_without_skipping_guide();
    run(&mut first_launch, 1.0);
    visit("guide", &mut first_launch);

    let menus: [(&str, &[&str]); 16] = [
        ("home", &[]),
        ("settings", &["Settings"]),
        ("name", &["Settings", "Your name"]),
        ("set-up", &["Play the computer"]),
        ("set-up-options", &["Friends", "Two on one device", "Options"]),
        ("ranks", &["Ranks"]),
        ("pause", &["Play the computer", "Start", "Pause"]),
        ("todays-shot", &["Today’s shot"]),
        ("past-days", &["Today’s shot", "Past days"]),
        ("friends", &["Friends"]),
        ("join", &["Friends", "Got an invite code?"]),
        ("by-link", &["Friends", "By link"]),
        ("learn", &["Learn"]),
        ("how-to-play", &["Learn", "How to play"]),
        ("drills", &["Learn", "Drills"]),
        ("replays", &["Learn", "Replays"]),
    ];
    for (name, labels) in menus {
        visit(name, &mut after(labels));
    }

    let mut phone = after(&[]);
    let replay = include_str!("../../../../tests/samples/replays/1.txt");
    phone.send(Event::Link(replay.to_owned()));
    tap(&mut phone, &["Review"]);
    visit("review", &mut phone);

    let mut phone = after(&[]);
    phone.send(Event::Link(DOUBLE.to_owned()));
    tap(&mut phone, &[]);
    visit("shared-shot", &mut phone);
}

fn boards(visit: Visitor) {
    for board in Kit::VARIANTS {
        let (name, board) =
            (format!("board-{board}"), Strings::of(Language::English).kit(*board).0);
        visit(&name, &mut after(&["Play the computer", board, "Start"]));
    }
    let beaten = r#"{"version":3,"data":{"drills_begun":[],"days":{},"ranks_beaten":10,"marks":[[10,"double"],[2,"second"]]}}"#;
    let mut phone = Pretend::sized(360.0, 640.0).with_file("progress.json", beaten).launch();
    tap(&mut phone, &["Ranks", "1 dan, Sareu, beaten", "Play with jade"]);
    visit("ranks-beaten", &mut phone);
    tap(&mut phone, &["Go second"]);
    visit("board-in-jade", &mut phone);

    visit("placing", &mut after(&["Play the computer", "Free placement", "Start"]));
    visit("map", &mut map());

    let mut phone = after(&["Friends", "Two on one device", "Start"]);
    phone.platform.viewport = Pretend::sized(640.0, 360.0).viewport;
    run(&mut phone, 0.1);
    visit("landscape", &mut phone);
}

/// The coach's map, for a stone that has flicks of every kind.
pub fn map() -> Phone {
    let mut phone = after(&["Today’s shot"]);
    tap(&mut phone, &["Map"]);
    phone
}

/// Three stones a side on one device, with a finger pulling Black's first.
pub fn aiming() -> Phone {
    let mut phone =
        after(&[&["Friends", "Two on one device"], &THREE_IN_A_ROW[..], &["Start"]].concat());
    phone.pull("Black stone 1", 150.0);
    run(&mut phone, 0.2);
    phone
}

fn a_shot(visit: Visitor) {
    let mut phone = aiming();
    visit("shot-aim", &mut phone);
    let finger = phone.find("Black stone 1, selected") + Vector::new(0.0, 150.0);
    phone.touch(1, Phase::Up, finger);
    run(&mut phone, 0.66);
    visit("shot-hit", &mut phone);
    run(&mut phone, 0.46);
    visit("shot-fall", &mut phone);
    phone.settle();
    for (stone, pull) in [("White stone 2", 150.0), ("Black stone 3", 150.0)] {
        phone.flick(stone, pull);
        phone.settle();
    }
    run(&mut phone, 2.0);
    phone.settle();
    visit("shot-result", &mut phone);
}

fn teaching(visit: Visitor) {
    let mut phone = after(&["Play the computer", "Start"]);
    let finger = phone.pull("Black stone 3", 90.0);
    phone.touch(1, Phase::Move, finger + Vector::new(6.0, 0.0));
    visit("aim-guide", &mut phone);
    visit("coach", &mut after(&["Challenge Kkuri", "Coach"]));
    let mut phone = after(&["Challenge Kkuri"]);
    ladder::win(&mut phone);
    visit("promotion", &mut phone);
    let mut phone = after(&["Play the computer", "Start"]);
    while phone.said("commentary").is_none() {
        let stone = phone.table().position.stones_of(Side::Black).next().unwrap().0;
        phone.play(Flick::nearest(stone, FRAC_PI_2, 0.6));
        phone.settle();
    }
    visit("commentary", &mut phone);

    let moments = [
        ("missed-chance", teaching::lost_game()),
        ("match-break", matches::at_break()),
        ("match-decided", matches::decided()),
    ];
    for (name, mut phone) in moments {
        phone.platform.viewport = system().viewport;
        run(&mut phone, 1.0);
        visit(name, &mut phone);
    }
}

fn a_room(visit: Visitor) {
    let mut world = World::default();
    for number in 0..2 {
        world.add(system(), number);
    }
    world[0].tap_all(&["Friends", "Invite friends · online", "Create room"]);
    world.run(1.0);
    visit("room-lobby", &mut world[0]);
    world.gather();
    world.run(1.0);
    visit("room-game", &mut world[0]);
    world[1].tap_all(&["Menu", "Leave", "Leave"]);
    world.run(3.0);
    visit("room-result", &mut world[0]);
}

/// With all that a host may have to be told.
fn a_nearby_room(visit: Visitor) {
    let mut world = World::default();
    world.add(Pretend { clipboard: Some(String::new()), ..system() }, 0);
    world.set_wifi(0, Some("192.168.0.5:2580"));
    world[0].tap_all(&["Friends", "Nearby", "Create room"]);
    world.run(1.0);
    world[0].send(Event::Host(HostStatus::Vpn(true)));
    world[0].tap("Copy link");
    world.run(4.0);
    visit("room-nearby", &mut world[0]);
}

fn by_link(visit: Visitor) {
    let mut phones = Vec::from(by_link::friends(&[]));
    phones.push(by_link::phone(50, "Sora"));
    phones.iter_mut().for_each(|phone| phone.platform.viewport = system().viewport);
    let [mina, jun, sora] = &mut phones[..] else { unreachable!() };
    let first = by_link::take_move(mina, by_link::NUDGE).unwrap();
    jun.send(Event::Link(first.clone()));
    visit("link-seat", jun);
    for (friend, pull) in [(sora, by_link::THROW), (jun, 70.0)] {
        by_link::open(friend, &first);
        by_link::open(mina, &by_link::take_move(friend, pull).unwrap());
    }
    visit("link-two-moves", mina);
    mina.activate("Keep(1)");
    tap(mina, &[]);
    visit("link-board", mina);
    tap(mina, &["Menu", "Home", "Your move"]);
    visit("link-list", mina);
}
