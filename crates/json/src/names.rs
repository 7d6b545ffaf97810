//! Notices when a name repeats within an object, without keeping the names.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;

/// Up to this many names, comparing every pair is quicker than sorting.
const FEW: usize = 16;

/// The hashes of the names in each object that is still open.
#[derive(Debug, Clone, Default)]
pub(crate) struct NameLog(Vec<u64>);

impl NameLog {
    /// Starts an object, and gives the mark that closes it.
    #[inline]
    pub fn open(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn push(&mut self, name: &[u8]) {
        let mut hasher = FixedState::default().build_hasher();
        hasher.write(name);
        self.0.push(hasher.finish());
    }

    /// Whether a name may have repeated since `mark`. A false alarm costs only time.
    #[inline]
    pub fn close(&mut self, mark: usize) -> bool {
        let hashes = &mut self.0[mark..];
        let repeats = if hashes.len() <= FEW {
            (1..hashes.len()).any(|count| hashes[..count].iter().any(|&hash| hash == hashes[count]))
        } else {
            hashes.sort_unstable();
            hashes.windows(2).any(|pair| pair[0] == pair[1])
        };
        self.0.truncate(mark);
        repeats
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
