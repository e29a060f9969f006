//! A game by link: each move is sent as a link that holds the whole game, and no server takes part.
//! `docs/protocol.md` lays out the bytes.

use std::fmt;
use std::str::FromStr;

use alkkagi_rules::game::{
    Formation, Game, LastTurn, Placement, Record, Seat, Seating, Setup, Turn,
};
use alkkagi_rules::physics::{BySide, Side};
use serde::{Deserialize, Serialize};

use super::sealed::{self, stored_as_data, take};
use super::{Alias, DataError, Name, record_bytes};

const FORMAT: u8 = 1;
// The bits of the byte after the game's id.
const SENT_BY_WHITE: u8 = 1;
const HAS_WHITE: u8 = 2;
const HAS_RECORD_FLAGS: u8 = 4;
const HAS_FORMATION: u8 = 8;
const HAS_SCORE: u8 = 16;

/// A game by link. It displays, parses and is stored as the `DATA` of its link.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct LinkGame {
    /// Random, and the same in every link of one game.
    pub id: u32,
    pub black: Friend,
    /// Unknown until someone has answered.
    pub white: Option<Friend>,
    /// Who last did something.
    pub sender: Side,
    pub game: Game,
    /// In a game of free placement, Black's stones while White has yet to place.
    pub waiting_formation: Option<Formation>,
    /// Each side's wins in their other games together, as the sender knew them.
    pub earlier_wins: BySide<u16>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Friend {
    /// Random, and the same in each of one person's games, so that their friends can keep a score.
    pub id: u32,
    pub name: Name,
}

/// Two links of one game have different flicks in the same turn, or different boards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Contradiction;

impl LinkGame {
    /// Whoever starts is Black, and opens. `setup` is for two.
    pub fn new(id: u32, setup: Setup, black: Friend, white: Option<Friend>) -> Self {
        let game = Game::new(setup, Seat::FIRST);
        Self {
            id,
            black,
            white,
            sender: Side::Black,
            game,
            waiting_formation: None,
            earlier_wins: BySide::default(),
        }
    }

    pub fn friend(&self, side: Side) -> Option<&Friend> {
        if side == Side::Black { Some(&self.black) } else { self.white.as_ref() }
    }

    pub fn set_friend(&mut self, side: Side, friend: Friend) {
        match side {
            Side::Black => self.black = friend,
            Side::White => self.white = Some(friend),
        }
    }

    /// Whether anyone has placed, flicked or resigned.
    pub fn has_begun(&self) -> bool {
        self.black_formation().is_some() || !self.game.record().turns.is_empty()
    }

    /// Whether White has placed, flicked or resigned.
    pub fn has_white_acted(&self) -> bool {
        let has_placed = self.game.record().formations.is_some();
        has_placed || self.game.turns_played() > 1 || self.resigner() == Some(Side::White)
    }

    /// The side that must place or flick next. `None` once the game is over.
    pub fn to_act(&self) -> Option<Side> {
        match &self.waiting_formation {
            _ if self.game.outcome().is_some() => None,
            Some(_) => Some(Side::White),
            None => Some(self.game.to_move().side()),
        }
    }

    /// Returns whether it was that side's to place, and the formation suits the game.
    pub fn place(&mut self, side: Side, formation: Formation) -> bool {
        let mut placement = Placement::new(self.game.setup());
        let is_due = self.game.awaits_placement() && self.to_act() == Some(side);
        if !is_due || placement.arrange(side, formation, true).is_err() {
            return false;
        }
        self.sender = side;
        match self.waiting_formation.take() {
            Some(black) => self.game.place(BySide { black, ..placement.formations }).is_ok(),
            None => self.waiting_formation.replace(placement.formations.black).is_none(),
        }
    }

    /// A side may resign out of turn.
    pub fn resign(&mut self, side: Side) {
        if self.game.play(Turn::Left(seat_of(side))).is_ok() {
            self.sender = side;
            self.waiting_formation = None;
        }
    }

    /// The game as it stands, given another of its links, which may be older or newer. The order in
    /// which links come makes no difference.
    ///
    /// A resignation ends the game where it was made, and so undoes any move that crossed it. Of two
    /// resignations the earlier stands, and of two at one turn, that of the side that was to move.
    pub fn merged_with(&self, other: &Self) -> Result<Self, Contradiction> {
        if !self.is_start_of(other) && !other.is_start_of(self) {
            return Err(Contradiction);
        }
        let weight = |link: &Self| match link.resigner() {
            None => (false, link.steps(), false),
            Some(side) => (true, usize::MAX - link.steps(), side == link.side_to_move_at_end()),
        };
        let (kept, rest) = if weight(other) > weight(self) { (other, self) } else { (self, other) };
        Ok(Self { white: kept.white.clone().or(rest.white.clone()), ..kept.clone() })
    }

    /// The first flick in which two links of one game differ, as each has it. `None` if what differs
    /// is a formation, or a flick that must still be kept secret.
    pub fn first_difference(&self, other: &Self) -> Option<[LastTurn; 2]> {
        let histories = self.game.history().into_iter().zip(other.game.history());
        let (ours, theirs) = histories.into_iter().find(|(a, b)| a.last_turn() != b.last_turn())?;
        let turns = [ours.last_turn()?.clone(), theirs.last_turn()?.clone()];
        (turns[0].before == turns[1].before && !ours.is_last_turn_secret()).then_some(turns)
    }

    /// The side that has resigned, if one has.
    pub fn resigner(&self) -> Option<Side> {
        let Turn::Left(seat) = self.game.record().turns.last()? else { return None };
        Some(seat.side())
    }

    /// How many formations and flicks there have been.
    fn steps(&self) -> usize {
        let is_placed = self.game.record().formations.is_some();
        usize::from(self.black_formation().is_some())
            + usize::from(is_placed)
            + self.turns_played().len()
    }

    /// Whose turn it was, before any resignation.
    fn side_to_move_at_end(&self) -> Side {
        let record = Record { turns: self.turns_played().to_vec(), ..self.game.record().clone() };
        Game::try_from(record).map_or(Side::Black, |game| game.to_move().side())
    }

    /// Whether `later` has all that has been done in this game, apart from a resignation.
    fn is_start_of(&self, later: &Self) -> bool {
        let (ours, theirs) = (self.game.record(), later.game.record());
        let has_black = |black| later.black_formation() == Some(black);
        (self.id, ours.physics, ours.setup) == (later.id, theirs.physics, theirs.setup)
            && self.black_formation().is_none_or(has_black)
            && (ours.formations.is_none() || ours.formations == theirs.formations)
            && later.turns_played().starts_with(self.turns_played())
    }

    fn black_formation(&self) -> Option<&Formation> {
        let placed = self.game.record().formations.as_ref().map(|both| &both.black);
        placed.or(self.waiting_formation.as_ref())
    }

    fn turns_played(&self) -> &[Turn] {
        &self.game.record().turns[..self.game.turns_played()]
    }
}

fn seat_of(side: Side) -> Seat {
    if side == Side::Black { Seat::FIRST } else { Seating::Singles.after(Seat::FIRST) }
}

stored_as_data!(LinkGame);

impl fmt::Display for LinkGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_score = self.earlier_wins != BySide::default();
        let mut body = self.id.to_be_bytes().to_vec();
        body.push(
            SENT_BY_WHITE * u8::from(self.sender == Side::White)
                + HAS_WHITE * u8::from(self.white.is_some())
                + HAS_RECORD_FLAGS * u8::from(record_bytes::has_flags(self.game.setup()))
                + HAS_FORMATION * u8::from(self.waiting_formation.is_some())
                + HAS_SCORE * u8::from(has_score),
        );
        for Friend { id, name } in [&self.black].into_iter().chain(&self.white) {
            body.extend(id.to_be_bytes());
            name.write(&mut body);
        }
        body.extend(record_bytes::write(self.game.record()));
        if let Some(formation) = &self.waiting_formation {
            body.extend(record_bytes::formation_bytes(formation).chain([0]));
        }
        // The score comes last, where a reader that knows nothing of it never looks.
        if has_score {
            let wins = Side::BOTH.map(|side| self.earlier_wins[side].to_be_bytes());
            body.extend(wins.concat().into_iter().chain([0]));
        }
        f.write_str(&sealed::seal(FORMAT, &body))
    }
}

impl FromStr for LinkGame {
    type Err = DataError;

    fn from_str(data: &str) -> Result<Self, DataError> {
        sealed::open(data, FORMAT, |_, bytes| read(bytes))
    }
}

fn read(mut bytes: &[u8]) -> Result<LinkGame, DataError> {
    let bytes = &mut bytes;
    let id = u32::from_be_bytes(take(bytes)?);
    let [bits] = take(bytes)?;
    let black = read_friend(bytes)?;
    let white = (bits & HAS_WHITE != 0).then(|| read_friend(bytes)).transpose()?;
    let record = record_bytes::read(bits & HAS_RECORD_FLAGS != 0, bytes)?;
    let Record { setup, opener, .. } = record;
    if setup.seating() != Seating::Singles || opener != Seat::FIRST {
        return Err(DataError::Altered);
    }
    let mut link =
        LinkGame { game: record_bytes::play(record)?, ..LinkGame::new(id, setup, black, white) };
    if bits & HAS_FORMATION != 0 {
        let formation = record_bytes::formation(bytes, setup)?;
        take::<1>(bytes)?;
        if !link.place(Side::Black, formation) {
            return Err(DataError::Altered);
        }
    }
    if bits & HAS_SCORE != 0 {
        let [black, white] = [take(bytes)?, take(bytes)?].map(u16::from_be_bytes);
        link.earlier_wins = BySide { black, white };
        take::<1>(bytes)?;
    }
    link.sender = if bits & SENT_BY_WHITE == 0 { Side::Black } else { Side::White };
    Ok(link)
}

fn read_friend(bytes: &mut &[u8]) -> Result<Friend, DataError> {
    let id = u32::from_be_bytes(take(bytes)?);
    let alias =
        Alias::try_from(u64::from(u16::from_be_bytes(take(bytes)?))).or(Err(DataError::Altered))?;
    // A later release may allow letters that this one cannot draw.
    let nickname = sealed::read_text(bytes)?.and_then(|text| text.parse().ok());
    Ok(Friend { id, name: Name { alias, nickname } })
}
