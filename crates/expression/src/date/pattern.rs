//! Turns the letters of a date pattern into items to write or read.

use std::{iter::Peekable, str::Chars};

use super::field::{Field, Style};
use crate::Dialect;

const MAX_DIGITS: usize = 19;
const MAX_OPTIONAL_DEPTH: usize = 32;

#[derive(Clone, Debug)]
pub(super) enum Item {
    Literal(String),
    Number(Number),
    Name(Field, Style),
    Offset(Offset),
    /// `GMT+8`, or `GMT+08:00` if full.
    GmtOffset {
        full: bool,
    },
    ZoneName {
        full: bool,
        generic: bool,
    },
    ZoneId,
    Optional(Vec<Item>),
    Padded(usize, Box<Item>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub field: Field,
    pub form: Form,
    pub min_digits: usize,
    pub max_digits: usize,
    /// Digits to leave for the fixed-width numbers that follow without a separator, as in `yyyyMMdd`.
    pub reserved: usize,
    /// Touches another number, so that even lenient reading keeps to its widths.
    pub packed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Unsigned,
    Signed,
    /// Has a plus sign when it outgrows its width, as in `+10000`.
    SignedWhenWide,
    TwoDigitYear,
    Fraction,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Offset {
    pub parts: OffsetParts,
    pub colon: bool,
    /// What stands for an offset of zero.
    pub zero: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OffsetParts {
    Hours,
    MinutesIfAny,
    Minutes,
    SecondsIfAny,
}

impl Number {
    pub fn has_fixed_width(&self) -> bool {
        self.min_digits == self.max_digits && !matches!(self.form, Form::Signed | Form::SignedWhenWide)
    }
}

pub(super) fn compile(source: &str, dialect: Dialect) -> Result<Vec<Item>, String> {
    section(&mut source.chars().peekable(), dialect, 0)
}

/// Items up to the end of the pattern, or of the optional section that `depth` brackets have opened.
fn section(chars: &mut Peekable<Chars<'_>>, dialect: Dialect, depth: usize) -> Result<Vec<Item>, String> {
    let mut items = Vec::new();
    while let Some(c) = chars.next() {
        match (c, dialect) {
            ('p', Dialect::V2) => {
                let width = run_length(chars, c);
                let letter = chars.next_if(char::is_ascii_alphabetic).ok_or("a field must follow the padding 'p'")?;
                items.push(Item::Padded(width, Box::new(letters(letter, run_length(chars, letter), dialect)?)));
            }
            ('a'..='z' | 'A'..='Z', _) => items.push(letters(c, run_length(chars, c), dialect)?),
            ('\'', _) => push_literal(&mut items, &quoted(chars, dialect)?),
            ('[', Dialect::V2) if depth == MAX_OPTIONAL_DEPTH => return Err("too many nested '['".into()),
            ('[', Dialect::V2) => items.push(Item::Optional(section(chars, dialect, depth + 1)?)),
            (']', Dialect::V2) if depth == 0 => return Err("']' has no '['".into()),
            (']', Dialect::V2) => break,
            ('{' | '}' | '#', Dialect::V2) => return Err(format!("'{c}' must be in single quotes")),
            _ => push_literal(&mut items, c.encode_utf8(&mut [0; 4])),
        }
    }
    share_digits(&mut items);
    Ok(items)
}

fn run_length(chars: &mut Peekable<Chars<'_>>, letter: char) -> usize {
    1 + std::iter::from_fn(|| chars.next_if_eq(&letter)).count()
}

fn quoted(chars: &mut Peekable<Chars<'_>>, dialect: Dialect) -> Result<String, String> {
    if dialect == Dialect::V1 && chars.next_if_eq(&'\'').is_some() {
        return Ok("'".into());
    }
    let mut text = String::new();
    loop {
        match chars.next().ok_or("a single quote is not closed")? {
            '\'' if chars.next_if_eq(&'\'').is_none() => return Ok(if text.is_empty() { "'".into() } else { text }),
            c => text.push(c),
        }
    }
}

fn push_literal(items: &mut Vec<Item>, text: &str) {
    match items.last_mut() {
        Some(Item::Literal(literal)) => literal.push_str(text),
        _ => items.push(Item::Literal(text.into())),
    }
}

/// Settles who gets which digits where numbers touch: a number leaves enough for the fixed-width ones after it.
fn share_digits(items: &mut [Item]) {
    let mut leader: Option<&mut Number> = None;
    for item in items {
        let Item::Number(number) = item else {
            leader = None;
            continue;
        };
        match &mut leader {
            Some(leader) if number.has_fixed_width() => {
                leader.reserved += number.max_digits;
                leader.packed = leader.has_fixed_width();
                number.packed = true;
            }
            _ => {
                if let Some(previous) = leader.replace(number) {
                    (previous.reserved, previous.packed) = (0, true);
                }
            }
        }
    }
}

fn letters(letter: char, count: usize, dialect: Dialect) -> Result<Item, String> {
    let item = |count| match dialect {
        Dialect::V1 => legacy_item(letter, count),
        Dialect::V2 => modern_item(letter, count),
    };
    item(count).ok_or_else(|| match item(1).or_else(|| item(2)) {
        Some(_) => format!("the letter '{letter}' cannot stand {count} times in a row"),
        None => format!("'{letter}' is not a pattern letter; put literal text in single quotes"),
    })
}

fn number(field: Field, form: Form, min_digits: usize, max_digits: usize) -> Item {
    Item::Number(Number { field, form, min_digits, max_digits, reserved: 0, packed: false })
}

/// The field of a letter that means the same in both dialects.
fn shared_field(letter: char) -> Option<Field> {
    Some(match letter {
        'G' => Field::Era,
        'y' => Field::YearOfEra,
        'Y' => Field::WeekYear,
        'M' | 'L' => Field::Month,
        'w' => Field::WeekOfYear,
        'W' => Field::WeekOfMonth,
        'F' => Field::WeekdayInMonth,
        'D' => Field::DayOfYear,
        'd' => Field::Day,
        'E' => Field::Weekday,
        'a' => Field::AmPm,
        'H' => Field::Hour,
        'k' => Field::ClockHour,
        'K' => Field::HalfDayHour,
        'h' => Field::HalfDayClockHour,
        'm' => Field::Minute,
        's' => Field::Second,
        _ => return None,
    })
}

fn legacy_item(letter: char, count: usize) -> Option<Item> {
    let offset = |parts, colon, zero| Some(Item::Offset(Offset { parts, colon, zero }));
    let field = match (letter, count) {
        ('z', _) => return Some(Item::ZoneName { full: count > 3, generic: false }),
        ('Z', _) => return offset(OffsetParts::Minutes, false, "+0000"),
        ('X', 1) => return offset(OffsetParts::Hours, false, "Z"),
        ('X', 2 | 3) => return offset(OffsetParts::Minutes, count == 3, "Z"),
        ('u', _) => Field::Weekday,
        ('S', _) => Field::Milli,
        _ => shared_field(letter)?,
    };
    Some(match (letter, count) {
        ('G' | 'a', _) | ('E', ..=3) | ('M' | 'L', 3) => Item::Name(field, Style::Short),
        ('E' | 'M' | 'L', 4..) => Item::Name(field, Style::Full),
        ('y' | 'Y', 2) => number(field, Form::TwoDigitYear, 2, 2),
        _ => number(field, Form::Signed, count, MAX_DIGITS),
    })
}

fn modern_item(letter: char, count: usize) -> Option<Item> {
    let field = match letter {
        'u' => Field::Year,
        'Q' | 'q' => Field::Quarter,
        'g' => Field::JulianDay,
        'e' | 'c' if count < 3 => Field::LocalWeekday,
        'e' | 'c' => Field::Weekday,
        'B' => Field::DayPeriod,
        'S' | 'n' => Field::Nano,
        'A' => Field::MilliOfDay,
        'N' => Field::NanoOfDay,
        'z' | 'v' | 'V' | 'O' | 'Z' | 'X' | 'x' => return modern_zone_item(letter, count),
        _ => shared_field(letter)?,
    };
    let name = |style| Item::Name(field, style);
    Some(match (letter, count) {
        ('y' | 'u' | 'Y', 2) => number(field, Form::TwoDigitYear, 2, 2),
        ('y' | 'u' | 'Y', ..=3) | ('g', ..=MAX_DIGITS) => number(field, Form::Signed, count, MAX_DIGITS),
        ('y' | 'u' | 'Y', ..=MAX_DIGITS) => number(field, Form::SignedWhenWide, count, MAX_DIGITS),
        ('G' | 'E', ..=3) | ('a' | 'B', 1) | ('M' | 'L' | 'Q' | 'q' | 'e' | 'c', 3) => name(Style::Short),
        ('G' | 'E' | 'B' | 'M' | 'L' | 'Q' | 'q' | 'e' | 'c', 4) => name(Style::Full),
        ('G' | 'E' | 'B' | 'M' | 'L' | 'Q' | 'q' | 'e' | 'c', 5) => name(Style::Narrow),
        ('M' | 'L' | 'Q' | 'q' | 'd' | 'D' | 'F' | 'H' | 'h' | 'K' | 'k' | 'm' | 's', 1) => {
            number(field, Form::Signed, 1, MAX_DIGITS)
        }
        ('M' | 'L' | 'Q' | 'q' | 'd' | 'H' | 'h' | 'K' | 'k' | 'm' | 's' | 'e', 2) | ('e' | 'c' | 'W', 1) => {
            number(field, Form::Unsigned, count, count)
        }
        ('w', ..=2) => number(field, Form::Unsigned, count, 2),
        ('D', ..=3) => number(field, Form::Unsigned, count, 3),
        ('A' | 'n' | 'N', ..=MAX_DIGITS) => number(field, Form::Unsigned, count, MAX_DIGITS),
        ('S', ..=9) => number(field, Form::Fraction, count, count),
        _ => return None,
    })
}

fn modern_zone_item(letter: char, count: usize) -> Option<Item> {
    let offset = |parts, colon, zero| Item::Offset(Offset { parts, colon, zero });
    let zero = |digits| if letter == 'X' { "Z" } else { digits };
    Some(match (letter, count) {
        ('z', ..=4) | ('v', 1 | 4) => Item::ZoneName { full: count == 4, generic: letter == 'v' },
        ('V', 2) => Item::ZoneId,
        ('O', 1 | 4) | ('Z', 4) => Item::GmtOffset { full: count == 4 },
        ('X' | 'x', 1) => offset(OffsetParts::MinutesIfAny, false, zero("+00")),
        ('X' | 'x', 2) | ('Z', ..=3) => offset(OffsetParts::Minutes, false, zero("+0000")),
        ('X' | 'x', 3) => offset(OffsetParts::Minutes, true, zero("+00:00")),
        ('X' | 'x', 4) => offset(OffsetParts::SecondsIfAny, false, zero("+0000")),
        ('X' | 'Z', 5) => offset(OffsetParts::SecondsIfAny, true, "Z"),
        ('x', 5) => offset(OffsetParts::SecondsIfAny, true, "+00:00"),
        _ => return None,
    })
}
