//! What the server's and the app's uses of TLS have in common.

use std::env;
use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, pem::PemObject};
use rustls::{ClientConfig, RootCertStore};

use crate::Error;

/// The public certificate authorities, and any in the PEM file that `ALKKAGI_CA_FILE` names.
pub fn trusted_authorities() -> Result<RootCertStore, Error> {
    let mut roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
    if let Some(path) = env::var_os("ALKKAGI_CA_FILE").filter(|path| !path.is_empty()) {
        for certificate in CertificateDer::pem_file_iter(path)? {
            roots.add(certificate?)?;
        }
    }
    Ok(roots)
}

pub fn client_config(authorities: RootCertStore) -> Result<Arc<ClientConfig>, Error> {
    let config = ClientConfig::builder_with_provider(cryptography())
        .with_safe_default_protocol_versions()?;
    Ok(config.with_root_certificates(authorities).with_no_client_auth().into())
}

#[allow(
    deprecated,
    reason = "ring lacks post-quantum key exchange, but builds for phones with no SDK"
)]
pub fn cryptography() -> Arc<CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}
