//! Lines for `alkkagi-lab`. Each gets at most one answer, whatever came before it, and an answer
//! that is no error is legal.

#![no_main]

use alkkagi_lab as lab;
use alkkagi_rules::bot::Level;
use alkkagi_rules::physics::{Flick, Position, Side};
use serde::Deserialize;
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (mut together, mut apart) = (Vec::new(), Vec::new());
    let all_good = lab::answer_shots(input, &mut together).unwrap();
    let mut each_good = true;
    for line in input.split_inclusive(|byte| *byte == b'\n') {
        let mut output = Vec::new();
        let is_good = lab::answer_shots(line, &mut output).unwrap();
        if let Some(answer) = good_answer(line, &output, is_good) {
            Position::deserialize(&answer).unwrap();
            assert!(answer["seconds"].as_f64().unwrap() >= 0.0);
        }
        each_good &= is_good;
        apart.append(&mut output);

        let is_good = lab::answer_as_bot(Level::Easy, 1, false, line, &mut output).unwrap();
        if let Some(answer) = good_answer(line, &output, is_good) {
            check_choice(line, Flick::deserialize(answer).unwrap());
        }
    }
    assert_eq!((all_good, together), (each_good, apart));
});

fn text(line: &[u8]) -> &str {
    str::from_utf8(line).unwrap().trim_start_matches('\u{feff}').trim()
}

fn good_answer(line: &[u8], output: &[u8], is_good: bool) -> Option<Value> {
    if output.is_empty() {
        assert!(is_good && text(line).is_empty());
        return None;
    }
    assert_eq!(output.iter().position(|byte| *byte == b'\n'), Some(output.len() - 1));
    let answer: Value = serde_json::from_slice(output).unwrap();
    assert_eq!(answer["error"].is_string(), !is_good);
    is_good.then_some(answer)
}

fn check_choice(line: &[u8], flick: Flick) {
    let question: Value = serde_json::from_str(text(line)).unwrap();
    // serde also takes the fields as a list.
    let field = |name, place| question.get(name).unwrap_or_else(|| &question[place]).clone();
    let fields = [("rules", 0), ("stones", 1), ("pieces", 3), ("board", 4)];
    let fields = fields.into_iter().map(|(name, place)| (name, field(name, place)));
    let position = Value::from_iter(fields.filter(|(_, value)| !value.is_null()));
    let striker = *Position::deserialize(position).unwrap().striker(flick).unwrap();
    assert_eq!(striker.side, Side::deserialize(field("side", 2)).unwrap());
}
