//! The limits that everyone at one address shares.
//!
//! A trusted proxy may be a plain TCP forwarder, whose clients can invent any `X-Forwarded-For`. So
//! each limit also has a ceiling, for all forwarded addresses together.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use alkkagi_online::protocol::Refusal;
use axum::http::HeaderMap;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::{IpNet, Ipv6Net};

use crate::limits::Limits;
use crate::lock::lock;

const MINUTE: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_hours(24);
/// The IPv6 prefix that one household has to itself.
const HOUSEHOLD: u8 = 64;
/// Forgetting a player rewrites each of their rooms, so it has a tighter limit than other uses of
/// the profiles.
const FORGETTINGS_A_MINUTE: NonZeroU32 = NonZeroU32::new(10).unwrap();
/// A ceiling is this many times an address's limit, which is more players than one server holds.
const CEILING: NonZeroU32 = NonZeroU32::new(100).unwrap();
/// The ceiling on guesses is lower, since they are what finds a stranger's room, and players make few.
const CEILING_ON_GUESSES: u32 = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address {
    household: IpAddr,
    /// Whether it is known only from a header.
    is_forwarded: bool,
}

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        let household = match address {
            IpAddr::V4(_) => address,
            IpAddr::V6(address) => Ipv6Net::new_assert(address, HOUSEHOLD).network().into(),
        };
        Self { household, is_forwarded: false }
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

    /// Whose limits a request counts against.
    pub fn address(&self, peer: IpAddr, headers: &HeaderMap) -> Address {
        let client = self.client(peer, headers);
        Address { is_forwarded: client != peer, ..client.into() }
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
    pub fn note_crowding(&self, Address { household, .. }: Address) {
        let is_proxy = self
            .networks
            .iter()
            .any(|it| it.contains(&household) || Address::from(it.addr()).household == household);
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
    new_rooms: Rate,
    pictures: Rate,
    profiles: Rate,
    forgettings: Rate,
    new_profiles: Rate,
    guesses: Mutex<Guesses>,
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
            new_rooms: Rate::new(Quota::per_minute(limits.room_rate).allow_burst(burst)),
            pictures: Rate::new(Quota::per_minute(limits.picture_rate)),
            profiles: Rate::new(profiles),
            forgettings: Rate::new(Quota::per_minute(FORGETTINGS_A_MINUTE)),
            new_profiles: Rate::new(new_profiles.allow_burst(a_day)),
            guesses: Mutex::new(Guesses {
                cost: MINUTE / limits.guesses_per_address.get(),
                paid_at: HashMap::new(),
                forwarded_paid_at: Instant::now(),
            }),
        }
    }

    pub fn make_room(&self, address: Address) -> Result<Permit, Refusal> {
        let permit = self.rooms.take(address)?;
        self.new_rooms.allows(address).then_some(permit).ok_or(Refusal::TooManyRooms)
    }

    /// Right guesses are refused too while an address is barred, or the refusal would tell them apart.
    pub fn count_guess(&self, address: Address) -> Result<(), Refusal> {
        lock(&self.guesses).count(address).ok_or(Refusal::TooManyGuesses)
    }

    pub fn excuse_guess(&self, address: Address) {
        lock(&self.guesses).excuse(address);
    }

    /// Counts a new picture against the address. Returns false if it is over its rate.
    pub fn may_have_picture(&self, address: Address) -> bool {
        self.pictures.allows(address)
    }

    pub fn use_profiles(&self, address: Address) -> Result<(), Refusal> {
        self.profiles.allows(address).then_some(()).ok_or(Refusal::TooFast)
    }

    pub fn make_profile(&self, address: Address) -> Result<(), Refusal> {
        self.new_profiles.allows(address).then_some(()).ok_or(Refusal::TooFast)
    }

    pub fn forget_player(&self, address: Address) -> Result<(), Refusal> {
        self.forgettings.allows(address).then_some(()).ok_or(Refusal::TooFast)
    }

    pub fn forget_old_counts(&self) {
        let Self { forgettings, profiles, pictures, new_rooms, new_profiles, .. } = self;
        for rate in [forgettings, profiles, pictures, new_rooms, new_profiles] {
            rate.each.retain_recent();
        }
        lock(&self.guesses).paid_at.retain(|_, paid_at| Instant::now() < *paid_at);
    }
}

/// How often each address may do something.
struct Rate {
    each: DefaultKeyedRateLimiter<IpAddr>,
    forwarded: DefaultDirectRateLimiter,
}

impl Rate {
    fn new(quota: Quota) -> Self {
        let period = (quota.replenish_interval() / CEILING.get()).max(Duration::from_nanos(1));
        let ceiling = Quota::with_period(period).expect("the period is over zero");
        let ceiling = ceiling.allow_burst(quota.burst_size().saturating_mul(CEILING));
        Self { each: RateLimiter::keyed(quota), forwarded: RateLimiter::direct(ceiling) }
    }

    /// An address's own limit comes first, so that what it is refused costs the others nothing.
    fn allows(&self, address: Address) -> bool {
        self.each.check_key(&address.household).is_ok()
            && (!address.is_forwarded || self.forwarded.check().is_ok())
    }
}

/// A rate that is kept by hand, because a `RateLimiter` cannot give a right guess back. Each guess
/// puts off the time when all are paid for, to at most a minute ahead.
struct Guesses {
    cost: Duration,
    paid_at: HashMap<IpAddr, Instant>,
    forwarded_paid_at: Instant,
}

impl Guesses {
    /// `None` if it is one too many.
    fn count(&mut self, address: Address) -> Option<()> {
        let now = Instant::now();
        let put_off =
            |paid_at, cost| Some(now.max(paid_at) + cost).filter(|it| *it <= now + MINUTE);
        let own = put_off(*self.paid_at.get(&address.household).unwrap_or(&now), self.cost)?;
        if address.is_forwarded {
            self.forwarded_paid_at =
                put_off(self.forwarded_paid_at, self.cost / CEILING_ON_GUESSES)?;
        }
        self.paid_at.insert(address.household, own);
        Some(())
    }

    fn excuse(&mut self, address: Address) {
        if let Some(paid_at) = self.paid_at.get_mut(&address.household) {
            *paid_at -= self.cost;
        }
        if address.is_forwarded {
            self.forwarded_paid_at -= self.cost / CEILING_ON_GUESSES;
        }
    }
}

/// How many of something each address may hold at once.
pub struct Allowance {
    most: u32,
    refusal: Refusal,
    held: Arc<Mutex<Held>>,
}

#[derive(Default)]
struct Held {
    each: HashMap<IpAddr, u32>,
    forwarded: u32,
}

impl Allowance {
    pub fn take(&self, address: Address) -> Result<Permit, Refusal> {
        let mut held = lock(&self.held);
        let is_at_ceiling = held.forwarded >= self.most.saturating_mul(CEILING.get());
        if held.each.get(&address.household).unwrap_or(&0) >= &self.most
            || (address.is_forwarded && is_at_ceiling)
        {
            return Err(self.refusal);
        }
        *held.each.entry(address.household).or_default() += 1;
        held.forwarded += u32::from(address.is_forwarded);
        Ok(Permit { address, held: self.held.clone() })
    }
}

/// One of an [`Allowance`], given back when it is dropped.
pub struct Permit {
    address: Address,
    held: Arc<Mutex<Held>>,
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut held = lock(&self.held);
        held.forwarded -= u32::from(self.address.is_forwarded);
        if let Some(count @ 2..) = held.each.remove(&self.address.household) {
            held.each.insert(self.address.household, count - 1);
        }
    }
}
