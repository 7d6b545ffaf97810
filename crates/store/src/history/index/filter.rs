//! Bloom filters over fields and their values, one for each block.
//!
//! A key sets four bits of one word, and there is a byte for each key, so one block in thirty is read in vain. The
//! words are dealt to shards by key, so a search reads only a sixteenth of an index for each of its keys.

use std::ops::Range;

pub const SHARDS: usize = 16;
const KEYS_PER_WORD: usize = 8;
const RECENT: usize = 1024;

/// A hash that is part of the stored format. It is blind to the case of ASCII letters.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    /// Stands for any value of the attribute.
    #[inline]
    pub fn attribute(name: &[u8]) -> Self {
        Self(0).with(name)
    }

    /// Stands for any value of one of an event's own fields.
    pub fn builtin(name: &str) -> Self {
        Self(1).with(name.as_bytes())
    }

    /// Stands for one value of the field.
    #[inline]
    pub fn with(self, value: &[u8]) -> Self {
        let (words, rest) = value.as_chunks();
        let short = || rest.iter().fold(0, |word, byte| word << 8 | u64::from(*byte));
        let last = value.last_chunk().map_or_else(short, |word| u64::from_le_bytes(*word));
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ (word | 0x2020_2020_2020_2020)) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        };
        let hash = words.iter().map(|word| u64::from_le_bytes(*word)).fold(self.0, mix);
        Self(mix(mix(hash, last), (value.len() as u64) << 6))
    }

    pub fn shard(self) -> usize {
        (self.0 >> 24) as usize % SHARDS
    }

    /// Its word among those of a block, and its bits there.
    #[inline]
    fn place(self, words: &Range<usize>) -> (usize, u64) {
        let bits = [0, 6, 12, 18].map(|shift| 1 << (self.0 >> shift & 63));
        let word = ((self.0 >> 32) * words.len() as u64) >> 32;
        (words.start + word as usize, bits[0] | bits[1] | bits[2] | bits[3])
    }
}

/// The keys of the block that is being indexed.
pub struct Keys {
    all: Vec<Key>,
    /// Catches most repeats, which would make the filter larger.
    recent: Box<[Key; RECENT]>,
}

impl Default for Keys {
    fn default() -> Self {
        Self { all: Vec::new(), recent: Box::new([Key::default(); RECENT]) }
    }
}

impl Keys {
    #[inline]
    pub fn add(&mut self, key: Key) {
        if std::mem::replace(&mut self.recent[key.0 as usize % RECENT], key) != key {
            self.all.push(key);
        }
    }

    /// Adds the field, and its value.
    #[inline]
    pub fn add_value(&mut self, field: Key, value: &[u8]) {
        self.add(field);
        self.add(field.with(value));
    }
}

/// The filters of a segment's blocks. A shard that was not read is empty, and lets everything pass.
#[derive(Clone, Default)]
pub struct Filters(pub [Vec<u64>; SHARDS]);

impl Filters {
    /// Takes the keys for a further block, and says which words of each shard are its.
    pub fn push(&mut self, keys: &mut Keys) -> Range<usize> {
        let start = self.0[0].len();
        let words = start..start + keys.all.len() / (SHARDS * KEYS_PER_WORD) + 1;
        self.0.iter_mut().for_each(|shard| shard.resize(words.end, 0));
        for key in keys.all.drain(..) {
            let (word, bits) = key.place(&words);
            self.0[key.shard()][word] |= bits;
        }
        keys.recent.fill(Key::default());
        words
    }

    pub fn may_have(&self, words: &Range<usize>, key: Key) -> bool {
        let (word, bits) = key.place(words);
        self.0[key.shard()].get(word).is_none_or(|word| word & bits == bits)
    }
}
