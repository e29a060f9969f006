//! Prints one hash over the results of 10,000 flicks under physics version 1. `scripts/test-cross`
//! runs it on each kind of processor, and all must print the first line of `tests/samples/fingerprint.txt`.
//!
//! With the argument `seeded` it prints the second line of that file: a hash of janggi flicks,
//! scattered matches and a year of today's shots. With `boards` it prints the third: games on the
//! boards that have a name in data. With `computer` it prints a hash of the computer's choices. That
//! one may change between releases, and need only be the same on every processor.

use alkkagi_online::protocol::Replay;
use alkkagi_rules::bot::{self, Level};
use alkkagi_rules::daily::{Date, Puzzle};
use alkkagi_rules::game::{Game, Seat, Seating, Setup};
use alkkagi_rules::physics::{Flick, Kit, Trajectory};
use rand::Rng;

/// A line for each game: the hash after its last flick, and the game as a replay link's data.
const VERSION_1: &str = include_str!("../../../tests/samples/physics/1.txt");
/// How many of those games the computer is asked about.
const COMPUTER_GAMES: usize = 200;
const SEEDED_MATCHES: u32 = 200;
/// A later board gets a hash of its own, so that this one never changes.
const BOARDS: [Kit; 8] = [
    Kit::Posts,
    Kit::Eraser,
    Kit::Rulers,
    Kit::Pencils,
    Kit::Pins,
    Kit::Caps,
    Kit::InkStone,
    Kit::Chalk,
];
const GAMES_A_BOARD: u32 = 40;

/// FNV-1a.
struct Hash(u64);

impl Hash {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn add(&mut self, numbers: impl IntoIterator<Item = f64>) {
        for byte in numbers.into_iter().flat_map(f64::to_le_bytes) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    /// Adds how long each flick took, and where it left every stone.
    fn add_game(&mut self, game: &Game) {
        for turn in game.history().iter().filter_map(Game::last_turn) {
            self.add_shot(&turn.trajectory().unwrap());
        }
    }

    fn add_shot(&mut self, shot: &Trajectory) {
        self.add([shot.seconds()]);
        for stone in shot.end().stones() {
            self.add([stone.x, stone.y, f64::from(stone.fallen)]);
        }
    }
}

fn frozen_games() -> impl Iterator<Item = (&'static str, Game)> {
    VERSION_1.lines().map(|line| {
        let (hash, data) = line.split_once(' ').unwrap();
        let Replay(game) = data.parse().unwrap_or_else(|_| panic!("no longer playable: {data}"));
        (hash, game)
    })
}

#[expect(unsafe_code, reason = "wasm has no standard output, so its runner calls this by name")]
#[unsafe(no_mangle)]
extern "C" fn fingerprint() -> u64 {
    let mut hash = Hash::new();
    frozen_games().for_each(|(_, game)| hash.add_game(&game));
    hash.0
}

#[expect(unsafe_code, reason = "wasm has no standard output, so its runner calls this by name")]
#[unsafe(no_mangle)]
extern "C" fn computer() -> u64 {
    let (mut hash, mut dice) = (Hash::new(), bot::dice(1));
    for (_, game) in frozen_games().take(COMPUTER_GAMES) {
        for turn in game.history().iter().filter_map(Game::last_turn) {
            let choice = bot::choose(&turn.before, turn.seat.side(), Level::Normal, &mut dice);
            let flick = choice.unwrap().played;
            hash.add([flick.stone() as f64, flick.angle(), flick.power()]);
        }
    }
    hash.0
}

#[expect(unsafe_code, reason = "wasm has no standard output, so its runner calls this by name")]
#[unsafe(no_mangle)]
extern "C" fn seeded() -> u64 {
    let (mut hash, mut dice) = (Hash::new(), bot::dice(1));
    for seed in 0..SEEDED_MATCHES {
        let setup = Setup::new([Kit::Janggi, Kit::Classic][seed as usize % 2], Seating::Singles, 5);
        let setup = setup.with_scatter(true).with_match(true).with_seed(seed);
        hash.add_game(&played_roughly(setup, &mut dice));
    }
    for date in Date::from_ymd_opt(2027, 1, 1).unwrap().iter_days().take(365) {
        let Puzzle { position, solution, .. } = Puzzle::of(date);
        hash.add_shot(&position.trajectory(solution).unwrap());
    }
    hash.0
}

#[expect(unsafe_code, reason = "wasm has no standard output, so its runner calls this by name")]
#[unsafe(no_mangle)]
extern "C" fn boards() -> u64 {
    let (mut hash, mut dice) = (Hash::new(), bot::dice(1));
    for kit in BOARDS {
        for seed in 0..GAMES_A_BOARD {
            let setup = Setup::new(kit, Seating::Singles, 3 + seed as usize % 8);
            hash.add_game(&played_roughly(
                setup.with_scatter(seed >= 8).with_seed(seed),
                &mut dice,
            ));
        }
    }
    hash.0
}

/// Each flick goes from any stone roughly at any of the other side's, with any power.
fn played_roughly(setup: Setup, dice: &mut bot::Dice) -> Game {
    let mut game = Game::new(setup, Seat::FIRST);
    while game.outcome().is_none() {
        let (side, [pick, aside, power]) =
            (game.to_move().side(), [(); 3].map(|()| dice.next_u64() as u16));
        let any_of = |side| {
            let mut stones = game.position().stones_of(side).cycle();
            stones.nth(usize::from(pick) % 72).unwrap_or_default()
        };
        let ((stone, from), (_, to)) = (any_of(side), any_of(side.other()));
        let angle = (to - from).angle() + f64::from(aside) / 327_680.0 - 0.1;
        game.flick(Flick::nearest(stone, angle, f64::from(power) / 65_536.0)).unwrap();
    }
    game
}

fn main() {
    let hash = match std::env::args().nth(1).as_deref() {
        Some("seeded") => seeded(),
        Some("boards") => boards(),
        Some("computer") => computer(),
        _ => fingerprint(),
    };
    println!("{hash:016x}");
}

#[test]
fn ten_thousand_flicks_give_the_published_hash() {
    let (mut hash, mut flicks) = (Hash::new(), 0);
    for (line, (expected, game)) in (1..).zip(frozen_games()) {
        hash.add_game(&game);
        flicks += game.turns_played();
        assert_eq!(format!("{:016x}", hash.0), expected, "the game on line {line} has changed");
    }
    assert_eq!(flicks, 10_000);
    let published = include_str!("../../../tests/samples/fingerprint.txt");
    assert_eq!(format!("{:016x}\n{:016x}\n{:016x}\n", hash.0, seeded(), boards()), published);
}
