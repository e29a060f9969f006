//! One save's file: reading it, and keeping it up to date.

use std::io;

use super::format::{Format, decode, encode};
use super::{Fault, Save, SaveTrouble};
use crate::platform::Platform;

pub struct Slot<T> {
    /// What we last read or wrote.
    latest: Option<T>,
    /// What we last saw in storage.
    stored: Option<Vec<u8>>,
    /// False while an unreadable file that could not be set aside would be overwritten.
    writable: bool,
}

impl<T: Format + PartialEq + Clone> Slot<T> {
    pub(super) fn new() -> Self {
        Self { latest: None, stored: None, writable: true }
    }

    /// A slot whose file is not written until its value differs from the default.
    pub(super) fn empty() -> Self
    where
        T: Default,
    {
        Self { latest: Some(T::default()), ..Self::new() }
    }

    /// What is stored, if someone else has written it since we last looked.
    pub fn load(
        &mut self,
        platform: &mut dyn Platform,
        troubles: &mut Vec<SaveTrouble>,
    ) -> Option<T> {
        let bytes = platform.read(&T::SAVE.file_name());
        self.writable = bytes.is_ok();
        let bytes = bytes.ok()?.filter(|bytes| Some(bytes) != self.stored.as_ref())?;
        let data = match decode(&bytes) {
            Ok(data) => {
                self.stored = Some(bytes);
                Some(data)
            }
            Err(fault) => self.recover(&bytes, fault, platform, troubles),
        };
        Some(self.latest.insert(data?).clone())
    }

    pub fn load_into(
        &mut self,
        value: &mut T,
        platform: &mut dyn Platform,
        troubles: &mut Vec<SaveTrouble>,
    ) {
        if let Some(loaded) = self.load(platform, troubles) {
            *value = loaded;
        }
    }

    /// Sets aside what cannot be read, and returns what is left.
    fn recover(
        &mut self,
        bytes: &[u8],
        fault: Fault,
        platform: &mut dyn Platform,
        troubles: &mut Vec<SaveTrouble>,
    ) -> Option<T> {
        let salvaged = if fault == Fault::Damaged { T::salvage(bytes) } else { None };
        let trouble = unused_name(T::SAVE, platform).and_then(|new_name| match &salvaged {
            Some((data, unreadable)) => {
                platform.write(&new_name, unreadable)?;
                self.write(platform, data)?;
                Ok(SaveTrouble::ReplaysSetAside { new_name })
            }
            None => {
                platform.rename(&T::SAVE.file_name(), &new_name)?;
                self.latest = None;
                Ok(SaveTrouble::SetAside { save: T::SAVE, fault, new_name })
            }
        });
        self.writable = trouble.is_ok();
        troubles.extend(trouble);
        salvaged.map(|(data, _)| data)
    }

    /// Writes `value` if it has changed, having merged into it whatever another tab has written.
    /// After a failure, the next call tries again.
    pub fn keep(
        &mut self,
        value: &mut T,
        platform: &mut dyn Platform,
        troubles: &mut Vec<SaveTrouble>,
    ) -> io::Result<()> {
        if self.latest.as_ref() == Some(value) {
            return Ok(());
        }
        let base = self.latest.clone();
        if let Some(theirs) = self.load(platform, troubles) {
            value.take_in(base.as_ref(), theirs);
        }
        if !self.writable {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        self.write(platform, value)?;
        self.latest = Some(value.clone());
        Ok(())
    }

    fn write(&mut self, platform: &mut dyn Platform, value: &T) -> io::Result<()> {
        let text = encode(value)?;
        platform.write(&T::SAVE.file_name(), &text)?;
        self.stored = Some(text.into_bytes());
        Ok(())
    }
}

/// A name to set something aside under, such as `game-1.bad`.
fn unused_name(save: Save, platform: &dyn Platform) -> io::Result<String> {
    let mut number = 1;
    loop {
        let name = format!("{save}-{number}.bad");
        if platform.read(&name)?.is_none() {
            return Ok(name);
        }
        number += 1;
    }
}
