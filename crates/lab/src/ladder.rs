//! Plays one modelled person against each rank, on that rank's own board.

use std::io::{self, Write};

use alkkagi_rules::bot::{self, Level, Rank, Thought, Tuning, Wobble};
use alkkagi_rules::game::{Game, Seat};
use alkkagi_rules::physics::Side;
use rand::RngExt;

/// The person chooses as Hard does, with this hand.
const HAND: Wobble = Wobble { angle: 0.03, power: 0.08 };

pub(super) fn climb(matches: u32, seed: u64, mut output: impl Write) -> io::Result<()> {
    let dice = &mut bot::dice(seed);
    writeln!(output, "rank     won   board")?;
    for rank in Rank::all() {
        let won = (0..matches).filter(|_| wins(rank, dice)).count();
        let (setup, percent) = (rank.setup(), 100.0 * won as f64 / f64::from(matches));
        let [ours, theirs] = Side::BOTH.map(|side| setup.stones_of(side));
        let opening = if setup.is_scattered() { "scattered" } else { "in rows" };
        writeln!(
            output,
            "{:>4}{percent:>7.1}%   {}, {ours} against {theirs}, {opening}",
            rank.number(),
            setup.kit()
        )?;
    }
    Ok(())
}

fn wins(rank: Rank, dice: &mut bot::Dice) -> bool {
    let setup = rank.setup().with_seed(dice.random());
    let mut game = Game::new(setup, Seat::FIRST);
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome.winner == Some(Side::Black);
        }
        let side = game.to_move().side();
        let (chooser, hand) = match side {
            Side::Black => (Level::Hard.into(), HAND),
            Side::White => (rank.into(), rank.wobble()),
        };
        let thought = Thought::for_turn(chooser, setup, game.position(), side, Tuning::default());
        let flick = thought.expect("the game is not over").with_hand(hand).finish(dice).played;
        game.flick(flick).expect("the computer's flicks are legal");
    }
}
