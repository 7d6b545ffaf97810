//! Sets of FlowFile ids, most of which come in order.

use std::ops::Range;

use millrace_flowfile::UuidKey;
use uuid::Uuid;

/// It keeps the order of its additions. It can be searched once it is sorted.
#[derive(Clone, Debug, Default)]
pub struct IdRuns(Vec<Range<u64>>);

impl IdRuns {
    /// Sorted, and without the uuids that are not this store's.
    pub fn of_uuids(uuids: &[Uuid], key: UuidKey) -> Self {
        let mut ids = Self::from_iter(uuids.iter().filter_map(|uuid| key.id(*uuid)).filter(|id| *id < u64::MAX / 2));
        ids.sort();
        ids
    }

    #[inline]
    pub fn add(&mut self, ids: Range<u64>) {
        self.add_within(ids, 0);
    }

    /// Also adds what lies between the last run and these ids, if that is at most `gap`.
    #[inline]
    pub fn add_within(&mut self, ids: Range<u64>, gap: u64) {
        match self.0.last_mut() {
            Some(last) if last.start <= ids.start && ids.start <= last.end + gap => last.end = last.end.max(ids.end),
            _ => self.0.push(ids),
        }
    }

    pub fn sort(&mut self) {
        self.sort_within(0);
    }

    fn sort_within(&mut self, gap: u64) {
        self.0.sort_unstable_by_key(|run| run.start);
        std::mem::take(&mut self.0).into_iter().for_each(|run| self.add_within(run, gap));
    }

    /// Sorts it, and fills its smallest gaps until it has at most `runs`.
    pub fn coarsen(&mut self, runs: usize) {
        self.sort();
        let mut gaps: Vec<_> = self.0.array_windows().map(|[one, next]| next.start - one.end).collect();
        if let Some(excess) = gaps.len().checked_sub(runs) {
            self.sort_within(*gaps.select_nth_unstable(excess).1);
        }
    }

    pub fn runs(&self) -> &[Range<u64>] {
        &self.0
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|run| run.end - run.start).sum()
    }

    /// The run that has `id`, or else the next one.
    #[inline]
    pub fn at_or_after(&self, id: u64) -> Option<&Range<u64>> {
        self.0.get(self.0.partition_point(|run| run.end <= id))
    }

    #[inline]
    pub fn contains(&self, id: u64) -> bool {
        self.at_or_after(id).is_some_and(|run| run.start <= id)
    }

    pub fn overlaps(&self, ids: &Range<u64>) -> bool {
        self.at_or_after(ids.start).is_some_and(|run| run.start < ids.end)
    }

    /// Only `self` need be sorted.
    pub fn meets(&self, other: &Self) -> bool {
        other.0.iter().any(|run| self.overlaps(run))
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let overlaps = self.0.iter().flat_map(|run| {
            let later = &other.0[other.0.partition_point(|theirs| theirs.end <= run.start)..];
            let touching = later.iter().take_while(|theirs| theirs.start < run.end);
            touching.map(|theirs| theirs.start.max(run.start)..theirs.end.min(run.end))
        });
        Self(overlaps.collect())
    }
}

impl FromIterator<u64> for IdRuns {
    fn from_iter<I: IntoIterator<Item = u64>>(ids: I) -> Self {
        let mut runs = Self::default();
        ids.into_iter().for_each(|id| runs.add(id..id + 1));
        runs
    }
}

impl FromIterator<Range<u64>> for IdRuns {
    fn from_iter<I: IntoIterator<Item = Range<u64>>>(runs: I) -> Self {
        Self(runs.into_iter().collect())
    }
}
