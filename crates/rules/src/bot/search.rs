//! The search behind Master, the higher ranks and the coach. It scans many flicks, and then judges ever fewer of them
//! ever more closely: over more of the hand's errors, and further into the game.
//!
//! Where no flick at a stone is likely to gain one, it goes on to banks off the fixtures, and then to
//! quiet moves, which are judged by what they leave for the next two turns.
//!
//! It uses no randomness and counts its budget in simulated flicks, so it chooses the same
//! everywhere. Other cores may judge a long round's flicks in advance, each taking a [`Share`]. The
//! search reads their verdicts in its own order, so their number does not change its choice.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::candidates::{self, Fan};
use super::odds::Goal;
use super::{Falls, Tuning, Wobble, greedy, odds};
use crate::physics::{Flick, Position, Side};

/// How widely a search looks, and how closely.
pub(super) struct Plan {
    pub goal: Goal,
    pub scan: Fan,
    pub rounds: &'static [Round],
}

pub(super) struct Round {
    /// How many flicks the round may simulate. It judges the previous round's best first.
    budget: usize,
    /// How many errors of the hand each flick is tried with. At 1, the flick is tried only as it is
    /// meant.
    samples: usize,
    /// How many more turns are played from each result.
    turns: usize,
    /// The share of a flick's worth that its worst result decides.
    caution: f64,
    /// Whether, in play for the margin, the opponent's reply is searched for or is just Hard's.
    searches_reply: bool,
}

/// More candidates, for when none so far is likely to gain a stone.
struct Fallback {
    flicks: fn(&Position, Side) -> Vec<Flick>,
    rounds: &'static [Round],
}

enum Step {
    Judge(&'static Round),
    Widen(&'static Fallback),
}

pub(super) const fn round(budget: usize, samples: usize, turns: usize) -> Round {
    Round { budget, samples, turns, caution: 0.0, searches_reply: true }
}

const fn cautious(budget: usize, samples: usize) -> Round {
    Round { caution: 0.75, ..round(budget, samples, 0) }
}

const fn quick(budget: usize, samples: usize, turns: usize) -> Round {
    Round { searches_reply: false, ..round(budget, samples, turns) }
}

const FALLBACKS: &[Fallback] = &[
    Fallback { flicks: candidates::banks, rounds: &[round(6_000, 1, 0), round(1_200, 12, 0)] },
    Fallback {
        flicks: candidates::quiet_moves,
        rounds: &[quick(12_000, 1, 1), quick(16_000, 3, 2)],
    },
];
/// How many of the best flicks so far are compared with a fallback's.
const KEPT: usize = 6;

pub(super) const MASTER: Plan = Plan {
    goal: Goal::Win,
    scan: SCAN,
    rounds: &[
        round(14_000, 1, 0),
        round(16_000, 4, 0),
        round(10_000, 16, 0),
        round(170_000, 8, 1),
        round(330_000, 10, 2),
        round(210_000, 40, 2),
    ],
};
pub(super) const COACH: Plan = Plan {
    goal: Goal::Win,
    scan: SCAN,
    rounds: &[round(6_000, 1, 0), cautious(7_000, 5), cautious(3_000, 41)],
};

/// The first candidates. They reach out to thin cuts, since those are what take two stones.
pub(super) const SCAN: Fan =
    Fan { pairs: 40, aims: 41, widest: 0.95, powers: &[0.25, 0.4, 0.55, 0.7, 0.85, 1.0] };
const FOLLOW_UP: Fan = Fan { pairs: 10, aims: 19, widest: 0.85, powers: &[0.65, 1.0] };
/// How many of a turn's best-looking flicks are tried with errors.
const SHORTLIST: usize = 6;

/// A round with this budget or more is worth sharing among cores.
const LONG_ROUND: usize = 100_000;

/// A flick's worth, and how many flicks were simulated to judge it.
type Verdict = (f64, usize);

/// One core's verdicts in a long round. Of `n` cores, each takes every `n`th flick.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Share(Vec<Verdict>);

pub(super) struct Search {
    position: Position,
    judge: Judge,
    steps: VecDeque<Step>,
    /// The flicks for the next round, with the best last.
    waiting: Vec<Flick>,
    /// The most flicks that any round may simulate, whatever its budget.
    pub round_limit: usize,
}

impl Search {
    /// Both sides must have stones.
    pub fn new(position: &Position, side: Side, wobble: Wobble, plan: &Plan) -> Self {
        let &Plan { goal, ref scan, rounds } = plan;
        let mut waiting = scan.flicks(position, side);
        waiting.reverse();
        let judge = Judge { goal, side, wobble, flicks: 0 };
        let (shallow, deep) = rounds.split_at(rounds.partition_point(|round| round.turns == 0));
        let steps = shallow.iter().map(Step::Judge).chain(FALLBACKS.iter().map(Step::Widen));
        let steps = steps.chain(deep.iter().map(Step::Judge)).collect();
        Self { position: position.clone(), judge, steps, waiting, round_limit: usize::MAX }
    }

    /// Goes on until it has chosen, or has come to a long round. `shares` are for the round that it
    /// stopped at, and may be none.
    pub fn think(&mut self, mut shares: &[Share]) -> Option<Flick> {
        while let Some(step) = self.steps.pop_front() {
            match step {
                Step::Judge(round) => self.judge_round(round, std::mem::take(&mut shares)),
                Step::Widen(fallback) => self.widen(fallback),
            }
            if self.long_round().is_some() {
                return None;
            }
        }
        self.waiting.last().copied()
    }

    /// The work of core number `core`, in the round that the search has stopped at.
    pub fn share(&self, core: usize, cores: usize) -> Share {
        let Some(round) = self.long_round() else { return Share::default() };
        let mut left = self.budget(round).div_ceil(cores);
        let flicks = self.waiting.iter().rev().skip(core).step_by(cores);
        let verdicts = flicks.map_while(|flick| {
            let verdict = (left > 0).then(|| self.verdict(*flick, round))?;
            left = left.saturating_sub(verdict.1);
            Some(verdict)
        });
        Share(verdicts.collect())
    }

    fn long_round(&self) -> Option<&'static Round> {
        let Step::Judge(round) = *self.steps.front()? else { return None };
        (round.budget >= LONG_ROUND).then_some(round)
    }

    fn budget(&self, round: &Round) -> usize {
        round.budget.min(self.round_limit)
    }

    fn verdict(&self, flick: Flick, round: &Round) -> Verdict {
        let mut judge = Judge { flicks: 0, ..self.judge };
        (judge.flick(&self.position, flick, round), judge.flicks)
    }

    /// Keeps as many flicks as the budget allows it to judge, in their new order.
    fn judge_round(&mut self, round: &Round, shares: &[Share]) {
        let (mut judged, mut spent) = (Vec::new(), 0);
        for (index, &flick) in self.waiting.iter().rev().enumerate() {
            if spent >= self.budget(round) {
                break;
            }
            let shared = index
                .checked_rem(shares.len())
                .and_then(|core| shares[core].0.get(index / shares.len()).copied());
            let (worth, cost) = shared.unwrap_or_else(|| self.verdict(flick, round));
            judged.push((worth, flick));
            spent += cost;
        }
        judged.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.waiting = judged.into_iter().map(|(_, flick)| flick).collect();
    }

    /// Takes up the fallback's flicks, unless the best so far is likely to gain a stone.
    fn widen(&mut self, fallback: &'static Fallback) {
        let best = *self.waiting.last().expect("every round judges a flick");
        if !self.judge.is_likely_to_gain(&self.position, best) {
            let kept = self.waiting.split_off(self.waiting.len().saturating_sub(KEPT));
            let more = (fallback.flicks)(&self.position, self.judge.side);
            self.waiting = more.into_iter().rev().chain(kept).collect();
            for round in fallback.rounds.iter().rev() {
                self.steps.push_front(Step::Judge(round));
            }
        }
    }
}

/// Judges flicks by their worth to `side`.
struct Judge {
    goal: Goal,
    side: Side,
    wobble: Wobble,
    /// How many flicks have been simulated so far.
    flicks: usize,
}

impl Judge {
    /// Whether it takes more than it loses for at least half of the hand's errors.
    fn is_likely_to_gain(&mut self, from: &Position, flick: Flick) -> bool {
        const SAMPLES: usize = 8;
        let (side, flicks) = (self.side, self.wobble.spread(flick, SAMPLES));
        let falls = flicks.map(|flick| Falls::between(from, &self.play(from, flick), side));
        2 * falls.filter(|falls| falls.gain() > 0).count() >= SAMPLES
    }

    fn flick(&mut self, from: &Position, flick: Flick, round: &Round) -> f64 {
        let &Round { samples, turns, caution, searches_reply, .. } = round;
        let searches_reply = searches_reply && self.goal == Goal::Margin;
        let (mut total, mut worst) = (0.0, f64::MAX);
        for (sample, flick) in self.wobble.spread(flick, samples).enumerate() {
            let end = self.play(from, flick);
            let worth = match turns {
                1.. if !end.is_decided() && searches_reply => -self.their_best(&end),
                1.. if !end.is_decided() => self.reply(&end, sample, turns - 1),
                _ => odds::for_side(self.goal, self.side, &end, self.side.other()),
            };
            total += worth;
            worst = worth.min(worst);
        }
        (1.0 - caution) * (total / samples as f64) + caution * worst
    }

    /// Our worth after the opponent's reply. Each sample meets an opponent with another tuning and
    /// error, so a flick that fools only one of them gains little.
    fn reply(&mut self, from: &Position, sample: usize, turns: usize) -> f64 {
        // Multiples of the roots of primes give four sequences that are even and independent.
        let [cut, rim, aside, harder] =
            [2.0, 3.0, 7.0, 11.0_f64].map(|prime| ((sample as f64 + 0.5) * prime.sqrt()).fract());
        let tuning = Tuning { cut: 0.15 + 0.55 * cut, rim: 3.0 * rim };
        let (meant, tried) = greedy::best(from, self.side.other(), tuning);
        self.flicks += tried;
        let end = self.play(from, self.wobble.stray(meant, 2.0 * aside - 1.0, 2.0 * harder - 1.0));
        if turns == 0 || end.is_decided() {
            odds::for_side(self.goal, self.side, &end, self.side)
        } else {
            self.follow_up(&end)
        }
    }

    /// The worth to the other side of its own best turn. A margin is worth as much to one side as
    /// it costs the other.
    fn their_best(&mut self, from: &Position) -> f64 {
        let mut theirs = Self { side: self.side.other(), ..*self };
        let worth = theirs.follow_up(from);
        self.flicks = theirs.flicks;
        worth
    }

    /// The worth of our next turn: the best of the shortlist, once errors are allowed for.
    fn follow_up(&mut self, from: &Position) -> f64 {
        let flicks = FOLLOW_UP.flicks(from, self.side).into_iter();
        let mut tried: Vec<_> =
            flicks.map(|flick| (self.flick(from, flick, &round(0, 1, 0)), flick)).collect();
        tried.sort_by(|a, b| b.0.total_cmp(&a.0));
        tried
            .iter()
            .take(SHORTLIST)
            .map(|(_, flick)| self.flick(from, *flick, &round(0, 4, 0)))
            .fold(f64::MIN, f64::max)
    }

    fn play(&mut self, from: &Position, flick: Flick) -> Position {
        self.flicks += 1;
        from.after(flick).expect("candidates are stones in play")
    }
}
