use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::LazyLock;
use std::sync::atomic::Ordering;

use rcgen::{CertifiedKey, KeyPair};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use tungstenite::WebSocket;

use super::*;

/// Turns a thread that never wakes into a failure, and not a hang.
const PATIENCE: Duration = Duration::from_secs(30);

static IDENTITY: LazyLock<CertifiedKey<KeyPair>> =
    LazyLock::new(|| rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap());

fn listen(scheme: &str) -> (TcpListener, Socket) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("{scheme}://{}/ws", listener.local_addr().unwrap());
    let only_ours = || {
        let mut roots = RootCertStore::empty();
        roots.add(IDENTITY.cert.der().clone())?;
        Ok(roots)
    };
    (listener, Socket::open(&url, || {}, only_ours))
}

fn accept_with_tls(listener: &TcpListener) -> WebSocket<impl Read + Write> {
    let key = PrivatePkcs8KeyDer::from(IDENTITY.signing_key.serialize_der());
    let config = ServerConfig::builder_with_provider(alkkagi_server::tls::cryptography())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![IDENTITY.cert.der().clone()], key.into())
        .unwrap();
    let (stream, _) = listener.accept().unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let tls = ServerConnection::new(config.into()).unwrap();
    tungstenite::accept(StreamOwned::new(tls, stream)).unwrap()
}

fn next_event(socket: &Socket) -> SocketEvent {
    socket.incoming.recv_timeout(PATIENCE).unwrap()
}

fn sleeps(socket: &Socket) -> usize {
    socket.sleeper.as_ref().unwrap().sleeps.load(Ordering::Relaxed)
}

/// Leaves the socket's thread time for ten wake-ups, were it to poll at 50 Hz.
fn stay_quiet() {
    thread::sleep(Duration::from_millis(200));
}

#[test]
fn a_connection_that_fails_is_reported_as_closed() {
    let (listener, socket) = listen("ws");
    drop(listener);
    assert_eq!(socket.incoming.recv(), Ok(SocketEvent::Closed));
}

#[test]
fn a_frame_over_64_kib_closes_the_socket() {
    let (listener, socket) = listen("ws");
    let mut server = tungstenite::accept(listener.accept().unwrap().0).unwrap();
    let largest = "x".repeat(64 * 1024);
    server.send(Message::text(largest.clone())).unwrap();
    _ = server.send(Message::text(largest.clone() + "x"));
    let events: Vec<_> = socket.incoming.iter().collect();
    assert_eq!(events, [SocketEvent::Opened, SocketEvent::Text(largest), SocketEvent::Closed]);
}

#[test]
fn a_queued_message_is_still_sent_after_the_socket_is_dropped() {
    let (listener, socket) = listen("ws");
    let mut server = tungstenite::accept(listener.accept().unwrap().0).unwrap();
    assert_eq!(socket.incoming.recv(), Ok(SocketEvent::Opened));
    socket.send(Message::text("leave"));
    drop(socket);
    assert_eq!(server.read().unwrap(), Message::text("leave"));
    assert!(server.read().unwrap().is_close());
}

#[test]
fn the_thread_wakes_once_for_each_thing_to_do_and_never_on_a_quiet_connection() {
    let (listener, socket) = listen("wss");
    let mut server = accept_with_tls(&listener);
    assert_eq!(next_event(&socket), SocketEvent::Opened);
    stay_quiet();
    assert!(sleeps(&socket) <= 1);

    socket.send(Message::text("ping"));
    assert_eq!(server.read().unwrap(), Message::text("ping"));
    stay_quiet();
    server.send(Message::text("pong")).unwrap();
    assert_eq!(next_event(&socket), SocketEvent::Text("pong".to_owned()));
    stay_quiet();
    assert!((1..=3).contains(&sleeps(&socket)), "{} sleeps", sleeps(&socket));

    drop(socket);
    assert!(server.read().unwrap().is_close());
}

#[test]
fn messages_that_share_a_tls_record_all_arrive_though_nothing_follows_them() {
    let (listener, socket) = listen("wss");
    let mut server = accept_with_tls(&listener);
    assert_eq!(next_event(&socket), SocketEvent::Opened);
    // 15 KB: within one record, and more than tungstenite reads at a time.
    let texts: Vec<_> = (0..30).map(|number| format!("{number:500}")).collect();
    for text in &texts {
        server.write(Message::text(text)).unwrap();
    }
    server.flush().unwrap();
    for text in texts {
        assert_eq!(next_event(&socket), SocketEvent::Text(text));
    }
}

#[test]
fn a_sleeping_socket_notices_that_the_server_has_gone() {
    let (listener, socket) = listen("wss");
    let server = accept_with_tls(&listener);
    assert_eq!(next_event(&socket), SocketEvent::Opened);
    stay_quiet();
    drop(server);
    assert_eq!(next_event(&socket), SocketEvent::Closed);
}
