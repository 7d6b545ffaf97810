//! The few file operations that the store needs, so that tests can drop unsynced writes and fail any of them.

mod real;
mod simulated;

use std::{fs::File, io, sync::Arc};

pub use real::RealDisk;
pub use simulated::SimulatedDisk;

/// The unit in which a write can tear. Synced data never shares a block with a later write.
pub(crate) const BLOCK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Folder {
    Root,
    Journal,
    /// The index of each segment of history.
    Index,
    Content,
    /// Other programs' files. One that still has another name cannot be changed.
    Adopted,
    /// Bytes that recovery could not use, kept for a person.
    Salvage,
}

/// A data folder. A new, renamed or removed name is durable only after [`sync_folder`](Self::sync_folder).
pub trait Disk: Send + Sync {
    /// Makes an empty file, in place of any by that name.
    fn create(&self, folder: Folder, name: &str) -> io::Result<Arc<dyn DiskFile>>;
    fn open(&self, folder: Folder, name: &str) -> io::Result<Arc<dyn DiskFile>>;
    /// Gives an outside file one more name, and makes its bytes durable.
    fn link(&self, file: &File, folder: Folder, name: &str) -> io::Result<()>;
    /// Each file's name, and the space that it takes.
    fn list(&self, folder: Folder) -> io::Result<Vec<(String, u64)>>;
    fn remove(&self, folder: Folder, name: &str) -> io::Result<()>;
    fn rename(&self, folder: Folder, from: &str, to: &str) -> io::Result<()>;
    fn sync_folder(&self, folder: Folder) -> io::Result<()>;
    /// The free bytes.
    fn available(&self) -> io::Result<u64>;
}

pub trait DiskFile: Send + Sync {
    /// Fills as much of the buffer as the file has.
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize>;
    fn write_at(&self, data: &[u8], offset: u64) -> io::Result<()>;
    fn sync(&self) -> io::Result<()>;
    fn size(&self) -> io::Result<u64>;
    fn truncate(&self, size: u64) -> io::Result<()>;
    /// Takes disk space without writing.
    fn allocate(&self, size: u64) -> io::Result<()>;
    /// Gives back the space of whole blocks, which then read as zeros.
    fn punch_hole(&self, offset: u64, len: u64) -> io::Result<()>;

    fn read_all(&self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.size()? as usize];
        let count = self.read_at(&mut bytes, 0)?;
        bytes.truncate(count);
        Ok(bytes)
    }
}

/// The name of a segment or pack.
pub(crate) fn numbered(number: u64) -> String {
    format!("{number:012}")
}

/// The numbered files of a folder, in order, each with the space that it takes.
pub(crate) fn list_numbered(disk: &dyn Disk, folder: Folder) -> io::Result<Vec<(u64, u64)>> {
    let mut files: Vec<_> =
        disk.list(folder)?.into_iter().filter_map(|(name, size)| Some((name.parse().ok()?, size))).collect();
    files.sort_unstable();
    Ok(files)
}

/// Writes a whole file and makes its bytes durable.
pub(crate) fn write_synced(disk: &dyn Disk, folder: Folder, name: &str, bytes: &[u8]) -> io::Result<()> {
    let file = disk.create(folder, name)?;
    file.write_at(bytes, 0)?;
    file.sync()
}
