//! What every task shares.

use std::sync::{Arc, OnceLock};

use alkkagi_online::protocol::{Origin, Refusal, RoomCode, ToClient};
use alkkagi_online::queue::Queue;
use alkkagi_online::room::{PlayerId, ServerId};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::GameWordsIn;
use crate::addresses::{Addresses, Proxies};
use crate::clock::Clock;
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::open_rooms::Rooms;
use crate::pictures::Pictures;
use crate::store::{Backend, Store};
use crate::thinking::Masters;
use crate::web_client::WebClient;

pub struct Settings {
    pub origin: Origin,
    pub game_words: GameWordsIn,
    pub web_client: WebClient,
    pub limits: Limits,
    pub proxies: Proxies,
    /// Who runs the server, for the privacy page.
    pub contact: Option<String>,
    /// The player whose app the server is inside. It then has one room, which only they can make,
    /// and no queue.
    pub nearby_host: Option<PlayerId>,
}

pub struct Server {
    pub id: ServerId,
    pub settings: Settings,
    pub store: Store,
    pub rooms: Rooms,
    pub queue: Queue,
    pub addresses: Addresses,
    pub metrics: Metrics,
    pub pictures: Pictures,
    pub masters: Masters,
    pub sessions: TaskTracker,
    pub stopping: CancellationToken,
    /// What every socket is told as the server stops.
    pub farewell: OnceLock<Refusal>,
}

pub fn new_id() -> ServerId {
    ServerId(getrandom::u32().expect("the system has a source of entropy").into())
}

impl Server {
    pub fn new(id: ServerId, settings: Settings, backend: Arc<dyn Backend>, clock: Clock) -> Self {
        let (limits, metrics) = (&settings.limits, Metrics::new());
        Self {
            id,
            store: Store::new(backend, clock, limits.linger(), metrics.commit_seconds.clone()),
            rooms: Rooms::default(),
            queue: Queue::new(id, settings.nearby_host.map_or(limits.queue_size.get(), |_| 0)),
            addresses: Addresses::new(limits),
            metrics,
            pictures: Pictures::new(limits.pictures_kept),
            masters: Masters::new(limits.master_threads.get().into()),
            sessions: TaskTracker::new(),
            stopping: CancellationToken::new(),
            farewell: OnceLock::new(),
            settings,
        }
    }

    /// Runs `task` until the server stops.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(task));
    }

    /// Stops listening, and returns once every socket has been told why.
    pub async fn stop(&self, reason: Refusal) {
        _ = self.farewell.set(reason);
        self.stopping.cancel();
        self.sessions.close();
        self.sessions.wait().await;
    }

    /// Passes a room's message to other servers. With no message, it has them read the room again.
    pub fn send_notes(
        &self,
        servers: &[ServerId],
        code: &RoomCode,
        bout: Option<usize>,
        message: Option<&ToClient>,
    ) {
        if let Some(peers) = self.store.backend.peers() {
            for to in servers {
                peers.tell(*to, code, bout, message);
            }
            self.metrics.notes.inc_by(servers.len() as u64);
        }
    }
}
