//! What servers tell each other of a split room, by `NOTIFY`: hints to read it again, and the aims
//! and reactions that are never stored.

use std::sync::Arc;
use std::time::Duration;

use alkkagi_online::protocol::{RoomCode, ToClient};
use alkkagi_online::room::ServerId;
use serde::{Deserialize, Serialize};
use sqlx::Executor;
use sqlx::postgres::PgListener;
use tokio::sync::mpsc;
use tokio::{runtime, task, time};

use crate::program::database::connection::{Connection, HEARTBEAT, with_timeout};
use crate::program::database::postgres;
use crate::{Error, Server};

const NOTES_WAITING: usize = 4096;
const BEFORE_LISTENING_AGAIN: Duration = Duration::from_millis(500);

#[derive(Serialize, Deserialize)]
pub struct Note {
    pub code: RoomCode,
    /// `None` is a hint that the room has changed.
    pub message: Option<ToClient>,
    /// In a party, the bout whose viewers the message is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bout: Option<usize>,
}

/// The queue of notes to send, each as a channel and a payload.
pub struct Notes(mpsc::Sender<(String, String)>);

impl Notes {
    pub fn new(url: &str) -> Self {
        let (notes, queue) = mpsc::channel(NOTES_WAITING);
        let connection = postgres::new_connection(url);
        tokio::spawn(
            async move { tokio::join!(send(&connection, queue), connection.keep_alive()) },
        );
        Self(notes)
    }

    pub fn tell(&self, server: ServerId, note: Note) {
        let payload = serde_json::to_string(&note).expect("a note is plain data");
        _ = self.0.try_send((channel(server), payload));
    }
}

/// Each server has its own channel, so that it hears only of rooms in which it has members.
fn channel(server: ServerId) -> String {
    format!("alkkagi_{}", server.0)
}

async fn send(connection: &Connection, mut queue: mpsc::Receiver<(String, String)>) {
    const NOTIFY: &str = "SELECT count(pg_notify(note ->> 0, note ->> 1)) FROM json_array_elements($1::json) AS note";

    let mut batch = Vec::new();
    while queue.recv_many(&mut batch, NOTES_WAITING).await > 0 {
        let json = serde_json::to_string(&std::mem::take(&mut batch)).expect("they are text");
        _ = connection.fetch(|| sqlx::query(NOTIFY).bind(json.as_str())).await;
    }
}

/// Never returns. Each connection has a runtime of its own, because a dropped `PgListener` leaves a
/// task that waits for the database, and would keep a half-open connection for ever.
pub async fn listen(server: &Arc<Server>, url: &str) {
    loop {
        let (server, url) = (server.clone(), url.to_owned());
        let listening = task::spawn_blocking(move || -> Result<(), Error> {
            let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
            let work = server.stopping.run_until_cancelled(listen_until_lost(&server, &url));
            Ok(runtime.block_on(work).unwrap_or(Ok(()))?)
        });
        if let Ok(Err(error)) = listening.await {
            tracing::warn!(%error, "listening to other servers failed");
        }
        time::sleep(BEFORE_LISTENING_AGAIN).await;
    }
}

async fn listen_until_lost(server: &Server, url: &str) -> sqlx::Result<()> {
    let mut listener = with_timeout(PgListener::connect(url)).await?;
    listener.eager_reconnect(false);
    with_timeout(listener.listen(&channel(server.id))).await?;
    loop {
        match time::timeout(HEARTBEAT, listener.try_recv()).await {
            Ok(received) => match received? {
                Some(notification) => deliver(notification.payload(), server),
                None => return Ok(()),
            },
            Err(_) => _ = with_timeout(listener.execute("SELECT 1")).await?,
        }
    }
}

fn deliver(payload: &str, server: &Server) {
    let Ok(Note { code, message, bout }) = serde_json::from_str(payload) else { return };
    match (server.rooms.find(&code), message) {
        (Some(room), Some(message)) => room.pass_on(bout, message),
        (Some(room), None) => room.read_again(),
        (None, _) => {}
    }
}
