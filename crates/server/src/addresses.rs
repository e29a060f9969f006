//! The limits that everyone at one address shares.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use alkkagi_online::protocol::Refusal;
use axum::http::HeaderMap;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::{IpNet, Ipv6Net};

use crate::lock::lock;
use crate::options::Limits;

/// The IPv6 prefix that one household has to itself.
const HOUSEHOLD: u8 = 64;
/// Forgetting a player reads every room, so it has a tighter limit than other uses of the profiles.
const FORGETTINGS_A_MINUTE: NonZeroU32 = NonZeroU32::new(10).unwrap();

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl Address {
    /// Each trusted proxy vouches for the hop before it. Anything further back may be made up.
    pub fn of(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> Self {
        let lines =
            headers.get_all("x-forwarded-for").iter().map(|line| line.to_str().unwrap_or_default());
        let mut hops =
            lines.flat_map(|line| line.split(',')).rev().map(|hop| parse_hop(hop.trim()));
        let mut address = peer.to_canonical();
        while proxies.iter().any(|proxy| proxy.contains(&address))
            && let Some(Some(hop)) = hops.next()
        {
            address = hop.to_canonical();
        }
        Self(match address {
            IpAddr::V4(_) => address,
            IpAddr::V6(address) => Ipv6Net::new_assert(address, HOUSEHOLD).network().into(),
        })
    }
}

/// Some proxies add the port, and some put an IPv6 address in brackets.
fn parse_hop(hop: &str) -> Option<IpAddr> {
    let with_port = hop.parse::<SocketAddr>().map(|address| address.ip());
    with_port.or_else(|_| hop.trim_matches(['[', ']']).parse()).ok()
}

pub struct Addresses {
    pub sockets: Allowance,
    /// Connections that are not yet sockets.
    pub requests: Allowance,
    rooms: Allowance,
    new_rooms: DefaultKeyedRateLimiter<Address>,
    guesses: DefaultKeyedRateLimiter<Address>,
    pictures: DefaultKeyedRateLimiter<Address>,
    profiles: DefaultKeyedRateLimiter<Address>,
    forgettings: DefaultKeyedRateLimiter<Address>,
    barred_until: Mutex<HashMap<Address, Instant>>,
}

impl Addresses {
    pub fn new(limits: &Limits) -> Self {
        let allowance = |most: NonZeroU32, refusal| Allowance {
            most: most.get(),
            refusal,
            held: Arc::default(),
        };
        // An address can always make at once as many rooms as it may hold.
        let burst = limits.room_rate.max(limits.rooms_per_address);
        // Each of an address's sockets can always read its profile once and queue once.
        let twice = limits.sockets_per_address.saturating_add(limits.sockets_per_address.get());
        let profiles =
            Quota::per_minute(limits.profile_rate).allow_burst(limits.profile_rate.max(twice));
        Self {
            sockets: allowance(limits.sockets_per_address, Refusal::TooManySockets),
            requests: allowance(limits.requests_per_address, Refusal::TooManySockets),
            rooms: allowance(limits.rooms_per_address, Refusal::TooManyRooms),
            new_rooms: RateLimiter::keyed(Quota::per_minute(limits.room_rate).allow_burst(burst)),
            guesses: RateLimiter::keyed(Quota::per_minute(limits.guesses_per_address)),
            pictures: RateLimiter::keyed(Quota::per_minute(limits.picture_rate)),
            profiles: RateLimiter::keyed(profiles),
            forgettings: RateLimiter::keyed(Quota::per_minute(FORGETTINGS_A_MINUTE)),
            barred_until: Mutex::default(),
        }
    }

    pub fn make_room(&self, address: Address) -> Result<Permit, Refusal> {
        let permit = self.rooms.take(address)?;
        self.new_rooms.check_key(&address).map(|()| permit).or(Err(Refusal::TooManyRooms))
    }

    /// Right guesses are refused too while an address is barred, or the refusal would tell them apart.
    pub fn may_guess(&self, address: Address) -> Result<(), Refusal> {
        match lock(&self.barred_until).get(&address) {
            Some(until) if Instant::now() < *until => Err(Refusal::TooManyGuesses),
            _ => Ok(()),
        }
    }

    /// Counts an unknown code against the address, and returns the refusal to send.
    pub fn wrong_guess(&self, address: Address) -> Refusal {
        let Err(not_until) = self.guesses.check_key(&address) else { return Refusal::NoSuchRoom };
        let wait = not_until.wait_time_from(self.guesses.clock().now());
        lock(&self.barred_until).insert(address, Instant::now() + wait);
        Refusal::TooManyGuesses
    }

    /// Counts a new picture against the address. Returns false if it is over its rate.
    pub fn may_have_picture(&self, address: Address) -> bool {
        self.pictures.check_key(&address).is_ok()
    }

    pub fn use_profiles(&self, address: Address) -> Result<(), Refusal> {
        self.profiles.check_key(&address).or(Err(Refusal::TooFast))
    }

    pub fn forget_player(&self, address: Address) -> Result<(), Refusal> {
        self.forgettings.check_key(&address).or(Err(Refusal::TooFast))
    }

    pub fn forget_old_counts(&self) {
        self.forgettings.retain_recent();
        self.profiles.retain_recent();
        self.pictures.retain_recent();
        self.new_rooms.retain_recent();
        self.guesses.retain_recent();
        lock(&self.barred_until).retain(|_, until| Instant::now() < *until);
    }
}

type Counts = Arc<Mutex<HashMap<Address, u32>>>;

/// How many of something each address may hold at once.
pub struct Allowance {
    most: u32,
    refusal: Refusal,
    held: Counts,
}

impl Allowance {
    pub fn take(&self, address: Address) -> Result<Permit, Refusal> {
        let mut held = lock(&self.held);
        if held.get(&address).unwrap_or(&0) >= &self.most {
            return Err(self.refusal);
        }
        *held.entry(address).or_default() += 1;
        Ok(Permit { address, held: self.held.clone() })
    }
}

/// One of an [`Allowance`], given back when it is dropped.
pub struct Permit {
    address: Address,
    held: Counts,
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut held = lock(&self.held);
        if let Some(count @ 2..) = held.remove(&self.address) {
            held.insert(self.address, count - 1);
        }
    }
}
