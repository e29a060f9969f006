use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use alkkagi_rules::include_languages;
use alkkagi_rules::language::PerLanguage;
use alkkagi_rules::phrase::blanks;
use serde_json::Value;

/// The app's, the web page's and the server's.
const FILES: [PerLanguage<&str>; 4] = [
    super::FILES,
    include_languages!("../../web/strings"),
    include_languages!("../../crates/server/strings/pages"),
    include_languages!("../../crates/server/strings/privacy"),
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
fn every_language_has_the_same_strings_with_the_same_blanks() {
    for [english, others @ ..] in FILES.map(|files| files.map(strings_of)) {
        for other in others {
            assert_eq!(english.keys().collect::<Vec<_>>(), other.keys().collect::<Vec<_>>());
            for (path, text) in &english {
                assert_eq!(blanks(text), blanks(&other[path]), "{path}");
            }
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

#[test]
fn no_korean_is_written_into_a_script_or_a_page() {
    for folder in ["web", "web/public", "crates/server/templates"] {
        for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
            let path = file.unwrap().path();
            // Folders and pictures are not text.
            let text = fs::read_to_string(&path).unwrap_or_default();
            assert!(!text.contains(|letter| ('가'..='힣').contains(&letter)), "{path:?}");
        }
    }
}
