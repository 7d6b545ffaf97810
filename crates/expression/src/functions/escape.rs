//! Escaping for JSON, XML, HTML and CSV, with the results of Apache Commons Text.

use std::{collections::HashMap, fmt::Write, sync::LazyLock};

use super::{Function, Input};
use crate::{
    EvaluationError,
    error::{Result, excerpt},
    text::Text,
    value::{Outcome, Type, Value},
};

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("escapeJson", Input::Text, &[], Type::Text, |subject, _| escape_json(subject)),
    Function::on_text_or_empty("escapeXml", &[], |text, _| escape_markup(text, Markup::Xml)),
    Function::on_text_or_empty("escapeHtml3", &[], |text, _| escape_markup(text, Markup::Html3)),
    Function::on_text_or_empty("escapeHtml4", &[], |text, _| escape_markup(text, Markup::Html4)),
    Function::on_text_or_empty("escapeCsv", &[], |text, _| match text.contains([',', '"', '\r', '\n']) {
        true => Value::built(format!("\"{}\"", text.replace('"', "\"\""))),
        false => Ok(text.into()),
    }),
    Function::on_text_or_empty("unescapeJson", &[], |text, _| unescape(text, '\\', json_escape)),
    Function::on_text_or_empty("unescapeXml", &[], |text, _| unescape(text, '&', |rest| Markup::Xml.reference(rest))),
    Function::on_text_or_empty("unescapeHtml3", &[], |text, _| {
        unescape(text, '&', |rest| Markup::Html3.reference(rest))
    }),
    Function::on_text_or_empty("unescapeHtml4", &[], |text, _| {
        unescape(text, '&', |rest| Markup::Html4.reference(rest))
    }),
    Function::on_text_or_empty("unescapeCsv", &[], |text, _| match text.as_bytes() {
        [b'"'] => Err(EvaluationError::new("the subject is a lone quote")),
        [b'"', .., b'"'] => Value::built(text[1..text.len() - 1].replace("\"\"", "\"")),
        _ => Ok(text.into()),
    }),
];

/// The letter after a backslash, and the control character that it stands for.
const JSON_CONTROLS: [(u8, u8); 5] = [(b'b', 8), (b't', b'\t'), (b'n', b'\n'), (b'f', 12), (b'r', b'\r')];

fn escape_json(subject: Value<'_>) -> Outcome<'_> {
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\' | b'/');
    if matches!(&subject, Value::Text(text) if text.bytes().all(is_plain)) {
        return Ok(subject);
    }
    let units = subject.into_utf16();
    let mut escaped = String::with_capacity(units.len() + units.len() / 4);
    for unit in units {
        let letter = |byte| JSON_CONTROLS.iter().find(|(_, control)| *control == byte).map(|(letter, _)| *letter);
        match u8::try_from(unit) {
            Ok(byte) if is_plain(byte) => escaped.push(byte.into()),
            Ok(byte @ b' '..=b'~') => escaped.extend(['\\', byte.into()]),
            byte => match byte.ok().and_then(letter) {
                Some(letter) => escaped.extend(['\\', letter.into()]),
                None => write!(escaped, "\\u{unit:04X}").map_err(EvaluationError::new)?,
            },
        }
    }
    Value::built(escaped)
}

/// What follows an escape's first character.
enum Escape {
    /// A code point or half of a surrogate pair, and the length of its spelling.
    Code(u32, usize),
    /// No escape, and the first character is dropped.
    Dropped,
    /// No escape, and the first character stays.
    Kept,
}

fn unescape<'a>(text: Text<'a>, introducer: char, read: impl Fn(&str) -> Result<Escape>) -> Outcome<'a> {
    if !text.contains(introducer) {
        return Ok(text.into());
    }
    let (mut units, mut rest) = (Vec::with_capacity(text.len()), &*text);
    while let Some((before, after)) = rest.split_once(introducer) {
        units.extend(before.encode_utf16());
        rest = after;
        match read(after)? {
            Escape::Code(code, length) => {
                match char::from_u32(code) {
                    Some(c) => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
                    None => {
                        units.push(code.try_into().map_err(|_| EvaluationError::new("a character code is too large"))?)
                    }
                }
                rest = &after[length..];
            }
            Escape::Dropped => {}
            Escape::Kept => units.push(introducer as u16),
        }
    }
    units.extend(rest.encode_utf16());
    Value::from_utf16(units)
}

fn json_escape(rest: &str) -> Result<Escape> {
    Ok(match rest.as_bytes() {
        [b'\\', ..] => Escape::Code(b'\\'.into(), 1),
        [first @ b'0'..=b'7', ..] => {
            let digits = rest.chars().take(if *first < b'4' { 3 } else { 2 }).map_while(|c| c.to_digit(8));
            Escape::Code(digits.clone().fold(0, |code, digit| code * 8 + digit), digits.count())
        }
        [b'u', ..] => {
            let digits = rest.trim_start_matches('u');
            let digits = digits.strip_prefix('+').unwrap_or(digits);
            let code = digits.get(..4).and_then(|digits| u32::from_str_radix(digits, 16).ok());
            let code =
                code.ok_or_else(|| EvaluationError::new(format_args!("\\u needs four hex digits: {}", excerpt(rest))))?;
            Escape::Code(code, rest.len() - digits.len() + 4)
        }
        bytes => match JSON_CONTROLS.iter().find(|(letter, _)| bytes.first() == Some(letter)) {
            Some((_, control)) => Escape::Code((*control).into(), 1),
            None => Escape::Dropped,
        },
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Markup {
    Xml,
    Html3,
    Html4,
}

/// The named characters of HTML 4, and XML's apostrophe.
fn entities() -> impl Iterator<Item = (&'static str, char)> {
    let entries = include_str!("html_entities.txt").split_whitespace().filter_map(|entry| entry.split_once('='));
    entries.filter_map(|(name, code)| Some((name, char::from_u32(code.parse().ok()?)?))).chain([("apos", '\'')])
}

static CHARACTERS: LazyLock<HashMap<&str, char>> = LazyLock::new(|| entities().collect());
static NAMES: LazyLock<HashMap<char, &str>> = LazyLock::new(|| entities().map(|(name, c)| (c, name)).collect());

impl Markup {
    fn may_name(self, c: char) -> bool {
        match c {
            '"' | '&' | '<' | '>' => true,
            '\'' => self == Self::Xml,
            '\u{a0}'..='\u{ff}' => self != Self::Xml,
            _ => self == Self::Html4 && !c.is_ascii(),
        }
    }

    fn reference(self, rest: &str) -> Result<Escape> {
        let length = rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
        let name = &rest[..length];
        let code = match name.as_bytes() {
            _ if !rest[length..].starts_with(';') => None,
            [b'#', b'x' | b'X', ..] => i32::from_str_radix(&name[2..], 16).ok(),
            [b'#', ..] => name[1..].parse().ok(),
            _ => CHARACTERS.get(name).filter(|c| self.may_name(**c)).map(|c| *c as i32),
        };
        Ok(code.map_or(Escape::Kept, |code| Escape::Code(code as u32, length + 1)))
    }
}

fn escape_markup(text: Text<'_>, markup: Markup) -> Outcome<'_> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !markup.may_name(byte.into())) {
        return Ok(text.into());
    }
    let mut escaped = String::with_capacity(text.len() + text.len() / 4);
    for c in text.chars() {
        match (markup.may_name(c).then(|| NAMES.get(&c)).flatten(), markup, c) {
            (Some(name), ..) => escaped.extend(["&", name, ";"]),
            // XML 1.0 has no way to hold these.
            (_, Markup::Xml, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}') => {}
            (_, Markup::Xml, '\x7f'..='\u{84}' | '\u{86}'..='\u{9f}') => {
                write!(escaped, "&#{};", u32::from(c)).map_err(EvaluationError::new)?;
            }
            _ => escaped.push(c),
        }
    }
    Value::built(escaped)
}
