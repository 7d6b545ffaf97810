//! The way to stored content, and the record of what went wrong on it.

use std::{
    any::Any,
    fmt,
    fs::File,
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use bytes::Bytes;
use parking_lot::Mutex;

use crate::Extent;

/// The content bytes in one checksummed block of a pack. Every append starts a block.
pub const BLOCK_PAYLOAD: usize = 4092;

/// Keeps freshly written content from being collected before a commit refers to it.
#[derive(Clone)]
pub struct PackHold {
    pub pack: u64,
    pub handle: Arc<dyn Any + Send + Sync>,
}

impl fmt::Debug for PackHold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PackHold({})", self.pack)
    }
}

/// Where an append goes.
#[derive(Clone, Copy, Debug)]
pub enum Placement<'a> {
    /// The pack that all small content shares.
    Shared,
    /// A new pack, for huge content.
    Alone,
    /// The end of a pack that was started with [`Placement::Alone`].
    After(&'a PackHold),
}

/// Verified bytes of a pack, in memory.
#[derive(Clone, Debug, Default)]
pub struct Window {
    pub pack: u64,
    pub offset: u64,
    pub bytes: Bytes,
}

/// The files that hold content.
pub trait Packs: Send + Sync {
    /// Reads all of `extent`, and up to `ahead` more bytes where they exist. Damage is [`io::ErrorKind::InvalidData`].
    fn read(&self, extent: Extent, ahead: usize) -> io::Result<Window>;

    /// Writes `data`, which is not empty. It becomes durable with the commit that carries the hold.
    fn append(&self, data: &[u8], placement: Placement<'_>) -> io::Result<(Extent, PackHold)>;

    /// Makes the first `len` bytes of a file a pack, through a hard link. `None` if that cannot be done.
    fn adopt(&self, file: &File, len: u64) -> io::Result<Option<(Extent, PackHold)>>;
}

/// A failure of the store, as opposed to bad data.
#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: io::ErrorKind,
    pub message: String,
}

impl Fault {
    /// Whether the stored bytes are gone, so that trying again cannot help.
    pub fn is_damage(&self) -> bool {
        self.kind == io::ErrorKind::InvalidData
    }
}

/// One task's access to packs. It remembers faults, so that a parser cannot disguise one as bad data.
#[derive(Clone)]
pub struct ContentAccess(Arc<Access>);

struct Access {
    packs: Arc<dyn Packs>,
    fault: Mutex<Option<Fault>>,
    /// Spares the lock for the check that follows every FlowFile.
    faulted: AtomicBool,
}

impl ContentAccess {
    pub fn new(packs: Arc<dyn Packs>) -> Self {
        Self(Arc::new(Access { packs, fault: Mutex::new(None), faulted: AtomicBool::new(false) }))
    }

    #[inline]
    pub fn has_fault(&self) -> bool {
        self.0.faulted.load(Ordering::Acquire)
    }

    /// The first fault since the last call.
    #[inline]
    pub fn take_fault(&self) -> Option<Fault> {
        if !self.has_fault() {
            return None;
        }
        self.0.faulted.store(false, Ordering::Release);
        self.0.fault.lock().take()
    }

    /// Notes a failure of the store.
    pub fn watch<T>(&self, result: io::Result<T>) -> io::Result<T> {
        result.inspect_err(|error| {
            self.0.fault.lock().get_or_insert_with(|| Fault { kind: error.kind(), message: error.to_string() });
            self.0.faulted.store(true, Ordering::Release);
        })
    }

    pub fn adopt(&self, file: &File, len: u64) -> io::Result<Option<(Extent, PackHold)>> {
        self.watch(self.0.packs.adopt(file, len))
    }

    pub(crate) fn read(&self, extent: Extent, ahead: usize) -> io::Result<Window> {
        self.watch(self.0.packs.read(extent, ahead))
    }

    pub(crate) fn append(&self, data: &[u8], placement: Placement<'_>) -> io::Result<(Extent, PackHold)> {
        self.watch(self.0.packs.append(data, placement))
    }
}
