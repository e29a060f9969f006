//! What is served at each path, by any server.

use std::convert::Infallible;
use std::sync::Arc;

use alkkagi_online::protocol::MAX_SERVER_FRAME;
use axum::Router;
use axum::extract::{Extension, FromRequestParts, Request, State, WebSocketUpgrade};
use axum::http::request::Parts;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::Response;
use axum::routing::get;

use crate::addresses::Address;
use crate::listener::{Ends, Slot};
use crate::{Server, headers, pages, session};

/// In bytes, and small: a socket's messages are a few hundred, and there may be many sockets.
const READ_BUFFER: usize = 1024;

/// `own` has the routes of one kind of server, `/` among them.
pub fn with(own: Router<Arc<Server>>, server: &Arc<Server>) -> Router {
    // A shot's page draws a picture, which is too much to ask of a phone.
    let own = match server.settings.nearby_host {
        Some(_) => own,
        None => own.route("/s/{*data}", get(pages::shot)).route("/S/{*data}", get(pages::shot)),
    };
    own.route("/ws", get(socket))
        .route("/r/{*code}", get(pages::invite))
        .route("/R/{*code}", get(pages::invite))
        .route("/replay", get(pages::game))
        .fallback(file)
        .layer(from_fn(pages::mend_replay_link))
        .layer(from_fn_with_state(server.clone(), pages::fill_in_not_found))
        .layer(from_fn(headers::add))
        .with_state(server.clone())
}

async fn file(State(server): State<Arc<Server>>, request: Request) -> Response {
    server.settings.web_client.file(request).await
}

async fn socket(
    State(server): State<Arc<Server>>,
    address: Address,
    Extension(slot): Extension<Slot>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let max_frame = server.settings.limits.max_frame.get();
    upgrade
        .max_frame_size(max_frame)
        .max_message_size(max_frame)
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_SERVER_FRAME)
        .on_upgrade(move |socket| {
            server.sessions.clone().track_future(async move {
                session::run(server, socket, address).await;
                drop(slot);
            })
        })
}

impl FromRequestParts<Arc<Server>> for Address {
    type Rejection = Infallible;

    async fn from_request_parts(
        request: &mut Parts,
        server: &Arc<Server>,
    ) -> Result<Self, Infallible> {
        let ends = request.extensions.get::<Ends>().expect("the listener adds them");
        Ok(server.settings.proxies.address(ends.peer, &request.headers))
    }
}
