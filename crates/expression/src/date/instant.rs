//! A point in time with the range of Java's `Date` and the precision of its `Instant`.

use std::fmt;

use jiff::Timestamp;

use super::calendar::{Calendar, SECONDS_PER_DAY};

pub(super) const NANOS_PER_SECOND: i64 = 1_000_000_000;
pub(super) const NANOS_PER_MILLI: i64 = 1_000_000;

/// A point in time. It reaches as far as 64 bits of milliseconds do, where a [`Timestamp`] ends with the year 9999:
/// flows do format microseconds as if they were milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant {
    pub(super) seconds: i64,
    pub(super) nanos: u32,
}

impl Instant {
    /// `nanos` may be negative or longer than a second. `None` if the result is out of range.
    pub(super) fn new(seconds: i64, nanos: i64) -> Option<Self> {
        let seconds = seconds.checked_add(nanos.div_euclid(NANOS_PER_SECOND))?;
        let instant = Self { seconds, nanos: nanos.rem_euclid(NANOS_PER_SECOND) as u32 };
        (Self::from_millis(i64::MIN)..=Self::from_millis(i64::MAX)).contains(&instant).then_some(instant)
    }

    pub const fn from_millis(millis: i64) -> Self {
        Self { seconds: millis.div_euclid(1000), nanos: (millis.rem_euclid(1000) * NANOS_PER_MILLI) as u32 }
    }

    /// Milliseconds since 1970, rounded down.
    pub fn millis(self) -> i64 {
        self.seconds.wrapping_mul(1000).wrapping_add(i64::from(self.nanos) / NANOS_PER_MILLI)
    }

    /// Nanoseconds since 1970.
    pub fn nanos(self) -> i128 {
        i128::from(self.seconds) * i128::from(NANOS_PER_SECOND) + i128::from(self.nanos)
    }

    /// `None` outside the years -9999 to 9999.
    pub fn to_timestamp(self) -> Option<Timestamp> {
        Timestamp::new(self.seconds, self.nanos as i32).ok()
    }
}

impl From<Timestamp> for Instant {
    fn from(timestamp: Timestamp) -> Self {
        let nanos = i64::from(timestamp.subsec_nanosecond());
        Self { seconds: timestamp.as_second() - i64::from(nanos < 0), nanos: nanos.rem_euclid(NANOS_PER_SECOND) as u32 }
    }
}

/// ISO 8601 in UTC, with a fraction of 0, 3, 6 or 9 digits.
impl fmt::Display for Instant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = Calendar::Gregorian.date(self.seconds.div_euclid(SECONDS_PER_DAY));
        let time = self.seconds.rem_euclid(SECONDS_PER_DAY);
        if (0..=9999).contains(&year) { write!(f, "{year:04}") } else { write!(f, "{year:+05}") }?;
        write!(f, "-{month:02}-{day:02}T{:02}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60)?;
        match self.nanos {
            0 => f.write_str("Z"),
            nanos if nanos % 1_000_000 == 0 => write!(f, ".{:03}Z", nanos / 1_000_000),
            nanos if nanos % 1000 == 0 => write!(f, ".{:06}Z", nanos / 1000),
            nanos => write!(f, ".{nanos:09}Z"),
        }
    }
}
