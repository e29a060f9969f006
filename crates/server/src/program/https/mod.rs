//! `--domain`: HTTPS with a certificate that the server gets, keeps and renews by itself.
//!
//! The authority checks the name by connecting to its port 443 (TLS-ALPN-01), so no other port is needed.

mod authority;
mod certificate;
mod folder;
mod renewal;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderValue, Uri, header};
use axum::response::Redirect;
use rustls::ServerConfig;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpListener;
use tokio_rustls::LazyConfigAcceptor;
use tokio_rustls::server::TlsStream;
use tower_http::set_header::SetResponseHeaderLayer;

use super::options::Options;
use super::ports;
use crate::listener::{self, Stream};
use crate::tls::{client_config, cryptography, trusted_authorities};
use crate::{Error, Server};
use authority::Authority;
use certificate::{CHECK_PROTOCOL, Resolver};
use folder::Folder;
use renewal::Renewal;

pub fn serve(
    server: &Arc<Server>,
    listener: TcpListener,
    routes: Router,
    domain: &str,
    options: &Options,
) -> Result<(), Error> {
    let Options { certificates, acme_directory, .. } = options;
    let folder = Folder::open(certificates, domain, acme_directory).map_err(|error| {
        format!(
            "cannot keep certificates in {}: {error}; choose another folder with --certificates",
            certificates.display()
        )
    })?;
    let authorities =
        trusted_authorities().map_err(|error| format!("cannot read ALKKAGI_CA_FILE: {error}"))?;
    let authority = Authority::new(acme_directory.clone(), client_config(authorities)?);
    let resolver = Arc::new(Resolver::default());
    let renewal = Renewal { domain: domain.into(), authority, folder, resolver: resolver.clone() };
    let renew_at = renewal.serve_kept();
    server.spawn(renewal.run(renew_at));

    redirect_port_80(server, listener.local_addr()?);
    let for_a_year = HeaderValue::from_static("max-age=31536000");
    let routes = routes
        .layer(SetResponseHeaderLayer::overriding(header::STRICT_TRANSPORT_SECURITY, for_a_year));
    let mut config = ServerConfig::builder_with_provider(cryptography())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_cert_resolver(resolver);
    config.alpn_protocols = vec![b"http/1.1".into(), CHECK_PROTOCOL.into()];
    let config = Arc::new(config);
    tokio::spawn(listener::serve(server.clone(), listener, routes, move |stream| {
        handshake(config.clone(), stream)
    }));
    Ok(())
}

/// `None` for the authority's check too, which is over once the handshake is.
async fn handshake(config: Arc<ServerConfig>, stream: Stream) -> Option<TlsStream<Stream>> {
    let begun = LazyConfigAcceptor::new(Default::default(), stream).await.ok()?;
    let is_check = certificate::is_check(&begun.client_hello());
    let mut stream = begun.into_stream(config).await.ok()?;
    if is_check {
        _ = stream.shutdown().await;
    }
    (!is_check).then_some(stream)
}

fn redirect_port_80(server: &Arc<Server>, mut address: SocketAddr) {
    address.set_port(80);
    let Ok(listener) = ports::bind(address)
        .inspect_err(|why| tracing::warn!("plain HTTP is not redirected: {why}"))
    else {
        return;
    };
    let origin = server.settings.origin.clone();
    let routes = Router::new().fallback(async move |uri: Uri| {
        let path = uri.path_and_query().map(|it| it.as_str()).filter(|it| it.starts_with('/'));
        Redirect::permanent(&format!("{origin}{}", path.unwrap_or("/")))
    });
    tokio::spawn(listener::serve(server.clone(), listener, routes, listener::plain));
}
