//! JSON numbers: how NiFi prints them, and exact comparison.

use std::borrow::Cow;
use std::cmp::Ordering;

use compact_str::{CompactString, format_compact};

/// Any decimal of this many digits survives a trip through a double.
const SAFE_DIGITS: usize = 15;

/// Prints a valid JSON number as NiFi does, which reads a fraction into a double. A number that would lose digits
/// that way stays as it was written.
#[inline]
pub(crate) fn normalize(text: &str, whole: bool) -> Cow<'_, str> {
    match text {
        "-0" => Cow::Borrowed("0"),
        _ if whole || is_plain_fraction(text) => Cow::Borrowed(text),
        _ => match text.parse().map(java_double) {
            Ok(printed) if compare(&printed, text) == Some(Ordering::Equal) => Cow::Owned(printed.into()),
            _ => Cow::Borrowed(text),
        },
    }
}

/// Whether a fraction is, without any arithmetic, seen to be what [`java_double`] would print.
fn is_plain_fraction(text: &str) -> bool {
    let Some((whole, fraction)) = text.trim_start_matches('-').split_once('.') else { return false };
    whole.len() <= 7
        && whole.len() + fraction.len() <= SAFE_DIGITS
        && fraction.bytes().all(|byte| byte.is_ascii_digit())
        && (fraction == "0" || !fraction.ends_with('0'))
        && !(whole == "0" && fraction.starts_with("000"))
}

/// Java's `Double.toString`.
pub fn java_double(value: f64) -> CompactString {
    if value.is_infinite() {
        return CompactString::const_new(if value > 0.0 { "Infinity" } else { "-Infinity" });
    }
    if value.is_nan() || value == 0.0 || (1e-3..1e7).contains(&value.abs()) {
        return format_compact!("{value:?}");
    }
    let shortest = format_compact!("{value:E}");
    if shortest.contains('.') { shortest } else { format_compact!("{value:.1E}") }
}

/// Orders two decimals exactly, whatever their size; `None` if either is no decimal.
pub(crate) fn compare(left: &str, right: &str) -> Option<Ordering> {
    let (left, right) = (Decimal::parse(left)?, Decimal::parse(right)?);
    if left.sign != right.sign || left.sign == 0 {
        return Some(left.sign.cmp(&right.sign));
    }
    let size = left.exponent.cmp(&right.exponent).then_with(|| left.digits().cmp(right.digits()));
    Some(if left.sign < 0 { size.reverse() } else { size })
}

pub(crate) fn is_decimal(text: &str) -> bool {
    Decimal::parse(text).is_some()
}

/// `sign × 0.digits × 10^exponent`
struct Decimal<'a> {
    sign: i8,
    /// No zeros at either end, but perhaps a point within.
    significant: &'a str,
    exponent: i64,
}

impl<'a> Decimal<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa, exponent.parse::<i32>().ok()?),
            None => (unsigned, 0),
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if digits().next().is_none() || !digits().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let leading_zeros = digits().take_while(|&digit| digit == b'0').count();
        let significant = mantissa.trim_matches(['0', '.']);
        let sign = i8::from(!significant.is_empty()) * if text.starts_with('-') { -1 } else { 1 };
        Some(Self { sign, significant, exponent: i64::from(exponent) + whole.len() as i64 - leading_zeros as i64 })
    }

    fn digits(&self) -> impl Iterator<Item = u8> {
        self.significant.bytes().filter(|&byte| byte != b'.')
    }
}
