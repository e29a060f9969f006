//! Every limit, with its flag and its default.

use std::num::{NonZeroU16, NonZeroU32, NonZeroUsize};
use std::time::Duration;

use alkkagi_online::protocol::Millis;
use alkkagi_online::session;
use clap::builder::Resettable;
use clap::{Args, Command, FromArgMatches};
use humantime::parse_duration;
use tokio::sync::Semaphore;

#[derive(Clone, Args)]
pub struct Limits {
    /// Bytes in a frame from a client
    #[arg(long, env = "ALKKAGI_MAX_FRAME", default_value = "4096")]
    pub max_frame: NonZeroUsize,
    /// Messages a second on one socket
    #[arg(long, env = "ALKKAGI_MESSAGE_RATE", default_value = "30")]
    pub message_rate: NonZeroU32,
    /// Messages in a burst on one socket
    #[arg(long, env = "ALKKAGI_MESSAGE_BURST", default_value = "60")]
    pub message_burst: NonZeroU32,
    /// Reactions a second on one socket
    #[arg(long, env = "ALKKAGI_REACTION_RATE", default_value = "1")]
    pub reaction_rate: NonZeroU32,
    /// Aims a second on one socket
    #[arg(long, env = "ALKKAGI_AIM_RATE", default_value = "10")]
    pub aim_rate: NonZeroU32,
    /// Master computers that may think at once
    #[arg(long, env = "ALKKAGI_MASTER_THREADS", default_value = "1")]
    pub master_threads: NonZeroU16,
    /// Messages waiting for a client that is not reading
    #[arg(long, env = "ALKKAGI_SEND_QUEUE", default_value = "32")]
    pub send_queue: NonZeroUsize,
    /// The wait for a request, and then for hello
    #[arg(long, env = "ALKKAGI_HELLO_TIMEOUT", default_value = "10s", value_parser = time_limit)]
    pub hello_timeout: Duration,
    /// How long a download may make no progress
    #[arg(long, env = "ALKKAGI_STALL_TIMEOUT", default_value = "30s", value_parser = time_limit)]
    pub stall_timeout: Duration,
    /// Silence after which a player is away
    #[arg(long, env = "ALKKAGI_AWAY_AFTER", default_value = "9s", value_parser = time_limit)]
    pub away_after: Duration,
    /// Silence after which the socket is dropped
    #[arg(long, env = "ALKKAGI_DROP_AFTER", default_value = "45s", value_parser = time_limit)]
    pub drop_after: Duration,
    /// Open sockets for one address
    #[arg(long, env = "ALKKAGI_SOCKETS_PER_ADDRESS", default_value = "256")]
    pub sockets_per_address: NonZeroU32,
    /// Open HTTP connections for one address
    #[arg(long, env = "ALKKAGI_REQUESTS_PER_ADDRESS", default_value = "512")]
    pub requests_per_address: NonZeroU32,
    /// Connections of every kind, from all addresses. A server has as many as it has files.
    #[arg(skip = Semaphore::MAX_PERMITS)]
    pub connections: usize,
    /// On PostgreSQL, how long a server may be silent before its players are away
    #[arg(long, env = "ALKKAGI_LEASE", default_value = "6s", value_parser = time_limit)]
    pub lease: Duration,
    /// Open rooms made from one address
    #[arg(long, env = "ALKKAGI_ROOMS_PER_ADDRESS", default_value = "128")]
    pub rooms_per_address: NonZeroU32,
    /// New rooms a minute from one address
    #[arg(long, env = "ALKKAGI_ROOM_RATE", default_value = "300")]
    pub room_rate: NonZeroU32,
    /// Unknown codes a minute from one address
    #[arg(long, env = "ALKKAGI_GUESSES_PER_ADDRESS", default_value = "30")]
    pub guesses_per_address: NonZeroU32,
    /// Shots' pictures drawn a minute for one address
    #[arg(long, env = "ALKKAGI_PICTURE_RATE", default_value = "60")]
    pub picture_rate: NonZeroU32,
    /// Shots' pictures kept in memory
    #[arg(long, env = "ALKKAGI_PICTURES_KEPT", default_value = "256")]
    pub pictures_kept: NonZeroUsize,
    /// Players who may wait for a quick match on this server
    #[arg(long, env = "ALKKAGI_QUEUE_SIZE", default_value = "10000")]
    pub queue_size: NonZeroUsize,
    /// Times a minute that one address may queue, or read, rename or delete a profile
    #[arg(long, env = "ALKKAGI_PROFILE_RATE", default_value = "600")]
    pub profile_rate: NonZeroU32,
    /// Players with no rating yet who may queue from one address in a day
    #[arg(long, env = "ALKKAGI_NEW_PROFILES_PER_ADDRESS", default_value = "500")]
    pub new_profiles_per_address: NonZeroU32,
    /// How long a rating is kept after its player last queued
    #[arg(long, env = "ALKKAGI_PROFILE_LIFE", default_value = "180d", value_parser = time_limit)]
    pub profile_life: Duration,
    /// How long a room outlasts its last player
    #[arg(long, env = "ALKKAGI_ROOM_LINGER", default_value = "10m", value_parser = time_limit)]
    pub room_linger: Duration,
    /// Open rooms beyond which new codes have six characters
    #[arg(long, env = "ALKKAGI_LONG_CODES_AFTER", default_value = "500")]
    pub long_codes_after: usize,
}

impl Limits {
    /// For one party of 32 and its 50 watchers, in an app that may have only 256 files open.
    pub fn for_nearby() -> Self {
        let count = |count| NonZeroU32::new(count).expect("it is not zero");
        Self {
            connections: 176,
            // A whole party may be behind one router.
            sockets_per_address: count(64),
            requests_per_address: count(40),
            ..Self::default()
        }
    }

    pub fn linger(&self) -> Millis {
        self.room_linger.as_millis() as Millis
    }

    pub fn for_session(&self) -> session::Limits {
        session::Limits {
            message_rate: self.message_rate.get(),
            message_burst: self.message_burst.get(),
            reaction_rate: self.reaction_rate.get(),
            aim_rate: self.aim_rate.get(),
            hello_timeout: self.hello_timeout.as_millis() as Millis,
            away_after: self.away_after.as_millis() as Millis,
            drop_after: self.drop_after.as_millis() as Millis,
        }
    }
}

/// The flags' defaults, whatever the environment says.
impl Default for Limits {
    fn default() -> Self {
        let flags = Self::augment_args(Command::new("")).mut_args(|it| it.env(Resettable::Reset));
        Self::from_arg_matches(&flags.get_matches_from([""])).expect("every limit has a default")
    }
}

fn time_limit(text: &str) -> Result<Duration, String> {
    let length = parse_duration(text).map_err(|error| error.to_string())?;
    Some(length).filter(|length| length.as_millis() > 0).ok_or("it must be at least 1ms".into())
}

#[cfg(test)]
mod tests {
    use alkkagi_online::protocol::{ALPHABET, RoomCode};

    use super::*;

    #[test]
    fn the_flags_default_to_the_limits_that_the_simulation_runs_with() {
        assert_eq!(Limits::default().for_session(), session::Limits::default());
    }

    #[test]
    fn codes_grow_long_before_one_guess_in_a_thousand_would_hit() {
        let short_codes = ALPHABET.len().pow(RoomCode::SHORT as u32);
        assert!(1000 * Limits::default().long_codes_after < short_codes);
    }
}
