//! Nicknames as people type them, and generated names.

use std::collections::HashSet;

use alkkagi_online::protocol::{Alias, Nickname, NicknameError};

#[test]
fn a_nickname_is_the_same_however_it_was_typed() {
    for (typed, clean) in [
        ("  Min   Jun\r\n", "Min Jun"),
        ("Ｍｉｎ\u{3000}준", "Min 준"),
        ("\u{1112}\u{1161}\u{11ab}\u{1107}\u{1167}\u{11af}", "한별"),
        ("Zoe\u{308}", "Zoë"),
        ("Nguye\u{302}\u{303}n Đức", "Nguyễn Đức"),
        ("S\u{326}tefan Țuț", "Ștefan Țuț"),
        ("Əli Keʻala", "Əli Keʻala"),
        ("Ade\u{323}\u{300}", "Adẹ\u{300}"),
        ("Gaŀla ǅ", "Gal·la Dž"),
        ("ㅋㅋ하ㅏ", "ㅋㅋ하ㅏ"),
        ("D’Arcy", "D'Arcy"),
        ("<b>{name}'--", "<b>{name}'--"),
        ("가나다라마바사아자차카타", "가나다라마바사아자차카타"),
    ] {
        assert_eq!(typed.parse::<Nickname>().unwrap().as_str(), clean);
        assert_eq!(clean.parse::<Nickname>().unwrap().as_str(), clean);
    }
}

#[test]
fn a_nickname_that_cannot_be_shown_is_refused_with_its_cause() {
    for (typed, error) in [
        (" ", NicknameError::Empty),
        ("thirteen long", NicknameError::TooLong),
        ("two\nlines", NicknameError::Control),
        ("a\u{0}b", NicknameError::Control),
        ("a\u{202e}b", NicknameError::Control),
        ("\u{3164}", NicknameError::Control),
        ("a\u{200b}", NicknameError::Control),
        ("hi 😀", NicknameError::Undrawable('😀')),
        ("金", NicknameError::Undrawable('金')),
    ] {
        assert_eq!(typed.parse::<Nickname>(), Err(error), "{typed:?}");
    }
}

#[test]
fn every_alias_is_a_different_name_and_no_other_number_is_one() {
    let parts = |it: Alias| (it.animal(), it.adjective(), it.number());
    let names: HashSet<_> =
        (0..100_000).filter_map(|it| Alias::try_from(it).ok()).map(parts).collect();
    assert_eq!(names.len(), 34_560);
    assert!(names.iter().all(|(a, b, number)| *a < 12 && *b < 32 && (10..100).contains(number)));
}

#[test]
fn a_numbered_nickname_is_still_a_nickname() {
    for (text, number, expected) in [
        ("Mina", 2, "Mina #2"),
        ("mina #2", 3, "mina #3"),
        ("abcdefg hijk", 12, "abcdefg #12"),
        ("#1", 4, "#4"),
        ("Mina", u32::MAX, "#4294967295"),
    ] {
        assert_eq!(text.parse::<Nickname>().unwrap().numbered(number), expected.parse().unwrap());
    }
}
