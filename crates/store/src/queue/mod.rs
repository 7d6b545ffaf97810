//! A queue: the records that wait, those that are penalized, and those on loan to sessions.

mod browse;
mod fifo;
mod lanes;
mod sorted;
mod tap;

use std::{
    collections::BTreeMap,
    io,
    sync::{
        Arc,
        atomic::{AtomicI64, AtomicU64, Ordering::SeqCst},
    },
};

use millrace_flowfile::{Batch, Millis, Page, Position, QueueId, Record};
use parking_lot::Mutex;

use self::{browse::Choice, lanes::Lanes};
pub use self::{browse::Seen, sorted::Prioritizer, tap::Tap};
use crate::{page::Pager, space::Need};

/// A number of FlowFiles and their content's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Depth {
    pub count: u64,
    pub bytes: u64,
}

impl Depth {
    #[inline]
    pub fn add(&mut self, bytes: u64) {
        self.count += 1;
        self.bytes += bytes;
    }
}

impl std::ops::AddAssign for Depth {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.bytes += other.bytes;
    }
}

/// All that has entered and left a queue since the store was opened. What it held then counts as having entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    pub entered: Depth,
    pub left: Depth,
}

pub struct Queue {
    id: QueueId,
    pager: Pager,
    state: Mutex<State>,
    count: AtomicU64,
    bytes: AtomicU64,
    passage: Mutex<Passage>,
    /// When a take can next succeed: `MIN` for now, and `MAX` for not before something arrives.
    available_at: AtomicI64,
}

#[derive(Default)]
struct State {
    lanes: Lanes,
    leases: BTreeMap<u64, Lease>,
    last_lease: u64,
    taps: tap::Taps,
}

struct Lease {
    batch: Arc<Batch>,
    borrower: u64,
    /// Empty while no commit has consumed any.
    consumed: Vec<bool>,
    open: usize,
}

impl Lease {
    fn open_records(&self) -> impl Iterator<Item = &Record> {
        self.batch
            .records
            .iter()
            .enumerate()
            .filter(|(index, _)| self.consumed.get(*index) != Some(&true))
            .map(|(_, record)| record)
    }
}

/// A take under way.
struct Taking {
    records: Vec<Record>,
    position: Position,
    admitted: Depth,
    limit: Depth,
}

impl Taking {
    /// Counts the record in, if there is room. The first always fits.
    #[inline]
    fn admit(&mut self, record: &Record) -> bool {
        let size = record.content.len();
        let fits = self.admitted.count < self.limit.count
            && (self.admitted.count == 0 || self.admitted.bytes + size <= self.limit.bytes);
        if fits {
            self.admitted.add(size);
        }
        fits
    }
}

impl Queue {
    pub(crate) fn new(id: QueueId, pager: Pager) -> Self {
        let (state, count, bytes, passage) = Default::default();
        Self { id, pager, state, count, bytes, passage, available_at: Millis::MAX.into() }
    }

    pub fn id(&self) -> QueueId {
        self.id
    }

    /// Everything in the queue, on loan or not.
    pub fn depth(&self) -> Depth {
        Depth { count: self.count.load(SeqCst), bytes: self.bytes.load(SeqCst) }
    }

    pub fn passage(&self) -> Passage {
        *self.passage.lock()
    }

    /// The earliest time at which a take may find something, which can be long past. It takes no lock.
    pub fn available_at(&self) -> Option<Millis> {
        Some(self.available_at.load(SeqCst)).filter(|&time| time != Millis::MAX)
    }

    pub fn set_order(&self, order: &[Prioritizer]) {
        self.update(|state| state.lanes.set_order(order));
    }

    /// Lends out the next records, within the limit. `borrower` is any number that [`recall`](Self::recall) can name.
    pub fn take(&self, limit: Depth, now: Millis, borrower: u64) -> io::Result<Option<Arc<Batch>>> {
        self.update(|state| {
            let mut taking = Taking { records: Vec::new(), position: 0, admitted: Depth::default(), limit };
            state.lanes.take(&mut taking, now, self)?;
            Ok(self.lend(state, taking.records, taking.position, borrower))
        })
    }

    /// Lends out some of the records that entered the flow before `cutoff`, wherever in the queue they wait.
    pub fn take_entered_before(&self, cutoff: Millis) -> io::Result<Option<Arc<Batch>>> {
        self.update(|state| {
            let records = state.lanes.take_chosen(&Choice::EnteredBefore(cutoff), self)?;
            Ok(self.lend(state, records, state.lanes.latest, 0))
        })
    }

    /// The records of a page that is leaving the queue. A damaged page has none, so that it cannot block the rest.
    fn load(&self, page: &Page) -> io::Result<Vec<Record>> {
        self.pager.read(page).or_else(|error| {
            self.pager.damaged.set_aside(self.id, page, error)?;
            self.subtract(Depth { count: page.count, bytes: page.content_bytes });
            Ok(Vec::new())
        })
    }

    fn lend(&self, state: &mut State, records: Vec<Record>, position: Position, borrower: u64) -> Option<Arc<Batch>> {
        if records.is_empty() {
            return None;
        }
        state.last_lease += 1;
        let batch = Arc::new(Batch { queue: self.id, lease: state.last_lease, position, records });
        state.leases.insert(
            batch.lease,
            Lease { batch: batch.clone(), borrower, consumed: Vec::new(), open: batch.records.len() },
        );
        Some(batch)
    }

    /// Ends a loan. What no commit has consumed goes back to the front, or waits out a penalty.
    pub fn give_back(&self, batch: Arc<Batch>, penalized_until: Millis, now: Millis) {
        self.update(|state| {
            let Some(lease) = state.leases.remove(&batch.lease) else { return };
            let mut records: Vec<_> = lease.open_records().cloned().collect();
            records.iter_mut().for_each(|record| record.penalized_until = penalized_until);
            state.lanes.put_back(records, batch.position, now);
        });
    }

    /// Ends all of a borrower's loans. It must never commit them.
    pub fn recall(&self, borrower: u64, now: Millis) {
        let loans = |state: &State| {
            state
                .leases
                .values()
                .rev()
                .filter(|lease| lease.borrower == borrower)
                .map(|lease| lease.batch.clone())
                .collect()
        };
        let batches: Vec<_> = loans(&self.state.lock());
        batches.into_iter().for_each(|batch| self.give_back(batch, 0, now));
    }

    /// Marks records of a loan as consumed, and says whether that was the last of them. They count until
    /// [`subtract`](Self::subtract), so that a FlowFile is never in no queue.
    pub(crate) fn consume(&self, batch: &Batch, indexes: &[u32]) -> bool {
        let leases = &mut self.state.lock().leases;
        let lease = leases.get_mut(&batch.lease).expect("a commit consumes only what is on loan");
        lease.open = lease.open.checked_sub(indexes.len()).expect("a record is consumed once");
        if lease.open == 0 {
            leases.remove(&batch.lease);
            return true;
        }
        lease.consumed.resize(batch.records.len(), false);
        for &index in indexes {
            assert!(!std::mem::replace(&mut lease.consumed[index as usize], true), "a record is consumed once");
        }
        false
    }

    pub(crate) fn subtract(&self, depth: Depth) {
        self.passage.lock().left += depth;
        self.count.fetch_sub(depth.count, SeqCst);
        self.bytes.fetch_sub(depth.bytes, SeqCst);
    }

    fn grow(&self, depth: Depth) {
        self.passage.lock().entered += depth;
        self.count.fetch_add(depth.count, SeqCst);
        self.bytes.fetch_add(depth.bytes, SeqCst);
    }

    pub(crate) fn push(&self, records: Vec<Record>, position: Position, now: Millis) {
        self.grow(Depth {
            count: records.len() as u64,
            bytes: records.iter().map(|record| record.content.len()).sum(),
        });
        self.update(|state| {
            state.taps.offer(&records);
            state.lanes.push(records, position, now);
            // If no page can be written the records stay in memory, and new data is being refused anyway.
            state.lanes.relieve(&self.pager).ok();
        });
    }

    pub(crate) fn push_page(&self, page: Page, position: Position) {
        self.grow(Depth { count: page.count, bytes: page.content_bytes });
        self.update(|state| {
            state.taps.offer_page(&page);
            state.lanes.push_page(page, position);
        });
    }

    /// The whole queue as pages, in order. What waits leaves memory for good; what is on loan is copied.
    pub(crate) fn snapshot(&self) -> io::Result<Vec<Page>> {
        let state = &mut *self.state.lock();
        let mut pages =
            self.pager.write(state.leases.values().flat_map(Lease::open_records), Need::Release, &mut Vec::new())?;
        state.lanes.page_out_all(&self.pager)?;
        pages.extend(state.lanes.pages().cloned());
        Ok(pages)
    }

    fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock();
        let result = change(&mut state);
        self.available_at.store(state.lanes.available_at(), SeqCst);
        result
    }
}
