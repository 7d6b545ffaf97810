//! Time zones by Java's IDs, with offsets for any year.

use std::sync::LazyLock;

use compact_str::CompactString;
use jiff::{
    Timestamp,
    tz::{self, AmbiguousOffset, TimeZone, TimeZoneDatabase},
};

use super::{
    DateError,
    calendar::{DAYS_PER_400_YEARS, SECONDS_PER_DAY},
    cursor::Cursor,
    format::write_offset,
    pattern::{Offset, OffsetParts},
};
use crate::Dialect;

const START_OF_1900: i64 = -2_208_988_800;
const START_OF_2037: i64 = 2_114_380_800;
const HALF_A_YEAR: i64 = 182 * SECONDS_PER_DAY;

const NOT_IN_JAVA: [&str; 4] = ["Factory", "GMT+0", "GMT-0", "ROC"];

/// The three-letter IDs that only 1.x knows.
#[rustfmt::skip]
const SHORT_IDS: [(&str, &str); 28] = [
    ("ACT", "Australia/Darwin"), ("AET", "Australia/Sydney"), ("AGT", "America/Argentina/Buenos_Aires"),
    ("ART", "Africa/Cairo"), ("AST", "America/Anchorage"), ("BET", "America/Sao_Paulo"), ("BST", "Asia/Dhaka"),
    ("CAT", "Africa/Harare"), ("CNT", "America/St_Johns"), ("CST", "America/Chicago"), ("CTT", "Asia/Shanghai"),
    ("EAT", "Africa/Addis_Ababa"), ("ECT", "Europe/Paris"), ("EST", "America/Panama"), ("HST", "Pacific/Honolulu"),
    ("IET", "America/Indiana/Indianapolis"), ("IST", "Asia/Kolkata"), ("JST", "Asia/Tokyo"), ("MIT", "Pacific/Apia"),
    ("MST", "America/Phoenix"), ("NET", "Asia/Yerevan"), ("NST", "Pacific/Auckland"), ("PLT", "Asia/Karachi"),
    ("PNT", "America/Phoenix"), ("PRT", "America/Puerto_Rico"), ("PST", "America/Los_Angeles"),
    ("SST", "Pacific/Guadalcanal"), ("VST", "Asia/Ho_Chi_Minh"),
];

/// A time zone and the ID that a pattern shows for it.
#[derive(Clone, Debug)]
pub struct Zone {
    id: CompactString,
    rules: TimeZone,
}

/// Which of the two instants is meant when the clocks went back and showed a time twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overlap {
    Earlier,
    Later,
}

impl From<TimeZone> for Zone {
    fn from(rules: TimeZone) -> Self {
        let fixed = || Self::fixed("GMT", rules.to_offset(Timestamp::now()).seconds().into());
        let id = rules.iana_name().map(CompactString::from).or_else(|| Some(fixed()?.id)).unwrap_or_default();
        Self { id, rules }
    }
}

impl Zone {
    pub const UTC: Self = Self { id: CompactString::const_new("UTC"), rules: TimeZone::UTC };

    /// The zone with an ID such as `Europe/Paris`, `+05:30` or `GMT-8`. As in Java, an unknown ID means GMT in 1.x.
    pub fn named(id: &str, dialect: Dialect) -> Result<Self, DateError> {
        let short = SHORT_IDS.iter().find(|(short, _)| *short == id).map(|(_, region)| *region);
        match dialect {
            Dialect::V1 => {
                Self::region(short.unwrap_or(id), false).or_else(|| Self::fixed("GMT", legacy_offset(id).unwrap_or(0)))
            }
            Dialect::V2 => Self::offset_id(id).or_else(|| Self::region(id, false).filter(|_| short.is_none())),
        }
        .ok_or_else(|| DateError::Zone(id.into()))
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn rules(&self) -> &TimeZone {
        &self.rules
    }

    pub(super) fn region(id: &str, ignore_case: bool) -> Option<Self> {
        // The built-in database has the old aliases, such as US/Pacific, that many systems no longer install.
        static DATABASE: LazyLock<TimeZoneDatabase> = LazyLock::new(TimeZoneDatabase::bundled);
        let rules = DATABASE.get(id).ok().filter(|_| !NOT_IN_JAVA.contains(&id))?;
        let id = rules.iana_name().filter(|name| ignore_case || *name == id)?.into();
        Some(Self { id, rules })
    }

    pub(super) fn fixed(prefix: &str, seconds: i64) -> Option<Self> {
        let offset = tz::Offset::from_seconds(seconds.try_into().ok()?).ok()?;
        let mut id = CompactString::from(prefix);
        let zero = if prefix.is_empty() { "Z" } else { "" };
        write_offset(Offset { parts: OffsetParts::SecondsIfAny, colon: true, zero }, seconds, &mut id).ok()?;
        Some(Self { id, rules: TimeZone::fixed(offset) })
    }

    fn offset_id(id: &str) -> Option<Self> {
        let mut cursor = Cursor { rest: id, ignore_case: false };
        let prefix = ["UTC", "GMT", "UT"].into_iter().find(|prefix| cursor.eat(prefix)).unwrap_or_default();
        if id == "Z" || (!prefix.is_empty() && cursor.rest.is_empty()) {
            return Self::fixed(prefix, 0);
        }
        let sign = cursor.sign()?;
        let hours = cursor.digits(cursor.rest.len().clamp(1, 2), 2)?;
        let colon = if cursor.rest.starts_with(':') { ":" } else { "" };
        let seconds = hours * 3600 + cursor.sixtieths(colon).unwrap_or(0) * 60 + cursor.sixtieths(colon).unwrap_or(0);
        (cursor.rest.is_empty() && seconds <= 18 * 3600).then(|| Self::fixed(prefix, sign * seconds))?
    }

    pub(super) fn is_region(&self) -> bool {
        self.rules.iana_name() == Some(self.id()) && self.id != "UT"
    }

    pub(super) fn is_bare_offset(&self) -> bool {
        self.id == "Z" || self.id.starts_with(['+', '-'])
    }

    /// Seconds east of Greenwich at an instant.
    pub(super) fn offset_at(&self, seconds: i64, dialect: Dialect) -> i64 {
        if dialect == Dialect::V1 && seconds < START_OF_1900 {
            return self.seasonal_offset(seconds, false);
        }
        self.rules.to_offset(equivalent(seconds)).seconds().into()
    }

    pub(super) fn is_daylight_at(&self, seconds: i64) -> bool {
        self.rules.to_offset_info(equivalent(seconds)).dst().is_dst()
    }

    /// The offset of standard or summer time in the year around an instant, whichever was in force. Java's old zones
    /// know nothing before 1900, and apply today's offsets there.
    pub(super) fn seasonal_offset(&self, seconds: i64, daylight: bool) -> i64 {
        let seconds = if seconds < START_OF_1900 { START_OF_2037 } else { seconds };
        let in_season = |seconds: &i64| self.is_daylight_at(*seconds) == daylight;
        match [seconds, seconds - HALF_A_YEAR, seconds - HALF_A_YEAR / 2].into_iter().find(in_season) {
            Some(seconds) => self.offset_at(seconds, Dialect::V2),
            None => self.offset_at(seconds, Dialect::V2) + if daylight { 3600 } else { -3600 },
        }
    }

    /// The offset of a clock reading. One that the clocks skipped has the offset from before the change.
    pub(super) fn offset_for(&self, local_seconds: i64, overlap: Overlap) -> i64 {
        match self.candidates(local_seconds) {
            _ if overlap == Overlap::Later && local_seconds < START_OF_1900 => {
                self.offset_at(local_seconds, Dialect::V1)
            }
            AmbiguousOffset::Fold { after, .. } if overlap == Overlap::Later => after.seconds().into(),
            AmbiguousOffset::Unambiguous { offset }
            | AmbiguousOffset::Gap { before: offset, .. }
            | AmbiguousOffset::Fold { before: offset, .. } => offset.seconds().into(),
        }
    }

    pub(super) fn skips(&self, local_seconds: i64) -> bool {
        matches!(self.candidates(local_seconds), AmbiguousOffset::Gap { .. })
    }

    fn candidates(&self, local_seconds: i64) -> AmbiguousOffset {
        self.rules.to_ambiguous_timestamp(tz::Offset::UTC.to_datetime(equivalent(local_seconds))).offset()
    }
}

/// A timestamp under the same zone rules. Nothing changes in the far past, and the far future repeats every 400 years.
fn equivalent(seconds: i64) -> Timestamp {
    const CYCLE: i64 = DAYS_PER_400_YEARS * SECONDS_PER_DAY;
    Timestamp::from_second(if seconds > 2 * CYCLE { CYCLE + seconds % CYCLE } else { seconds })
        .unwrap_or(Timestamp::MIN)
}

/// The seconds in `GMT+5`, `GMT+530` or `GMT+5:30`.
fn legacy_offset(id: &str) -> Option<i64> {
    let mut cursor = Cursor { rest: id.strip_prefix("GMT")?, ignore_case: false };
    let sign = cursor.sign()?;
    let run = cursor.count_digits(4);
    let hours = cursor.digits(1, if run > 2 { run - 2 } else { run }).filter(|hours| *hours < 24)?;
    let minutes = cursor.sixtieths(if run > 2 { "" } else { ":" }).unwrap_or(0);
    cursor.rest.is_empty().then_some(sign * (hours * 3600 + minutes * 60))
}
