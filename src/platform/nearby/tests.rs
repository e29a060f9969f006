//! The real server of a nearby room. Linux has every address in 127.0.0.0/8, so loopback is the Wi-Fi.

use std::fs;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use alkkagi_online::hosting::HostStatus;
use alkkagi_online::protocol::Secret;
use alkkagi_server::nearby::{Host, Network};
use serde_json::{Value, json};
use tempfile::tempdir;
use tungstenite::WebSocket;

use crate::strings::words_for_pages;

/// The host's number. Each device's is the last byte of its address, and every byte of its secret.
const HOST: u8 = 1;
const WIFI: Network = Network { address: Some(Ipv4Addr::new(127, 0, 0, HOST)), has_vpn: false };
/// Only so that a test which fails also ends.
const PATIENCE: Duration = Duration::from_secs(60);

struct Window {
    host: Host,
    reports: Receiver<HostStatus>,
}

impl Window {
    fn open(folder: &Path) -> Self {
        Self::on(folder, || WIFI)
    }

    fn on(folder: &Path, find_network: fn() -> Network) -> Self {
        let (sender, reports) = mpsc::channel();
        let host = Host::new(folder, find_network, words_for_pages, move |it| _ = sender.send(it));
        Self { host, reports }
    }

    fn report(&self) -> HostStatus {
        self.reports.recv_timeout(PATIENCE).unwrap()
    }

    fn listen(&mut self) -> SocketAddr {
        self.host.listen(Secret([HOST; 16]));
        let HostStatus::Listening(origin) = self.report() else { panic!("it is not listening") };
        origin.name().parse().unwrap()
    }
}

fn connect(device: u8, server: SocketAddr) -> TcpStream {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, device], 0).into()).unwrap();
    let stream = runtime.block_on(async { socket.connect(server).await?.into_std() }).unwrap();
    stream.set_nonblocking(false).unwrap();
    stream.set_nodelay(true).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// Empty if the server hangs up.
fn get(mut stream: TcpStream, path: &str) -> String {
    let mut answer = Vec::new();
    _ = write!(stream, "GET {path} HTTP/1.1\r\nHost: phone\r\n\r\n");
    _ = stream.read_to_end(&mut answer);
    String::from_utf8_lossy(&answer).into()
}

struct Player(WebSocket<TcpStream>);

impl Player {
    fn try_new(device: u8, server: SocketAddr) -> Option<Self> {
        let url = format!("ws://{server}/ws");
        let mut player = Self(tungstenite::client(url, connect(device, server)).ok()?.0);
        let (secret, features) = (Secret([device; 16]), ["match", "people"]);
        player
            .send(json!({"type": "hello", "protocol": 1, "secret": secret, "features": features}));
        Some(player)
    }

    fn new(device: u8, server: SocketAddr) -> Self {
        Self::try_new(device, server).unwrap()
    }

    fn send(&mut self, message: Value) {
        self.0.send(message.to_string().into()).unwrap();
    }

    fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let mut next = || serde_json::from_slice(&self.0.read().unwrap().into_data()).unwrap();
        std::iter::repeat_with(&mut next).find(is_wanted).unwrap()
    }

    fn ask(&mut self, message: Value) -> Value {
        self.send(message);
        self.until(|_| true)
    }

    /// Returns once the server has dealt with all that was sent.
    fn catch_up(&mut self) {
        self.send(json!({"type": "ping"}));
        self.until(|it| it["type"] == "pong");
    }
}

fn create(kind: &str) -> Value {
    json!({"type": kind, "rules": "classic", "players": 2, "stones": 3})
}

fn enter(kind: &str, room: &Value) -> Value {
    json!({"type": kind, "code": room["code"]})
}

#[test]
fn only_the_app_itself_can_make_the_room_and_only_its_user_can_read_the_file() {
    let folder = tempdir().unwrap();
    let mut window = Window::open(folder.path());
    let server = window.listen();
    let mut stranger = Player::new(2, server);
    for request in [create("create"), create("create_party")] {
        assert_eq!(stranger.ask(request)["code"], "too_many_rooms");
    }
    assert_eq!(Player::new(HOST, server).ask(create("create"))["seat"], 0);
    assert_eq!(fs::metadata(folder.path().join("nearby.json")).unwrap().mode() & 0o777, 0o600);
}

#[test]
fn one_address_gets_few_connections_and_all_together_leave_the_host_its_files() {
    let folder = tempdir().unwrap();
    let mut window = Window::open(folder.path());
    let server = window.listen();
    let silent: Vec<_> = (0..250).map(|_| connect(2, server)).collect();
    let room = Player::new(HOST, server).ask(create("create"));
    assert_eq!(Player::new(3, server).ask(enter("join", &room))["seat"], 1);
    // The newest go first, so that no answer makes way for a connection that is yet to be accepted.
    let answers = silent.into_iter().rev().map(|stream| get(stream, "/nothing"));
    assert!(answers.filter(|answer| !answer.is_empty()).count() <= 40);

    let crowd: Vec<_> = (4..250).filter_map(|device| Player::try_new(device, server)).collect();
    assert!((32 + 50..=176).contains(&crowd.len()), "{} were let in", crowd.len());
    assert_eq!(Player::new(HOST, server).ask(enter("join", &room))["seat"], 0);
}

#[test]
fn a_phone_draws_no_pictures() {
    let folder = tempdir().unwrap();
    let mut window = Window::open(folder.path());
    let server = window.listen();
    let link = include_str!("../../../tests/samples/shots/1.txt").trim();
    let data = link.rsplit('/').next().unwrap();
    assert!(get(connect(2, server), &format!("/s/{data}.png")).starts_with("HTTP/1.1 404"));
}

#[test]
fn fifty_fidgeting_watchers_cause_no_write_and_a_seat_is_written_before_it_is_told() {
    let folder = tempdir().unwrap();
    let mut window = Window::open(folder.path());
    let server = window.listen();
    let mut host = Player::new(HOST, server);
    let room = host.ask(create("create"));
    let file = || fs::read(folder.path().join("nearby.json")).unwrap();
    let before = file();
    let mut watchers: Vec<_> = (10..60).map(|device| Player::new(device, server)).collect();
    for watcher in &mut watchers {
        watcher.send(enter("watch", &room));
        for kind in ["away", "back", "away", "back", "leave"] {
            watcher.send(json!({"type": kind}));
        }
        watcher.send(enter("watch", &room));
    }
    watchers.iter_mut().for_each(Player::catch_up);
    assert!(file() == before);

    // As if the app had been killed now: the room's `seq` must not fall.
    let told = Player::new(10, server).ask(enter("watch", &room))["seq"].as_u64();
    let after_kill = tempdir().unwrap();
    fs::write(after_kill.path().join("nearby.json"), file()).unwrap();
    let mut next_run = Window::open(after_kill.path());
    assert!(Player::new(HOST, next_run.listen()).ask(enter("join", &room))["seq"].as_u64() > told);

    assert_eq!(Player::new(2, server).ask(enter("join", &room))["seat"], 1);
    assert!(file() != before);
}

#[test]
fn a_second_window_leaves_the_room_alone_until_the_first_has_stopped() {
    let folder = tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Window::open(folder.path()));
    let mut host = Player::new(HOST, first.listen());
    let room = host.ask(create("create"));
    let file = || fs::read(folder.path().join("nearby.json")).unwrap();
    let before = file();
    for secret in [9, HOST] {
        second.host.close();
        second.host.listen(Secret([secret; 16]));
        assert_eq!(second.report(), HostStatus::InOtherWindow);
    }
    host.catch_up();
    assert!(file() == before);

    first.host.pause();
    let mut reports = std::iter::repeat_with(|| second.report());
    let Some(HostStatus::Listening(origin)) = reports.find(|it| *it != HostStatus::InOtherWindow)
    else {
        panic!("it is not listening")
    };
    let mut host = Player::new(HOST, origin.name().parse().unwrap());
    assert_eq!(host.ask(enter("join", &room))["people"]["you"], 1);
}

#[test]
fn with_a_disk_that_takes_nothing_the_room_opens_and_outlasts_a_pause_and_the_host_is_told() {
    // No write into a folder that is a file can succeed, even for root.
    let folder = tempfile::NamedTempFile::new().unwrap();
    let mut window = Window::open(folder.path());
    let room = Player::new(HOST, window.listen()).ask(create("create"));
    assert_eq!((&room["seat"], window.report()), (&json!(0), HostStatus::CannotSave));
    window.host.pause();
    assert_eq!(Player::new(HOST, window.listen()).ask(enter("join", &room))["seat"], 0);
}

#[test]
fn a_vpn_is_reported_as_it_comes_and_goes() {
    static HAS_VPN: AtomicBool = AtomicBool::new(false);
    let folder = tempdir().unwrap();
    let network = || Network { has_vpn: HAS_VPN.load(Ordering::Relaxed), ..WIFI };
    let mut window = Window::on(folder.path(), network);
    window.listen();
    for is_up in [true, false] {
        HAS_VPN.store(is_up, Ordering::Relaxed);
        assert_eq!(window.report(), HostStatus::Vpn(is_up));
    }
}
