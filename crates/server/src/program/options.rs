//! The command line. Every flag is also an `ALKKAGI_*` variable, and has a default.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use alkkagi_online::protocol::{Origin, OriginError};
use alkkagi_rules::words;
use clap::builder::{BoolishValueParser, Resettable};
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use humantime::parse_duration;
use instant_acme::LetsEncrypt;
use ipnet::IpNet;
use url::{Host, Url};

use super::apps::Apps;
use crate::interfaces;
use crate::limits::Limits;

/// Referees Alkkagi rooms, and serves the game to browsers.
#[derive(Parser)]
#[command(name = "alkkagi-server", version)]
pub struct Options {
    #[command(subcommand)]
    pub chore: Option<Chore>,
    /// Serve HTTPS under this name, with a certificate that the server gets and renews by itself
    #[arg(long, env = "ALKKAGI_DOMAIN", value_parser = domain)]
    pub domain: Option<String>,
    /// HOST:PORT to listen on, or :PORT for every address. With --domain it is port 443 of every
    /// address, and otherwise [default: 127.0.0.1:8080]
    #[arg(long, env = "ALKKAGI_LISTEN", value_parser = listen_address)]
    pub listen: Option<SocketAddr>,
    /// sqlite:FILE, which is made if it is missing, or postgres://…, which servers may share
    #[arg(
        long,
        env = "ALKKAGI_DATABASE",
        default_value = "sqlite:alkkagi.db",
        hide_env_values = true,
        global = true
    )]
    pub database: String,
    /// Whether `database` was given, and is not the default.
    #[arg(skip)]
    pub is_database_named: bool,
    /// The address in invite links [default: that of --domain, or else this machine's]
    #[arg(long, env = "ALKKAGI_PUBLIC_URL", value_parser = public_url)]
    public_url: Option<Origin>,
    /// Who runs the server and how to reach them, for /privacy
    #[arg(long, env = "ALKKAGI_CONTACT")]
    pub contact: Option<String>,
    /// A folder that scripts/build-web made [default: the web client that is built in, or else dist/web]
    #[arg(long, env = "ALKKAGI_WEB_ROOT")]
    pub web_root: Option<PathBuf>,
    /// The folder in which --domain keeps its certificate and keys
    #[arg(long, env = "ALKKAGI_CERTIFICATES", default_value = "certificates")]
    pub certificates: PathBuf,
    /// The authority that --domain asks for its certificate
    #[arg(long, env = "ALKKAGI_ACME_DIRECTORY", default_value = LetsEncrypt::Production.url())]
    pub acme_directory: Url,
    /// Addresses or networks whose X-Forwarded-For is believed
    #[arg(long, env = "ALKKAGI_TRUSTED_PROXY", default_value = "127.0.0.0/8,::1", value_delimiter = ',', value_parser = network)]
    pub trusted_proxy: Vec<IpNet>,
    /// Addresses or networks that may read /metrics. With neither --public-url nor --domain, this
    /// machine may too
    #[arg(long, env = "ALKKAGI_METRICS_FROM", value_delimiter = ',', value_parser = network)]
    pub metrics_from: Vec<IpNet>,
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

#[derive(Subcommand)]
pub enum Chore {
    /// Copies the SQLite database to a new file, even while a server is using it
    Backup { file: PathBuf },
    /// Puts a backup in the SQLite database's place, and keeps what was there beside it
    Restore { file: PathBuf },
}

impl Options {
    /// An empty variable counts as unset, as `${NAME:-}` in a compose file means it to.
    pub fn from_command_line() -> Self {
        let command = Self::command().mut_args(|flag| {
            let is_empty =
                flag.get_env().and_then(std::env::var_os).is_some_and(|it| it.is_empty());
            if is_empty { flag.env(Resettable::Reset) } else { flag }
        });
        let matches = command.get_matches();
        let options = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let is_database_named = matches.value_source("database") != Some(ValueSource::DefaultValue);
        Self { is_database_named, ..options }
    }

    /// Whether the server has been given a name for others to reach it by.
    pub fn is_public(&self) -> bool {
        self.public_url.is_some() || self.domain.is_some()
    }

    /// A server that listens everywhere goes by its address on the local network, which phones can reach.
    pub fn origin(&self, mut listening: SocketAddr) -> Result<Origin, OriginError> {
        if let Some(origin) = &self.public_url {
            return Ok(origin.clone());
        }
        if let Some(domain) = &self.domain {
            return format!("https://{domain}").parse();
        }
        if listening.ip().is_unspecified() {
            listening.set_ip(interfaces::best_address().unwrap_or(Ipv4Addr::LOCALHOST).into());
        }
        format!("http://{listening}").parse()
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

/// The name may be pasted as a link.
fn domain(text: &str) -> Result<String, String> {
    let origin = public_url(text).or(Err("give just a name, such as alkkagi.example.com"))?;
    match Host::parse(origin.name()) {
        Ok(Host::Domain(name)) => Ok(name.trim_end_matches('.').to_owned()),
        _ => Err("give a name, and not an address or a port: those go in --listen".into()),
    }
}

fn network(text: &str) -> Result<IpNet, ipnet::AddrParseError> {
    text.trim().parse::<IpAddr>().map(IpNet::from).or_else(|_| text.trim().parse())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_port_alone_stands_for_every_address() {
        assert_eq!(super::listen_address(":8161"), Ok(([0, 0, 0, 0], 8161).into()));
    }
}
