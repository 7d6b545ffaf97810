//! Copies of a few of the records that enter a queue. A tap costs a commit one lock, and at most its allowance of copies.

use std::sync::{Arc, Weak};

use millrace_flowfile::{Page, Record};
use parking_lot::Mutex;

use super::Queue;

/// It ends when it is dropped.
pub struct Tap {
    queue: Arc<Queue>,
    catch: Arc<Mutex<Catch>>,
    most: usize,
}

#[derive(Default)]
struct Catch {
    passed: u64,
    /// How many more records may be copied.
    allowance: usize,
    records: Vec<Record>,
    /// Each with the number of its records to show.
    pages: Vec<(Page, usize)>,
}

#[derive(Default)]
pub(super) struct Taps(Vec<Weak<Mutex<Catch>>>);

impl Taps {
    #[inline]
    pub fn offer(&mut self, records: &[Record]) {
        self.offer_some(records.len(), |catch, count| catch.records.extend_from_slice(&records[..count]));
    }

    pub fn offer_page(&mut self, page: &Page) {
        self.offer_some(page.count as usize, |catch, count| catch.pages.push((page.clone(), count)));
    }

    #[inline]
    fn offer_some(&mut self, count: usize, keep: impl Fn(&mut Catch, usize)) {
        self.0.retain(|tap| {
            let Some(catch) = tap.upgrade() else { return false };
            let mut catch = catch.lock();
            catch.passed += count as u64;
            if let kept @ 1.. = count.min(catch.allowance) {
                catch.allowance -= kept;
                keep(&mut catch, kept);
            }
            true
        });
    }
}

impl Queue {
    /// Starts to copy arrivals, with an allowance of `most`.
    pub fn tap(self: Arc<Self>, most: usize) -> Tap {
        let catch = Arc::new(Mutex::new(Catch { allowance: most, ..Catch::default() }));
        self.state.lock().taps.0.push(Arc::downgrade(&catch));
        Tap { queue: self, catch, most }
    }
}

impl Tap {
    pub fn queue(&self) -> &Queue {
        &self.queue
    }

    /// How many records have entered since it began, and the copies since the last call. The allowance grows by `more`,
    /// up to what it was at first.
    pub fn collect(&self, more: usize) -> (u64, Vec<Record>) {
        let mut catch = self.catch.lock();
        let next = Catch { passed: catch.passed, allowance: self.most.min(catch.allowance + more), ..Catch::default() };
        let Catch { passed, records, pages, .. } = std::mem::replace(&mut *catch, next);
        drop(catch);
        // A page that has given way is only a sample missed.
        let paged =
            pages.iter().flat_map(|(page, count)| self.queue.pager.read(page).into_iter().flatten().take(*count));
        (passed, paged.chain(records).collect())
    }
}
