//! Matchmaking: pairs waiting players by rating.

use crate::protocol::Millis;
use crate::room::{PlayerId, Profile, ServerId};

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
    pub profile: Profile,
}

impl Waiter {
    /// As [`Room::rated`](crate::room::Room::rated) takes them.
    pub fn id_and_profile(self) -> (PlayerId, Profile) {
        (self.player, self.profile)
    }

    fn rating(&self) -> f64 {
        self.profile.rating.rating
    }

    fn has_just_met(&self, other: &Self) -> bool {
        self.profile.last_opponent == Some(other.player)
            || other.profile.last_opponent == Some(self.player)
    }
}

/// Why two might be paired, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    /// The pairing spares one of them their last opponent, whatever the ratings.
    NewOpponent,
    Neighbours,
    /// They have just met, and someone else is waiting.
    LastResort,
}

/// Pairs neighbours in rating, the nearest first. In each pair the longer waiter comes first.
pub fn pairs(mut waiters: Vec<Waiter>, now: Millis) -> Vec<[Waiter; 2]> {
    // A clock that has been set back must not hold anyone up.
    let wait = |waiter: &Waiter| now.abs_diff(waiter.since);
    let seniority = |waiter: &Waiter| (waiter.since, waiter.player);
    waiters.retain(|waiter| waiter.profile.wait_left(now) == 0);
    waiters.sort_by(|a, b| a.rating().total_cmp(&b.rating()).then(seniority(a).cmp(&seniority(b))));
    let gap = |[lower, higher]: [usize; 2]| waiters[higher].rating() - waiters[lower].rating();
    let mut candidates = candidates(&waiters);
    candidates.sort_by(|a, b| a.0.cmp(&b.0).then(gap(a.1).total_cmp(&gap(b.1))));

    let (mut is_paired, mut pairs) = (vec![false; waiters.len()], Vec::new());
    for (reason, places) in candidates {
        let mut pair = places.map(|at| waiters[at]);
        pair.sort_by_key(seniority);
        let longest = wait(&pair[0]);
        let is_in_reach = match reason {
            _ if longest >= LONGEST_WAIT => true,
            Reason::NewOpponent => true,
            Reason::Neighbours => gap(places) <= REACH_A_SECOND * longest as f64 / 1000.0,
            Reason::LastResort => false,
        };
        if is_in_reach && places.iter().all(|at| !is_paired[*at]) {
            for at in places {
                is_paired[at] = true;
            }
            if pair.iter().all(|it| wait(it) >= SHORTEST_WAIT) {
                pairs.push(pair);
            }
        }
    }
    pairs
}

/// The pairs worth considering, as places in `waiters`, which is in order of rating.
fn candidates(waiters: &[Waiter]) -> Vec<(Reason, [usize; 2])> {
    let have_just_met = |[a, b]: [usize; 2]| waiters[a].has_just_met(&waiters[b]);
    let mut candidates = Vec::new();
    for lower in 0..waiters.len().saturating_sub(1) {
        let neighbours = [lower, lower + 1];
        if waiters.len() == 2 || !have_just_met(neighbours) {
            candidates.push((Reason::Neighbours, neighbours));
            continue;
        }
        candidates.push((Reason::LastResort, neighbours));
        let below = lower.checked_sub(1).map(|other| [[other, lower], [other, lower + 1]]);
        let above = Some(lower + 2)
            .filter(|it| *it < waiters.len())
            .map(|other| [[lower + 1, other], [lower, other]]);
        let others = below.into_iter().chain(above).flatten();
        candidates.extend(
            others.filter(|pair| !have_just_met(*pair)).map(|pair| (Reason::NewOpponent, pair)),
        );
    }
    candidates
}
