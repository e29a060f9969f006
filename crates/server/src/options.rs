//! The command line. Every flag is also an `ALKKAGI_*` variable, and has a default.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::num::{NonZeroU16, NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use alkkagi_online::protocol::{Millis, Origin, OriginError};
use alkkagi_online::session;
use alkkagi_rules::words;
use clap::builder::{BoolishValueParser, Resettable};
use clap::{Args, CommandFactory, FromArgMatches, Parser};
use humantime::parse_duration;
use ipnet::IpNet;

use crate::apps::Apps;

/// Referees Alkkagi rooms, and serves the game to browsers.
#[derive(Parser)]
#[command(name = "alkkagi-server", version)]
pub struct Options {
    /// HOST:PORT to listen on, or :PORT for every address
    #[arg(long, env = "ALKKAGI_LISTEN", default_value = "127.0.0.1:8080", value_parser = listen_address)]
    pub listen: SocketAddr,
    /// sqlite:FILE, which is made if it is missing, or postgres://…, which servers may share
    #[arg(
        long,
        env = "ALKKAGI_DATABASE",
        default_value = "sqlite:alkkagi.db",
        hide_env_values = true
    )]
    pub database: String,
    /// The address in invite links [default: this machine's, on the port listened to]
    #[arg(long, env = "ALKKAGI_PUBLIC_URL", value_parser = public_url)]
    public_url: Option<Origin>,
    /// The folder that scripts/build-web made
    #[arg(long, env = "ALKKAGI_WEB_ROOT", default_value = "dist/web")]
    pub web_root: PathBuf,
    /// Addresses or networks whose X-Forwarded-For is believed
    #[arg(long, env = "ALKKAGI_TRUSTED_PROXY", value_delimiter = ',', value_parser = network)]
    pub trusted_proxy: Vec<IpNet>,
    /// Threads that serve sockets. One costs the least, and carries over 10,000 players
    #[arg(long, env = "ALKKAGI_THREADS", default_value = "1")]
    pub threads: NonZeroUsize,
    /// The least time between commits, which saves processor time and delays flicks [default: 4ms for
    /// each other server, up to 16ms]
    #[arg(long, env = "ALKKAGI_COMMIT_GAP", value_parser = parse_duration)]
    pub commit_gap: Option<Duration>,
    /// The least time between looks at the sockets, which trades in the same way
    #[arg(long, env = "ALKKAGI_POLL_GAP", default_value = "3ms", value_parser = parse_duration)]
    pub poll_gap: Duration,
    /// Print the address as a QR code too
    #[arg(long, env = "ALKKAGI_QR", value_parser = BoolishValueParser::new())]
    pub qr: bool,
    #[command(flatten, next_help_heading = "Apps that open this server's links")]
    pub apps: Apps,
    #[command(flatten, next_help_heading = "Limits")]
    pub limits: Limits,
}

#[derive(Args)]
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
    /// How long a rating is kept after its player last queued
    #[arg(long, env = "ALKKAGI_PROFILE_LIFE", default_value = "180d", value_parser = time_limit)]
    pub profile_life: Duration,
    /// How long a room outlasts its last player
    #[arg(long, env = "ALKKAGI_ROOM_LINGER", default_value = "10m", value_parser = time_limit)]
    pub room_linger: Duration,
    /// Open rooms beyond which new codes have six characters
    #[arg(long, env = "ALKKAGI_LONG_CODES_AFTER", default_value = "50000")]
    pub long_codes_after: usize,
}

impl Limits {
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

impl Options {
    /// An empty variable counts as unset, as `${NAME:-}` in a compose file means it to.
    pub fn from_command_line() -> Self {
        let command = Self::command().mut_args(|flag| {
            let is_empty =
                flag.get_env().and_then(std::env::var_os).is_some_and(|it| it.is_empty());
            if is_empty { flag.env(Resettable::Reset) } else { flag }
        });
        Self::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
    }

    /// A server that listens everywhere goes by its address on the local network, which phones can reach.
    pub fn origin(&self, mut listening: SocketAddr) -> Result<Origin, OriginError> {
        if let Some(origin) = &self.public_url {
            return Ok(origin.clone());
        }
        if listening.ip().is_unspecified() {
            listening.set_ip(local_ip_address::local_ip().unwrap_or(Ipv4Addr::LOCALHOST.into()));
        }
        format!("http://{listening}").parse()
    }

    pub fn has_web_client(&self) -> bool {
        self.web_root.join("index.html").is_file()
    }
}

/// Of a name's addresses IPv4 comes first, since every client can reach that.
fn listen_address(text: &str) -> Result<SocketAddr, String> {
    let text = words::fold(text);
    let text = if text.starts_with(':') { format!("0.0.0.0{text}") } else { text };
    let found =
        text.to_socket_addrs().map_err(|error| format!("{error}: use HOST:PORT or :PORT"))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or("that name has no address".into())
}

fn public_url(text: &str) -> Result<Origin, String> {
    let origin = text.parse::<Origin>().map_err(|error| error.to_string())?;
    let text = words::fold(text);
    let after_scheme = text.split_once("://").map_or(&*text, |(_, rest)| rest);
    if after_scheme.trim_end_matches('/').contains(['/', '?', '#']) {
        return Err("the server needs a host name of its own, and cannot be under a path".into());
    }
    Ok(origin)
}

fn time_limit(text: &str) -> Result<Duration, String> {
    let length = parse_duration(text).map_err(|error| error.to_string())?;
    Some(length).filter(|length| length.as_millis() > 0).ok_or("it must be at least 1ms".into())
}

fn network(text: &str) -> Result<IpNet, ipnet::AddrParseError> {
    text.trim().parse::<IpAddr>().map(IpNet::from).or_else(|_| text.trim().parse())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_default_to_the_limits_that_the_simulation_runs_with() {
        let options = Options::parse_from(["alkkagi-server"]);
        assert_eq!(options.limits.for_session(), session::Limits::default());
    }
}
