//! What the store found damaged and went on without.

use std::{fmt, io, ops::RangeInclusive};

use millrace_flowfile::{Page, Position, QueueId};
use parking_lot::Mutex;

/// A page that could not be read. It has left its queue, and the manifest keeps its blocks and its content.
#[derive(Clone, Debug)]
pub struct DamagedPage {
    pub queue: QueueId,
    pub page: Page,
    pub reason: String,
}

impl fmt::Display for DamagedPage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "A page of {} FlowFiles was set aside, because {}.", self.page.count, self.reason)
    }
}

/// The commits that [`Options::salvage`](crate::Options::salvage) undid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LostCommits {
    /// Up to the last that could still be read.
    pub positions: RangeInclusive<Position>,
    /// The files in `salvage/` that have their bytes.
    pub kept: Vec<String>,
}

impl fmt::Display for LostCommits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last, kept) = (self.positions.start(), self.positions.end(), self.kept.join(", "));
        write!(
            f,
            "The journal was damaged, so commits {first} to {last} are undone: data that they took in is lost, and \
             data that they delivered is queued again. Their bytes are in salvage/: {kept}."
        )
    }
}

#[derive(Default)]
pub struct DamagedPages(Mutex<Vec<DamagedPage>>);

impl DamagedPages {
    /// Reports again those that an earlier run found.
    pub fn new(pages: Vec<DamagedPage>) -> Self {
        pages.iter().for_each(|damaged| tracing::error!("{damaged}"));
        Self(Mutex::new(pages))
    }

    pub fn list(&self) -> Vec<DamagedPage> {
        self.0.lock().clone()
    }

    /// Takes the page in if the error means damage. Any other error may pass, and is returned.
    pub fn set_aside(&self, queue: QueueId, page: &Page, error: io::Error) -> io::Result<()> {
        if error.kind() != io::ErrorKind::InvalidData {
            return Err(error);
        }
        let mut pages = self.0.lock();
        // A checkpoint that was under way can have it in its queue as well as here.
        if !pages.iter().any(|known| (known.page.extent, known.page.id_shift) == (page.extent, page.id_shift)) {
            let damaged = DamagedPage { queue, page: page.clone(), reason: error.to_string() };
            tracing::error!("{damaged}");
            pages.push(damaged);
        }
        Ok(())
    }
}
