//! One turn's thinking, which can be spread over cores.

use super::greedy::Greedy;
use super::rank::Judgement;
use super::search::{self, Search, Share};
use super::{Dice, Level, Opponent, Rank, Tuning, Wobble, tiebreak};
use crate::game::Setup;
use crate::physics::{Flick, Position, Side};

/// Master has three long rounds, of about this many flicks each.
const HURRIED_ROUND: usize = 200_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0} has no stones in play, so the game is over and there is no flick to choose")]
pub struct NoFlick(Side);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    pub intended: Flick,
    /// The intended flick with the level's random error added.
    pub played: Flick,
}

pub struct Thought {
    method: Method,
    wobble: Wobble,
}

enum Method {
    Greedy(Greedy),
    Search(Box<Search>),
    Known(Flick),
}

impl Thought {
    /// Only Easy, Normal and Hard take the tuning.
    pub fn new(
        opponent: Opponent,
        position: &Position,
        side: Side,
        tuning: Tuning,
    ) -> Result<Self, NoFlick> {
        check_stones(position, side)?;
        let judgement = match opponent {
            Opponent::Rank(rank) => rank.judgement(),
            Opponent::Level(level) => match level.skill() {
                Some(skill) => Judgement::Greedy(skill, tuning),
                None => Judgement::Search(&search::MASTER),
            },
        };
        let wobble = opponent.wobble();
        let method = match judgement {
            Judgement::Greedy(skill, tuning) => {
                Method::Greedy(Greedy::new(position, side, skill, tuning))
            }
            Judgement::Search(plan) => {
                Method::Search(Search::new(position, side, wobble, plan).into())
            }
        };
        Ok(Self { method, wobble })
    }

    /// Starts thinking about a turn of a game with that set-up, allowing for a match. A position
    /// with none of the other side's stones is taken for a tiebreak.
    pub fn for_turn(
        opponent: Opponent,
        setup: Setup,
        position: &Position,
        side: Side,
        tuning: Tuning,
    ) -> Result<Self, NoFlick> {
        // Master's own search gives up stones to make a win surer, which would lose it a match.
        let is_for_margin = setup.is_match() && opponent == Level::Master.into();
        let opponent = if is_for_margin { Rank::LAST.into() } else { opponent };
        if position.count(side.other()) > 0 {
            return Self::new(opponent, position, side, tuning);
        }
        let flick = tiebreak::to_centre(position).ok_or(NoFlick(side))?;
        Ok(Self { method: Method::Known(flick), wobble: opponent.wobble() })
    }

    /// Cuts a search to about `1 / times` of its work, for when that many must share a processor.
    /// It takes the same steps, over fewer flicks.
    pub fn hurried(mut self, times: usize) -> Self {
        if let (Method::Search(search), 2..) = (&mut self.method, times) {
            search.round_limit = (HURRIED_ROUND / times).max(1);
        }
        self
    }

    /// Goes on until it has chosen, or has come to work that cores can [share](Self::share). The choice
    /// is the same with any number of `shares`, or none, and the hand errs only after it is made.
    pub fn think(&mut self, shares: &[Share], dice: &mut Dice) -> Option<Choice> {
        let intended = match &mut self.method {
            Method::Greedy(greedy) => greedy.choose(dice),
            Method::Search(search) => search.think(shares)?,
            Method::Known(flick) => *flick,
        };
        Some(Choice { intended, played: self.wobble.add_random_error(intended, dice) })
    }

    /// The work of core number `core`, for the next call of [`Self::think`].
    pub fn share(&self, core: usize, cores: usize) -> Share {
        match &self.method {
            Method::Search(search) => search.share(core, cores),
            _ => Share::default(),
        }
    }

    /// Thinks to the end on one core.
    pub fn finish(mut self, dice: &mut Dice) -> Choice {
        loop {
            if let Some(choice) = self.think(&[], dice) {
                return choice;
            }
        }
    }
}

pub(super) fn check_stones(position: &Position, side: Side) -> Result<(), NoFlick> {
    [side, side.other()]
        .into_iter()
        .find(|side| position.count(*side) == 0)
        .map_or(Ok(()), |empty| Err(NoFlick(empty)))
}
