//! A phone's saves. All go to its backups and its next phone but the servers' secrets, since a
//! restored secret would put two phones in one seat, and the open screens, which may hold one.

use std::path::PathBuf;
use std::{fs, io};

use crate::platform::storage::Storage;

pub struct Shelves {
    pub backed_up: PathBuf,
    pub never_backed_up: PathBuf,
}

impl Shelves {
    /// Version 0.1 kept every save in one of the two folders, so this one may have to be fetched.
    pub fn shelf_for(&self, name: &str) -> io::Result<Storage> {
        let (right, wrong) = if ["servers", "route"].iter().any(|it| name.starts_with(it)) {
            (&self.never_backed_up, &self.backed_up)
        } else {
            (&self.backed_up, &self.never_backed_up)
        };
        if wrong.join(name).exists() && !right.join(name).exists() {
            fs::create_dir_all(right)?;
            fs::rename(wrong.join(name), right.join(name))?;
        }
        Ok(Storage::new(right.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_secrets_stay_out_of_backups_wherever_the_saves_were_before() {
        for old_folder in ["backed up", "not backed up"] {
            let home = tempfile::tempdir().unwrap();
            let folder = |name| home.path().join(name);
            let shelves = Shelves {
                backed_up: folder("backed up"),
                never_backed_up: folder("not backed up"),
            };
            for name in ["progress.json", "servers.json"] {
                Storage::new(folder(old_folder)).write(name, name).unwrap();
                let shelf = shelves.shelf_for(name).unwrap();
                assert_eq!(shelf.read(name).unwrap().unwrap(), name.as_bytes());
            }
            let files = |name| -> Vec<_> {
                fs::read_dir(folder(name)).unwrap().map(|it| it.unwrap().file_name()).collect()
            };
            assert_eq!(files("backed up"), ["progress.json"]);
            assert_eq!(files("not backed up"), ["servers.json"]);
        }
    }
}
