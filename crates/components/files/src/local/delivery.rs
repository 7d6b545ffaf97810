//! Making files appear whole and durable: written under a hidden name, synced, and then renamed.

use std::{
    borrow::Borrow,
    fs::File,
    io::{self, BufWriter, Write},
    os::unix::fs::MetadataExt,
    path::Path,
    rc::Rc,
};

use foldhash::HashSet;
use jiff::Timestamp;
use millrace_api::prelude::*;
use rustix::{
    fs::{self, Mode, OFlags},
    io::Errno,
};
use uuid::Uuid;

use super::Folder;

const PREFIX: &str = ".millrace-";
const SUFFIX: &str = ".tmp";
/// A temporary file that has lain untouched for this long has no writer, in this process or another.
const ABANDONED_AFTER_SECONDS: i64 = 3600;
const BUFFER: usize = 64 * 1024;
/// The disk is set to work on a large file in steps of this size, so that the final sync has little left to do.
const WRITEBACK_STEP: u64 = 4 << 20;

pub fn is_temporary(name: &str) -> bool {
    name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX)).is_some_and(|id| Uuid::try_parse(id).is_ok())
}

/// Deletes the temporary files of FlowFiles that never came back after a crash.
pub fn sweep(folder: &Folder, now: Timestamp) -> io::Result<()> {
    for entry in std::fs::read_dir(folder.path())? {
        let entry = entry?;
        if let Some(name) = entry.file_name().to_str().filter(|name| is_temporary(name))
            && now.as_second().saturating_sub(entry.metadata()?.ctime()) > ABANDONED_AFTER_SECONDS
        {
            folder.delete(name)?;
        }
    }
    Ok(())
}

/// A hidden file, which is deleted unless it is published.
pub struct Temporary<F: Borrow<Folder>> {
    folder: F,
    name: String,
    published: bool,
}

impl<F: Borrow<Folder>> Temporary<F> {
    /// The name comes from `id`, so a second attempt replaces what a crash left of the first.
    pub fn create(folder: F, id: Uuid, private: bool) -> io::Result<(Self, File)> {
        let name = Self::name(id);
        let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
        let mode = Mode::from_raw_mode(if private { 0o600 } else { 0o666 });
        let create = || fs::openat(folder.borrow(), &name, flags, mode);
        let file = match create() {
            Err(Errno::EXIST) => folder.borrow().delete(&name).and_then(|()| Ok(create()?))?,
            result => result?,
        };
        Ok((Self { folder, name, published: false }, file.into()))
    }

    /// Deletes what a crash may have left of an attempt that will not be repeated.
    pub fn discard(folder: F, id: Uuid) {
        drop(Self { folder, name: Self::name(id), published: false });
    }

    fn name(id: Uuid) -> String {
        [PREFIX, id.simple().encode_lower(&mut Uuid::encode_buffer()), SUFFIX].concat()
    }

    /// Gives it its real name. Unless `replace` is set, a name that is in use gives `AlreadyExists`.
    pub fn publish(mut self, name: &str, replace: bool) -> io::Result<()> {
        let folder = self.folder.borrow();
        folder.move_here(folder, Path::new(&self.name), name, replace)?;
        self.published = true;
        Ok(())
    }
}

impl<F: Borrow<Folder>> Drop for Temporary<F> {
    fn drop(&mut self) {
        if !self.published {
            self.folder.borrow().delete(&self.name).ok();
        }
    }
}

/// Writes the files of one batch, and gets their content to the disk at the least cost.
pub struct Outbox {
    /// Whether there are enough files to sync their whole file system at once.
    in_bulk: bool,
    /// The folders so far, each with its device if a sync of that will cover it.
    folders: Vec<(Rc<Folder>, Option<u64>)>,
}

impl Outbox {
    /// On ext4, `syncfs` took 15 to 30 µs a file in batches of 100, and a sync of each 160 µs even with writeback
    /// started. But it also waits for whatever else has been written, which a few files, or large ones, do not repay.
    const BULK_FROM_FILES: usize = 16;
    const BULK_BELOW_BYTES: u64 = 1 << 20;

    pub fn new(files: usize) -> Self {
        Self { in_bulk: files >= Self::BULK_FROM_FILES, folders: Vec::new() }
    }

    /// Syncs a finished file now, or leaves it to [`sync`](Self::sync). The folder must have been opened before the file
    /// was written, as only then does it learn of a failed write.
    pub fn sync_soon(&mut self, folder: &Rc<Folder>, file: &File, size: u64) -> io::Result<()> {
        if !self.in_bulk || size >= Self::BULK_BELOW_BYTES {
            return file.sync_all();
        }
        let device = match self.folders.iter().rfind(|(known, _)| Rc::ptr_eq(known, folder)) {
            Some(&(_, device)) => device,
            None => {
                let device = bulk::is_reliable(folder)?.then_some(file.metadata()?.dev());
                self.folders.push((folder.clone(), device));
                device
            }
        };
        if device.is_none() { file.sync_all() } else { Ok(()) }
    }

    pub fn write(mut target: &File, content: &Content, cx: &mut Context) -> Result<()> {
        if content.len() <= BUFFER as u64 {
            return Ok(target.write_all(&cx.bytes(content, BUFFER as u64)?)?);
        }
        let mut out = BufWriter::with_capacity(BUFFER, target);
        let (mut written, mut started) = (0, 0);
        cx.for_each_piece(content, |piece| {
            out.write_all(piece)?;
            written += piece.len() as u64;
            if written - started > WRITEBACK_STEP + BUFFER as u64 {
                started += WRITEBACK_STEP;
                bulk::write_behind(target, started);
            }
            Ok(())
        })?;
        Ok(out.flush()?)
    }

    pub fn sync(&self) -> io::Result<()> {
        let mut synced = HashSet::default();
        let mut first_on_device = self.folders.iter().filter(|(_, device)| device.is_some_and(|id| synced.insert(id)));
        first_on_device.try_for_each(|(folder, _)| bulk::sync(folder))
    }
}

#[cfg(target_os = "linux")]
mod bulk {
    use super::*;

    /// Whether `syncfs` reaches the disk here, which FUSE and network file systems do not promise.
    pub fn is_reliable(folder: &Folder) -> io::Result<bool> {
        const EXT4: u32 = 0xEF53;
        const XFS: u32 = 0x5846_5342;
        const BTRFS: u32 = 0x9123_683E;
        Ok(folder.is_readable() && matches!(fs::fstatfs(folder)?.f_type as u32, EXT4 | XFS | BTRFS))
    }

    pub fn sync(folder: &Folder) -> io::Result<()> {
        Ok(fs::syncfs(folder)?)
    }

    /// Linux answers this advice by starting to write the first `length` bytes, without waiting, and by reusing the
    /// memory of those that are written.
    pub fn write_behind(file: &File, length: u64) {
        fs::fadvise(file, 0, length.try_into().ok(), fs::Advice::DontNeed).ok();
    }
}

#[cfg(not(target_os = "linux"))]
mod bulk {
    use super::*;

    pub fn is_reliable(_: &Folder) -> io::Result<bool> {
        Ok(false)
    }

    pub fn sync(_: &Folder) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn write_behind(_: &File, _: u64) {}
}
