//! Games by link as real chats carry them: opened by anyone, in any browser, late, twice or never.

use alkkagi_online::protocol::{Link, LinkGame};
use alkkagi_rules::bot;
use alkkagi_rules::game::Setup;
use alkkagi_rules::physics::{Flick, Side};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::by_link::{
    NUDGE, SEND, THROW, flick, friends, open, phone, play_to_the_end, send, take_move,
};
use super::layout::check_every_layout;
use super::phone::{FROM_ROWS, Phone};
use crate::app::saves::{LinkArrival, LinkGames, decode, encode};
use crate::app::table::{KnownGame, LinkTable, Table};
use crate::platform::Event;

fn tap_link(phone: &mut Phone, message: &str) {
    phone.send(Event::Link(message.to_owned()));
}

fn answers(phone: &Phone) -> Vec<&str> {
    phone.page.buttons.iter().map(|button| phone.said(&button.id).unwrap()).collect()
}

fn game_in(message: &str) -> LinkGame {
    let Ok(Link::Move(link)) = Link::find(message) else { panic!("no move in {message}") };
    link
}

/// The lines of the list of games.
fn listed(phone: &mut Phone) -> Vec<String> {
    phone.go(crate::app::screen::Go::Home);
    phone.frame();
    phone.tap_all(&["Friends", "By link"]);
    let entries = phone.nodes().iter().filter(|node| node.id.starts_with("Open("));
    entries.map(|node| node.label.clone()).collect()
}

#[test]
fn a_device_with_no_seat_is_asked_with_the_side_to_move_first_and_one_with_a_seat_never_is() {
    let [mut mina, mut jun] = friends(&FROM_ROWS);
    let first = take_move(&mut mina, NUDGE).unwrap();
    let mut browser = phone(50, "");
    tap_link(&mut browser, &first);
    assert_eq!(answers(&browser), ["Play as White", "Play as Mina", "Just watch", "Not now"]);
    check_every_layout(&mut browser);
    assert!(!browser.platform.files.contains_key("links.json"));
    browser.tap("Play as Mina");
    browser.settle();
    browser.expect_all(&["White’s turn", "Black is Mina"]);

    open(&mut jun, &first);
    let second = take_move(&mut jun, NUDGE).unwrap();
    let mut bystander = phone(70, "Sora");
    tap_link(&mut bystander, &second);
    assert_eq!(answers(&bystander)[..3], ["Play as Mina", "Play as Jun", "Just watch"]);
    bystander.tap("Just watch");
    for (device, status) in
        [(&mut mina, "Your turn"), (&mut browser, "Your turn"), (&mut bystander, "Black’s turn")]
    {
        tap_link(device, &second);
        device.settle();
        device.expect(status);
    }
    bystander.look();
    bystander.flick("Black stone 1", THROW);
    assert!(!bystander.shows("Sliding…") && !bystander.shows(SEND));
    assert_eq!(listed(&mut bystander), ["Mina vs Jun, Watching, Score 0 : 0"]);
}

#[test]
fn the_menu_changes_the_answer_and_leaves_whites_seat_free_again() {
    let [mut mina, mut jun] = friends(&FROM_ROWS);
    let first = take_move(&mut mina, NUDGE).unwrap();
    let mut browser = phone(50, "");
    open(&mut browser, &first);
    browser.tap_all(&["Menu", "Change who you are", "Play as Mina"]);
    open(&mut jun, &first);
    tap_link(&mut browser, &take_move(&mut jun, NUDGE).unwrap());
    browser.settle();
    browser.expect_all(&["Your turn", "White is Jun"]);
    browser.tap_all(&["Menu", "Change who you are", "Just watch"]);
    browser.settle();
    browser.expect("Black’s turn");
}

#[test]
fn of_two_moves_for_one_turn_the_player_sees_both_and_keeps_one() {
    let [mut mina, mut jun] = friends(&FROM_ROWS);
    let first = take_move(&mut mina, NUDGE).unwrap();
    let mut sora = phone(50, "Sora");
    let [soras, juns] = [(&mut sora, THROW), (&mut jun, NUDGE)].map(|(phone, pull)| {
        open(phone, &first);
        take_move(phone, pull).unwrap()
    });
    open(&mut mina, &soras);
    let before = mina.platform.files["links.json"].clone();
    tap_link(&mut mina, &juns);
    assert_eq!(answers(&mina), ["The earlier one: Sora", "The new one: Jun", "Not now"]);
    check_every_layout(&mut mina);
    mina.tap("The earlier one: Sora");
    mina.expect("White is Sora");
    assert_eq!(mina.platform.files["links.json"], before);

    tap_link(&mut mina, &juns);
    mina.tap("The new one: Jun");
    mina.settle();
    mina.expect_all(&["White is Jun", "White, stones left: 3", "Your turn"]);
    let third = take_move(&mut mina, NUDGE).unwrap();
    open(&mut jun, &third);
    jun.expect("Your turn");
    // Sora's seat has gone to Jun, so her device must ask her again.
    tap_link(&mut sora, &third);
    sora.tap("The new one: Jun");
    sora.expect("Just watch");
}

#[test]
fn in_a_chats_browser_and_on_a_new_phone_a_player_is_the_same_person_and_the_score_runs_on() {
    let mut phones = friends(&FROM_ROWS);
    play_to_the_end(&mut phones, [NUDGE, THROW]);
    let [mut mina, mut jun] = phones;
    mina.tap("Play again");
    let rematch = take_move(&mut mina, NUDGE).unwrap();
    let mut browser = phone(50, "");
    tap_link(&mut browser, &rematch);
    browser.tap("Play as Jun");
    browser.settle();
    browser.expect("Score 0 : 1");
    browser.tap_all(&["Menu", "Resign", "Resign"]);
    open(&mut mina, &send(&mut browser));
    browser.tap("Play again");
    let third = take_move(&mut browser, NUDGE).unwrap();
    tap_link(&mut mina, &third);
    assert_eq!(listed(&mut mina), ["Jun, Your move, Score 2 : 0"]);
    tap_link(&mut jun, &third);
    assert!(listed(&mut jun).contains(&"Mina, Their move, Score 0 : 2".to_owned()));

    mina.go(crate::app::screen::Go::Home);
    mina.frame();
    mina.tap_all(&["Settings", "Move to a new phone", "Share"]);
    let mut new = phone(150, "Other");
    tap_link(&mut new, mina.platform.clipboard.as_ref().unwrap());
    new.tap("Bring it over");
    assert_eq!(answers(&new), ["Mina", "Other"]);
    check_every_layout(&mut new);
    new.tap_all(&["Mina", "Friends", "By link"]);
    new.activate("NewGame");
    let invitation = take_move(&mut new, NUDGE).unwrap();
    open(&mut jun, &invitation);
    jun.expect_all(&["Black is Mina", "Score 0 : 2"]);
    tap_link(&mut new, &take_move(&mut jun, NUDGE).unwrap());
    assert_eq!(listed(&mut new), ["Jun, Your move, Score 2 : 0"]);
}

#[test]
fn an_invitation_shows_its_date_and_board_and_can_be_put_away_until_it_is_answered() {
    let [mut mina, mut jun] = friends(&["One game"]);
    flick(&mut mina, NUDGE);
    mina.tap_all(&["Menu", "Home"]);
    assert!(mina.shows(SEND) && !mina.shows("Your move"));
    mina.tap_all(&[SEND, "No answer yet, Not sent yet, Score 0 : 0"]);
    let invitation = send(&mut mina);
    assert_eq!(listed(&mut mina), ["No answer yet, Their move, Score 0 : 0"]);
    mina.expect("Jan 1 · Posts · Scatter");
    mina.tap_all(&["No answer yet, Their move, Score 0 : 0", "Menu", "Put away"]);
    let mut mina = mina.killed_and_restarted();
    assert!(listed(&mut mina).is_empty());

    open(&mut jun, &invitation);
    tap_link(&mut mina, &take_move(&mut jun, NUDGE).unwrap());
    assert_eq!(listed(&mut mina), ["Jun, Your move, Score 0 : 0"]);
}

#[test]
fn a_finished_game_is_counted_once_and_never_reopens_however_many_follow_it() {
    let mut phones = friends(&FROM_ROWS);
    let first = take_move(&mut phones[0], NUDGE).unwrap();
    let [mina, jun] = &mut phones;
    open(jun, &first);
    jun.tap_all(&["Menu", "Resign", "Resign"]);
    let last = send(jun);
    open(mina, &last);
    for id in 1..=40 {
        let link = LinkGame { id, ..game_in(&last) };
        let seen = link.game.record().turns.len();
        mina.shared
            .profile
            .keep_link_game(KnownGame { seen, ..KnownGame::new(link, Some(Side::Black), None) });
    }
    assert_eq!(listed(mina), ["Jun, Game over, Score 41 : 0"]);
    tap_link(mina, &first);
    mina.expect("That game was finished a while ago, and is in your score.");
    mina.tap("OK");
    tap_link(mina, &last);
    assert_eq!(mina.navigator.front_name(), "Replay");
    assert_eq!(listed(mina), ["Jun, Game over, Score 41 : 0"]);
}

#[test]
fn a_result_that_a_crossing_resignation_changes_is_changed_in_the_score_and_in_replays() {
    let [mut mina, mut jun] = friends(&FROM_ROWS);
    open(&mut jun, &take_move(&mut mina, NUDGE).unwrap());
    open(&mut mina, &take_move(&mut jun, NUDGE).unwrap());
    take_move(&mut mina, NUDGE);
    let resignations = [&mut mina, &mut jun].map(|phone| {
        phone.tap_all(&["Menu", "Resign", "Resign"]);
        send(phone)
    });
    open(&mut mina, &resignations[1]);
    open(&mut jun, &resignations[0]);
    // Jun resigned a turn earlier.
    assert_eq!(listed(&mut mina), ["Jun, Game over, Score 1 : 0"]);
    assert_eq!(listed(&mut jun), ["Mina, Game over, Score 0 : 1"]);
    let replays = [&mina, &jun]
        .map(|it| it.shared.profile.history().iter().map(|it| &it.replay).collect::<Vec<_>>());
    assert!(replays[0].len() == 1 && replays[0] == replays[1]);
}

/// One device's games, with no screen. A third device is one of the players' chat browsers, or a watcher.
struct Device {
    games: LinkGames,
    side: Option<Side>,
}

impl Device {
    fn open(&mut self, link: &LinkGame) {
        let game = match self.games.arrival(link, None) {
            LinkArrival::Known(game) => *game,
            LinkArrival::NeedsSeat => self.games.seated(link, self.side, None),
            LinkArrival::Contradicts | LinkArrival::LongOver => {
                panic!("only one device moves for each side")
            }
        };
        self.games.keep(game);
        self.games = decode(encode(&self.games).unwrap().as_bytes()).unwrap();
    }

    /// Returns the link to send, if there is a new one.
    fn act(&mut self, id: u32, flick: Option<(f64, f64)>) -> Option<LinkGame> {
        let known = self.games.get(id)?.clone();
        let seen = known.link.game.record().turns.len();
        let score = self.games.score_before(&known);
        let mut table = LinkTable::new(KnownGame { seen, ..known.clone() }, score);
        match flick.zip(known.link.game.position().stones_of(self.side?).next()) {
            Some(((angle, power), (stone, _))) => {
                table.flick(Flick::nearest(stone, angle, power), &mut Vec::new())
            }
            None => table.resign(),
        }
        self.games.keep(table.known());
        Some(table.known().link).filter(|link| *link != known.link)
    }
}

#[test]
fn three_devices_that_lose_repeat_and_reorder_links_reach_one_result() {
    let people = game_in(include_str!("../../../tests/samples/moves/1.txt"));
    let mut crossings = 0;
    for seed in 0..150 {
        let dice = &mut bot::dice(seed);
        let setup = Setup::default().with_match(seed % 3 == 0).with_seed(1);
        let start = LinkGame::new(9, setup, people.black.clone(), people.white.clone());
        let third = *[Some(Side::Black), Some(Side::White), None].choose(dice).unwrap();
        let mut devices = [Some(Side::Black), Some(Side::White), third]
            .map(|side| Device { games: LinkGames::default(), side });
        let mut sent = vec![start];
        devices.iter_mut().for_each(|device| device.open(&sent[0]));
        for _ in 0..60 {
            let number = dice.random_range(0..3);
            match dice.random_range(0..20) {
                0 => sent.extend(devices[number].act(9, None)),
                1..8 if number < 2 => {
                    let flick = (dice.random_range(0.0..6.0), dice.random_range(0.03..1.0));
                    sent.extend(devices[number].act(9, Some(flick)));
                }
                8..14 => devices[number].open(sent.last().unwrap()),
                _ => devices[number].open(sent.choose(dice).unwrap()),
            }
        }
        sent.extend(devices[0].act(9, None));
        // Of the links before the end, each device may never see any.
        let endings: Vec<_> = sent.iter().filter(|link| link.to_act().is_none()).cloned().collect();
        crossings += usize::from(endings.len() > 1);
        for device in &mut devices {
            let mut links: Vec<_> =
                sent.iter().filter(|_| dice.random_bool(0.5)).chain(&endings).collect();
            links.shuffle(dice);
            links.into_iter().for_each(|link| device.open(link));
        }
        let games = devices.each_ref().map(|device| device.games.get(9).unwrap());
        let result = &games[0].link.game;
        assert!(
            result.outcome().is_some() && games.iter().all(|it| it.link.game == *result),
            "seed {seed}"
        );
        let [black, white] = [0, 1].map(|at| {
            let next =
                KnownGame::new(LinkGame { id: 10, ..sent[0].clone() }, devices[at].side, None);
            devices[at].games.score_before(&next)
        });
        let winner = result.outcome().unwrap().winner;
        assert_eq!(black, Side::BOTH.map(|side| u32::from(winner == Some(side))), "seed {seed}");
        assert_eq!(white, [black[1], black[0]], "seed {seed}");
    }
    assert!(crossings > 30, "{crossings}");
}

#[test]
fn a_moves_message_tells_what_the_flick_did_and_how_to_open_it() {
    let [mut mina, mut jun] = friends(&FROM_ROWS);
    mina.look();
    // A straight flick at full power takes the stone opposite.
    mina.flick("Black stone 2", 150.0);
    mina.settle();
    let first = send(&mut mina);
    let words = "Mina took one. 3 : 2. Your move in Alkkagi! Copy this message, and paste it in Alkkagi under Friends.";
    assert!(first.starts_with(&format!("{words} alkkagi://play#")), "{first}");
    jun.platform.has_no_server = false;
    let mut jun = jun.killed_and_restarted();
    open(&mut jun, &first);
    let second = take_move(&mut jun, THROW).unwrap();
    assert!(
        second.starts_with("Jun lost one. 1 : 3. Your move in Alkkagi! https://home.test/play#"),
        "{second}"
    );
    open(&mut mina, &second);
    assert!(take_move(&mut mina, NUDGE).unwrap().starts_with("Mina took none. 3 : 1."));
    mina.tap_all(&["Menu", "Resign", "Resign"]);
    assert!(send(&mut mina).starts_with("Mina resigned. Our game of Alkkagi is over."));
}
