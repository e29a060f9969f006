//! One core's part in a job. Every worker holds the whole task, and the page passes their shares
//! round: see `web/jobs.js`.

#![cfg(target_family = "wasm")]
#![expect(unsafe_code, reason = "it calls JavaScript, and is called by name")]

use std::cell::RefCell;

use alkkagi_rules::bot::Share;
use alkkagi_rules::jobs::{Answer, Job, Task};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
struct Request {
    /// A new job, or none to go on with the last.
    job: Option<Job>,
    shares: Vec<Share>,
    core: usize,
    cores: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Share(Share),
    Answer(Answer),
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    fn read_request(into: *mut u8);
    fn send_reply(from: *const u8, length: usize);
}

thread_local! {
    static TASK: RefCell<Option<Task>> = const { RefCell::new(None) };
}

fn reply_to(Request { job, shares, core, cores }: Request) -> Option<Reply> {
    let mut task = job.map(Task::new).or_else(|| TASK.take())?;
    let reply =
        task.advance(&shares).map_or_else(|| Reply::Share(task.share(core, cores)), Reply::Answer);
    TASK.set(Some(task));
    Some(reply)
}

/// Reads a request of `length` bytes, and replies to it.
#[unsafe(no_mangle)]
extern "C" fn think(length: usize) {
    let mut request = vec![0; length];
    // SAFETY: the caller writes exactly `length` bytes.
    unsafe { read_request(request.as_mut_ptr()) };
    let reply = serde_json::from_slice(&request).ok().and_then(reply_to);
    let reply = serde_json::to_vec(&reply.unwrap_or(Reply::Answer(Answer::Nothing)));
    let reply = reply.expect("a reply is plain data");
    // SAFETY: the caller reads `reply.len()` bytes, and keeps no pointer.
    unsafe { send_reply(reply.as_ptr(), reply.len()) };
}
