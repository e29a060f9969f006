//! One game or one match, turn by turn.

use serde::{Deserialize, Serialize};

use super::{
    Formation, Outcome, Part, Reason, Record, Seat, Setup, Standing, Turn, TurnError,
    distance_from_centre, placement, seeded,
};
use crate::physics::{BySide, Flick, Position, Side, Trajectory, Version};

/// The latest flick or passed turn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LastTurn {
    pub seat: Seat,
    /// `None` if the time ran out.
    pub flick: Option<Flick>,
    pub before: Position,
}

impl LastTurn {
    /// `None` if the time ran out.
    pub fn trajectory(&self) -> Option<Trajectory> {
        self.before.trajectory(self.flick?).ok()
    }

    /// Where the turn left the stones.
    pub fn after(&self) -> Position {
        let end = self.flick.and_then(|flick| self.before.after(flick).ok());
        end.unwrap_or_else(|| self.before.clone())
    }

    fn distance_from_centre(&self) -> f64 {
        self.flick.map_or(f64::INFINITY, |_| distance_from_centre(&self.after()))
    }
}

/// A game is stored as its [`Record`], and is read back by playing that record again.
///
/// A match is one `Game`, whose turns run on through both its games and any tiebreak.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Record", into = "Record")]
pub struct Game {
    record: Record,
    position: Position,
    to_move: Seat,
    /// The seats whose players have not left.
    playing: Vec<Seat>,
    last: Option<LastTurn>,
    /// Empty unless this is a match.
    standing: Standing,
    /// The turns played before the present [`Part`] of a match.
    earlier_turns: usize,
    /// In a tiebreak, the first turn of the present try, or of the try that was just finished.
    first_of_try: Option<LastTurn>,
}

impl Game {
    pub fn new(setup: Setup, opener: Seat) -> Self {
        Self::played_by(Version::LATEST, setup, opener)
    }

    pub(super) fn played_by(physics: Version, setup: Setup, opener: Seat) -> Self {
        let record = Record {
            physics: physics.number(),
            setup,
            opener,
            formations: None,
            turns: Vec::new(),
        };
        let playing = setup.seating().seats().collect();
        let position = setup.opening().played_by(physics);
        Self {
            record,
            position,
            to_move: opener,
            playing,
            last: None,
            standing: Standing::default(),
            earlier_turns: 0,
            first_of_try: None,
        }
    }

    pub fn setup(&self) -> Setup {
        self.record.setup
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn to_move(&self) -> Seat {
        self.to_move
    }

    pub fn last_turn(&self) -> Option<&LastTurn> {
        self.last.as_ref()
    }

    pub fn turns_played(&self) -> usize {
        let departures = self.setup().seating().players() - self.playing.len();
        self.record.turns.len() - departures
    }

    /// The turns played in the present [`Part`] of a match, or in the whole of a single game.
    pub fn turns_in_part(&self) -> usize {
        self.turns_played() - self.earlier_turns
    }

    /// `None` unless it is a match.
    pub fn standing(&self) -> Option<&Standing> {
        self.setup().is_match().then_some(&self.standing)
    }

    pub fn is_in_tiebreak(&self) -> bool {
        self.standing.part() == Part::Tiebreak
    }

    /// In a tiebreak, whether the last turn must be kept from the other side, which has yet to flick.
    pub fn is_last_turn_secret(&self) -> bool {
        self.is_in_tiebreak() && self.turns_in_part() % 2 == 1
    }

    /// When a try of the tiebreak has just been finished, the turn that was kept secret.
    pub fn revealed_turn(&self) -> Option<&LastTurn> {
        self.first_of_try.as_ref().filter(|_| !self.is_last_turn_secret())
    }

    /// The record as far as both sides may see it.
    pub fn open_record(&self) -> Record {
        let mut record = self.record.clone();
        if self.is_last_turn_secret() && self.outcome().is_none() {
            let secret = record.turns.iter().rposition(|turn| !matches!(turn, Turn::Left(_)));
            record.turns.truncate(secret.unwrap_or_default());
        }
        record
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let deserted = |side: &Side| self.playing.iter().all(|seat| seat.side() != *side);
        match Side::BOTH.into_iter().find(deserted) {
            Some(side) => Some(Outcome { winner: Some(side.other()), reason: Reason::Forfeit }),
            None if self.setup().is_match() => self.standing.outcome(),
            None => Outcome::judge(&self.position, self.turns_played()),
        }
    }

    /// The game as it stood at its start, and after each turn that counted.
    pub fn history(&self) -> Vec<Self> {
        let start = Self::try_from(Record { turns: Vec::new(), ..self.record.clone() });
        let mut history = vec![start.expect("the record was checked when this game was made")];
        for &turn in &self.record.turns {
            let mut next = history.last().expect("the history starts with the opening").clone();
            next.play(turn).expect("each turn in the record is legal");
            history.truncate(next.turns_played());
            history.push(next);
        }
        history
    }

    /// Whether the stones have yet to be placed. Until they are, the position has the standard rows
    /// and the only legal turn is [`Turn::Left`].
    pub fn awaits_placement(&self) -> bool {
        self.setup().has_free_placement()
            && self.record.formations.is_none()
            && self.outcome().is_none()
    }

    pub fn place(&mut self, formations: BySide<Formation>) -> Result<(), TurnError> {
        let formations =
            placement::fit(&formations, self.setup()).filter(|_| self.awaits_placement());
        self.record.formations = Some(formations.ok_or(TurnError::Formation)?);
        self.position = self.opening();
        Ok(())
    }

    pub fn flick(&mut self, flick: Flick) -> Result<(), TurnError> {
        self.play(Turn::Flick(flick))
    }

    /// The side of a match that can no longer be caught, or could not be when the match was cut short.
    pub fn out_of_reach(&self) -> Option<Side> {
        self.standing.out_of_reach(&self.position)
    }

    /// Ends a match in which a side can no longer be caught, and returns whether it did. The record
    /// has the other side as having left, which every release reads as the same win.
    pub fn end_early(&mut self) -> bool {
        let Some(leader) = self.out_of_reach().filter(|_| self.outcome().is_none()) else {
            return false;
        };
        for seat in self.playing.clone().into_iter().filter(|seat| seat.side() != leader) {
            self.play(Turn::Left(seat))
                .expect("the match lasts until the side's last seat has left");
        }
        true
    }

    /// Whether the match was cut short after its winner could no longer be caught.
    pub fn has_ended_early(&self) -> bool {
        self.outcome().is_some_and(|it| it.winner.is_some() && it.winner == self.out_of_reach())
    }

    /// An error changes nothing.
    pub fn play(&mut self, turn: Turn) -> Result<(), TurnError> {
        if self.outcome().is_some() {
            return Err(TurnError::Over);
        }
        match turn {
            Turn::Flick(_) | Turn::Passed if self.awaits_placement() => {
                return Err(TurnError::Unplaced);
            }
            Turn::Flick(flick) if self.position.striker(flick)?.side != self.to_move.side() => {
                return Err(TurnError::NotYourStone(flick.stone()));
            }
            Turn::Flick(flick) => self.end_turn(Some(flick), self.position.after(flick)?),
            Turn::Passed => self.end_turn(None, self.position.clone()),
            Turn::Left(seat) if !self.playing.contains(&seat) => return Err(TurnError::NotPlaying),
            Turn::Left(seat) => self.playing.retain(|playing| *playing != seat),
        }
        self.record.turns.push(turn);
        if self.setup().is_match() && !matches!(turn, Turn::Left(_)) {
            self.go_on_with_match();
        }
        self.pass_over_empty_seats();
        Ok(())
    }

    /// Skips the seats of players who have left. The turn goes to a partner where it must stay with
    /// the side: at the opening of a match's second game, and in a tiebreak.
    fn pass_over_empty_seats(&mut self) {
        let (seating, side) = (self.setup().seating(), self.to_move.side());
        let keeps_turn =
            self.is_in_tiebreak() || self.earlier_turns > 0 && self.turns_in_part() == 0;
        let partner = self.playing.iter().find(|seat| keeps_turn && seat.side() == side);
        while !self.playing.contains(&self.to_move) {
            self.to_move = partner.copied().unwrap_or(seating.after(self.to_move));
        }
    }

    /// Counts a game or a try that the last turn has finished, and sets out what comes next.
    fn go_on_with_match(&mut self) {
        let part = self.standing.part();
        if part == Part::Tiebreak {
            self.count_tiebreak_turn();
        } else if let Some(outcome) = Outcome::judge(&self.position, self.turns_in_part()) {
            self.standing.add_game(&self.position, outcome.reason);
        }
        if self.standing.part() != part {
            let Record { opener, setup, .. } = self.record;
            self.to_move =
                if self.is_in_tiebreak() { opener } else { setup.seating().after(opener) };
            self.earlier_turns = self.turns_played();
            self.position = self.opening();
        }
        if self.is_in_tiebreak() && self.outcome().is_none() {
            let (setup, side) = (self.setup(), self.to_move.side());
            let (seed, attempt) = (setup.seed().unwrap_or_default(), self.standing.tries().len());
            let at = seeded::tiebreak_place(seed, attempt, self.position.rules());
            self.position = match side {
                Side::Black => self.opening().with_only(0, at),
                Side::White => self.opening().with_only(setup.stones(), -at),
            };
        }
    }

    fn count_tiebreak_turn(&mut self) {
        match (&self.first_of_try, &self.last) {
            (Some(first), Some(second)) if !self.is_last_turn_secret() => {
                let turn_of = |side| if first.seat.side() == side { first } else { second };
                self.standing.add_try(BySide::from_fn(|side| turn_of(side).distance_from_centre()));
            }
            _ => self.first_of_try = self.last.clone(),
        }
    }

    fn opening(&self) -> Position {
        let formations = self.record.formations.as_ref();
        let placed = formations.map(|both| placement::position(self.setup().kit(), both));
        placed.unwrap_or_else(|| self.setup().opening()).played_by(self.position.physics())
    }

    fn end_turn(&mut self, flick: Option<Flick>, after: Position) {
        let before = std::mem::replace(&mut self.position, after);
        self.last = Some(LastTurn { seat: self.to_move, flick, before });
        self.to_move = self.setup().seating().after(self.to_move);
    }
}
