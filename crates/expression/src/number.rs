//! Numbers as the Expression Language reads them and as Java prints them.

use crate::{
    EvaluationError,
    error::{Result, excerpt},
    text::java_trim,
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    Whole(i64),
    Decimal(f64),
}

impl Number {
    /// `None` for text that is no number. Digits that overflow are an error.
    #[inline]
    pub fn parse(text: &str) -> Result<Option<Self>> {
        match text.parse() {
            Ok(whole) => Ok(Some(Self::Whole(whole))),
            Err(_) => Self::parse_any(java_trim(text)),
        }
    }

    fn parse_any(text: &str) -> Result<Option<Self>> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let sign: i8 = if text.starts_with('-') { -1 } else { 1 };
        let hex = unsigned.strip_prefix("0x").or_else(|| unsigned.strip_prefix("0X"));
        let (body, radix, marks) = hex.map_or((unsigned, 10, ['e', 'E']), |hex| (hex, 16, ['p', 'P']));
        let only_digits = |text: &str| text.chars().all(|c| c.is_digit(radix));
        let unreadable = |why| EvaluationError::new(format_args!("the number {} {why}", excerpt(text)));
        if !body.is_empty() && only_digits(body) {
            let whole =
                i128::from_str_radix(body, radix).ok().and_then(|size| (i128::from(sign) * size).try_into().ok());
            return whole.map(|whole| Some(Self::Whole(whole))).ok_or_else(|| unreadable("does not fit in 64 bits"));
        }
        let (mantissa, exponent) = body.split_once(marks).map_or((body, None), |(before, after)| (before, Some(after)));
        let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let is_exponent = |text: &str| is_digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let well_formed = only_digits(integer) && only_digits(fraction) && exponent.is_none_or(is_exponent);
        // NiFi wants digits after a point, so `1e3` and `5.` are not numbers.
        let decimal = match (hex, exponent) {
            _ if matches!(unsigned, "Infinity" | "NaN") => text.parse().ok(),
            _ if !well_formed || (integer.is_empty() && fraction.is_empty()) => None,
            (None, _) => text.parse().ok().filter(|_| !fraction.is_empty()),
            (Some(_), Some(exponent)) => Some(f64::from(sign) * hex_decimal(integer, fraction, exponent)),
            (Some(_), None) if integer.is_empty() => return Err(unreadable("needs a binary exponent, such as p0")),
            (Some(_), None) => None,
        };
        Ok(decimal.map(Self::Decimal))
    }

    /// Cuts off a fraction. Like Java's cast, it saturates and makes 0 of NaN.
    #[inline]
    pub fn whole(self) -> i64 {
        match self {
            Self::Whole(whole) => whole,
            Self::Decimal(decimal) => decimal as i64,
        }
    }

    #[inline]
    pub fn decimal(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Decimal(decimal) => decimal,
        }
    }
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn hex_decimal(integer: &str, fraction: &str, exponent: &str) -> f64 {
    let digits = integer.chars().chain(fraction.chars()).filter_map(|c| c.to_digit(16));
    let mantissa = digits.fold(0.0, |value, digit| value * 16.0 + f64::from(digit));
    scale(mantissa, (exponent.parse().unwrap_or(0.0) - 4.0 * fraction.len() as f64) as i32)
}

/// `value` times two to the `exponent`.
pub(crate) fn scale(value: f64, exponent: i32) -> f64 {
    // In three steps, each with a factor that a double can hold.
    let exponent = exponent.clamp(-2400, 2400);
    let third = 2_f64.powi(exponent / 3);
    value * 2_f64.powi(exponent - exponent / 3 * 2) * third * third
}
