//! Codes, server addresses and invites, as people type, paste and share them.

use alkkagi_online::protocol::{
    ALPHABET, CodeError, Invite, InviteError, Origin, OriginError, RoomCode,
};

fn find(text: &str) -> Result<String, InviteError> {
    Invite::find(text, &"https://home.test".parse().unwrap()).map(|invite| invite.to_string())
}

#[test]
fn a_code_alone_or_among_words_is_for_the_home_server() {
    for text in [
        "K7MP",
        "k7mp",
        "K7 MP",
        "Ｋ７ＭＰ",
        " k7-mp.\r\n",
        "\u{feff}K7\u{200b}MP",
        "meet me when free, code:k7mp!",
        "방 K7MP로 와",
        "LOOK at K7MP",
    ] {
        assert_eq!(find(text).as_deref(), Ok("https://home.test/r/K7MP"), "{text:?}");
    }
    assert_eq!(find("k7m pxy").as_deref(), Ok("https://home.test/r/K7MPXY"));
}

#[test]
fn a_link_is_found_in_any_message_and_names_its_server() {
    for text in [
        "https://far.test/r/K7MP",
        "Join me: https://far.test/r/K7MP.",
        "2345 see https://far.test/r/k7mp?utm_source=chat&x=https://other.test/r/AAAA.\nBye",
        "알까기 하자https://far.test/r/K7MP로 와",
        "[play](https://far.test/r/K7MP/) <https://far.test/r/K7MP#top>",
        "ＨＴＴＰＳ：／／ＦＡＲ．ｔｅｓｔ／ｒ／Ｋ７ＭＰ",
        "far.test/r/K7MP",
        "https://far.test/R/K7MP",
        "https://far.test/r/K7MP에서",
        "https://far.test/r/K7MP%EC%97%90%EC%84%9C",
        "https://far.test/?join=K7MP",
        "https://news.test/r/gaming and https://far.test/r/K7MP",
        "alkkagi://join?server=https://far.test&code=K7MP.",
        "alkkagi://join?code=k7mp&server=https%3A%2F%2Ffar.test",
    ] {
        assert_eq!(find(text).as_deref(), Ok("https://far.test/r/K7MP"), "{text:?}");
    }
}

#[test]
fn what_is_not_one_invite_says_why() {
    for (text, error) in [
        ("K7MO", CodeError::LookAlike('O').into()),
        ("k1mp", CodeError::LookAlike('1').into()),
        ("https://far.test/r/K7ML", CodeError::LookAlike('L').into()),
        ("K7M", CodeError::Length.into()),
        ("https://far.test/r/K7MPX", CodeError::Length.into()),
        ("K7가P", CodeError::Foreign.into()),
        ("", InviteError::Missing),
        ("when shall we play?", InviteError::Missing),
        ("K7MP or K7MQ", InviteError::Several),
        ("a.test/r/K7MP b.test/r/K7MP a.test/r/K7MP", InviteError::Several),
        ("https://home.test@far.test/r/K7MP", OriginError.into()),
        ("alkkagi://join?server=file:///etc&code=K7MP", OriginError.into()),
        (&"K7MP ".repeat(2_000), InviteError::TooLong),
    ] {
        assert_eq!(find(text), Err(error), "{text:.40}");
    }
}

fn candidates(text: &str) -> Vec<String> {
    let invites = Invite::candidates(text, Some(&"https://home.test".parse().unwrap())).unwrap();
    invites.iter().map(|invite| invite.code.to_string()).collect()
}

#[test]
fn a_code_in_lower_case_is_found_in_a_message_about_a_room() {
    for text in [
        "code is quhb",
        "Hey, the code's Quhb. Grab a beer when you are ready",
        "we have a game here, room quhb, see you then",
        "quhb please",
        "코드는 quhb야 빨리 와",
        "WHEN? THE CODE IS QUHB",
        "quhb quhb",
    ] {
        assert_eq!(candidates(text), ["QUHB"], "{text}");
        assert_eq!(find(text).as_deref(), Ok("https://home.test/r/QUHB"), "{text}");
    }
    assert_eq!(candidates("we are all waiting in xkcd now"), ["XKCD"]);
}

#[test]
fn ordinary_words_are_not_taken_for_codes() {
    for text in
        ["shall we grab a beer after work?", "what was the code? send it here", "thanks mate"]
    {
        assert_eq!(find(text), Err(InviteError::Missing), "{text}");
    }
    assert_eq!(candidates("room K7MP, and grab a beer"), ["K7MP"]);
    assert_eq!(candidates("we are in GAME now"), ["GAME"]);
}

#[test]
fn several_likely_codes_are_all_offered_up_to_four_with_the_announced_one_first() {
    assert_eq!(candidates("K7MP or K7MQ"), ["K7MP", "K7MQ"]);
    assert_eq!(candidates("the room is either quhb or zzap"), ["QUHB", "ZZAP"]);
    assert_eq!(candidates("not K7MP any more, the code is quhb"), ["QUHB", "K7MP"]);
    assert_eq!(candidates("a.test/r/K7MP b.test/r/K7MQ a.test/r/K7MP"), ["K7MP", "K7MQ"]);
    assert_eq!(candidates("AAA2 AAA3 AAA2 AAA4 AAA5 AAA6"), ["AAA2", "AAA3", "AAA4", "AAA5"]);
}

#[test]
fn both_forms_of_link_read_back() {
    let invite =
        Invite { server: "http://[::1]:8080".parse().unwrap(), code: "K7MP".parse().unwrap() };
    assert_eq!(find(&invite.app_link()), Ok(invite.to_string()));
    assert_eq!(find(&invite.to_string()), Ok(invite.to_string()));
}

#[test]
fn a_server_address_has_one_form() {
    for (text, socket) in [
        (" Example.COM/ ", "wss://example.com/ws"),
        ("https://example.com:443/r/K7MP", "wss://example.com/ws"),
        ("wss://example.com/ws", "wss://example.com/ws"),
        ("192.168.0.5:8080", "ws://192.168.0.5:8080/ws"),
        ("localhost:8080", "ws://localhost:8080/ws"),
        ("laptop.local", "ws://laptop.local/ws"),
    ] {
        assert_eq!(text.parse::<Origin>().unwrap().socket_url(), socket);
    }
    for text in
        ["", "ftp://example.com", "two words", "example.com:port", ")example.com", "a,b.com"]
    {
        assert_eq!(text.parse::<Origin>(), Err(OriginError), "{text}");
    }
}

#[test]
fn a_host_that_is_named_like_a_path_is_still_the_host() {
    assert_eq!(find("http://r/r/K7MP").as_deref(), Ok("http://r/r/K7MP"));
}

#[test]
fn codes_use_all_31_characters_and_no_others() {
    let firsts: String =
        (0..31).map(|n| RoomCode::from_random(n, false).as_str().chars().next().unwrap()).collect();
    assert_eq!(firsts, ALPHABET);
    assert!(!ALPHABET.contains(['I', 'L', 'O', '1', '0']));
    assert_eq!(RoomCode::from_random(31_u64.pow(6) - 1, true).as_str(), "ZZZZZZ");
}

#[test]
fn a_code_that_is_spaced_as_the_lobby_draws_it_is_found() {
    let home = "home.test".parse().unwrap();
    for text in [
        "code: M Q E S",
        "m q e s",
        "The code's M Q E S a sec",
        "코드 M Q E S 로 와",
        "Ｍ Ｑ Ｅ Ｓ join me",
    ] {
        assert_eq!(Invite::find(text, &home).unwrap().code.as_str(), "MQES", "{text}");
    }
}
