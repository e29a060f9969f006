//! A session's limits, to the millisecond. What it does in rooms is tested on the real server and
//! in the simulation.

use std::cell::RefCell;
use std::rc::Rc;

use alkkagi_online::protocol::{Millis, Refusal, RoomCode, Secret, ToClient};
use alkkagi_online::queue::Queue;
use alkkagi_online::room::{PlayerId, Profile, Request, Room, Socket};
use alkkagi_online::session::{Frame, Limits, Session, SessionServices};
use alkkagi_rules::physics::Flick;
use alkkagi_test_support::finish;

const HELLO: &str = r#"{"type":"hello","protocol":1,"secret":"00000000000000000000000000000000"}"#;
const JOIN: &str = r#"{"type":"join","code":"K7MP"}"#;
const PING: &str = r#"{"type":"ping"}"#;

#[derive(Debug, Clone, PartialEq)]
enum Deed {
    Sent(ToClient),
    Closed(Refusal),
    Present(bool),
}

/// Notes what the session does. Every room lets it in.
#[derive(Clone, Default, PartialEq)]
struct Server {
    now: Millis,
    deeds: Rc<RefCell<Vec<Deed>>>,
}

impl Socket for Server {
    fn send(&self, message: ToClient) {
        self.deeds.borrow_mut().push(Deed::Sent(message));
    }

    fn close(&self, reason: Refusal) {
        self.deeds.borrow_mut().push(Deed::Closed(reason));
    }
}

impl SessionServices for Server {
    type Socket = Self;
    type Room = ();

    fn now(&self) -> Millis {
        self.now
    }

    fn socket(&self) -> Self {
        self.clone()
    }

    fn player_id(&self, _: Secret) -> PlayerId {
        PlayerId([0; 32])
    }

    async fn create_room(&mut self, _: Room) -> Result<(RoomCode, ()), Refusal> {
        Err(Refusal::TooManyRooms)
    }

    async fn open_room(&mut self, _: &RoomCode) -> Result<(), Refusal> {
        Ok(())
    }

    fn seed(&mut self) -> u32 {
        7
    }

    fn queue(&self) -> &Queue {
        unreachable!("nobody queues here")
    }

    async fn profile(&mut self, _: PlayerId) -> Result<(Profile, Millis), Refusal> {
        Ok((Profile::default(), 0))
    }

    async fn forget(&mut self, _: PlayerId) -> Result<(), Refusal> {
        Ok(())
    }

    async fn ask(&mut self, (): &(), request: Request<Self>) -> Result<(), Refusal> {
        if let Request::SetPresent(_, present) = request {
            self.deeds.borrow_mut().push(Deed::Present(present));
        }
        Ok(())
    }

    async fn share_aim(&mut self, (): &(), _: usize, _: Option<Flick>) -> Result<(), Refusal> {
        Ok(())
    }
}

/// What the session does at that time: on hearing `text`, or else on checking for silence.
fn at(session: &mut Session<()>, now: Millis, text: Option<&str>) -> Vec<Deed> {
    let mut server = Server { now, ..Server::default() };
    let deeds = server.deeds.clone();
    finish(async {
        match text {
            Some(text) => _ = session.handle_frame(Frame::Text(text), &mut server).await,
            None => session.wake(&mut server).await,
        }
    });
    deeds.take()
}

fn in_a_room() -> Session<()> {
    let mut session = Session::new(Limits::default(), 0);
    assert_eq!([HELLO, JOIN].map(|text| at(&mut session, 0, Some(text))), [[], []]);
    session
}

#[test]
fn hello_is_due_in_10_seconds_whatever_else_is_said() {
    let session = &mut Session::new(Limits::default(), 0);
    assert_eq!(at(session, 9_000, Some(PING)), [Deed::Sent(Refusal::OutOfPlace.into())]);
    assert_eq!(at(session, 9_999, None), []);
    assert_eq!(at(session, 10_000, None), [Deed::Closed(Refusal::HelloTimeout)]);
}

#[test]
fn a_silent_player_is_away_after_9_seconds_and_dropped_after_45() {
    let session = &mut in_a_room();
    assert_eq!(at(session, 8_999, None), []);
    assert_eq!(at(session, 9_000, None), [Deed::Present(false)]);
    assert_eq!(at(session, 10_000, Some(PING)), [Deed::Present(true), Deed::Sent(ToClient::Pong)]);
    assert_eq!(at(session, 19_000, None), [Deed::Present(false)]);
    assert_eq!(at(session, 54_999, None), []);
    assert_eq!(at(session, 55_000, None), [Deed::Closed(Refusal::Silent)]);
}

#[test]
fn a_hidden_player_who_breaks_a_silence_is_still_away() {
    let session = &mut in_a_room();
    at(session, 0, Some(r#"{"type":"away"}"#));
    at(session, 9_000, None);
    assert!(!at(session, 10_000, Some(PING)).contains(&Deed::Present(true)));
    assert_eq!(at(session, 10_000, Some(r#"{"type":"back"}"#)), [Deed::Present(true)]);
}

#[test]
fn a_burst_is_60_messages_then_30_a_second_and_1000_warnings_close_the_socket() {
    let session = &mut in_a_room();
    let mut pongs_of_100 = |now| {
        let answers = (0..100).flat_map(|_| at(session, now, Some(PING)));
        answers.filter(|deed| *deed == Deed::Sent(ToClient::Pong)).count()
    };
    assert_eq!([5_000, 6_000, 6_100].map(&mut pongs_of_100), [60, 30, 3]);
    for _ in 40 + 70 + 97..1_000 {
        assert_eq!(at(session, 6_100, Some(PING)), [Deed::Sent(Refusal::TooFast.into())]);
    }
    assert_eq!(at(session, 6_100, Some(PING)), [Deed::Closed(Refusal::TooFast)]);
}
