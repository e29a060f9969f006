//! Strangers who all ask for a quick match at the same moment.

use std::net::SocketAddr;
use std::time::Duration;

use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout_at};
use tungstenite::Message;
use tungstenite::protocol::WebSocketConfig;

use crate::Error;

const BETWEEN_ARRIVALS: Duration = Duration::from_millis(1);
const HEARTBEAT: Duration = Duration::from_secs(3);
const TIMEOUT: Duration = Duration::from_secs(60);

/// How long a crowd of `size` takes to connect.
pub fn gathering_time(size: u32) -> Duration {
    BETWEEN_ARRIVALS * size + Duration::from_secs(1)
}

/// Has `size` strangers queue at `signal`, on a thread of their own. Returns how long each waited,
/// shortest first.
#[tokio::main(flavor = "current_thread")]
pub async fn rush(
    servers: [SocketAddr; 2],
    size: u32,
    signal: Instant,
) -> Result<Vec<Duration>, Error> {
    let opened = Instant::now();
    let strangers = (0..size).map(|number| {
        tokio::spawn(async move {
            sleep_until(opened + BETWEEN_ARRIVALS * number).await;
            wait_for_match(servers[number as usize % 2], number, signal).await
        })
    });
    // The sockets stay open until the last is paired.
    let paired: Result<Vec<_>, Error> = try_join_all(strangers).await?.into_iter().collect();
    let mut waits: Vec<_> = paired?.into_iter().map(|(wait, _)| wait).collect();
    waits.sort_unstable();
    Ok(waits)
}

async fn wait_for_match(
    server: SocketAddr,
    number: u32,
    signal: Instant,
) -> Result<(Duration, impl Sized), Error> {
    let (stream, url) = (TcpStream::connect(server).await?, format!("ws://{server}/ws"));
    let small = WebSocketConfig::default().read_buffer_size(2048);
    let (mut socket, _) =
        tokio_tungstenite::client_async_with_config(url, stream, Some(small)).await?;
    let hello = json!({
        "type": "hello", "protocol": 1, "secret": format!("ffff{number:028x}"),
        "features": ["scatter", "match", "people"],
    });
    socket.send(Message::text(hello.to_string())).await?;
    sleep_until(signal).await;
    socket.send(Message::text(r#"{"type":"queue"}"#)).await?;
    let mut next_ping = signal + HEARTBEAT;
    while signal.elapsed() < TIMEOUT {
        let Ok(frame) = timeout_at(next_ping, socket.next()).await else {
            next_ping += HEARTBEAT;
            socket.send(Message::text(r#"{"type":"ping"}"#)).await?;
            continue;
        };
        match frame.ok_or("the socket has closed")??.to_text()? {
            text if text.starts_with(r#"{"type":"room""#) => return Ok((signal.elapsed(), socket)),
            text if text.starts_with(r#"{"type":"error""#) => return Err(text.into()),
            _ => {}
        }
    }
    Err("a stranger was never paired".into())
}
