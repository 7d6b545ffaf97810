//! JSON as a value in which numbers are exact decimals, so `1.0` equals `1` and no digit is rounded away.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

/// Anything nested deeper must be spelled alike.
const MAX_DEPTH: usize = 100;

#[derive(PartialEq)]
enum Json<'a> {
    Spelled(&'a str),
    Text(String),
    /// The digits have no zero at either end.
    Number {
        negative: bool,
        digits: String,
        exponent: i64,
    },
    Array(Vec<Json<'a>>),
    Object(BTreeMap<String, Json<'a>>),
}

/// Whether two texts hold the same documents. Text that is not JSON equals only itself.
pub fn same(left: &[u8], right: &[u8]) -> bool {
    left == right || documents(left).is_some_and(|left| Some(left) == documents(right))
}

fn documents(text: &[u8]) -> Option<Vec<Json<'_>>> {
    serde_json::Deserializer::from_slice(text).into_iter().map(|raw| parse(raw.ok()?, 0)).collect()
}

fn parse(raw: &RawValue, depth: usize) -> Option<Json<'_>> {
    let text = raw.get();
    Some(match text.as_bytes().first()? {
        b'[' if depth < MAX_DEPTH => {
            let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
            Json::Array(items.into_iter().map(|item| parse(item, depth + 1)).collect::<Option<_>>()?)
        }
        b'{' if depth < MAX_DEPTH => {
            let members: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
            let members = members.into_iter().map(|(name, value)| Some((name, parse(value, depth + 1)?)));
            Json::Object(members.collect::<Option<_>>()?)
        }
        b'"' => Json::Text(serde_json::from_str(text).ok()?),
        b'-' | b'0'..=b'9' => number(text)?,
        _ => Json::Spelled(text),
    })
}

fn number(text: &str) -> Option<Json<'static>> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = [whole.trim_start_matches('-'), fraction].concat();
    let significant = all.trim_end_matches('0');
    if significant.is_empty() {
        return Some(Json::Spelled("0"));
    }
    let shift = (all.len() - significant.len()) as i64 - fraction.len() as i64;
    Some(Json::Number {
        negative: text.starts_with('-'),
        digits: significant.trim_start_matches('0').into(),
        exponent: exponent.parse::<i64>().ok()?.checked_add(shift)?,
    })
}

#[cfg(test)]
mod tests {
    use super::same;

    #[test]
    fn spelling_is_free_and_every_digit_counts() {
        let equal = [
            (r#"{"a":1.0,"b":"\u00e9"}"#, r#"{ "b": "é", "a": 1 }"#),
            ("[1200, 0.05, -0.0]", "[1.2E3, 5e-2, 0]"),
            ("{}\n[1]", "{} [1]\n"),
            ("{open", "{open"),
        ];
        let unequal = [
            ("[12345678901234567890123]", "[12345678901234567890124]"),
            ("[0.1]", "[0.10000000000000000001]"),
            ("[1]", "[-1]"),
            ("[1]", r#"["1"]"#),
            ("[1,2]", "[2,1]"),
            ("{} {}", "{}"),
            ("{open", "{shut"),
        ];
        equal.iter().for_each(|(left, right)| assert!(same(left.as_bytes(), right.as_bytes()), "{left}"));
        unequal.iter().for_each(|(left, right)| assert!(!same(left.as_bytes(), right.as_bytes()), "{left}"));
    }
}
