//! JSON Lines: one flushed answer for each line that is not blank, good or bad.

use std::error::Error;
use std::io::{self, BufRead, Read, Write};

use serde::{Serialize, de::DeserializeOwned};

/// In bytes, without the line's ending.
const MAX_LINE: usize = 64 * 1024;

type Answer<A> = Result<A, Box<dyn Error>>;

/// Returns whether every line was good.
pub(super) fn answer_each<Q: DeserializeOwned, A: Serialize>(
    mut input: impl BufRead,
    mut output: impl Write,
    mut answer: impl FnMut(Q) -> Answer<A>,
) -> io::Result<bool> {
    let mut all_good = true;
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(MAX_LINE as u64 + 2).read_until(b'\n', &mut line)? == 0 {
            return Ok(all_good);
        }
        if let Some(question) = parse(&line).transpose() {
            all_good &= write(&mut output, question.and_then(&mut answer))?;
        }
        // An endless line has been refused by now, and the rest of it is never held in memory.
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
    }
}

/// Returns whether the answer was a good one.
pub(super) fn write<A: Serialize>(output: &mut impl Write, answer: Answer<A>) -> io::Result<bool> {
    match &answer {
        Ok(answer) => serde_json::to_writer(&mut *output, answer)?,
        Err(error) => write!(output, "{}", serde_json::json!({ "error": error.to_string() }))?,
    }
    writeln!(output)?;
    output.flush()?;
    Ok(answer.is_ok())
}

fn parse<Q: DeserializeOwned>(line: &[u8]) -> Answer<Option<Q>> {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    if line.len() > MAX_LINE {
        return Err("the line is too long: the limit is 64 KiB".into());
    }
    let text = str::from_utf8(line).map_err(|_| "the line is not UTF-8 text")?;
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Ok(None);
    }
    // Each line is parsed alone, so the parser's own line number is always 1.
    let mut value: serde_json::Value = serde_json::from_str(text).map_err(|error| {
        format!("the line is not valid JSON: {error}").replace(" at line 1 column ", " at column ")
    })?;
    alkkagi_rules::json::round_whole_numbers(&mut value);
    Ok(Some(serde_path_to_error::deserialize(value)?))
}
