//! `--domain`: HTTPS with a certificate that the server gets, keeps and renews by itself.
//!
//! The authority checks the name by connecting to its port 443 (TLS-ALPN-01), so no other port is needed.

use std::fs::DirBuilder;
use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, Uri, header};
use axum::response::Redirect;
use futures_util::StreamExt;
use rustls::ServerConfig;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use rustls_acme::caches::DirCache;
use rustls_acme::{
    AcmeConfig, EventError, EventOk, OrderError, ResolvesServerCertAcme, is_tls_alpn_challenge,
};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpListener;
use tokio::time::timeout;
use tokio_rustls::LazyConfigAcceptor;
use tokio_rustls::server::TlsStream;
use tower_http::set_header::SetResponseHeaderLayer;

use super::options::Options;
use super::ports;
use crate::listener::{self, Stream};
use crate::lock::lock;
use crate::tls::{client_config, cryptography, trusted_authorities};
use crate::{Error, Server};

/// rustls-acme would wait for ever on an authority that has stopped answering, and for up to 18
/// hours between failures. So after this long with no news, it is started afresh from its folder.
const START_AFRESH_AFTER: Duration = Duration::from_hours(1);

pub fn serve(
    server: &Arc<Server>,
    listener: TcpListener,
    routes: Router,
    domain: &str,
    options: &Options,
) -> Result<(), Error> {
    let folder = options.certificates.clone();
    make_private_folder(&folder).map_err(|error| {
        format!(
            "cannot keep certificates in {}: {error}; choose another folder with --certificates",
            folder.display()
        )
    })?;
    let authorities =
        trusted_authorities().map_err(|error| format!("cannot read ALKKAGI_CA_FILE: {error}"))?;
    let client = client_config(authorities)?;
    let (name, directory) = (domain.to_owned(), options.acme_directory.clone());
    let new_config = move || {
        AcmeConfig::new_with_client_config([&name], client.clone())
            .directory(&directory)
            .cache(DirCache::new(folder.clone()))
    };
    let certificates = Arc::new(Certificates::default());
    server.spawn(certificates.clone().keep_up(domain.to_owned(), new_config));

    redirect_port_80(server, listener.local_addr()?);
    let for_a_year = HeaderValue::from_static("max-age=31536000");
    let routes = routes
        .layer(SetResponseHeaderLayer::overriding(header::STRICT_TRANSPORT_SECURITY, for_a_year));
    let mut config = ServerConfig::builder_with_provider(cryptography())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_cert_resolver(certificates);
    config.alpn_protocols = vec![b"http/1.1".into(), rustls_acme::acme::ACME_TLS_ALPN_NAME.into()];
    let config = Arc::new(config);
    tokio::spawn(listener::serve(server.clone(), listener, routes, move |stream| {
        handshake(config.clone(), stream)
    }));
    Ok(())
}

/// `None` for the authority's check too, which is over once the handshake is.
async fn handshake(config: Arc<ServerConfig>, stream: Stream) -> Option<TlsStream<Stream>> {
    let begun = LazyConfigAcceptor::new(Default::default(), stream).await.ok()?;
    let is_check = is_tls_alpn_challenge(&begun.client_hello());
    let mut stream = begun.into_stream(config).await.ok()?;
    if is_check {
        _ = stream.shutdown().await;
    }
    (!is_check).then_some(stream)
}

/// The resolver of rustls-acme's latest run.
#[derive(Debug, Default)]
struct Certificates(Mutex<Option<Arc<ResolvesServerCertAcme>>>);

impl Certificates {
    /// Never returns.
    async fn keep_up(
        self: Arc<Self>,
        domain: String,
        new_config: impl Fn() -> AcmeConfig<io::Error>,
    ) {
        let mut has_certificate = false;
        for run in 0_u64.. {
            let mut state = new_config().state();
            // Until the new run has read the kept certificate, the last run's must go on serving.
            if !has_certificate {
                *lock(&self.0) = Some(state.resolver());
            }
            while let Ok(Some(event)) = timeout(START_AFRESH_AFTER, state.next()).await {
                *lock(&self.0) = Some(state.resolver());
                has_certificate |=
                    matches!(event, Ok(EventOk::DeployedNewCert | EventOk::DeployedCachedCert));
                match event {
                    Ok(EventOk::DeployedNewCert) => tracing::info!(domain, "got a new certificate"),
                    Ok(EventOk::DeployedCachedCert) if run == 0 => {
                        tracing::info!(domain, "using the kept certificate")
                    }
                    Ok(_) => {}
                    Err(error) => tracing::error!("{}", in_words(&error, &domain)),
                }
            }
        }
    }
}

impl ResolvesServerCert for Certificates {
    fn resolve(&self, hello: ClientHello) -> Option<Arc<CertifiedKey>> {
        lock(&self.0).as_ref()?.resolve(hello)
    }
}

fn in_words(error: &EventError<io::Error, io::Error>, domain: &str) -> String {
    match error {
        EventError::Order(OrderError::BadAuth(check)) => {
            let problems =
                check.challenges.iter().filter_map(|it| it.error.as_ref()?.detail.clone());
            format!(
                "no certificate yet: the authority could not reach this server as {domain} ({}). Point the name's DNS records at this machine, and let port 443 through to this server with no proxy between. It will try again",
                problems.collect::<Vec<_>>().join("; ")
            )
        }
        EventError::Order(error) => format!(
            "no new certificate for {domain}: the authority is out of reach, or has refused ({error}). Any kept one stays in use, and it will try again"
        ),
        error => format!(
            "the certificate for {domain} could not be read or kept in --certificates ({error})"
        ),
    }
}

/// It holds private keys. If it cannot be written, each start would ask for another certificate.
fn make_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    tempfile::tempfile_in(folder).map(drop)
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
