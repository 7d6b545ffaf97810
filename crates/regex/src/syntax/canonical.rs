//! Canonical equivalence: an accented letter matches both as one character and as a letter followed by marks.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
pub(super) use unicode_normalization::char::is_combining_mark as is_mark;

use super::{CharSet, Group, Node, sets};
use crate::Flags;

/// The composed, partly composed and decomposed ways to write a character and its marks.
fn spellings(cluster: &str) -> BTreeSet<Vec<char>> {
    /// No character composes more than a letter and three marks.
    const MOST_PARTS: usize = 4;
    let decomposed: Vec<char> = cluster.nfd().collect();
    let mut orders = vec![decomposed.clone()];
    for promoted in 2..decomposed.len().min(MOST_PARTS) {
        let mut order = decomposed.clone();
        order[1..=promoted].rotate_right(1);
        orders.extend(order.iter().copied().nfd().eq(cluster.nfd()).then_some(order));
    }
    let mut spellings = BTreeSet::from([cluster.chars().collect::<Vec<_>>()]);
    for order in &orders {
        for composed in 1..=order.len().min(MOST_PARTS) {
            let (head, tail) = order.split_at(composed);
            spellings.insert(head.iter().copied().nfc().chain(tail.iter().copied()).collect());
        }
    }
    spellings
}

/// Matches a character and its marks, however they are spelled.
pub(super) fn literal(cluster: &str, flags: Flags) -> Node {
    let one = |character| Node::Char(sets::with_equivalents(sets::of([character]), flags));
    Node::Choice(
        spellings(cluster)
            .into_iter()
            .map(|spelling| Node::Sequence(spelling.into_iter().map(one).collect()))
            .collect(),
    )
}

/// Matches a member of `set` that no mark follows, or a letter and marks that compose to a member.
pub(super) fn class(set: CharSet) -> Node {
    static COMPOSED: LazyLock<Vec<char>> = LazyLock::new(|| {
        let has_marks = |&character: &char| character.nfd().nth(1).is_some_and(is_mark);
        (char::MIN..'\u{20000}').filter(has_marks).filter(|&character| character.nfc().eq([character])).collect()
    });
    let mut letters_by_marks: BTreeMap<Vec<char>, Vec<char>> = BTreeMap::new();
    for character in COMPOSED.iter().filter(|&&character| sets::contains(&set, character)) {
        for spelling in spellings(&character.to_string()).into_iter().filter(|spelling| spelling.len() > 1) {
            letters_by_marks.entry(spelling[1..].to_vec()).or_default().push(spelling[0]);
        }
    }
    let decomposed = letters_by_marks.into_iter().rev().map(|(marks, letters)| {
        let marks = marks.into_iter().map(|mark| sets::of([mark]));
        Node::Sequence([sets::of(letters)].into_iter().chain(marks).map(Node::Char).collect())
    });
    let mark = Node::Char(sets::property("M", Flags::NONE).unwrap_or_else(CharSet::empty));
    let alone = Node::Sequence(vec![Node::Char(set), Node::Group(Group::Ahead { negated: true }, Box::new(mark))]);
    Node::Choice(decomposed.chain([alone]).collect())
}
