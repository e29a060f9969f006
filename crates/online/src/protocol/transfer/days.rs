//! The days of a player's progress as bytes: the recent ones in full, and the rest in brief.

use std::collections::BTreeMap;

use alkkagi_rules::daily::{Date, Day};
use chrono::{Datelike, Days};

use crate::protocol::DataError;
use crate::protocol::sealed::take;

/// The days up to this long before the last one are written in full.
const RECENT_DAYS: i64 = 60;

// A brief day is a digit in base 3: not solved, counted, or solved too late to count.
const DAYS_A_BYTE: usize = 5;
const BRIEF_JUMP: u8 = 254;
const BRIEF_END: u8 = 255;

// A day's byte. Its two highest bits say when it was solved.
const TRIES: u8 = 0b1_1111;
const HELPED: u8 = 1 << 5;
const SOLVED_SHIFT: u8 = 6;
/// In place of a day's tries: the count follows in two bytes.
const MANY_TRIES: u8 = 30;
/// In place of a day: the next day's date follows in four bytes.
const JUMP: u8 = TRIES;
/// In place of a day: there are no more.
const END: u8 = TRIES | HELPED;

pub fn write(body: &mut Vec<u8>, days: &BTreeMap<Date, Day>) {
    let last = days.keys().next_back();
    let is_recent = |date: Date, day: Day| {
        let is_brief = day.solved_on.is_some() && day.tries == 0;
        !is_brief && last.is_some_and(|last| (*last - date).num_days() <= RECENT_DAYS)
    };
    let (recent, older) = days.clone().into_iter().partition(|(date, day)| is_recent(*date, *day));
    write_in_brief(body, &older);
    write_in_full(body, &recent);
}

/// Format 1 had no days in brief.
pub fn read(has_brief: bool, bytes: &mut &[u8]) -> Result<BTreeMap<Date, Day>, DataError> {
    let mut days = if has_brief { read_in_brief(bytes)? } else { BTreeMap::new() };
    days.extend(read_in_full(bytes)?);
    Ok(days)
}

fn write_in_brief(body: &mut Vec<u8>, days: &BTreeMap<Date, Day>) {
    let digit = |date: Date| match days.get(&date).filter(|day| day.solved_on.is_some()) {
        None => 0,
        Some(day) => 2 - u8::from(day.counts(date)),
    };
    let mut next: Option<Date> = None;
    for &date in days.keys().filter(|date| digit(**date) > 0) {
        // A jump takes as many bytes as 25 days do.
        let mut first = next.filter(|next| date < *next + Days::new(25)).unwrap_or(date);
        if next != Some(first) {
            write_jump(body, BRIEF_JUMP, date);
        }
        while first <= date {
            let five: Vec<_> = first.iter_days().take(DAYS_A_BYTE).map(digit).collect();
            body.push(five.iter().rev().fold(0, |byte, digit| 3 * byte + digit));
            first = first + Days::new(DAYS_A_BYTE as u64);
        }
        next = Some(first);
    }
    body.push(BRIEF_END);
}

/// A day in brief has no count of tries, and the latest date of solving that gives it its worth.
fn read_in_brief(bytes: &mut &[u8]) -> Result<BTreeMap<Date, Day>, DataError> {
    let (mut days, mut next) = (BTreeMap::new(), None);
    loop {
        match take(bytes)? {
            [BRIEF_END] => return Ok(days),
            [BRIEF_JUMP] => next = read_jump(bytes)?,
            [mut byte] => {
                for _ in 0..DAYS_A_BYTE {
                    let date = real(next)?;
                    if byte % 3 > 0 {
                        let solved_on = Some(date + Days::new((byte % 3).into()));
                        days.insert(date, Day { solved_on, ..Day::default() });
                    }
                    (byte, next) = (byte / 3, date.succ_opt());
                }
            }
        }
    }
}

fn write_jump(body: &mut Vec<u8>, mark: u8, to: Date) {
    body.push(mark);
    body.extend(to.num_days_from_ce().to_be_bytes());
}

fn read_jump(bytes: &mut &[u8]) -> Result<Option<Date>, DataError> {
    Ok(Date::from_num_days_from_ce_opt(i32::from_be_bytes(take(bytes)?)))
}

/// A date far from any real one would be at the end of the calendar's range.
fn real(date: Option<Date>) -> Result<Date, DataError> {
    date.filter(|it| (1..=9999).contains(&it.year())).ok_or(DataError::Altered)
}

fn write_in_full(body: &mut Vec<u8>, days: &BTreeMap<Date, Day>) {
    let mut last: Option<Date> = None;
    for (&date, day) in days.iter().filter(|(_, day)| **day != Day::default()) {
        match last.replace(date).map(|last| (date - last).num_days()) {
            // A zero is a day that was not tried.
            Some(step @ ..=5) => body.resize(body.len() + step as usize - 1, 0),
            _ => write_jump(body, JUMP, date),
        }
        let solved = day.solved_on.map_or(0, |on| 1 + (on - date).num_days().clamp(0, 2) as u8);
        let tries = day.tries.min(MANY_TRIES.into()) as u8;
        body.push((solved << SOLVED_SHIFT) + HELPED * u8::from(day.helped) + tries);
        if tries == MANY_TRIES {
            body.extend(u16::try_from(day.tries).unwrap_or(u16::MAX).to_be_bytes());
        }
    }
    body.push(END);
}

fn read_in_full(bytes: &mut &[u8]) -> Result<BTreeMap<Date, Day>, DataError> {
    let (mut days, mut next) = (BTreeMap::new(), None);
    loop {
        let byte = match take(bytes)? {
            [END] => return Ok(days),
            [JUMP] => {
                next = read_jump(bytes)?;
                continue;
            }
            [byte] => byte,
        };
        let date = real(next)?;
        let tries = match byte & TRIES {
            MANY_TRIES => u16::from_be_bytes(take(bytes)?).into(),
            tries => tries.into(),
        };
        let late = (byte >> SOLVED_SHIFT).checked_sub(1);
        let solved_on = late.map(|late| date + Days::new(late.into()));
        let day = Day { tries, helped: byte & HELPED != 0, solved_on };
        if day != Day::default() {
            days.insert(date, day);
        }
        next = date.succ_opt();
    }
}
