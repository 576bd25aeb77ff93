//! Writing files so that they appear whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// A hidden file that takes the place of its target on [`Draft::publish`], and is deleted if dropped.
pub(crate) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// Creates the target's folders. A symbolic link is written through.
    pub fn new(target: &Path) -> io::Result<Self> {
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
        if target.exists() && !target.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        // Unlike tempfile's own opener, this one gives the permissions of any new file.
        let file = tempfile::Builder::new().prefix(".celwright-").make_in(folder, |path| File::create_new(path))?;
        Ok(Self { file, target })
    }

    pub fn publish(self) -> io::Result<()> {
        if let Ok(earlier) = fs::metadata(&self.target) {
            self.file.as_file().set_permissions(earlier.permissions())?;
        }
        self.file.persist(&self.target)?;
        Ok(())
    }
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::new(path)?;
    draft.file.write_all(bytes)?;
    draft.publish()
}
