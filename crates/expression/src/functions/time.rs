//! Dates, which count milliseconds, and instants, which count nanoseconds.

use compact_str::CompactString;

use super::{Check, Function, Input};
use crate::{
    Dialect, EvaluationError,
    call::{Call, Prepared, Required, share},
    date::{Amount, DateError, DatePattern, Instant, Zone, parse_date_text, parse_instant_text},
    error::{Result, excerpt},
    number::is_digits,
    text::{Text, java_trim},
    value::{Outcome, Type, Value},
};

const PATTERN: Input = Input::Prepared(|text, dialect| share(DatePattern::compile(text, dialect)), Check::EarlyInV2);
const ZONE: Input = Input::Prepared(|text, dialect| share(Zone::named(text, dialect)), Check::EarlyInV2);
const AMOUNT: Input = Input::Prepared(|text, _| share(Amount::parse(text)), Check::Early);

/// Instants, and the functions that came with 2.x, have its rules in both dialects.
const fn modern(check: Check) -> [Input; 2] {
    [
        Input::Prepared(|text, _| share(DatePattern::compile(text, Dialect::V2)), check),
        Input::Prepared(|text, _| share(Zone::named(text, Dialect::V2)), check),
    ]
}

const AMOUNT_AND_ZONE: &[Input] = &[AMOUNT, modern(Check::Early)[1]];
const TEXT: Input = Input::OneOf(&[Type::Text]);
const INSTANT: Input = Input::OneOf(&[Type::Instant]);
const UNUSED: &[Input] = &[Input::Any, Input::Any];

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("format", Input::Number, &[PATTERN, ZONE], Type::Text, format_date).optional(1),
    Function::new("formatInstant", Input::Number, &modern(Check::Late), Type::Text, format_instant),
    // A subject that is not text, or has no pattern, is a number of milliseconds.
    Function::new("toDate", TEXT, &[PATTERN, ZONE], Type::Date, parse_date).optional(1),
    Function::new("toDate", Input::Number, UNUSED, Type::Date, |subject, _| {
        Ok(subject.whole()?.map(Value::Date).into())
    })
    .optional(2),
    Function::new("toInstant", TEXT, &modern(Check::Late), Type::Instant, parse_instant),
    Function::new("toInstant", Input::Number, &[], Type::Instant, millis_to_instant),
    Function::new("toInstant", Input::Number, UNUSED, Type::Instant, millis_to_instant),
    Function::new("toMicros", INSTANT, &[], Type::Number, |subject, _| since_1970(subject, 1000)),
    Function::new("toNanos", INSTANT, &[], Type::Number, |subject, _| since_1970(subject, 1)),
    Function::text_test("isValidDate", &modern(Check::Early), is_valid_date).optional(1).unreserved(),
    Function::text_test("isValidInstant", &[], |text, _| Ok(parse_instant_text(java_trim(&text)).is_some().into()))
        .unreserved(),
    date_shift("plusDuration", |subject, call| shift_date(subject, call, 1)),
    date_shift("minusDuration", |subject, call| shift_date(subject, call, -1)),
    instant_shift("plusInstantDuration", |subject, call| shift_instant(subject, call, 1)),
    instant_shift("minusInstantDuration", |subject, call| shift_instant(subject, call, -1)),
];

const fn date_shift(name: &'static str, body: super::OnValue) -> Function {
    Function::new(name, Input::Number, AMOUNT_AND_ZONE, Type::Date, body).optional(1).unreserved()
}

const fn instant_shift(name: &'static str, body: super::OnValue) -> Function {
    Function::new(name, Input::Number, &[AMOUNT], Type::Instant, body).unreserved()
}

impl From<DateError> for EvaluationError {
    fn from(error: DateError) -> Self {
        Self::new(error)
    }
}

/// The second argument, or else the server's zone.
fn zone<'a>(call: Call<'a, '_>) -> Result<Prepared<'a, Zone>> {
    Ok(call.prepared(1)?.unwrap_or(Prepared::Borrowed(&call.context.settings.zone)))
}

/// A number, or text of digits alone, is milliseconds since 1970. Other text goes to `parse`.
fn cast(subject: Value<'_>, parse: impl Fn(&str) -> Result<Instant, String>) -> Result<Option<Instant>> {
    match &subject {
        Value::Text(text) if !is_digits(java_trim(text)) => {
            parse(java_trim(text)).map(Some).map_err(EvaluationError::new)
        }
        _ => Ok(subject.whole()?.map(Instant::from_millis)),
    }
}

/// NiFi has no cast from an instant to a date, nor back, and gives null.
fn as_date(subject: Value<'_>, call: Call<'_, '_>) -> Result<Option<Instant>> {
    match subject {
        Value::Instant(_) => Ok(None),
        other => cast(other, |text| parse_date_text(text, &call.context.settings.zone, call.dialect())),
    }
}

fn as_instant(subject: Value<'_>) -> Result<Option<Instant>> {
    let refusal =
        |text: &str| format!("{} is not an instant; read it with toInstant(pattern, zone) first", excerpt(text));
    match subject {
        Value::Instant(instant) => Ok(Some(instant)),
        Value::Date(_) => Ok(None),
        other => cast(other, |text| parse_instant_text(text).ok_or_else(|| refusal(text))),
    }
}

fn format<'a>(instant: Instant, zone: &Zone, call: Call<'a, '_>) -> Outcome<'a> {
    let mut text = CompactString::default();
    call.prepared::<DatePattern>(0).required("the pattern")?.write(instant, zone, &mut text);
    Value::built(text)
}

fn format_date<'a>(subject: Value<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    let Some(date) = as_date(subject, call)? else { return Ok(Value::Null) };
    format(date, &*zone(call)?, call)
}

fn format_instant<'a>(subject: Value<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    let Some(instant) = as_instant(subject)? else { return Ok(Value::Null) };
    format(instant, &*call.prepared::<Zone>(1).required("the time zone")?, call)
}

fn text_and_pattern<'a>(
    subject: Value<'a>,
    call: Call<'a, '_>,
) -> Result<Option<(Text<'a>, Prepared<'a, DatePattern>)>> {
    let Some(text) = subject.into_text() else { return Ok(None) };
    Ok(call.prepared(0)?.map(|pattern| (text, pattern)))
}

fn parse_date<'a>(subject: Value<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    let Some((text, pattern)) = text_and_pattern(subject, call)? else { return Ok(Value::Null) };
    Ok(Value::Date(pattern.parse(&text, &*zone(call)?)?.millis()))
}

fn parse_instant<'a>(subject: Value<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    let Some((text, pattern)) = text_and_pattern(subject, call)? else { return Ok(Value::Null) };
    Ok(Value::Instant(pattern.parse_exact(&text, &*call.prepared::<Zone>(1).required("the time zone")?)?))
}

fn millis_to_instant<'a>(subject: Value<'a>, _: Call<'a, '_>) -> Outcome<'a> {
    Ok(subject.whole()?.map(|millis| Value::Instant(Instant::from_millis(millis))).into())
}

fn since_1970(subject: Value<'_>, nanos_each: i128) -> Outcome<'_> {
    let Value::Instant(instant) = subject else { return Ok(Value::Null) };
    let count = (instant.nanos() / nanos_each).try_into();
    count
        .map(Value::Whole)
        .map_err(|_| EvaluationError::new(format_args!("{instant} is too far from 1970 for 64 bits")))
}

/// A computed pattern or zone that is itself invalid makes the date invalid.
fn is_valid_date<'a>(text: Text<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    let (Ok(Some(pattern)), Ok(zone)) = (call.prepared::<DatePattern>(0), call.prepared::<Zone>(1)) else {
        return Ok(false.into());
    };
    Ok(pattern.is_valid(java_trim(&text), zone.as_deref()).into())
}

fn shift(instant: Instant, direction: i64, zone: &Zone, call: Call<'_, '_>) -> Result<Instant> {
    let amount = call.prepared::<Amount>(0).required("the amount of time")?;
    amount.shift(instant, direction, zone).ok_or_else(|| EvaluationError::new("the result is out of range"))
}

fn shift_date<'a>(subject: Value<'a>, call: Call<'a, '_>, direction: i64) -> Outcome<'a> {
    let Some(date) = as_date(subject, call)? else { return Ok(Value::Null) };
    Ok(Value::Date(shift(date, direction, &*zone(call)?, call)?.millis()))
}

fn shift_instant<'a>(subject: Value<'a>, call: Call<'a, '_>, direction: i64) -> Outcome<'a> {
    let Some(instant) = as_instant(subject)? else { return Ok(Value::Null) };
    Ok(Value::Instant(shift(instant, direction, &Zone::UTC, call)?))
}
