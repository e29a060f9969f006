//! Pebble, a certificate authority for tests, and a port for a server that it will check.

use std::fs;
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command};
use std::time::Duration;

use tempfile::TempDir;

use crate::proxy::free_address;

pub struct Pebble {
    /// Where it expects the server of `localhost` to be.
    pub checked: SocketAddr,
    pub api: SocketAddr,
    admin: SocketAddr,
    validity: Duration,
    process: Option<Child>,
    /// `pebble.pem` and `pebble.key` in it are for its own HTTPS, and `authority.pem` vouches for them.
    pub folder: TempDir,
}

impl Pebble {
    /// Its certificates last for `validity`.
    pub fn start(validity: Duration) -> Self {
        let [checked, api, admin] = [(); 3].map(|()| free_address());
        let mut pebble = Self {
            checked,
            api,
            admin,
            validity,
            process: None,
            folder: tempfile::tempdir().unwrap(),
        };
        pebble.come_up();
        pebble
    }

    /// It has a new root each time.
    pub fn come_up(&mut self) {
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/run-pebble"));
        command
            .arg(self.folder.path())
            .args([self.api, self.admin, self.checked].map(|it| it.port().to_string()));
        let process =
            self.process.insert(command.arg(self.validity.as_secs().to_string()).spawn().unwrap());
        while [self.api, self.admin].iter().any(|address| TcpStream::connect(address).is_err()) {
            assert_eq!(process.try_wait().unwrap(), None, "Pebble did not start");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn go_down(&mut self) {
        if let Some(mut process) = self.process.take() {
            _ = process.kill();
            _ = process.wait();
        }
    }

    /// The settings of a server for `localhost` that asks this authority.
    pub fn variables(&self) -> [(&'static str, String); 4] {
        [
            ("ALKKAGI_DOMAIN", "localhost".into()),
            ("ALKKAGI_LISTEN", self.checked.to_string()),
            ("ALKKAGI_ACME_DIRECTORY", format!("https://{}/dir", self.api)),
            ("ALKKAGI_CA_FILE", self.folder.path().join("authority.pem").display().to_string()),
        ]
    }

    /// The root of the certificates that it issues, as PEM.
    pub fn root(&self) -> Vec<u8> {
        let mut curl = Command::new("curl");
        curl.current_dir(&self.folder).args([
            "--silent",
            "--noproxy",
            "*",
            "--cacert",
            "authority.pem",
        ]);
        curl.arg(format!("https://{}/roots/0", self.admin)).output().unwrap().stdout
    }

    pub fn orders(&self) -> usize {
        self.times_logged("Added order")
    }

    pub fn certificates(&self) -> usize {
        self.times_logged("Issued certificate serial")
    }

    fn times_logged(&self, words: &str) -> usize {
        fs::read_to_string(self.folder.path().join("pebble.log")).unwrap().matches(words).count()
    }
}

impl Drop for Pebble {
    fn drop(&mut self) {
        self.go_down();
    }
}
