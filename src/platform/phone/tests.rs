//! The phones' shared half, with a pretend shell.

use std::cell::{Cell, RefCell};
use std::sync::mpsc;
use std::time::Duration;

use alkkagi_rules::physics::Vector;

use super::messages::Report;
use super::*;
use crate::input::Key;
use crate::platform::Event;

thread_local! {
    static FRAMES_ASKED: Cell<u32> = const { Cell::new(0) };
    static REQUESTS: RefCell<Vec<Request>> = const { RefCell::new(Vec::new()) };
    static HOME: tempfile::TempDir = tempfile::tempdir().unwrap();
}

pub fn folders() -> Folders {
    HOME.with(|home| Folders {
        backed_up: home.path().join("data"),
        never_backed_up: home.path().join("own"),
        cache: home.path().to_owned(),
    })
}

pub fn draw() {
    FRAMES_ASKED.set(FRAMES_ASKED.get() + 1);
}

pub fn request(request: Request) {
    REQUESTS.with_borrow_mut(|requests| requests.push(request));
}

#[test]
fn a_frame_is_asked_for_once_and_only_while_it_can_be_drawn() {
    let mailbox = Mailbox::new(draw);
    let asks_twice = || {
        for _ in 0..2 {
            mailbox.schedule(Wake::NextFrame);
        }
        FRAMES_ASKED.take()
    };
    mailbox.report(Report::Drawable(true));
    assert_eq!(asks_twice(), 0, "the first comes by itself");
    mailbox.begin_frame();
    assert_eq!(asks_twice(), 1);
    mailbox.report(Report::Drawable(false));
    mailbox.begin_frame();
    mailbox.wait_for_first_frame();
    assert_eq!(asks_twice(), 0);
    mailbox.report(Report::Drawable(true));
    assert_eq!(FRAMES_ASKED.take(), 1);
}

#[test]
fn between_frames_the_game_runs_for_a_report_or_a_timer_and_otherwise_rests() {
    let (mut phone, (ran, runs)) = (Phone::open(), mpsc::channel());
    between_frames(move || {
        let events = phone.events();
        phone.end_frame(if events.is_empty() { Wake::OnEvent } else { Wake::After(0.01) });
        ran.send(events).is_ok()
    });
    MAILBOX.report(Report::Event(Event::Hidden));
    assert_eq!([runs.recv(), runs.recv()], [Ok(vec![Event::Hidden.into()]), Ok(vec![])]);
    assert!(runs.recv_timeout(Duration::from_millis(100)).is_err());
}

#[test]
fn a_gamepad_is_heard_only_when_it_changes() {
    let mailbox = Mailbox::new(draw);
    for (tilt, held) in
        [(0.05, vec![Key::Next]), (0.5, vec![Key::Next, Key::Confirm]), (0.5, vec![])]
    {
        mailbox.report(Report::Pad { stick: Vector::new(tilt, 0.0), held });
    }
    let expected = [
        Event::Key(Key::Next.into()),
        Event::Stick(Vector::new(0.5, 0.0)),
        Event::Key(Key::Confirm.into()),
    ];
    assert_eq!(mailbox.take_events(), expected.map(TimedEvent::from));
}

#[test]
fn everything_that_the_android_shell_reports_is_understood() {
    for line in include_str!("../../../tests/samples/android/reports.jsonl").lines() {
        assert!(serde_json::from_str::<Report>(line).is_ok(), "{line}");
    }
}

#[test]
fn requests_are_the_ones_that_the_android_shell_is_tested_with() {
    let (mut phone, link) = (Phone::open(), "https://alkkagi.example/r/K7MP");
    assert!(phone.share(link) && phone.copy(link));
    phone.paste();
    let [title, text, accept, cancel] =
        ["서버", "https://alkkagi.example", "Save", "Back"].map(str::to_owned);
    phone.edit(Prompt { title, text, accept, cancel }, Keyboard::Address);
    phone.situation(Situation { in_game: true, has_way_back: true });
    phone.claim_touches(&[[0.0, 400.0, 40.5, 42.0]]);
    assert!(phone.browse("https://alkkagi.example/privacy"));
    phone.add_sound(&[0.0, 1.0]);
    phone.play_sound(0, 0.5, 0.5);
    phone.tick(1.0);

    let cache = folders().cache;
    let lines: Vec<_> = REQUESTS
        .take()
        .iter()
        .map(|request| serde_json::to_string(request).unwrap() + "\n")
        .collect();
    assert_eq!(
        lines.concat().replace(cache.to_str().unwrap(), "CACHE"),
        include_str!("../../../tests/samples/android/requests.jsonl")
    );
    let sound = hound::WavReader::open(cache.join("sound-0.wav")).unwrap().into_samples::<i16>();
    assert_eq!(sound.map(Result::unwrap).collect::<Vec<_>>(), [0, i16::MAX]);
}
