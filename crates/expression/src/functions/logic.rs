//! Tests and Boolean logic.

use std::cmp::Ordering;

use super::{Function, Input};
use crate::{
    call::{Call, Required},
    number::Number,
    text::{Text, is_blank},
    value::{Outcome, Type, Value},
};

const TEXT: &[Input] = &[Input::Text];

pub(super) const FUNCTIONS: &[Function] = &[
    test("isNull", Input::Any, &[], |subject, _| Ok(subject.is_null().into())),
    test("notNull", Input::Any, &[], |subject, _| Ok((!subject.is_null()).into())),
    Function::on_text_or("isEmpty", &[], Type::Boolean, &Value::Boolean(true), |text, call| {
        Ok(is_blank(&text, call.dialect()).into())
    }),
    // Values of one type are equal exactly when their texts are, and NiFi compares the texts of mixed types.
    test("equals", Input::Any, &[Input::Any], |subject, call| match subject.into_text() {
        Some(text) => relate(text, call, |text, other| text == other),
        None => Ok(false.into()),
    }),
    Function::text_test("equalsIgnoreCase", TEXT, |text, call| relate(text, call, equal_ignoring_case)),
    Function::text_test("startsWith", TEXT, |text, call| relate(text, call, |text, other| text.starts_with(other))),
    Function::text_test("endsWith", TEXT, |text, call| relate(text, call, |text, other| text.ends_with(other))),
    Function::text_test("contains", TEXT, |text, call| relate(text, call, |text, other| text.contains(other))),
    Function::text_test("in", TEXT, is_among).repeating(),
    test("gt", Input::Number, &[Input::Number], |subject, call| compare(subject, call, Ordering::is_gt)),
    test("ge", Input::Number, &[Input::Number], |subject, call| compare(subject, call, Ordering::is_ge)),
    test("lt", Input::Number, &[Input::Number], |subject, call| compare(subject, call, Ordering::is_lt)),
    test("le", Input::Number, &[Input::Number], |subject, call| compare(subject, call, Ordering::is_le)),
    test("and", Input::Boolean, &[Input::Boolean], |subject, call| short_circuit(subject, call, false)),
    test("or", Input::Boolean, &[Input::Boolean], |subject, call| short_circuit(subject, call, true)),
    test("not", Input::Boolean, &[], |subject, _| Ok((!Ok(subject.boolean()).required("the subject")?).into())),
    Function::new("ifElse", Input::Boolean, &[Input::Text, Input::Text], Type::Text, |subject, call| {
        Ok(call.value(usize::from(subject.boolean() != Some(true)))?.into_text_value())
    }),
];

const fn test(name: &'static str, subject: Input, arguments: &'static [Input], body: super::OnValue) -> Function {
    Function::new(name, subject, arguments, Type::Boolean, body)
}

#[inline(always)]
fn relate<'a>(text: Text<'a>, call: Call<'a, '_>, holds: impl Fn(&str, &str) -> bool) -> Outcome<'a> {
    Ok(call.text(0)?.is_some_and(|other| holds(&text, &other)).into())
}

fn is_among<'a>(text: Text<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    for index in 0..call.arguments.len() {
        if call.text(index)?.is_some_and(|candidate| *candidate == *text) {
            return Ok(true.into());
        }
    }
    Ok(false.into())
}

/// Character by character, as in Java, so `ß` is not `SS`.
fn equal_ignoring_case(text: &str, other: &str) -> bool {
    let fold = |c: char| {
        let mut upper = c.to_uppercase();
        (if upper.len() == 1 { upper.next() } else { None }).unwrap_or(c).to_lowercase().next()
    };
    match text.is_ascii() && other.is_ascii() {
        true => text.eq_ignore_ascii_case(other),
        false => text.chars().map(fold).eq(other.chars().map(fold)),
    }
}

#[inline(always)]
fn compare<'a>(subject: Value<'a>, call: Call<'a, '_>, holds: impl Fn(Ordering) -> bool) -> Outcome<'a> {
    let Some(left) = subject.number()? else { return Ok(false.into()) };
    let ordering = call.number(0)?.and_then(|right| match (left, right) {
        (Number::Whole(left), Number::Whole(right)) => Some(left.cmp(&right)),
        _ => left.decimal().partial_cmp(&right.decimal()),
    });
    Ok(ordering.is_some_and(holds).into())
}

/// The subject if it is `decisive`, else the argument, even after a null subject.
fn short_circuit<'a>(subject: Value<'a>, call: Call<'a, '_>, decisive: bool) -> Outcome<'a> {
    if subject.boolean() == Some(decisive) { Ok(decisive.into()) } else { Ok(call.value(0)?.boolean().into()) }
}
