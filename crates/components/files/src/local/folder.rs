//! An open folder.

use std::{
    fs::File,
    io,
    os::fd::{AsFd, BorrowedFd},
    path::{Path, PathBuf},
};

use rustix::fs::{self, AtFlags, Mode, OFlags};

pub struct Folder {
    handle: File,
    path: PathBuf,
    readable: bool,
}

impl Folder {
    pub fn open(path: &Path) -> io::Result<Self> {
        let open = |access| fs::open(path, access | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty());
        let (handle, readable) = match open(OFlags::RDONLY) {
            #[cfg(target_os = "linux")]
            Err(rustix::io::Errno::ACCESS) => (open(OFlags::PATH)?, false),
            opened => (opened?, true),
        };
        Ok(Self { handle: handle.into(), path: path.into(), readable })
    }

    /// A drop box takes files, but cannot be listed or synced.
    pub fn is_readable(&self) -> bool {
        self.readable
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has(&self, name: &str) -> bool {
        fs::statat(self, name, AtFlags::SYMLINK_NOFOLLOW).is_ok()
    }

    pub fn delete(&self, name: &str) -> io::Result<()> {
        Ok(fs::unlinkat(self, name, AtFlags::empty())?)
    }

    /// Makes its list of names durable.
    pub fn sync(&self) -> io::Result<()> {
        if !self.readable {
            // No narrower call is allowed.
            fs::sync();
            return Ok(());
        }
        match self.handle.sync_all() {
            // Some network file systems have no such call, as each change of a name is durable by itself.
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => Ok(()),
            result => result,
        }
    }

    /// Renames `from`, which is relative to `source`, into this folder. Unless `replace` is set, a name that is in use
    /// gives `AlreadyExists`.
    pub fn move_here(&self, source: impl AsFd, from: &Path, to: &str, replace: bool) -> io::Result<()> {
        if !replace {
            #[cfg(target_os = "linux")]
            match fs::renameat_with(&source, from, self, to, fs::RenameFlags::NOREPLACE) {
                // The file system lacks the flag.
                Err(rustix::io::Errno::INVAL) => {}
                result => return Ok(result?),
            }
            if self.has(to) {
                return Err(io::ErrorKind::AlreadyExists.into());
            }
        }
        Ok(fs::renameat(source, from, self, to)?)
    }
}

impl AsFd for Folder {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.handle.as_fd()
    }
}

/// Keeps a folder open for as long as successive files are in it.
#[derive(Default)]
pub struct LastFolder(Option<Folder>);

impl LastFolder {
    pub fn open(&mut self, path: impl AsRef<Path>) -> io::Result<&Folder> {
        let path = path.as_ref();
        let kept = self.0.take().filter(|folder| folder.path.as_os_str() == path);
        Ok(self.0.insert(kept.map_or_else(|| Folder::open(path), Ok)?))
    }
}
