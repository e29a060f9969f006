//! Matchmaking: pairs waiting players by rating.

use crate::protocol::Millis;
use crate::room::{PlayerId, Rating, ServerId};

/// Nobody is paired sooner, so that a nearer rating has time to arrive and a player who queued by
/// mistake can leave.
const SHORTEST_WAIT: Millis = 1_000;
/// After this wait, any rating will do.
const LONGEST_WAIT: Millis = 8_000;
/// How much further off an opponent's rating may be, for each second of waiting.
const REACH_A_SECOND: f64 = 75.0;

/// Someone who is free to be paired.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Waiter {
    pub player: PlayerId,
    pub server: ServerId,
    pub since: Millis,
    pub rating: Rating,
}

impl Waiter {
    /// The player and rating, as [`Room::rated`](crate::room::Room::rated) takes them.
    pub fn contender(self) -> (PlayerId, Rating) {
        (self.player, self.rating)
    }
}

/// Pairs neighbours in rating, the nearest first. In each pair the longer waiter comes first.
pub fn pairs(mut waiters: Vec<Waiter>, now: Millis) -> Vec<[Waiter; 2]> {
    // A clock that has been set back must not hold anyone up.
    let wait = |waiter: &Waiter| now.abs_diff(waiter.since);
    let seniority = |waiter: &Waiter| (waiter.since, waiter.player);
    waiters.sort_by(|a, b| {
        a.rating.rating.total_cmp(&b.rating.rating).then(seniority(a).cmp(&seniority(b)))
    });
    let gap = |at: usize| waiters[at].rating.rating - waiters[at - 1].rating.rating;
    let mut neighbours: Vec<_> = (1..waiters.len()).collect();
    neighbours.sort_by(|a, b| gap(*a).total_cmp(&gap(*b)));

    let (mut is_spoken_for, mut pairs) = (vec![false; waiters.len()], Vec::new());
    for at in neighbours {
        let mut pair = [waiters[at - 1], waiters[at]];
        pair.sort_by_key(seniority);
        let longest = wait(&pair[0]);
        let is_in_reach =
            longest >= LONGEST_WAIT || gap(at) <= REACH_A_SECOND * longest as f64 / 1000.0;
        if is_in_reach && !is_spoken_for[at - 1] && !is_spoken_for[at] {
            is_spoken_for[at - 1..=at].fill(true);
            if pair.iter().all(|it| wait(it) >= SHORTEST_WAIT) {
                pairs.push(pair);
            }
        }
    }
    pairs
}
