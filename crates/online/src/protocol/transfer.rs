//! A player's progress in a link, for moving it to another device. `docs/protocol.md` lays out the bytes.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use alkkagi_rules::bot::Rank;
use alkkagi_rules::daily::{Date, Day};
use chrono::{Datelike, Days};
use serde::{Deserialize, Serialize};

use super::sealed::{self, stored_as_data, take};
use super::{Alias, DataError, Name, Origin, Secret};

const FORMAT: u8 = 1;
/// Two phones' dates may differ by this much, from one end of the time zones to the other.
const DATE_LEEWAY: Days = Days::new(2);

const MOST_STARS: u8 = 3;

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

/// A player's progress. It displays, parses and is stored as the `DATA` of its link.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Transfer {
    pub ranks_beaten: u8,
    pub best_run: u16,
    pub name: Option<Name>,
    /// By each drill's id.
    pub stars: BTreeMap<String, u8>,
    /// A day that was solved more than a day late is read as two days late.
    pub days: BTreeMap<Date, Day>,
    /// Whoever has a server's secret has the player's rating there.
    pub secrets: Vec<(Origin, Secret)>,
}

/// Progress that nobody can have made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Impossible {
    Ranks,
    Stars,
    FutureDays,
}

impl Transfer {
    /// Checks it against the game's limits, and against the date on the device that it has come to.
    pub fn check(&self, today: Option<Date>) -> Result<(), Impossible> {
        let is_future = |(date, day): (&Date, &Day)| {
            today.is_some_and(|today| !day.has_happened(*date, today + DATE_LEEWAY))
        };
        if usize::from(self.ranks_beaten) > Rank::COUNT {
            Err(Impossible::Ranks)
        } else if self.stars.values().any(|stars| *stars > MOST_STARS) {
            Err(Impossible::Stars)
        } else if self.days.iter().any(is_future) {
            Err(Impossible::FutureDays)
        } else {
            Ok(())
        }
    }
}

stored_as_data!(Transfer);

impl fmt::Display for Transfer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut body = vec![self.ranks_beaten];
        body.extend(self.best_run.to_be_bytes());
        body.push(self.name.is_some().into());
        if let Some(Name { alias, nickname }) = &self.name {
            body.extend(alias.to_bytes());
            write_text(&mut body, nickname.as_ref().map_or("", |it| it.as_str()));
        }
        for (drill, stars) in self.stars.iter().filter(|(drill, _)| fits(drill)) {
            write_text(&mut body, drill);
            body.push(*stars);
        }
        body.push(0);
        for (server, secret) in self.secrets.iter().filter(|it| fits(&it.0.to_string())) {
            write_text(&mut body, &server.to_string());
            body.extend(secret.0);
        }
        body.push(0);
        write_days(&mut body, &self.days);
        body.push(0);
        f.write_str(&sealed::seal(FORMAT, &body))
    }
}

/// An empty text ends a list, and a text's length is one byte.
fn fits(text: &str) -> bool {
    (1..=255).contains(&text.len())
}

fn write_text(body: &mut Vec<u8>, text: &str) {
    body.push(text.len() as u8);
    body.extend(text.bytes());
}

fn write_days(body: &mut Vec<u8>, days: &BTreeMap<Date, Day>) {
    let mut last: Option<Date> = None;
    for (&date, day) in days.iter().filter(|(_, day)| **day != Day::default()) {
        match last.replace(date).map(|last| (date - last).num_days()) {
            // A zero is a day that was not tried.
            Some(step @ ..=5) => body.resize(body.len() + step as usize - 1, 0),
            _ => {
                body.push(JUMP);
                body.extend(date.num_days_from_ce().to_be_bytes());
            }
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

impl FromStr for Transfer {
    type Err = DataError;

    fn from_str(data: &str) -> Result<Self, DataError> {
        sealed::open(data, FORMAT, |_, body| read(body))
    }
}

fn read(mut bytes: &[u8]) -> Result<Transfer, DataError> {
    let bytes = &mut bytes;
    let [ranks_beaten] = take(bytes)?;
    let best_run = u16::from_be_bytes(take(bytes)?);
    let mut transfer = Transfer { ranks_beaten, best_run, ..Transfer::default() };
    if take(bytes)? != [0] {
        let alias = Alias::try_from(u64::from(u16::from_be_bytes(take(bytes)?)));
        let nickname = read_text(bytes)?.map(str::parse).transpose();
        let (alias, nickname) = alias.ok().zip(nickname.ok()).ok_or(DataError::Altered)?;
        transfer.name = Some(Name { alias, nickname });
    }
    while let Some(drill) = read_text(bytes)? {
        let [stars] = take(bytes)?;
        transfer.stars.insert(drill.to_owned(), stars);
    }
    while let Some(server) = read_text(bytes)? {
        let secret = Secret(take(bytes)?);
        transfer.secrets.push((server.parse().or(Err(DataError::Altered))?, secret));
    }
    transfer.days = read_days(bytes)?;
    take::<1>(bytes)?;
    Ok(transfer)
}

/// `None` for an empty text.
fn read_text<'a>(bytes: &mut &'a [u8]) -> Result<Option<&'a str>, DataError> {
    let [length] = take(bytes)?;
    let text = bytes.split_off(..usize::from(length)).ok_or(DataError::CutOff)?;
    let text = str::from_utf8(text).or(Err(DataError::Altered))?;
    Ok(Some(text).filter(|text| !text.is_empty()))
}

fn read_days(bytes: &mut &[u8]) -> Result<BTreeMap<Date, Day>, DataError> {
    let (mut days, mut next) = (BTreeMap::new(), None);
    loop {
        let byte = match take(bytes)? {
            [END] => return Ok(days),
            [JUMP] => {
                next = Date::from_num_days_from_ce_opt(i32::from_be_bytes(take(bytes)?));
                continue;
            }
            [byte] => byte,
        };
        // A date far from any real one would be at the end of the calendar's range.
        let date = next.filter(|it| (1..=9999).contains(&it.year())).ok_or(DataError::Altered)?;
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
