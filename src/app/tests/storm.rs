//! Three phones in one room, each worked at random. `SEEDS=1000` runs that many storms.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use alkkagi_online::client::Status;
use alkkagi_rules::bot::{self, Dice};
use alkkagi_rules::physics::Vector;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::by_link;
use super::layout::{check, devices};
use super::network::{LINK, Signal, World};
use super::phone::Phone;
use super::restarts::{assert_restart_changes_nothing, what_is_said};
use super::shots::DOUBLE;
use super::study::HISTORY;
use crate::app::screens::room::View;
use crate::input::{Key, KeyPress, Phase};
use crate::platform::{Event, Role};

const PHONES: usize = 3;
const USUAL_SEEDS: u64 = 9;
const STEPS: usize = 1_200;

const KEYS: [Key; 9] = {
    use Key::*;
    [Left, Right, Up, Down, Previous, Next, Confirm, Back, Tab]
};
const TEXTS: [&str; 11] = [
    super::transfer::SAMPLE,
    include_str!("../../../tests/samples/moves/1.txt"),
    LINK,
    "k7mp",
    "K7MP or QUHB",
    "https://elsewhere.test/r/2345",
    "https://home.test/replay#AAAA",
    include_str!("../../../tests/samples/replays/1.txt"),
    DOUBLE,
    "알까기 ｘ\n\t",
    "",
];

struct Storm {
    seed: u64,
    world: World,
    dice: Dice,
    visited: BTreeSet<String>,
    /// What each phone said when a restart was last tried on it.
    restarted_at: [Vec<(String, String)>; PHONES],
    restarts: usize,
}

impl Storm {
    fn new(seed: u64) -> Self {
        let choices: [&[&str]; 6] = [
            &[],
            &["2 : 2", "Classic", "Rows"],
            &["Free placement", "One game"],
            &["Extreme", "One game"],
            &["Janggi", "Free placement"],
            &["Fewer stones", "Fewer stones", "Rows", "Match"],
        ];
        let mut world = World::lobby(PHONES as u8, choices[seed as usize % choices.len()]);
        world[1].platform.files.insert("history.json".into(), HISTORY.into());
        world.restart_app(1);
        // Only this phone animates, so that the others' layouts can be checked at any moment.
        world[2].platform.preferences.reduced_motion = false;
        world.open_link(1);
        // The third phone is on its first launch.
        world[2].platform.files.clear();
        world[2] = world[2].platform.clone().launch_without_skipping_guide();
        // Chance seldom leads as far as these screens.
        match seed % USUAL_SEEDS {
            8 => {
                go_home(&mut world, 0);
                world[0].tap_all(&["Friends", "Invite friends · online", "Party", "Create party"]);
                world.run(0.6);
                let link =
                    world[0].nodes().iter().find(|node| node.id == "link").unwrap().label.clone();
                go_home(&mut world, 1);
                for phone in [1, 2] {
                    world[phone].send(Event::Link(link.clone()));
                    world.run(0.3);
                }
                world[0].tap("Start");
                world.run(0.3);
                let with_bye = (0..PHONES).find(|phone| world[*phone].shows("Bracket")).unwrap();
                world[with_bye].tap("Invite");
            }
            6 => {
                go_home(&mut world, 1);
                for id in [
                    "Friends",
                    "Play(OneDevice)",
                    "Options",
                    "Opening(FreePlacement)",
                    "Start",
                    "Ready",
                ] {
                    world[1].activate(id);
                }
            }
            7 => {
                world[2].send(Event::Link(DOUBLE.to_owned()));
                world.run(8.0);
                world[2].activate("Try");
            }
            3 => {
                world[1].platform.has_no_server = true;
                world.restart_app(1);
                go_home(&mut world, 1);
                world[1].tap_all(&["Friends", "Invite friends · online"]);
            }
            1 => {
                go_home(&mut world, 1);
                // The progress in the link cannot be from the future.
                world[1].platform.today = "2027-06-01".parse().unwrap();
                world[1].send(Event::Link(super::transfer::SAMPLE.to_owned()));
            }
            5 => {
                for id in ["People", "Person(1)"] {
                    world[0].activate(id);
                }
            }
            4 => {
                for id in ["People", "Person(2)", "Name"] {
                    world[1].activate(id);
                }
            }
            2 => {
                go_home(&mut world, 1);
                world[1].tap_all(&["Settings", "Move to a new phone"]);
                world[2].tap("Skip");
                world[2].tap_all(&["Challenge Kkuri", "Coach"]);
            }
            0 => {
                let [mut mina, jun] = by_link::friends(&[]);
                let first = by_link::take_move(&mut mina, by_link::NUDGE).unwrap();
                for pull in [by_link::NUDGE, by_link::THROW] {
                    let mut browser = jun.platform.clone().launch();
                    by_link::open(&mut browser, &first);
                    by_link::open(&mut world[2], &by_link::take_move(&mut browser, pull).unwrap());
                }
                go_home(&mut world, 1);
                by_link::open(&mut world[1], &first);
                world[1].tap("Menu");
                world[0].platform.today = "2027-02-01".parse().unwrap();
                world[0].send(Event::Link(super::transfer::SAMPLE.to_owned()));
                world[0].tap("Bring it over");
            }
            _ => {}
        }
        let visited = (0..PHONES).map(|number| screen_name(&world[number])).collect();
        Self {
            seed,
            world,
            dice: bot::dice(seed),
            visited,
            restarted_at: Default::default(),
            restarts: 0,
        }
    }

    fn random_step(&mut self) {
        let (world, dice) = (&mut self.world, &mut self.dice);
        let number = dice.random_range(0..PHONES);
        match dice.random_range(0..200) {
            0 => restart(world, number),
            1..4 => {
                let signals =
                    [Signal::Good, Signal::Good, Signal::Good, Signal::Dead, Signal::Deaf];
                world.devices[number].signal = *signals.choose(dice).unwrap();
            }
            4 => world.run(dice.random_range(5.0..35.0)),
            5 => go_home(world, number),
            6..30 => world.run(dice.random_range(0.1..1.0)),
            _ => random_input(&mut world[number], dice),
        }
        let phone = &world[number];
        assert!(phone.page.buttons.iter().any(|button| button.enabled), "{:?}", phone.nodes());
        if phone
            .shared
            .profile
            .settings
            .reduced_motion
            .unwrap_or(phone.platform.preferences.reduced_motion)
        {
            check(phone);
        }
        self.visited.insert(screen_name(phone));

        // A copy is restarted, so that the storm goes on from where it was.
        let (said, last) = (what_is_said(phone), &mut self.restarted_at[number]);
        if is_at_rest_offline(phone) && std::mem::replace(last, said) != *last {
            assert_restart_changes_nothing(phone);
            self.restarts += 1;
        }
    }
}

impl Drop for Storm {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("in the storm with seed {}", self.seed);
        }
    }
}

/// A notice, a warning or a stamp is about something that has just happened, and no restart repeats it.
fn is_at_rest_offline(phone: &Phone) -> bool {
    let is_passing = phone.navigator.front_name() == "NoticeCard"
        || phone.said("warning").or(phone.said("stamp")).is_some();
    !phone.navigator.has_room() && !phone.page.moving && !phone.is_hidden && !is_passing
}

/// A player who is in a room comes back to it, at the board if that is where they were.
fn restart(world: &mut World, number: usize) {
    let moment = |phone: &Phone| {
        let connection = phone.shared.tables.online.connection()?;
        let room = connection.latest().filter(|_| connection.status() == Status::Seated)?;
        Some((room.code.clone(), room.game, room.turn, room.phase, room.seat))
    };
    let (before, screen) = (moment(&world[number]), screen_name(&world[number]));
    world.restart_app(number);
    assert!(before.is_none() || world[number].navigator.has_room());
    world.run(0.5);
    if screen == "Board" && before.is_some() && moment(&world[number]) == before {
        assert_eq!(screen_name(&world[number]), screen);
    }
}

fn random_input(phone: &mut Phone, dice: &mut Dice) {
    if dice.random_bool(0.9) {
        phone.look();
    }
    let text = TEXTS.choose(dice).unwrap().to_string();
    let event = match dice.random_range(0..100) {
        0..35 => return drag(phone, dice, |role| role != Role::Img, 4.0),
        35..55 => return drag(phone, dice, |role| role == Role::Img, 150.0),
        55..62 => {
            let phase = *[Phase::Down, Phase::Move, Phase::Up, Phase::Cancel].choose(dice).unwrap();
            let at = scatter(dice, phone.viewport.height.into());
            return phone.touch(dice.random_range(1..4), phase, at);
        }
        62..65 => {
            let other = devices().collect::<Vec<_>>().choose(dice).unwrap().clone();
            phone.platform.viewport = other.viewport;
            phone.platform.preferences.language = other.preferences.language;
            return phone.frame();
        }
        65..83 => {
            let (shift, repeat) = (dice.random_bool(0.2), dice.random_bool(0.1));
            Event::Key(KeyPress { key: *KEYS.choose(dice).unwrap(), shift, repeat })
        }
        83..86 => Event::Stick(scatter(dice, 0.8)),
        86 => Event::Typed(text),
        87 => Event::Pasted(text),
        88 if dice.random_bool(0.2) => Event::Answered(text),
        88 => Event::Link(text),
        89 => Event::Erase,
        90 => Event::Back,
        91 => Event::Interrupted,
        92 => Event::Covered,
        93 => Event::Hidden,
        94..97 => Event::Shown,
        97 => Event::Focus(phone.nodes().choose(dice).unwrap().id.clone()),
        _ => Event::Activate(phone.nodes().choose(dice).unwrap().id.clone()),
    };
    phone.send(event);
}

/// Drags from the middle of a random node, by up to `reach` each way.
fn drag(phone: &mut Phone, dice: &mut Dice, is_wanted: fn(Role) -> bool, reach: f64) {
    let nodes: Vec<_> = phone.nodes().iter().filter(|node| is_wanted(node.role)).collect();
    let Some(from) = nodes.choose(dice).map(|node| phone.find(&node.label)) else { return };
    let to = from + scatter(dice, reach);
    for (phase, at) in [(Phase::Down, from), (Phase::Move, to), (Phase::Up, to)] {
        phone.touch(1, phase, at);
    }
}

fn scatter(dice: &mut Dice, reach: f64) -> Vector {
    Vector::new(dice.random_range(-reach..reach), dice.random_range(-reach..reach))
}

/// Goes back to Home using only the buttons on the screen.
fn go_home(world: &mut World, number: usize) {
    let ways_out = [
        "Home",
        "Leave",
        "Back",
        "NotNow",
        "Neither",
        "Ours",
        "Passed",
        "KeepWaiting",
        "TakeTurns",
        "Bracket",
        "GoOn",
        "Pause",
        "Menu",
    ];
    let phone = &mut world[number];
    phone.send(Event::Interrupted);
    for _ in 0..50 {
        if phone.navigator.front_name() == "Home" {
            return;
        }
        let way = ways_out.into_iter().find(|id| phone.page.button(id).is_some());
        let way = way.unwrap_or_else(|| panic!("no way out of {:?}", phone.nodes()));
        phone.activate(way);
    }
    panic!("the way out goes round in circles: {:?}", phone.nodes());
}

/// A room goes by the name of the view that it shows.
fn screen_name(phone: &Phone) -> String {
    match phone.navigator.front_name() {
        "Room" => format!("{:?}", View::of(&phone.shared.tables.online)),
        name => name.to_owned(),
    }
}

/// The name of each screen whose source is in that folder.
fn screens_in(folder: &Path) -> BTreeSet<String> {
    let mut screens = BTreeSet::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            screens.extend(screens_in(&path));
        } else {
            let source = fs::read_to_string(path).unwrap();
            let names = source.lines().filter_map(|line| line.strip_prefix("impl Screen for "));
            screens.extend(names.map(|name| name.trim_end_matches(" {").to_owned()));
        }
    }
    screens
}

#[test]
fn no_storm_of_input_on_any_screen_panics_spoils_a_layout_leaves_no_way_home_or_is_undone_by_a_restart()
 {
    let (mut visited, mut restarts) = (BTreeSet::new(), 0);
    for seed in 0..env::var("SEEDS").map_or(USUAL_SEEDS, |seeds| seeds.parse().unwrap()) {
        let mut storm = Storm::new(seed);
        for _ in 0..STEPS {
            storm.random_step();
        }
        for number in 0..PHONES {
            go_home(&mut storm.world, number);
        }
        visited.append(&mut storm.visited);
        restarts += storm.restarts;
    }
    assert!(restarts > 500, "only {restarts} restarts were tried");
    let screens = screens_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app/screens"));
    assert_eq!(visited, screens, "the storms must reach every screen");
}
