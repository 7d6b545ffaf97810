//! The positions of a match and of its capturing groups.

use std::ops::Range;

/// The offset of a group that took no part in the match.
pub(crate) const UNSET: usize = usize::MAX;

/// Where the last match and its groups lie. Reuse one, with any patterns, and searching allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Groups {
    /// The start and end of each group in turn. Empty when there is no match.
    pub(crate) offsets: Vec<usize>,
}

impl Groups {
    pub const fn new() -> Self {
        Self { offsets: Vec::new() }
    }

    /// The byte range of a group, or `None` if it took no part in the match. Group 0 is the whole match.
    #[inline]
    pub fn range(&self, group: usize) -> Option<Range<usize>> {
        let &[start, end] = self.offsets.as_chunks().0.get(group)?;
        (start != UNSET).then_some(start..end)
    }

    /// What a group matched in `text`, which must be the text that was searched.
    #[inline]
    pub fn get<'t>(&self, text: &'t str, group: usize) -> Option<&'t str> {
        text.get(self.range(group)?)
    }

    /// Forgets the match, so that [`crate::Regex::find_next`] starts from the beginning.
    pub fn clear(&mut self) {
        self.offsets.clear();
    }
}
