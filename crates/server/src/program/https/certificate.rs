//! A certificate with its key, and which one a connection is shown.

use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rcgen::{CertificateParams, CustomExtension, KeyPair};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, PrivatePkcs8KeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;

use crate::Error;
use crate::lock::lock;
use crate::tls::cryptography;

/// The protocol that the authority asks for when it checks the name (RFC 8737).
pub const CHECK_PROTOCOL: &[u8] = b"acme-tls/1";

pub struct Certificate {
    /// The private key and then the chain.
    pub pem: Vec<u8>,
    key: Arc<CertifiedKey>,
    pub life: Duration,
    /// Two thirds of the way through its life.
    pub renew_at: SystemTime,
}

impl Certificate {
    pub fn from_pem(pem: Vec<u8>) -> Result<Self, Error> {
        let chain = CertificateDer::pem_slice_iter(&pem).collect::<Result<_, _>>()?;
        let key =
            CertifiedKey::from_der(chain, PrivateKeyDer::from_pem_slice(&pem)?, &cryptography())?;
        let (_, parsed) = x509_parser::parse_x509_certificate(key.end_entity_cert()?)?;
        let validity = parsed.validity();
        let [start, end] = [validity.not_before, validity.not_after]
            .map(|time| Duration::from_secs(time.timestamp().max(0) as u64));
        let life = end.saturating_sub(start);
        Ok(Self { life, renew_at: UNIX_EPOCH + start + life * 2 / 3, key: key.into(), pem })
    }
}

#[derive(Debug, Default)]
pub struct Resolver {
    for_players: Mutex<Option<Arc<CertifiedKey>>>,
    for_check: Mutex<Option<Arc<CertifiedKey>>>,
}

impl Resolver {
    pub fn serve(&self, certificate: &Certificate) {
        *lock(&self.for_players) = Some(certificate.key.clone());
    }

    /// Makes ready the self-signed certificate that passes the authority's check.
    pub fn expect_check(&self, domain: &str, digest: &[u8]) -> Result<(), Error> {
        let mut parameters = CertificateParams::new([domain.to_owned()])?;
        parameters.custom_extensions.push(CustomExtension::new_acme_identifier(digest));
        let key = KeyPair::generate()?;
        let chain = vec![parameters.self_signed(&key)?.der().clone()];
        let key = PrivatePkcs8KeyDer::from(key.serialize_der()).into();
        // `CertifiedKey::from_der` would refuse the extension, which is critical.
        let key = cryptography().key_provider.load_private_key(key)?;
        *lock(&self.for_check) = Some(CertifiedKey::new(chain, key).into());
        Ok(())
    }
}

impl ResolvesServerCert for Resolver {
    fn resolve(&self, hello: ClientHello) -> Option<Arc<CertifiedKey>> {
        lock(if is_check(&hello) { &self.for_check } else { &self.for_players }).clone()
    }
}

pub fn is_check(hello: &ClientHello) -> bool {
    hello.alpn().is_some_and(|protocols| protocols.eq([CHECK_PROTOCOL]))
}
