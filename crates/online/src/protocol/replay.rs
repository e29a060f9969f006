//! A whole game or match in a link. `docs/protocol.md` lays out the bytes.

use std::fmt;
use std::str::FromStr;

use alkkagi_rules::game::{
    Formation, Game, Handicap, Record, RecordError, Seat, Seating, Setup, Turn, WrittenSetup,
};
use alkkagi_rules::physics::{BySide, Flick, Kit, Pieces, RuleSet, Side, Vector};
use alkkagi_rules::words;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::sealed::{self, take};
use super::{LONGEST_TEXT, Origin};

/// Used for any game that needs none of the flags below.
const FIRST_FORMAT: u8 = 1;
/// Adds a byte of flags, then any seed and any handicap.
const LATEST_FORMAT: u8 = 2;
const JANGGI: u8 = 1;
const SCATTER: u8 = 2;
const MATCH: u8 = 4;
const HANDICAP: u8 = 8;
/// The byte after the last turn.
const END: u8 = 0;
/// The byte for a turn that was passed.
const PASSED: u8 = 1;
/// The byte for a player leaving is this plus their seat.
const LEFT: u8 = 2;
/// The first byte of a flick is this plus its stone's number.
const FLICK: u8 = 8;
/// A flag in the rule set's byte: the game is of free placement.
const FREE_PLACEMENT: u8 = 0x40;
/// A flag in the rule set's byte: both sides have placed, and their formations follow.
const PLACED: u8 = 0x80;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("there is no replay link in that text")]
    Missing,
    #[error("that text is too long to be a replay link")]
    TooLong,
    #[error("the replay link has been cut off: copy all of it")]
    CutOff,
    #[error("the replay link has been altered")]
    Altered,
    #[error("a newer Alkkagi made the replay link: update to open it")]
    Newer,
}

/// A game that displays, parses and is stored as the `DATA` of its link.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Replay(pub Game);

impl Replay {
    /// The page on `server` that opens it. The server never sees what follows the `#`.
    pub fn link(&self, server: &Origin) -> String {
        format!("{server}/replay#{self}")
    }

    /// Finds a link of either form, in whatever was pasted or shared.
    pub fn find(text: &str) -> Result<Self, ReplayError> {
        if text.len() > LONGEST_TEXT {
            return Err(ReplayError::TooLong);
        }
        // Some chat apps escape the `#`.
        let text = words::narrow(text).replace("%23", "#");
        let words = text.split(|c: char| !c.is_ascii_graphic());
        // A host's name may begin with "replay" too.
        let mut links = words.filter_map(|word| {
            let lower = word.to_ascii_lowercase();
            let mut rests =
                lower.match_indices("/replay").map(|(at, path)| &word[at + path.len()..]);
            rests.find(|rest| rest.is_empty() || rest.starts_with(['#', '?', '/']))
        });
        let (_, data) =
            links.next().ok_or(ReplayError::Missing)?.split_once('#').unwrap_or_default();
        sealed::leading(data).parse()
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = write(self.0.record());
        let format = if flags(self.0.setup()) == 0 { FIRST_FORMAT } else { LATEST_FORMAT };
        f.write_str(&sealed::seal(format, &body))
    }
}

impl FromStr for Replay {
    type Err = ReplayError;

    fn from_str(data: &str) -> Result<Self, ReplayError> {
        match Game::try_from(sealed::open(data, LATEST_FORMAT, read)?) {
            Ok(game) => Ok(Self(game)),
            Err(RecordError::Physics(_)) => Err(ReplayError::Newer),
            Err(_) => Err(ReplayError::Altered),
        }
    }
}

impl TryFrom<String> for Replay {
    type Error = ReplayError;

    fn try_from(data: String) -> Result<Self, ReplayError> {
        data.parse()
    }
}

impl From<Replay> for String {
    fn from(replay: Replay) -> Self {
        replay.to_string()
    }
}

fn flags(setup: Setup) -> u8 {
    JANGGI * u8::from(setup.kit() == Kit::Janggi)
        + SCATTER * u8::from(setup.is_scattered())
        + MATCH * u8::from(setup.is_match())
        + HANDICAP * u8::from(setup.handicap().is_some())
}

fn write(record: &Record) -> Vec<u8> {
    let Record { physics, setup, opener, formations, turns } = record;
    let seats = setup.seating().players() << 4 | opener.index();
    let rules = setup.rule_set() as u8
        + FREE_PLACEMENT * u8::from(setup.has_free_placement())
        + PLACED * u8::from(formations.is_some());
    let mut bytes = vec![*physics as u8, rules, setup.stones() as u8, seats as u8];
    let flags = flags(*setup);
    if flags != 0 {
        bytes.push(flags);
    }
    if let Some(seed) = setup.seed() {
        bytes.extend(seed.to_be_bytes());
    }
    if let Some(Handicap { side, stones }) = setup.handicap() {
        bytes.push((side as u8) << 4 | stones as u8);
    }
    for at in
        formations.iter().flat_map(|both| both.black.places().iter().chain(both.white.places()))
    {
        bytes.extend(
            [at.x, at.y]
                .into_iter()
                .flat_map(|length| ((length * Formation::STEPS).round() as i16).to_be_bytes()),
        );
    }
    for turn in turns {
        match turn {
            Turn::Passed => bytes.push(PASSED),
            Turn::Left(seat) => bytes.push(LEFT + seat.index() as u8),
            Turn::Flick(flick) => {
                bytes.push(FLICK + flick.stone() as u8);
                bytes.extend(flick.steps().into_iter().flat_map(u16::to_be_bytes));
            }
        }
    }
    bytes.push(END);
    bytes
}

fn read(format: u8, mut bytes: &[u8]) -> Result<Record, ReplayError> {
    let [physics, rules, stones, seats] = take(&mut bytes)?;
    let seat = |index: u8| Seat::try_from(usize::from(index)).or(Err(ReplayError::Altered));
    let [flags] = if format == FIRST_FORMAT { [0] } else { take(&mut bytes)? };
    let seed = (flags & (SCATTER | MATCH) != 0).then(|| take(&mut bytes)).transpose()?;
    let handicap = (flags & HANDICAP != 0).then(|| take(&mut bytes)).transpose()?;
    let rule_set = RuleSet::VARIANTS.get(usize::from(rules & !(FREE_PLACEMENT | PLACED)));
    let setup = Setup::try_from(WrittenSetup {
        rules: *rule_set.ok_or(ReplayError::Altered)?,
        players: Seating::try_from(usize::from(seats >> 4)).or(Err(ReplayError::Altered))?,
        stones: stones.into(),
        free_placement: rules & FREE_PLACEMENT != 0,
        pieces: if flags & JANGGI != 0 { Pieces::Janggi } else { Pieces::Stones },
        scatter: flags & SCATTER != 0,
        is_match: flags & MATCH != 0,
        seed: seed.map(u32::from_be_bytes),
        handicap: handicap.map(|[byte]| Handicap {
            side: Side::BOTH[usize::from(byte >= 16)],
            stones: (byte & 0xf).into(),
        }),
    });
    let setup = setup.or(Err(ReplayError::Altered))?;
    if flags != self::flags(setup) {
        return Err(ReplayError::Newer);
    }
    let opener = seat(seats & 0xf)?;
    let mut formations = None;
    if rules & PLACED != 0 {
        formations = Some(BySide {
            black: formation(&mut bytes, setup)?,
            white: formation(&mut bytes, setup)?,
        });
    }
    let mut turns = Vec::new();
    loop {
        turns.push(match take(&mut bytes)? {
            [END] => {
                return Ok(Record { physics: physics.into(), setup, opener, formations, turns });
            }
            [PASSED] => Turn::Passed,
            [tag @ LEFT..FLICK] => Turn::Left(seat(tag - LEFT)?),
            [tag] => {
                let steps = [take(&mut bytes)?, take(&mut bytes)?].map(u16::from_be_bytes);
                Turn::Flick(
                    Flick::from_steps((tag - FLICK).into(), steps).or(Err(ReplayError::Altered))?,
                )
            }
        });
    }
}

fn formation(bytes: &mut &[u8], setup: Setup) -> Result<Formation, ReplayError> {
    let mut length = || Ok(f64::from(i16::from_be_bytes(take(bytes)?)) / Formation::STEPS);
    let places: Result<Vec<_>, _> =
        (0..setup.stones()).map(|_| Ok(Vector::new(length()?, length()?))).collect();
    Formation::new(setup.kit(), places?).or(Err(ReplayError::Altered))
}
