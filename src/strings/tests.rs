use std::collections::BTreeMap;

use serde_json::Value;

use super::phrase::blanks;
use super::{ENGLISH, KOREAN, Phrase};

/// Each in English and in Korean.
const FILES: &[[&str; 2]] = &[
    [ENGLISH, KOREAN],
    #[cfg(feature = "server")]
    super::pages::PAGES,
    #[cfg(feature = "server")]
    super::pages::PRIVACY,
];

fn phrase(text: &str) -> Phrase {
    super::parse(&format!("{text:?}"))
}

/// Every string in a file, by its path.
fn strings_of(json: &str) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    let mut unvisited = vec![(String::new(), serde_json::from_str(json).unwrap())];
    while let Some((path, value)) = unvisited.pop() {
        match value {
            Value::String(text) => drop(found.insert(path, text)),
            Value::Array(items) => unvisited
                .extend((0..).zip(items).map(|(index, item)| (format!("{path}/{index}"), item))),
            Value::Object(fields) => unvisited
                .extend(fields.into_iter().map(|(key, field)| (format!("{path}/{key}"), field))),
            other => panic!("{path} is {other}, which is not a string"),
        }
    }
    found
}

#[test]
fn blanks_are_filled_by_name_in_any_order_and_as_often_as_they_appear() {
    let filled = phrase("{number}번 {side} : {side}!").fill(&[("side", &"흑"), ("number", &3)]);
    assert_eq!(filled, "3번 흑 : 흑!");
}

#[test]
fn braces_in_a_value_stay_text() {
    let filled = phrase("{name} has {count}").fill(&[("name", &"{count} }{"), ("count", &2)]);
    assert_eq!(filled, "{count} }{ has 2");
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "not the blanks")]
fn a_blank_left_unfilled_is_a_bug() {
    phrase("{side} stone {number}").fill(&[("side", &"Black")]);
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "not the blanks")]
fn a_value_without_a_blank_is_a_bug() {
    phrase("{side} wins").fill(&[("side", &"Black"), ("number", &1)]);
}

#[test]
fn both_languages_have_the_same_strings_with_the_same_blanks() {
    for [english, korean] in FILES.iter().map(|files| files.map(strings_of)) {
        assert_eq!(english.keys().collect::<Vec<_>>(), korean.keys().collect::<Vec<_>>());
        for (path, text) in &english {
            assert_eq!(blanks(text), blanks(&korean[path]), "{path}");
        }
    }
}

#[test]
fn every_brace_belongs_to_a_named_blank() {
    for (path, text) in FILES.concat().into_iter().flat_map(strings_of) {
        let names = blanks(&text).into_iter().filter(|name| !name.is_empty());
        let rest = names.fold(text.clone(), |rest, name| rest.replace(&format!("{{{name}}}"), ""));
        assert!(!rest.contains(['{', '}']), "{path}: {text}");
    }
}
