//! Files that only their owner may read.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Opens the file, and makes it if it is missing.
pub fn open(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).truncate(false).write(true).open(path)
}

/// A full disk or a power cut leaves the old file or the new one, and never a part of either.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = NamedTempFile::new_in(folder_of(path)?)?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Takes away what anyone but its owner may do with the file, if it exists and is not a link.
pub fn restrict(path: &Path) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        if let Ok(mode) = path.symlink_metadata().map(|it| it.permissions().mode())
            && !path.is_symlink()
            && mode & 0o077 != 0
            && let Err(error) =
                std::fs::set_permissions(path, PermissionsExt::from_mode(mode & 0o700))
        {
            tracing::warn!(
                "others can read {}, and that could not be changed: {error}",
                path.display()
            );
        }
    }
    #[cfg(not(unix))]
    let _ = path;
}

pub fn folder_of(path: &Path) -> io::Result<PathBuf> {
    Ok(std::path::absolute(path)?.with_file_name(""))
}

/// The files in a folder whose names begin with `start`, each with the rest of its name.
pub fn starting_with(folder: &Path, start: &str) -> io::Result<Vec<(PathBuf, String)>> {
    let with_rest = |entry: std::fs::DirEntry| {
        Some((entry.path(), entry.file_name().to_str()?.strip_prefix(start)?.to_owned()))
    };
    Ok(folder.read_dir()?.flatten().filter_map(with_rest).collect())
}
