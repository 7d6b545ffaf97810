//! Numbered messages, a record of those that were acknowledged, and the audit of what was delivered.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    ops::Range,
    path::Path,
    sync::atomic::{AtomicU64, Ordering},
};

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;

/// One line that follows from its number. Most ride in the journal, and some need a pack.
pub fn message(number: u64) -> String {
    let repeats = if number.is_multiple_of(61) { 3000 } else { 1 + number % 9 };
    let word = format!("{:016x}", number.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    format!("{number} {}.", word.repeat(repeats as usize))
}

/// It lives in the test's memory, out of reach of what happens to the disk.
#[derive(Default)]
pub struct Ledger {
    next: AtomicU64,
    acknowledged: Mutex<BTreeSet<u64>>,
    pub requests: AtomicU64,
    pub files: AtomicU64,
}

impl Ledger {
    pub fn draw(&self, count: u64) -> Range<u64> {
        let first = self.next.fetch_add(count, Ordering::SeqCst);
        first..first + count
    }

    pub fn acknowledge(&self, numbers: Range<u64>, kind: &AtomicU64) {
        self.acknowledged.lock().extend(numbers);
        kind.fetch_add(1, Ordering::SeqCst);
    }

    /// Checks that the folder has every acknowledged message, and nothing but whole messages. Returns the figures.
    pub fn audit(&self, folder: &Path) -> Result<String> {
        let mut copies = BTreeMap::<u64, u64>::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            ensure!(!name.starts_with('.'), "the temporary file {name} was left behind");
            for line in fs::read_to_string(&path)?.split('\n') {
                let number = line.split(' ').next().and_then(|number| number.parse().ok());
                let number = number.filter(|number| line == message(*number));
                *copies.entry(number.with_context(|| format!("{name} is corrupt: {line:.80}"))?).or_default() += 1;
            }
        }
        let acknowledged = self.acknowledged.lock();
        let lost: Vec<_> = acknowledged.iter().filter(|number| !copies.contains_key(number)).collect();
        ensure!(lost.is_empty(), "{} acknowledged messages were lost, the first being {}", lost.len(), lost[0]);
        Ok(format!(
            "all {} acknowledged messages ({} requests, {} files) were delivered whole, {} of them more than once",
            acknowledged.len(),
            self.requests.load(Ordering::SeqCst),
            self.files.load(Ordering::SeqCst),
            acknowledged.iter().filter(|number| copies[number] > 1).count(),
        ))
    }
}
