//! Reads a date as a lenient `SimpleDateFormat` does: values carry over, and text after the date is ignored.

use jiff::Timestamp;

use super::{
    Instant, Zone,
    calendar::{Calendar, SECONDS_PER_DAY, day_in_week, nth_weekday},
    cursor::{Cursor, unexpected},
    field::{Field, Field::*, Fields, Style},
    instant::NANOS_PER_MILLI,
    pattern::{Form, Item, Number, Offset, OffsetParts},
    zone::Overlap,
    zone_names,
};

const CALENDAR: Calendar = Calendar::JulianThenGregorian;
/// A two-digit year lies in the hundred years that began this many years ago.
const CENTURY_LOOK_BACK: i64 = 80;

pub(super) fn parse(items: &[Item], text: &str, zone: &Zone) -> Result<Instant, String> {
    let cursor = Cursor { rest: text, ignore_case: true };
    let mut reader = Reader { cursor, zone, fields: Fields::default(), daylight: None, first_year: None };
    for (index, item) in items.iter().enumerate() {
        let rest = reader.cursor.rest;
        let before_number = matches!(items.get(index + 1), Some(Item::Number(_)));
        reader.item(item, before_number).ok_or_else(|| unexpected(text, rest))?;
    }
    reader.instant().ok_or_else(|| "the year is out of range".into())
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    zone: &'a Zone,
    fields: Fields,
    /// Whether the zone's name was that of its summer time, where the name tells.
    daylight: Option<bool>,
    /// Set if the year had no century: the first year that it may stand for.
    first_year: Option<i64>,
}

impl Reader<'_> {
    fn item(&mut self, item: &Item, before_number: bool) -> Option<()> {
        let whole = self.cursor.rest;
        self.cursor.rest = whole.trim_start_matches([' ', '\t']);
        match item {
            Item::Literal(text) => self.cursor.rest = whole.strip_prefix(text)?,
            Item::Number(number) => {
                let blanks = whole.len() - self.cursor.rest.len();
                let width = if before_number { number.min_digits.checked_sub(blanks)? } else { self.cursor.rest.len() };
                self.number(number, width)?;
            }
            Item::Name(field, _) => {
                self.cursor.rest = whole;
                let value = self.cursor.name(*field, &[Style::Full, Style::Short])?;
                self.fields.set(*field, value);
            }
            Item::Offset(style) if style.zero == "Z" => self.fields.offset = Some(self.iso_offset(*style)?),
            _ => self.zone()?,
        }
        Some(())
    }

    fn number(&mut self, number: &Number, width: usize) -> Option<()> {
        let negative = self.cursor.eat("-");
        let count = self.cursor.count_digits(width.checked_sub(negative.into())?);
        let digits = self.cursor.digits(1, count)?;
        // Java's calendar holds 32 bits a field, which also keeps the sums below from overflowing.
        let value = i64::from(if negative { -digits } else { digits } as i32);
        let (field, value) = match number.field {
            ClockHour => (Hour, if value == 24 { 0 } else { value }),
            HalfDayClockHour => (HalfDayHour, if value == 12 { 0 } else { value }),
            // Past the week, Java counts from Sunday instead.
            Weekday if !(1..=7).contains(&value) => (Weekday, value - 1),
            field => (field, value),
        };
        let may_be_short =
            matches!(field, YearOfEra | WeekYear) && (number.form == Form::TwoDigitYear || number.min_digits == 1);
        let is_short = may_be_short && count == 2 && !negative;
        if matches!(field, YearOfEra | WeekYear) {
            self.first_year = is_short.then(|| century_start().0);
        }
        let first_year = self.first_year.filter(|_| is_short);
        self.fields.set(field, first_year.map_or(value, |first| first + (value - first).rem_euclid(100)));
        Some(())
    }

    fn iso_offset(&mut self, style: Offset) -> Option<i64> {
        if let Some(rest) = self.cursor.rest.strip_prefix('Z') {
            self.cursor.rest = rest;
            return Some(0);
        }
        let sign = self.cursor.sign()?;
        self.offset(sign, 2, (style.parts != OffsetParts::Hours).then_some(if style.colon { ":" } else { "" }))
    }

    fn offset(&mut self, sign: i64, min_hour_digits: usize, minutes_after: Option<&str>) -> Option<i64> {
        let hours = self.cursor.digits(min_hour_digits, 2).filter(|hours| *hours < 24)?;
        let minutes = minutes_after.map_or(Some(0), |separator| self.cursor.sixtieths(separator))?;
        Some(sign * (hours * 3600 + minutes * 60))
    }

    fn zone(&mut self) -> Option<()> {
        if let Some(sign) = self.cursor.sign() {
            self.fields.offset = Some(self.offset(sign, 2, Some(""))?);
        } else if self.cursor.eat("GMT") {
            self.fields.offset = Some(self.cursor.sign().map_or(Some(0), |sign| self.offset(sign, 1, Some(":")))?);
        } else {
            let named = zone_names::read(self.cursor, None, Some(self.zone))?;
            self.cursor.skip(named.length);
            (self.fields.zone, self.daylight) = (Some(named.zone), named.daylight);
        }
        Some(())
    }

    fn instant(mut self) -> Option<Instant> {
        let instant = self.resolve()?;
        let field = if self.fields.rank(WeekYear) > self.fields.rank(YearOfEra) { WeekYear } else { YearOfEra };
        match self.first_year {
            Some(first) if self.fields.get(field) == Some(first) && instant.seconds < century_start().1 => {
                self.fields.set(field, first + 100);
                self.resolve()
            }
            _ => Some(instant),
        }
    }

    fn resolve(&self) -> Option<Instant> {
        let fields = &self.fields;
        let or_zero = |field| fields.get(field).unwrap_or(0);
        let hour = match fields.rank(Hour) > joint_rank(fields, HalfDayHour, AmPm) {
            true => or_zero(Hour),
            false => or_zero(AmPm) * 12 + or_zero(HalfDayHour),
        };
        let seconds = hour * 3600 + or_zero(Minute) * 60 + or_zero(Second) + or_zero(Milli).div_euclid(1000);
        let local = day(fields) * SECONDS_PER_DAY + seconds;
        let zone = fields.zone.as_ref().unwrap_or(self.zone);
        let offset = fields.offset.unwrap_or_else(|| match self.daylight {
            Some(daylight) => zone.seasonal_offset(local, daylight),
            None => zone.offset_for(local, Overlap::Later),
        });
        Instant::new(local - offset, or_zero(Milli).rem_euclid(1000) * NANOS_PER_MILLI)
    }
}

/// The year and the second at which the hundred years of a two-digit year begin.
fn century_start() -> (i64, i64) {
    let (year, month, day) = CALENDAR.date(Timestamp::now().as_second() / SECONDS_PER_DAY);
    let year = year - CENTURY_LOOK_BACK;
    (year, CALENDAR.day(year, month, day) * SECONDS_PER_DAY)
}

/// When the later of two fields was read, or 0 unless both were.
fn joint_rank(fields: &Fields, first: Field, second: Field) -> u32 {
    let ranks = [fields.rank(first), fields.rank(second)];
    if ranks.contains(&0) { 0 } else { ranks[0].max(ranks[1]) }
}

/// Of the ways to name a day, takes the whole one that was read last, or else the partial one.
fn day(fields: &Fields) -> i64 {
    let or = |field, default| fields.get(field).unwrap_or(default);
    let weekday = or(Weekday, 7);
    if fields.rank(WeekYear) > fields.rank(YearOfEra) {
        return day_in_week(CALENDAR.day(or(WeekYear, 1970), 1, 1), or(WeekOfYear, 1), weekday);
    }
    let year = if or(Era, 1) == 0 { 1 - or(YearOfEra, 1970) } else { or(YearOfEra, 1970) };
    let month = or(Month, 1);
    let whole =
        |field| if matches!(field, Day | DayOfYear) { fields.rank(field) } else { joint_rank(fields, field, Weekday) };
    let ways = [Day, DayOfYear, WeekOfMonth, WeekdayInMonth, WeekOfYear];
    let way = ways
        .into_iter()
        .max_by_key(|field| (whole(*field), fields.rank(*field)))
        .filter(|field| fields.rank(*field) > 0);
    match way.or(fields.get(Weekday).map(|_| WeekdayInMonth)) {
        Some(DayOfYear) => CALENDAR.day(year, 1, or(DayOfYear, 1)),
        Some(WeekOfYear) => day_in_week(CALENDAR.day(year, 1, 1), or(WeekOfYear, 1), weekday),
        Some(WeekOfMonth) => day_in_week(CALENDAR.day(year, month, 1), or(WeekOfMonth, 1), weekday),
        Some(WeekdayInMonth) => match or(WeekdayInMonth, 1) {
            from_end @ ..0 => nth_weekday(CALENDAR.day(year, month + 1, 1), from_end + 1, weekday),
            count => nth_weekday(CALENDAR.day(year, month, 1), count, weekday),
        },
        _ => CALENDAR.day(year, month, or(Day, 1)),
    }
}
