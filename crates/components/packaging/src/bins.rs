//! Sorts items into bins, and says when a bin may leave. It knows nothing of what is done with one.

use std::{mem, time::Duration};

use foldhash::{HashMap, HashSet};
use millrace_api::{Choice, Millis};

/// A bin that has met its minimums counts as full once it has turned away more items in a row than this.
const PATIENCE: u32 = 5;

/// When a bin is large enough, and when it is too large or too old.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub min_entries: u64,
    pub max_entries: u64,
    pub min_bytes: u64,
    pub max_bytes: u64,
    pub max_age: Option<Duration>,
    pub max_bins: usize,
}

impl Default for Limits {
    /// No bin ever fills, unless its fragments say how many they are.
    fn default() -> Self {
        let most = u64::MAX;
        Self { min_entries: most, max_entries: most, min_bytes: 0, max_bytes: most, max_age: None, max_bins: 1 }
    }
}

/// Where an item that ends a bin is put.
#[derive(Choice, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Insertion {
    /// It is the last entry of the bin that it ends.
    #[choice("Last in Bin")]
    Last,
    /// It is the first entry of the next bin.
    #[choice("First in New Bin")]
    First,
    /// It leaves in a bin of its own.
    #[choice("Isolated")]
    Isolated,
}

/// What decides an item's place within its group.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    Plain,
    Terminator(Insertion),
    /// A part of a whole. A bin takes each index once, and is full when it has `count` parts.
    Fragment {
        index: Option<u64>,
        count: Option<u64>,
    },
    /// It leaves at once, without company.
    Loner,
}

/// Why a bin left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    MaxBytes,
    MaxEntries,
    Minimums,
    Timeout,
    TooManyBins,
    Terminated,
    /// Its only item fits in no bin.
    Unbinnable,
}

impl Reason {
    /// The value of `merge.reason`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::MaxBytes => "MAX_BYTES_THRESHOLD_REACHED",
            Self::MaxEntries => "MAX_ENTRIES_THRESHOLD_REACHED",
            Self::Minimums => "MIN_THRESHOLDS_REACHED",
            Self::Timeout => "TIMEOUT",
            Self::TooManyBins => "BIN_MANAGER_FULL",
            Self::Terminated => "BIN_TERMINATION_SIGNAL",
            Self::Unbinnable => "UNSET",
        }
    }
}

pub struct Bin<T> {
    pub items: Vec<T>,
    pub bytes: u64,
    pub opened: Millis,
    /// Orders bins by age more finely than the clock does.
    serial: u64,
    refusals: u32,
    indexes: HashSet<u64>,
    /// How many fragments the latest one that said so expects.
    expected: Option<u64>,
}

impl<T> Bin<T> {
    #[inline]
    fn admits(&mut self, bytes: u64, role: Role, limits: &Limits) -> bool {
        let repeated = matches!(role, Role::Fragment { index: Some(index), .. } if self.indexes.contains(&index));
        let admitted = !repeated && self.bytes.saturating_add(bytes) <= limits.max_bytes;
        self.refusals = if admitted { 0 } else { self.refusals.saturating_add(1) };
        admitted
    }

    /// Adds an item, and says why no other may follow, if none may.
    #[inline]
    fn push(&mut self, item: T, bytes: u64, role: Role, limits: &Limits) -> Option<Reason> {
        self.items.push(item);
        self.bytes += bytes;
        match role {
            Role::Terminator(Insertion::Last | Insertion::Isolated) => return Some(Reason::Terminated),
            Role::Loner => return Some(Reason::Unbinnable),
            Role::Fragment { index, count } => {
                self.indexes.extend(index);
                self.expected = count.or(self.expected);
            }
            Role::Plain | Role::Terminator(Insertion::First) => {}
        }
        let full = self.items.len() as u64 >= self.expected.unwrap_or(limits.max_entries);
        full.then_some(if self.bytes >= limits.max_bytes { Reason::MaxBytes } else { Reason::MaxEntries })
    }

    fn meets_minimums(&self, limits: &Limits) -> bool {
        self.bytes >= limits.min_bytes && self.items.len() as u64 >= limits.min_entries
    }

    fn time_left(&self, limits: &Limits, now: Millis) -> Option<Duration> {
        let age = Duration::from_millis(now.saturating_sub(self.opened).max(0) as u64);
        limits.max_age.map(|most| most.saturating_sub(age))
    }
}

/// How ready a bin must be to leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pressure {
    /// Items are still coming, so only a bin that is full or too old leaves.
    Filling,
    /// No item waits, so a bin that has met its minimums leaves too.
    Idle,
    /// No item will come, so every bin leaves.
    Flush,
}

pub struct Bins<T> {
    limits: Limits,
    /// The open bins of each group, oldest first.
    groups: HashMap<String, Vec<Bin<T>>>,
    ungrouped: Vec<Bin<T>>,
    open: usize,
    closed: Vec<(Bin<T>, Reason)>,
    next_serial: u64,
}

impl<T> Default for Bins<T> {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

impl<T> Bins<T> {
    pub fn new(limits: Limits) -> Self {
        Self { limits, groups: HashMap::default(), ungrouped: Vec::new(), open: 0, closed: Vec::new(), next_serial: 0 }
    }

    /// The number of bins that can still be added to.
    pub fn open(&self) -> usize {
        self.open
    }

    /// Puts an item in the oldest bin of its group that has room for it, or else in a new one.
    #[inline]
    pub fn add(&mut self, group: Option<&str>, item: T, bytes: u64, role: Role, now: Millis) {
        let limits = &self.limits;
        let role = if bytes > limits.max_bytes { Role::Loner } else { role };
        let bins = match group {
            None => &mut self.ungrouped,
            Some(group) => match self.groups.get_mut(group) {
                Some(bins) => bins,
                None => self.groups.entry(group.to_owned()).or_default(),
            },
        };
        let place = match role {
            Role::Loner => None,
            Role::Terminator(Insertion::First | Insertion::Isolated) => {
                // Nothing that follows the terminator may join what came before it.
                self.open -= bins.len();
                self.closed.extend(bins.drain(..).map(|bin| (bin, Reason::Terminated)));
                None
            }
            _ => bins.iter_mut().position(|bin| bin.admits(bytes, role, limits)),
        };
        let place = place.unwrap_or_else(|| {
            let (items, indexes) = Default::default();
            bins.push(Bin {
                items,
                bytes: 0,
                opened: now,
                serial: self.next_serial,
                refusals: 0,
                indexes,
                expected: None,
            });
            self.next_serial += 1;
            self.open += 1;
            bins.len() - 1
        });
        if let Some(reason) = bins[place].push(item, bytes, role, limits) {
            self.open -= 1;
            self.closed.push((bins.remove(place), reason));
        }
    }

    /// Closes the bins that may leave. If too many would stay open, the oldest of those are closed as well.
    pub fn close(&mut self, pressure: Pressure, now: Millis) {
        self.close_ready(pressure, now);
        if self.open > self.limits.max_bins {
            if self.closed.is_empty() {
                self.evict(1);
            }
            // A bin that is large enough is a better one to lose than a bin that is merely old.
            self.close_ready(pressure.max(Pressure::Idle), now);
            self.evict(self.open.saturating_sub(self.limits.max_bins));
        }
    }

    /// Takes out the closed bins, oldest first.
    pub fn take_closed(&mut self) -> Vec<(Bin<T>, Reason)> {
        self.closed.sort_by_key(|(bin, _)| bin.serial);
        mem::take(&mut self.closed)
    }

    /// Whether [`Pressure::Idle`] would close a bin.
    pub fn has_large_enough(&self) -> bool {
        self.bins().any(|bin| bin.meets_minimums(&self.limits))
    }

    /// The time until a bin is too old.
    pub fn time_left(&self, now: Millis) -> Option<Duration> {
        self.bins().filter_map(|bin| bin.time_left(&self.limits, now)).min()
    }

    fn bins(&self) -> impl Iterator<Item = &Bin<T>> {
        self.groups.values().flatten().chain(&self.ungrouped)
    }

    fn close_ready(&mut self, pressure: Pressure, now: Millis) {
        let limits = self.limits;
        self.close_where(|bin| {
            if bin.bytes >= limits.max_bytes {
                Some(Reason::MaxBytes)
            } else if bin.meets_minimums(&limits) && (pressure >= Pressure::Idle || bin.refusals > PATIENCE) {
                Some(Reason::Minimums)
            } else {
                let expired = pressure == Pressure::Flush || bin.time_left(&limits, now) == Some(Duration::ZERO);
                expired.then_some(Reason::Timeout)
            }
        });
    }

    fn evict(&mut self, count: usize) {
        let mut serials: Vec<_> = self.bins().map(|bin| bin.serial).collect();
        serials.sort_unstable();
        let oldest_kept = serials.get(count).copied().unwrap_or(u64::MAX);
        self.close_where(|bin| (bin.serial < oldest_kept).then_some(Reason::TooManyBins));
    }

    fn close_where(&mut self, verdict: impl Fn(&Bin<T>) -> Option<Reason>) {
        let before = self.closed.len();
        for bins in self.groups.values_mut().chain([&mut self.ungrouped]) {
            let leaving = bins.extract_if(.., |bin| verdict(bin).is_some());
            self.closed.extend(leaving.filter_map(|bin| verdict(&bin).map(|reason| (bin, reason))));
        }
        self.open -= self.closed.len() - before;
        self.groups.retain(|_, bins| !bins.is_empty());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn released(bins: &mut Bins<char>, pressure: Pressure, now: Millis) -> Vec<(String, Reason)> {
        bins.close(pressure, now);
        bins.take_closed().into_iter().map(|(bin, reason)| (bin.items.into_iter().collect(), reason)).collect()
    }

    #[test]
    fn a_bin_ages_from_its_first_item() {
        let mut bins = Bins::new(Limits { max_age: Some(Duration::from_secs(2)), max_bins: 5, ..Limits::default() });
        assert_eq!(bins.time_left(0), None);
        bins.add(Some("x"), 'a', 1, Role::Plain, 1000);
        bins.add(Some("y"), 'b', 1, Role::Plain, 1500);
        bins.add(Some("x"), 'c', 1, Role::Plain, 2500);
        assert_eq!(released(&mut bins, Pressure::Idle, 2999), []);
        assert_eq!(released(&mut bins, Pressure::Filling, 3000), [("ac".into(), Reason::Timeout)]);
        assert_eq!(bins.time_left(3000), Some(Duration::from_millis(500)));
        assert_eq!(released(&mut bins, Pressure::Flush, 3000), [("b".into(), Reason::Timeout)]);
        assert_eq!(bins.open(), 0);
    }

    #[test]
    fn a_bin_that_is_large_enough_leaves_only_when_nothing_waits() {
        let mut bins = Bins::new(Limits { min_entries: 2, max_entries: 3, ..Limits::default() });
        "abcde".chars().for_each(|item| bins.add(None, item, 1, Role::Plain, 0));
        assert_eq!(released(&mut bins, Pressure::Filling, 0), [("abc".into(), Reason::MaxEntries)]);
        assert!(bins.has_large_enough());
        assert_eq!(released(&mut bins, Pressure::Idle, 0), [("de".into(), Reason::Minimums)]);
    }

    #[test]
    fn the_oldest_bins_make_room() {
        let mut bins = Bins::new(Limits { max_bins: 2, ..Limits::default() });
        "abcd".chars().for_each(|item| bins.add(Some(&item.to_string()), item, 1, Role::Plain, 0));
        let evicted = [("a".into(), Reason::TooManyBins), ("b".into(), Reason::TooManyBins)];
        assert_eq!(released(&mut bins, Pressure::Filling, 0), evicted);
        assert_eq!(bins.open(), 2);
    }
}
