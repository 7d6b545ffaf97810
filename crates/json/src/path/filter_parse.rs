//! Parses the condition inside `[?( )]`, and the literals that conditions and functions take.

use millrace_regex::Regex;

use super::cursor::{Cursor, Parse};
use super::filter::{Filter, Operand, Operator};
use super::parse::rooted_path;
use crate::number;
use crate::value::Value;

const OPERATOR_SYMBOLS: &[u8] = b"<>=~!";

/// Parses a condition with its round brackets.
pub(super) fn filter(cursor: &mut Cursor) -> Parse<Filter> {
    cursor.expect("(")?;
    let all = |cursor: &mut Cursor| separated(cursor, "&&", term).map(Filter::All);
    let any = cursor.nested(|cursor| separated(cursor, "||", all).map(Filter::Any))?;
    cursor.expect(")").map(|()| any)
}

fn separated<T>(cursor: &mut Cursor, separator: &str, item: impl Fn(&mut Cursor) -> Parse<T>) -> Parse<Vec<T>> {
    let mut items = vec![item(cursor)?];
    while cursor.skip_spaces().eat(separator) {
        items.push(item(cursor)?);
    }
    Ok(items)
}

fn term(cursor: &mut Cursor) -> Parse<Filter> {
    let negated = cursor.skip_spaces().eat("!");
    let not = |filter| Filter::Not(Box::new(filter));
    match cursor.skip_spaces().peek() {
        Some('$' | '@') => {}
        _ if negated => return cursor.nested(term).map(not),
        Some('(') => return filter(cursor),
        _ => {}
    }
    let left = operand(cursor)?;
    if matches!(cursor.skip_spaces().peek(), Some(')' | '&' | '|')) {
        let (Operand::Item(path) | Operand::Root(path)) = left else {
            return Err(cursor.error("expected an operator"));
        };
        return Ok(if negated { not(Filter::Exists(path)) } else { Filter::Exists(path) });
    }
    // As in NiFi, a `!` straight before a path has no effect on a comparison.
    Ok(Filter::Compare(left, operator(cursor)?, operand(cursor)?))
}

fn operator(cursor: &mut Cursor) -> Parse<Operator> {
    let name =
        match cursor.take_while(|character| character.is_ascii() && OPERATOR_SYMBOLS.contains(&(character as u8))) {
            "" => cursor.take_while(|character| character != ' '),
            symbols => symbols,
        };
    Operator::named(name).ok_or_else(|| cursor.error(format!("'{name}' is not an operator")))
}

fn operand(cursor: &mut Cursor) -> Parse<Operand> {
    match cursor.skip_spaces().peek() {
        Some('@') => cursor.within(path_length(cursor), rooted_path).map(Operand::Item),
        Some('$') => cursor.within(path_length(cursor), rooted_path).map(Operand::Root),
        Some('/') => pattern(cursor).map(Operand::Pattern),
        Some('[' | '{' | '"' | '\'') => json_literal(cursor).map(Operand::Literal),
        _ => {
            let word =
                cursor.take_while(|character| character.is_ascii_alphanumeric() || matches!(character, '-' | '.'));
            let problem = "expected a path, a number, true, false, null or a string in quotes";
            bare_word(word).map(Operand::Literal).ok_or_else(|| cursor.error(problem))
        }
    }
}

fn path_length(cursor: &Cursor) -> usize {
    cursor.distance_to(|bytes, at| match bytes[at] {
        b')' => !bytes[..at].ends_with(b"("),
        byte => byte == b' ' || OPERATOR_SYMBOLS.contains(&byte),
    })
}

fn pattern(cursor: &mut Cursor) -> Parse<Regex> {
    let pattern = cursor.delimited()?;
    let source = match cursor.take_while(|flag| "dixmsuU".contains(flag)) {
        "" => pattern.to_owned(),
        flags => format!("(?{flags}){pattern}"),
    };
    Regex::new(&source).map_err(|error| cursor.error(error.to_string()))
}

/// JSON, where strings may also have single quotes, or none.
pub(super) fn json_literal(cursor: &mut Cursor) -> Parse<Value<'static>> {
    match cursor.skip_spaces().peek() {
        Some('"' | '\'') => Ok(Value::Text(cursor.quoted()?.into())),
        Some('[') => Ok(Value::Array(items(cursor, "]", json_literal)?.into())),
        Some('{') => items(cursor, "}", |cursor| {
            let (Value::Text(name) | Value::Number(name)) = json_literal(cursor)? else {
                return Err(cursor.error("expected a name"));
            };
            cursor.expect(":")?;
            Ok((name, json_literal(cursor)?))
        })
        .map(Value::object),
        _ => match cursor.take_while(|character| !",:]})".contains(character)).trim() {
            "" => Err(cursor.error("expected a value")),
            word => Ok(match bare_word(word) {
                Some(Value::Number(_)) if word.contains(['.', 'e', 'E']) => {
                    word.parse().map_or_else(|_| Value::text(word), Value::double)
                }
                other => other.unwrap_or_else(|| Value::text(word)),
            }),
        },
    }
}

fn items<T>(cursor: &mut Cursor, close: &str, item: impl Fn(&mut Cursor) -> Parse<T>) -> Parse<Vec<T>> {
    cursor.take(1);
    if cursor.skip_spaces().eat(close) {
        return Ok(Vec::new());
    }
    let items = cursor.nested(|cursor| separated(cursor, ",", item))?;
    cursor.expect(close).map(|()| items)
}

fn bare_word(word: &str) -> Option<Value<'static>> {
    match word {
        "null" => Some(Value::Null),
        "true" => Some(Value::Bool(true)),
        "false" => Some(Value::Bool(false)),
        _ => number::is_decimal(word).then(|| Value::Number(word.to_owned().into())),
    }
}
