//! Writing files so that they appear whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

/// The hidden files being written now.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes every unfinished output, and lets no other start until `exit` returns. For a program's Ctrl-C handler.
pub fn discard_unfinished(exit: impl FnOnce()) {
    let mut drafts = drafts();
    drafts.drain(..).for_each(|path| drop(fs::remove_file(path)));
    exit();
}

/// A hidden file that takes the place of its target on [`Draft::publish`], and is deleted if dropped.
pub(crate) struct Draft {
    pub path: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// Creates the target's folders. A symbolic link is written through.
    pub fn create(target: &Path) -> io::Result<(Self, File)> {
        let target = prepare(target)?;
        let folder = target.parent().unwrap_or(&target);
        let mut drafts = drafts();
        // Unlike tempfile's own opener, this one gives the permissions of any new file.
        let draft = tempfile::Builder::new().prefix(".celwright-").make_in(folder, |path| File::create_new(path))?;
        let (file, path) = draft.keep()?;
        drafts.push(path.clone());
        Ok((Self { path, target }, file))
    }

    pub fn publish(self) -> io::Result<()> {
        if let Ok(earlier) = fs::metadata(&self.target) {
            fs::set_permissions(&self.path, earlier.permissions())?;
        }
        fs::rename(&self.path, &self.target)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        drop(fs::remove_file(&self.path));
        drafts().retain(|path| *path != self.path);
    }
}

/// Creates the folders of a file to be written, and gives its [`identity`].
pub(crate) fn prepare(target: &Path) -> io::Result<PathBuf> {
    let target = std::path::absolute(target)?;
    if let Some(file) = target.ancestors().skip(1).find(|folder| folder.is_file()) {
        return Err(io::Error::new(io::ErrorKind::NotADirectory, format!("{} is not a folder", file.display())));
    }
    target.parent().map(fs::create_dir_all).transpose()?;
    if target.exists() && !target.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    // Renaming over it would work all the same.
    if fs::metadata(&target).is_ok_and(|earlier| earlier.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(identity(&target))
}

/// The same for every spelling of an existing file's path.
pub(crate) fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (draft, mut file) = Draft::create(path)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    draft.publish()
}
