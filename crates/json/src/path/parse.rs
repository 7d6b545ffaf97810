//! Parses the steps of a path, with the loose spellings that NiFi flows contain.

use std::sync::Arc;

use super::cursor::{Cursor, Parse};
use super::function::{Argument, Call, Function};
use super::{Path, Step, filter_parse};
use crate::string;

pub(super) fn whole_path(text: &str) -> Parse<Path> {
    let mut cursor = Cursor::new(text.trim_end_matches(' '));
    match cursor.peek() {
        None => Err(cursor.error("the path is empty")),
        Some(' ') => Err(cursor.error("a path cannot start with a space")),
        Some('$' | '@') => rooted_path(&mut cursor),
        // Without a root, the text reads as if `$.` came first.
        Some(_) => {
            let descends = cursor.eat(".");
            if cursor.peek() == Some('.') {
                return Err(cursor.error("a deep scan starts with '$..'"));
            }
            steps(&mut cursor, if descends { vec![Step::Descend] } else { Vec::new() })
        }
    }
}

/// Parses all that is left, starting at a `$` or `@`.
pub(super) fn rooted_path(cursor: &mut Cursor) -> Parse<Path> {
    cursor.take(1);
    match cursor.peek() {
        None => Ok(Path::new(Vec::new())),
        Some('.' | '[') => steps(cursor, Vec::new()),
        Some(_) => Err(cursor.error("expected '.' or '['")),
    }
}

fn steps(cursor: &mut Cursor, mut steps: Vec<Step>) -> Parse<Path> {
    if cursor.rest().ends_with('.') {
        cursor.take(cursor.rest().len() - 1);
        return Err(cursor.error("a path cannot end with '.'"));
    }
    loop {
        cursor.count_step()?;
        if cursor.eat("..") {
            steps.push(Step::Descend);
        } else {
            cursor.eat(".");
        }
        steps.push(step(cursor)?);
        if let [.., Step::Descend, Step::Call(_)] = steps[..] {
            return Err(cursor.error("a deep scan needs a name before a function"));
        }
        // NiFi overlooks one stray character at the end, so flows exist with paths like `$.a[0]]`.
        if cursor.rest().chars().nth(1).is_none() {
            return Ok(Path::new(gather_for_function(steps)));
        }
    }
}

/// `$..a.sum()` means `$.sum($..a)`: after a leading deep scan, a function sees all matches at once.
fn gather_for_function(mut steps: Vec<Step>) -> Vec<Step> {
    if let [Step::Descend, .., Step::Call(_)] = steps[..]
        && let Some(first_call) = steps.iter().position(|step| matches!(step, Step::Call(_)))
    {
        let matches = Path::new(steps.drain(..first_call).collect());
        if let Step::Call(call) = &mut steps[0] {
            *call = Arc::new(Call { function: call.function.clone(), arguments: vec![Argument::Path(matches)] });
        }
    }
    steps
}

fn step(cursor: &mut Cursor) -> Parse<Step> {
    if cursor.eat("*") {
        return Ok(Step::Wildcard);
    }
    if cursor.eat("[") {
        let step = bracketed(cursor.skip_spaces())?;
        return cursor.expect("]").map(|()| step);
    }
    let name = cursor.take_while(|character| !matches!(character, '.' | '[' | '(' | ' '));
    match cursor.peek() {
        Some(' ') => Err(cursor.error("write a name that has spaces in brackets, like ['my name']")),
        Some('(') => Ok(Step::Call(Arc::new(Call { function: Function::named(name), arguments: arguments(cursor)? }))),
        _ if name.is_empty() => Err(cursor.error("expected a name")),
        _ => Ok(Step::Name(string::escape(name).into())),
    }
}

fn bracketed(cursor: &mut Cursor) -> Parse<Step> {
    match cursor.peek() {
        Some('\'' | '"') => names(cursor),
        Some('0'..='9' | '-' | ':') => positions(cursor),
        _ if cursor.eat("*") => Ok(Step::Wildcard),
        _ if cursor.eat("?") => filter_parse::filter(cursor).map(|filter| Step::Filter(Arc::new(filter))),
        _ => Err(cursor.error("expected a name in quotes, an index, a slice, '*' or a filter")),
    }
}

fn names(cursor: &mut Cursor) -> Parse<Step> {
    let mut names: Vec<Box<str>> = vec![cursor.quoted()?.into()];
    while cursor.skip_spaces().eat(",") {
        if !matches!(cursor.skip_spaces().peek(), Some('\'' | '"')) {
            return Err(cursor.error("expected a name in quotes"));
        }
        names.push(cursor.quoted()?.into());
    }
    Ok(match <[_; 1]>::try_from(names) {
        Ok([name]) => Step::Name(name),
        Err(names) => Step::Names(names.into()),
    })
}

fn positions(cursor: &mut Cursor) -> Parse<Step> {
    let first = optional_index(cursor)?;
    if cursor.eat(":") {
        let to = optional_index(cursor)?;
        // NiFi accepts a stride, and selects every element all the same.
        cursor.take_while(|character| matches!(character, '0'..='9' | '-' | ':'));
        return first
            .or(to)
            .map(|_| Step::Slice(first, to))
            .ok_or_else(|| cursor.error("a slice needs a start or an end"));
    }
    let mut indexes = Vec::from_iter(first);
    while cursor.skip_spaces().eat(",") {
        indexes.push(optional_index(cursor.skip_spaces())?.ok_or_else(|| cursor.error("expected an index"))?);
    }
    Ok(Step::Indexes(indexes.into()))
}

fn optional_index(cursor: &mut Cursor) -> Parse<Option<i32>> {
    match cursor.take_while(|character| matches!(character, '0'..='9' | '-')) {
        "" => Ok(None),
        digits => digits.parse().map(Some).map_err(|_| cursor.error(format!("'{digits}' is not an index"))),
    }
}

fn arguments(cursor: &mut Cursor) -> Parse<Vec<Argument>> {
    cursor.take(1);
    let mut arguments = Vec::new();
    if cursor.peek() == Some(')') {
        // NiFi reads this bracket as the start of the next name, so steps after `first()` find nothing.
        return Ok(arguments);
    }
    loop {
        // NiFi passes over whatever cannot start an argument, such as `true` or a word in single quotes.
        cursor.take_while(|character| !matches!(character, '$' | '@' | '"' | '{' | '-' | '0'..='9' | ',' | ')'));
        match cursor.peek() {
            Some('$' | '@') => {
                arguments.push(Argument::Path(cursor.within(path_argument_length(cursor), rooted_path)?))
            }
            Some(',' | ')') | None => {}
            Some(_) => arguments.push(Argument::Literal(filter_parse::json_literal(cursor)?)),
        }
        if !cursor.skip_spaces().eat(",") {
            return cursor.expect(")").map(|()| arguments);
        }
    }
}

fn path_argument_length(cursor: &Cursor) -> usize {
    let mut open_calls = 0;
    cursor.distance_to(|bytes, at| {
        let ends = open_calls == 0 && matches!(bytes[at], b',' | b')' | b' ');
        open_calls += i32::from(bytes[at] == b'(') - i32::from(bytes[at] == b')');
        ends
    })
}
