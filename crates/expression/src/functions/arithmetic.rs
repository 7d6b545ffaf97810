//! Arithmetic and conversions between numbers and text. Whole numbers wrap around at 64 bits.

use compact_str::CompactString;

use super::{Function, Input};
use crate::{
    EvaluationError,
    call::Call,
    error::{Result, excerpt},
    number::Number,
    text::{Text, check_length},
    value::{Outcome, Type, Value},
};

const NOT_INSTANT: Input = Input::OneOf(&[Type::Text, Type::Number, Type::Date]);

pub(super) const FUNCTIONS: &[Function] = &[
    operator("plus", |subject, call| operate(subject, call, |a, b| Some(a.wrapping_add(b)), |a, b| a + b)),
    operator("minus", |subject, call| operate(subject, call, |a, b| Some(a.wrapping_sub(b)), |a, b| a - b)),
    operator("multiply", |subject, call| operate(subject, call, |a, b| Some(a.wrapping_mul(b)), |a, b| a * b)),
    operator("divide", |subject, call| {
        operate(subject, call, |a, b| (b != 0).then(|| a.wrapping_div(b)), |a, b| a / b)
    }),
    operator("mod", |subject, call| operate(subject, call, |a, b| (b != 0).then(|| a.wrapping_rem(b)), |a, b| a % b)),
    Function::new("toNumber", Input::Number, &[], Type::Number, |subject, _| {
        Ok(subject.whole()?.map(Value::Whole).into())
    }),
    Function::new("toDecimal", NOT_INSTANT, &[], Type::Number, |subject, _| {
        Ok(subject.number()?.map(|number| Value::Decimal(number.decimal())).into())
    }),
    Function::new("toRadix", Input::Number, &[Input::Number, Input::Number], Type::Text, to_radix).optional(1),
    Function::on_text_or("fromRadix", &[Input::Number], Type::Number, &Value::Null, from_radix),
];

const fn operator(name: &'static str, body: super::OnValue) -> Function {
    Function::new(name, Input::Number, &[Input::Number], Type::Number, body)
}

/// `whole` gives `None` for a division by zero.
#[inline(always)]
fn operate<'a>(
    subject: Value<'a>,
    call: Call<'a, '_>,
    whole: impl Fn(i64, i64) -> Option<i64>,
    decimal: impl Fn(f64, f64) -> f64,
) -> Outcome<'a> {
    let Some(left) = subject.number()? else { return Ok(Value::Null) };
    match (left, call.number(0)?) {
        (_, None) => Ok(Value::Null),
        (Number::Whole(left), Some(Number::Whole(right))) => {
            whole(left, right).map(Value::Whole).ok_or_else(|| EvaluationError::new("division by zero"))
        }
        (_, Some(right)) => Ok(Value::Decimal(decimal(left.decimal(), right.decimal()))),
    }
}

fn radix(call: Call<'_, '_>) -> Result<Option<u32>> {
    Ok(call.whole(0)?.map(|radix| radix as u32))
}

fn to_radix<'a>(subject: Value<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    let Some(number) = subject.whole()? else { return Ok(Value::Null) };
    let Some(radix) = radix(call)? else { return Ok(Value::Null) };
    let radix = if (2..=36).contains(&radix) { radix } else { 10 };
    let quotients = std::iter::successors(Some(number.unsigned_abs()), |rest| {
        Some(rest / u64::from(radix)).filter(|rest| *rest > 0)
    });
    let digits = quotients.filter_map(|rest| char::from_digit((rest % u64::from(radix)) as u32, radix));
    let backwards: CompactString = digits.chain((number < 0).then_some('-')).collect();
    let width = call.whole(1)?.unwrap_or(0).max(0) as usize;
    check_length(width)?;
    let zeros = std::iter::repeat_n('0', width.saturating_sub(backwards.len()));
    Value::built(zeros.chain(backwards.chars().rev()).collect::<CompactString>())
}

fn from_radix<'a>(text: Text<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    match radix(call)? {
        None => Ok(Value::Null),
        Some(radix @ 2..=36) => i64::from_str_radix(&text, radix).map(Value::Whole).map_err(|_| {
            EvaluationError::new(format_args!("{} is not a 64-bit number in base {radix}", excerpt(&text)))
        }),
        Some(_) => Err(EvaluationError::new("the base must be from 2 to 36")),
    }
}
