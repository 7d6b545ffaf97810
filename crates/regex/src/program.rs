//! Decides how a search runs: backtracking while that is cheap, and a linear scan to skip the text where it is not.

use std::sync::OnceLock;

use crate::backtracker::{Backtracker, Effort};
use crate::scout::Scout;
use crate::syntax::{Greed, Group, Node};
use crate::translate::to_pcre;
use crate::{Groups, MatchError};

/// How many bytes of starting positions the backtracker tries before the scout takes over.
const NEARBY: usize = 512;

pub(crate) struct Program {
    root: Node,
    backtracker: Backtracker,
    /// Built on first need, which for most patterns and short texts never comes.
    scout: OnceLock<Option<Scout>>,
    /// A failed attempt at each position may read the rest of the text.
    may_be_quadratic: bool,
    /// The scout stops where the real match does, so calling it for every match does not read the text many times.
    scout_is_close: bool,
}

impl Program {
    pub fn new(root: Node, group_count: usize) -> Result<Self, String> {
        Ok(Self {
            backtracker: Backtracker::new(&to_pcre(&root, group_count), group_count)?,
            scout: OnceLock::new(),
            may_be_quadratic: !root.is_anchored() && root.longest().is_none(),
            scout_is_close: !root.any(|node| match node {
                Node::Group(group, _) => *group != Group::Capture,
                Node::Repeat(repeat, _) => repeat.greed == Greed::Possessive,
                node => matches!(node, Node::Backreference { .. } | Node::Grapheme),
            }),
            root,
        })
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    /// Finds the first match at or after `start`.
    #[inline]
    pub fn search(&self, text: &str, start: usize, groups: &mut Groups) -> Result<bool, MatchError> {
        let remaining = text.len().saturating_sub(start);
        let stay_near = remaining > NEARBY && self.may_be_quadratic && (self.scout_is_close || start == 0);
        let effort = Effort { steps: 1_000 + 4 * remaining, last_start: stay_near.then_some(start + NEARBY) };
        match self.backtracker.search(text, start, effort, groups) {
            Ok(found) if found || !stay_near => Ok(found),
            _ => self.search_with_scout(text, start, groups),
        }
    }

    fn search_with_scout(&self, text: &str, start: usize, groups: &mut Groups) -> Result<bool, MatchError> {
        let Some(first) = self.first_start(text, start) else { return Ok(false) };
        self.backtracker.search(text, first, Effort { steps: 50_000_000 + 50 * text.len(), last_start: None }, groups)
    }

    fn first_start(&self, text: &str, start: usize) -> Option<usize> {
        let Some(scout) = self.scout.get_or_init(|| Scout::new(&self.root)) else { return Some(start) };
        // `\G` stands for where the backtracker starts, so that must not move.
        scout.first_start(text, start).map(|first| if self.root.uses_previous_match() { start } else { first })
    }
}
