//! A way to PostgreSQL over loopback, whose connections can be left half open.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Default)]
pub struct Link {
    is_dead: AtomicBool,
    /// The game server has closed its end.
    is_closed: AtomicBool,
}

impl Link {
    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }
}

pub struct Relay {
    pub url: String,
    links: Arc<Mutex<Vec<Arc<Link>>>>,
}

impl Relay {
    pub fn to(socket: PathBuf) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("postgres://alkkagi@{}/postgres", listener.local_addr().unwrap());
        let links = Arc::<Mutex<Vec<_>>>::default();
        let relay = Self { url, links: links.clone() };
        thread::spawn(move || {
            for server in listener.incoming().flatten() {
                let (Ok(database), link) = (UnixStream::connect(&socket), Arc::<Link>::default())
                else {
                    return;
                };
                links.lock().unwrap().push(link.clone());
                let back =
                    (database.try_clone().unwrap(), server.try_clone().unwrap(), link.clone());
                thread::spawn(move || carry(back.0, back.1, &back.2));
                thread::spawn(move || {
                    carry(&server, &database, &link);
                    link.is_closed.store(true, Relaxed);
                    _ = database.shutdown(Shutdown::Both);
                });
            }
        });
        relay
    }

    pub fn open_links(&self) -> Vec<Arc<Link>> {
        self.links.lock().unwrap().iter().filter(|link| !link.is_closed()).cloned().collect()
    }

    /// From now on the present connections swallow everything. New ones work.
    pub fn go_half_open(&self) -> Vec<Arc<Link>> {
        let links = self.open_links();
        for link in &links {
            link.is_dead.store(true, Relaxed);
        }
        links
    }
}

fn carry(mut from: impl Read, mut to: impl Write, link: &Link) {
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        if !link.is_dead.load(Relaxed) {
            _ = to.write_all(&buffer[..length]);
        }
    }
}
