//! Finds in linear time the first place where a match could start.
//!
//! The scout matches everything that the pattern does, and more where the pattern has parts that an automaton cannot
//! check. So it only ever spares the backtracker hopeless work, and never decides what a match is.

use regex_automata::{Input, meta};
use regex_syntax::hir::{Class, Dot, Hir, Look, Repetition};

use crate::syntax::{Anchor, Greed, Group, Node, line_endings};

pub(crate) struct Scout(meta::Regex);

impl Scout {
    /// Returns `None` if the automaton would be too large.
    pub fn new(root: &Node) -> Option<Self> {
        meta::Builder::new().build_from_hir(&relax(root, true)).ok().map(Self)
    }

    pub fn first_start(&self, text: &str, start: usize) -> Option<usize> {
        self.0.search(&Input::new(text).range(start..)).map(|found| found.start())
    }
}

/// `is_last` says that nothing follows the node, so it may consume the text that it should only look at.
fn relax(node: &Node, is_last: bool) -> Hir {
    let repeat = |min, max, greedy, body| Hir::repetition(Repetition { min, max, greedy, sub: Box::new(body) });
    let ending = |unix| Hir::class(Class::Unicode(line_endings(unix)));
    match node {
        Node::Char(set) => Hir::class(Class::Unicode(set.clone())),
        Node::Sequence(nodes) => {
            Hir::concat((1..).zip(nodes).map(|(place, node)| relax(node, is_last && place == nodes.len())).collect())
        }
        Node::Choice(nodes) => Hir::alternation(nodes.iter().map(|node| relax(node, is_last)).collect()),
        Node::Group(Group::Capture | Group::Atomic, body) => relax(body, is_last),
        Node::Group(Group::Ahead { negated: false }, body) if is_last => relax(body, true),
        Node::Repeat(times, body) => repeat(times.min, times.max, times.greed != Greed::Lazy, relax(body, false)),
        Node::Backreference { .. } | Node::Grapheme => repeat(0, None, false, Hir::dot(Dot::AnyChar)),
        Node::Anchor(Anchor::TextStart) => Hir::look(Look::Start),
        Node::Anchor(Anchor::TextEnd) => Hir::look(Look::End),
        Node::Anchor(Anchor::WordBoundary { unicode: false, negated: false }) => Hir::look(Look::WordAscii),
        Node::Anchor(Anchor::LineEnd { unix }) if is_last => {
            Hir::alternation(vec![ending(*unix), Hir::look(Look::End)])
        }
        Node::Anchor(Anchor::LastLineEnd { unix }) if is_last => {
            Hir::concat(vec![repeat(0, Some(2), true, ending(*unix)), Hir::look(Look::End)])
        }
        Node::Group(..) | Node::Anchor(_) => Hir::empty(),
    }
}
