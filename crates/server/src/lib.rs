//! `alkkagi-server`: the referee of online games, and the host of the web client.
//!
//! Each socket has a task (`session`) and each room has a task (`room_task`). A session turns
//! frames into requests. A room's task applies each, waits for the `store` to commit the result, and
//! only then tells anyone. On PostgreSQL, `peers` joins it to the same room's tasks on other servers.

mod addresses;
mod apps;
mod clock;
mod computer;
mod listener;
mod lock;
mod mailbox;
mod matchmaker;
mod metrics;
mod options;
mod outbox;
mod pages;
mod peers;
mod pictures;
mod room_task;
mod rooms;
mod routes;
mod runtime;
mod session;
mod store;

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use alkkagi_online::protocol::{Millis, Origin};
use alkkagi_online::queue::Queue;
use alkkagi_online::room::{ServerClock, ServerId};
use qrcode::{QrCode, render::unicode::Dense1x2};
use tokio::{net::TcpListener, sync::Semaphore};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use addresses::Addresses;
use metrics::Metrics;
use options::Options;
pub use pages::{GameWords, Languages};
use peers::Peers;
use pictures::Pictures;
use rooms::Rooms;
use store::Store;

/// How long a shutdown waits for connections to say goodbye.
const GRACE: Duration = Duration::from_secs(3);

/// How often old rooms, profiles and counts of addresses are cleared away.
const TIDY_EVERY: Duration = Duration::from_secs(10);

type Error = Box<dyn std::error::Error + Send + Sync>;

/// What every task shares.
struct Server {
    id: ServerId,
    options: Options,
    origin: Origin,
    languages: Languages,
    store: Store,
    /// `None` where the database is ours alone.
    peers: Option<Peers>,
    rooms: Rooms,
    queue: Queue,
    addresses: Addresses,
    metrics: Metrics,
    pictures: Pictures,
    /// A permit for each Master that may think at once.
    threads: Semaphore,
    sessions: TaskTracker,
    stopping: CancellationToken,
}

impl Server {
    /// The `servers` that are dead. With a database of our own, any other server is an earlier run
    /// of this one.
    async fn lapsed(&self, servers: Vec<ServerId>) -> Vec<ServerId> {
        match &self.peers {
            Some(peers) => peers.lapsed(servers).await,
            None => servers,
        }
    }
}

pub fn main(languages: Languages) -> ExitCode {
    let options = Options::from_command_line();
    // Reporting that a log cannot be written, as on a full disk, would panic in whichever task wrote it.
    let logs = tracing_subscriber::fmt().with_writer(io::stderr).log_internal_errors(false);
    if io::stderr().is_terminal() {
        logs.init()
    } else {
        logs.json().flatten_event(true).init()
    }
    let runtime = runtime::build(&options);
    match runtime
        .map_err(Error::from)
        .and_then(|runtime| runtime.block_on(serve(options, languages)))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!("{error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(options: Options, languages: Languages) -> Result<(), Error> {
    let listener = TcpListener::bind(options.listen).await.map_err(|error| {
        format!(
            "cannot listen on {}: {error}; choose another address with --listen or ALKKAGI_LISTEN",
            options.listen
        )
    })?;
    let (address, metrics) = (listener.local_addr()?, Metrics::new());
    let id = ServerId(getrandom::u32().map_err(|error| error.to_string())?.into());
    let no_database =
        |error| format!("cannot open the database of --database or ALKKAGI_DATABASE: {error}");
    let store = Store::open(&options, metrics.commit_seconds.clone()).await.map_err(no_database)?;
    let peers = if store.is_shared() {
        let joined = Peers::join(&options.database, id, options.limits.lease, store.clock.clone());
        Some(joined.await.map_err(|error| no_database(error.into()))?)
    } else {
        None
    };
    let server = Arc::new(Server {
        id,
        peers,
        languages,
        origin: options.origin(address)?,
        store,
        rooms: Rooms::default(),
        queue: Queue::new(id, options.limits.queue_size.get()),
        addresses: Addresses::new(&options.limits),
        metrics,
        pictures: Pictures::new(options.limits.pictures_kept),
        threads: Semaphore::new(options.limits.master_threads.get().into()),
        sessions: TaskTracker::new(),
        stopping: CancellationToken::new(),
        options,
    });
    tokio::spawn(watch_for_outages(server.clone()));
    rooms::sweep(&server).await.map_err(|error| no_database(error.into()))?;
    tokio::spawn(tidy(server.clone()));
    tokio::spawn(matchmaker::run(server.clone()));
    tokio::spawn(peers::run(server.clone()));
    let stop = stop_signal()?;
    announce(&server, address)?;

    tokio::spawn(listener::serve(server.clone(), listener, routes::all(&server)));
    stop.await;
    server.stopping.cancel();
    server.sessions.close();
    let shutdown = async {
        server.sessions.wait().await;
        if let Some(peers) = &server.peers {
            peers.leave().await;
        }
        server.store.close().await;
    };
    _ = tokio::time::timeout(GRACE, shutdown).await;
    tracing::info!("stopped");
    Ok(())
}

/// Keeps the clock ticking, and wakes every room after an outage so that its turn starts afresh.
async fn watch_for_outages(server: Arc<Server>) {
    let watching = async {
        let mut made_up_for = 0;
        loop {
            tokio::time::sleep(Duration::from_millis(ServerClock::TICK_EVERY)).await;
            let outages = server.store.clock.read().outages();
            if outages != made_up_for && server.store.is_answering() {
                tracing::warn!(
                    "after a pause, a jump in the clock or an outage, turns start afresh"
                );
                made_up_for = outages;
                server.rooms.wake_all();
            }
        }
    };
    let work = async { tokio::join!(watching, server.store.maintain()) };
    server.stopping.run_until_cancelled(work).await;
}

async fn tidy(server: Arc<Server>) {
    loop {
        tokio::time::sleep(TIDY_EVERY).await;
        server.addresses.forget_old_counts();
        let life = server.options.limits.profile_life.as_millis() as Millis;
        _ = server.store.profiles.tidy(server.id, life).await;
        _ = rooms::sweep(&server)
            .await
            .inspect_err(|error| tracing::error!(%error, "the sweep of old rooms failed"));
    }
}

fn announce(server: &Server, address: SocketAddr) -> Result<(), Error> {
    if !server.options.has_web_client() {
        let folder = server.options.web_root.display();
        tracing::warn!(
            "there is no web client in {folder}: run scripts/build-web, or set --web-root"
        );
    }
    // Each player is an open file, and the usual soft limit is 1,024.
    let open_files = rlimit::increase_nofile_limit(u64::MAX)
        .inspect_err(|error| tracing::warn!(%error, "the limit on open files could not be raised"));
    let (open_files, rooms) = (open_files.ok(), server.rooms.count());
    tracing::info!(%address, origin = %server.origin, rooms, open_files, "listening");
    if server.options.qr {
        let code = QrCode::new(server.origin.to_string())?;
        println!(
            "{}",
            code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build()
        );
    }
    println!("Alkkagi is at {}", server.origin);
    Ok(())
}

/// Ctrl+C, or SIGTERM where there is one.
fn stop_signal() -> io::Result<impl Future> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_shutdown()?;
    Ok(async move {
        tokio::select! {
            _ = tokio::signal::ctrl_c() => {}
            _ = terminate.recv() => {}
        }
    })
}
