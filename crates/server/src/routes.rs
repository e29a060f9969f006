//! What is served at each path, by any server.

use std::convert::Infallible;
use std::sync::Arc;

use alkkagi_online::protocol::{LinkKind, MAX_SERVER_FRAME};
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
    let is_served =
        |kind: &LinkKind| *kind != LinkKind::Shot || server.settings.nearby_host.is_none();
    LinkKind::ALL
        .into_iter()
        .filter(is_served)
        .fold(own, with_link)
        .route("/ws", get(socket))
        .fallback(file)
        .layer(from_fn(pages::mend_link))
        .layer(from_fn_with_state(server.clone(), pages::fill_in_not_found))
        .layer(from_fn(headers::add))
        .with_state(server.clone())
}

fn with_link(routes: Router<Arc<Server>>, kind: LinkKind) -> Router<Arc<Server>> {
    let page = match kind {
        LinkKind::Invite => get(pages::invite),
        LinkKind::Shot => get(pages::shot),
        LinkKind::Replay | LinkKind::Move | LinkKind::Progress => {
            return routes.route(kind.path(), get(pages::game));
        }
    };
    let [lower, upper] =
        [kind.path(), &kind.path().to_uppercase()].map(|it| format!("{it}{{*data}}"));
    routes.route(&lower, page.clone()).route(&upper, page)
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
