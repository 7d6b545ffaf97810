//! Writes an instant by the items of a pattern.

use std::fmt::{self, Write};

use super::{
    Instant, Zone,
    field::Moment,
    pattern::{Form, Item, Number, Offset, OffsetParts},
    zone_names,
};
use crate::Dialect;

/// `out` is a string of some kind, so writing to it cannot fail.
pub(super) fn write(items: &[Item], instant: Instant, zone: &Zone, dialect: Dialect, out: &mut impl Write) {
    let offset = zone.offset_at(instant.seconds, dialect);
    let moment = Moment::new(dialect.calendar(), instant.seconds + offset, instant.nanos.into());
    let writer = Writer { instant, zone, offset, moment };
    let _ = items.iter().try_for_each(|item| writer.item(item, out));
}

struct Writer<'a> {
    instant: Instant,
    zone: &'a Zone,
    offset: i64,
    moment: Moment,
}

impl Writer<'_> {
    fn item(&self, item: &Item, out: &mut impl Write) -> fmt::Result {
        match item {
            Item::Literal(text) => out.write_str(text),
            Item::Number(number) => write_number(number, self.moment.get(number.field), out),
            Item::Name(field, style) => {
                out.write_str(field.names(*style)[(self.moment.get(*field) - field.range().start()) as usize])
            }
            Item::Offset(style) => write_offset(*style, self.offset, out),
            Item::GmtOffset { full } => write_gmt_offset(self.offset, *full, out),
            Item::ZoneName { full, generic } => {
                let daylight = self.zone.is_daylight_at(self.instant.seconds);
                match zone_names::name(self.zone.id(), *full, *generic, daylight) {
                    Some(name) => out.write_str(name),
                    None if self.zone.is_region() => write_gmt_offset(self.offset, true, out),
                    None => out.write_str(self.zone.id()),
                }
            }
            Item::ZoneId => out.write_str(self.zone.id()),
            Item::Optional(items) => items.iter().try_for_each(|item| self.item(item, out)),
            Item::Padded(width, item) => {
                let mut text = String::new();
                self.item(item, &mut text)?;
                (text.len()..*width).try_for_each(|_| out.write_char(' '))?;
                out.write_str(&text)
            }
        }
    }
}

fn write_number(number: &Number, value: i64, out: &mut impl Write) -> fmt::Result {
    let value = match number.form {
        Form::TwoDigitYear => value.abs() % 100,
        Form::Fraction => value / 10_i64.pow(9 - number.min_digits as u32),
        _ => value,
    };
    if number.min_digits == 2 && (0..100).contains(&value) {
        out.write_char(char::from(b'0' + value as u8 / 10))?;
        return out.write_char(char::from(b'0' + value as u8 % 10));
    }
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(value.unsigned_abs());
    if value < 0 {
        out.write_char('-')?;
    } else if number.form == Form::SignedWhenWide && digits.len() > number.min_digits {
        out.write_char('+')?;
    }
    (digits.len()..number.min_digits).try_for_each(|_| out.write_char('0'))?;
    out.write_str(digits)
}

fn split_offset(offset: i64) -> (char, i64, i64, i64) {
    (if offset < 0 { '-' } else { '+' }, offset.abs() / 3600, offset.abs() / 60 % 60, offset.abs() % 60)
}

pub(super) fn write_offset(style: Offset, offset: i64, out: &mut impl Write) -> fmt::Result {
    let (sign, hours, minutes, seconds) = split_offset(offset);
    if offset == 0 {
        return out.write_str(style.zero);
    }
    let colon = if style.colon { ":" } else { "" };
    match style.parts {
        OffsetParts::Hours => write!(out, "{sign}{hours:02}"),
        OffsetParts::MinutesIfAny if minutes == 0 => write!(out, "{sign}{hours:02}"),
        OffsetParts::SecondsIfAny if seconds > 0 => {
            write!(out, "{sign}{hours:02}{colon}{minutes:02}{colon}{seconds:02}")
        }
        _ => write!(out, "{sign}{hours:02}{colon}{minutes:02}"),
    }
}

fn write_gmt_offset(offset: i64, full: bool, out: &mut impl Write) -> fmt::Result {
    out.write_str("GMT")?;
    match split_offset(offset) {
        _ if full || offset == 0 => {
            write_offset(Offset { parts: OffsetParts::SecondsIfAny, colon: true, zero: "" }, offset, out)
        }
        (sign, hours, 0, 0) => write!(out, "{sign}{hours}"),
        (sign, hours, minutes, 0) => write!(out, "{sign}{hours}:{minutes:02}"),
        (sign, hours, minutes, seconds) => write!(out, "{sign}{hours}:{minutes:02}:{seconds:02}"),
    }
}
