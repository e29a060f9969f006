//! Puts the socket's thread to sleep until the server or the game has something for it.

use std::io;
use std::net::TcpStream;

use polling::{Event, Events, Poller};
#[cfg(test)]
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Sleeper {
    poller: Poller,
    #[cfg(test)]
    pub sleeps: AtomicUsize,
}

impl Sleeper {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            poller: Poller::new()?,
            #[cfg(test)]
            sleeps: AtomicUsize::new(0),
        })
    }

    /// Also returns when the stream is closed, or after [`Sleeper::wake`].
    #[expect(unsafe_code, reason = "a poller cannot borrow what it watches")]
    pub fn sleep_until_readable(&self, stream: &TcpStream) -> io::Result<()> {
        #[cfg(test)]
        self.sleeps.fetch_add(1, Ordering::Relaxed);
        // SAFETY: the stream is deleted from the poller below, while it is still borrowed.
        unsafe { self.poller.add(stream, Event::readable(0))? };
        let slept = self.poller.wait(&mut Events::new(), None);
        self.poller.delete(stream)?;
        slept.map(drop)
    }

    /// Ends the present sleep or, if there is none, the next.
    pub fn wake(&self) {
        _ = self.poller.notify();
    }
}
