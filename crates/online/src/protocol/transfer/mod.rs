//! A player's progress in a link, for moving it to another device. `docs/protocol.md` lays out the bytes.

mod days;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use alkkagi_rules::bot::{Mark, Rank};
use alkkagi_rules::daily::{Date, Day};
use chrono::Days;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::sealed::{self, read_text, stored_as_data, take, write_text};
use super::{Alias, DataError, Name, Origin, Secret};

/// Format 2 adds the player's ids, scores, marks and stones, and has older days in brief.
const FORMAT: u8 = 2;
/// Two phones' dates may differ by this much, from one end of the time zones to the other.
const DATE_LEEWAY: Days = Days::new(2);

const MOST_STARS: u8 = 3;

/// A list's length is one byte.
const LONGEST_LIST: usize = 255;

/// A player's progress. It displays, parses and is stored as the `DATA` of its link.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Transfer {
    pub ranks_beaten: u8,
    pub marks: BTreeSet<(Rank, Mark)>,
    /// The rank whose stones the player uses.
    pub stone_set: Option<Rank>,
    pub best_run: u16,
    pub name: Option<Name>,
    /// By each drill's id.
    pub stars: BTreeMap<String, u8>,
    /// A day that was solved more than a day late is read as two days late. Of a day long past, only
    /// whether it was solved and counted is kept.
    pub days: BTreeMap<Date, Day>,
    /// Whoever has a server's secret has the player's rating there.
    pub secrets: Vec<(Origin, Secret)>,
    /// The ids by which friends know the player in games by link, the usual one first.
    pub own_ids: Vec<u32>,
    /// Wins and losses by link, by the friend's id.
    pub scores: BTreeMap<u32, [u16; 2]>,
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
        let mut won = self.marks.iter().map(|(rank, _)| *rank).chain(self.stone_set);
        let beaten = usize::from(self.ranks_beaten);
        if beaten > Rank::COUNT || won.any(|rank| rank.number() > beaten) {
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
        if let Some(name) = &self.name {
            name.write(&mut body);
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
        body.push(self.own_ids.len().min(LONGEST_LIST) as u8);
        body.extend(self.own_ids.iter().take(LONGEST_LIST).flat_map(|id| id.to_be_bytes()));
        body.push(self.scores.len().min(LONGEST_LIST) as u8);
        for (friend, score) in self.scores.iter().take(LONGEST_LIST) {
            body.extend(friend.to_be_bytes());
            body.extend(score.map(u16::to_be_bytes).concat());
        }
        for &mark in Mark::VARIANTS {
            let ranks = Rank::all().filter(|rank| self.marks.contains(&(*rank, mark)));
            body.extend(ranks.map(bit).sum::<u16>().to_be_bytes());
        }
        body.push(self.stone_set.map_or(0, Rank::number) as u8);
        days::write(&mut body, &self.days);
        body.push(0);
        f.write_str(&sealed::seal(FORMAT, &body))
    }
}

fn bit(rank: Rank) -> u16 {
    1 << (rank.number() - 1)
}

/// An empty text ends a list, and a text's length is one byte.
fn fits(text: &str) -> bool {
    (1..=255).contains(&text.len())
}

impl FromStr for Transfer {
    type Err = DataError;

    fn from_str(data: &str) -> Result<Self, DataError> {
        sealed::open(data, FORMAT, read)
    }
}

fn read(format: u8, mut bytes: &[u8]) -> Result<Transfer, DataError> {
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
    if format > 1 {
        for _ in 0..take::<1>(bytes)?[0] {
            transfer.own_ids.push(u32::from_be_bytes(take(bytes)?));
        }
        for _ in 0..take::<1>(bytes)?[0] {
            let friend = u32::from_be_bytes(take(bytes)?);
            transfer.scores.insert(friend, [take(bytes)?, take(bytes)?].map(u16::from_be_bytes));
        }
        for &mark in Mark::VARIANTS {
            let bits = u16::from_be_bytes(take(bytes)?);
            let ranks = Rank::all().filter(|rank| bits & bit(*rank) != 0);
            transfer.marks.extend(ranks.map(|rank| (rank, mark)));
        }
        transfer.stone_set = Rank::new(take::<1>(bytes)?[0].into());
    }
    transfer.days = days::read(format > 1, bytes)?;
    take::<1>(bytes)?;
    Ok(transfer)
}
