//! Attributes, kept as logs of writes in which the latest entry for a name wins.
//!
//! A log is one string, so a FlowFile's attributes cost one allocation. The tail of a log is at once the undo
//! record of an edit, its journal entry and its provenance.

use std::{collections::BTreeMap, fmt, ops::Range, sync::Arc};

/// One write. A value of `None` removes the name.
pub type Entry<'a> = (&'a str, Option<&'a str>);

/// Lengths are written in ASCII digits of six bits, which keeps the log valid UTF-8.
const DIGIT_BITS: u32 = 6;
const MORE_DIGITS: u8 = 1 << DIGIT_BITS;

/// Logs shorter than this keep their overwritten entries.
const COMPACT_FROM: usize = 1024;

/// Room for the next few processors' edits, which spares each of them a reallocation.
const GROWTH: usize = 96;

/// A sequence of attribute writes. Each is its name, its value and then their lengths, so it reads from the end.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct AttributeLog(String);

impl AttributeLog {
    pub fn with_capacity(bytes: usize) -> Self {
        Self(String::with_capacity(bytes))
    }

    #[inline]
    pub fn push(&mut self, name: &str, value: Option<&str>) {
        self.0.reserve(name.len() + value.map_or(0, str::len) + 2);
        self.0.push_str(name);
        self.0.push_str(value.unwrap_or_default());
        self.push_length(value.map_or(0, |value| value.len() + 1));
        self.push_length(name.len());
    }

    #[inline]
    pub fn set(&mut self, name: &str, value: &str) {
        self.push(name, Some(value));
    }

    #[inline]
    fn push_length(&mut self, length: usize) {
        if length < usize::from(MORE_DIGITS) {
            return self.0.push(char::from(length as u8 & (MORE_DIGITS - 1)));
        }
        let digits = length.ilog2() / DIGIT_BITS;
        for digit in (0..=digits).rev() {
            let bits = (length >> (digit * DIGIT_BITS)) as u8 & (MORE_DIGITS - 1);
            self.0.push(char::from(if digit == digits { bits } else { bits | MORE_DIGITS }));
        }
    }

    /// Appends the entries that `other` has between two of its earlier sizes.
    #[inline]
    pub fn extend_from(&mut self, other: &Self, range: Range<usize>) {
        self.0.push_str(&other.0[range]);
    }

    #[inline]
    pub fn append(&mut self, other: &Self) {
        self.0.push_str(&other.0);
    }

    /// Appends a copy of a range of its own entries, and returns the copy's range.
    pub fn repeat(&mut self, range: Range<usize>) -> Range<usize> {
        let start = self.size();
        self.0.extend_from_within(range);
        start..self.size()
    }

    /// Whether two ranges hold the same writes.
    #[inline]
    pub fn ranges_equal(&self, one: &Range<usize>, other: &Range<usize>) -> bool {
        same_bytes(&self.0.as_bytes()[one.clone()], &self.0.as_bytes()[other.clone()])
    }

    /// The size in bytes, which also marks a place to [`truncate`](Self::truncate) to.
    #[inline]
    pub fn size(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn truncate(&mut self, size: usize) {
        self.0.truncate(size);
    }

    /// The latest write to `name`, if there is one.
    #[inline]
    pub fn latest(&self, name: &str) -> Option<Option<&str>> {
        let (bytes, mut end) = (self.0.as_bytes(), self.0.len());
        while let Some(entry) = Span::before(bytes, end) {
            if entry.value - entry.name == name.len() && same_bytes(&bytes[entry.name..entry.value], name.as_bytes()) {
                return Some(entry.value_in(&self.0));
            }
            end = entry.name;
        }
        None
    }

    /// Every write, the latest first.
    #[inline]
    pub fn entries(&self) -> Entries<'_> {
        Entries(&self.0)
    }

    /// The writes between two earlier sizes, the latest first.
    #[inline]
    pub fn entries_in(&self, range: Range<usize>) -> Entries<'_> {
        Entries(&self.0[range])
    }

    /// What a stack of logs amounts to, where earlier logs hide later ones.
    pub fn resolve<'a>(layers: impl IntoIterator<Item = &'a Self>) -> BTreeMap<&'a str, &'a str> {
        let latest = latest_entries(layers.into_iter().flat_map(Self::entries));
        latest.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}

fn latest_entries<'a>(entries: impl Iterator<Item = Entry<'a>>) -> BTreeMap<&'a str, Option<&'a str>> {
    let mut latest = BTreeMap::new();
    for (name, value) in entries {
        latest.entry(name).or_insert(value);
    }
    latest
}

/// Where one entry's name starts, its value starts, and its value ends.
struct Span {
    name: usize,
    value: usize,
    end: usize,
    is_removal: bool,
}

impl Span {
    /// The entry that ends at `end`.
    #[inline(always)]
    fn before(bytes: &[u8], mut end: usize) -> Option<Self> {
        let &[value_digit, name_digit] = bytes.get(..end)?.last_chunk()?;
        let (name_length, value_length) = if (value_digit | name_digit) < MORE_DIGITS {
            end -= 2;
            (usize::from(name_digit), usize::from(value_digit))
        } else {
            (pop_length(bytes, &mut end), pop_length(bytes, &mut end))
        };
        let value = end - value_length.saturating_sub(1);
        Some(Self { name: value - name_length, value, end, is_removal: value_length == 0 })
    }

    #[inline(always)]
    fn value_in<'a>(&self, log: &'a str) -> Option<&'a str> {
        (!self.is_removal).then(|| &log[self.value..self.end])
    }
}

/// A log's writes, the latest first.
pub struct Entries<'a>(&'a str);

impl<'a> Iterator for Entries<'a> {
    type Item = Entry<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Entry<'a>> {
        let (log, span) = (self.0, Span::before(self.0.as_bytes(), self.0.len())?);
        let (earlier, name) = log[..span.value].split_at(span.name);
        self.0 = earlier;
        Some((name, span.value_in(log)))
    }
}

/// `==` without a call into the C library, which costs more than comparing a name does.
#[inline(always)]
pub fn same_bytes(one: &[u8], other: &[u8]) -> bool {
    #[inline(always)]
    fn same_ends<const N: usize>(one: &[u8], other: &[u8]) -> bool {
        one.last_chunk::<N>() == other.last_chunk::<N>() && one.first_chunk::<N>() == other.first_chunk::<N>()
    }
    one.len() == other.len()
        && match one.len() {
            0 => true,
            length @ 1..4 => one[length / 2] == other[length / 2] && same_ends::<1>(one, other),
            4..8 => same_ends::<4>(one, other),
            8..=16 => same_ends::<8>(one, other),
            17..=32 => same_ends::<16>(one, other),
            _ => one == other,
        }
}

/// Whether two writes give the same value.
#[inline(always)]
pub fn same_value(one: Option<&str>, other: Option<&str>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => same_bytes(one.as_bytes(), other.as_bytes()),
        _ => one.is_none() && other.is_none(),
    }
}

#[inline]
fn pop_length(bytes: &[u8], end: &mut usize) -> usize {
    let (mut length, mut shift) = (0, 0);
    loop {
        *end -= 1;
        let digit = bytes[*end];
        length |= usize::from(digit & (MORE_DIGITS - 1)) << shift;
        if digit < MORE_DIGITS {
            return length;
        }
        shift += DIGIT_BITS;
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for AttributeLog {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(pairs: I) -> Self {
        let mut log = Self::default();
        pairs.into_iter().for_each(|(name, value)| log.set(name, value));
        log
    }
}

impl fmt::Debug for AttributeLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        latest_entries(self.entries()).fmt(f)
    }
}

/// A FlowFile's attributes: its own, over those that it shares with its siblings. `uuid` is derived, not stored.
#[derive(Clone, Debug, Default)]
pub struct Attributes {
    pub shared: Option<Arc<AttributeLog>>,
    pub own: AttributeLog,
}

impl Attributes {
    #[inline]
    pub fn get(&self, name: &str) -> Option<&str> {
        self.own.latest(name).or_else(|| self.shared.as_ref()?.latest(name)).flatten()
    }

    pub fn layers(&self) -> impl Iterator<Item = &AttributeLog> {
        std::iter::once(&self.own).chain(self.shared.as_deref())
    }

    pub fn to_map(&self) -> BTreeMap<&str, &str> {
        AttributeLog::resolve(self.layers())
    }

    /// Applies a range of `edits`. A FlowFile that goes round a loop sheds its overwritten values now and then.
    #[inline]
    pub fn apply(&mut self, edits: &AttributeLog, range: Range<usize>) {
        let before = self.own.size();
        if self.own.0.capacity() - before < range.len() {
            self.own.0.reserve_exact(range.len() + GROWTH.max(before / 2));
        }
        self.own.extend_from(edits, range);
        let after = self.own.size();
        if after >= COMPACT_FROM && after.leading_zeros() < before.leading_zeros() {
            self.compact();
        }
    }

    #[cold]
    fn compact(&mut self) {
        let mut compact = AttributeLog::default();
        for (name, value) in latest_entries(self.own.entries()) {
            let hides_shared = || self.shared.as_ref().is_some_and(|shared| shared.latest(name).is_some());
            if value.is_some() || hides_shared() {
                compact.push(name, value);
            }
        }
        self.own = compact;
    }
}

impl From<AttributeLog> for Attributes {
    fn from(own: AttributeLog) -> Self {
        Self { shared: None, own }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_write_wins_at_any_length() {
        for length in [0, 1, 62, 63, 64, 4095, 4096, 300_000] {
            let (name, value) = ("é".repeat(length / 2 + 1), "x".repeat(length));
            let mut log = AttributeLog::default();
            log.set(&name, "old");
            log.set("gone", "1");
            log.set(&name, &value);
            log.push("gone", None);
            assert_eq!(log.latest(&name), Some(Some(value.as_str())));
            assert_eq!(log.latest("gone"), Some(None));
            assert_eq!(log.latest("other"), None);
            assert_eq!(AttributeLog::resolve([&log]), BTreeMap::from([(name.as_str(), value.as_str())]));
        }
    }

    #[test]
    fn a_loop_does_not_grow_the_log() {
        let shared = Arc::new(AttributeLog::from_iter([("hidden", "1"), ("kept", "2")]));
        let mut attributes = Attributes { shared: Some(shared), own: AttributeLog::default() };
        attributes.own.push("hidden", None);
        for round in 0..10_000 {
            let edit = AttributeLog::from_iter([("round", round.to_string().as_str())]);
            attributes.apply(&edit, 0..edit.size());
        }
        assert!(attributes.own.size() < COMPACT_FROM);
        assert_eq!(attributes.to_map(), BTreeMap::from([("kept", "2"), ("round", "9999")]));
    }
}
