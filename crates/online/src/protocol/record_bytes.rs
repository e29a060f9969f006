//! A game's record as the bytes of a link. `docs/protocol.md` lays them out.

use alkkagi_rules::game::{
    Formation, Game, Handicap, Record, RecordError, Seat, Seating, Setup, Turn, WrittenSetup,
};
use alkkagi_rules::physics::{BySide, Flick, Kit, Pieces, RuleSet, Side, Vector};
use strum::VariantArray;

use super::DataError;
use super::sealed::take;

const JANGGI: u8 = 1;
const SCATTER: u8 = 2;
const MATCH: u8 = 4;
const HANDICAP: u8 = 8;
const BOARD: u8 = 16;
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

/// Whether the record's bytes have a byte of flags, which a plain game does without.
pub(super) fn has_flags(setup: Setup) -> bool {
    flags(setup) != 0
}

pub(super) fn play(record: Record) -> Result<Game, DataError> {
    Game::try_from(record).map_err(|error| match error {
        RecordError::Physics(_) => DataError::Newer,
        _ => DataError::Altered,
    })
}

fn flags(setup: Setup) -> u8 {
    JANGGI * u8::from(setup.kit().pieces() == Pieces::Janggi)
        + SCATTER * u8::from(setup.is_scattered())
        + MATCH * u8::from(setup.is_match())
        + HANDICAP * u8::from(setup.handicap().is_some())
        + BOARD * u8::from(setup.kit().written_name().is_some())
}

pub(super) fn write(record: &Record) -> Vec<u8> {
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
    bytes.extend(setup.kit().written_name().map(|kit| kit as u8));
    bytes.extend(
        formations.iter().flat_map(|both| [&both.black, &both.white]).flat_map(formation_bytes),
    );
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

pub(super) fn read(has_flags: bool, bytes: &mut &[u8]) -> Result<Record, DataError> {
    let [physics, rules, stones, seats] = take(bytes)?;
    let seat = |index: u8| Seat::try_from(usize::from(index)).or(Err(DataError::Altered));
    let [flags] = if has_flags { take(bytes)? } else { [0] };
    let seed = (flags & (SCATTER | MATCH) != 0).then(|| take(bytes)).transpose()?;
    let handicap = (flags & HANDICAP != 0).then(|| take(bytes)).transpose()?;
    let board = (flags & BOARD != 0).then(|| take(bytes).and_then(|[it]| kit(it))).transpose()?;
    let rule_set = RuleSet::VARIANTS.get(usize::from(rules & !(FREE_PLACEMENT | PLACED)));
    let setup = Setup::try_from(WrittenSetup {
        rules: *rule_set.ok_or(DataError::Altered)?,
        players: Seating::try_from(usize::from(seats >> 4)).or(Err(DataError::Altered))?,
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
        board,
    });
    let setup = setup.or(Err(DataError::Altered))?;
    if flags != self::flags(setup) {
        return Err(DataError::Newer);
    }
    let opener = seat(seats & 0xf)?;
    let mut formations = None;
    if rules & PLACED != 0 {
        formations =
            Some(BySide { black: formation(bytes, setup)?, white: formation(bytes, setup)? });
    }
    let mut turns = Vec::new();
    loop {
        turns.push(match take(bytes)? {
            [END] => {
                return Ok(Record { physics: physics.into(), setup, opener, formations, turns });
            }
            [PASSED] => Turn::Passed,
            [tag @ LEFT..FLICK] => Turn::Left(seat(tag - LEFT)?),
            [tag] => {
                let steps = [take(bytes)?, take(bytes)?].map(u16::from_be_bytes);
                Turn::Flick(
                    Flick::from_steps((tag - FLICK).into(), steps).or(Err(DataError::Altered))?,
                )
            }
        });
    }
}

/// The board with that place in the table. One past the table's end is from a newer release.
pub(super) fn kit(number: u8) -> Result<Kit, DataError> {
    Kit::VARIANTS.get(usize::from(number)).copied().ok_or(DataError::Newer)
}

pub(super) fn formation_bytes(formation: &Formation) -> impl Iterator<Item = u8> {
    let lengths = formation.places().iter().flat_map(|at| [at.x, at.y]);
    lengths.flat_map(|length| ((length * Formation::STEPS).round() as i16).to_be_bytes())
}

pub(super) fn formation(bytes: &mut &[u8], setup: Setup) -> Result<Formation, DataError> {
    let mut length = || Ok(f64::from(i16::from_be_bytes(take(bytes)?)) / Formation::STEPS);
    let places: Result<Vec<_>, _> =
        (0..setup.stones()).map(|_| Ok(Vector::new(length()?, length()?))).collect();
    Formation::new(setup.kit(), places?).or(Err(DataError::Altered))
}
