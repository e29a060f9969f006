//! A server for one room, inside its host's app. It has a thread only while it is listening.

mod room_file;

use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use alkkagi_online::hosting::HostStatus;
use alkkagi_online::protocol::{Origin, Refusal, Secret};
use alkkagi_online::room::PlayerId;
use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use crate::clock::Clock;
use crate::limits::Limits;
use crate::server::{self, Settings};
use crate::{Error, GameWordsIn, Server, listener, pages, routes, session};
use room_file::RoomFile;

pub use crate::interfaces::Network;

/// The middle column of a keypad. With one port, a guest's browser keeps its name from room to room.
const USUAL_PORT: u16 = 2580;
const LOOK_AT_NETWORK_EVERY: Duration = Duration::from_secs(1);
/// How long the sockets have to say goodbye.
const GRACE: Duration = Duration::from_secs(1);

pub struct Host {
    task: Task,
    /// Takes what to tell the guests as the server stops.
    stop: Option<oneshot::Sender<Refusal>>,
    /// Each thread waits for the one before it, which has the port and the file until it ends.
    last_thread: Option<JoinHandle<()>>,
}

#[derive(Clone)]
struct Task {
    file: Arc<RoomFile>,
    find_network: fn() -> Network,
    game_words: GameWordsIn,
    report: Arc<dyn Fn(HostStatus) + Send + Sync>,
}

impl Host {
    /// The room is kept in `folder`. The three functions are called on the server's thread.
    pub fn new(
        folder: &Path,
        find_network: fn() -> Network,
        game_words: GameWordsIn,
        report: impl Fn(HostStatus) + Send + Sync + 'static,
    ) -> Self {
        let report = Arc::new(report);
        let for_file = report.clone();
        let file = RoomFile::new(folder, move || for_file(HostStatus::CannotSave));
        let task = Task { file: file.into(), find_network, game_words, report };
        Self { task, stop: None, last_thread: None }
    }

    /// Listens afresh, with any kept room whose host has that secret. Only they can make a new one.
    pub fn listen(&mut self, secret: Secret) {
        self.pause();
        let ((stop, stopped), task) = (oneshot::channel(), self.task.clone());
        self.stop = Some(stop);
        self.after_last_thread(move || task.run(session::player_id(secret), stopped));
    }

    /// Stops listening and keeps the room. To the guests it is a server's outage.
    pub fn pause(&mut self) {
        self.stop = None;
    }

    /// Tells the guests that the room has closed, and deletes it.
    pub fn close(&mut self) {
        if let Some(stop) = self.stop.take() {
            _ = stop.send(Refusal::NoSuchRoom);
        }
        let file = self.task.file.clone();
        self.after_last_thread(move || file.delete());
    }

    fn after_last_thread(&mut self, work: impl FnOnce() + Send + 'static) {
        let last = self.last_thread.take();
        let thread = thread::Builder::new().name("nearby".into()).spawn(move || {
            _ = last.map(JoinHandle::join);
            work();
        });
        self.last_thread = thread.inspect_err(|_| (self.task.report)(HostStatus::Failed)).ok();
    }
}

impl Task {
    /// Each address has a runtime of its own, and so leaves no task behind.
    fn run(self, host: PlayerId, mut stopped: oneshot::Receiver<Refusal>) {
        let (mut claim, mut has_vpn) = (None, false);
        while !stopped.is_terminated() {
            let Ok(runtime) = tokio::runtime::Builder::new_current_thread()
                .thread_name("nearby")
                .enable_all()
                .build()
            else {
                return (self.report)(HostStatus::Failed);
            };
            claim = claim.or_else(|| self.file.claim());
            runtime.block_on(self.serve_until_moved(
                host,
                claim.is_some(),
                &mut has_vpn,
                &mut stopped,
            ));
        }
    }

    async fn serve_until_moved(
        &self,
        host: PlayerId,
        has_file: bool,
        has_vpn: &mut bool,
        stopped: &mut oneshot::Receiver<Refusal>,
    ) {
        let mut find_address = || {
            let network = (self.find_network)();
            if std::mem::replace(has_vpn, network.has_vpn) != network.has_vpn {
                (self.report)(HostStatus::Vpn(network.has_vpn));
            }
            network.address
        };
        let address = find_address();
        let server = match address {
            _ if !has_file => Err(HostStatus::InOtherWindow),
            Some(address) => self.start(host, address).await.or(Err(HostStatus::Failed)),
            None => Err(HostStatus::NoNetwork),
        };
        let status = server
            .as_ref()
            .map_or_else(HostStatus::clone, |it| HostStatus::Listening(it.settings.origin.clone()));
        let must_retry = matches!(status, HostStatus::Failed | HostStatus::InOtherWindow);
        (self.report)(status);
        let moved = async {
            sleep(LOOK_AT_NETWORK_EVERY).await;
            while !must_retry && find_address() == address {
                sleep(LOOK_AT_NETWORK_EVERY).await;
            }
        };
        let reason = tokio::select! {
            reason = stopped => reason.ok(),
            () = moved => None,
        };
        if let Ok(server) = server {
            _ = timeout(GRACE, server.stop(reason.unwrap_or(Refusal::Restarting))).await;
            _ = self.file.save().await;
        }
    }

    async fn start(&self, host: PlayerId, address: Ipv4Addr) -> Result<Arc<Server>, Error> {
        let file = self.file.clone();
        file.open(host);
        let listener = match TcpListener::bind((address, file.port().unwrap_or(USUAL_PORT))).await {
            Ok(listener) => listener,
            Err(_) => TcpListener::bind((address, 0)).await?,
        };
        let origin: Origin = format!("http://{}", listener.local_addr()?).parse()?;
        file.move_to(&origin);
        let settings = Settings {
            origin,
            game_words: self.game_words,
            web_client: Default::default(),
            limits: Limits::for_nearby(),
            proxies: Default::default(),
            contact: None,
            nearby_host: Some(host),
        };
        let server =
            Server::new(server::new_id(), settings, file, Clock::from_system()).start().await?;
        // By this answer the web client knows that its page will not last, and links to it no more.
        let own = Router::new().route("/", get(front_door)).route("/public-url", get("nearby"));
        let routes = routes::with(own, &server).layer(map_response(close_after_answer));
        tokio::spawn(listener::serve(server.clone(), listener, routes, listener::plain));
        Ok(server)
    }
}

/// A browser would keep six connections open, and a party's browsers would use up the total.
async fn close_after_answer(mut response: Response) -> Response {
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

/// The address alone leads to the room. A guest's page stands at `/?guest`, so that a reload resumes.
async fn front_door(State(server): State<Arc<Server>>, uri: Uri, headers: HeaderMap) -> Response {
    let is_guest = uri.query().is_some_and(|query| query.starts_with("join=") || query == "guest");
    match server.rooms.any_code().filter(|_| !is_guest) {
        Some(code) => Redirect::temporary(&format!("/r/{code}")).into_response(),
        None => pages::game(State(server), headers).await,
    }
}
