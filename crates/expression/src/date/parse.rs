//! Reads the fields of a date from text, as `DateTimeFormatter` does.

use super::{
    Zone,
    cursor::{Cursor, unexpected},
    field::{Field, Fields, Style},
    pattern::{Form, Item, Number, Offset, OffsetParts},
    zone_names,
};

/// The most digits that a lenient field takes when nothing else limits it.
const LENIENT_DIGITS: usize = 9;
const LONGEST_ZONE_ID: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strictness {
    Lenient,
    Exact,
}

pub(super) fn fields(items: &[Item], text: &str, strictness: Strictness) -> Result<Fields, String> {
    let lenient = strictness == Strictness::Lenient;
    let mut reader = Reader { cursor: Cursor { rest: text, ignore_case: lenient }, lenient, fields: Fields::default() };
    for item in items {
        let rest = reader.cursor.rest;
        reader.item(item).ok_or_else(|| unexpected(text, rest))?;
    }
    if reader.cursor.rest.is_empty() { Ok(reader.fields) } else { Err(unexpected(text, reader.cursor.rest)) }
}

#[derive(Clone)]
struct Reader<'a> {
    cursor: Cursor<'a>,
    lenient: bool,
    fields: Fields,
}

impl Reader<'_> {
    fn item(&mut self, item: &Item) -> Option<()> {
        match item {
            Item::Literal(text) => self.cursor.eat(text).then_some(())?,
            Item::Number(number) if number.form == Form::Fraction => self.fraction(number)?,
            Item::Number(number) => self.number(number)?,
            Item::Name(field, style) => self.name(*field, *style)?,
            Item::Offset(style) => self.offset(*style).and_then(|offset| self.store_offset(offset))?,
            Item::GmtOffset { full } => self.gmt_offset(*full).and_then(|offset| self.store_offset(offset))?,
            Item::ZoneName { full, .. } => self.fields.zone = Some(self.zone(Some(*full))?),
            Item::ZoneId => self.fields.zone = Some(self.zone(None)?),
            Item::Optional(items) => {
                let before = self.clone();
                if items.iter().try_for_each(|item| self.item(item)).is_none() {
                    *self = before;
                }
            }
            Item::Padded(width, item) => self.padded(*width, item)?,
        }
        Some(())
    }

    fn store(&mut self, field: Field, value: i64) -> Option<()> {
        self.fields.agree(field, value).then_some(())
    }

    fn store_offset(&mut self, offset: i64) -> Option<()> {
        (*self.fields.offset.get_or_insert(offset) == offset).then_some(())
    }

    fn number(&mut self, number: &Number) -> Option<()> {
        let sign = self.cursor.sign();
        let sign_allowed = match number.form {
            Form::SignedWhenWide => true,
            Form::Signed => self.lenient || sign != Some(1),
            _ => sign.is_none() || (self.lenient && !number.has_fixed_width()),
        };
        let keeps_width = !self.lenient || (number.packed && number.form != Form::TwoDigitYear);
        let (min, max) = if keeps_width { (number.min_digits, number.max_digits) } else { (1, LENIENT_DIGITS) };
        let count = self.cursor.count_digits(max + number.reserved).saturating_sub(number.reserved).max(min);
        let value = self.cursor.digits(count, count).filter(|_| sign_allowed)?;
        let misplaced_sign = match sign {
            Some(-1) => value == 0,
            _ => number.form == Form::SignedWhenWide && sign.is_some() != (count > min),
        };
        if misplaced_sign && !self.lenient {
            return None;
        }
        let century = if number.form == Form::TwoDigitYear && count == 2 { 2000 } else { 0 };
        self.store(number.field, century + sign.unwrap_or(1) * value)
    }

    fn fraction(&mut self, number: &Number) -> Option<()> {
        if self.lenient && self.cursor.rest.is_empty() {
            return Some(());
        }
        let (min, max) = if self.lenient { (0, 9) } else { (number.min_digits, number.max_digits) };
        let count = self.cursor.count_digits(max);
        let value = self.cursor.digits(min, max)?;
        self.store(Field::Nano, value * 10_i64.pow(9 - count as u32))
    }

    fn name(&mut self, field: Field, style: Style) -> Option<()> {
        let value = match self.lenient {
            true => self.cursor.name(field, &[Style::Full, Style::Short, Style::Narrow]),
            false => self.cursor.name(field, &[style]),
        };
        match value {
            Some(value) => self.store(field, value),
            None if self.lenient && field != Field::DayPeriod => {
                let sign = self.cursor.sign().unwrap_or(1);
                let value = self.cursor.digits(1, LENIENT_DIGITS)?;
                self.store(field, sign * value)
            }
            None => None,
        }
    }

    fn offset(&mut self, style: Offset) -> Option<i64> {
        if self.cursor.eat(style.zero) {
            return Some(0);
        }
        let sign = self.cursor.sign()?;
        let hours = self.cursor.digits(2, 2).filter(|hours| *hours < 24)?;
        let colon = if style.colon { ":" } else { "" };
        let Some(minutes) = self.cursor.sixtieths(colon) else {
            return (self.lenient || style.parts == OffsetParts::MinutesIfAny).then_some(sign * hours * 3600);
        };
        let reads_seconds = self.lenient || style.parts == OffsetParts::SecondsIfAny;
        let seconds = if reads_seconds { self.cursor.sixtieths(colon).unwrap_or(0) } else { 0 };
        Some(sign * (hours * 3600 + minutes * 60 + seconds))
    }

    fn gmt_offset(&mut self, full: bool) -> Option<i64> {
        self.cursor.eat("GMT").then_some(())?;
        let Some(sign) = self.cursor.sign() else { return Some(0) };
        let hours = self.cursor.digits(if full { 2 } else { 1 }, 2)?;
        let minutes = self.cursor.sixtieths(":").or((!full).then_some(0))?;
        Some(sign * (hours * 3600 + minutes * 60 + self.cursor.sixtieths(":").unwrap_or(0)))
    }

    /// An offset, a zone's ID or, if `full_names` is given, its full or short name, whichever is longest.
    fn zone(&mut self, full_names: Option<bool>) -> Option<Zone> {
        let prefix = ["UTC", "GMT", "UT"].into_iter().find(|prefix| self.cursor.eat(prefix));
        if prefix.is_some() || self.cursor.rest.starts_with(['+', '-']) {
            let before = self.cursor;
            let offset = self.offset(Offset { parts: OffsetParts::SecondsIfAny, colon: true, zero: "+00:00" });
            if offset.is_none() {
                self.cursor = before;
            }
            return Zone::fixed(prefix.unwrap_or_default(), offset.or(prefix.map(|_| 0))?);
        }
        let named = full_names.and_then(|full| zone_names::read(self.cursor, Some(full), None));
        let is_id_byte = |byte: &u8| byte.is_ascii_alphanumeric() || b"/_+-".contains(byte);
        let run = self.cursor.rest.bytes().take(LONGEST_ZONE_ID).take_while(is_id_byte).count();
        let mut longer_than_name = named.as_ref().map_or(0, |named| named.length) + 1..=run;
        let by_id = |length| Some((length, Zone::region(&self.cursor.rest[..length], self.lenient)?));
        match longer_than_name.by_ref().rev().find_map(by_id).or(named.map(|named| (named.length, named.zone))) {
            Some((length, zone)) => {
                self.cursor.skip(length);
                Some(zone)
            }
            None => self.cursor.eat("Z").then(|| Zone::fixed("", 0))?,
        }
    }

    fn padded(&mut self, width: usize, item: &Item) -> Option<()> {
        let whole = self.cursor.rest;
        let window = whole.get(..if self.lenient { width.min(whole.len()) } else { width })?;
        self.cursor.rest = window.trim_start_matches(' ');
        self.item(item)?;
        let unread = self.cursor.rest.len();
        self.cursor.rest = &whole[window.len() - unread..];
        (self.lenient || unread == 0).then_some(())
    }
}
