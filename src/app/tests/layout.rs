//! Every screen, at every size, in both languages.

use std::collections::BTreeSet;

use alkkagi_online::protocol::{Alias, Nickname};
use macroquad::math::Rect;

use super::network::World;
use super::phone::Phone;
use super::pretend::Pretend;
use super::study::HISTORY;
use crate::app::lessons::LESSONS;
use crate::app::ui::{Cut, Face, Fonts, Kind, Page, Shape, theme};
use crate::input::Phase;
use crate::platform::Event;
use crate::strings::{FILES, Language, Strings};

pub fn check(phone: &Phone) {
    let (viewport, screen) = (phone.viewport, phone.navigator.front_name());
    let [top, right, bottom, left] = viewport.insets;
    let safe = Rect::new(left, top, viewport.width - left - right, viewport.height - top - bottom)
        .inset(-0.01);
    let furthest = phone.page.scrolling.map_or(0.0, |scrolling| scrolling.furthest);
    let safe = safe.centred(safe.w, safe.h + 2.0 * furthest);
    for node in phone.nodes() {
        let rect = Rect::new(node.rect[0], node.rect[1], node.rect[2], node.rect[3]);
        // A piece may hang over the edge of a board that fills the screen.
        let rect = if node.id.starts_with("stone-") { rect.inset(rect.w / 4.0) } else { rect };
        assert_eq!(
            safe.combine_with(rect).size().round(),
            safe.size().round(),
            "{node:?} in {viewport:?}"
        );
        assert_eq!(phone.nodes().iter().filter(|other| other.id == node.id).count(), 1, "{node:?}");
    }
    for button in &phone.page.buttons {
        assert!(button.rect.size().min_element() >= 47.99, "{button:?} in {viewport:?}");
        let overlapping =
            phone.page.buttons.iter().filter(|other| other.rect.overlaps(&button.rect.inset(0.1)));
        assert_eq!(overlapping.count(), 1, "{button:?} in {viewport:?}");
    }
    for shape in &phone.page.shapes {
        if let Kind::Text { text, size, face: Face::Text | Face::Strong | Face::Display } =
            &shape.kind
        {
            assert!(*size >= 11.0, "{text:?} is {size} dp on {screen:?} in {viewport:?}");
        }
    }
}

/// Every word that is drawn with the usual size of text is drawn at twice that size too.
pub fn check_words(phone: &mut Phone) {
    let mut words_at = |scale| -> BTreeSet<String> {
        phone.platform.text_scale = scale;
        phone.frame();
        let texts = phone.page.shapes.iter().filter_map(|shape| match &shape.kind {
            // A janggi piece is part of a picture, which may give way.
            Kind::Text { text, face, .. } if *face != Face::Piece => Some(text),
            _ => None,
        });
        texts.flat_map(|text| text.split(' ')).map(str::to_owned).collect()
    };
    let (large, usual) = (words_at(Some(2.0)), words_at(None));
    let lost: Vec<_> = usual.difference(&large).collect();
    assert!(
        lost.is_empty(),
        "{lost:?} on {} in {:?}",
        phone.navigator.front_name(),
        phone.viewport
    );
}

/// Checks the screen that is up at every size and in both languages.
pub fn check_every_layout(phone: &mut Phone) {
    let with_large_text = phones().map(|it| Pretend { text_scale: Some(2.0), ..it });
    for system in with_large_text.chain(devices()).chain([Pretend::phone()]) {
        phone.platform.viewport = system.viewport;
        phone.platform.text_scale = system.text_scale;
        phone.platform.preferences.language = system.preferences.language;
        phone.frame();
        check(phone);
    }
    check_words(phone);
}

pub fn devices() -> impl Iterator<Item = Pretend> {
    let sizes = [
        (320.0, 568.0, [20.0, 0.0, 0.0, 0.0]),
        (360.0, 640.0, [0.0; 4]),
        (390.0, 844.0, [47.0, 0.0, 34.0, 0.0]),
        (640.0, 360.0, [0.0; 4]),
        (844.0, 390.0, [0.0, 47.0, 21.0, 47.0]),
        (820.0, 1180.0, [0.0; 4]),
        (1920.0, 1080.0, [0.0; 4]),
    ];
    sizes.into_iter().flat_map(|(width, height, insets)| {
        ["en", "ko"].map(|language| {
            let mut system = Pretend::sized(width, height);
            system.viewport.insets = insets;
            system.preferences.language = language.to_owned();
            system
        })
    })
}

pub fn phones() -> impl Iterator<Item = Pretend> {
    devices().filter(|it| it.viewport.width.min(it.viewport.height) < 400.0)
}

/// Goes through every screen that needs no server, and looks at each.
pub fn tour(system: Pretend, check: impl Fn(&mut Phone)) {
    let tour = [
        ["Back", "Friends", "Join", "Join", "Back", "Back", "Settings", "Server", "Back"]
            .as_slice(),
        &["Name", "Another", "Forget", "GoAhead", "Back", "Back", "Friends", "QuickMatch", "Back"],
        &["Friends", "Play(Online)", "Party", "Back", "Play(Nearby)", "Back"],
        &["Play(OneDevice)", "Back", "Back", "Play(Computer)"],
        &["Options"],
        &["MoreStones"; 5],
        &["Start", "Pause", "Settings", "Back", "Home", "Play(Computer)", "Back", "Learn", "Help"],
        &["Next"; LESSONS.len()],
        &["Replays", "Watch(0)", "Viewer(Review)", "Viewer(Next)", "Viewer(Next)"],
        &["Retry", "Hint", "Map", "Back", "Back", "Back"],
        &["Back", "Today", "Hint", "PastDays", "Earlier", "Later", "Back", "Back"],
        &["Learn", "Drills", "Start(11)", "Hint", "Back", "Back", "Back"],
        &["Ranks", "Start", "Coach", "Map", "Pause", "Home"],
        &["Learn", "Drills", "Start(29)", "Back", "Back", "Back"],
        &["Settings", "Transfer", "Back", "Back", "Friends", "Play(OneDevice)"],
        &["Options", "Opening(Scatter)"],
        &["Match(true)", "Favour(White)", "Rules(Janggi)", "Back"],
        &[
            "Play(OneDevice)",
            "Options",
            "Opening(FreePlacement)",
            "Start",
            "Ready",
            "Passed",
            "Ready",
        ],
    ];
    let mut phone =
        system.with_file("game.json", "damaged").with_file("history.json", HISTORY).launch();
    for id in tour.concat() {
        check(&mut phone);
        phone.activate(id);
        phone.wait(1.0);
    }
    for link in ["QUHB K7MP 2345 AB23", "https://far.test/r/K7MP"] {
        check(&mut phone);
        phone.send(Event::Link(link.to_owned()));
        phone.wait(1.0);
    }
    check(&mut phone);
}

#[test]
fn every_offline_screen_is_legible_and_inside_the_safe_area_with_48_dp_targets() {
    for system in devices() {
        tour(system, |phone| check(phone));
    }
}

#[test]
fn every_screen_of_a_room_is_legible_and_inside_the_safe_area_with_48_dp_targets() {
    let mut world = World::lobby(4, &["2 : 2", "Free placement"]);
    world.check_layouts(0);
    world[0].activate("AddComputer");
    world.check_layouts(0);
    world[0].activate("Back");
    world.gather();
    world.check_layouts(0);
    for phone in 0..2 {
        world[phone].activate("Ready");
    }
    world[1].send(Event::Hidden);
    world.run(0.3);
    for id in ["Reactions", "React(Oops)"] {
        world[2].activate(id);
    }
    world.run(1.0);
    world.check_layouts(0);
    world.run(60.0);
    world.check_layouts(0);
    for id in ["KeepWaiting", "Reactions", "Back", "Menu", "Leave", "Stay"] {
        world[0].activate(id);
        world.check_layouts(0);
    }
    for id in ["KeepWaiting", "Menu", "Leave", "Leave"] {
        world[3].activate(id);
    }
    world[0].activate("DropAbsent");
    world.run(1.0);
    assert!(world[0].table().outcome.is_some());
    world.check_layouts(0);
}

#[test]
fn a_pull_from_the_back_row_has_room_to_reach_full_power() {
    for system in devices().filter(|system| system.preferences.language == "en") {
        let mut phone = system.launch();
        phone.tap_all(&["Friends", "Two on one device", "Rows", "Start"]);
        for (stone, edge) in
            [("Black stone 3", phone.viewport.height - 4.0), ("White stone 3", 4.0)]
        {
            let finger = phone.pull(stone, f64::from(edge) - phone.find(stone).y);
            assert!(phone.shows("Power 100%"), "{stone} in {:?}", phone.viewport);
            phone.touch(1, Phase::Cancel, finger);
            phone.flick(&format!("{stone}, selected"), 12.0);
            phone.settle();
        }
    }
}

#[test]
fn no_glyph_is_missing_from_any_font() {
    let (english, mut korean) = (Fonts::load(), Fonts::load());
    korean.add_korean_headings(&mut Pretend::phone());
    let names = Language::all().map(Language::own_name);
    let files = FILES.iter().zip([&english, &korean]);
    let lines =
        files.flat_map(|(file, fonts)| file.lines().chain(names).map(move |it| (it, fonts)));
    let commentary: Vec<_> = Language::all()
        .into_iter()
        .map(|it| &Strings::of(it).commentary)
        .flat_map(|it| it.calls.values().chain(&it.rank_lines))
        .flatten()
        .collect();
    for (line, fonts) in lines {
        let is_prose = [".\"", "\"about_", "_hint\":"].iter().any(|mark| line.contains(mark));
        let may_be_heading = line.contains("\":") && !is_prose;
        let is_commentary = commentary.iter().any(|it| line.contains(it.as_str()));
        let faces =
            [(Face::Text, true), (Face::Strong, !is_commentary), (Face::Display, may_be_heading)];
        for (face, _) in faces.into_iter().filter(|(_, is_used)| *is_used) {
            let missing = line.chars().find(|letter| fonts.drawn(*letter, face) != *letter);
            assert_eq!(missing, None, "in {face:?}: run scripts/subset-fonts");
        }
    }
}

#[test]
fn every_letter_that_a_nickname_may_have_is_drawn_and_only_then_loaded() {
    let letters: String = ('\0'..='\u{ffff}').filter(|letter| Nickname::allows(*letter)).collect();
    let (mut fonts, mut page) = (Fonts::load(), Page::default());
    assert_ne!(fonts.drawn('뷁', Face::Strong), '뷁');
    let text = Kind::Text { text: letters.clone(), face: Face::Strong, size: 12.0 };
    page.shapes.push(Shape::new(text, Rect::default(), theme::TEXT));
    assert!(fonts.fill_gaps(&page, &mut Pretend::phone()));
    let missing = letters.chars().filter(|letter| fonts.drawn(*letter, Face::Strong) != *letter);
    assert_eq!(missing.collect::<String>(), "");
}

#[test]
fn both_languages_have_every_lesson_and_alias() {
    for language in Language::all() {
        assert_eq!(Strings::of(language).lessons.len(), LESSONS.len());
        let words = &Strings::of(language).people;
        assert_eq!(
            (words.adjectives.len(), words.animals.len()),
            (Alias::ADJECTIVES, Alias::ANIMALS)
        );
    }
}
