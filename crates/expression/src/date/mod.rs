//! Java's date patterns in the US locale: `SimpleDateFormat` for NiFi 1.x and `DateTimeFormatter` for 2.x.

mod amount;
mod calendar;
mod cursor;
mod field;
mod format;
mod instant;
mod legacy;
mod parse;
mod pattern;
mod resolve;
mod well_known;
mod zone;
mod zone_names;

pub(crate) use amount::Amount;
pub use instant::Instant;
pub(crate) use well_known::{date_text, parse_date_text, parse_instant_text};
pub use zone::Zone;

use crate::{Dialect, error::excerpt};
use calendar::Calendar;
use parse::Strictness;

/// A bad pattern or zone, or text that is no date.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    #[error("invalid date pattern {}: {reason}", excerpt(.pattern))]
    Pattern { pattern: String, reason: String },
    #[error("unknown time zone {}", excerpt(.0))]
    Zone(String),
    #[error("{} is not a date in the format {}: {reason}", excerpt(.text), excerpt(.pattern))]
    Text { text: String, pattern: String, reason: String },
}

/// A compiled date pattern such as `yyyy-MM-dd HH:mm`.
#[derive(Clone, Debug)]
pub struct DatePattern {
    source: String,
    dialect: Dialect,
    items: Vec<pattern::Item>,
}

impl DatePattern {
    pub fn compile(source: &str, dialect: Dialect) -> Result<Self, DateError> {
        match pattern::compile(source, dialect) {
            Ok(items) => Ok(Self { source: source.into(), dialect, items }),
            Err(reason) => Err(DateError::Pattern { pattern: source.into(), reason }),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.source
    }

    /// Appends the instant, as the clocks of `zone` show it, to `out`.
    pub fn write(&self, instant: impl Into<Instant>, zone: &Zone, out: &mut impl std::fmt::Write) {
        format::write(&self.items, instant.into(), zone, self.dialect, out);
    }

    /// The instant as the clocks of `zone` show it.
    pub fn format(&self, instant: impl Into<Instant>, zone: &Zone) -> String {
        let mut out = String::new();
        self.write(instant, zone, &mut out);
        out
    }

    /// Reads text as `toDate` does. Case and the number of digits are free, missing fields come from
    /// 1970-01-01 00:00, and `zone` applies unless the text names another. An impossible day rolls over into the
    /// next month in 1.x and becomes the month's last in 2.x.
    pub fn parse(&self, text: &str, zone: &Zone) -> Result<Instant, DateError> {
        let instant = match self.dialect {
            Dialect::V1 => legacy::parse(&self.items, text, zone),
            Dialect::V2 => parse::fields(&self.items, text, Strictness::Lenient)
                .and_then(|fields| resolve::instant(fields, zone, resolve::Missing::FromEpoch)),
        };
        instant.map_err(|reason| self.mismatch(text, reason))
    }

    /// Reads text as `toInstant` does, by the rules of 2.x: widths and case must match, and both a date and a time
    /// must be there.
    pub fn parse_exact(&self, text: &str, zone: &Zone) -> Result<Instant, DateError> {
        parse::fields(&self.items, text, Strictness::Exact)
            .and_then(|fields| resolve::instant(fields, zone, resolve::Missing::Refused))
            .map_err(|reason| self.mismatch(text, reason))
    }

    /// Whether the whole text fits, its day is in the calendar and, if `zone` is given, its clocks showed that time.
    pub fn is_valid(&self, text: &str, zone: Option<&Zone>) -> bool {
        parse::fields(&self.items, text, Strictness::Lenient).is_ok_and(|fields| resolve::exists(&fields, zone))
    }

    fn mismatch(&self, text: &str, reason: String) -> DateError {
        DateError::Text { text: text.into(), pattern: self.source.clone(), reason }
    }
}

impl Dialect {
    fn calendar(self) -> Calendar {
        match self {
            Self::V1 => Calendar::JulianThenGregorian,
            Self::V2 => Calendar::Gregorian,
        }
    }
}
