//! Amounts of time such as `3 days`, and moving an instant by one.

use super::{
    Instant, Zone,
    calendar::{Calendar::Gregorian, SECONDS_PER_DAY},
    instant::NANOS_PER_SECOND,
    zone::Overlap,
};
use crate::{Dialect, error::excerpt};

/// More days or months than an instant can be moved by, and few enough that sums cannot overflow.
const MAX_CALENDAR_STEPS: i64 = 1 << 38;

/// Days and months follow the calendar and keep the time on the clock; the rest is elapsed time.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Amount {
    Elapsed { seconds: i64, nanos: i64 },
    Days(i64),
    Months(i64),
}

impl Amount {
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::read(text).ok_or_else(|| {
            format!(
                "{} is not an amount of time such as '3 days'; the units are nanoseconds, seconds, minutes, hours, \
                 days, weeks, months and years",
                excerpt(text)
            )
        })
    }

    fn read(text: &str) -> Option<Self> {
        let (count, unit) = text.trim_ascii().split_once(|c: char| c.is_ascii_whitespace())?;
        let count: i64 = count.parse().ok().filter(|_| !count.starts_with(['+', '-']))?;
        let seconds = |each: i64| Self::Elapsed { seconds: count.saturating_mul(each), nanos: 0 };
        let steps = |each: i64| count.saturating_mul(each).min(MAX_CALENDAR_STEPS);
        let unit = unit.trim_ascii().to_ascii_lowercase();
        Some(match unit.strip_suffix('s').unwrap_or(&unit) {
            "nanosecond" => Self::Elapsed { seconds: count / NANOS_PER_SECOND, nanos: count % NANOS_PER_SECOND },
            "second" => seconds(1),
            "minute" => seconds(60),
            "hour" => seconds(3600),
            "day" => Self::Days(steps(1)),
            "week" => Self::Days(steps(7)),
            "month" => Self::Months(steps(1)),
            "year" => Self::Months(steps(12)),
            _ => return None,
        })
    }

    /// Moves forwards if `direction` is 1 and backwards if it is -1. `None` if the result is out of range.
    pub fn shift(self, instant: Instant, direction: i64, zone: &Zone) -> Option<Instant> {
        let offset = zone.offset_at(instant.seconds, Dialect::V2);
        let local = instant.seconds + offset;
        let days = match self {
            Self::Elapsed { seconds, nanos } => {
                let seconds = instant.seconds.checked_add(direction * seconds)?;
                return Instant::new(seconds, i64::from(instant.nanos) + direction * nanos);
            }
            Self::Days(days) => direction * days,
            Self::Months(months) => {
                let today = local.div_euclid(SECONDS_PER_DAY);
                let (year, month, day) = Gregorian.date(today);
                let month = month + direction * months;
                Gregorian.day(year, month, day.min(Gregorian.month_length(year, month))) - today
            }
        };
        let local = local + days * SECONDS_PER_DAY;
        let keeps_offset = zone.offset_at(local - offset, Dialect::V2) == offset;
        let offset = if keeps_offset { offset } else { zone.offset_for(local, Overlap::Earlier) };
        Instant::new(local - offset, instant.nanos.into())
    }
}
