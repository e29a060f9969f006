//! A stand-in in front of Pebble that behaves as Let's Encrypt does: a check takes a while, and
//! asking for it a second time is answered with 409.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use alkkagi_server::tls::{client_config, cryptography};
use alkkagi_test_support::pebble::Pebble;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use rustls::{ClientConnection, RootCertStore, ServerConfig, ServerConnection, StreamOwned};

/// How many times a check is said to be pending, however soon Pebble is done.
const PENDING_ANSWERS: usize = 5;

pub struct StrictAuthority {
    pub directory: String,
    checks_asked_for: Arc<AtomicUsize>,
}

impl StrictAuthority {
    /// `under_way` checks count as asked for already, as by an earlier run of the server.
    pub fn before(pebble: &Pebble, under_way: usize) -> Self {
        let file = |name| pebble.folder.path().join(name);
        let certificate = |name| CertificateDer::from_pem_file(file(name)).unwrap();
        let key = PrivateKeyDer::from_pem_file(file("pebble.key")).unwrap();
        let as_server = ServerConfig::builder_with_provider(cryptography())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![certificate("pebble.pem")], key);
        let mut roots = RootCertStore::empty();
        roots.add(certificate("authority.pem")).unwrap();
        let (as_server, as_client) = (Arc::new(as_server.unwrap()), client_config(roots).unwrap());

        let (listener, api) = (TcpListener::bind("127.0.0.1:0").unwrap(), pebble.api);
        let directory = format!("https://{}/dir", listener.local_addr().unwrap());
        let checks_asked_for = Arc::new(AtomicUsize::new(0));
        let (asked, mut polls) = (checks_asked_for.clone(), 0);
        let mut relay = move |stream: TcpStream| {
            let mut front =
                StreamOwned::new(ServerConnection::new(as_server.clone()).unwrap(), stream);
            let request = read_request(&mut front)?;
            let connection = ClientConnection::new(as_client.clone(), api.ip().into()).unwrap();
            let mut back = StreamOwned::new(connection, TcpStream::connect(api)?);
            back.write_all(request.replacen("\r\n", "\r\nConnection: close\r\n", 1).as_bytes())?;
            let mut response = io::read_to_string(back)?;

            // `e30` is `{}`, which asks for the check. An empty payload only reads.
            if request.starts_with("POST /chalZ/") && request.contains(r#""payload":"e30""#) {
                if asked.fetch_add(1, Relaxed) + under_way > 0 {
                    response = conflict();
                }
            } else if asked.load(Relaxed) > 0 && polls < PENDING_ANSWERS {
                polls += 1;
                for done in [r#" "status": "ready""#, r#" "status": "valid""#] {
                    // Of the same length, so that the response's own stays right.
                    response = response.replace(done, r#""status":"pending""#);
                }
            }
            front.write_all(response.as_bytes())?;
            front.conn.send_close_notify();
            front.flush()
        };
        std::thread::spawn(move || listener.incoming().flatten().for_each(|it| _ = relay(it)));
        Self { directory, checks_asked_for }
    }

    pub fn checks_asked_for(&self) -> usize {
        self.checks_asked_for.load(Relaxed)
    }
}

fn read_request(stream: &mut impl Read) -> io::Result<String> {
    let (mut stream, mut request) = (BufReader::new(stream), String::new());
    while stream.read_line(&mut request)? > "\r\n".len() {}
    let length = request.lines().find_map(|line| line.strip_prefix("content-length: "));
    stream.take(length.map_or(0, |it| it.parse().unwrap())).read_to_string(&mut request)?;
    Ok(request)
}

fn conflict() -> String {
    let problem = r#"{"type":"urn:ietf:params:acme:error:conflict","status":409}"#;
    format!("HTTP/1.1 409 Conflict\r\nContent-Length: {}\r\n\r\n{problem}", problem.len())
}
