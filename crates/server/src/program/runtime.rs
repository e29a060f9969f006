//! The threads that serve sockets.
//!
//! Waking a thread costs more than answering a message. So one that has only just woken naps before
//! it looks at its sockets again, and then finds several messages in place of one.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;
use std::{io, thread};

use tokio::runtime::{Builder, Runtime};

use super::options::Options;

/// Threads do not nap during a commit, since flicks are waiting for it to end.
static IS_COMMITTING: AtomicBool = AtomicBool::new(false);

thread_local! {
    static WOKE_AT: Cell<Instant> = Cell::new(Instant::now());
}

pub fn build(options: &Options) -> io::Result<Runtime> {
    let mut builder = match options.threads.get() {
        1 => Builder::new_current_thread(),
        _ => Builder::new_multi_thread(),
    };
    let gap = options.poll_gap;
    builder
        .worker_threads(options.threads.get())
        .on_thread_unpark(|| WOKE_AT.set(Instant::now()))
        .on_thread_park(move || {
            if !IS_COMMITTING.load(Ordering::Relaxed) {
                thread::sleep(gap.saturating_sub(WOKE_AT.get().elapsed()));
            }
        })
        .enable_all()
        .build()
}

pub async fn without_naps<T>(commit: impl Future<Output = T>) -> T {
    IS_COMMITTING.store(true, Ordering::Relaxed);
    let done = commit.await;
    IS_COMMITTING.store(false, Ordering::Relaxed);
    done
}
