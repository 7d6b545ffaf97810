//! Changing, cutting, joining and measuring text. Lengths and indexes count UTF-16 units, as in Java.

use compact_str::CompactString;

use super::{Function, Input};
use crate::{
    EvaluationError,
    call::{Call, Required},
    date::date_text,
    error::Result,
    text::{Text, check_length, is_blank, java_trim, utf16_length},
    value::{Outcome, Type, Value},
};

const TEXT: &[Input] = &[Input::Text];
const TWO_NUMBERS: &[Input] = &[Input::Number, Input::Number];
const LENGTH_AND_TEXT: &[Input] = &[Input::Number, Input::Text];
const SEARCHED: &str = "the text to search for";

pub(crate) const TO_STRING: Function =
    Function::new("toString", Input::Any, &[], Type::Text, |subject, call| match subject {
        Value::Date(millis) => Value::built(date_text(millis, &call.context.settings.zone)),
        other => Ok(other.into_text_value()),
    });

pub(super) const FUNCTIONS: &[Function] = &[
    TO_STRING,
    Function::on_text("toUpper", &[], |text, _| change_case(text, str::make_ascii_uppercase, str::to_uppercase)),
    Function::on_text("toLower", &[], |text, _| change_case(text, str::make_ascii_lowercase, str::to_lowercase)),
    Function::on_text("trim", &[], |text, _| Ok(text.narrow(java_trim).into())),
    Function::new("length", Input::Text, &[], Type::Number, |subject, _| Ok(Value::Whole(length(subject) as i64))),
    edit("append", TEXT, |subject, call| subject.concat(call.value(0)?)),
    edit("prepend", TEXT, |subject, call| call.value(0)?.concat(subject)),
    edit("replaceNull", TEXT, |subject, call| {
        Ok(if subject.is_null() { call.value(0)? } else { subject }.into_text_value())
    }),
    edit("replaceEmpty", TEXT, |subject, call| {
        match subject.into_text().filter(|text| !is_blank(text, call.dialect())) {
            Some(text) => Ok(text.into()),
            None => Ok(call.text(0)?.into()),
        }
    }),
    edit("substring", TWO_NUMBERS, substring).optional(1),
    Function::on_text_or_empty("substringBefore", TEXT, |text, call| {
        let mark = call.text(0)?.filter(|mark| !mark.is_empty());
        Ok(text.narrow(|text| mark.and_then(|mark| split_first(text, &mark)).map_or(text, |(before, _)| before)).into())
    }),
    Function::on_text_or_empty("substringAfter", TEXT, |text, call| {
        let mark = call.text(0)?;
        Ok(text.narrow(|text| mark.and_then(|mark| split_first(text, &mark)).map_or(text, |(_, after)| after)).into())
    }),
    Function::on_text_or_empty("substringBeforeLast", TEXT, |text, call| {
        let mark = call.text(0).required(SEARCHED)?;
        Ok(text.narrow(|text| split_last(text, &mark).map_or(text, |(before, _)| before)).into())
    }),
    Function::on_text_or_empty("substringAfterLast", TEXT, |text, call| {
        let mark = Some(call.text(0).required(SEARCHED)?).filter(|mark| !mark.is_empty());
        Ok(text.narrow(|text| mark.and_then(|mark| split_last(text, &mark)).map_or(text, |(_, after)| after)).into())
    }),
    Function::on_text_or("indexOf", TEXT, Type::Number, &Value::Whole(-1), |text, call| {
        Ok(index(split_first(&text, &call.text(0).required(SEARCHED)?)))
    }),
    Function::on_text_or("lastIndexOf", TEXT, Type::Number, &Value::Whole(-1), |text, call| {
        Ok(index(split_last(&text, &call.text(0).required(SEARCHED)?)))
    }),
    Function::on_text("replace", &[Input::Text, Input::Text], replace),
    Function::on_text("padLeft", LENGTH_AND_TEXT, |text, call| padding(&text, call)?.concat(text.into())).optional(1),
    Function::on_text("padRight", LENGTH_AND_TEXT, |text, call| {
        let padding = padding(&text, call)?;
        Value::from(text).concat(padding)
    })
    .optional(1),
    Function::on_text_or_empty("repeat", TWO_NUMBERS, repeat).optional(1),
];

const fn edit(name: &'static str, arguments: &'static [Input], body: super::OnValue) -> Function {
    Function::new(name, Input::Text, arguments, Type::Text, body)
}

#[inline(always)]
fn change_case(text: Text<'_>, ascii: impl Fn(&mut str), unicode: impl Fn(&str) -> String) -> Outcome<'_> {
    if !text.is_ascii() {
        return Value::built(unicode(&text));
    }
    let mut text = text.into_owned();
    ascii(text.as_mut_str());
    Ok(Text::Owned(text).into())
}

fn length(subject: Value<'_>) -> usize {
    match subject {
        Value::Halves(units) => units.len(),
        other => utf16_length(&other.into_text().unwrap_or_default()),
    }
}

// Most marks are one character, and searching for a `char` needs none of the set-up that a `str` does.
fn split_first<'t>(text: &'t str, mark: &str) -> Option<(&'t str, &'t str)> {
    mark.parse::<char>().map_or_else(|_| text.split_once(mark), |mark| text.split_once(mark))
}

fn split_last<'t>(text: &'t str, mark: &str) -> Option<(&'t str, &'t str)> {
    mark.parse::<char>().map_or_else(|_| text.rsplit_once(mark), |mark| text.rsplit_once(mark))
}

fn index(split: Option<(&str, &str)>) -> Value<'static> {
    Value::Whole(split.map_or(-1, |(before, _)| utf16_length(before) as i64))
}

/// Indexes that are out of range give an empty text.
fn substring<'a>(subject: Value<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    if subject.is_null() {
        return Ok(Value::EMPTY);
    }
    // Java keeps the low 32 bits of an index. A negative one becomes too large here, which is just as much out of range.
    let index = |position, what| call.whole(position).required(what).map(|index| index as i32 as usize);
    let start = index(0, "the start index")?;
    let end = call.has(1).then(|| index(1, "the end index")).transpose()?;
    match subject.into_text_value() {
        Value::Text(text) if text.as_bytes()[..end.unwrap_or(start).min(text.len())].is_ascii() => {
            Ok(text.narrow(|text| text.get(start..end.unwrap_or(text.len())).unwrap_or_default()).into())
        }
        other => {
            let units = other.into_utf16();
            Value::from_utf16(units.get(start..end.unwrap_or(units.len())).unwrap_or_default().into())
        }
    }
}

fn replace<'a>(text: Text<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    let (old, new) = (call.text(0).required(SEARCHED)?, call.text(1).required("the replacement")?);
    if old.is_empty() {
        check_length(text.len().saturating_mul(new.len()))?;
        let units = text.encode_utf16().flat_map(|unit| std::iter::once(unit).chain(new.encode_utf16()));
        return Value::from_utf16(new.encode_utf16().chain(units).collect());
    }
    let (mut replaced, mut rest) = (CompactString::default(), &*text);
    while let Some((before, after)) = split_first(rest, &old) {
        replaced.push_str(before);
        replaced.push_str(&new);
        check_length(replaced.len())?;
        rest = after;
    }
    if rest.len() == text.len() {
        return Ok(text.into());
    }
    replaced.push_str(rest);
    Value::built(replaced)
}

/// What must be added to `text` to reach the length in the first argument.
fn padding<'a>(text: &str, call: Call<'a, '_>) -> Outcome<'a> {
    let wanted = call.whole(0)?.filter(|length| (1..=i32::MAX.into()).contains(length));
    let Some(wanted) = wanted else { return Ok(Value::Null) };
    let missing = (wanted as usize).saturating_sub(utf16_length(text));
    check_length(missing)?;
    let filler = call.text(1)?.filter(|filler| !filler.is_empty()).unwrap_or(Text::Borrowed("_"));
    match filler.is_ascii() {
        true => Value::built(filler.chars().cycle().take(missing).collect::<CompactString>()),
        false => Value::from_utf16(filler.encode_utf16().cycle().take(missing).collect()),
    }
}

fn repeat<'a>(text: Text<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    let count = |index| -> Result<i64> { call.whole(index).required("the number of repeats") };
    let least = count(0)?;
    let most = if call.has(1) { count(1)? } else { least };
    if least < 1 || most < least {
        return Err(EvaluationError::new("the number of repeats must be at least 1, and a maximum no less than that"));
    }
    let times = fastrand::i64(least..=most) as usize;
    check_length(text.len().saturating_mul(times))?;
    Value::built(text.repeat(times))
}
