//! The connection's timing, refusals and leaving. Its play against a room is tested with the whole app.

use alkkagi_online::client::{Client, Failure, Goal, News, SocketEvent, SocketOrder, Status};
use alkkagi_online::protocol::{
    Features, Invite, MessageId, Reaction, Refusal, Secret, ToClient, ToServer,
};
use alkkagi_online::room::{Entry, PlayerId, Room, ServerId};
use alkkagi_rules::game::Setup;
use alkkagi_rules::physics::Flick;
use alkkagi_test_support::visitor;

fn text(message: impl Into<ToClient>) -> SocketEvent {
    SocketEvent::Text(serde_json::to_string(&message.into()).unwrap())
}

const HOST: PlayerId = PlayerId([0; 32]);
const GUEST: PlayerId = PlayerId([1; 32]);

fn view(room: &Room, person: PlayerId) -> SocketEvent {
    let invite = Invite { server: "home.test".parse().unwrap(), code: "K7MP".parse().unwrap() };
    text(ToClient::Room(room.view(person, &invite, 0).unwrap().into()))
}

fn room() -> SocketEvent {
    view(&Room::new(Setup::default(), &visitor(0)), HOST)
}

/// A [`SocketOrder`] with its message parsed, so that its id does not matter.
#[derive(Debug, PartialEq)]
enum Order {
    Open,
    Send(ToServer),
    Close,
}

fn orders(client: &mut Client) -> Vec<Order> {
    let parse = |order| match order {
        SocketOrder::Open => Order::Open,
        SocketOrder::Send(text) => Order::Send(serde_json::from_str(&text).unwrap()),
        SocketOrder::Close => Order::Close,
    };
    client.take_orders().into_iter().map(parse).collect()
}

fn seated() -> Client {
    let mut client = Client::new(Secret([0; 16]), Goal::Resume("K7MP".parse().unwrap()), 0);
    client.handle_event(SocketEvent::Opened, 0);
    client.handle_event(room(), 0);
    orders(&mut client);
    client
}

fn next_orders(client: &mut Client) -> (u64, Vec<Order>) {
    let due = client.next_tick().unwrap();
    client.tick(due);
    (due, orders(client))
}

#[test]
fn it_pings_every_3_seconds_and_reconnects_after_9_of_silence() {
    let (mut client, ping) = (seated(), || Order::Send(ToServer::Ping));
    for (time, order) in
        [(3_000, ping()), (6_000, ping()), (9_000, Order::Close), (9_000, Order::Open)]
    {
        assert_eq!(next_orders(&mut client), (time, vec![order]));
    }
}

#[test]
fn retries_back_off_to_4_seconds_and_never_stop() {
    let (mut client, mut now) = (seated(), 0);
    for wait in [0, 250, 500, 1_000, 2_000].into_iter().chain([4_000; 100]) {
        client.handle_event(SocketEvent::Closed, now);
        now += wait;
        assert_eq!(next_orders(&mut client), (now, vec![Order::Close, Order::Open]));
    }
}

#[test]
fn a_replaced_client_waits_until_its_player_asks() {
    let mut client = seated();
    client.handle_event(text(Refusal::Replaced), 0);
    client.handle_event(SocketEvent::Closed, 0);
    client.hide();
    client.show(1_000);
    assert_eq!(client.status(), Status::Stopped(Failure::Refused(Refusal::Replaced)));
    assert_eq!((client.next_tick(), orders(&mut client)), (None, vec![Order::Close]));
    client.try_again(2_000);
    assert_eq!(orders(&mut client), [Order::Open]);
}

#[test]
fn a_server_that_cannot_seat_us_for_now_is_tried_again() {
    let mut client = Client::new(Secret([0; 16]), Goal::Resume("K7MP".parse().unwrap()), 0);
    client.handle_event(
        SocketEvent::Text(r#"{"type":"error","code":"from_the_future","message":""}"#.into()),
        0,
    );
    assert_eq!(client.status(), Status::Retrying);
}

#[test]
fn a_client_replaced_by_its_own_late_request_takes_its_seat_back_once() {
    for (replaced_at, comes_back) in [(20_000, true), (70_000, false)] {
        let mut client = Client::new(Secret([0; 16]), Goal::Resume("K7MP".parse().unwrap()), 0);
        client.handle_event(SocketEvent::Opened, 0);
        next_orders(&mut client);
        let sit_and_be_replaced = |client: &mut Client| {
            let (now, _) = next_orders(client);
            client.handle_event(SocketEvent::Opened, now);
            client.handle_event(room(), now);
            client.handle_event(text(Refusal::Replaced), replaced_at);
            client.status() == Status::Retrying
        };
        assert_eq!(sit_and_be_replaced(&mut client), comes_back);
        assert!(!(comes_back && sit_and_be_replaced(&mut client)));
    }
}

/// Only a `join` that had no answer can arrive late, so any other watcher was replaced by a second tab.
#[test]
fn a_replaced_watcher_comes_back_only_if_its_request_for_a_seat_may_have_come_late() {
    let code = || "K7MP".parse().unwrap();
    let watching = Room::new(Setup::default(), &visitor(0))
        .enter(&visitor(1), ServerId(0), Entry::Watch, 0)
        .unwrap();
    let playing = watching.enter(&visitor(1), ServerId(0), Entry::Join, 0).unwrap();
    let stopped = Status::Stopped(Failure::Refused(Refusal::Replaced));
    for (asks, room, status) in [
        (true, &watching, Status::Retrying),
        (false, &watching, stopped),
        (true, &playing, stopped),
    ] {
        let mut client = Client::new(Secret([0; 16]), Goal::Watch(code()), 0);
        client.handle_event(SocketEvent::Opened, 0);
        client.handle_event(view(&watching, GUEST), 0);
        if asks {
            client.send(ToServer::Join { code: code(), resume: false });
        }
        client.handle_event(view(room, GUEST), 500);
        client.handle_event(SocketEvent::Closed, 1_000);
        client.tick(1_000);
        client.handle_event(SocketEvent::Opened, 1_000);
        client.handle_event(view(room, GUEST), 1_000);
        assert_eq!(client.status(), Status::Seated);
        client.handle_event(text(Refusal::Replaced), 2_000);
        assert_eq!(client.status(), status, "asks: {asks}, seat: {:?}", room.seat_of(GUEST));
    }
}

fn flick(turn: usize) -> ToServer {
    ToServer::Flick { game: 0, turn, flick: Flick::nearest(0, 0.0, 0.5) }
}

/// Returns the error with which a server would refuse the message.
fn send_for_refusal(client: &mut Client, message: ToServer, refusal: Refusal) -> SocketEvent {
    client.send(message);
    let Some(SocketOrder::Send(sent)) = client.take_orders().pop() else { panic!("unsent") };
    text(ToClient::Error { refusal, message: String::new(), id: MessageId::find(&sent) })
}

#[test]
fn a_refusal_is_traced_to_its_own_message_and_spares_a_flick_sent_since() {
    let (mut client, hi) = (seated(), ToServer::React { reaction: Reaction::Hi });
    let too_fast = send_for_refusal(&mut client, hi.clone(), Refusal::TooFast);
    let unstored = send_for_refusal(&mut client, flick(0), Refusal::StorageFailed);
    client.send(ToServer::DropAbsent);
    assert_eq!(client.handle_event(too_fast, 0), Some(News::Refused(hi, Refusal::TooFast)));
    assert_eq!(
        client.handle_event(unstored, 0),
        Some(News::Refused(flick(0), Refusal::StorageFailed))
    );

    assert_eq!(client.status(), Status::Seated);
}

#[test]
fn the_refusal_of_an_aim_or_of_an_earlier_turns_flick_is_not_reported() {
    let (mut client, aim) = (seated(), ToServer::Aim { turn: 0, flick: None });
    let errors = [(flick(0), Refusal::WrongTurn), (aim, Refusal::TooFast)]
        .map(|(message, refusal)| send_for_refusal(&mut client, message, refusal));
    client.send(flick(2));
    assert_eq!(errors.map(|error| client.handle_event(error, 0)), [None, None]);
}

#[test]
fn a_refused_arrangement_is_reported_with_its_cause() {
    let mut client = seated();
    let error = send_for_refusal(&mut client, ToServer::Start, Refusal::TooFewPlayers);
    let SocketEvent::Text(json) = &error else { panic!("{error:?}") };
    assert!(json.contains(r#""code":"out_of_place","cause":"too_few_players""#), "{json}");
    assert_eq!(
        client.handle_event(error, 0),
        Some(News::Refused(ToServer::Start, Refusal::TooFewPlayers))
    );
}

/// Opens the socket, and checks that the seat is resumed as away, and is not given up yet.
#[track_caller]
fn open_to_leave(client: &mut Client, now: u64) {
    client.handle_event(SocketEvent::Opened, now);
    let hello = ToServer::Hello {
        protocol: 1,
        secret: Secret([0; 16]),
        features: Features::all(),
        name: None,
    };
    let resume = ToServer::Join { code: "K7MP".parse().unwrap(), resume: true };
    assert_eq!(orders(client), [hello, resume, ToServer::Away].map(Order::Send));
}

#[test]
fn a_leaving_client_tries_until_the_server_has_stored_the_leave_even_while_hidden() {
    let mut client = Client::new(Secret([0; 16]), Goal::Leave("K7MP".parse().unwrap()), 0);
    client.hide();
    let mut now = 0;
    let refusals = [Refusal::StorageFailed, Refusal::Restarting, Refusal::OutOfPlace].map(text);
    for failure in refusals.into_iter().chain([SocketEvent::Closed]) {
        assert_eq!(orders(&mut client).pop(), Some(Order::Open));
        open_to_leave(&mut client, now);
        for event in [room(), failure, text(ToClient::Pong)] {
            assert_eq!(client.handle_event(event, now), None);
        }
        assert_eq!(client.status(), Status::Retrying);
        now = client.next_tick().unwrap();
        client.tick(now);
    }
    orders(&mut client);
    open_to_leave(&mut client, now);
    client.handle_event(room(), now);
    assert_eq!(orders(&mut client), [ToServer::Leave, ToServer::Ping].map(Order::Send));
    client.handle_event(text(ToClient::Pong), now);
    client.try_again(now);
    assert_eq!(client.status(), Status::Done);
    assert_eq!((orders(&mut client), client.next_tick()), (vec![Order::Close], None));
}

#[test]
fn a_leave_on_a_dead_socket_is_sent_again() {
    let mut client = Client::new(Secret([0; 16]), Goal::Leave("K7MP".parse().unwrap()), 0);
    orders(&mut client);
    open_to_leave(&mut client, 0);
    client.handle_event(room(), 0);
    assert_eq!(orders(&mut client), [ToServer::Leave, ToServer::Ping].map(Order::Send));
    assert_eq!(next_orders(&mut client), (9_000, vec![Order::Close]));
    assert_eq!(next_orders(&mut client), (9_000, vec![Order::Open]));
    open_to_leave(&mut client, 9_000);
    client.handle_event(text(Refusal::SeatLost), 9_000);
    assert_eq!(client.status(), Status::Done);
}

#[test]
fn a_replaced_client_that_leaves_does_not_take_the_seat_from_the_other_tab() {
    let mut client = seated();
    client.handle_event(text(Refusal::Replaced), 0);
    orders(&mut client);
    assert_eq!(client.leave(), [SocketOrder::Close]);
}

#[test]
fn a_host_moves_to_a_socket_that_names_the_room_before_the_room_is_news() {
    let server = "home.test".parse().unwrap();
    let mut client = Client::new(Secret([0; 16]), Goal::Create(Setup::default()), 0);
    assert_eq!(client.socket_url(&server), "wss://home.test/ws");
    client.handle_event(SocketEvent::Opened, 0);
    orders(&mut client);

    assert_eq!(client.handle_event(room(), 0), None);
    assert_eq!((orders(&mut client), client.status()), (vec![Order::Open], Status::Connecting));
    assert_eq!(client.socket_url(&server), "wss://home.test/ws?room=K7MP");
    client.handle_event(SocketEvent::Opened, 0);
    let resume = ToServer::Join { code: "K7MP".parse().unwrap(), resume: true };
    assert_eq!(orders(&mut client).last(), Some(&Order::Send(resume)));
    assert!(matches!(client.handle_event(room(), 0), Some(News::Room(_))));
}
