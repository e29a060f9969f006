//! Ratings and pairing. Two servers' queues share one table of profiles.

use std::collections::BTreeMap;

use alkkagi_online::protocol::{Millis, RatingView, Refusal, RoomCode};
use alkkagi_online::queue::{Progress, Queue, QueueServices, Queued, Waiter, pairs};
use alkkagi_online::room::{PlayerId, Profile, Rating, ServerId};
use alkkagi_rules::bot;
use alkkagi_rules::physics::{BySide, Side};
use alkkagi_test_support::profiles::Profiles;
use alkkagi_test_support::{assert_near, finish};
use rand::RngExt;

use crate::friends::SERVER;

fn waiter(player: u8, rating: f64, since: Millis) -> Waiter {
    let mut waiter = Waiter {
        player: PlayerId([player; 32]),
        server: SERVER,
        since,
        profile: Profile::default(),
    };
    waiter.profile.rating.rating = rating;
    waiter
}

fn paired(waiters: &[Waiter], now: Millis) -> Vec<[u8; 2]> {
    pairs(waiters.to_vec(), now).iter().map(|pair| pair.map(|it| it.player.0[0])).collect()
}

#[test]
fn a_rating_starts_at_1500_and_is_provisional_until_its_deviation_is_110() {
    let mut ratings = BySide::from_fn(|_| Rating::default());
    let first = Rating::after(ratings, Some(Side::Black));
    assert_near(first.black.rating, 1662.3, 0.1);
    assert_near(first.white.deviation, 290.3, 0.1);
    while ratings.black.deviation > 110.0 {
        assert!(RatingView::from(ratings.black).provisional);
        ratings = Rating::after(ratings, None);
    }
    let view = RatingView::from(ratings.black);
    assert_eq!((view.rating, view.provisional), (1500, false));
}

#[test]
fn the_nearest_ratings_are_paired_and_the_reach_widens_with_the_wait() {
    let four = [(0, 1400.0), (1, 1500.0), (2, 1510.0), (3, 2900.0)].map(|(n, it)| waiter(n, it, 0));
    assert_eq!(paired(&four, 999), [[0; 2]; 0]);
    assert_eq!(paired(&four, 1_000), [[1, 2]]);
    let far = [four[0], four[3]];
    assert_eq!((paired(&far, 7_999).len(), paired(&far, 8_000).len()), (0, 1));
    let near = [four[0], waiter(4, 1700.0, 1)];
    assert_eq!((paired(&near, 3_900).len(), paired(&near, 4_000).len()), (0, 1));
}

#[test]
fn anyone_else_who_waits_is_preferred_to_the_last_opponent() {
    let mut all =
        [(0, 1500.0), (1, 1501.0), (2, 2400.0), (3, 2401.0)].map(|(n, it)| waiter(n, it, 0));
    all[0].profile.last_opponent = Some(all[1].player);
    assert_eq!(paired(&all[..2], 1_000), [[0, 1]]);
    assert_eq!(paired(&all[..3], 1_000), [[1, 2]]);
    assert_eq!(paired(&all, 1_000), [[1, 2]]);

    // Each of three has just met one of the others, and still two of them get a match.
    all[1].profile.last_opponent = Some(all[2].player);
    all[2].profile.last_opponent = Some(all[0].player);
    assert_eq!((paired(&all[..3], 7_999).len(), paired(&all[..3], 8_000).len()), (0, 1));
}

#[test]
fn a_deviation_grows_with_each_day_away_up_to_a_newcomers() {
    const DAY: Millis = 24 * 3_600_000;
    let rating = Rating { deviation: 60.0, ..Rating::default() };
    let profile = Profile { rating, rated_at: Some(0), ..Profile::default() };
    let after = |time| profile.aged(time).rating.deviation;
    assert_eq!((after(DAY - 1), after(9_000 * DAY)), (60.0, 350.0));
    assert_near(after(100 * DAY), 120.3, 0.1);
    assert_eq!(profile.aged(DAY * 3 / 2).aged(100 * DAY), profile.aged(100 * DAY));
    assert_eq!(RatingView::from(Rating::default()), RatingView::NEWCOMER);
}

#[derive(Default)]
struct Store {
    now: Millis,
    server: i64,
    profiles: Profiles,
    rooms: Vec<[PlayerId; 2]>,
}

impl QueueServices for Store {
    fn now(&self) -> Millis {
        self.now
    }

    async fn lapsed(&mut self, _: Vec<ServerId>) -> Vec<ServerId> {
        Vec::new()
    }

    async fn enter(&mut self, players: &[(PlayerId, Option<RoomCode>)]) -> Result<(), Refusal> {
        self.profiles.enter(ServerId(self.server), players, self.now);
        Ok(())
    }

    async fn withdraw(&mut self, players: &[PlayerId]) -> Result<(), Refusal> {
        self.profiles.withdraw(ServerId(self.server), players);
        Ok(())
    }

    async fn queued(&mut self) -> Result<Vec<Queued>, Refusal> {
        Ok(self.profiles.queued())
    }

    async fn seat(&mut self, pairs: &[[Waiter; 2]]) -> Result<(), Refusal> {
        for pair in pairs {
            if self.profiles.seat(pair, &RoomCode::from_random(self.rooms.len() as u64, false)) {
                self.rooms.push(pair.map(|waiter| waiter.player));
            }
        }
        Ok(())
    }
}

#[test]
fn however_people_come_and_go_nobody_is_paired_twice_with_themselves_or_once_gone() {
    for seed in 0..50 {
        let (mut dice, mut store) = (bot::dice(seed), Store::default());
        let queues = [0, 1].map(|server| Queue::new(ServerId(server), 100));
        // By player and server: the ticket, and when it was given up.
        let mut tickets = BTreeMap::new();
        for step in 0..160 {
            let (player, at) = (PlayerId([dice.random_range(0..40); 32]), dice.random_range(0..2));
            match tickets.get_mut(&(player, at)) {
                _ if step >= 140 => {}
                Some((ticket, left @ None)) => {
                    queues[at].leave(*ticket);
                    *left = Some(store.now);
                }
                _ => {
                    _ = tickets
                        .insert((player, at), (queues[at].enter(player, None).unwrap(), None))
                }
            }
            let rooms_before = store.rooms.len();
            (store.now, store.server) = (store.now + 125, step % 2);
            finish(queues[step as usize % 2].round(&mut store)).unwrap();
            for player in store.rooms[rooms_before..].iter().flatten() {
                let lately = |at| {
                    tickets.get(&(*player, at)).is_some_and(|(_, left): &(_, Option<Millis>)| {
                        left.is_none_or(|left| store.now <= left + 250)
                    })
                };
                assert!(lately(0) || lately(1), "seed {seed}");
            }
        }
        let mut seated = store.rooms.concat();
        seated.sort();
        assert!(seated.len() > 20 && seated.windows(2).all(|two| two[0] != two[1]), "seed {seed}");
        let progress = tickets.iter().map(|((_, at), (ticket, _))| queues[*at].progress(*ticket));
        let waiting: Vec<_> = progress.filter(|it| matches!(it, Progress::Waiting(_))).collect();
        assert!(matches!(waiting[..], [] | [Progress::Waiting(1)]), "seed {seed}: {waiting:?}");
    }
}

#[test]
fn a_full_queue_turns_away_only_newcomers() {
    let queue = Queue::new(SERVER, 1);
    let first = queue.enter(PlayerId([0; 32]), None).unwrap();
    assert_eq!(queue.enter(PlayerId([1; 32]), None), Err(Refusal::QueueFull));
    let second = queue.enter(PlayerId([0; 32]), None).unwrap();
    queue.leave(first);
    assert_eq!(
        (queue.progress(first), queue.progress(second)),
        (Progress::Replaced, Progress::Entering)
    );
}
