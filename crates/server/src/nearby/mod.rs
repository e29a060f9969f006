//! A server for one room, inside its host's app. It has a thread only while it is listening.

mod room_file;

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use alkkagi_online::protocol::{Origin, Refusal};
use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use crate::clock::Clock;
use crate::server::{self, Settings};
use crate::{Error, Languages, Server, interfaces, listener, pages, routes};
use room_file::RoomFile;

/// The middle column of a keypad. With one port, a guest's browser keeps its name from room to room.
const USUAL_PORT: u16 = 2580;
const LOOK_AT_NETWORK_EVERY: Duration = Duration::from_secs(1);
/// How long the sockets have to say goodbye.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Status {
    Listening(Origin),
    /// There is no Wi-Fi, hotspot or wire. It starts by itself once there is.
    NoNetwork,
    /// The system refused. It goes on trying.
    Failed,
}

pub struct Host {
    task: Task,
    /// Takes what to tell the guests as the server stops.
    stop: Option<oneshot::Sender<Refusal>>,
    /// Each thread waits for the one before it, which has the port and the file until it ends.
    last_thread: Option<JoinHandle<()>>,
}

#[derive(Clone)]
struct Task {
    file: PathBuf,
    languages: fn() -> Languages,
    report: Arc<dyn Fn(Status) + Send + Sync>,
}

impl Host {
    /// The room is kept in `folder`. `languages` and `report` are called on the server's thread.
    pub fn new(
        folder: &Path,
        languages: fn() -> Languages,
        report: impl Fn(Status) + Send + Sync + 'static,
    ) -> Self {
        let task = Task { file: folder.join("nearby.json"), languages, report: Arc::new(report) };
        Self { task, stop: None, last_thread: None }
    }

    /// Listens afresh, with any room that was kept. The first client to create a room is its host.
    pub fn listen(&mut self) {
        self.pause();
        let ((stop, stopped), task) = (oneshot::channel(), self.task.clone());
        self.stop = Some(stop);
        self.after_last_thread(move || task.run(stopped));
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
        self.after_last_thread(move || _ = std::fs::remove_file(file));
    }

    fn after_last_thread(&mut self, work: impl FnOnce() + Send + 'static) {
        let last = self.last_thread.take();
        let thread = thread::Builder::new().name("nearby".into()).spawn(move || {
            _ = last.map(JoinHandle::join);
            work();
        });
        self.last_thread = thread.inspect_err(|_| (self.task.report)(Status::Failed)).ok();
    }
}

impl Task {
    /// Each address has a runtime of its own, and so leaves no task behind.
    fn run(self, mut stopped: oneshot::Receiver<Refusal>) {
        while !stopped.is_terminated() {
            let Ok(runtime) = tokio::runtime::Builder::new_current_thread()
                .thread_name("nearby")
                .enable_all()
                .build()
            else {
                return (self.report)(Status::Failed);
            };
            runtime.block_on(self.serve_until_moved(&mut stopped));
        }
    }

    async fn serve_until_moved(&self, stopped: &mut oneshot::Receiver<Refusal>) {
        let address = interfaces::local_address();
        let server = match address {
            Some(address) => self.start(address).await.or(Err(Status::Failed)),
            None => Err(Status::NoNetwork),
        };
        let status = server
            .as_ref()
            .map_or_else(Status::clone, |it| Status::Listening(it.settings.origin.clone()));
        let has_failed = status == Status::Failed;
        (self.report)(status);
        let moved = async {
            sleep(LOOK_AT_NETWORK_EVERY).await;
            while !has_failed && interfaces::local_address() == address {
                sleep(LOOK_AT_NETWORK_EVERY).await;
            }
        };
        let reason = tokio::select! {
            reason = stopped => reason.ok(),
            () = moved => None,
        };
        if let Ok(server) = server {
            _ = timeout(GRACE, server.stop(reason.unwrap_or(Refusal::Restarting))).await;
        }
    }

    async fn start(&self, address: Ipv4Addr) -> Result<Arc<Server>, Error> {
        let file = RoomFile::open(self.file.clone());
        let listener = match TcpListener::bind((address, file.port().unwrap_or(USUAL_PORT))).await {
            Ok(listener) => listener,
            Err(_) => TcpListener::bind((address, 0)).await?,
        };
        let origin: Origin = format!("http://{}", listener.local_addr()?).parse()?;
        file.move_to(&origin);
        let settings = Settings {
            origin,
            languages: (self.languages)(),
            web_client: Default::default(),
            limits: Default::default(),
            proxies: Default::default(),
            contact: None,
            is_nearby: true,
        };
        let server =
            Server::start(server::new_id(), settings, Arc::new(file), Clock::from_system()).await?;
        let routes = routes::with(Router::new().route("/", get(front_door)), &server);
        tokio::spawn(listener::serve(server.clone(), listener, routes, listener::plain));
        Ok(server)
    }
}

/// The address alone leads to the room. A guest's page stands at `/?guest`, so that a reload resumes.
async fn front_door(State(server): State<Arc<Server>>, uri: Uri, headers: HeaderMap) -> Response {
    let is_guest = uri.query().is_some_and(|query| query.starts_with("join=") || query == "guest");
    match server.rooms.any_code().filter(|_| !is_guest) {
        Some(code) => Redirect::temporary(&format!("/r/{code}")).into_response(),
        None => pages::game(State(server), headers).await,
    }
}
