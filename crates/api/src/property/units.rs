//! Durations and sizes, as NiFi spells them.

use std::{fmt, time::Duration};

use crate::{Problem, Value, ValueKind};

/// Splits `1.5 mins` into its number and its unit, in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    Some((number.parse().ok()?, unit.trim_start().to_ascii_lowercase()))
}

impl Value for Duration {
    const KIND: ValueKind = ValueKind::Duration;

    fn parse(text: &str) -> Result<Self, Problem> {
        let nanoseconds = quantity(text).and_then(|(number, unit)| {
            let unit = match unit.as_str() {
                "ns" | "nano" | "nanos" | "nanosecond" | "nanoseconds" => 1.0,
                "ms" | "milli" | "millis" | "millisecond" | "milliseconds" => 1e6,
                "s" | "sec" | "secs" | "second" | "seconds" => 1e9,
                "m" | "min" | "mins" | "minute" | "minutes" => 60e9,
                "h" | "hr" | "hrs" | "hour" | "hours" => 3600e9,
                "d" | "day" | "days" => 86_400e9,
                "w" | "wk" | "wks" | "week" | "weeks" => 604_800e9,
                _ => return None,
            };
            Some((number * unit).round() as u64)
        });
        nanoseconds
            .map(Self::from_nanos)
            .ok_or_else(|| Problem::new(format_args!("'{text}' is not a duration such as '30 sec' or '5 mins'")))
    }
}

const SIZE_UNITS: [&str; 5] = ["B", "KB", "MB", "GB", "TB"];

/// A number of bytes. Each unit is 1,024 of the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DataSize(pub u64);

impl Value for DataSize {
    const KIND: ValueKind = ValueKind::DataSize;

    fn parse(text: &str) -> Result<Self, Problem> {
        let size = quantity(text).and_then(|(number, unit)| {
            let power = SIZE_UNITS.iter().position(|known| known.eq_ignore_ascii_case(&unit))?;
            Some(Self((number * 1024f64.powi(power as i32)) as u64))
        });
        size.ok_or_else(|| Problem::new(format_args!("'{text}' is not a size such as '512 B' or '10 MB'")))
    }
}

impl fmt::Display for DataSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog(1024) as usize).min(SIZE_UNITS.len() - 1);
        let number = format!("{:.1}", self.0 as f64 / 1024f64.powi(power as i32));
        f.pad(&format!("{} {}", number.trim_end_matches(".0"), SIZE_UNITS[power]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_need_a_number_and_a_known_unit() {
        assert_eq!(Duration::parse("1.5 mins"), Ok(Duration::from_secs(90)));
        assert_eq!(Duration::parse(" 10MS "), Ok(Duration::from_millis(10)));
        assert_eq!(DataSize::parse("1.5 kb"), Ok(DataSize(1536)));
        assert_eq!(DataSize(1536).to_string(), "1.5 KB");
        for wrong in ["", "10", "sec", "-1 sec", "1 fortnight"] {
            assert!(Duration::parse(wrong).is_err() && DataSize::parse(wrong).is_err(), "{wrong}");
        }
    }
}
