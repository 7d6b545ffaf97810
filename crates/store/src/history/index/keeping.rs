//! Where indexes come from. A closed segment's is a file, which a thread of the lowest priority makes. A search makes
//! whichever it finds missing, and keeps that of the growing segment in memory. No commit waits for any of this.

use std::{collections::BTreeMap, io, sync::Arc};

use parking_lot::{Condvar, Mutex};

use super::{Index, Key, builder::Builder};
use crate::{
    disk::{DiskFile, Folder, list_numbered, numbered},
    store::Core,
};

#[derive(Default)]
pub struct Indexing {
    state: Mutex<State>,
    changed: Condvar,
    growing: Mutex<BTreeMap<u64, Builder>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct State {
    /// The segments before this one never change again.
    closed_before: u64,
    is_closing: bool,
}

impl Indexing {
    pub fn note_closed_before(&self, segment: u64) {
        self.state.lock().closed_before = segment;
        self.changed.notify_all();
    }

    pub fn close(&self) {
        self.state.lock().is_closing = true;
        self.changed.notify_all();
    }

    fn state(&self) -> State {
        *self.state.lock()
    }
}

impl Core {
    /// The index of a segment's durable commits, with the filters for these keys.
    pub(crate) fn index(&self, segment: u64, file: &dyn DiskFile, keys: &[Key]) -> io::Result<Arc<Index>> {
        let closed_before = self.indexing.state().closed_before;
        if segment < closed_before {
            let stored = self.disk.open(Folder::Index, &numbered(segment));
            let stored = stored.and_then(|stored| Index::decode(&*stored, segment, keys)).map(Arc::new);
            return stored.or_else(|_| self.index_closed(segment, file, &|| true));
        }
        let end = match self.journal.durable_end() {
            (written, _) if written > segment => file.size()?,
            (written, offset) if written == segment => offset,
            _ => 0,
        };
        let mut growing = self.indexing.growing.lock();
        growing.retain(|known, _| known + 1 >= closed_before);
        let builder = growing.entry(segment).or_default();
        builder.catch_up(file, segment, end, &|| true)?;
        Ok(builder.index.clone())
    }

    fn index_closed(&self, segment: u64, file: &dyn DiskFile, goes_on: &dyn Fn() -> bool) -> io::Result<Arc<Index>> {
        let mut builder = self.indexing.growing.lock().remove(&segment).unwrap_or_default();
        if builder.catch_up(file, segment, file.size()?, goes_on)? && !self.space.is_crowded() {
            let bytes = builder.index.encode(segment);
            // Without the file, searches are only slower.
            self.disk.create(Folder::Index, &numbered(segment)).and_then(|file| file.write_at(&bytes, 0)).ok();
        }
        Ok(builder.index)
    }

    /// The indexer. It returns when the store closes.
    pub(crate) fn run_indexer(&self) {
        // Elsewhere this would slow the whole process.
        #[cfg(target_os = "linux")]
        rustix::process::setpriority_process(None, 19).ok();
        let mut done = State::default();
        while !done.is_closing {
            done = {
                let mut state = self.indexing.state.lock();
                self.indexing.changed.wait_while(&mut state, |state| *state == done);
                *state
            };
            if let Err(error) = self.index_missing(done) {
                tracing::warn!("History could not be indexed, so searching it is slower: {error}");
            }
        }
    }

    /// Newest first, which are searched most and stay longest, until there is a newer one.
    fn index_missing(&self, state: State) -> io::Result<()> {
        let indexed = BTreeMap::from_iter(list_numbered(&*self.disk, Folder::Index)?);
        let segments = list_numbered(&*self.disk, Folder::Journal)?.into_iter().rev().map(|(segment, _)| segment);
        let missing = segments.filter(|segment| *segment < state.closed_before && !indexed.contains_key(segment));
        for segment in missing.take_while(|_| self.indexing.state() == state && !self.space.is_crowded()) {
            match self.disk.open(Folder::Journal, &numbered(segment)) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => break,
                file => drop(self.index_closed(segment, &*file?, &|| !self.indexing.state().is_closing)?),
            }
        }
        Ok(())
    }
}
