//! The best chance that a side missed in a game: a flick that takes more than the one played, loses
//! nothing, and forgives a finger's errors.

use serde::{Deserialize, Serialize};

use crate::bot::candidates::Fan;
use crate::bot::{Falls, search};
use crate::game::{Game, LastTurn};
use crate::physics::{Flick, Position, Side};

/// How far to either side a chance must still work, in radians. A wider one is preferred.
const LEEWAYS: [f64; 3] = [0.02, 0.014, 0.008];
/// How much more or less power it must forgive.
const POWER_LEEWAY: f64 = 0.03;
/// Only this many of the side's last turns are searched, at about 6,000 flicks each.
const TURNS_SEARCHED: usize = 12;
/// Coarser than the coach's, since what falls between these is too fine for a finger.
const SCAN: Fan = Fan { aims: 31, powers: &[0.4, 0.55, 0.7, 0.85, 1.0], ..search::SCAN };

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    pub position: Position,
    pub flick: Flick,
    /// How many stones the flick takes.
    pub take: usize,
}

/// A double or better comes before a single stone, and then the easier flick before the harder.
pub fn missed_chance(game: &Game, side: Side) -> Option<Chance> {
    let history = game.history();
    let turns = history.iter().rev().filter_map(Game::last_turn);
    // A tiebreak's board has nothing to take.
    let own = turns.filter(|turn| turn.seat.side() == side && !turn.before.is_decided());
    let better: Vec<_> = own.take(TURNS_SEARCHED).flat_map(better_flicks).collect();
    let mut wanted = [2, 1].into_iter().flat_map(|least| LEEWAYS.map(|leeway| (least, leeway)));
    wanted.find_map(|(least, leeway)| {
        let &(position, flick, take) = better.iter().find(|&&(position, flick, take)| {
            take >= least && forgives(position, flick, take, leeway)
        })?;
        Some(Chance { position: position.clone(), flick, take })
    })
}

/// The flicks that would have gained more in that turn, each with its position and what it takes.
fn better_flicks(turn: &LastTurn) -> impl Iterator<Item = (&Position, Flick, usize)> {
    let (start, side) = (&turn.before, turn.seat.side());
    let played = Falls::between(start, &turn.after(), side);
    SCAN.flicks(start, side).into_iter().filter_map(move |flick| {
        let take = taken_at_no_cost(start, flick);
        // Whoever took as many, and lost one in doing so, had seen the chance.
        (take > played.taken).then_some((start, flick, take))
    })
}

fn forgives(start: &Position, flick: Flick, take: usize, leeway: f64) -> bool {
    // Most flicks fail at the outermost aims, so those come first. The grid is fine, since a
    // ricochet can fail in a narrow band.
    let asides = (0..=40).rev().flat_map(|steps| [steps, -steps]);
    let mut errors = asides.flat_map(|aside| (-6..=6).map(move |harder| (aside, harder)));
    errors.all(|(aside, harder)| {
        let angle = flick.angle() + leeway * f64::from(aside) / 40.0;
        let power = flick.power() + POWER_LEEWAY * f64::from(harder) / 6.0;
        taken_at_no_cost(start, Flick::nearest(flick.stone(), angle, power)) >= take
    })
}

fn taken_at_no_cost(start: &Position, flick: Flick) -> usize {
    let end = start.after(flick).expect("candidates are stones in play");
    let Falls { taken, lost } = Falls::between(start, &end, start.stones()[flick.stone()].side);
    if lost == 0 { taken } else { 0 }
}
