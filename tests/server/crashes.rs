//! `kill -9` a hundred times, each within a moment of several games' flicks.

use std::time::Instant;

use alkkagi_rules::bot;
use alkkagi_rules::game::{Game, Seat, Seating, Setup};
use alkkagi_rules::physics::{Flick, Kit};
use rand::RngExt;
use serde_json::{Value, json};

use crate::harness::{Player, Server, create, flick, join};

const KILLS: usize = 100;
const SECRETS: [char; 2] = ['a', 'b'];

struct Table {
    code: Value,
    players: [Player; 2],
    /// What the server's game should be.
    game: Game,
}

impl Table {
    fn open(server: &Server) -> Self {
        let mut players = SECRETS.map(|digit| server.player(digit));
        let code = players[0].ask(create())["code"].clone();
        players[1].send(join(&code));
        let setup = Setup::new(Kit::Classic, Seating::Singles, 3);
        Self { code, players, game: Game::new(setup, Seat::FIRST) }
    }

    /// A nudge and later its opposite, so that the game lasts. Returns it as a message.
    fn nudge(&mut self) -> Value {
        let turn = self.game.turns_played();
        let (stone, angle) = (turn % 2 * 3 + 1, [1.5, 1.5, 4.6, 4.6][turn % 4]);
        self.game.flick(Flick::new(stone, angle, 0.05).unwrap()).unwrap();
        flick(turn, stone, angle, 0.05)
    }

    fn mover(&mut self, message: &Value) -> &mut Player {
        &mut self.players[message["turn"].as_u64().unwrap() as usize % 2]
    }

    /// Whether the dead server had told either player of the last flick.
    fn was_announced(&mut self) -> bool {
        self.players.iter_mut().any(|player| {
            std::iter::from_fn(|| player.0.read().ok())
                .filter_map(|frame| serde_json::from_str::<Value>(frame.to_text().ok()?).ok())
                .any(|room| room["turn"] == self.game.turns_played())
        })
    }

    /// Returns whether the flick had been stored. It is sent again either way, as a client would.
    fn resume(&mut self, server: &Server, message: &Value) -> bool {
        self.players = SECRETS.map(|digit| server.player(digit));
        let rooms = self.players.each_mut().map(|player| player.ask(join(&self.code)));
        assert_eq!([&rooms[0]["seat"], &rooms[1]["seat"]], [0, 1]);
        self.mover(message).send(message);
        let turn = self.game.turns_played();
        for (player, room) in self.players.iter_mut().zip(&rooms) {
            let room = if room["turn"] == turn { room.clone() } else { player.room_at(turn) };
            assert_eq!(room["stones"], json!(self.game.position().stones()));
        }
        rooms[0]["turn"] == turn
    }
}

#[test]
fn a_hundred_kills_lose_no_announced_flick_and_repeat_none() {
    let (mut server, mut dice) = (Server::start(""), bot::dice(9));
    let (mut tables, mut fates) = (Vec::new(), [0; 3]);
    for kill in 0..KILLS {
        // New games, before the old ones reach the turn limit.
        if kill % 25 == 0 {
            tables = (0..3).map(|_| Table::open(&server)).collect();
            for player in tables.iter_mut().flat_map(|table| &mut table.players) {
                player.room_where(|room| room["phase"] == "playing");
            }
        }
        // An ordinary turn shows how long one takes here, so that the kills fall all through it.
        let started = Instant::now();
        flick_everywhere(&mut tables);
        for table in &mut tables {
            let turn = table.game.turns_played();
            for player in &mut table.players {
                _ = player.room_at(turn);
            }
        }
        let round_trip = started.elapsed();

        let messages = flick_everywhere(&mut tables);
        std::thread::sleep(round_trip.mul_f64(dice.random()));
        server.restart();
        for (table, message) in tables.iter_mut().zip(messages) {
            let (announced, stored) = (table.was_announced(), table.resume(&server, &message));
            assert!(stored || !announced, "kill {kill} lost an announced flick");
            fates[usize::from(stored) + usize::from(announced)] += 1;
        }
    }
    println!("flicks cut off before their commit, after it, and once announced: {fates:?}");
}

fn flick_everywhere(tables: &mut [Table]) -> Vec<Value> {
    let send = |table: &mut Table| {
        let message = table.nudge();
        table.mover(&message).send(&message);
        message
    };
    tables.iter_mut().map(send).collect()
}
