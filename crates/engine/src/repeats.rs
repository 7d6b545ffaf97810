//! Counting bulletins by kind, so that a storm is a few examples and a number.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::{HashMap, quality::FixedState};
use millrace_api::Level;
use millrace_flowfile::Millis;
use parking_lot::Mutex;

use crate::Bulletin;

/// How many kinds one component may have in a window, and all components until somebody takes them.
const KINDS_IN_WINDOW: usize = 20;
const WINDOW: Millis = 10_000;
const KINDS_UNTAKEN: usize = 1000;
const EXAMPLES: usize = 10;
const WORDS_COMPARED: usize = 50;

/// The bulletins of one component and level that have one [pattern](Bulletin::pattern).
#[derive(Clone, Debug)]
pub struct Repeats {
    pub count: u64,
    pub last: Millis,
    /// The first few, and at least one.
    pub examples: Vec<Bulletin>,
    /// There were too many patterns to keep apart, and these are the rest.
    pub is_mixed: bool,
}

impl Bulletin {
    /// The start of the message without what changes from one time to the next: words with a digit or a slash.
    pub fn pattern(&self) -> String {
        pattern(&self.message).collect::<Vec<_>>().join(" ")
    }
}

fn pattern(message: &str) -> impl Iterator<Item = &str> {
    let varies = |word: &str| word.bytes().any(|byte| byte.is_ascii_digit() || byte == b'/');
    message.split_ascii_whitespace().take(WORDS_COMPARED).map(move |word| if varies(word) { "#" } else { word })
}

/// The kinds that one component has had since its window began.
#[derive(Default)]
pub struct Kinds(Mutex<(Millis, Vec<u64>)>);

impl Kinds {
    fn admit(&self, kind: u64, time: Millis) -> bool {
        let (began, kinds) = &mut *self.0.lock();
        if !(*began..*began + WINDOW).contains(&time) {
            *began = time;
            kinds.clear();
        }
        if !kinds.contains(&kind) && kinds.len() < KINDS_IN_WINDOW {
            kinds.push(kind);
        }
        kinds.contains(&kind)
    }
}

/// A bulletin before any work is spent on it.
pub struct Occurrence<'a> {
    pub source: &'a str,
    pub level: Level,
    pub message: &'a str,
    pub time: Millis,
}

#[derive(Default)]
pub struct Tallies(Mutex<HashMap<u64, Repeats>>);

impl Tallies {
    /// `example` is called only for the first few of a kind.
    pub fn count(&self, occurrence: Occurrence<'_>, kinds: &Kinds, example: impl FnOnce() -> Bulletin) {
        let Occurrence { source, level, message, time } = occurrence;
        let mut hasher = FixedState::default().build_hasher();
        (source, level, "rest").hash(&mut hasher);
        let rest = hasher.finish();
        hasher.write_u8(0);
        pattern(message).for_each(|word| word.hash(&mut hasher));
        let own = hasher.finish();

        let (is_admitted, mut tallies) = (kinds.admit(own, time), self.0.lock());
        let is_mixed = !tallies.contains_key(&own) && (!is_admitted || tallies.len() >= KINDS_UNTAKEN);
        let none_yet = || Repeats { count: 0, last: time, examples: Vec::new(), is_mixed };
        let repeats = tallies.entry(if is_mixed { rest } else { own }).or_insert_with(none_yet);
        (repeats.count, repeats.last) = (repeats.count + 1, repeats.last.max(time));
        if repeats.examples.len() < EXAMPLES {
            repeats.examples.push(example());
        }
    }

    /// In the order in which they began.
    pub fn take(&self) -> Vec<Repeats> {
        let mut taken: Vec<_> = std::mem::take(&mut *self.0.lock()).into_values().collect();
        taken.sort_by_key(|repeats| repeats.examples[0].time);
        taken
    }
}
