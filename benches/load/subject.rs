//! A server under load, and what Linux says that it has used.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use alkkagi_test_support::pebble::Pebble;
use alkkagi_test_support::postgres::Postgres;
use alkkagi_test_support::proxy::Proxy;
use tempfile::TempDir;

use crate::Error;

const LOG: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/load.log");
/// The unit of the times in `/proc`.
const TICKS_A_SECOND: f64 = 100.0;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Colyseus,
    Sqlite,
    /// On SQLite, with `--domain`.
    Tls,
    Postgres,
    /// Two servers on PostgreSQL, with every game's players on different ones.
    Split,
    /// One, two or four servers on PostgreSQL, behind nginx as `deploy` sets it up.
    Nginx1,
    Nginx2,
    Nginx4,
}

impl Kind {
    fn servers(self) -> usize {
        match self {
            Self::Split | Self::Nginx2 => 2,
            Self::Nginx4 => 4,
            _ => 1,
        }
    }
}

/// Totals since the servers started.
pub struct Usage {
    pub seconds: f64,
    /// PostgreSQL's processor time. SQLite's is part of the server's own.
    pub database_seconds: f64,
    pub wake_ups: f64,
    pub notifications: f64,
}

pub struct Subject {
    /// Where a game's host connects, and where the guest does.
    pub addresses: [SocketAddr; 2],
    _proxy: Option<Proxy>,
    servers: Vec<Server>,
    postgres: Option<Postgres>,
    command: Command,
    folder: TempDir,
}

impl Subject {
    pub fn start(kind: Kind) -> Result<Self, Error> {
        // Beside the build, since the usual temporary folder may be in memory.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let postgres =
            (!matches!(kind, Kind::Colyseus | Kind::Sqlite | Kind::Tls)).then(Postgres::start_new);
        let mut command = if kind == Kind::Colyseus { colyseus() } else { alkkagi() };
        command.envs(postgres.iter().map(|postgres| ("ALKKAGI_DATABASE", postgres.url())));
        let pebble = (kind == Kind::Tls).then(|| Pebble::start(Duration::from_hours(1)));
        if let Some(pebble) = &pebble {
            // The address is read from what the server prints.
            command
                .envs(pebble.variables())
                .env("ALKKAGI_PUBLIC_URL", format!("http://{}", pebble.checked));
        }
        command.current_dir(&folder).stdout(Stdio::piped()).stderr(fs::File::create(LOG)?);
        let count = kind.servers();
        let servers: Vec<_> =
            (0..count).map(|_| Server::start(&mut command)).collect::<Result<_, _>>()?;
        if let Some(pebble) = pebble {
            crate::connection::trust(&pebble.root())?;
            while !fs::read_to_string(LOG)?.contains("got a new certificate") {
                std::thread::sleep(Duration::from_millis(100));
            }
        }
        let upstreams: Vec<_> = servers.iter().map(|server| server.address.to_string()).collect();
        let is_proxied = matches!(kind, Kind::Nginx1 | Kind::Nginx2 | Kind::Nginx4);
        let proxy = is_proxied.then(|| Proxy::nginx(&upstreams));
        let direct = [servers[0].address, servers[count - 1].address];
        let addresses = proxy.as_ref().map_or(direct, |proxy| [proxy.address; 2]);
        Ok(Self { addresses, _proxy: proxy, servers, postgres, command, folder })
    }

    pub fn kib(&self) -> Result<f64, Error> {
        self.servers.iter().map(Server::kib).sum()
    }

    /// The first server's time on its main thread, which by default serves every socket.
    pub fn socket_thread_seconds(&self) -> Result<f64, Error> {
        let times =
            fs::read_to_string(format!("/proc/{}/schedstat", self.servers[0].process.id()))?;
        Ok(times.split(' ').next().unwrap_or_default().parse::<f64>()? / 1e9)
    }

    /// The most memory that the first server has had.
    pub fn peak_kib(&self) -> Result<f64, Error> {
        number_after(
            "VmHWM:",
            &fs::read_to_string(format!("/proc/{}/status", self.servers[0].process.id()))?,
        )
    }

    /// Asks the first server to stop.
    pub fn terminate(&self) -> Result<(), Error> {
        Command::new("kill").arg(self.servers[0].process.id().to_string()).status()?;
        Ok(())
    }

    /// SQLite removes its log when the database is closed properly.
    pub fn is_database_closed(&self) -> bool {
        !self.folder.path().join("alkkagi.db-wal").exists()
    }

    pub fn restart(&mut self) -> Result<(), Error> {
        self.servers[0] = Server::start(&mut self.command)?;
        self.addresses = [self.servers[0].address; 2];
        Ok(())
    }

    pub fn usage(&self) -> Result<Usage, Error> {
        let total = |each: fn(&Server) -> Result<f64, Error>| {
            self.servers.iter().map(each).sum::<Result<f64, _>>()
        };
        Ok(Usage {
            seconds: total(|server| processor_seconds(&server.process.id().to_string()))?,
            database_seconds: self.database_seconds()?,
            wake_ups: total(Server::wake_ups)?,
            notifications: if self.postgres.is_some() {
                total(Server::notifications)?
            } else {
                0.0
            },
        })
    }

    fn database_seconds(&self) -> Result<f64, Error> {
        let Some(postgres) = &self.postgres else { return Ok(0.0) };
        let lock_file = fs::read_to_string(postgres.data().join("postmaster.pid"))?;
        let parent = lock_file.lines().next().ok_or("PostgreSQL has stopped")?;
        let children = Command::new("pgrep").args(["-P", parent]).output()?.stdout;
        String::from_utf8(children)?.lines().chain([parent]).map(processor_seconds).sum()
    }
}

struct Server {
    address: SocketAddr,
    process: Child,
}

impl Server {
    fn start(command: &mut Command) -> Result<Self, Error> {
        let mut process = command.spawn()?;
        let output = BufReader::new(process.stdout.as_mut().expect("it is piped"));
        let address =
            output.lines().find_map(|line| line.ok()?.split_once(" is at http://")?.1.parse().ok());
        Ok(Self { address: address.ok_or(format!("it did not start: see {LOG}"))?, process })
    }

    fn kib(&self) -> Result<f64, Error> {
        number_after("VmRSS:", &fs::read_to_string(format!("/proc/{}/status", self.process.id()))?)
    }

    fn wake_ups(&self) -> Result<f64, Error> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.process.id()))?;
        let status = |thread: fs::DirEntry| fs::read_to_string(thread.path().join("status"));
        threads.map(|thread| number_after("voluntary_ctxt_switches:", &status(thread?)?)).sum()
    }

    fn notifications(&self) -> Result<f64, Error> {
        let request = ureq::get(format!("http://{}/metrics", self.address)).config().proxy(None);
        let metrics = request.build().call()?.body_mut().read_to_string()?;
        number_after("alkkagi_notifications_total", &metrics)
    }
}

fn number_after(name: &str, text: &str) -> Result<f64, Error> {
    let number = text.split_whitespace().skip_while(|word| *word != name).nth(1);
    Ok(number.ok_or("the server has died")?.parse()?)
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn colyseus() -> Command {
    let mut command = Command::new("node");
    command
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/colyseus/relay.js"))
        .env("NODE_ENV", "production");
    command
}

/// Our server with its defaults, except that every player may come from one address.
fn alkkagi() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_alkkagi-server"));
    command.env("ALKKAGI_LISTEN", "127.0.0.1:0").args([
        "--new-profiles-per-address=1000000",
        "--sockets-per-address=1000000",
        "--rooms-per-address=1000000",
    ]);
    command
}

/// The process's time in user and kernel code, including that of its children that have ended.
fn processor_seconds(process: &str) -> Result<f64, Error> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let ticks = after_name.split_whitespace().skip(11).take(4).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / TICKS_A_SECOND)
}
