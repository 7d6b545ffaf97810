//! The fixed formats in which dates and instants turn into text and back without a pattern being given.

use std::sync::LazyLock;

use compact_str::CompactString;

use super::{DateError, DatePattern, Instant, Zone};
use crate::{Dialect, error::excerpt};

/// One pattern in both dialects.
struct Format([Result<DatePattern, DateError>; 2]);

impl Format {
    fn new(source: &str) -> Self {
        Self([Dialect::V1, Dialect::V2].map(|dialect| DatePattern::compile(source, dialect)))
    }

    fn parse(&self, text: &str, zone: &Zone, dialect: Dialect) -> Result<Instant, DateError> {
        self.0[usize::from(dialect == Dialect::V2)].as_ref().map_err(Clone::clone)?.parse(text, zone)
    }
}

static JAVA_DATE: LazyLock<Format> = LazyLock::new(|| Format::new("EEE MMM dd HH:mm:ss zzz y"));
static SLASHES: LazyLock<Format> = LazyLock::new(|| Format::new("yyyy/MM/dd HH:mm:ss"));
static SLASHES_AND_MILLIS: LazyLock<Format> = LazyLock::new(|| Format::new("yyyy/MM/dd HH:mm:ss.SSS"));
static ISO_8601: LazyLock<Format> = LazyLock::new(|| Format::new("uuuu-MM-dd'T'HH:mm[:ss[.S]]XXX"));
static RFC_1123: LazyLock<Format> = LazyLock::new(|| Format::new("[EEE, ]d MMM uuuu HH:mm[:ss] ['GMT'][xx]"));

/// What Java's `Date.toString` gives, such as `Tue Mar 05 07:08:09 UTC 2024`.
pub(crate) fn date_text(millis: i64, zone: &Zone) -> CompactString {
    let mut text = CompactString::default();
    if let Ok(pattern) = &JAVA_DATE.0[0] {
        pattern.write(Instant::from_millis(millis), zone, &mut text);
    }
    text
}

/// Reads what [`date_text`] writes, or `2024/03/05 07:08:09` with or without milliseconds.
pub(crate) fn parse_date_text(text: &str, zone: &Zone, dialect: Dialect) -> Result<Instant, String> {
    let format = match after_shape(text, "0000/00/00 00:00:00") {
        Some("") => &SLASHES,
        Some(rest) if after_shape(rest, ".000") == Some("") => &SLASHES_AND_MILLIS,
        _ if after_shape(text, "aaa aaa 00 00:00:00 ").is_some() => &JAVA_DATE,
        _ => return Err(format!("{} is not a date; read it with toDate(pattern) first", excerpt(text))),
    };
    format.parse(text, zone, dialect).map_err(|error| error.to_string())
}

/// Reads ISO 8601 with an offset, or RFC 1123.
pub(crate) fn parse_instant_text(text: &str) -> Option<Instant> {
    let Some(rest) = after_shape(text, "0000-00-00a00:00") else {
        return RFC_1123.parse(text, &Zone::UTC, Dialect::V2).ok();
    };
    if rest.starts_with(|c: char| c.is_ascii_digit()) || (rest.starts_with(':') && after_shape(rest, ":00").is_none()) {
        return None;
    }
    let parse = |text: &str| ISO_8601.parse(text, &Zone::UTC, Dialect::V2).ok();
    parse(text).or_else(|| parse(&text.replace("T23:59:60", "T23:59:59")))
}

/// The rest of a text that starts like `shape`, in which `0` is any digit and `a` any letter.
fn after_shape<'a>(text: &'a str, shape: &str) -> Option<&'a str> {
    let fits = text.bytes().zip(shape.bytes()).all(|(byte, wanted)| match wanted {
        b'0' => byte.is_ascii_digit(),
        b'a' => byte.is_ascii_alphabetic(),
        _ => byte == wanted,
    });
    text.get(shape.len()..).filter(|_| fits)
}
