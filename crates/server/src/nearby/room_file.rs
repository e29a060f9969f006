//! A nearby room's store: one room in memory, and a copy in one file.
//!
//! A change waits for the disk only if a restart could not do without it, so no watcher can hold up
//! a flick. If the disk fails, the room plays on from memory.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use alkkagi_online::protocol::{Millis, Origin, Refusal, RoomCode};
use alkkagi_online::room::{PlayerId, Room};
use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::Error;
use crate::lock::lock;
use crate::store::{Backend, Change, Outcome, Stored};

const VERSION: u32 = 1;
/// The most changes that the file may be behind. A room skips as many when it is read, so that its
/// `seq` never falls.
const MOST_UNWRITTEN: u64 = 100_000;

/// All that the file holds.
#[derive(Serialize, Deserialize)]
struct Row {
    version: u32,
    code: RoomCode,
    seq: u64,
    format: i64,
    state: String,
}

type CodeAndRoom = Option<(RoomCode, Room)>;

#[derive(Default)]
struct Copies {
    latest: CodeAndRoom,
    written: CodeAndRoom,
    /// The last write failed.
    has_failed: bool,
}

pub struct RoomFile {
    path: PathBuf,
    copies: Mutex<Copies>,
    /// Called when a write fails, and not again until one has succeeded.
    on_failure: Box<dyn Fn() + Send + Sync>,
}

/// Keeps other windows of the app away from the file, until it is dropped.
pub struct Claim {
    _locked: Option<File>,
}

impl RoomFile {
    pub fn new(folder: &Path, on_failure: impl Fn() + Send + Sync + 'static) -> Self {
        let (path, on_failure) = (folder.join("nearby.json"), Box::new(on_failure));
        Self { path, copies: Mutex::default(), on_failure }
    }

    /// `None` while another window has the file. A disk with no space for the lock stops nobody.
    pub fn claim(&self) -> Option<Claim> {
        _ = fs::create_dir_all(self.path.with_file_name(""));
        let file = File::create(self.path.with_extension("lock")).ok();
        match file.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => None,
            _ => Some(Claim { _locked: file }),
        }
    }

    /// Takes up the room if it is that host's. A file that cannot be read holds no room, and the host
    /// is then told that theirs has closed.
    pub fn open(&self, host: PlayerId) {
        let copies = &mut *lock(&self.copies);
        let written = read(&self.path);
        // Otherwise the room in memory is as new as the file's, and newer if the disk is full.
        if written != copies.written {
            copies.latest =
                written.clone().map(|(code, room)| (code, room.skipping(MOST_UNWRITTEN)));
            copies.written = written;
        }
        copies.latest.take_if(|(_, room)| !room.is_hosted_by(host));
    }

    /// The port that the room was last served on.
    pub fn port(&self) -> Option<u16> {
        let address = lock(&self.copies).latest.as_ref()?.1.nearby_address()?.to_string();
        Url::parse(&address).ok()?.port()
    }

    pub fn move_to(&self, address: &Origin) {
        let latest = &mut lock(&self.copies).latest;
        *latest = latest.take().map(|(code, room)| (code, room.hosted_at(address)));
    }

    /// Brings the file up to date.
    pub async fn save(&self) -> Result<(), Error> {
        let latest = match &*lock(&self.copies) {
            copies if copies.latest == copies.written => return Ok(()),
            copies => copies.latest.clone(),
        };
        let row = latest.clone().map(|(code, room)| Row {
            version: VERSION,
            code,
            seq: room.seq(),
            format: Room::FORMAT,
            state: room.to_row(),
        });
        let (path, json) = (self.path.clone(), row.as_ref().map(serde_json::to_vec).transpose()?);
        let has_failed = tokio::task::spawn_blocking(move || replace(&path, json)).await?.is_err();
        let copies = &mut *lock(&self.copies);
        if !has_failed {
            copies.written = latest;
        } else if !copies.has_failed {
            (self.on_failure)();
        }
        copies.has_failed = has_failed;
        Ok(())
    }

    /// Leaves the file alone while another window has it.
    pub fn delete(&self) {
        *lock(&self.copies) = Copies::default();
        if let Some(_claim) = self.claim() {
            _ = fs::remove_file(&self.path);
        }
    }

    fn codes(&self) -> Vec<RoomCode> {
        lock(&self.copies).latest.iter().map(|(code, _)| code.clone()).collect()
    }
}

impl Copies {
    fn swap(&mut self, change: &Change) -> Outcome {
        let Change { code, old_seq, state, format, .. } = change;
        let held = self.latest.as_ref().map(|(code, room)| (code, room.seq() as i64));
        let is_current = held == old_seq.map(|seq| (code, seq));
        if is_current {
            let room = state.as_ref().and_then(|state| Room::from_row(*format, state));
            self.latest = room.map(|room| (code.clone(), room));
        }
        Outcome::swapped_if(is_current)
    }

    fn can_saving_wait(&self) -> bool {
        self.latest.as_ref().zip(self.written.as_ref()).is_some_and(|((_, new), (_, old))| {
            new.resumes_like(old) && new.seq().abs_diff(old.seq()) < MOST_UNWRITTEN
        })
    }
}

#[async_trait]
impl Backend for RoomFile {
    async fn swap_all(&self, changes: &[Change], _: i64) -> Result<Vec<Outcome>, Error> {
        let outcomes = changes.iter().map(|change| lock(&self.copies).swap(change)).collect();
        if !lock(&self.copies).can_saving_wait() {
            self.save().await?;
        }
        Ok(outcomes)
    }

    async fn read(&self, code: &RoomCode) -> Result<Stored, Refusal> {
        let latest = lock(&self.copies).latest.clone().filter(|(own, _)| own == code);
        Ok(latest.map_or(Stored::Nothing, |(_, room)| Stored::Room(room.into())))
    }

    async fn rooms_knowing(&self, _: PlayerId) -> Result<Vec<RoomCode>, Refusal> {
        Ok(self.codes())
    }

    async fn count(&self, _: usize) -> Result<usize, Error> {
        Ok(self.codes().len())
    }

    /// The room is always due, and so is always open.
    async fn claim_due(&self, _: Millis, _: Millis) -> Result<Vec<RoomCode>, Error> {
        Ok(self.codes())
    }
}

fn read(path: &Path) -> CodeAndRoom {
    let row: Row = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
    let room = Room::from_row(row.format, &row.state).filter(|_| row.version == VERSION)?;
    Some((row.code, room))
}

/// A power cut leaves the old file or the new one. Like any temporary file, only its owner can read it.
fn replace(path: &Path, contents: Option<Vec<u8>>) -> io::Result<()> {
    let Some(contents) = contents else { return fs::remove_file(path) };
    let mut file = tempfile::NamedTempFile::new_in(path.with_file_name(""))?;
    file.write_all(&contents)?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_version_1_opens_with_its_port_and_its_seats() {
        let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples/nearby/1.json");
        let (_, room) = read(Path::new(sample)).unwrap();
        let file = RoomFile { path: sample.into(), ..RoomFile::new(Path::new(""), || {}) };
        file.open(room.players().next().unwrap());
        assert_eq!((file.port(), room.players().count()), (Some(2580), 2));
    }
}
