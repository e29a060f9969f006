//! What `--certificates` holds for one name at one authority.

use std::fs::{self, DirBuilder};
use std::io;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use url::Url;

use crate::program::private_files;

pub struct Folder {
    /// The account's private key, as PKCS #8.
    pub account: PathBuf,
    /// The certificate's private key and then its chain, as PEM.
    pub certificate: PathBuf,
    /// When the last few orders that brought no certificate were placed.
    pub orders: PathBuf,
}

impl Folder {
    /// Fails if the folder cannot be written, since each start would then ask for another certificate.
    pub fn open(path: &Path, domain: &str, directory: &Url) -> io::Result<Self> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path)?;
        tempfile::tempfile_in(path)?;
        for (file, _) in private_files::starting_with(path, "cached_")? {
            private_files::restrict(&file);
        }
        // Hosts have files of these names already, so the names must not change.
        let file = |kind: &str, subject: &str| {
            let hash = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(subject));
            path.join(format!("cached_{kind}_{hash}"))
        };
        let name_there = format!("{domain}\0{directory}");
        Ok(Self {
            account: file("account", directory.as_str()),
            certificate: file("cert", &name_there),
            orders: file("orders", &name_there),
        })
    }
}

/// `None` if the file is missing or cannot be used. Either way the caller makes a new one.
pub fn read<T>(path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<T, crate::Error>) -> Option<T> {
    let contents = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return None,
        other => other.map_err(Into::into),
    };
    let complain = |error: &crate::Error| {
        tracing::warn!("{} cannot be read ({error}), and will be replaced", path.display())
    };
    contents.and_then(parse).inspect_err(complain).ok()
}
