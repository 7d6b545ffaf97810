//! Java's pattern syntax, parsed into a tree in which flags and named classes are already resolved.

mod canonical;
mod class;
mod cursor;
mod escape;
mod parser;
mod sets;

pub(crate) use parser::parse;
pub(crate) use regex_syntax::hir::ClassUnicode as CharSet;
pub(crate) use sets::{contains, line_endings, negated, unicode_word};

pub(crate) struct Syntax {
    pub root: Node,
    /// The name of each capturing group, from group 1.
    pub names: Vec<Option<String>>,
}

#[derive(Clone)]
pub(crate) enum Node {
    /// Any one character of the set.
    Char(CharSet),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Group(Group, Box<Node>),
    Repeat(Repeat, Box<Node>),
    Anchor(Anchor),
    Backreference {
        group: usize,
        ignore_case: bool,
    },
    Grapheme,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Group {
    Capture,
    Atomic,
    Ahead { negated: bool },
    Behind { negated: bool },
}

#[derive(Clone, Copy)]
pub(crate) struct Repeat {
    pub min: u32,
    pub max: Option<u32>,
    pub greed: Greed,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Greed {
    Greedy,
    Lazy,
    Possessive,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Anchor {
    TextStart,
    TextEnd,
    PreviousMatchEnd,
    LineStart {
        unix: bool,
    },
    LineEnd {
        unix: bool,
    },
    /// The end of the text, or just before a line ending that closes it.
    LastLineEnd {
        unix: bool,
    },
    WordBoundary {
        unicode: bool,
        negated: bool,
    },
}

impl Node {
    pub const EMPTY: Self = Self::Sequence(Vec::new());

    /// Whether `test` holds for this node or any within it.
    pub fn any(&self, test: fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Sequence(nodes) | Self::Choice(nodes) => nodes.iter().any(|node| node.any(test)),
                Self::Group(_, body) | Self::Repeat(_, body) => body.any(test),
                _ => false,
            }
    }

    pub fn uses_previous_match(&self) -> bool {
        self.any(|node| matches!(node, Self::Anchor(Anchor::PreviousMatchEnd)))
    }

    /// The most characters that this can match, if there is a limit.
    pub fn longest(&self) -> Option<u32> {
        match self {
            Self::Char(_) => Some(1),
            Self::Sequence(nodes) => nodes.iter().try_fold(0u32, |sum, node| sum.checked_add(node.longest()?)),
            Self::Choice(nodes) => nodes.iter().try_fold(0, |most, node| Some(node.longest()?.max(most))),
            Self::Group(Group::Capture | Group::Atomic, body) => body.longest(),
            Self::Repeat(repeat, body) => body.longest()?.checked_mul(repeat.max?),
            Self::Group(..) | Self::Anchor(_) => Some(0),
            Self::Backreference { .. } | Self::Grapheme => None,
        }
    }

    /// The number of characters that this matches, if that is always the same.
    pub fn fixed_length(&self) -> Option<u32> {
        let varies = |node: &Self| match node {
            Self::Choice(nodes) => nodes.iter().any(|branch| branch.longest() != node.longest()),
            Self::Repeat(repeat, _) => repeat.max != Some(repeat.min),
            _ => false,
        };
        self.longest().filter(|_| !self.any_consuming(varies))
    }

    /// Like [`Self::any`], but does not enter look-aheads and look-behinds.
    fn any_consuming(&self, test: fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Sequence(nodes) | Self::Choice(nodes) => nodes.iter().any(|node| node.any_consuming(test)),
                Self::Group(Group::Capture | Group::Atomic, body) | Self::Repeat(_, body) => body.any_consuming(test),
                _ => false,
            }
    }

    /// Whether this can be matched from its end in steps of fixed length.
    pub fn can_step_back(&self) -> bool {
        !self.any_consuming(|node| match node {
            Self::Repeat(repeat, body) => repeat.max != Some(1) && body.fixed_length().is_none(),
            node => matches!(node, Self::Backreference { .. } | Self::Grapheme),
        })
    }

    /// Whether every match must begin at the start of the text.
    pub fn is_anchored(&self) -> bool {
        match self {
            Self::Sequence(nodes) => nodes.first().is_some_and(Self::is_anchored),
            Self::Choice(nodes) => nodes.iter().all(Self::is_anchored),
            Self::Group(Group::Capture | Group::Atomic, body) => body.is_anchored(),
            node => matches!(node, Self::Anchor(Anchor::TextStart)),
        }
    }
}
