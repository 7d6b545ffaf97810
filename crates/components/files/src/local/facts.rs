//! What the file system says about a file.

use std::{fs::Metadata, os::unix::fs::MetadataExt};

use jiff::Timestamp;
use rustix::fs::Stat;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Facts {
    pub inode: u64,
    pub size: u64,
    pub modified: Timestamp,
    pub accessed: Timestamp,
    /// Not every file system records it.
    pub created: Option<Timestamp>,
    pub owner: u32,
    pub group: u32,
    pub mode: u32,
}

/// A time that the calendar lacks becomes the epoch.
fn time(seconds: i64, nanoseconds: i64) -> Timestamp {
    Timestamp::new(seconds, nanoseconds as i32).unwrap_or_default()
}

impl From<&Metadata> for Facts {
    fn from(metadata: &Metadata) -> Self {
        Self {
            inode: metadata.ino(),
            size: metadata.len(),
            modified: time(metadata.mtime(), metadata.mtime_nsec()),
            accessed: time(metadata.atime(), metadata.atime_nsec()),
            created: metadata.created().ok().and_then(|created| created.try_into().ok()),
            owner: metadata.uid(),
            group: metadata.gid(),
            mode: metadata.mode(),
        }
    }
}

impl Facts {
    /// Whether it is still the same file, with the same content.
    #[allow(clippy::unnecessary_cast, reason = "the fields' types differ between platforms")]
    pub fn still_hold(&self, now: &Stat) -> bool {
        (self.inode, self.size, self.modified)
            == (now.st_ino as u64, now.st_size as u64, time(now.st_mtime as i64, now.st_mtime_nsec as i64))
    }
}
