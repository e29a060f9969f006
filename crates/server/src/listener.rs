//! Accepts connections, and limits those that are not yet WebSockets.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::http::{HeaderMap, Request};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use crate::Server;
use crate::addresses::Address;

/// In bytes. A request has no body, so this is its line and its headers.
const LARGEST_REQUEST: usize = 16 * 1024;

/// Accepts connections until the server stops.
pub async fn serve(server: Arc<Server>, listener: TcpListener, routes: Router) {
    let routes = TowerToHyperService::new(routes);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(server.options.limits.hello_timeout)
        .max_buf_size(LARGEST_REQUEST);

    while let Some(accepted) = server.stopping.run_until_cancelled(listener.accept()).await {
        let Ok((stream, peer)) = accepted
            .inspect_err(|error| tracing::warn!(%error, "a connection could not be accepted"))
        else {
            // Most likely there are no files left to open, and trying at once would only spin.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        // A proxy speaks for many, and limits its own connections.
        let is_proxy = server
            .options
            .trusted_proxy
            .iter()
            .any(|proxy| proxy.contains(&peer.ip().to_canonical()));
        let address = Address::of(peer.ip(), &HeaderMap::new(), &[]);
        let Ok(permit) = (!is_proxy).then(|| server.addresses.requests.take(address)).transpose()
        else {
            continue;
        };
        // A flick is one small packet, and must not be held back to be sent with others.
        _ = stream.set_nodelay(true);

        let routes = routes.clone();
        let service = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            routes.call(request)
        });
        let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
        tokio::spawn(async move {
            _ = connection.await;
            drop(permit);
        });
    }
}
