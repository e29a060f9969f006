//! `--domain`, against a real certificate authority on loopback, with the real challenge.

use std::fs;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use alkkagi_test_support::pebble::Pebble;
use rustls::pki_types::{CertificateDer, UnixTime, pem::PemObject};
use rustls::time_provider::TimeProvider;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tempfile::TempDir;

use crate::database::Database;
use crate::harness::{Server, mode, wait_until};
use crate::start_up::complaint;
use crate::strict_authority::StrictAuthority;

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
        get(&self.client, &self.pebble.checked.to_string(), path)
    }

    fn kept(&self) -> PathBuf {
        self.certificates.path().join("kept")
    }

    /// Waits for the kept file of that kind: `account` or `cert`.
    fn file(&self, kind: &str) -> PathBuf {
        let start = format!("cached_{kind}_");
        let find = || names_in(&self.kept()).into_iter().find(|name| name.starts_with(&start));
        wait_until(&start, || find().is_some());
        self.kept().join(find().unwrap())
    }

    fn certificate(&self) -> Vec<u8> {
        wait_until("a certificate", || self.get("/healthz").is_ok());
        self.get("/healthz").unwrap().1
    }
}

fn get(client: &Arc<ClientConfig>, address: &str, path: &str) -> io::Result<(String, Vec<u8>)> {
    let connection = ClientConnection::new(client.clone(), "localhost".try_into().unwrap());
    let mut stream = StreamOwned::new(connection.unwrap(), TcpStream::connect(address)?);
    let response = request(&mut stream, path)?;
    Ok((response, stream.conn.peer_certificates().unwrap()[0].to_vec()))
}

fn names_in(folder: &Path) -> Vec<String> {
    folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect()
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
    assert!(site.get("/metrics").unwrap().0.starts_with("HTTP/1.1 403"));
    assert_eq!(
        [site.kept(), site.file("account"), site.file("cert")].map(mode),
        [0o700, 0o600, 0o600]
    );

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
fn an_authority_that_refuses_a_repeated_challenge_gets_one_order_and_gives_one_certificate() {
    for under_way in [0, 1] {
        let site = Site::new(A_DAY);
        let authority = StrictAuthority::before(&site.pebble, under_way);
        let server = site.start_server(&format!("--acme-directory {}", authority.directory));
        site.certificate();
        let counts =
            [authority.checks_asked_for(), site.pebble.orders(), site.pebble.certificates()];
        assert_eq!(counts, [1, 1, 1], "{}", server.log());
    }
}

#[test]
fn a_name_that_does_not_reach_the_server_is_explained_and_no_restart_passes_five_orders_an_hour() {
    let site = Site::new(A_DAY);
    let start = || site.start_server("--listen 127.0.0.1:0");
    let server = start();
    wait_until("the complaint", || {
        server.log().contains("could not reach this server as localhost")
    });
    for words in ["Point the name's DNS records at this machine", "port 443", "again in 1m,"] {
        assert!(server.log().contains(words), "{}", server.log());
    }
    drop(server);
    for orders in 2..=5 {
        let _server = start();
        wait_until("another order", || site.pebble.orders() == orders);
    }
    let server = start();
    wait_until("the pause", || server.log().contains("5 orders have failed within an hour"));
    assert_eq!(site.pebble.orders(), 5);
}

#[test]
fn kept_files_that_cannot_be_read_are_replaced() {
    let site = Site::new(A_DAY);
    let server = site.start_server("");
    let (first, account, certificate) =
        (site.certificate(), site.file("account"), site.file("cert"));
    drop(server);
    fs::write(&account, "").unwrap();
    fs::write(&certificate, &fs::read(&certificate).unwrap()[..500]).unwrap();

    let server = site.start_server("");
    assert_ne!(site.certificate(), first);
    assert_eq!(server.log().matches("and will be replaced").count(), 2);
    wait_until("it is kept", || certificate.metadata().unwrap().len() > 500);
    assert!(account.metadata().unwrap().len() > 0);
}

/// The folder is a small file system in memory, which only the server's own mount namespace has.
#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named_and_leaves_no_empty_key_and_https_works_once_there_is_room() {
    let (site, folder) = (Site::new(A_DAY), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("log"), "").unwrap();
    let script = r#"mkdir kept && mount -t tmpfs -o size=8k none kept &&
        head -c 8192 /dev/zero > kept/filler && exec "$0" --certificates kept > /dev/null 2> log"#;
    let mut command = std::process::Command::new("unshare");
    command.args(["--user", "--map-root-user", "--mount", "sh", "-c", script]);
    command.arg(env!("CARGO_BIN_EXE_alkkagi-server")).envs(site.pebble.variables());
    let process = command.current_dir(&folder).spawn().unwrap();
    let kept = PathBuf::from(format!("/proc/{}/cwd/kept", process.id()));
    let server = Server { process, address: String::new(), folder, database: Database::sqlite() };

    wait_until("the complaint", || server.log().contains("is the disk full?"));
    assert!(!server.log().contains("authority"), "{}", server.log());
    assert!(!names_in(&kept).iter().any(|name| name.starts_with("cached_")));

    // That is room for the key, and not for the certificate too.
    fs::write(kept.join("filler"), [0]).unwrap();
    site.certificate();
    wait_until("the complaint", || server.log().contains("the new certificate is in use, but"));
    fs::remove_file(kept.join("filler")).unwrap();
    wait_until("it is kept", || names_in(&kept).iter().any(|it| it.starts_with("cached_cert_")));
    assert_eq!(site.pebble.orders(), 1);
}

/// The sample's certificate is good from 2027 to 2057, whatever this machine's clock says.
#[derive(Debug)]
struct In2030;

impl TimeProvider for In2030 {
    fn current_time(&self) -> Option<UnixTime> {
        Some(UnixTime::since_unix_epoch(Duration::from_secs(1_900_000_000)))
    }
}

#[test]
fn the_certificate_and_the_account_of_release_0_2_are_used_and_made_private() {
    let (sample, kept) = (Path::new("tests/samples/certificates"), tempfile::tempdir().unwrap());
    let mut names = names_in(&sample.join("0.2"));
    names.sort();
    let [account, certificate] = [0, 1].map(|it| kept.path().join(&names[it]));
    for name in &names {
        fs::copy(sample.join("0.2").join(name), kept.path().join(name)).unwrap();
        fs::set_permissions(kept.path().join(name), PermissionsExt::from_mode(0o644)).unwrap();
    }
    // The files' names stand for this name and this directory, at which nothing listens.
    let flags = format!(
        "--domain localhost --acme-directory https://127.0.0.1:1/dir --certificates {}",
        kept.path().display()
    );
    let server = Server::on(&Database::sqlite(), &flags);
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(sample.join("root.pem")).unwrap()).unwrap();
    let mut client = Arc::unwrap_or_clone(alkkagi_server::tls::client_config(roots).unwrap());
    client.time_provider = Arc::new(In2030);
    assert!(get(&client.into(), &server.address, "/healthz").unwrap().0.ends_with("ok\n"));
    assert_eq!([&account, &certificate].map(mode), [0o600; 2]);

    drop(server);
    fs::remove_file(certificate).unwrap();
    let server = Server::on(&Database::sqlite(), &flags);
    wait_until("its try", || server.log().contains("the authority is out of reach"));
    assert_eq!(names_in(kept.path()), names[..1]);
    assert_eq!(fs::read(account).unwrap(), fs::read(sample.join("0.2").join(&names[0])).unwrap());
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
