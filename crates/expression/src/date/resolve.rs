//! Makes an instant of the fields that were read, as `DateTimeFormatter`'s "smart" resolver does.

use super::{
    Instant, Zone,
    calendar::{Calendar::Gregorian, SECONDS_PER_DAY, day_in_week, nth_weekday},
    field::{DAY_PERIODS, Field, Field::*, Fields, JULIAN_DAY_OF_1970, Moment},
    instant::{NANOS_PER_MILLI, NANOS_PER_SECOND},
    zone::Overlap,
};

const MAX_OFFSET: i64 = 18 * 3600;
const DATE_FIELDS: [Field; 10] =
    [Era, Year, Quarter, Month, Day, DayOfYear, Weekday, WeekYear, WeekOfMonth, WeekdayInMonth];

/// What becomes of a text that lacks part of the date or time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Missing {
    FromEpoch,
    Refused,
}

pub(super) fn instant(mut fields: Fields, zone: &Zone, missing: Missing) -> Result<Instant, String> {
    let day = day(&mut fields)?;
    let has_time = settle_time(&mut fields)?;
    if missing == Missing::Refused && (day.is_none() || !has_time) {
        return Err("an instant needs both a whole date and a time".into());
    }
    let or = |field, default| checked(&fields, field).map(|value| value.unwrap_or(default));
    let (hour, minute, second) = (or(Hour, 0)?, or(Minute, 0)?, or(Second, 0)?);
    let nano = if has_time || fields.get(Second).is_some() { or(Nano, 0)? } else { 0 };
    if hour == 24 && (minute, second, nano) != (0, 0, 0) {
        return Err("the hour is past 24:00".into());
    }
    let time = hour * 3600 + minute * 60 + second;
    let local = match day {
        Some(day) => day * SECONDS_PER_DAY + time,
        None => real_day(or(Year, 1970)?, or(Month, 1)?, or(Day, 1)?)? * SECONDS_PER_DAY + time % SECONDS_PER_DAY,
    };
    let offset = match fields.offset {
        Some(offset) if offset.abs() > MAX_OFFSET => return Err("the offset is over 18 hours".into()),
        Some(offset) => offset,
        None => fields.zone.as_ref().unwrap_or(zone).offset_for(local, Overlap::Earlier),
    };
    Instant::new(local - offset, nano).ok_or_else(|| "the year is out of range".into())
}

/// Whether the day is in the calendar and the clocks of `zone` did not skip the time.
pub(super) fn exists(fields: &Fields, zone: Option<&Zone>) -> bool {
    const ANY_LEAP_YEAR: i64 = 2000;
    let check = || {
        let or = |field, default| checked(fields, field).map(|value| value.unwrap_or(default));
        if fields.get(Month).is_none() || fields.get(Day).is_none() {
            return Ok(true);
        }
        let day = real_day(or(Year, or(YearOfEra, ANY_LEAP_YEAR)?)?, or(Month, 1)?, or(Day, 1)?)?;
        let has_hour = [Hour, HalfDayHour, HalfDayClockHour].iter().any(|field| fields.get(*field).is_some());
        let Some(zone) = zone.filter(|zone| has_hour && !zone.is_bare_offset()) else { return Ok(true) };
        let hour = or(Hour, or(AmPm, 0)? * 12 + or(HalfDayHour, or(HalfDayClockHour, 0)? % 12)?)?;
        let local = day * SECONDS_PER_DAY + hour * 3600 + or(Minute, 0)? * 60 + or(Second, 0)?;
        Ok::<_, String>(hour < 24 && !zone.skips(local))
    };
    check().unwrap_or(false)
}

fn checked(fields: &Fields, field: Field) -> Result<Option<i64>, String> {
    match fields.get(field) {
        Some(value) if !field.range().contains(&value) => Err(format!("there is no {} {value}", field.description())),
        value => Ok(value),
    }
}

fn derive(fields: &mut Fields, field: Field, value: i64) -> Result<(), String> {
    if fields.agree(field, value) { Ok(()) } else { Err(conflict(field)) }
}

fn conflict(field: Field) -> String {
    format!("the {} disagrees with the rest", field.description())
}

fn real_day(year: i64, month: i64, day: i64) -> Result<i64, String> {
    match day <= Gregorian.month_length(year, month) {
        true => Ok(Gregorian.day(year, month, day)),
        false => Err(format!("month {month} of {year} has no day {day}")),
    }
}

/// The number of the day, if the fields are enough to name one.
fn day(fields: &mut Fields) -> Result<Option<i64>, String> {
    if let Some(weekday) = checked(fields, LocalWeekday)? {
        derive(fields, Weekday, (weekday + 5) % 7 + 1)?;
    }
    if let Some(year) = checked(fields, YearOfEra)? {
        let before_christ = checked(fields, Era)?.or(fields.get(Year)).is_some_and(|era_or_year| era_or_year <= 0);
        derive(fields, Year, if before_christ { 1 - year } else { year })?;
    }
    let has = |wanted: &[Field]| wanted.iter().all(|field| fields.get(*field).is_some());
    let get = |field| checked(fields, field).map(Option::unwrap_or_default);
    let first_of_month = || Ok::<_, String>(Gregorian.day(get(Year)?, get(Month)?, 1));
    // The second value is a field that need not agree with the result: it is pulled back to its last possible value.
    let (day, clamped) = if has(&[Year, Month, Day]) {
        let last = Gregorian.month_length(get(Year)?, get(Month)?);
        (first_of_month()? + get(Day)?.min(last) - 1, Some(Day))
    } else if has(&[JulianDay]) {
        (get(JulianDay)? - JULIAN_DAY_OF_1970, None)
    } else if has(&[Year, Month, WeekOfMonth, Weekday]) {
        (day_in_week(first_of_month()?, get(WeekOfMonth)?, get(Weekday)?), Some(WeekOfMonth))
    } else if has(&[WeekYear, WeekOfYear, Weekday]) {
        (day_in_week(Gregorian.day(get(WeekYear)?, 1, 1), get(WeekOfYear)?, get(Weekday)?), None)
    } else if has(&[Year, Month, WeekdayInMonth, Weekday]) {
        (nth_weekday(first_of_month()?, get(WeekdayInMonth)?, get(Weekday)?), Some(WeekdayInMonth))
    } else if has(&[Year, DayOfYear]) {
        (Gregorian.day(get(Year)?, 1, get(DayOfYear)?), None)
    } else {
        return Ok(None);
    };
    let moment = Moment::new(Gregorian, day * SECONDS_PER_DAY, 0);
    let may_spill = |field| matches!(clamped, Some(WeekOfMonth | WeekdayInMonth)) && matches!(field, Year | Month);
    let disagrees = |field: &Field| {
        fields
            .get(*field)
            .is_some_and(|value| Some(*field) != clamped && !may_spill(*field) && value != moment.get(*field))
    };
    match DATE_FIELDS.into_iter().chain([WeekOfYear, JulianDay]).find(disagrees) {
        Some(field) => Err(conflict(field)),
        None => Ok(Some(day)),
    }
}

/// Reduces every way of giving the time to hour, minute, second and nanosecond. Tells whether they make a whole time.
fn settle_time(fields: &mut Fields) -> Result<bool, String> {
    if let Some(hour) = checked(fields, ClockHour)? {
        derive(fields, Hour, hour % 24)?;
    }
    if let Some(hour) = checked(fields, HalfDayClockHour)? {
        derive(fields, HalfDayHour, hour % 12)?;
    }
    let from_millis = checked(fields, MilliOfDay)?.map(|millis| millis * NANOS_PER_MILLI);
    if let Some(nanos) = checked(fields, NanoOfDay)?.or(from_millis) {
        let moment = Moment::new(Gregorian, nanos / NANOS_PER_SECOND, nanos % NANOS_PER_SECOND);
        [Hour, Minute, Second, Nano].into_iter().try_for_each(|field| derive(fields, field, moment.get(field)))?;
    }
    let period = match checked(fields, DayPeriod)? {
        Some(period) => Some(DAY_PERIODS[period as usize].clone()),
        None => checked(fields, AmPm)?.map(|half| half * 720..half * 720 + 720),
    };
    if let (Some(period), Some(hour)) = (&period, checked(fields, HalfDayHour)?) {
        derive(fields, Hour, period.start / 720 * 12 + hour)?;
    }
    let has = [Hour, Minute, Second, Nano].map(|field| fields.get(field).is_some());
    let Some(hour) = checked(fields, Hour)? else {
        let Some(period) = period.filter(|_| has == [false; 4]) else { return Ok(false) };
        let middle = (period.start + period.end) / 2;
        fields.set(Hour, middle / 60);
        fields.set(Minute, middle % 60);
        return Ok(true);
    };
    let minute_of_day = hour % 24 * 60 + checked(fields, Minute)?.unwrap_or(0);
    if period.is_some_and(|period| !period.contains(&minute_of_day)) {
        return Err(conflict(AmPm));
    }
    if fields.get(HalfDayHour).is_some_and(|half| half != hour % 12) {
        return Err(conflict(Hour));
    }
    Ok(has.is_sorted_by(|larger, smaller| larger >= smaller))
}
