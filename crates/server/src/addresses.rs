//! The limits that everyone at one address shares.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use alkkagi_online::protocol::Refusal;
use axum::http::HeaderMap;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::{IpNet, Ipv6Net};

use crate::limits::Limits;
use crate::lock::lock;

const MINUTE: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_hours(24);
/// The IPv6 prefix that one household has to itself.
const HOUSEHOLD: u8 = 64;
/// Forgetting a player reads every room, so it has a tighter limit than other uses of the profiles.
const FORGETTINGS_A_MINUTE: NonZeroU32 = NonZeroU32::new(10).unwrap();

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        Self(match address {
            IpAddr::V4(_) => address,
            IpAddr::V6(address) => Ipv6Net::new_assert(address, HOUSEHOLD).network().into(),
        })
    }
}

/// Those whose `X-Forwarded-For` is believed.
#[derive(Default)]
pub struct Proxies {
    networks: Vec<IpNet>,
    has_warned_of_ignoring: AtomicBool,
    has_warned_of_sharing: AtomicBool,
}

impl Proxies {
    pub fn new(networks: Vec<IpNet>) -> Self {
        Self { networks, ..Self::default() }
    }

    pub fn includes(&self, address: IpAddr) -> bool {
        self.networks.iter().any(|network| network.contains(&address))
    }

    /// Each trusted proxy vouches for the hop before it. Anything further back may be made up.
    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter();
        let lines = lines.map(|line| line.to_str().unwrap_or_default());
        let mut hops =
            lines.flat_map(|line| line.split(',')).rev().map(|hop| parse_hop(hop.trim()));
        let mut address = peer;
        while self.includes(address)
            && let Some(Some(hop)) = hops.next()
        {
            address = hop.to_canonical();
        }
        let is_ignored = !self.includes(peer) && hops.next().flatten().is_some();
        // The log never has an address in it, since this may be a player's.
        if is_ignored && !self.has_warned_of_ignoring.swap(true, Ordering::Relaxed) {
            tracing::warn!(
                "X-Forwarded-For was ignored. If it came from your proxy, name that in --trusted-proxy, or its players will all share one address's limits"
            );
        }
        address
    }

    /// Call it when an address has too many sockets. If that is a proxy's own, it is hiding its players'.
    pub fn note_crowding(&self, Address(address): Address) {
        let is_proxy = self
            .networks
            .iter()
            .any(|it| it.contains(&address) || Address::from(it.addr()).0 == address);
        if is_proxy && !self.has_warned_of_sharing.swap(true, Ordering::Relaxed) {
            tracing::warn!(
                "a proxy's players are being refused as one address: have it set X-Forwarded-For"
            );
        }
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
    pictures: DefaultKeyedRateLimiter<Address>,
    profiles: DefaultKeyedRateLimiter<Address>,
    forgettings: DefaultKeyedRateLimiter<Address>,
    new_profiles: DefaultKeyedRateLimiter<Address>,
    /// Each guess puts this off by `guess_cost`, to at most a minute ahead. It is kept by hand,
    /// because a `RateLimiter` cannot give a right guess back.
    guesses_paid_at: Mutex<HashMap<Address, Instant>>,
    guess_cost: Duration,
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
        let a_day = limits.new_profiles_per_address;
        let new_profiles = Quota::with_period(DAY / a_day.get()).expect("the period is over zero");
        Self {
            sockets: allowance(limits.sockets_per_address, Refusal::TooManySockets),
            requests: allowance(limits.requests_per_address, Refusal::TooManySockets),
            rooms: allowance(limits.rooms_per_address, Refusal::TooManyRooms),
            new_rooms: RateLimiter::keyed(Quota::per_minute(limits.room_rate).allow_burst(burst)),
            pictures: RateLimiter::keyed(Quota::per_minute(limits.picture_rate)),
            profiles: RateLimiter::keyed(profiles),
            forgettings: RateLimiter::keyed(Quota::per_minute(FORGETTINGS_A_MINUTE)),
            new_profiles: RateLimiter::keyed(new_profiles.allow_burst(a_day)),
            guesses_paid_at: Mutex::default(),
            guess_cost: MINUTE / limits.guesses_per_address.get(),
        }
    }

    pub fn make_room(&self, address: Address) -> Result<Permit, Refusal> {
        let permit = self.rooms.take(address)?;
        self.new_rooms.check_key(&address).map(|()| permit).or(Err(Refusal::TooManyRooms))
    }

    /// Right guesses are refused too while an address is barred, or the refusal would tell them apart.
    pub fn count_guess(&self, address: Address) -> Result<(), Refusal> {
        let (mut guesses, now) = (lock(&self.guesses_paid_at), Instant::now());
        let paid_at = guesses.entry(address).or_insert(now);
        let later = now.max(*paid_at) + self.guess_cost;
        if later > now + MINUTE {
            return Err(Refusal::TooManyGuesses);
        }
        *paid_at = later;
        Ok(())
    }

    pub fn excuse_guess(&self, address: Address) {
        if let Some(paid_at) = lock(&self.guesses_paid_at).get_mut(&address) {
            *paid_at -= self.guess_cost;
        }
    }

    /// Counts a new picture against the address. Returns false if it is over its rate.
    pub fn may_have_picture(&self, address: Address) -> bool {
        self.pictures.check_key(&address).is_ok()
    }

    pub fn use_profiles(&self, address: Address) -> Result<(), Refusal> {
        self.profiles.check_key(&address).or(Err(Refusal::TooFast))
    }

    pub fn make_profile(&self, address: Address) -> Result<(), Refusal> {
        self.new_profiles.check_key(&address).or(Err(Refusal::TooFast))
    }

    pub fn forget_player(&self, address: Address) -> Result<(), Refusal> {
        self.forgettings.check_key(&address).or(Err(Refusal::TooFast))
    }

    pub fn forget_old_counts(&self) {
        self.forgettings.retain_recent();
        self.profiles.retain_recent();
        self.pictures.retain_recent();
        self.new_rooms.retain_recent();
        self.new_profiles.retain_recent();
        lock(&self.guesses_paid_at).retain(|_, paid_at| Instant::now() < *paid_at);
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
