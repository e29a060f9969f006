//! A game on this device, as it is saved: against the computer, or among people who pass it round.

use std::ops::Not;

use alkkagi_online::protocol::Replay;
use alkkagi_rules::bot::{self, Opponent, Rank};
use alkkagi_rules::game::{Game, Placement, Seat, Series, Setup};
use alkkagi_rules::physics::{BySide, Side};
use serde::{Deserialize, Serialize};

use super::{GameState, PastGame, Player};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LocalGame {
    pub series: Series,
    pub computer: Option<Opponent>,
    pub(super) seed: u64,
    /// The player's side against the computer. It is White only in a retry.
    #[serde(default = "black", skip_serializing_if = "is_black")]
    pub(super) you: Side,
    /// For a retry, the game as it stood at the turn of its review where it was taken up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) retry_of: Option<Game>,
    /// Whether a hint, the map or undo was used in the present game.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) helped: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) placement: Option<Placement>,
    /// Black has placed its stones, and White has yet to be handed the device.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) is_handing_over: bool,
    /// A game of a match has ended, and the player has yet to go on to the next.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) is_at_break: bool,
    /// The last flick has been let go, and the result's card has yet to be shown.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) has_unseen_result: bool,
    /// The game has beaten its rank for the first time.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) is_promotion: bool,
}

/// What replacing a game would cost the player.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    Flicks,
    Score(BySide<u32>),
}

fn black() -> Side {
    Side::Black
}

fn is_black(side: &Side) -> bool {
    *side == Side::Black
}

impl LocalGame {
    pub fn new(setup: Setup, computer: Option<Opponent>, seed: u64) -> Self {
        Self {
            series: Series::new(setup.with_seed(seed as u32)),
            computer,
            seed,
            you: Side::Black,
            retry_of: None,
            helped: false,
            placement: None,
            is_handing_over: false,
            is_at_break: false,
            has_unseen_result: false,
            is_promotion: false,
        }
    }

    pub fn for_rank(rank: Rank, seed: u64) -> Self {
        Self::new(rank.setup(), Some(rank.into()), seed)
    }

    /// The same game, opened by that seat.
    pub fn opened_by(self, opener: Seat) -> Self {
        Self { series: Series::starting_with(Game::new(self.series.game.setup(), opener)), ..self }
    }

    pub fn retry(from: Game, you: Side, opponent: Opponent, seed: u64) -> Self {
        let new = Self::new(from.setup(), Some(opponent), seed);
        Self { you, series: Series::starting_with(from.clone()), retry_of: Some(from), ..new }
    }

    pub fn is_over(&self) -> bool {
        self.series.game.outcome().is_some()
    }

    pub fn is_retry(&self) -> bool {
        self.retry_of.is_some()
    }

    /// Whether Home should lead back to it. A retry waits only from its first flick.
    pub fn is_waiting(&self) -> bool {
        let is_begun = !self.is_retry() || self.turns_made() > 0;
        self.has_unseen_result || is_begun && !self.is_over()
    }

    /// One win over the computer is no running score, and nor are wins over a rank.
    pub fn loss_if_replaced(&self) -> Option<Loss> {
        let score = self.series.score();
        let wins = score.black.saturating_add(score.white);
        let has_score = match self.computer {
            None => wins > 0,
            Some(opponent) => opponent.rank().is_none() && wins > self.is_over().into(),
        };
        if !self.is_over() && self.turns_made() > 0 {
            Some(Loss::Flicks)
        } else {
            has_score.then_some(Loss::Score(score))
        }
    }

    /// The rank that is being challenged. A retry challenges nobody.
    pub(super) fn rank(&self) -> Option<Rank> {
        self.computer?.rank().filter(|_| !self.is_retry())
    }

    pub(super) fn state(&self) -> GameState {
        let players = BySide::from_fn(|side| match self.computer {
            Some(_) if side == self.you => Player::You,
            Some(opponent) => Player::Computer(opponent),
            None => Player::Person,
        });
        let game = &self.series.game;
        let past_game = game.outcome().map(|_| PastGame {
            players,
            helped: self.helped,
            is_retry: self.is_retry(),
            ..PastGame::of(Replay(game.clone()))
        });
        GameState {
            number: self.series.number(),
            score: self.series.score(),
            past_game,
            ..GameState::of(game, players, self.you)
        }
    }

    /// The next game of the series, whose placing starts from the last one's formations. A retry
    /// begins again where it began, and a rank is met anew with the same opener.
    pub(super) fn next(&self, seed: u64) -> Self {
        if let Some(rank) = self.rank() {
            return Self::for_rank(rank, seed).opened_by(self.series.game.record().opener);
        }
        let mut next =
            Self { helped: false, has_unseen_result: false, is_promotion: false, ..self.clone() };
        if let Some(from) = &self.retry_of {
            return Self { series: Series::starting_with(from.clone()), seed, ..next };
        }
        let formations = self.series.game.record().formations.clone();
        next.placement =
            formations.map(|formations| Placement { formations, ready: BySide::default() });
        next.series.play_again();
        next
    }

    /// Starts placing if the game awaits it, and ends it once both sides are ready. The computer
    /// places at once.
    pub(super) fn update_placement(&mut self) {
        let (setup, earlier) = (self.series.game.setup(), self.placement.take());
        if !self.series.game.awaits_placement() {
            return;
        }
        let earlier = earlier.filter(|placement| placement.suits(setup));
        let mut placement = earlier.unwrap_or_else(|| Placement::new(setup));
        if self.computer.is_some() {
            let dice = &mut bot::dice(!self.seed ^ u64::from(self.series.number()));
            let side = self.you.other();
            _ = placement.arrange(side, bot::formation(side, setup, dice), true);
        }
        let game = &mut self.series.game;
        if placement.is_complete() {
            game.place(placement.formations.clone()).expect("they suit the game");
        }
        self.placement = Some(placement).filter(|_| game.awaits_placement());
    }

    /// The game as it stood before the last flick that a person made. A match's finished games
    /// stand, as do every flick of its tiebreak and the turns before a retry.
    pub(super) fn undone(&self) -> Option<Game> {
        let latest = &self.series.game;
        let turns = if latest.is_in_tiebreak() { 0 } else { latest.turns_in_part() };
        let mut earlier =
            latest.history().into_iter().rev().skip(1).take(turns.min(self.turns_made()));
        earlier.find(|game| self.computer.is_none() || game.to_move().side() == self.you)
    }

    fn turns_made(&self) -> usize {
        let before = self.retry_of.as_ref().map_or(0, Game::turns_played);
        self.series.game.turns_played().saturating_sub(before)
    }
}
