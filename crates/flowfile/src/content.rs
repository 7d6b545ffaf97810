//! Content as an immutable value: a few bytes, or references to byte ranges in packs.

use std::{ops::Range, sync::Arc};

use bytes::Bytes;

/// A range of a pack's bytes. Offsets are logical: they do not count the pack's checksums.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub pack: u64,
    pub offset: u64,
    pub len: u64,
}

impl Extent {
    /// In a [`Chain`], this pack number stands for the chain's own literal bytes.
    pub const LITERAL: u64 = 0;

    #[inline]
    pub fn end(self) -> u64 {
        self.offset + self.len
    }

    #[inline]
    pub fn slice(self, range: Range<u64>) -> Self {
        Self { pack: self.pack, offset: self.offset + range.start, len: range.end - range.start }
    }

    #[inline]
    pub(crate) fn of(self, literals: &[u8]) -> &[u8] {
        &literals[self.offset as usize..self.end() as usize]
    }
}

/// A FlowFile's bytes. Cloning and slicing never copy stored data.
#[derive(Clone, Debug, Default)]
pub enum Content {
    #[default]
    Empty,
    /// Small content, which travels with its record.
    Inline(Bytes),
    Stored(Extent),
    Chain(Arc<Chain>),
}

impl Content {
    #[inline]
    pub fn len(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Inline(bytes) => bytes.len() as u64,
            Self::Stored(extent) => extent.len,
            Self::Chain(chain) => chain.ends.last().copied().unwrap_or(0),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A part of this content.
    ///
    /// # Panics
    /// If the range is not inside the content.
    #[inline]
    pub fn slice(&self, range: Range<u64>) -> Self {
        assert!(range.start <= range.end && range.end <= self.len(), "{range:?} is outside the content");
        match self {
            Self::Empty => Self::Empty,
            _ if range.is_empty() => Self::Empty,
            Self::Inline(bytes) => Self::Inline(bytes.slice(range.start as usize..range.end as usize)),
            Self::Stored(extent) => Self::Stored(extent.slice(range)),
            Self::Chain(chain) => chain.slice(range),
        }
    }

    /// The ranges of packs that this content keeps alive.
    pub fn extents(&self) -> impl Iterator<Item = Extent> {
        let extents = match self {
            Self::Empty | Self::Inline(_) => &[],
            Self::Stored(extent) => std::slice::from_ref(extent),
            Self::Chain(chain) => chain.parts(),
        };
        extents.iter().copied().filter(|extent| extent.pack != Extent::LITERAL)
    }

    /// The heap memory that the value itself takes.
    #[inline]
    pub fn memory(&self) -> usize {
        match self {
            Self::Inline(bytes) => bytes.len(),
            Self::Empty | Self::Stored(_) => 0,
            Self::Chain(chain) => chain.literals.len() + chain.parts.len() * size_of::<(Extent, u64)>(),
        }
    }

    /// The simplest content that consists of these parts, none of which may be empty.
    pub fn from_parts(parts: Vec<Extent>, literals: &[u8]) -> Self {
        match parts[..] {
            [only] if only.pack != Extent::LITERAL => Self::Stored(only),
            _ if parts.iter().all(|part| part.pack == Extent::LITERAL) => {
                Self::Inline(parts.iter().map(|part| part.of(literals)).collect::<Vec<_>>().concat().into())
            }
            _ => {
                let ends = parts.iter().scan(0, |end, part| {
                    *end += part.len;
                    Some(*end)
                });
                Self::Chain(Arc::new(Chain { ends: ends.collect(), parts, literals: literals.into() }))
            }
        }
    }
}

/// A concatenation of stored ranges and short literals, such as merged FlowFiles and their separators.
#[derive(Debug)]
pub struct Chain {
    parts: Vec<Extent>,
    /// Where each part ends in the whole.
    ends: Vec<u64>,
    literals: Box<[u8]>,
}

impl Chain {
    pub fn parts(&self) -> &[Extent] {
        &self.parts
    }

    pub fn literals(&self) -> &[u8] {
        &self.literals
    }

    /// The index of the part that holds `position`. Reading in order finds it at `hint` or just after.
    #[inline]
    pub(crate) fn locate(&self, position: u64, hint: usize) -> usize {
        let holds = |index: usize| {
            self.ends.get(index).is_some_and(|&end| position < end && position >= end - self.parts[index].len)
        };
        (hint..hint + 2)
            .find(|&index| holds(index))
            .unwrap_or_else(|| self.ends.partition_point(|&end| end <= position))
    }

    /// What part `index` has of `range`.
    #[inline]
    pub(crate) fn overlap(&self, index: usize, range: &Range<u64>) -> Extent {
        let (part, end) = (self.parts[index], self.ends[index]);
        let start = end - part.len;
        part.slice(range.start.max(start) - start..range.end.min(end) - start)
    }

    fn slice(&self, range: Range<u64>) -> Content {
        let first = self.locate(range.start, 0);
        let parts = (first..=self.locate(range.end - 1, first)).map(|index| self.overlap(index, &range));
        Content::from_parts(parts.collect(), &self.literals)
    }
}
