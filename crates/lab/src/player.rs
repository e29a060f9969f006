//! Who plays in the lab: a computer, or a model of a person.

use std::f64::consts::TAU;
use std::fmt;
use std::str::FromStr;

use alkkagi_rules::bot::{Dice, Falls, Goal, Level, Opponent, Thought, Tuning, Wobble, coach};
use alkkagi_rules::game::Game;
use alkkagi_rules::physics::{BySide, Flick, Position, Side};
use alkkagi_rules::words;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// The plain player's powers. A push that only just takes a stone would often fall short.
const POWERS: [f64; 3] = [0.75, 0.9, 1.0];
/// How many soft flicks the plain player thinks of before making any at all.
const SAFE_TRIES: usize = 20;

/// Both models of a person have [a finger's errors](Wobble::FINGER).
#[derive(Clone, Copy)]
pub(super) enum Player {
    Computer(Opponent),
    /// Shoots straight at the nearest stone that can be taken, or else plays safe.
    Plain,
    /// Looks for doubles, as the hint does.
    Doubles,
}

/// Plays the game out, and returns its winner.
pub(super) fn play_out(
    game: &mut Game,
    players: BySide<Player>,
    tunings: BySide<Tuning>,
    dice: &mut Dice,
) -> Option<Side> {
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome.winner;
        }
        let side = game.to_move().side();
        let flick = players[side].flick(game, tunings[side], dice);
        game.flick(flick).expect("the players' flicks are legal");
    }
}

impl Player {
    fn flick(self, game: &Game, tuning: Tuning, dice: &mut Dice) -> Flick {
        let (setup, position, side) = (game.setup(), game.position(), game.to_move().side());
        let think = |opponent, dice| {
            let thought = Thought::for_turn(opponent, setup, position, side, tuning);
            thought.expect("the game is not over").finish(dice)
        };
        let meant = match self {
            Self::Computer(opponent) => return think(opponent, dice).played,
            // Every computer means the same flick in a tiebreak.
            _ if position.is_decided() => think(Level::Hard.into(), dice).intended,
            Self::Plain => straight(position, side).unwrap_or_else(|| safe(position, side, dice)),
            Self::Doubles => {
                coach::hint(position, side, Goal::of(setup)).expect("both have stones")
            }
        };
        Wobble::FINGER.add_random_error(meant, dice)
    }
}

/// The shortest full hit that takes a stone and loses none.
fn straight(position: &Position, side: Side) -> Option<Flick> {
    let mut lines = Vec::new();
    for (stone, from) in position.stones_of(side) {
        lines.extend(position.stones_of(side.other()).map(|(_, target)| (stone, target - from)));
    }
    lines.sort_by(|(_, a), (_, b)| a.length().total_cmp(&b.length()));
    let mut flicks = lines
        .into_iter()
        .flat_map(|(stone, line)| POWERS.map(|power| Flick::nearest(stone, line.angle(), power)));
    flicks.find(|flick| {
        let end = position.after(*flick).expect("the stone is in play");
        matches!(Falls::between(position, &end, side), Falls { taken: 1.., lost: 0 })
    })
}

/// A soft flick at random that loses nothing, and stops at least a stone's width from the edge.
fn safe(position: &Position, side: Side, dice: &mut Dice) -> Flick {
    let (rules, stones) = (position.rules(), position.stones_of(side).collect::<Vec<_>>());
    let mut any = || {
        let (stone, _) = stones.choose(dice).expect("the side has stones");
        Flick::nearest(*stone, dice.random_range(0.0..TAU), dice.random_range(0.1..0.3))
    };
    let is_safe = |flick: &Flick| {
        let end = position.after(*flick).expect("the stone is in play");
        end.count(side) == stones.len()
            && rules.rim_distance(end.stones()[flick.stone()].at()) > rules.diameter
    };
    (0..SAFE_TRIES).map(|_| any()).find(is_safe).unwrap_or_else(any)
}

impl FromStr for Player {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        match words::fold(word).as_str() {
            "plain" => Ok(Self::Plain),
            "doubles" => Ok(Self::Doubles),
            _ => {
                word.parse().map(Self::Computer).map_err(|it| format!("{it}, or plain or doubles"))
            }
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Computer(opponent) => opponent.fmt(f),
            Self::Plain => f.pad("plain"),
            Self::Doubles => f.pad("doubles"),
        }
    }
}
