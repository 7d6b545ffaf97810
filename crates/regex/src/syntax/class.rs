//! Character classes in square brackets, with their unions and intersections.

use super::cursor::{Cursor, Token};
use super::escape::{self, Escape};
use super::parser::DEEPEST;
use super::{CharSet, Node, sets};
use crate::PatternError;

/// Reads a class whose `[` has just been taken.
pub(super) fn parse(cursor: &mut Cursor, depth: usize) -> Result<CharSet, PatternError> {
    let start = cursor.index - 1;
    if depth > DEEPEST {
        return Err(cursor.error_at(start, format!("classes nest more than {DEEPEST} deep")));
    }
    let negated = cursor.next_verbatim() == Token::Plain('^');
    cursor.index = start + 1 + usize::from(negated);

    // The class is the intersection of its operands, each a union of members.
    let mut operands: Vec<CharSet> = Vec::new();
    let mut operand: Option<CharSet> = None;
    loop {
        let is_first = operand.is_none() && operands.is_empty();
        let member = if cursor.peek() == Token::End {
            return Err(cursor.error_at(start, "`[` is never closed"));
        } else if !is_first && cursor.eat("]") {
            break;
        } else if cursor.eat("&&") {
            operands.extend(operand.take());
            continue;
        } else if cursor.eat("[") {
            parse(cursor, depth + 1)?
        } else {
            member(cursor)?
        };
        operand.get_or_insert_with(CharSet::empty).union(&member);
    }
    let mut set = sets::negated(CharSet::empty());
    operands.iter().chain(&operand).for_each(|operand| set.intersect(operand));
    Ok(if negated { sets::negated(set) } else { set })
}

/// Reads a character, a range or a named class.
fn member(cursor: &mut Cursor) -> Result<CharSet, PatternError> {
    let start = cursor.index;
    let first = match element(cursor)? {
        Escape::Char(first) => first,
        Escape::Property(set) | Escape::Node(Node::Char(set)) => return Ok(set),
        Escape::Node(_) => return Err(cursor.error_at(start, "this escape cannot stand in a class")),
    };
    let dash = cursor.index;
    let last = if cursor.eat("-") && !matches!(cursor.peek(), Token::Plain('[' | ']') | Token::End) {
        match element(cursor)? {
            Escape::Char(last) if last >= first => last,
            _ => return Err(cursor.error_at(dash, r"`-` makes no valid range; write `\-` for a hyphen")),
        }
    } else {
        cursor.index = dash;
        first
    };
    Ok(sets::with_equivalents(sets::range(first, last), cursor.flags))
}

fn element(cursor: &mut Cursor) -> Result<Escape, PatternError> {
    match cursor.next() {
        Token::Plain('\\') => escape::parse(cursor, &[]),
        Token::Plain(character) | Token::Quoted(character) => Ok(Escape::Char(character.into())),
        Token::End => Err(cursor.error("expected `]`")),
    }
}
