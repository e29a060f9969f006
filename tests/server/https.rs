//! `--domain`, against a real certificate authority on loopback, with the real challenge.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;
use std::time::Duration;

use alkkagi_test_support::pebble::Pebble;
use rustls::pki_types::{CertificateDer, pem::PemObject};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tempfile::TempDir;

use crate::database::Database;
use crate::harness::{Server, wait_until};
use crate::start_up::complaint;

const A_DAY: Duration = Duration::from_hours(24);

struct Site {
    pebble: Pebble,
    client: Arc<ClientConfig>,
    certificates: TempDir,
}

impl Site {
    fn new(validity: Duration) -> Self {
        let pebble = Pebble::start(validity);
        Self { client: trusting(&pebble), pebble, certificates: tempfile::tempdir().unwrap() }
    }

    fn start_server(&self, flags: &str) -> Server {
        let variables = self.pebble.variables();
        let flags = format!("--certificates {}/kept {flags}", self.certificates.path().display());
        Server::with(
            &Database::sqlite(),
            &flags,
            &variables.each_ref().map(|(name, value)| (*name, &**value)),
        )
    }

    /// The response, and the certificate that it came under.
    fn get(&self, path: &str) -> io::Result<(String, Vec<u8>)> {
        let connection =
            ClientConnection::new(self.client.clone(), "localhost".try_into().unwrap()).unwrap();
        let mut stream = StreamOwned::new(connection, TcpStream::connect(self.pebble.checked)?);
        let response = request(&mut stream, path)?;
        Ok((response, stream.conn.peer_certificates().unwrap()[0].to_vec()))
    }

    fn certificate(&self) -> Vec<u8> {
        wait_until("a certificate", || self.get("/healthz").is_ok());
        self.get("/healthz").unwrap().1
    }
}

fn trusting(pebble: &Pebble) -> Arc<ClientConfig> {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_slice(&pebble.root()).unwrap()).unwrap();
    let mut client = Arc::unwrap_or_clone(alkkagi_server::tls::client_config(roots).unwrap());
    // A resumed session would report the certificate that it began with.
    client.resumption = rustls::client::Resumption::disabled();
    client.into()
}

fn request(stream: &mut (impl Read + Write), path: &str) -> io::Result<String> {
    write!(stream, "GET {path} HTTP/1.1\r\nHost: elsewhere.test\r\nConnection: close\r\n\r\n")?;
    io::read_to_string(stream)
}

#[test]
fn a_first_certificate_is_got_and_kept_so_that_a_restart_needs_no_authority() {
    let mut site = Site::new(A_DAY);
    let server = site.start_server("");
    let first = site.certificate();
    let (response, _) = site.get("/public-url").unwrap();
    assert!(response.ends_with("\r\n\r\nhttps://localhost"), "{response}");
    assert!(response.contains("strict-transport-security: max-age=31536000"));
    let kept = site.certificates.path().join("kept");
    assert_eq!(kept.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    let is_kept = |file: &std::fs::DirEntry| file.metadata().unwrap().len() > 0;
    wait_until("both files", || kept.read_dir().unwrap().flatten().filter(is_kept).count() == 2);

    drop(server);
    let server = site.start_server("");
    assert_eq!((site.certificate(), site.pebble.orders()), (first.clone(), 1));

    drop(server);
    site.pebble.go_down();
    let _server = site.start_server("");
    assert_eq!(site.certificate(), first);
}

#[test]
fn a_certificate_is_renewed_with_no_restart() {
    let site = Site::new(Duration::from_secs(15));
    let _server = site.start_server("");
    let first = site.certificate();
    wait_until("another certificate", || site.get("/healthz").is_ok_and(|(_, it)| it != first));
}

#[test]
fn an_authority_that_is_down_is_named_and_tried_until_it_is_back() {
    let mut site = Site::new(A_DAY);
    site.pebble.go_down();
    let server = site.start_server("");
    wait_until("the complaint", || server.log().contains("the authority is out of reach"));
    site.pebble.come_up();
    site.client = trusting(&site.pebble);
    site.certificate();
}

#[test]
fn a_name_that_does_not_reach_the_server_is_explained() {
    let site = Site::new(A_DAY);
    let server = site.start_server("--listen 127.0.0.1:0");
    wait_until("the complaint", || {
        server.log().contains("could not reach this server as localhost")
    });
    assert!(server.log().contains("Point the name's DNS records at this machine"));
}

#[test]
fn port_80_redirects_to_the_domain_or_the_log_says_why_not() {
    let site = Site::new(A_DAY);
    let server = site.start_server("--listen 127.0.0.80:0");
    if server.log().contains("plain HTTP is not redirected") {
        return assert!(
            server.log().contains("needs permission") || server.log().contains("stop the program")
        );
    }
    let response =
        request(&mut TcpStream::connect("127.0.0.80:80").unwrap(), "/r/K7MP?x=1").unwrap();
    assert!(
        response.starts_with("HTTP/1.1 308")
            && response.contains("location: https://localhost/r/K7MP?x=1\r\n"),
        "{response}"
    );
}

/// In a network of its own, and with no rights there.
#[test]
#[cfg(target_os = "linux")]
fn a_port_that_is_not_allowed_is_explained() {
    let mut command = std::process::Command::new("unshare");
    command.args([
        "--user",
        "--net",
        env!("CARGO_BIN_EXE_alkkagi-server"),
        "--domain",
        "localhost",
    ]);
    let folder = tempfile::tempdir().unwrap();
    command.args(["--acme-directory", "https://127.0.0.1:1/dir"]).current_dir(&folder);
    let said = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(said.contains(":443") && said.contains("setcap cap_net_bind_service"), "{said}");
}

#[test]
fn a_domain_is_a_name_however_it_is_pasted() {
    for wrong in ["127.0.0.1", "example.test:8443", "example.test/game"] {
        let said = complaint(&["--domain", wrong, "--acme-directory", "https://127.0.0.1:1/dir"]);
        assert!(said.contains("--domain") && said.contains("a name"), "{said}");
    }
    let site = Site::new(A_DAY);
    let server = site.start_server("--domain HTTPS://LocalHost/");
    assert!(server.log().contains(r#""origin":"https://localhost""#));
}
