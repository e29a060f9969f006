//! The paths that the program has, and a nearby room does not.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, Version, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use ipnet::IpNet;

use super::apps;
use super::database::Database;
use super::options::Options;
use crate::listener::Ends;
use crate::{Server, pages, routes};

/// Proxies add at least one of these.
const PROXY_HEADERS: [&str; 4] = ["x-forwarded-for", "forwarded", "x-real-ip", "via"];

/// Who may read `/metrics`.
#[derive(Clone)]
struct Readers {
    named: Vec<IpNet>,
    this_machine: bool,
}

pub fn all(server: &Arc<Server>, database: &Arc<Database>, options: &Options) -> Router {
    let (erasure, database) = (database.erasure(), database.clone());
    // A plain TCP forwarder in front of a public server makes everyone look like this machine.
    let readers =
        Readers { named: options.metrics_from.clone(), this_machine: !options.is_public() };
    let own = Router::new()
        .route("/", get(pages::game))
        .route(
            "/privacy",
            get(move |State(server), headers| pages::privacy(server, erasure, headers)),
        )
        .route("/.well-known/assetlinks.json", get(always(apps::android(&options.apps))))
        .route("/.well-known/apple-app-site-association", get(always(apps::apple(&options.apps))))
        // The web client learns from this that it is on a server, and what to put in its links.
        .route("/public-url", get(server.settings.origin.to_string()))
        .route("/healthz", get(move |State(server)| health(server, database)))
        .route("/metrics", get(move |State(server), request| metrics(server, readers, request)));
    routes::with(own, server)
}

fn always<T: Clone>(answer: T) -> impl FnOnce() -> std::future::Ready<T> + Clone {
    || std::future::ready(answer)
}

async fn health(server: Arc<Server>, database: Arc<Database>) -> impl IntoResponse {
    let takes_writes = database.takes_writes(server.id).await;
    if database.is_damaged() {
        (StatusCode::SERVICE_UNAVAILABLE, "the database is damaged\n")
    } else if takes_writes {
        (StatusCode::OK, "ok\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "the database takes no writes\n")
    }
}

async fn metrics(server: Arc<Server>, readers: Readers, request: Request) -> Response {
    let Ends { peer, ours } = *request.extensions().get().expect("the listener adds them");
    // A bare `proxy_pass` in nginx adds no header, but speaks HTTP/1.0.
    let is_proxied = PROXY_HEADERS.iter().any(|name| request.headers().contains_key(*name))
        || request.version() < Version::HTTP_11;
    let client = server.settings.proxies.client(peer, request.headers());
    let is_client_known = !is_proxied || client != peer;
    let is_named = is_client_known && readers.named.iter().any(|network| network.contains(&client));
    let is_this_machine = !is_proxied && (peer.is_loopback() || peer == ours);
    let may_read = is_named || (is_this_machine && readers.this_machine);
    if !may_read {
        return (StatusCode::FORBIDDEN, "name this address in --metrics-from to read this\n")
            .into_response();
    }
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, kind)], server.metrics.render()).into_response()
}
