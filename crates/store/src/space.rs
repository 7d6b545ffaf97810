//! Rations the last of the disk: sources stop first, then steps that write content, and last the journal.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use crate::{
    checkpoint::Backlog,
    disk::{Disk, Folder},
};

const RESERVE_FILE: &str = "reserve";

/// What a write is for, from the first to be refused to the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Content,
    /// A commit that keeps FlowFiles queued.
    Journal,
    /// Drops and checkpoints, which are how space comes back.
    Release,
}

pub struct Space {
    disk: Arc<dyn Disk>,
    backlog: Arc<Backlog>,
    reserve: u64,
    /// The free bytes at the last look, less what was claimed since.
    estimate: AtomicU64,
    claimed: AtomicU64,
    /// The size of the reserve file.
    reserved: AtomicU64,
}

impl Space {
    pub fn new(disk: Arc<dyn Disk>, backlog: Arc<Backlog>, reserve: u64) -> Self {
        let (estimate, claimed, reserved) = Default::default();
        Self { disk, backlog, reserve, estimate, claimed, reserved }
    }

    /// Asks the disk. Other programs use it too, so the estimate goes stale.
    pub fn refresh(&self) -> io::Result<u64> {
        let available = self.disk.available()?;
        self.estimate.store(available, Ordering::Relaxed);
        self.claimed.store(0, Ordering::Relaxed);
        Ok(available)
    }

    pub fn claim(&self, bytes: u64, need: Need) -> io::Result<()> {
        let wanted = match need {
            Need::Content => self.reserve + bytes,
            // Half of the reserve serves to move FlowFiles on, or a disk that others filled could never drain.
            Need::Journal => (self.reserve / 2 + bytes).saturating_sub(self.reserved.load(Ordering::Relaxed)),
            Need::Release => return Ok(()),
        };
        let stale = self.claimed.fetch_add(bytes, Ordering::Relaxed) > self.reserve / 4;
        let mut available = self.estimate.load(Ordering::Relaxed);
        if stale || available < wanted {
            available = self.refresh()?;
            if available < self.comfortable() {
                self.backlog.ask_for_room();
            }
        }
        if available < wanted {
            return Err(io::Error::new(io::ErrorKind::StorageFull, "the disk that holds the data folder is full"));
        }
        self.estimate.store(available.saturating_sub(bytes), Ordering::Relaxed);
        Ok(())
    }

    /// Counts the rest of a group's last block. Where commits are synced one by one, that is most of the journal.
    pub fn note_padding(&self, bytes: u64) {
        self.claimed.fetch_add(bytes, Ordering::Relaxed);
        self.backlog.add_commit(bytes, 0);
    }

    /// Below this much free space, history gives way.
    pub fn comfortable(&self) -> u64 {
        self.reserve * 4
    }

    /// Whether sources should wait, so that what is left serves to drain the queues.
    pub fn is_crowded(&self) -> bool {
        let crowded = |available| available < self.reserve * 2;
        crowded(self.estimate.load(Ordering::Relaxed)) && self.refresh().is_ok_and(crowded) && {
            self.backlog.ask_for_room();
            true
        }
    }

    pub fn note_failure(&self, error: &io::Error) {
        if is_full(error) {
            self.estimate.store(0, Ordering::Relaxed);
            self.backlog.ask_for_room();
        }
    }

    /// Runs a write that must succeed, giving up the reserve file if that is what it takes.
    pub fn with_reserve<T>(&self, mut write: impl FnMut() -> io::Result<T>) -> io::Result<T> {
        match write().inspect_err(|error| self.note_failure(error)) {
            Err(error) if is_full(&error) && self.disk.remove(Folder::Root, RESERVE_FILE).is_ok() => {
                self.reserved.store(0, Ordering::Relaxed);
                write()
            }
            result => result,
        }
    }

    /// Makes the reserve file, once there is room for it.
    pub fn restore_reserve(&self) -> io::Result<()> {
        let found = self.disk.list(Folder::Root)?.into_iter().find(|(name, _)| name == RESERVE_FILE);
        let size = found.map_or(0, |(_, size)| size);
        self.reserved.store(size, Ordering::Relaxed);
        if self.refresh()? >= self.reserve * 3 && size < self.reserve {
            match self.disk.create(Folder::Root, RESERVE_FILE)?.allocate(self.reserve) {
                Ok(()) => self.reserved.store(self.reserve, Ordering::Relaxed),
                Err(error) if error.kind() == io::ErrorKind::Unsupported => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

pub fn is_full(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
}
