//! Two friends who play by sending each other links, with no server.

use super::evening::{LONG_NAME, take_nickname};
use super::layout::check_every_layout;
use super::phone::Phone;
use super::pretend::Pretend;
use crate::platform::Event;

pub const SEND: &str = "Send your move";
/// How far a stone is pulled down the screen.
pub const THROW: f64 = -150.0;
pub const NUDGE: f64 = 12.0;
const SHORT_GAME: [&str; 3] = ["Fewer stones", "Fewer stones", "Start"];

pub fn phone(seed: u8, nickname: &str) -> Phone {
    let mut system =
        Pretend { seed, has_no_server: true, clipboard: Some(String::new()), ..Pretend::phone() };
    system.preferences.reduced_motion = true;
    let mut phone = system.launch();
    take_nickname(&mut phone, nickname);
    phone
}

/// The first has started a game with those choices, and has yet to move.
pub fn friends(choices: &[&str]) -> [Phone; 2] {
    let mut mina = phone(0, "Mina");
    mina.tap_all(&[&["Friends", "By link", "Other board"], choices, &SHORT_GAME].concat());
    [mina, phone(100, "Jun")]
}

/// Throws one of their stones off the board, or barely moves it.
pub fn flick(phone: &mut Phone, pull: f64) {
    let side = phone.page.near.unwrap();
    let is_own = |label: &&String| label.to_lowercase().starts_with(&format!("{side} stone"));
    let stone = phone.nodes().iter().map(|node| &node.label).find(is_own).unwrap().clone();
    phone.look();
    phone.flick(&stone, pull);
    phone.settle();
}

pub fn send(phone: &mut Phone) -> String {
    phone.tap(SEND);
    phone.platform.clipboard.clone().unwrap()
}

/// A device that is asked who it is gives the first answer, which is the side to move.
pub fn open(phone: &mut Phone, message: &str) {
    phone.send(Event::Link(message.to_owned()));
    let first = phone.page.buttons.first().map(|button| button.id.clone());
    if let Some(id) = first.filter(|id| id.starts_with("PlayAs")) {
        phone.activate(&id);
    }
    phone.settle();
}

/// Takes turns until the link is ready to go. Returns the message, or `None` at a result that is
/// no news to the friend.
pub fn take_move(phone: &mut Phone, pull: f64) -> Option<String> {
    while !phone.shows(SEND) {
        if phone.page.button("GoOn").is_some() {
            phone.activate("GoOn");
            phone.settle();
        } else if phone.shows("Your turn") {
            flick(phone, pull);
        } else {
            return None;
        }
    }
    Some(send(phone))
}

pub fn play_to_the_end(phones: &mut [Phone; 2], pulls: [f64; 2]) {
    for mover in [0, 1].into_iter().cycle() {
        let Some(message) = take_move(&mut phones[mover], pulls[mover]) else { return };
        open(&mut phones[1 - mover], &message);
    }
}

#[test]
fn a_match_goes_to_its_end_with_no_server_and_the_score_runs_on_into_a_rematch() {
    let mut phones = friends(&["Match"]);
    play_to_the_end(&mut phones, [THROW, NUDGE]);
    let [mina, jun] = &mut phones;
    assert!(mina.draws("Jun wins") && jun.draws("You win"));
    check_every_layout(mina);
    assert_eq!(mina.shared.profile.history()[0].replay, jun.shared.profile.history()[0].replay);
    assert!(mina.platform.clipboard.as_ref().unwrap().contains(" alkkagi://play#"));
    assert!(phones.iter().all(|phone| phone.platform.wire.is_empty()));

    let [mina, jun] = &mut phones;
    jun.tap("Play again");
    open(mina, &take_move(jun, NUDGE).unwrap());
    mina.expect_all(&["Black is Jun", "Your turn", "Score 0 : 1"]);
    mina.send(Event::Back);
    mina.expect("Jun, Your move, Score 0 : 1");
    check_every_layout(mina);
}

#[test]
fn the_friends_flick_is_watched_as_often_as_wanted_and_there_is_no_coach_and_no_clock() {
    let [mut mina, mut jun] = friends(&[]);
    jun.send(Event::Link(take_move(&mut mina, THROW).unwrap()));
    jun.tap("Play as White");
    for _ in 0..2 {
        jun.expect_all(&["Black’s turn", "Black stone 1"]);
        jun.settle();
        jun.expect("Your turn");
        jun.tap("Watch again");
    }
    jun.settle();
    assert!(!["Black stone 1", "Hint", "Map", "Undo"].iter().any(|label| jun.shows(label)));
    assert!(jun.nodes().iter().all(|node| node.id != "clock"));
}

#[test]
fn a_flick_is_saved_before_it_is_shown_and_no_old_link_takes_it_back() {
    let [mut mina, mut jun] = friends(&[]);
    let first = take_move(&mut mina, NUDGE).unwrap();
    open(&mut jun, &first);
    jun.look();
    jun.flick("White stone 1", THROW);
    let mut jun = jun.killed_and_restarted();
    jun.tap_all(&["Menu", "Home", SEND]);
    jun.expect("Mina, Not sent yet, Score 0 : 0");
    open(&mut jun, &first);
    assert!(jun.shows(SEND) && !jun.shows("White stone 1"));
    check_every_layout(&mut jun);

    let second = send(&mut jun);
    for own_or_old in [&second, &first] {
        open(&mut jun, own_or_old);
        jun.tap("Send it again");
        assert_eq!(jun.platform.clipboard.as_ref(), Some(&second));
    }
}

#[test]
fn a_second_tab_cannot_flick_the_same_turn_again() {
    let [mut mina, mut jun] = friends(&[]);
    open(&mut jun, &take_move(&mut mina, NUDGE).unwrap());
    let mut other_tab = jun.platform.clone().launch();

    flick(&mut other_tab, THROW);
    jun.platform.files = other_tab.platform.files.clone();
    jun.send(Event::Shown);
    jun.wait(0.1);
    assert!(jun.shows(SEND) && !jun.shows("Your turn"));
}

#[test]
fn a_browser_that_has_never_seen_the_game_plays_on_under_the_same_name() {
    let [mut mina, mut jun] = friends(&[]);
    open(&mut jun, &take_move(&mut mina, NUDGE).unwrap());
    open(&mut mina, &take_move(&mut jun, NUDGE).unwrap());
    let mut browser = phone(50, "");
    open(&mut browser, &take_move(&mut mina, NUDGE).unwrap());
    browser.expect_all(&["White is Jun", "Your turn", "Turn 4 of 100"]);
    open(&mut mina, &take_move(&mut browser, NUDGE).unwrap());
    open(&mut jun, &take_move(&mut mina, NUDGE).unwrap());
    jun.expect_all(&["Your turn", "Turn 6 of 100"]);
}

#[test]
fn a_tiebreaks_first_flick_stays_hidden_until_the_second_is_made() {
    let mut phones = friends(&["Match"]);
    let is_hidden =
        |phone: &Phone| phone.nodes().iter().any(|node| node.label.ends_with("flick is hidden"));
    for mover in [0, 1].into_iter().cycle() {
        let message = take_move(&mut phones[mover], THROW).unwrap();
        let friend = &mut phones[1 - mover];
        open(friend, &message);
        let game = &friend.shared.profile.links.listed()[0].link.game;
        if game.is_last_turn_secret() {
            if friend.page.button("GoOn").is_some() {
                friend.activate("GoOn");
            }
            friend.platform.volumes.clear();
            friend.settle();
            assert!(
                is_hidden(friend)
                    && friend.shows("Your turn")
                    && friend.platform.volumes.is_empty()
            );
            return;
        }
    }
}

#[test]
fn formations_are_placed_in_turn_and_unseen() {
    let [mut mina, mut jun] = friends(&["Free placement"]);
    mina.tap_all(&["Ring", "Ready"]);
    check_every_layout(&mut mina);
    open(&mut jun, &send(&mut mina));
    assert!(jun.shows("White stone 1") && !jun.shows("Black stone 1"));
    jun.tap("Ready");
    open(&mut mina, &send(&mut jun));
    mina.expect_all(&["Your turn", "White stone 1"]);
}

#[test]
fn resigning_asks_first_and_the_friend_is_sent_the_result() {
    let [mut mina, mut jun] = friends(&[]);
    open(&mut jun, &take_move(&mut mina, NUDGE).unwrap());
    jun.tap_all(&["Menu", "Resign", "Not now", "Menu"]);
    check_every_layout(&mut jun);
    jun.tap("Resign");
    check_every_layout(&mut jun);
    jun.tap("Resign");
    open(&mut mina, &send(&mut jun));
    mina.expect_all(&["You win", "White left the game"]);
    mina.tap_all(&["Back", "Back", "Back", "Learn", "Replays"]);
    assert!(mina.nodes().iter().any(|node| node.label.starts_with("You win · By link")));
}

#[test]
fn the_list_fits_every_screen_when_it_is_empty_and_when_it_is_long() {
    let (mut mina, mut jun) = (phone(0, "Mina"), phone(100, LONG_NAME));
    mina.tap_all(&["Friends", "By link"]);
    check_every_layout(&mut mina);
    jun.tap_all(&["Friends", "By link"]);
    for _ in 0..12 {
        jun.tap("New game");
        jun.look();
        jun.flick("Black stone 1", NUDGE);
        jun.settle();
        mina.send(Event::Pasted(send(&mut jun)));
        if mina.shows("Play as White") {
            mina.tap("Play as White");
        }
        mina.send(Event::Back);
        jun.send(Event::Back);
    }
    assert!(mina.page.scrolling.is_some());
    check_every_layout(&mut mina);
}

#[test]
fn forgetting_takes_the_nickname_out_of_the_games() {
    let [mut mina, _] = friends(&[]);
    take_move(&mut mina, NUDGE);
    mina.send(Event::Back);
    mina.tap_all(&["Your name", "Forget me", "Delete"]);
    assert_eq!(mina.shared.profile.links.listed()[0].link.black.name.nickname, None);
}

#[test]
fn each_version_of_the_save_opens_whole() {
    let saves = [
        include_str!("../../../tests/samples/saves/1/links.json"),
        include_str!("../../../tests/samples/saves/2/links.json"),
    ];
    for save in saves {
        let mut phone = Pretend::phone().with_file("links.json", save).launch();
        phone.tap_all(&["Your move", "김민아, Your move, Score 2 : 1"]);
        phone.settle();
        phone.expect_all(&["Your turn", "Turn 4 of 100"]);
    }
}
