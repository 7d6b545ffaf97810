//! Everything that starts with a backslash.

use super::cursor::{Cursor, Token};
use super::{Anchor, CharSet, Node, sets};
use crate::{Flags, PatternError};

pub(super) enum Escape {
    /// A code point, which may be half of a surrogate pair.
    Char(u32),
    /// `\p{...}` or `\P{...}`.
    Property(CharSet),
    Node(Node),
}

/// Reads an escape whose backslash has just been taken. `names` lists the groups opened so far.
pub(super) fn parse(cursor: &mut Cursor, names: &[Option<String>]) -> Result<Escape, PatternError> {
    let start = cursor.index - 1;
    let Token::Plain(letter) = cursor.next_verbatim() else {
        return Err(cursor.error_at(start, "the last backslash escapes nothing"));
    };
    let unicode = cursor.has(Flags::UNICODE_CHARACTER_CLASS);
    let ignore_case = cursor.has(Flags::CASE_INSENSITIVE);
    let anchor = |anchor| Some(Escape::Node(Node::Anchor(anchor)));
    let backreference = |group| Escape::Node(Node::Backreference { group, ignore_case });
    let negated_if_capital = |set| if letter.is_ascii_uppercase() { sets::negated(set) } else { set };

    let escape = match letter {
        'A' => anchor(Anchor::TextStart),
        'z' => anchor(Anchor::TextEnd),
        'Z' => anchor(Anchor::LastLineEnd { unix: cursor.has(Flags::UNIX_LINES) }),
        'G' => anchor(Anchor::PreviousMatchEnd),
        'b' if cursor.eat("{g}") => return Err(cursor.error_at(start, r"`\b{g}` is not supported; match `\X` instead")),
        'b' | 'B' => anchor(Anchor::WordBoundary { unicode, negated: letter == 'B' }),
        'N' => return Err(cursor.error_at(start, r"`\N{name}` is not supported; write the character or `\x{code}`")),
        'X' => Some(Escape::Node(Node::Grapheme)),
        'R' => sets::shorthand('v', unicode).map(|single| {
            let pair = Node::Sequence(vec![Node::Char(sets::of(['\r'])), Node::Char(sets::of(['\n']))]);
            Escape::Node(Node::Choice(vec![pair, Node::Char(single)]))
        }),
        '1'..='9' => Some(backreference(group_number(cursor, letter, names.len()))),
        'k' => {
            cursor.expect("<")?;
            let name = Some(group_name(cursor)?);
            let index = names.iter().position(|known| *known == name);
            Some(backreference(1 + index.ok_or_else(|| cursor.error_at(start, "no earlier group has this name"))?))
        }
        'p' | 'P' => {
            let name = property_name(cursor)?;
            let set = sets::property(&name, cursor.flags);
            let set = set.ok_or_else(|| cursor.error_at(start, format!("`{name}` is not a character property")))?;
            Some(Escape::Property(negated_if_capital(set)))
        }
        _ => match sets::shorthand(letter.to_ascii_lowercase(), unicode) {
            Some(set) => Some(Escape::Node(Node::Char(negated_if_capital(set)))),
            None => code_point(cursor, letter).map(Escape::Char),
        },
    };
    escape.ok_or_else(|| cursor.error_at(start, format!(r"`\{letter}` starts no valid escape")))
}

/// Reads `name>`.
pub(super) fn group_name(cursor: &mut Cursor) -> Result<String, PatternError> {
    let name = cursor.take_while(|character| character.is_ascii_alphanumeric());
    if name.starts_with(char::is_alphabetic) && cursor.eat(">") {
        return Ok(name);
    }
    Err(cursor.error("a group's name is a letter, then letters and digits, then `>`"))
}

/// Further digits belong to a backreference only while it still names a group.
fn group_number(cursor: &mut Cursor, first: char, groups: usize) -> usize {
    let mut group = first as usize - '0' as usize;
    while let Some(longer) = cursor.take(|c| Some(group * 10 + c.to_digit(10)? as usize).filter(|&n| n <= groups)) {
        group = longer;
    }
    group
}

fn property_name(cursor: &mut Cursor) -> Result<String, PatternError> {
    if !cursor.eat("{") {
        return cursor.take(|letter| Some(letter.into())).ok_or_else(|| cursor.error("expected a property's name"));
    }
    let name = cursor.take_while(|character| character != '}');
    cursor.expect("}")?;
    Ok(name)
}

fn code_point(cursor: &mut Cursor, letter: char) -> Option<u32> {
    match letter {
        'a' => Some(0x07),
        't' => Some(0x09),
        'n' => Some(0x0A),
        'f' => Some(0x0C),
        'r' => Some(0x0D),
        'e' => Some(0x1B),
        'c' => cursor.take(|control| Some(u32::from(control) ^ 0x40)),
        '0' => {
            let mut code = cursor.take(|digit| digit.to_digit(8))?;
            for _ in 0..2 {
                code = cursor.take(|digit| Some(code * 8 + digit.to_digit(8)?).filter(|&n| n <= 0xFF)).unwrap_or(code);
            }
            Some(code)
        }
        'x' if cursor.eat("{") => {
            let code = u32::from_str_radix(&cursor.take_while(|digit| digit.is_ascii_hexdigit()), 16).ok()?;
            (code <= char::MAX.into() && cursor.eat("}")).then_some(code)
        }
        'x' => hex(cursor, 2),
        'u' => {
            let unit = hex(cursor, 4)?;
            let after = cursor.index;
            if let 0xD800..0xDC00 = unit
                && cursor.eat(r"\u")
                && let Some(low @ 0xDC00..0xE000) = hex(cursor, 4)
            {
                return Some(0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00));
            }
            cursor.index = after;
            Some(unit)
        }
        _ => (!letter.is_ascii_alphabetic()).then_some(letter.into()),
    }
}

fn hex(cursor: &mut Cursor, digits: usize) -> Option<u32> {
    (0..digits).try_fold(0, |code, _| Some(code * 16 + cursor.take(|digit| digit.to_digit(16))?))
}
