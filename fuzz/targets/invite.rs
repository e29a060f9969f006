//! Typed or pasted text. Whatever is read from it is written in a form that reads back the same.

#![no_main]

use alkkagi_fuzz::assert_survives_json;
use alkkagi_online::protocol::{ALPHABET, Invite, Origin, RoomCode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let home: Origin = "https://home.test".parse().unwrap();
    if let Ok(invites) = Invite::candidates(&text, Some(&home)) {
        assert!((1..=4).contains(&invites.len()));
        invites.iter().for_each(|invite| check(invite, &home));
    }
    if let Ok(server) = text.parse() {
        check(&Invite { server, code: "K7MP".parse().unwrap() }, &home);
    }
    if let Ok(code) = text.parse() {
        check(&Invite { server: home.clone(), code }, &home);
    }
});

fn check(invite: &Invite, home: &Origin) {
    let code = invite.code.as_str();
    assert!([RoomCode::SHORT, RoomCode::LONG].contains(&code.len()));
    assert!(code.chars().all(|letter| ALPHABET.contains(letter)));
    assert_survives_json(invite);
    for link in [invite.to_string(), invite.app_link()] {
        assert_eq!(Invite::find(&link, home).as_ref(), Ok(invite), "{link}");
    }
    assert_eq!(invite.server.socket_url().parse().as_ref(), Ok(&invite.server));
}
