//! A nearby room's store: one row, in one file.

use std::fs;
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

/// All that the file holds.
#[derive(Clone, Serialize, Deserialize)]
struct Row {
    version: u32,
    code: RoomCode,
    seq: i64,
    format: i64,
    state: String,
}

impl Row {
    fn room(&self) -> Option<Room> {
        Room::from_row(self.format, &self.state).filter(|_| self.version == VERSION)
    }
}

pub struct RoomFile {
    path: PathBuf,
    row: Mutex<Option<Row>>,
}

impl RoomFile {
    /// A file that cannot be read holds no room, and the host is then told that theirs has closed.
    pub fn open(path: PathBuf) -> Self {
        let row = fs::read(&path).ok().and_then(|json| serde_json::from_slice::<Row>(&json).ok());
        Self { path, row: row.filter(|row| row.room().is_some()).into() }
    }

    /// The port that the room was last served on.
    pub fn port(&self) -> Option<u16> {
        let room = lock(&self.row).as_ref()?.room()?;
        Url::parse(&room.nearby_address()?.to_string()).ok()?.port()
    }

    /// It is written with the room's next change.
    pub fn move_to(&self, address: &Origin) {
        if let Some(row) = &mut *lock(&self.row)
            && let Some(room) = row.room()
        {
            (row.format, row.state) = (Room::FORMAT, room.hosted_at(address).to_row());
        }
    }

    fn codes(&self) -> Vec<RoomCode> {
        lock(&self.row).iter().map(|row| row.code.clone()).collect()
    }
}

#[async_trait]
impl Backend for RoomFile {
    async fn swap_all(&self, changes: &[Change], _: i64) -> Result<Vec<Outcome>, Error> {
        let mut row = lock(&self.row).clone();
        let mut outcomes = Vec::new();
        for Change { code, old_seq, new_seq, state, format, .. } in changes {
            let is_current =
                row.as_ref().map(|row| (&row.code, row.seq)) == old_seq.map(|seq| (code, seq));
            if is_current {
                let new = |(seq, state)| Row {
                    version: VERSION,
                    code: code.clone(),
                    seq,
                    format: *format,
                    state,
                };
                row = new_seq.zip(state.clone()).map(new);
            }
            outcomes.push(Outcome::swapped_if(is_current));
        }
        if outcomes.contains(&Outcome::Swapped) {
            let (path, json) =
                (self.path.clone(), row.as_ref().map(serde_json::to_vec).transpose()?);
            tokio::task::spawn_blocking(move || replace(&path, json)).await??;
            *lock(&self.row) = row;
        }
        Ok(outcomes)
    }

    async fn read(&self, code: &RoomCode) -> Result<Stored, Refusal> {
        let room = lock(&self.row).as_ref().filter(|row| row.code == *code).and_then(Row::room);
        Ok(room.map_or(Stored::Nothing, |room| Stored::Room(room.into())))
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

/// A power cut leaves the old file or the new one.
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
        let file = RoomFile::open(
            concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples/nearby/1.json").into(),
        );
        assert_eq!(file.port(), Some(2580));
        assert_eq!(lock(&file.row).as_ref().unwrap().room().unwrap().players().count(), 2);
    }
}
