//! Plays two modelled people against each rank, on that rank's own board.

use std::io::{self, Write};

use alkkagi_rules::bot::{self, Rank};
use alkkagi_rules::game::{Game, Seat};
use alkkagi_rules::physics::{BySide, Side};
use rand::RngExt;

use crate::player::{self, Player};

pub(super) fn climb(games: u32, seed: u64, mut output: impl Write) -> io::Result<()> {
    let dice = &mut bot::dice(seed);
    writeln!(output, "rank   plain doubles   board")?;
    for rank in Rank::all() {
        let [plain, doubles] = [Player::Plain, Player::Doubles].map(|person| {
            let won = (0..games).filter(|_| wins(person, rank, dice)).count();
            100.0 * won as f64 / f64::from(games)
        });
        let (number, setup) = (rank.number(), rank.setup());
        let stones = setup.stones();
        let (kit, opening) =
            (setup.kit(), if setup.is_scattered() { "scattered" } else { "in rows" });
        write!(output, "{number:>4}{plain:>7.1}%{doubles:>7.1}%")?;
        writeln!(output, "   {kit}, {stones} a side, {opening}")?;
    }
    Ok(())
}

fn wins(person: Player, rank: Rank, dice: &mut bot::Dice) -> bool {
    let mut game = Game::new(rank.setup().with_seed(dice.random()), Seat::FIRST);
    let players = BySide { black: person, white: Player::Computer(rank.into()) };
    player::play_out(&mut game, players, BySide::default(), dice) == Some(Side::Black)
}
