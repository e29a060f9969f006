//! `alkkagi-server`: a server with a command line, a database, a queue and its own certificate.

mod apps;
mod database;
mod https;
mod matchmaker;
mod options;
mod ports;
mod private_files;
mod routes;
mod runtime;

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use alkkagi_online::protocol::{Millis, Refusal};
use qrcode::{QrCode, render::unicode::Dense1x2};

use crate::addresses::Proxies;
use crate::server::{self, Settings};
use crate::store::Backend;
use crate::upkeep::TIDY_EVERY;
use crate::web_client::WebClient;
use crate::{Error, GameWordsIn, Server, listener};
use database::{Database, backup, peers};
use options::{Chore, Options};

/// How long a shutdown waits for connections to say goodbye.
const GRACE: Duration = Duration::from_secs(3);

pub fn main(game_words: GameWordsIn) -> ExitCode {
    let options = Options::from_command_line();
    // Reporting that a log cannot be written, as on a full disk, would panic in whichever task wrote it.
    let logs = tracing_subscriber::fmt().with_writer(io::stderr).log_internal_errors(false);
    if io::stderr().is_terminal() {
        logs.init()
    } else {
        logs.json().flatten_event(true).init()
    }
    let runtime = runtime::build(&options).map_err(Error::from);
    match runtime.and_then(|runtime| runtime.block_on(run(options, game_words))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!("{error}");
            ExitCode::FAILURE
        }
    }
}

async fn run(options: Options, game_words: GameWordsIn) -> Result<(), Error> {
    let report = match &options.chore {
        Some(Chore::Backup { file }) => backup::back_up(&options.database, file).await?,
        Some(Chore::Restore { file }) => {
            backup::restore(&options.database, options.is_database_named, file).await?
        }
        None => return serve(options, game_words).await,
    };
    println!("{report}");
    Ok(())
}

async fn serve(options: Options, game_words: GameWordsIn) -> Result<(), Error> {
    let listener = ports::listen(&options)?;
    let (address, id) = (listener.local_addr()?, server::new_id());
    let settings = Settings {
        origin: options.origin(address)?,
        game_words,
        web_client: options.web_root.clone().map_or_else(WebClient::default, WebClient::Folder),
        limits: options.limits.clone(),
        proxies: Proxies::new(options.trusted_proxy.clone()),
        contact: options.contact.clone(),
        nearby_host: None,
    };
    let no_database =
        |error| format!("cannot open the database of --database or ALKKAGI_DATABASE: {error}");
    let database = Arc::new(Database::open(&options, id).await.map_err(no_database)?);
    let rooms = database.count(usize::MAX).await.map_err(no_database)?;
    let server = Server::new(id, settings, database.clone(), database.clock.clone());
    let server = server.start().await.map_err(no_database)?;
    server.spawn(database.clone().maintain());
    server.spawn(tidy_profiles(server.clone(), database.clone()));
    server.spawn(matchmaker::run(server.clone(), database.clone()));
    server.spawn(peers::run(server.clone(), database.clone()));

    let routes = routes::all(&server, &database, &options);
    match &options.domain {
        Some(domain) => https::serve(&server, listener, routes, domain, &options)?,
        None => {
            _ = tokio::spawn(listener::serve(server.clone(), listener, routes, listener::plain))
        }
    }
    let stop = stop_signal()?;
    announce(&server, address, rooms, options.qr)?;
    stop.await;
    let shutdown = async {
        server.stop(Refusal::Restarting).await;
        database.close().await;
    };
    _ = tokio::time::timeout(GRACE, shutdown).await;
    tracing::info!("stopped");
    Ok(())
}

async fn tidy_profiles(server: Arc<Server>, database: Arc<Database>) {
    let life = server.settings.limits.profile_life.as_millis() as Millis;
    loop {
        tokio::time::sleep(TIDY_EVERY).await;
        _ = database.profiles.tidy(server.id, life).await;
    }
}

fn announce(
    server: &Server,
    address: SocketAddr,
    rooms: usize,
    with_qr_code: bool,
) -> Result<(), Error> {
    let Settings { origin, web_client, .. } = &server.settings;
    if let (WebClient::Folder(folder), false) = (web_client, web_client.exists()) {
        let folder = folder.display();
        tracing::warn!(
            "there is no web client in {folder}: run scripts/build-web, or set --web-root"
        );
    }
    // Each player is an open file, and the usual soft limit is 1,024.
    let open_files = rlimit::increase_nofile_limit(u64::MAX)
        .inspect_err(|error| tracing::warn!(%error, "the limit on open files could not be raised"));
    tracing::info!(%address, %origin, rooms, open_files = open_files.ok(), "listening");
    if with_qr_code {
        let code = QrCode::new(origin.to_string())?;
        println!(
            "{}",
            code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build()
        );
    }
    println!("Alkkagi is at {origin}");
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
