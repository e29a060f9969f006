//! `alkkagi-lab`: the engine on the command line, for people who write bots and drills.

mod arena;
mod ladder;
mod lines;
mod player;
mod replay;

use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use alkkagi_rules::bot::coach::{self, Cause};
use alkkagi_rules::bot::{self, Falls, Goal, Level, Opponent, Rank, Thought, Tuning};
use alkkagi_rules::daily::Puzzle;
use alkkagi_rules::game::{self, Setup, SetupError, WrittenSetup};
use alkkagi_rules::physics::{
    Flick, Kit, Pieces, Position, RuleSet, Side, Stone, Trajectory, WrittenPosition,
};
use alkkagi_rules::words;
use clap::{Args, Parser};
use serde::{Deserialize, Serialize};

/// The Alkkagi engine on the command line. `shot`, `bot` and `coach` read JSON Lines and answer each one.
#[derive(Parser)]
#[command(name = "alkkagi-lab", version)]
enum Command {
    /// Print an opening position
    Opening {
        #[command(flatten)]
        board: Board,
        /// Scatter the stones by this seed
        #[arg(long, value_name = "SEED")]
        scatter: Option<u64>,
        /// The position in which this rank, 1 to 12, is met
        #[arg(long, conflicts_with_all = ["board", "rules", "pieces", "stones", "scatter"])]
        rank: Option<Rank>,
        /// Scatters a rank's stones
        #[arg(long, default_value_t = 1, requires = "rank")]
        seed: u32,
    },
    /// Play each line's flick: {"rules":…,"stones":[…],"flick":{"stone":2,"angle":1.5708,"power":0.55}}
    Shot,
    /// Choose a flick for each line: {"rules":…,"stones":[…],"side":"white"}
    Bot {
        /// easy, normal, hard or master
        #[arg(long, default_value_t = Level::Hard)]
        level: Level,
        /// 1 to 12, in place of a level
        #[arg(long, conflicts_with = "level")]
        rank: Option<Rank>,
        /// Seeds the whole run once
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// Print the flick before the hand errs
        #[arg(long)]
        steady: bool,
    },
    /// Say what each line's flick did, and how to mend it. It reads what `shot` does
    Coach,
    /// Print a day's shot, with a flick that solves it
    Daily {
        /// As in 2027-01-31
        date: String,
    },
    /// Print a game's opening, and its position after each turn
    Replay {
        /// A replay link of either form
        link: String,
    },
    /// Play two levels, ranks or modelled people against each other, taking turns to open
    Arena {
        #[command(flatten)]
        terms: arena::Terms,
        #[command(flatten)]
        board: Board,
        /// Scatter the stones afresh for each game or match
        #[arg(long)]
        scatter: bool,
        /// Play matches of two games
        #[arg(long = "match")]
        is_match: bool,
    },
    /// Play two modelled people against each rank, on the rank's own board
    Ladder {
        /// How many games each plays against each rank
        #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
        games: u32,
        /// Seeds the whole run once
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

#[derive(Args)]
#[group(skip)]
struct Board {
    /// A board by its name, such as posts
    #[arg(long, conflicts_with_all = ["rules", "pieces"])]
    board: Option<Kit>,
    /// classic, marbles or extreme
    #[arg(long, default_value_t = RuleSet::Classic)]
    rules: RuleSet,
    /// janggi goes with classic
    #[arg(long, default_value_t = Pieces::Stones)]
    pieces: Pieces,
    /// Stones a side: 3 to 10 in classic, and 9 in janggi [default: the board's usual number]
    #[arg(long)]
    stones: Option<usize>,
}

impl Board {
    fn setup(&self, scatter: bool, is_match: bool) -> Result<Setup, SetupError> {
        let kit = self.board.map_or_else(|| Kit::of(self.rules, self.pieces, None), Ok)?;
        let usual = WrittenSetup::from(Setup::usual(kit));
        WrittenSetup { stones: self.stones.unwrap_or(usual.stones), scatter, is_match, ..usual }
            .try_into()
    }

    fn opening(&self, scatter: Option<u64>) -> Result<Position, Box<dyn std::error::Error>> {
        let setup = self.setup(scatter.is_some(), false)?;
        Ok(scatter
            .map_or(Ok(setup.opening()), |seed| game::scatter(setup.kit(), seed, setup.stones()))?)
    }
}

/// The position's fields are spelt out in each line, since serde loses an error's path in `flatten`.
#[derive(Deserialize)]
#[serde(expecting = "an object with rules, stones and a flick")]
struct ShotLine {
    rules: RuleSet,
    stones: Vec<Stone>,
    flick: Flick,
    #[serde(default)]
    pieces: Pieces,
    #[serde(default)]
    board: Option<Kit>,
}

impl ShotLine {
    fn play(self) -> Result<Trajectory, Box<dyn std::error::Error>> {
        let Self { rules, pieces, board, stones, flick } = self;
        Ok(Position::try_from(WrittenPosition { rules, pieces, board, stones })?
            .trajectory(flick)?)
    }
}

#[derive(Serialize)]
struct ShotAnswer {
    #[serde(flatten)]
    end: Position,
    seconds: f64,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with rules, stones and a side")]
struct BotLine {
    rules: RuleSet,
    stones: Vec<Stone>,
    side: Side,
    #[serde(default)]
    pieces: Pieces,
    #[serde(default)]
    board: Option<Kit>,
}

#[derive(Serialize)]
struct RankOpening {
    #[serde(flatten)]
    position: Position,
    /// The side that opens.
    side: Side,
}

#[derive(Serialize)]
struct CoachAnswer {
    taken: usize,
    lost: usize,
    cause: Option<Cause>,
    fix: Option<Flick>,
}

#[derive(Serialize)]
struct DailyLine {
    #[serde(flatten)]
    position: Position,
    take: usize,
    flick: Flick,
}

impl DailyLine {
    fn of(date: &str) -> Result<Self, Box<dyn std::error::Error>> {
        let date =
            words::fold(date).parse().or(Err("that is no date: write it like 2027-01-31"))?;
        let Puzzle { position, take, solution } = Puzzle::of(date);
        Ok(Self { position, take, flick: solution })
    }
}

pub fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(status) => status,
        // The reader has closed the pipe, as `head` does, which is no failure.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("alkkagi-lab: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> io::Result<ExitCode> {
    let input = io::stdin().lock();
    let mut output = io::stdout().lock();
    let all_good = match command {
        Command::Opening { rank: Some(rank), seed, .. } => {
            let position = rank.setup().with_seed(seed).opening();
            lines::write(&mut output, Ok(RankOpening { position, side: Side::Black }))?
        }
        Command::Opening { board, scatter, .. } => {
            lines::write(&mut output, board.opening(scatter))?
        }
        Command::Shot => answer_shots(input, output)?,
        Command::Bot { level, rank, seed, steady } => {
            answer_as_bot(rank.map_or(level.into(), Opponent::Rank), seed, steady, input, output)?
        }
        Command::Coach => answer_as_coach(input, output)?,
        Command::Daily { date } => lines::write(&mut output, DailyLine::of(&date))?,
        Command::Replay { link } => match replay::find(&link) {
            Ok(game) => {
                for line in replay::lines(&game) {
                    lines::write(&mut output, Ok(line))?;
                }
                true
            }
            Err(error) => lines::write::<()>(&mut output, Err(error))?,
        },
        Command::Ladder { games, seed } => {
            ladder::climb(games, seed, output)?;
            true
        }
        Command::Arena { terms, board, scatter, is_match } => {
            let setup = board.setup(scatter, is_match).map_err(io::Error::other)?;
            write!(output, "{}", arena::play(&terms, setup))?;
            true
        }
    };
    Ok(if all_good { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// `alkkagi-lab shot`. Returns whether every line was good.
pub fn answer_shots(input: impl BufRead, output: impl Write) -> io::Result<bool> {
    lines::answer_each(input, output, |line: ShotLine| {
        let trajectory = line.play()?;
        Ok(ShotAnswer { end: trajectory.end().clone(), seconds: trajectory.seconds() })
    })
}

/// `alkkagi-lab bot`. Returns whether every line was good.
pub fn answer_as_bot(
    opponent: impl Into<Opponent>,
    seed: u64,
    steady: bool,
    input: impl BufRead,
    output: impl Write,
) -> io::Result<bool> {
    let (opponent, mut dice) = (opponent.into(), bot::dice(seed));
    lines::answer_each(input, output, |BotLine { rules, pieces, board, stones, side }| {
        let position = Position::try_from(WrittenPosition { rules, pieces, board, stones })?;
        let choice = Thought::new(opponent, &position, side, Tuning::default())?.finish(&mut dice);
        Ok(if steady { choice.intended } else { choice.played })
    })
}

/// `alkkagi-lab coach`. Returns whether every line was good.
fn answer_as_coach(input: impl BufRead, output: impl Write) -> io::Result<bool> {
    lines::answer_each(input, output, |line: ShotLine| {
        let shot = line.play()?;
        let Falls { taken, lost } = Falls::between(shot.start(), shot.end(), shot.side());
        let (cause, fix) =
            coach::advice(&shot, Goal::Win).map(|advice| (advice.cause, advice.fix)).unzip();
        Ok(CoachAnswer { taken, lost, cause, fix })
    })
}
