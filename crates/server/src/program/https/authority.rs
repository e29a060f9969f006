//! One order for a certificate, by the steps of RFC 8555.

use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::http::Request;
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::{Client, connect::HttpConnector};
use hyper_util::rt::TokioExecutor;
use instant_acme::{
    Account, AuthorizationStatus, BodyWrapper, BytesResponse, ChallengeStatus, ChallengeType,
    HttpClient, Identifier, Key, NewOrder, Order, OrderStatus, Problem, RetryPolicy,
};
use rustls::ClientConfig;
use rustls::pki_types::PrivatePkcs8KeyDer;
use url::Url;

use super::certificate::{Certificate, Resolver};
use crate::Error;

/// How an order is watched while the authority checks the name, and then while it signs.
const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.3).timeout(Duration::from_mins(5));

pub struct Authority {
    directory: Url,
    http: Http,
}

/// The authority could not confirm that the name leads to this server.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.detail.as_deref().unwrap_or("it gave no reason"))]
pub struct FailedCheck(Problem);

impl Authority {
    pub fn new(directory: Url, tls: Arc<ClientConfig>) -> Self {
        let connector = HttpsConnectorBuilder::new().with_tls_config(Arc::unwrap_or_clone(tls));
        let connector = connector.https_or_http().enable_http1().build();
        // Orders are weeks apart, so no connection is kept.
        let client =
            Client::builder(TokioExecutor::new()).pool_max_idle_per_host(0).build(connector);
        Self { directory, http: Http(client) }
    }

    /// Finds the account that has this key, or opens one and accepts the authority's terms.
    pub async fn account(
        &self,
        key: PrivatePkcs8KeyDer<'static>,
    ) -> Result<Account, instant_acme::Error> {
        let key = (Key::from_pkcs8_der(key.clone_key())?, key.into());
        let builder = Account::builder_with_http(Box::new(self.http.clone()));
        Ok(builder.create_from_key(key, self.directory.to_string()).await?.0)
    }
}

pub async fn order(
    account: &Account,
    domain: &str,
    resolver: &Resolver,
) -> Result<Certificate, Error> {
    let mut order = account.new_order(&NewOrder::new(&[Identifier::Dns(domain.into())])).await?;
    if let Err(error) = pass_check(&mut order, domain, resolver).await {
        return Err(failed_check(&mut order).await.map_or(error, Error::from));
    }
    let key = order.finalize().await?;
    let chain = order.poll_certificate(&POLLING).await?;
    Certificate::from_pem(format!("{key}\n{chain}").into())
}

/// Asks for the check once, and from then on only watches: a second request would be refused.
async fn pass_check(order: &mut Order, domain: &str, resolver: &Resolver) -> Result<(), Error> {
    let mut authorizations = order.authorizations();
    let mut authorization = authorizations.next().await.ok_or("its order is for no name")??;
    if authorization.status == AuthorizationStatus::Pending {
        let challenge = authorization.challenge(ChallengeType::TlsAlpn01);
        let mut challenge = challenge.ok_or("it does not offer the check TLS-ALPN-01")?;
        resolver.expect_check(domain, challenge.key_authorization().digest().as_ref())?;
        // After a restart the authority may give back an order whose check is under way.
        if challenge.status == ChallengeStatus::Pending {
            match challenge.set_ready().await {
                Err(instant_acme::Error::Api(Problem { status: Some(409), .. })) => {}
                other => other?,
            }
        }
    }
    match order.poll_ready(&POLLING).await? {
        OrderStatus::Ready => Ok(()),
        _ => Err("it dropped the order".into()),
    }
}

async fn failed_check(order: &mut Order) -> Option<FailedCheck> {
    let mut authorizations = order.authorizations();
    let mut authorization = authorizations.next().await?.ok()?;
    let challenges = &authorization.refresh().await.ok()?.challenges;
    challenges.iter().find_map(|challenge| challenge.error.clone()).map(FailedCheck)
}

/// instant-acme's own client would trust other authorities than the rest of the server does.
#[derive(Clone)]
struct Http(Client<HttpsConnector<HttpConnector>, BodyWrapper<Bytes>>);

impl HttpClient for Http {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> Pin<Box<dyn Future<Output = Result<BytesResponse, instant_acme::Error>> + Send>> {
        let response = self.0.request(request);
        Box::pin(async move {
            response.await.map(Into::into).map_err(|error| instant_acme::Error::Other(error.into()))
        })
    }
}
