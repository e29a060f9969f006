//! Every kind of bad client at once, on a server with little memory, beside a game.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use serde_json::json;
use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::harness::{Player, Server, flick, join, simply};

/// The limit on the server's writable memory, its threads' stacks included.
const CAP: usize = 64 << 20;

/// Sends twice the cap unless it is cut off first, which it must be.
fn assert_cut_off(mut send_4_kib: impl FnMut() -> bool) {
    assert!((0..2 * CAP / 4096).any(|_| !send_4_kib()));
}

fn one_huge_frame(server: &Server) {
    let mut player = server.connect_as("192.0.2.1");
    let header = [&[0x81, 0xff][..], &(1u64 << 30).to_be_bytes(), &[0; 4]].concat();
    player.0.get_mut().write_all(&header).unwrap();
    player.assert_closed_for("too_large");
}

fn a_message_in_endless_pieces(server: &Server) {
    let (Player(mut socket), mut kind) = (server.connect_as("192.0.2.2"), Data::Text);
    assert_cut_off(|| {
        let opcode = OpCode::Data(std::mem::replace(&mut kind, Data::Continue));
        socket.send(Message::Frame(Frame::message(vec![b' '; 4096], opcode, false))).is_ok()
    });
}

fn a_request_that_never_ends(server: &Server) {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.write_all(b"GET / HTTP/1.1\r\nCookie: ").unwrap();
    assert_cut_off(|| stream.write_all(&[b'x'; 4096]).is_ok());
}

fn a_flood_that_reads(server: &Server) {
    let mut player = server.connect_as("192.0.2.3").hello('f');
    let ping = Message::text(simply("ping").to_string());
    assert_cut_off(|| {
        player.0.send(ping.clone()).is_ok() && player.0.read().is_ok_and(|answer| answer.is_text())
    });
}

fn a_flood_that_never_reads(server: &Server) {
    let mut player = server.connect_as("192.0.2.4").hello('f');
    let message = Message::text(simply(&"x".repeat(4_000)).to_string());
    assert_cut_off(|| player.0.send(message.clone()).is_ok());
}

fn sockets_that_never_speak(server: &Server) {
    let mut players: Vec<_> = (0..300).map(|_| server.connect_as("192.0.2.5")).collect();
    for player in &mut players {
        let code = player.read()["code"].clone();
        assert!(code == "hello_timeout" || code == "too_many_sockets", "{code}");
    }
}

fn connections_that_never_speak(server: &Server) {
    let streams: Vec<_> = (0..200).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    for mut stream in streams {
        stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        let ended = stream.read_to_end(&mut Vec::new()).map_err(|error| error.kind());
        assert!(matches!(ended, Ok(_) | Err(ErrorKind::ConnectionReset)), "{ended:?}");
    }
}

fn guessing_codes(server: &Server) {
    let guess = |_| server.connect_as("192.0.2.6").hello('f').ask(join(&json!("222222")));
    let barred = (0..200).map(guess).filter(|answer| answer["code"] == "too_many_guesses");
    assert!(barred.count() >= 150);
}

#[test]
fn every_kind_of_bad_client_is_refused_under_a_memory_cap_while_a_game_plays_on() {
    let server = &Server::start("--trusted-proxy 127.0.0.1 --hello-timeout 2s");
    server.limit(&format!("data={CAP}"));
    let (black, white, _) = server.game();
    let (mut players, mut turn) = ([black, white], 0);
    let abuses = [
        one_huge_frame,
        a_message_in_endless_pieces,
        a_request_that_never_ends,
        a_flood_that_reads,
        a_flood_that_never_reads,
        sockets_that_never_speak,
        connections_that_never_speak,
        guessing_codes,
    ];
    thread::scope(|scope| {
        let abusers = abuses.map(|abuse| scope.spawn(move || abuse(server)));
        while turn < 10 || (turn < 90 && !abusers.iter().all(|abuser| abuser.is_finished())) {
            players[turn % 2].send(flick(
                turn,
                turn % 2 * 3 + 1,
                [1.5, 1.5, 4.6, 4.6][turn % 4],
                0.05,
            ));
            turn += 1;
            for player in &mut players {
                assert_eq!(player.read()["turn"], turn);
            }
            thread::sleep(Duration::from_millis(100));
        }
    });
    server.wait_for_metric("alkkagi_sockets 2");
    assert!(!server.log().contains("ERROR"), "{}", server.log());
}
