//! `math`, which calls the methods of `java.lang.Math` by name. As there, whole numbers and decimals do not mix.

use super::{Function, Input};
use crate::{
    EvaluationError,
    call::Call,
    error::excerpt,
    number::{
        Number::{self, Decimal, Whole},
        scale,
    },
    value::{Outcome, Type, Value},
};

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("math", Input::Number, &[Input::Text, Input::Number], Type::Number, math).optional(1),
    Function::subjectless("math", &[Input::Text], Type::Number, |_, call| match call.text(0)?.as_deref() {
        None => Ok(Value::Null),
        Some("random") => Ok(Value::Decimal(fastrand::f64())),
        Some(_) => Err(EvaluationError::new("only 'random' needs no subject")),
    }),
];

fn math<'a>(subject: Value<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    let Some(name) = call.text(0)? else { return Ok(Value::Null) };
    let Some(first) = subject.number()? else { return Ok(Value::Null) };
    let second = call.number(1)?;
    let exact = |result: Option<i64>| result.map(Whole).ok_or("overflows or divides by zero");
    let result = match (first, second) {
        (_, None) if call.has(1) => return Ok(Value::Null),
        (Decimal(x), None) => of_decimal(&name, x).map(Ok),
        (Whole(x), None) => of_whole(&name, x).map(exact),
        (Decimal(x), Some(Decimal(y))) => of_decimals(&name, x, y).map(|result| Ok(Decimal(result))),
        (Whole(x), Some(Whole(y))) => of_wholes(&name, x, y).map(exact),
        (Decimal(x), Some(Whole(y))) if &*name == "scalb" => Some(Ok(Decimal(scale(x, y as i32)))),
        _ => None,
    };
    let result =
        result.unwrap_or(Err("is unknown, or does not take these numbers; most methods want toDecimal() first"));
    result.map(Value::from).map_err(|reason| EvaluationError::new(format_args!("{} {reason}", excerpt(&name))))
}

fn of_decimal(name: &str, x: f64) -> Option<Number> {
    Some(Decimal(match name {
        "round" => return Some(Whole((x.floor() + f64::from(x - x.floor() >= 0.5)) as i64)),
        "getExponent" => return Some(Whole((x.abs().to_bits() >> 52) as i64 - 1023)),
        "abs" => x.abs(),
        "acos" => x.acos(),
        "asin" => x.asin(),
        "atan" => x.atan(),
        "cbrt" => x.cbrt(),
        "ceil" => x.ceil(),
        "cos" => x.cos(),
        "cosh" => x.cosh(),
        "exp" => x.exp(),
        "expm1" => x.exp_m1(),
        "floor" => x.floor(),
        "log" => x.ln(),
        "log10" => x.log10(),
        "log1p" => x.ln_1p(),
        "nextDown" => x.next_down(),
        "nextUp" => x.next_up(),
        "rint" => x.round_ties_even(),
        "signum" if x == 0.0 => x,
        "signum" => x.signum(),
        "sin" => x.sin(),
        "sinh" => x.sinh(),
        "sqrt" => x.sqrt(),
        "tan" => x.tan(),
        "tanh" => x.tanh(),
        "toDegrees" => x.to_degrees(),
        "toRadians" => x.to_radians(),
        "ulp" if !x.is_finite() => x.abs(),
        "ulp" if x.abs() == f64::MAX => x.abs() - x.abs().next_down(),
        "ulp" => x.abs().next_up() - x.abs(),
        _ => return None,
    }))
}

fn of_decimals(name: &str, x: f64, y: f64) -> Option<f64> {
    Some(match name {
        "max" | "min" | "nextAfter" if x.is_nan() || y.is_nan() => f64::NAN,
        "pow" if x.abs() == 1.0 && !y.is_finite() => f64::NAN,
        "atan2" => x.atan2(y),
        "copySign" => x.copysign(y),
        "hypot" => x.hypot(y),
        "IEEEremainder" => ieee_remainder(x, y),
        "max" => std::cmp::max_by(x, y, f64::total_cmp),
        "min" => std::cmp::min_by(x, y, f64::total_cmp),
        "nextAfter" => y.clamp(x.next_down(), x.next_up()),
        "pow" => x.powf(y),
        _ => return None,
    })
}

/// What is left after taking off the nearest multiple of `y`, and the even multiple if two are as near.
fn ieee_remainder(x: f64, y: f64) -> f64 {
    let y = y.abs();
    let rest = x.abs() % y;
    let odd_multiple = x.abs() % (2.0 * y) >= y;
    x.signum() * if 2.0 * rest > y || (2.0 * rest == y && odd_multiple) { rest - y } else { rest }
}

/// The inner `None` is an overflow.
fn of_whole(name: &str, x: i64) -> Option<Option<i64>> {
    Some(match name {
        "abs" => Some(x.wrapping_abs()),
        "absExact" => x.checked_abs(),
        "decrementExact" => x.checked_sub(1),
        "incrementExact" => x.checked_add(1),
        "negateExact" => x.checked_neg(),
        "toIntExact" => i32::try_from(x).ok().map(i64::from),
        _ => return None,
    })
}

/// The inner `None` is an overflow or a division by zero.
fn of_wholes(name: &str, x: i64, y: i64) -> Option<Option<i64>> {
    let (wide_x, wide_y) = (i128::from(x), i128::from(y));
    let floor = |x: i128| (x * wide_y.signum()).checked_div_euclid(wide_y.abs());
    let (floor, ceiling) = (floor(wide_x), floor(-wide_x).map(|quotient| -quotient));
    let remainder = |quotient: i128| (wide_x - quotient * wide_y) as i64;
    Some(match name {
        "addExact" => x.checked_add(y),
        "subtractExact" => x.checked_sub(y),
        "multiplyExact" => x.checked_mul(y),
        "divideExact" => x.checked_div(y),
        "powExact" => x.checked_pow(y as u32).filter(|_| y as i32 >= 0),
        "floorDiv" => floor.map(|quotient| quotient as i64),
        "ceilDiv" => ceiling.map(|quotient| quotient as i64),
        "floorDivExact" => floor.and_then(|quotient| quotient.try_into().ok()),
        "ceilDivExact" => ceiling.and_then(|quotient| quotient.try_into().ok()),
        "floorMod" => floor.map(remainder),
        "ceilMod" => ceiling.map(remainder),
        "max" => Some(x.max(y)),
        "min" => Some(x.min(y)),
        "multiplyHigh" => Some(((wide_x * wide_y) >> 64) as i64),
        "unsignedMultiplyHigh" => Some(((u128::from(x as u64) * u128::from(y as u64)) >> 64) as i64),
        _ => return None,
    })
}
