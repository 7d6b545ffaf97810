//! A data folder on the file system.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io,
    os::{
        fd::AsRawFd,
        unix::fs::{DirBuilderExt, FileExt, MetadataExt},
    },
    path::{Path, PathBuf},
    sync::Arc,
};

use rustix::fs::{AtFlags, CWD, FallocateFlags, fallocate, fstatvfs, linkat};

use super::{Disk, DiskFile, Folder};

/// Only one process can hold a folder at a time.
pub struct RealDisk {
    root: PathBuf,
    lock: File,
}

impl RealDisk {
    /// Creates the folder if it is not there, readable by its owner alone.
    pub fn open(root: &Path) -> io::Result<Self> {
        let root = std::path::absolute(root)?;
        let created = root.ancestors().take_while(|folder| !folder.exists()).count();
        DirBuilder::new().recursive(true).mode(0o700).create(&root)?;
        let lock = File::create(root.join("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => io::Error::new(io::ErrorKind::ResourceBusy, "another process is using it"),
            TryLockError::Error(error) => error,
        })?;
        let disk = Self { root, lock };
        for folder in [Folder::Journal, Folder::Index, Folder::Content, Folder::Adopted, Folder::Salvage] {
            DirBuilder::new().recursive(true).mode(0o700).create(disk.folder(folder))?;
        }
        disk.root.ancestors().take(created + 1).try_for_each(|folder| File::open(folder)?.sync_all())?;
        Ok(disk)
    }

    fn folder(&self, folder: Folder) -> PathBuf {
        self.root.join(match folder {
            Folder::Root => "",
            Folder::Journal => "journal",
            Folder::Index => "index",
            Folder::Content => "content",
            Folder::Adopted => "adopted",
            Folder::Salvage => "salvage",
        })
    }

    fn open_file(&self, folder: Folder, name: &str, create: bool) -> io::Result<Arc<dyn DiskFile>> {
        let path = self.folder(folder).join(name);
        let is_ours = |file: fs::Metadata| file.nlink() == 1 && !file.permissions().readonly();
        let writable = folder != Folder::Adopted || fs::metadata(&path).is_ok_and(is_ours);
        match File::options().read(true).write(writable).create(create).truncate(create).open(&path) {
            Ok(file) => Ok(Arc::new(file)),
            Err(error) => Err(io::Error::new(error.kind(), format!("{}: {error}", path.display()))),
        }
    }
}

impl Disk for RealDisk {
    fn create(&self, folder: Folder, name: &str) -> io::Result<Arc<dyn DiskFile>> {
        self.open_file(folder, name, true)
    }

    fn open(&self, folder: Folder, name: &str) -> io::Result<Arc<dyn DiskFile>> {
        self.open_file(folder, name, false)
    }

    fn link(&self, file: &File, folder: Folder, name: &str) -> io::Result<()> {
        // Unlike the file's name, this path cannot have come to mean another file.
        let path = format!("/proc/self/fd/{}", file.as_raw_fd());
        linkat(CWD, path, CWD, self.folder(folder).join(name), AtFlags::SYMLINK_FOLLOW)?;
        file.sync_all()
    }

    fn list(&self, folder: Folder) -> io::Result<Vec<(String, u64)>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.folder(folder))? {
            let entry = entry?;
            match entry.metadata() {
                Ok(metadata) if metadata.is_file() => {
                    files.push((entry.file_name().to_string_lossy().into_owned(), metadata.blocks() * 512));
                }
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(files)
    }

    fn remove(&self, folder: Folder, name: &str) -> io::Result<()> {
        fs::remove_file(self.folder(folder).join(name))
    }

    fn rename(&self, folder: Folder, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.folder(folder).join(from), self.folder(folder).join(to))
    }

    fn sync_folder(&self, folder: Folder) -> io::Result<()> {
        File::open(self.folder(folder))?.sync_all()
    }

    fn available(&self) -> io::Result<u64> {
        let status = fstatvfs(&self.lock)?;
        Ok(status.f_bavail.saturating_mul(status.f_frsize))
    }
}

impl DiskFile for File {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let mut filled = 0;
        while filled < buffer.len() {
            match FileExt::read_at(self, &mut buffer[filled..], offset + filled as u64) {
                Ok(0) => break,
                Ok(count) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(filled)
    }

    fn write_at(&self, data: &[u8], offset: u64) -> io::Result<()> {
        self.write_all_at(data, offset)
    }

    fn sync(&self) -> io::Result<()> {
        self.sync_data()
    }

    fn size(&self) -> io::Result<u64> {
        Ok(self.metadata()?.len())
    }

    fn truncate(&self, size: u64) -> io::Result<()> {
        self.set_len(size)
    }

    fn allocate(&self, size: u64) -> io::Result<()> {
        Ok(fallocate(self, FallocateFlags::empty(), 0, size)?)
    }

    #[cfg(target_os = "linux")]
    fn punch_hole(&self, offset: u64, len: u64) -> io::Result<()> {
        match fallocate(self, FallocateFlags::PUNCH_HOLE | FallocateFlags::KEEP_SIZE, offset, len) {
            // It was opened for reading only.
            Err(rustix::io::Errno::BADF) => Err(io::ErrorKind::Unsupported.into()),
            result => Ok(result?),
        }
    }

    #[cfg(not(target_os = "linux"))]
    fn punch_hole(&self, _offset: u64, _len: u64) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
