//! What is served at each path.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;

use alkkagi_online::protocol::MAX_SERVER_FRAME;
use axum::Router;
use axum::extract::{ConnectInfo, FromRequestParts, State, WebSocketUpgrade};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{StatusCode, request::Parts};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tower_http::services::{ServeDir, ServeFile};
use tower_http::set_header::SetResponseHeaderLayer;

use crate::addresses::Address;
use crate::{Server, apps, pages, session};

/// In bytes, and small: a socket's messages are a few hundred, and there may be many sockets.
const READ_BUFFER: usize = 1024;

pub fn all(server: &Arc<Server>) -> Router {
    let root = &server.options.web_root;
    let files = |folder| ServeDir::new(root.join(folder)).precompressed_br().precompressed_gzip();
    let game = ServeFile::new(root.join("index.html")).precompressed_br().precompressed_gzip();
    // Each build's files are in a folder named after their contents, so they never change.
    let cache_for_ever =
        SetResponseHeaderLayer::overriding(header::CACHE_CONTROL, |response: &Response| {
            let found = !response.status().is_client_error();
            found.then(|| HeaderValue::from_static("public, max-age=31536000, immutable"))
        });
    let default_header = |name: HeaderName, value| {
        SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value))
    };

    Router::new()
        .nest_service("/static", files("static"))
        .layer(cache_for_ever)
        .route("/ws", get(socket))
        .route("/r/{*code}", get(pages::invite))
        .route("/R/{*code}", get(pages::invite))
        .route("/s/{*data}", get(pages::shot))
        .route("/S/{*data}", get(pages::shot))
        .route("/privacy", get(pages::privacy))
        .route("/.well-known/assetlinks.json", get(apps::android))
        .route("/.well-known/apple-app-site-association", get(apps::apple))
        .route_service("/replay", game)
        .route("/public-url", get(public_url))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .fallback_service(files(""))
        .layer(from_fn(pages::mend_replay_link))
        .layer(from_fn_with_state(server.clone(), pages::fill_in_not_found))
        .layer(default_header(header::CACHE_CONTROL, "no-cache"))
        .layer(default_header(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .with_state(server.clone())
}

async fn socket(
    State(server): State<Arc<Server>>,
    address: Address,
    upgrade: WebSocketUpgrade,
) -> Response {
    let max_frame = server.options.limits.max_frame.get();
    upgrade
        .max_frame_size(max_frame)
        .max_message_size(max_frame)
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_SERVER_FRAME)
        .on_upgrade(move |socket| {
            server.sessions.track_future(session::run(server.clone(), socket, address))
        })
}

/// For the links that the web client makes by itself. Its own address may be 127.0.0.1.
async fn public_url(State(server): State<Arc<Server>>) -> String {
    server.origin.to_string()
}

async fn health(State(server): State<Arc<Server>>) -> impl IntoResponse {
    if server.store.takes_writes(server.id).await {
        (StatusCode::OK, "ok\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "the database takes no writes\n")
    }
}

async fn metrics(State(server): State<Arc<Server>>) -> impl IntoResponse {
    (
        [(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
        server.metrics.render(),
    )
}

impl FromRequestParts<Arc<Server>> for Address {
    type Rejection = Infallible;

    async fn from_request_parts(
        request: &mut Parts,
        server: &Arc<Server>,
    ) -> Result<Self, Infallible> {
        let peer = request
            .extensions
            .get::<ConnectInfo<SocketAddr>>()
            .expect("the router is served with it");
        Ok(Self::of(peer.ip(), &request.headers, &server.options.trusted_proxy))
    }
}
