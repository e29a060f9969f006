//! WebSockets, each on its own thread, for every system but the web.

mod sleeper;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::error::Error;
use std::io::ErrorKind::{Interrupted, WouldBlock};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SendError, Sender};
use std::thread;
use std::time::Duration;

use alkkagi_online::client::SocketEvent;
use alkkagi_online::protocol::MAX_SERVER_FRAME;
use alkkagi_server::tls::{client_config, trusted_authorities};
use rustls::RootCertStore;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Connector, Message};
use url::Url;

use super::Event;
use sleeper::Sleeper;

/// The time limit on each step of connecting, and on a write. Reads are left to the client's
/// heartbeat.
const IO_TIMEOUT: Duration = Duration::from_secs(4);
/// How many events may wait for the game. A server that sends faster than that is held up.
const BACKLOG: usize = 64;

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// The app's sockets, by number.
pub struct Sockets {
    open: BTreeMap<u32, Socket>,
    last_number: u32,
    /// Called from a socket's thread after each event.
    wake: fn(),
}

impl Sockets {
    pub fn new(wake: fn()) -> Self {
        Self { open: BTreeMap::new(), last_number: 0, wake }
    }

    pub fn connect(&mut self, url: &str) -> u32 {
        self.last_number += 1;
        self.open.insert(self.last_number, Socket::open(url, self.wake, trusted_authorities));
        self.last_number
    }

    pub fn send(&self, number: u32, text: &str) {
        if let Some(socket) = self.open.get(&number) {
            socket.send(Message::text(text));
        }
    }

    pub fn disconnect(&mut self, number: u32) {
        self.open.remove(&number);
    }

    #[cfg(desktop)]
    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.open.iter().flat_map(|(number, socket)| {
            socket.incoming.try_iter().take(BACKLOG).map(|event| Event::Socket(*number, event))
        })
    }
}

/// Dropping it sends what is still queued, and closes.
struct Socket {
    outgoing: Sender<Message>,
    incoming: Receiver<SocketEvent>,
    /// `None` if the system could not make a poller. The socket then closes at once.
    sleeper: Option<Arc<Sleeper>>,
}

impl Socket {
    fn open(url: &str, wake: fn(), authorities: fn() -> Fallible<RootCertStore>) -> Self {
        let (outgoing, to_send) = mpsc::channel();
        let (reports, incoming) = mpsc::sync_channel(BACKLOG);
        let (url, sleeper) = (url.to_owned(), Sleeper::new().ok().map(Arc::new));
        let socket = Self { outgoing, incoming, sleeper: sleeper.clone() };
        thread::spawn(move || {
            let report = |event| reports.send(event).map(|()| wake());
            if let (Some(sleeper), Ok(tls)) = (sleeper, authorities().and_then(tls)) {
                // The error is dropped, since the client reconnects whatever the cause.
                _ = run_socket(&url, tls, &to_send, &sleeper, report);
            }
            _ = report(SocketEvent::Closed);
        });
        socket
    }

    fn send(&self, message: Message) {
        _ = self.outgoing.send(message);
        if let Some(sleeper) = &self.sleeper {
            sleeper.wake();
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.send(Message::Close(None));
    }
}

fn run_socket(
    url: &str,
    tls: Connector,
    to_send: &Receiver<Message>,
    sleeper: &Sleeper,
    report: impl Fn(SocketEvent) -> Result<(), SendError<SocketEvent>>,
) -> Fallible<()> {
    let stream = connect(url)?;
    let limits = WebSocketConfig::default()
        .read_buffer_size(4096)
        .max_frame_size(Some(MAX_SERVER_FRAME))
        .max_message_size(Some(MAX_SERVER_FRAME));
    let (mut socket, _) =
        tungstenite::client_tls_with_config(url, &stream, Some(limits), Some(tls))
            .map_err(|error| error.to_string())?;
    report(SocketEvent::Opened)?;

    loop {
        for message in to_send.try_iter() {
            let is_last = message.is_close();
            socket.send(message)?;
            if is_last {
                // Closing with data unread resets the connection, which could lose our last
                // message.
                return Ok((0..BACKLOG).try_for_each(|_| socket.read().map(drop))?);
            }
        }
        // Only reads are non-blocking, so that a write still has its time limit.
        stream.set_nonblocking(true)?;
        let read = socket.read();
        stream.set_nonblocking(false)?;
        match read {
            // The game may have dropped the socket, but what it queued must still be sent.
            Ok(Message::Text(text)) => _ = report(SocketEvent::Text(text.to_string())),
            Ok(_) => {}
            // TLS and tungstenite hold data that the system no longer knows of. Only this error
            // shows that they have no whole message left, so only now is it safe to sleep.
            Err(tungstenite::Error::Io(error)) if error.kind() == WouldBlock => {
                sleeper.sleep_until_readable(&stream)?;
            }
            Err(tungstenite::Error::Io(error)) if error.kind() == Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
}

fn connect(url: &str) -> Fallible<TcpStream> {
    let addresses = Url::parse(url)?.socket_addrs(|| None)?;
    let stream =
        addresses.iter().find_map(|address| TcpStream::connect_timeout(address, IO_TIMEOUT).ok());
    let stream = stream.ok_or("no address answered")?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(IO_TIMEOUT))?;
    stream.set_write_timeout(Some(IO_TIMEOUT))?;
    Ok(stream)
}

fn tls(authorities: RootCertStore) -> Fallible<Connector> {
    Ok(Connector::Rustls(client_config(authorities)?))
}
