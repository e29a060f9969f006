//! Plays two players against each other and sets out the result for people.

use std::fmt;

use alkkagi_rules::bot::{self, Tuning};
use alkkagi_rules::game::{Game, Setup};
use alkkagi_rules::physics::{BySide, Side};
use alkkagi_rules::words;
use clap::Args;
use indicatif::{ProgressBar, ProgressIterator, ProgressStyle};
use rand::RngExt;

use crate::player::{self, Player};

#[derive(Args)]
pub(super) struct Terms {
    /// easy, normal, hard, master, rank1 to rank12, or a modelled person: plain or doubles
    first: Player,
    /// Its opponent
    second: Player,
    /// How many games, or with --match how many matches
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Seeds the whole run once
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The opponent opens every game
    #[arg(long)]
    opponent_opens: bool,
    /// The opponent's cut, in diameters beside the target's centre
    #[arg(long, default_value_t = Tuning::default().cut, value_parser = |text: &str| number(text, 1.0))]
    cut: f64,
    /// The opponent's penalty for an own stone on the edge, where a stone taken scores 10
    #[arg(long, default_value_t = Tuning::default().rim, value_parser = |text: &str| number(text, 10.0))]
    rim: f64,
}

fn number(text: &str, most: f64) -> Result<f64, String> {
    let number = words::fold(text).parse().ok().filter(|number| (0.0..=most).contains(number));
    number.ok_or(format!("use a number from 0 to {most}"))
}

/// Results from the first player's side.
#[derive(Default, Clone, Copy)]
struct Tally {
    won: u32,
    drawn: u32,
    lost: u32,
}

pub(super) struct Report {
    players: BySide<Player>,
    setup: Setup,
    seed: u64,
    by_opener: BySide<Tally>,
    total: Tally,
    turns: usize,
}

pub(super) fn play(terms: &Terms, setup: Setup) -> Report {
    let &Terms { first: black, second: white, games, seed, opponent_opens, cut, rim } = terms;
    let tunings = BySide { black: Tuning::default(), white: Tuning { cut, rim } };
    let (players, by_opener, total) =
        (BySide { black, white }, BySide::default(), Tally::default());
    let mut report = Report { players, setup, seed, by_opener, total, turns: 0 };
    let mut dice = bot::dice(seed);
    let openers = setup.seating().seats().skip(opponent_opens.into()).cycle();
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left");
    let bar = ProgressBar::new(games.into()).with_style(style.expect("the template is valid"));

    for opener in openers.take(games as usize).progress_with(bar) {
        let seed = setup.seed().map_or(0, |_| dice.random());
        let mut game = Game::new(setup.with_seed(seed), opener);
        let winner = player::play_out(&mut game, players, tunings, &mut dice);
        report.by_opener[game.record().opener.side()].add(winner);
        report.total.add(winner);
        report.turns += game.turns_played();
    }
    report
}

impl Tally {
    fn add(&mut self, winner: Option<Side>) {
        match winner {
            Some(Side::Black) => self.won += 1,
            None => self.drawn += 1,
            Some(Side::White) => self.lost += 1,
        }
    }

    fn games(self) -> u32 {
        self.won + self.drawn + self.lost
    }

    /// The share of the points, a draw being half of one.
    fn score(self) -> f64 {
        (f64::from(self.won) + f64::from(self.drawn) / 2.0) / f64::from(self.games())
    }

    /// Wilson's 95% interval, which is still accurate near 0% and 100%.
    fn interval(self) -> [f64; 2] {
        let (score, spread) = (self.score(), 1.96 * 1.96 / f64::from(self.games()));
        let margin = (spread * (score * (1.0 - score) + spread / 4.0)).sqrt();
        [-margin, margin].map(|offset| ((score + spread / 2.0 + offset) / (1.0 + spread)).max(0.0))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { players: BySide { black, white }, setup, seed, .. } = self;
        let (kit, stones) = (setup.kit(), setup.stones());
        let scatter = if setup.is_scattered() { ", scattered" } else { "" };
        let (one, many) = if setup.is_match() { ("match", "matches") } else { ("game", "games") };
        writeln!(
            f,
            "{black} against {white}: {kit}, {stones} stones a side{scatter}, seed {seed}\n"
        )?;
        writeln!(f, "{black:<14}{many:>7}     won   drawn    lost   score   95% interval")?;
        let rows = [
            ("moving first", self.by_opener.black),
            ("moving second", self.by_opener.white),
            ("in all", self.total),
        ];
        for (name, tally) in rows.into_iter().filter(|(_, tally)| tally.games() > 0) {
            let (Tally { won, drawn, lost }, games) = (tally, tally.games());
            let (score, [low, high]) = (tally.score() * 100.0, tally.interval().map(|x| x * 100.0));
            write!(f, "{name:<14}{games:>7}{won:>8}{drawn:>8}{lost:>8}")?;
            writeln!(f, "{score:>7.1}%   {low:.1}% to {high:.1}%")?;
        }
        let turns = self.turns as f64 / f64::from(self.total.games());
        writeln!(f, "\nA {one} lasted {turns:.1} turns on average.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_score_over_100_games_has_an_interval_of_ten_points_either_way() {
        let [low, high] = Tally { won: 40, drawn: 20, lost: 40 }.interval();
        assert!((low - 0.4038).abs() < 1e-4 && (high - 0.5962).abs() < 1e-4);
    }
}
