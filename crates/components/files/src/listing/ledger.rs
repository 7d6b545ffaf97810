//! The set of files that a processor has dealt with, kept in its state so that it changes in the same commit.
//!
//! Each key is `files.v1.` and its first fingerprint. Its value is fingerprints of 16 hex digits, with spaces between.

use std::fmt::{self, Display, Write};

use foldhash::HashMap;
use millrace_api::Context;
use uuid::Uuid;

const PREFIX: &str = "files.v1.";
/// Forgetting one file rewrites no more fingerprints than this.
const PER_KEY: usize = 256;

/// Stands for one version of one file. It is stored, so the way it is made must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(folder: &str, name: &str, version: &[i128]) -> Self {
        let mut bytes = Vec::with_capacity(folder.len() + name.len() + size_of_val(version));
        bytes.extend(folder.bytes().chain(name.bytes()).chain(version.iter().flat_map(|part| part.to_le_bytes())));
        let (high, low) = Uuid::new_v5(&Uuid::NAMESPACE_URL, &bytes).as_u64_pair();
        Self(high ^ low)
    }
}

impl Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// The stored set, as one scan sees it.
#[derive(Default)]
pub struct Ledger {
    groups: Vec<Vec<Fingerprint>>,
    /// Whether the scan has met each file.
    met: HashMap<Fingerprint, bool>,
}

impl Ledger {
    pub fn load(cx: &Context) -> Self {
        let parse = |text: &str| u64::from_str_radix(text, 16).ok().map(Fingerprint);
        let values = cx.state_entries().into_iter().filter(|(key, _)| key.starts_with(PREFIX));
        let groups: Vec<Vec<_>> = values.map(|(_, value)| value.split(' ').filter_map(parse).collect()).collect();
        Self { met: groups.iter().flatten().map(|&file| (file, false)).collect(), groups }
    }

    pub fn is_empty(&self) -> bool {
        self.met.is_empty()
    }

    /// Notes that the file is still there, and says whether it is in the set.
    pub fn meet(&mut self, file: Fingerprint) -> bool {
        self.met.get_mut(&file).map(|met| *met = true).is_some()
    }

    /// Drops the files that a complete scan did not meet, so that the set is never larger than the folder.
    pub fn forget_missing(self, cx: &mut Context) {
        for group in &self.groups {
            let kept: Vec<_> = group.iter().copied().filter(|file| self.met[file]).collect();
            if kept.len() < group.len() {
                Self::remove(cx, group);
                Self::add(cx, &kept);
            }
        }
    }

    /// Stores files that are not in the set.
    pub fn add(cx: &mut Context, files: &[Fingerprint]) {
        for group in files.chunks(PER_KEY) {
            let mut value = String::with_capacity(group.len() * 17);
            for file in group {
                write!(value, "{file} ").ok();
            }
            value.pop();
            cx.set_state(&key(group), value);
        }
    }

    /// Undoes the [`add`](Self::add) of just these files.
    pub fn remove(cx: &mut Context, files: &[Fingerprint]) {
        files.chunks(PER_KEY).for_each(|group| cx.remove_state(&key(group)));
    }
}

fn key(group: &[Fingerprint]) -> String {
    format!("{PREFIX}{}", group[0])
}
