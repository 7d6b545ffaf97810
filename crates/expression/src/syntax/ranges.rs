//! Finds the expressions in a text before any is parsed, and undoes `$$`.
//!
//! NiFi's rules here are odd in places, such as a count of dollars that runs on across braces and quoted strings.
//! They decide what existing flows produce, so they are kept.

use std::ops::Range;

/// Where each `${…}` is. One that is never closed is plain text.
pub(crate) fn expression_ranges(text: &str) -> Vec<Range<usize>> {
    braced_ranges(text, false)
}

/// Where each `$${…}` is, with all of its dollars.
pub(super) fn escaped_ranges(text: &str) -> Vec<Range<usize>> {
    braced_ranges(text, true)
}

fn braced_ranges(text: &str, escaped: bool) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut bytes = text.bytes().enumerate();
    let mut escapes = Escapes::default();
    let (mut start, mut depth, mut dollars) = (0, 0_usize, 0_usize);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\'' | b'"' if depth > 0 && !escapes.apply() => {
                skip_string(&mut bytes, byte);
                continue;
            }
            b'{' if depth > 0 => depth += 1,
            b'{' if escapes.previous == b'$' && dollars.is_multiple_of(2) == escaped => {
                let free = ranges.last().map_or(0, |range| range.end);
                start = if escaped { text.floor_char_boundary(at.saturating_sub(dollars)).max(free) } else { at - 1 };
                depth = 1;
            }
            b'}' if depth == 0 => continue,
            b'}' => {
                depth -= 1;
                ranges.extend((depth == 0).then_some(start..at + 1));
            }
            b'$' => dollars += 1,
            b'{' | b'\\' => {}
            _ => dollars = 0,
        }
        escapes.pass(byte);
    }
    ranges
}

fn skip_string(bytes: &mut impl Iterator<Item = (usize, u8)>, quote: u8) {
    let mut escapes = Escapes::default();
    for (_, byte) in bytes {
        if byte == quote && !escapes.apply() {
            return;
        }
        escapes.pass(byte);
    }
}

/// Tracks whether a quote would be escaped: it follows a backslash, and there has been an odd number of them so far.
#[derive(Default)]
struct Escapes {
    previous: u8,
    odd: bool,
}

impl Escapes {
    fn apply(&self) -> bool {
        self.odd && self.previous == b'\\'
    }

    fn pass(&mut self, byte: u8) {
        self.odd ^= byte == b'\\';
        self.previous = byte;
    }
}

/// Splits a text at the edges of `ranges`. Each piece comes with its offset and with whether it is one of them.
pub(super) fn pieces(text: &str, ranges: Vec<Range<usize>>) -> impl Iterator<Item = (usize, &str, bool)> {
    let edges = ranges.into_iter().flat_map(|range| [(range.start, false), (range.end, true)]);
    let mut start = 0;
    let pieces = edges.chain([(text.len(), false)]).map(move |(end, inside)| {
        let start = std::mem::replace(&mut start, end);
        (start, &text[start..end], inside)
    });
    pieces.filter(|(_, piece, _)| !piece.is_empty())
}

/// Makes `$` of each `$$` before the first brace.
pub(super) fn halve_leading_dollars(text: &str) -> String {
    let (before, after) = text.split_at(text.find('{').unwrap_or(text.len()));
    before.replace("$$", "$") + after
}

pub(super) fn halve_trailing_dollars(text: &str) -> &str {
    &text[..text.len() - (text.len() - text.trim_end_matches('$').len()) / 2]
}

/// Makes `$` of each `$$` that leads up to a brace.
pub(super) fn halve_dollars_before_braces(text: &str) -> String {
    let halve = |piece: &str| match piece.strip_suffix('{') {
        Some(before) => format!("{}{{", halve_trailing_dollars(before)),
        None => piece.into(),
    };
    text.split_inclusive('{').map(halve).collect()
}
