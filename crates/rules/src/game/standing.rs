//! How a match stands: two games from one opening, and a tiebreak if they leave the sides level.

use super::outcome::greater;
use super::{Outcome, Reason};
use crate::physics::{BySide, Position, Side, Vector};

/// After this many level tries of the tiebreak, the match is a draw.
const TIEBREAK_TRIES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    FirstGame,
    SecondGame,
    Tiebreak,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Standing {
    games: Vec<BySide<usize>>,
    /// Why the last finished game ended.
    reason: Option<Reason>,
    tries: Vec<BySide<f64>>,
}

impl Standing {
    /// The stones left after each finished game.
    pub fn games(&self) -> &[BySide<usize>] {
        &self.games
    }

    /// For each try that both sides have made, how far their stones stopped from the centre. A
    /// stone that fell, or was not flicked in time, is infinitely far.
    pub fn tries(&self) -> &[BySide<f64>] {
        &self.tries
    }

    /// Stones left over the finished games.
    pub fn total(&self, side: Side) -> usize {
        self.games.iter().map(|game| game[side]).sum()
    }

    /// How many games and tries are finished.
    pub fn finished(&self) -> usize {
        self.games.len() + self.tries.len()
    }

    /// The part being played, or the one that decided the match.
    pub fn part(&self) -> Part {
        match self.games.len() {
            0 => Part::FirstGame,
            2 if self.leader().is_none() => Part::Tiebreak,
            _ => Part::SecondGame,
        }
    }

    /// The side with more stones left over the finished games.
    pub fn leader(&self) -> Option<Side> {
        greater(self.total(Side::Black), self.total(Side::White))
    }

    /// In the second game, the side that has banked more stones than the other can still end with.
    pub fn out_of_reach(&self, position: &Position) -> Option<Side> {
        let leader = self.leader().filter(|_| self.games.len() == 1)?;
        let most = self.total(leader.other()) + position.count(leader.other());
        (most < self.total(leader)).then_some(leader)
    }

    /// The match's outcome once it is decided. Its reason is why the second game ended.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        let reason = self.reason.filter(|_| self.games.len() == 2)?;
        let nearer = self.tries.last().and_then(|away| greater(away.white, away.black));
        let winner = self.leader().or(nearer);
        (winner.is_some() || self.tries.len() == TIEBREAK_TRIES)
            .then_some(Outcome { winner, reason })
    }

    pub(super) fn add_game(&mut self, end: &Position, reason: Reason) {
        self.games.push(BySide::from_fn(|side| end.count(side)));
        self.reason = Some(reason);
    }

    pub(super) fn add_try(&mut self, away: BySide<f64>) {
        self.tries.push(away);
    }
}

/// How far a tiebreak's one stone is from the centre, or infinity if it fell.
pub fn distance_from_centre(end: &Position) -> f64 {
    end.in_play().next().map_or(f64::INFINITY, |(_, stone)| stone.at().distance(Vector::ZERO))
}
