//! String literals. Their escapes are undone in two rounds: quotes before the expressions inside them are found,
//! and backslashes afterwards.

use super::{
    Compiler,
    lexer::{Kind, Token},
    ranges::{escaped_ranges, expression_ranges, halve_dollars_before_braces, halve_trailing_dollars, pieces},
};
use crate::{SyntaxError, node::Node};

impl Compiler<'_> {
    /// The value of a string, or of a name without quotes.
    pub(super) fn string(&mut self, token: Token<'_>) -> Result<Node, SyntaxError> {
        if token.kind != Kind::String {
            return Ok(literal(token.text));
        }
        let (text, dropped) = first_round(&token.text[1..token.text.len() - 1]);
        let mut nodes = Vec::new();
        let mut before = "";
        for (start, piece, is_expression) in pieces(&text, expression_ranges(&text)) {
            if !is_expression {
                before = piece;
                continue;
            }
            let in_source = |error: SyntaxError| {
                let offset = start + error.offset;
                SyntaxError::new(token.offset + 1 + offset + dropped.partition_point(|at| *at < offset), error.message)
            };
            let expression = self.outermost_expression(piece).map_err(in_source)?;
            let before = std::mem::take(&mut before);
            let before = if expression.is_attribute() { halve_trailing_dollars(before) } else { before };
            nodes.extend((!before.is_empty()).then(|| literal(before)));
            nodes.push(expression.into_text_argument().map_err(in_source)?);
        }
        nodes.extend((nodes.is_empty() || !before.is_empty()).then(|| literal(before)));
        Ok(if nodes.len() == 1 { nodes.remove(0) } else { Node::Concat(nodes.into()) })
    }
}

/// Undoes `\'`, `\"`, `\n`, `\r` and `\t`. Also gives the places in the result where a backslash was dropped.
fn first_round(raw: &str) -> (String, Vec<usize>) {
    let (mut text, mut dropped) = (String::with_capacity(raw.len()), Vec::new());
    let mut chars = raw.chars();
    while let Some(c) = chars.next() {
        let Some(escaped) = (c == '\\').then(|| chars.next()).flatten() else {
            text.push(c);
            continue;
        };
        let meant = match escaped {
            '\'' | '"' => escaped,
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            _ => {
                text.extend(['\\', escaped]);
                continue;
            }
        };
        dropped.push(text.len());
        text.push(meant);
    }
    (text, dropped)
}

fn literal(text: &str) -> Node {
    let mut value = String::with_capacity(text.len());
    for (_, piece, escaped) in pieces(text, escaped_ranges(text)) {
        second_round(&if escaped { halve_dollars_before_braces(piece) } else { piece.into() }, &mut value);
    }
    Node::Literal(Some(value.into()))
}

/// Makes one backslash of two, keeps one that comes before anything else, and drops one at the end.
fn second_round(text: &str, out: &mut String) {
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match (c == '\\').then(|| chars.next()) {
            None | Some(Some('\\')) => out.push(c),
            Some(Some('n')) => out.push('\n'),
            Some(Some('r')) => out.push('\r'),
            Some(Some(other)) => out.extend([c, other]),
            Some(None) => {}
        }
    }
}
