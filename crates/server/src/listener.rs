//! Accepts connections, and limits their total, and each address's that are not yet WebSockets.

use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use tokio_io_timeout::TimeoutWriter;

use crate::Server;

/// In bytes. A request has no body, so this is its line and its headers.
const LARGEST_REQUEST: usize = 16 * 1024;

/// A connection whose writes fail once they have stalled for too long.
pub type Stream = Pin<Box<TimeoutWriter<TcpStream>>>;

/// The addresses at a connection's two ends. Every request carries them.
#[derive(Clone, Copy)]
pub struct Ends {
    pub peer: IpAddr,
    pub ours: IpAddr,
}

/// A connection's share of the total. Every request carries it, so that a WebSocket can keep it.
pub type Slot = Option<Arc<OwnedSemaphorePermit>>;

/// The handshake of plain HTTP.
pub async fn plain(stream: Stream) -> Option<Stream> {
    Some(stream)
}

/// Accepts connections until the server stops. HTTP is spoken on what `handshake` makes of each.
pub async fn serve<Ready, Secured>(
    server: Arc<Server>,
    listener: TcpListener,
    routes: Router,
    handshake: impl Fn(Stream) -> Ready,
) where
    Ready: Future<Output = Option<Secured>> + Send + 'static,
    Secured: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
    let (routes, limits) = (TowerToHyperService::new(routes), &server.settings.limits);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(limits.hello_timeout)
        .max_buf_size(LARGEST_REQUEST);
    let slots = Arc::new(Semaphore::new(limits.connections));

    while let Some(accepted) = server.stopping.run_until_cancelled(listener.accept()).await {
        let Ok((stream, peer)) = accepted
            .inspect_err(|error| tracing::warn!(%error, "a connection could not be accepted"))
        else {
            // Most likely there are no files left to open, and trying at once would only spin.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let Ok(ours) = stream.local_addr() else { continue };
        let ends = Ends { peer: peer.ip().to_canonical(), ours: ours.ip().to_canonical() };
        // A proxy speaks for many, and limits its own connections.
        let is_limited = !server.settings.proxies.includes(ends.peer);
        let Ok(permit) =
            is_limited.then(|| server.addresses.requests.take(ends.peer.into())).transpose()
        else {
            continue;
        };
        // A nearby room's host connects from the server's own address, and is never shut out.
        let slot: Slot = slots.clone().try_acquire_owned().ok().map(Arc::new);
        if slot.is_none() && ends.peer != ends.ours {
            continue;
        }
        // A flick is one small packet, and must not be held back to be sent with others.
        _ = stream.set_nodelay(true);
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(limits.stall_timeout));

        let routes = routes.clone();
        let service = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(ends);
            request.extensions_mut().insert(slot.clone());
            routes.call(request)
        });
        let (http, ready) =
            (http.clone(), timeout(limits.hello_timeout, handshake(Box::pin(stream))));
        tokio::spawn(async move {
            if let Ok(Some(stream)) = ready.await {
                _ = http.serve_connection(TokioIo::new(stream), service).with_upgrades().await;
            }
            drop(permit);
        });
    }
}
