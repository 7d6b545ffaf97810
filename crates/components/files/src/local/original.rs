//! Reading a file into the flow, and doing away with it afterwards.

use std::{
    fs::{File, FileTimes},
    io::{self, Read},
    os::fd::AsFd,
    path::Path,
};

use millrace_api::prelude::*;
use rustix::fs::{self, Access, AtFlags, CWD, Mode, OFlags};
use uuid::Uuid;

use super::{
    Facts, Folder, Temporary,
    lease::{Rivals, is_open_elsewhere},
};

/// A file smaller than this is read with one call.
const SMALL: usize = 16 * 1024;
/// From this size on, a copy costs more than the syncs of an adoption.
const LARGE: u64 = 8 << 20;

/// A regular file that is open for reading.
pub struct Original {
    file: File,
    pub facts: Facts,
}

impl Original {
    pub fn open(folder: impl AsFd, path: &Path) -> io::Result<Self> {
        // Without NONBLOCK, opening a FIFO would wait for a writer.
        let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
        let file = File::from(fs::openat(folder, path, flags, Mode::empty())?);
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok(Self { file, facts: Facts::from(&metadata) })
    }

    pub fn read(&mut self, cx: &mut Context) -> Result<Content> {
        let mut buffer = [0; SMALL];
        let mut count = 0;
        if self.facts.size < SMALL as u64 {
            count = self.file.read(&mut buffer)?;
            if count as u64 == self.facts.size {
                return cx.content(&buffer[..count]);
            }
        }
        cx.write(|out| {
            out.expect(self.facts.size);
            out.read_from(&mut (&buffer[..count]).chain(&self.file))?;
            Ok(())
        })
    }

    /// Reads a file that will be deleted from `path`. A large one becomes content as it is, if it will then be ours alone.
    pub fn take(&mut self, folder: impl AsFd, path: &Path, cx: &mut Context) -> Result<Content> {
        if self.facts.size >= LARGE
            && self.is_only_at(folder, path)
            && is_open_elsewhere(&self.file, Rivals::ReadersOrWriters) == Some(false)
            && let Some(content) = cx.adopt(&self.file, self.facts.size)?
        {
            return Ok(content);
        }
        self.read(cx)
    }

    /// Whether `path` is its one name, as opposed to a symbolic link or one of several, and can be deleted.
    fn is_only_at(&self, folder: impl AsFd, path: &Path) -> bool {
        let parent = Path::new(".").join(path.parent().unwrap_or(path));
        fs::statat(&folder, path, AtFlags::SYMLINK_NOFOLLOW)
            .is_ok_and(|now| now.st_nlink == 1 && self.facts.still_hold(&now))
            && fs::accessat(&folder, parent, Access::WRITE_OK, AtFlags::empty()).is_ok()
    }

    /// Whether somebody was writing to the file while `content` was read from it.
    pub fn has_changed(&self, content: &Content) -> io::Result<bool> {
        let one_call = content.len() == self.facts.size && content.len() < SMALL as u64;
        Ok(!one_call && !self.facts.still_hold(&fs::fstat(&self.file)?))
    }

    pub fn equals(mut self, content: &Content, cx: &mut Context) -> bool {
        let mut buffer = Vec::new();
        let compare = |piece: &[u8]| {
            buffer.resize(piece.len(), 0);
            self.file.read_exact(&mut buffer)?;
            if buffer == piece { Ok(()) } else { Err(io::ErrorKind::InvalidData.into()) }
        };
        self.facts.size == content.len() && cx.for_each_piece(content, compare).is_ok()
    }

    /// Deletes a file whose content is safe in the flow, unless it has changed since it was read.
    pub fn delete(folder: impl AsFd, path: &Path, facts: &Facts) -> io::Result<()> {
        if !is_present(&folder, path, facts)? {
            return Ok(());
        }
        // It may have been adopted, and then what a writer does to it must not vanish from sight.
        if facts.size >= LARGE && is_open_elsewhere(&Self::open(&folder, path)?.file, Rivals::Writers) == Some(true) {
            return Err(io::Error::other("another program has it open for writing"));
        }
        Ok(fs::unlinkat(folder, path, AtFlags::empty())?)
    }

    /// Moves a file whose content is safe in the flow, unless it has changed since it was read.
    pub fn archive(path: &Path, facts: &Facts, to: &Folder, name: &str, replace: bool) -> io::Result<()> {
        if !is_present(CWD, path, facts)? {
            return Ok(());
        }
        match to.move_here(CWD, path, name, replace) {
            Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
                Self::open(CWD, path)?.copy(to, name, replace)?;
                Self::delete(CWD, path, facts)
            }
            result => result,
        }
    }

    fn copy(mut self, to: &Folder, name: &str, replace: bool) -> io::Result<()> {
        let metadata = self.file.metadata()?;
        let (temporary, mut copy) = Temporary::create(to, Uuid::new_v4(), true)?;
        io::copy(&mut self.file, &mut copy)?;
        // Only a privileged user may give a file away, and some file systems have no owners or modes.
        std::os::unix::fs::fchown(&copy, Some(self.facts.owner), Some(self.facts.group)).ok();
        copy.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(self.facts.mode & 0o777)).ok();
        copy.set_times(FileTimes::new().set_modified(metadata.modified()?))?;
        copy.sync_all()?;
        temporary.publish(name, replace)?;
        to.sync()
    }
}

/// False if the file is gone, and an error if it is no longer what was read.
fn is_present(folder: impl AsFd, path: &Path, facts: &Facts) -> io::Result<bool> {
    match fs::statat(folder, path, AtFlags::empty()) {
        Ok(now) if facts.still_hold(&now) => Ok(true),
        Ok(_) => Err(io::Error::other("it has changed since it was read")),
        Err(rustix::io::Errno::NOENT) => Ok(false),
        Err(error) => Err(error.into()),
    }
}
