use std::collections::BTreeMap;

use alkkagi_rules::phrase::blanks;
use serde_json::Value;

use super::{ENGLISH, KOREAN};

/// The app's and the server's, each in English and in Korean.
const FILES: &[[&str; 2]] = &[
    [ENGLISH, KOREAN],
    [
        include_str!("../../crates/server/strings/pages/en.json"),
        include_str!("../../crates/server/strings/pages/ko.json"),
    ],
    [
        include_str!("../../crates/server/strings/privacy/en.json"),
        include_str!("../../crates/server/strings/privacy/ko.json"),
    ],
];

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
